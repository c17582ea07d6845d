"""What every format is read into, before its text and label columns are chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeAlias

# A column's name, or its number from 1.
Column: TypeAlias = str | int


@dataclass
class Table:
    """Named columns of equal length, and where in the source each row is."""

    columns: dict[str, Sequence[Any]]
    places: Sequence[Any]
    unit: str = "line"  # what a place is: a "line", a "record" or a "file"

    # The columns that the format itself calls the text and the label.
    text: str | None = None
    label: str | None = None

    # Cells are strings that may spell numbers, unless the format has types of its own.
    typed: bool = False
    # Unnamed last columns, holding the rest of a cell that was cut at its separators.
    spill: dict[int, str] = field(default_factory=dict)

    problems: dict[Any, str] = field(default_factory=dict)  # by place: what is wrong with a row
    notes: list[str] = field(default_factory=list)


def columns_of(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> dict[str, Sequence[Any]]:
    """Rows as columns. A column without a name, or with a name already taken, gets a number.

    >>> columns_of(["a", "", "a"], [(1, 2, 3), (4, 5, 6)])
    {'a': [1, 4], 'column 2': [2, 5], 'a (column 3)': [3, 6]}
    """
    columns: dict[str, Sequence[Any]] = {}
    for index, name in enumerate(names):
        unique = name or f"column {index + 1}"
        while unique in columns:
            unique += f" (column {index + 1})"
        columns[unique] = [row[index] for row in rows]
    return columns


def spread(items: Sequence[Any], most: int = 2000) -> Sequence[Any]:
    """A sample from all through ``items``, since rows may be sorted by label."""
    if len(items) <= most:
        return items
    return [items[position] for position in _positions(len(items), most)]


@lru_cache(maxsize=16)
def _positions(length: int, most: int) -> list[int]:
    # Steps of the golden ratio fall in with no period, such as labels that alternate.
    return sorted({int(step * 0.6180339887 % 1 * length) for step in range(most)})
