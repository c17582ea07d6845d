"""Giving things consecutive numbers, with no Python-level loop."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count, repeat
from operator import itemgetter
from typing import Any

import numpy as np

from nltkclf.core.types import Array


class Numbering:
    """Numbers things in order of first appearance, after those in ``first``."""

    def __init__(self, first: Iterable[Any] = ()) -> None:
        counter = count()
        self._table: defaultdict[Any, int] = defaultdict(counter.__next__, zip(first, counter))

    def __call__(self, things: Sequence[Any]) -> Array:
        if len(things) < 2:
            return np.array([self._table[thing] for thing in things], np.intp)
        return np.fromiter(itemgetter(*things)(self._table), np.intp, len(things))

    def finished(self) -> dict[Any, int]:
        """The table of numbers, which takes no more things."""
        self._table.default_factory = None
        return self._table


def number(things: Iterable[Any], first: Iterable[Any] = ()) -> tuple[Array, dict[Any, int]]:
    """Each thing's number, and the table of numbers.

    >>> numbers, table = number("abba")
    >>> numbers.tolist(), list(table)
    ([0, 1, 1, 0], ['a', 'b'])
    """
    numbering = Numbering(first)
    return numbering(things if isinstance(things, list) else list(things)), numbering.finished()


def numbers_in(table: Mapping[Any, int], things: Iterable[Any]) -> Array:
    """Each thing's number in ``table``, or -1."""
    return np.fromiter(map(table.get, things, repeat(-1)), np.intp)


def distinct(keys: Array, limit: int) -> tuple[Array, Array]:
    """The sorted distinct ``keys`` (all below ``limit``), and each key's place among them."""
    if limit > 16 * len(keys):
        return np.unique(keys, return_inverse=True)
    # Ticking keys off in a table is several times faster than sorting them.
    seen = np.zeros(limit, bool)
    seen[keys] = True
    found = np.flatnonzero(seen)
    place = np.empty(limit, np.int32)
    place[found] = np.arange(len(found))
    return found, place.take(keys)
