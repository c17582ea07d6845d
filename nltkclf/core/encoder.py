"""From feature dicts to one sparse matrix."""

from collections.abc import Sequence
from itertools import compress, repeat
from operator import is_
from typing import NamedTuple

import numpy as np

from nltkclf.core.checks import FLOATS, LARGEST_QUANTITY
from nltkclf.core.encoded import Encoded
from nltkclf.core.matrices import csr, keep_entries, starts_of
from nltkclf.core.numbering import Numbering, distinct, number
from nltkclf.core.types import Array, Featureset, Value
from nltkclf.core.vocabulary import ONE, QUANTITY, RESERVED_VALUES, ZERO, Vocabulary
from nltkclf.core.walk import Run, are_of, plain_dicts, runs, shared_names, small_integers

_BOOLS = frozenset([bool, np.bool_])


def encode(featuresets: Sequence[Featureset]) -> Encoded:
    """Floats become quantities and all other values categories; ``readings`` can change that.

    >>> encoded = encode([{"last": "a", "length": 3.0}, {"last": "k"}])
    >>> encoded.matrix.toarray().tolist()
    [[1.0, 0.0, 3.0], [0.0, 1.0, 0.0]]
    >>> encoded.vocabulary.feature(1)
    ('last', 'k')
    """
    return _encode_table(featuresets) or _encode_any(featuresets)


class _Numbered(NamedTuple):
    """A run of featuresets as numbers."""

    name_ids: Array
    value_ids: Array
    floats: Array  # the values whose number is QUANTITY
    flags: Array  # names that have a boolean
    lengths: Array
    from_counter: Array


def _encode_any(featuresets: Sequence[Featureset]) -> Encoded:
    number_names, number_values = Numbering(), Numbering(RESERVED_VALUES)
    parts = (_number_run(run, number_names, number_values) for run in runs(featuresets))
    every = _Numbered(*map(np.concatenate, zip(*parts)))
    names, values = number_names.finished(), number_values.finished()

    entry_keys = every.name_ids
    entry_keys *= len(values)
    entry_keys += every.value_ids
    keys, columns = distinct(entry_keys, len(names) * len(values))
    is_flag = np.zeros(len(names), bool)
    is_flag[every.flags] = True
    vocabulary = Vocabulary.from_keys(names, values, keys, is_flag)
    matrix = csr(np.ones(len(columns)), columns, starts_of(every.lengths), len(keys))
    if len(every.floats):
        if (np.abs(every.floats) > LARGEST_QUANTITY).any():
            raise ValueError("A quantity must be finite.")
        matrix.data[every.value_ids == QUANTITY] = every.floats
        matrix = keep_entries(matrix, ~np.isnan(matrix.data))
    encoded = Encoded(vocabulary, matrix, np.zeros(len(keys), bool), every.from_counter)
    is_tidy = matrix.nnz == len(columns) and not (vocabulary.value_of == ZERO).any()
    return encoded if is_tidy else encoded.tidied()


def _number_run(run: Run, number_names: Numbering, number_values: Numbering) -> _Numbered:
    name_ids, values = run.per_value(number_names(run.names)), run.values
    if all(map(is_, values, repeat(True))):  # {word: True}, the commonest shape of all
        ones = np.full(len(values), ONE, np.uint8)
        return _Numbered(name_ids, ones, np.empty(0), name_ids, run.lengths, run.from_counter)
    kinds = set(map(type, values))
    value_ids, floats = _number_values(values, kinds, number_values)
    flags = name_ids if kinds <= _BOOLS else name_ids[:0]
    if kinds & _BOOLS and kinds - _BOOLS:
        asked = np.flatnonzero((value_ids == ZERO) | (value_ids == ONE))
        flags = name_ids[asked[are_of(map(values.__getitem__, asked.tolist()), _BOOLS)]]
    return _Numbered(name_ids, value_ids, floats, flags, run.lengths, run.from_counter)


def _number_values(
    values: list[Value], kinds: set[type], numbering: Numbering
) -> tuple[Array, Array]:
    """Each value's number, and the floats among them."""
    float_kinds = {kind for kind in kinds if issubclass(kind, FLOATS)}
    if kinds == {bool}:
        return np.frombuffer(bytearray(values), np.uint8) + ZERO, np.empty(0)
    if not float_kinds:
        return numbering(values), np.empty(0)
    value_ids = np.full(len(values), QUANTITY)
    if float_kinds == kinds:
        return value_ids, np.fromiter(values, float, len(values))
    is_float = are_of(values, float_kinds)
    value_ids[~is_float] = numbering(list(compress(values, (~is_float).tolist())))
    return value_ids, np.fromiter(compress(values, is_float.tolist()), float)


def _encode_table(featuresets: Sequence[Featureset]) -> Encoded | None:
    """A short cut for rows that share their names and hold small integers, mostly ``False``."""
    for sample in (featuresets[:2], featuresets):  # most data fails on its first rows
        rows, from_counter = plain_dicts(sample)
        shared = shared_names(rows)
        small = small_integers(map(dict.values, rows)) if shared else None
        if small is None:
            return None
    assert small is not None
    height, width = len(rows), len(shared)
    stored = np.flatnonzero(small != 0)
    starts = stored.searchsorted(np.arange(height + 1) * width)
    name_ids = stored - np.repeat(np.arange(height) * width, np.diff(starts))
    with_zero = np.flatnonzero(small.reshape(height, width).min(axis=0) == 0)
    id_of_byte, values = number(range(int(small.max()) + 1), RESERVED_VALUES)

    stride = len(values)
    every_key = np.concatenate(
        [name_ids * stride + id_of_byte[small[stored]], with_zero * stride + ZERO]
    )
    keys, columns = distinct(every_key, width * stride)
    is_flag = are_of(rows[0].values(), _BOOLS)
    vocabulary = Vocabulary.from_keys(number(shared)[1], values, keys, is_flag)
    matrix = csr(np.ones(len(stored)), columns[: len(stored)], starts, len(keys))
    return Encoded(vocabulary, matrix, vocabulary.value_of == ZERO, from_counter)
