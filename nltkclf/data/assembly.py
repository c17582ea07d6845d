"""A table's rows as examples."""

import math
from collections.abc import Iterable, Sequence
from itertools import compress, repeat
from typing import Any

from nltkclf.core.errors import brief, warn
from nltkclf.core.example import Example
from nltkclf.core.types import Label
from nltkclf.data.cells import attribute_values
from nltkclf.data.columns import Roles
from nltkclf.data.labels import read_labels
from nltkclf.data.table import Table


def examples_of(
    table: Table, roles: Roles, source: str, decimal: str | None, known_labels: Iterable[Label]
) -> Iterable[Example]:
    """An example for each good row. What is wrong with the others goes to ``table.problems``."""
    _rejoin_spilled_text(table, roles)
    labels = read_labels(table, roles.label, known_labels)
    texts: Iterable[str | None] = repeat(None)
    if roles.text:
        inputs, texts = _documents(table, roles.text, source)
    else:
        inputs = _records(roles.attributes, attribute_values(table, roles.attributes, decimal))
        if table.typed:
            inputs = [_featureset(table, *row) for row in zip(table.places, inputs)]
    others = [
        name for name in table.columns if name not in {roles.label, *roles.text, *roles.attributes}
    ]
    infos = _records(others, [table.columns[name] for name in others]) if others else repeat(None)
    ids = table.places if table.unit == "file" else [f"{source}:{place}" for place in table.places]
    examples = map(Example, inputs, labels, ids, texts, infos)
    return compress(examples, [place not in table.problems for place in table.places])


def listed_problems(table: Table, most: int = 5) -> str:
    """The first bad rows, each with its place and its fault."""
    first = sorted(table.problems.items())[:most]
    more = len(table.problems) - len(first)
    faults = [f"{table.unit} {place} {fault}" for place, fault in first]
    return "; ".join(faults) + (f"; and {more:,} more" if more else "")


def _rejoin_spilled_text(table: Table, roles: Roles) -> None:
    last = list(table.columns)[-1]
    cells = table.columns[last] = list(table.columns[last])
    for row, whole in table.spill.items():
        if last in roles.text:
            cells[row] = whole
        else:
            table.problems.setdefault(table.places[row], "has cells beyond the last column")


def _documents(table: Table, names: list[str], source: str) -> tuple[list[Any], list[str | None]]:
    """The inputs and their texts. In JSON an input may be a list of tokens or a featureset."""
    inputs: list[Any] = list(table.columns[names[0]])
    if len(names) > 1:
        rows = zip(*(map(_as_text, table.columns[name]) for name in names))
        inputs = ["\n".join(filter(None, row)) for row in rows]
    texts = inputs
    if table.typed:
        if all(isinstance(cell, dict | None) for cell in inputs) and any(inputs):
            pairs = zip(table.places, inputs)
            return [_featureset(table, *pair, floats=False) for pair in pairs], [None] * len(inputs)
        texts = list(map(_as_text, inputs))
        for place, cell in zip(table.places, inputs):
            if not isinstance(cell, str) and not _is_document(cell):
                table.problems.setdefault(place, f"has {brief(cell)} where a text belongs")
        inputs = [cell if isinstance(cell, list) else text for cell, text in zip(inputs, texts)]
    empty = [p for p, text in zip(table.places, texts) if not text and p not in table.problems]
    if empty:
        warn(f"{source}: kept {len(empty):,} with an empty text, at {table.unit} {brief(empty)}.")
    return inputs, texts


def _is_document(cell: Any) -> bool:
    if isinstance(cell, list):
        return all(isinstance(token, str) for token in cell)
    return not isinstance(cell, dict)


def _as_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, list):
        return " ".join(map(str, cell))
    return "" if cell is None or cell != cell else str(cell)


def _records(names: list[str], columns: list[Sequence[Any]]) -> list[dict[str, Any]]:
    """A dict for each row, without its missing cells."""
    records = list(map(dict, map(zip, repeat(names), zip(*columns))))
    for name, cells in zip(names, columns):
        if None in cells:
            for record, cell in zip(records, cells):
                if cell is None:
                    del record[name]
    return records


def _featureset(table: Table, place: Any, values: Any, floats: bool = True) -> dict[str, Any]:
    """JSON's values as features. Those of a featureset that was saved whole keep their types."""
    if values is None:
        table.problems.setdefault(place, "has no features")
    featureset = {}
    for name, value in (values or {}).items():
        if floats and type(value) is int:
            value = float(value) if abs(value) < 1e308 else math.inf
        if isinstance(value, list | dict) or value in (math.inf, -math.inf):
            fault = f"has {brief(value)} under {brief(name)}, which cannot be a feature's value"
            table.problems.setdefault(place, fault)
        elif value == value:  # NaN is missing
            featureset[name] = value
    return featureset
