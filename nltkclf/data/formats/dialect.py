"""Cutting delimited text into rows of cells."""

import csv
import re
from collections.abc import Iterator
from typing import Any

Row = tuple[int, list[str]]  # a line number, and the cells that start on that line

_DELIMITERS = ",\t;|"
_QUOTED_CELL = re.compile(r'"(?<![^,\t;|\n]")[^"]*(?:""[^"]*)*"(?![^,\t;|\n])')


def dialect_of(text: str, suffix: str, delimiter: str | None, quote: str | None) -> dict[str, Any]:
    """The options of ``csv.reader`` for this text: those given, and CleverCSV's for the rest."""
    from clevercsv import Detector

    sample = _sample(text)
    # Long prose is full of commas, which the detector can take for columns if it is offered them.
    offered = delimiter or "".join(d for d in _DELIMITERS if all(d in line for line in sample))
    if not delimiter and suffix == ".tsv" and "\t" in sample[-1]:
        offered = "\t"
    found = Detector().detect("\n".join(sample), delimiters=offered or _DELIMITERS)
    delimiter = delimiter or (found and found.delimiter) or (offered or _DELIMITERS)[0]
    if quote is None:
        # Tab-separated files often have no quoting, but only a sample with quotes can show that.
        unquoted = delimiter == "\t" and any('\t"' in f"\t{line}" for line in sample)
        quote = (found and found.quotechar) or ("" if found and unquoted else '"')
    return {
        "delimiter": delimiter,
        "quotechar": quote or None,
        "quoting": csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        "escapechar": "\\" if found and found.escapechar == "\\" else None,
        # Where there are spare columns, a text may spill into them and needs its spaces back.
        "skipinitialspace": not sample[0].endswith(delimiter) or f"{delimiter} " in sample[0],
        "strict": True,
    }


def _sample(text: str, size: int = 15_000) -> list[str]:
    """The first lines, without the middle of very long cells: detection is slow."""
    text = _QUOTED_CELL.sub(_short_cell, text, count=500)
    sample = []
    for line in filter(str.strip, text.split("\n", 2000)[:2000]):
        sample.append(_shortened(line, 1000))
        size -= len(sample[-1])
        if size < 0 and len(sample) >= 50:
            break
    return sample or [""]


def _short_cell(cell: re.Match[str]) -> str:
    return cell[0] if len(cell[0]) <= 200 else _shortened(cell[0], 100).replace("\n", " ")


def _shortened(text: str, each_end: int) -> str:
    if len(text) <= 2 * each_end:
        return text
    # Never cut through a doubled quote.
    return text[0] + text[1:each_end].rstrip("\"'") + text[-each_end:-1].lstrip("\"'") + text[-1]


def rows_of(text: str, dialect: dict[str, Any]) -> Iterator[Row]:
    r"""The rows that are not blank. Quotes that do not enclose a cell are part of its text.

    >>> list(rows_of('"a,\nb",x\n\n"Hi" she said,y', dialect_of("a,x", ".csv", ",", '"')))
    [(1, ['a,\nb', 'x']), (4, ['"Hi" she said', 'y'])]
    """
    csv.field_size_limit(2**31 - 1)
    lines = text.split("\n")
    done = 0
    while done < len(lines):
        start = done
        reader = csv.reader((lines[at] + "\n" for at in range(start, len(lines))), **dialect)
        try:
            for cells in reader:
                if any(map(str.strip, cells)):
                    yield done + 1, cells
                done = start + reader.line_num
        except csv.Error:
            cells, length = _odd_row(lines, done, dialect)
            yield done + 1, cells
            done += length


def _odd_row(lines: list[str], start: int, dialect: dict[str, Any]) -> tuple[list[str], int]:
    """A row with spaces after its closing quotes, or with stray quotes; and its count of lines."""
    delimiter, quote = dialect["delimiter"], dialect["quotechar"] or '"'
    padding = re.compile(f"(?<={quote}) +(?={re.escape(delimiter)}|$)")
    unpadded = (padding.sub("", lines[at]) + "\n" for at in range(start, len(lines)))
    reader = csv.reader(unpadded, **dialect)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return lines[start].split(delimiter), 1
