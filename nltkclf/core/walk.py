"""The one walk over feature dicts. Most of any model's time is spent here.

No loop over features is written in Python: ``map``, ``reduce`` and ``bytearray`` do the walking.
They need several passes, so the dicts are taken a few thousand features at a time, and stay in
the processor's cache from the first pass to the last.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import iconcat
from typing import Any, NamedTuple

import numpy as np

from nltkclf.core.types import Array, Featureset, Name, Value

Row = dict[Name, Value]
_RUN = 6144


class Run(NamedTuple):
    """Some consecutive featuresets, laid end to end."""

    names: list[Name]  # of one row only, if all have the same; comparing beats hashing
    values: list[Value]
    lengths: Array
    from_counter: Array

    def per_value(self, per_name: Array) -> Array:
        """``per_name`` repeated, if need be, to stand beside ``values``."""
        shared = len(self.names) < len(self.values)
        return per_name[None].repeat(len(self.lengths), axis=0).ravel() if shared else per_name


def runs(featuresets: Sequence[Featureset]) -> Iterator[Run]:
    """The featuresets in order. There is always at least one run."""
    # The first row is a guess at the others' length, and a poor one if it is nearly empty.
    start, size = 0, _RUN // (max(len(featuresets[0]), 4) + 1) + 1 if featuresets else 1
    while start == 0 or start < len(featuresets):
        rows, from_counter = plain_dicts(featuresets[start : start + size])
        values = end_to_end(map(dict.values, rows))
        if names := shared_names(rows):
            lengths = np.full(len(rows), len(names))
        else:
            names, lengths = end_to_end(rows), np.fromiter(map(len, rows), np.intp, len(rows))
        yield Run(names, values, lengths, from_counter)
        start, size = start + size, _RUN * size // (len(values) + size) + 1


def end_to_end(parts: Iterable[Iterable[Any]]) -> list[Any]:
    """One list of all the parts' items."""
    return reduce(iconcat, parts, [])


def plain_dicts(featuresets: Sequence[Any]) -> tuple[Sequence[Row], Array]:
    """The featuresets as dicts whose keys and values pair up, and which were ``Counter``s."""
    kinds = set(map(type, featuresets))
    if kinds <= {dict}:
        return featuresets, np.zeros(len(featuresets), bool)
    if not all(issubclass(kind, Mapping) for kind in kinds):
        raise TypeError("A featureset must be a mapping.")
    from_counter = are_of(featuresets, {kind for kind in kinds if issubclass(kind, Counter)})
    if kinds <= {dict, Counter}:
        return featuresets, from_counter
    # A FreqDist, for one, iterates in another order than its values.
    return [dict(featureset.items()) for featureset in featuresets], from_counter


def shared_names(rows: Sequence[Row]) -> list[Name]:
    """The names, if every row has the same ones in the same order."""
    names = list(rows[0]) if rows else []
    return names if all(map(names.__eq__, map(list, rows))) else []


def small_integers(parts: Iterable[Iterable[Value]]) -> Array | None:
    """All the parts' values as bytes, if they are booleans or counts below 256."""
    try:
        return np.frombuffer(b"".join(map(bytearray, parts)), np.uint8)
    except (TypeError, ValueError):
        return None


def are_of(things: Iterable[Any], kinds: set[type] | frozenset[type]) -> Array:
    """Which things have one of these types."""
    return np.frombuffer(bytearray(map(kinds.__contains__, map(type, things))), bool)
