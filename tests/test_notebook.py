"""docs/exercises.ipynb is made from docs/exercises.md. Remake it: python -m tests.test_notebook"""

import ast
import doctest
import json
import re
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"
NOTEBOOK = DOCS / "exercises.ipynb"
WORKSPACE = "# Your work"


def cells_of_page():
    """Each cell's kind, its source, and what the page says that it shows."""
    page = (DOCS / "exercises.md").read_text(encoding="utf-8")
    for piece in re.split(r"(?ms)(^```pycon\n.*?^```$)|^(?=### Answer$)", page):
        if not piece or piece.isspace():
            continue
        if piece.startswith("```pycon"):
            yield from code_cells(piece.removesuffix("```"))
            continue
        if piece.startswith("### Answer"):
            yield "code", WORKSPACE, ""
        yield "markdown", piece.strip(), None


def code_cells(block):
    """A notebook shows only a cell's last value, so a cell ends at output, or after a function."""
    source, lines = "", block.splitlines()
    for example in doctest.DocTestParser().get_examples(block):
        source += ("" if lines[example.lineno - 1] else "\n") + example.source
        if example.want or example.source.startswith("def "):
            yield "code", source.strip(), example.want.replace("<BLANKLINE>", "")
            source = ""
    if source:
        yield "code", source.strip(), ""


def notebook_of_page():
    cells = []
    for number, (kind, source, _) in enumerate(cells_of_page()):
        cell = {"cell_type": kind, "id": f"cell-{number}", "metadata": {}}
        if kind == "code":
            cell |= {"execution_count": None, "outputs": []}
        cells.append(cell | {"source": source.splitlines(keepends=True)})
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}


def run_cell(source, namespace):
    """Run it as a notebook does, and give the value of its last line."""
    module = ast.parse(source)
    last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
    exec(compile(module, "<cell>", "exec"), namespace)
    return last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), namespace)


def test_the_notebook_is_the_page_with_no_outputs():
    assert json.loads(NOTEBOOK.read_text(encoding="utf-8")) == notebook_of_page(), __doc__


def test_the_notebooks_cells_give_the_pages_answers(capsys):
    cells = json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]
    namespace, drawn = {}, []
    for cell, (kind, _, expected) in zip(cells, cells_of_page(), strict=True):
        if kind == "code":
            source = "".join(cell["source"])
            value = run_cell(source, namespace)
            shown = capsys.readouterr().out + ("" if value is None else f"{value!r}\n")
            assert shown == expected, source
            if hasattr(value, "_repr_html_"):
                drawn.append(value._repr_html_())
    assert any("<svg" in html for html in drawn)
    assert any("<table" in html for html in drawn)


def test_each_exercise_has_room_to_work_and_a_checked_answer():
    cells = list(cells_of_page())
    starts = [index for index, (_, source, _) in enumerate(cells) if re.search("(?m)^## ", source)]
    assert starts
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], None]), 1):
        question, workspace, answer, *rest = cells[start:end]
        assert f"## {number}. " in question[1]
        assert workspace[1] == WORKSPACE
        assert answer[1].startswith("### Answer")
        assert any(shown for _, _, shown in rest)


if __name__ == "__main__":
    NOTEBOOK.write_text(json.dumps(notebook_of_page(), indent=1) + "\n", encoding="utf-8")
