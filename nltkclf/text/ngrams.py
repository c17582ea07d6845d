"""Counting the n-grams of streams of numbers, without building a string for any of them."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from nltkclf.core.matrices import csr, keep_entries
from nltkclf.core.numbering import distinct
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Array, Sparse
from nltkclf.models.tfidf.term_weights import runs_of_rows

# An n-gram's key is its symbols read as digits in this base, modulo 2**64: the same in every
# process. The chance that any two of a million n-grams share a key is one in forty million.
_BASE = np.uint64(0x9E3779B97F4A7C15)
_NO_SYMBOL = -1


class Stream(NamedTuple):
    """Sequences of symbols end to end, with a ``boundary`` before, between and after them."""

    symbols: Array
    boundary: int

    def keys(self, lengths: range) -> list[Array]:
        """For each length, the key of the n-gram that starts at each position."""
        digits = self.symbols.astype(np.uint64)
        keys, wanted = digits + _BASE, []
        for length in range(1, lengths.stop):
            if length > 1:
                keys = keys[:-1] * _BASE + digits[length - 1 :]
            if length in lengths:
                wanted.append(keys)
        return wanted

    def numbered(self, lengths: range) -> Iterator[tuple[int, Array]]:
        """For each length, how many n-grams differ, and which of them starts at each position."""
        alphabet, letters = distinct(self.symbols, int(self.symbols.max()) + 1)
        grams, places = alphabet, letters
        for length in range(1, lengths.stop if lengths else 1):
            if length > 1:
                extended = places[:-1].astype(np.int64) * len(alphabet) + letters[length - 1 :]
                grams, places = _distinct(extended, len(grams) * len(alphabet))
            if length in lengths:
                yield len(grams), places

    def tally(self, columns: list[Array], width: int) -> Sparse:
        """A row of counts per sequence, from each position's column (or -1) for each length."""
        runs = runs_of_rows(np.flatnonzero(self.symbols == self.boundary))
        first, *more = (_tally(columns, edges, width) for edges in runs)
        return sparse.vstack([first, *more], format="csr") if more else first


def _distinct(keys: Array, limit: int) -> tuple[Array, Array]:
    """``distinct``, for many keys. Sorting each with its position beats ``argsort`` severalfold."""
    bits = len(keys).bit_length()
    if limit <= 16 * len(keys) or limit << bits >= 2**63:
        return distinct(keys, limit)
    packed = np.sort(keys << bits | np.arange(len(keys)))
    in_order, places = packed >> bits, np.empty(len(keys), np.int32)
    is_new = np.diff(in_order, prepend=-1) > 0
    places[packed & (2**bits - 1)] = np.cumsum(is_new, dtype=np.int32) - 1
    return in_order[is_new], places


def _tally(columns: list[Array], edges: Array, width: int) -> Sparse:
    """``Stream.tally`` for the sequences between these ``edges``."""
    firsts = np.arange(len(edges)) * width
    rows = np.repeat(firsts[:-1], np.diff(edges))
    parts = (some[edges[0] : edges[-1]] for some in columns)
    cells = [(rows[: len(some)] + some)[some >= 0] for some in parts]
    found, counts = np.unique(np.concatenate([rows[:0], *cells]), return_counts=True)
    starts = found.searchsorted(firsts)
    found -= np.repeat(firsts[:-1], np.diff(starts))
    return csr(counts.astype(np.float32), found, starts, width)


class NgramIndex(Persistent):
    """The n-grams that a model knows. Row ``c`` of ``grams`` has the symbols of column ``c``."""

    def __init__(self, grams: Array, shortest: int) -> None:
        self.grams, self.shortest = grams, shortest
        self.lengths = range(shortest, grams.shape[1] + 1)

    @classmethod
    def learn(cls, stream: Stream, lengths: range) -> tuple["NgramIndex", Sparse]:
        """Every n-gram of the stream's sequences, and its count in each."""
        lengths = range(lengths.start, min(lengths.stop, len(stream.symbols) + 1))
        is_boundary = stream.symbols == stream.boundary
        columns, tables, width = [], [np.empty((0, max(lengths, default=0)), np.int32)], 0
        for length, (size, places) in zip(lengths, stream.numbered(lengths)):
            starts = np.empty(size, np.intp)
            starts[places] = np.arange(len(places))
            positions = starts[:, None] + np.arange(length)
            # An n-gram may begin or end at a boundary, but neither cross one nor be only that.
            at_boundary = is_boundary[positions]
            sound = ~(at_boundary[:, 1:-1].any(axis=1) | at_boundary.all(axis=1))
            table = np.full((sound.sum(), lengths[-1]), _NO_SYMBOL, np.int32)
            table[:, :length] = stream.symbols[positions[sound]]
            numbers = np.where(sound, width + np.cumsum(sound) - 1, -1)
            columns.append(numbers.astype(np.int32).take(places))
            tables.append(table)
            width += len(table)
        return cls(np.concatenate(tables), lengths.start), stream.tally(columns, width)

    def __len__(self) -> int:
        return len(self.grams)

    def symbols(self, column: int) -> list[int]:
        return [symbol for symbol in self.grams[column].tolist() if symbol != _NO_SYMBOL]

    def count(self, stream: Stream) -> Sparse:
        """A row per sequence of the stream, with the counts of the known n-grams."""
        return stream.tally(list(map(self._columns, stream.keys(self.lengths))), len(self))

    def found_in(self, stream: Stream) -> Array:
        """The column of each occurrence of a known n-gram."""
        columns = self._columns(
            np.concatenate([np.empty(0, np.uint64), *stream.keys(self.lengths)])
        )
        return columns[columns >= 0]

    def frequent(self, counts: Sparse, min_count: int) -> tuple["NgramIndex", Sparse]:
        """Only the n-grams that ``min_count`` rows of ``counts`` have, and only their columns."""
        keep = np.bincount(counts.indices, minlength=len(self)) >= min_count
        if keep.all():
            return self, counts
        counts = keep_entries(counts, keep[counts.indices])
        columns = (np.cumsum(keep, dtype=np.int32) - 1)[counts.indices]
        index = NgramIndex(self.grams[keep], self.shortest)
        return index, csr(counts.data, columns, counts.indptr, len(index))

    def _columns(self, keys: Array) -> Array:
        known, columns = self._sorted
        places = known[:-1].searchsorted(keys)
        return np.where(known.take(places) == keys, columns.take(places), -1)

    @cached_property
    def _sorted(self) -> tuple[Array, Array]:
        """The keys in order, with their columns; and a last pair for a search that finds none."""
        keys = np.ones(len(self), np.uint64)
        for symbols in self.grams.T:
            keys = np.where(symbols == _NO_SYMBOL, keys, keys * _BASE + symbols.astype(np.uint64))
        order = np.argsort(keys)
        return np.append(keys[order], np.uint64(0)), np.append(order, -1)
