"""Giving things consecutive numbers, with no Python-level loop."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count, repeat
from typing import Any

import numpy as np

from nltkclf.core.types import Array


def number(things: Iterable[Any], first: Iterable[Any] = ()) -> tuple[Array, dict[Any, int]]:
    """Each thing's number in order of first appearance, after those in ``first``; and the table.

    >>> numbers, table = number("abba")
    >>> numbers.tolist(), list(table)
    ([0, 1, 1, 0], ['a', 'b'])
    """
    counter = count()
    table: defaultdict[Any, int] = defaultdict(counter.__next__, zip(first, counter))
    numbers = np.fromiter(map(table.__getitem__, things), np.intp)
    table.default_factory = None
    return numbers, table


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
