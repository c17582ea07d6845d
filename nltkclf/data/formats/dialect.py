"""Cutting delimited text into rows of cells."""

import csv
import re
from collections.abc import Iterator
from typing import Any

Row = tuple[int, list[str]]  # a line number, and the cells that start on that line

_QUOTED_CELL = re.compile(r'"(?<![^,\t;|\n]")[^"]*(?:""[^"]*)*"(?![^,\t;|\n])')


def dialect_of(text: str) -> tuple[str, str]:
    """CleverCSV's delimiter and quote for the first rows; standard CSV's where it finds none."""
    from clevercsv import Detector

    # The apostrophes and backslashes in quoted cells mislead the detector, so it sees a stand-in.
    lines = _QUOTED_CELL.sub('",\t;|"', text, count=5000).split("\n", 100)[:100]
    found = Detector().detect("\n".join(lines), delimiters=",\t;|")
    return (found and found.delimiter) or ",", (found and found.quotechar) or '"'


def rows_of(text: str, delimiter: str, quote: str) -> Iterator[Row]:
    r"""The rows that are not blank. Quotes that do not enclose a cell are part of its text.

    >>> list(rows_of('"a,\nb",x\n\n"Hi" she said,y', ",", '"'))
    [(1, ['a,\nb', 'x']), (4, ['"Hi" she said', 'y'])]
    """
    csv.field_size_limit(2**31 - 1)
    dialect: dict[str, Any] = {"delimiter": delimiter, "skipinitialspace": True, "strict": True}
    dialect |= {"quotechar": quote} if quote else {"quoting": csv.QUOTE_NONE}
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
    r"""A row that is not standard CSV, and its count of lines.

    It has spaces after a closing quote, or \" for a quote; or else its quotes are only text.
    """
    delimiter, quote = dialect["delimiter"], dialect.get("quotechar", '"')
    padding = re.compile(f"(?<={quote}) +(?={re.escape(delimiter)}|$)")
    rest = (lines[at].replace("\\" + quote, 2 * quote) for at in range(start, len(lines)))
    reader = csv.reader((padding.sub("", line) + "\n" for line in rest), **dialect)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return lines[start].split(delimiter), 1
