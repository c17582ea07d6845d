"""Cells as people type them, read as numbers, truth values or categories."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from nltkclf.core.errors import brief, warn
from nltkclf.data.table import Table

_SPREADSHEET_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
BLANKS = {"", "?", "nan", "n/a", *_SPREADSHEET_ERRORS}
# Among words these may be meant: NA is North America.
BLANKS_AMONG_NUMBERS = {*BLANKS, "na", "null", "none", "-", "."}
TRUTH = {"true": True, "false": False}
_INFINITY = re.compile(r"[-+]?inf(?:inity)?", re.I).fullmatch


def _number_pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{grouping} \xa0\u202f]\d{{3}})+"
    return re.compile(
        rf"[-+\u2212]?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    )


_WRITTEN_WITH = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TO_PYTHON = {
    ".": str.maketrans("\u2212", "-", ", \xa0\u202f"),
    ",": str.maketrans("\u2212,", "-.", ". \xa0\u202f"),
}


def is_number(cell: Any) -> bool:
    """Whether a cell is a number, or spells one with either decimal mark.

    >>> [is_number(cell) for cell in ["1e3", "1.234,5", "1,234.5", "1.2.3", "", True]]
    [True, True, True, False, False, False]
    """
    if isinstance(cell, str):
        return bool(_WRITTEN_WITH["."].fullmatch(cell) or _WRITTEN_WITH[","].fullmatch(cell))
    return type(cell) in (int, float)


def are_numbers(cells: Sequence[Any]) -> bool:
    """Whether a column is one of numbers, allowing for a few slips among them.

    >>> are_numbers(["1", "2", "about 3", ""]), are_numbers(["2", "4", "more", "more"])
    (True, False)
    """
    counts = Counter(map(str, cells))
    filled = [cell for cell in counts if cell.lower() not in BLANKS_AMONG_NUMBERS]
    total = sum(map(counts.__getitem__, filled))
    slips = sum(counts[cell] for cell in filled if not is_number(cell))
    return slips <= max(1, total // 20) and 2 * slips < total


def attribute_values(table: Table, names: list[str], decimal: str | None) -> list[Sequence[Any]]:
    """The named columns as floats, bools and words, with None where a cell is missing."""
    if table.typed:
        return [table.columns[name] for name in names]
    marks = {name: decimal or _decimal_mark(table.columns[name]) for name in names}
    shown = set(marks.values()) - {None}
    usual = shown.pop() if len(shown) == 1 else None
    return [values(table, name, marks[name] or usual) for name in names]


def _decimal_mark(cells: Sequence[str]) -> str | None:
    """The mark that a column's numbers show: 12,5 can be read one way, 1,234 in two."""
    for cell in dict.fromkeys(cells) if re.search("[.,]", "".join(cells)) else ():
        readings = [mark for mark, pattern in _WRITTEN_WITH.items() if pattern.fullmatch(cell)]
        if len(readings) == 1:
            return readings[0]
    return None


def values(table: Table, name: str, decimal: str | None, words: bool = True) -> list[Any]:
    """A column with each cell read on its own, so that it means the same in every file."""
    cells = table.columns[name]
    if decimal != ",":
        with suppress(ValueError):  # the usual case, with no work in Python for each cell
            floats = list(map(float, cells))
            if math.isfinite(sum(floats)):
                return floats
    meaning: dict[str, Any] = dict.fromkeys(cells)
    has_numbers = any(map(is_number, meaning))
    faults = {}
    for cell in meaning:
        if cell.lower() not in (BLANKS_AMONG_NUMBERS if has_numbers or not words else BLANKS):
            try:
                is_word = words and not is_number(cell) and not (has_numbers and _INFINITY(cell))
                meaning[cell] = TRUTH.get(cell.lower(), cell) if is_word else _number(cell, decimal)
            except ValueError as fault:
                faults[cell] = f"has {brief(cell)} under {brief(name)}, which {fault}"
    for place, cell in zip(table.places, cells if faults else ()):
        if cell in faults:
            table.problems.setdefault(place, faults[cell])
    slip = next((value for value in meaning.values() if isinstance(value, str)), None)
    if slip and has_numbers and are_numbers(cells):
        where = f"{table.unit} {table.places[cells.index(slip)]}"
        warn(f"Read {brief(slip)} at {where} as a category, among the numbers of {brief(name)}.")
    return list(map(meaning.__getitem__, cells))


def _number(cell: str, decimal: str | None) -> float:
    if not decimal and "," in cell and is_number(cell):
        raise ValueError("can be read two ways: pass decimal=',' or decimal='.'")
    if not _WRITTEN_WITH[decimal or "."].fullmatch(cell):
        raise ValueError("is not a number like the rest of the column")
    number = float(cell.translate(_TO_PYTHON[decimal or "."]))
    if not math.isfinite(number):
        raise ValueError("is too large")
    return number
