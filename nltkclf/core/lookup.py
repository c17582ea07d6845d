"""New featuresets in the columns of a trained model."""

import struct
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np

from nltkclf.core.checks import FLOATS, LARGEST_QUANTITY, NUMBERS, too_large
from nltkclf.core.dataset import Featuresets
from nltkclf.core.encoded import Encoded
from nltkclf.core.errors import brief
from nltkclf.core.matrices import csr_where, starts_of
from nltkclf.core.numbering import numbers_in
from nltkclf.core.types import Array, Featureset, Name, Sparse, Value
from nltkclf.core.vocabulary import NONE, QUANTITY, UNKNOWN, Vocabulary
from nltkclf.core.walk import are_of, runs, small_integers

_LARGEST_TABLE = 2**22


class Lookup:
    """Finds each feature's slot in ``vocabulary``, and its amount. A category's amount is 1."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        # A feature's key is name * stride + value. The spare place is for UNKNOWN.
        self._stride = len(vocabulary.values) + 1

    def matrix(self, featuresets: Sequence[Featureset], width: int) -> Sparse:
        """A row per featureset, over the first ``width`` slots."""
        entries = None
        if isinstance(featuresets, Featuresets):
            entries = self._translate(featuresets.encoded, width)
        slots, amounts, starts = entries or self._walk(list(featuresets))
        return csr_where((slots != UNKNOWN) & (slots < width), amounts, slots, starts, width)

    def slots(self, names: Iterable[Name], values: Sequence[Value]) -> tuple[Array, Array]:
        """The slot and the amount of each of these features."""
        name_ids = numbers_in(self.vocabulary.name_ids, names)
        return self._resolve(name_ids, *self._read(name_ids, values))

    def find(self, name: Name, value: Value) -> tuple[int, float]:
        """``slots`` for one feature, without the cost of making arrays."""
        vocabulary = self.vocabulary
        name_id = vocabulary.name_ids.get(name)
        if name_id is None or value != value:
            return UNKNOWN, 1.0
        if isinstance(value, FLOATS) and abs(float(value)) > LARGEST_QUANTITY:
            raise too_large(f"Feature {brief(name)}", value)
        keys, key = self._key_view, name_id * self._stride
        column = bisect_left(keys, key)
        if keys[column] == key and isinstance(value, NUMBERS):
            return column, float(value)
        key += vocabulary.value_ids.get(value, UNKNOWN)
        column = bisect_left(keys, key, column)
        if keys[column] == key:
            return column, 1.0
        return (vocabulary.none_slots if value is None else vocabulary.unseen_slots) + name_id, 1.0

    def _walk(self, featuresets: Sequence[Featureset]) -> tuple[Array, Array, Array]:
        parts = []
        for run in runs(featuresets):
            name_ids = run.per_value(numbers_in(self.vocabulary.name_ids, run.names))
            parts.append((run.lengths, name_ids, *self._read(name_ids, run.values)))
        lengths, *entries = parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts))
        return *self._resolve(*entries), starts_of(lengths)

    def _translate(self, encoded: Encoded, width: int) -> tuple[Array, Array, Array] | None:
        """Look up each distinct feature once. Not possible where floats are to be categories."""
        own = encoded.vocabulary
        name_ids = self.vocabulary.ids_of_names(own)[own.name_of]
        if (own.is_quantity & (name_ids != UNKNOWN) & ~self._is_numeric[name_ids]).any():
            return None
        values = [1.0, *own.values[QUANTITY + 1 :]]  # 1.0 stands for any amount
        values = list(map(values.__getitem__, own.value_of.tolist()))
        slots, factors = self._resolve(name_ids, *self._read(name_ids, values))
        matrix = encoded.explicit((slots != UNKNOWN) & (slots < width)).matrix
        return slots.take(matrix.indices), matrix.data * factors.take(matrix.indices), matrix.indptr

    def _read(self, name_ids: Array, values: Sequence[Value]) -> tuple[Array, Array]:
        """Each value's number in the vocabulary, and its amount."""
        numeric, table = self._is_numeric[name_ids], self.vocabulary.value_ids
        small = small_integers([values])
        if small is not None:
            value_ids = np.where(numeric, QUANTITY, self._small_ids[small])
            return value_ids, np.where(numeric, small, 1.0)
        if (numeric | (name_ids == UNKNOWN)).all() and (numbers := _as_floats(values)) is not None:
            return np.full(len(values), QUANTITY), numbers
        value_ids, amounts = numbers_in(table, values), np.ones(len(values))
        if numeric.any():
            entries, numbers = _numbers_at(numeric, values, NUMBERS)
            value_ids[entries], amounts[entries] = QUANTITY, numbers
        # Under any other name, NaN and infinity can only hide in a value that was never seen.
        entries, numbers = _numbers_at(value_ids == UNKNOWN, values, FLOATS)
        if len(entries):
            amounts[entries] = np.where(np.abs(numbers) <= LARGEST_QUANTITY, 1.0, numbers)
        return value_ids, amounts

    def _resolve(self, name_ids: Array, value_ids: Array, amounts: Array) -> tuple[Array, Array]:
        sizes = np.abs(amounts)
        if not sizes.max(initial=0) <= LARGEST_QUANTITY:
            for at in np.flatnonzero((name_ids != UNKNOWN) & (sizes > LARGEST_QUANTITY)):
                name = self.vocabulary.names[name_ids[at]]
                raise too_large(f"Feature {brief(name)}", float(amounts[at]))
            name_ids = np.where(np.isnan(amounts), UNKNOWN, name_ids)  # NaN is missing
        if self._table is not None:
            return self._table[name_ids, value_ids], amounts
        keys = name_ids * self._stride + value_ids
        columns = self._keys.searchsorted(keys)
        others = self._without_column(name_ids, value_ids)
        return np.where(self._keys[columns] == keys, columns, others), amounts

    def _without_column(self, name_ids: Array, value_ids: Array) -> Array:
        first = np.where(
            value_ids == NONE, self.vocabulary.none_slots, self.vocabulary.unseen_slots
        )
        return np.where(name_ids == UNKNOWN, UNKNOWN, first + name_ids)

    @cached_property
    def _table(self) -> Array | None:
        """The slot of every name and value, if there are few. UNKNOWN is the last of each."""
        vocabulary, names = self.vocabulary, len(self.vocabulary.names)
        if names * self._stride > min(_LARGEST_TABLE, 64 * len(vocabulary)):
            return None
        name_ids = np.append(np.arange(names), UNKNOWN)
        table = np.empty((self._stride, names + 1), np.int32)
        table[:] = self._without_column(name_ids, np.array(UNKNOWN))
        table[NONE] = self._without_column(name_ids, np.array(NONE))
        table[vocabulary.value_of, vocabulary.name_of] = np.arange(len(vocabulary))
        return table.T

    @cached_property
    def _keys(self) -> Array:
        """Each column's key, and a last one that no search gets past."""
        keys = self.vocabulary.name_of.astype(np.int64) * self._stride + self.vocabulary.value_of
        return np.append(keys, np.iinfo(np.int64).max)

    @cached_property
    def _key_view(self) -> Sequence[int]:
        return self._keys.data

    @cached_property
    def _is_numeric(self) -> Array:
        """Per name, and last for UNKNOWN, whether its numbers are quantities."""
        return np.append(self.vocabulary.names_with(self.vocabulary.is_quantity), False)

    @cached_property
    def _small_ids(self) -> Array:
        return numbers_in(self.vocabulary.value_ids, range(256))


def _numbers_at(marked: Array, values: Sequence[Value], kinds: Any) -> tuple[Array, Array]:
    """Which of the marked values are of these kinds, and those as floats."""
    entries = np.flatnonzero(marked)
    picked = list(map(values.__getitem__, entries.tolist()))
    present = set(map(type, picked))
    wanted = {kind for kind in present if issubclass(kind, kinds)}
    if not wanted:
        return entries[:0], np.empty(0)
    if wanted != present:
        is_wanted = are_of(picked, wanted)
        entries, picked = entries[is_wanted], list(compress(picked, is_wanted.tolist()))
    return entries, np.fromiter(picked, float, len(picked))


def _as_floats(values: Sequence[Any]) -> Array | None:
    """The values as floats, unless one is no number. NumPy itself would accept ``"1.5"``."""
    try:
        return np.frombuffer(struct.pack(f"{len(values)}d", *values))
    except struct.error:
        return None
