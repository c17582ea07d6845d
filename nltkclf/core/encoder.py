"""The one walk over feature dicts. Most of any model's training time is spent here.

No loop over features is written in Python: ``map``, ``chain`` and ``bytearray`` do the walking.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import chain, compress
from operator import getitem, iconcat
from typing import Any, NamedTuple, cast

import numpy as np

from nltkclf.core.checks import FLOATS, LARGEST_QUANTITY
from nltkclf.core.encoded import Encoded
from nltkclf.core.matrices import csr, keep_entries, row_of_entries, starts_of
from nltkclf.core.numbering import distinct, number
from nltkclf.core.types import Array, Featureset, Name, Value
from nltkclf.core.vocabulary import ONE, QUANTITY, RESERVED_VALUES, ZERO, Vocabulary

Row = dict[Name, Value]
_BOOLS = frozenset([bool, np.bool_])


class _Values(NamedTuple):
    """The values of all rows, end to end."""

    ids: Array
    distinct: list[Value]
    amounts: Array | None = None  # None when there are no floats


def encode(featuresets: Sequence[Featureset]) -> Encoded:
    """Floats become quantities and all other values categories; ``readings`` can change that.

    >>> encoded = encode([{"last": "a", "length": 3.0}, {"last": "k"}])
    >>> encoded.matrix.toarray().tolist()
    [[1.0, 0.0, 3.0], [0.0, 1.0, 0.0]]
    >>> encoded.vocabulary.feature(1)
    ('last', 'k')
    """
    rows, from_counter = plain_dicts(featuresets)
    starts = entry_starts(rows)
    shared, small = _shared_names(rows), _small_integers(rows)
    if shared and small is not None:
        return _encode_table(rows, small.reshape(len(rows), len(shared)), from_counter)
    if shared:
        name_ids, names = np.tile(np.arange(len(shared)), len(rows)), number(shared)[1]
    else:
        name_ids, names = number(chain.from_iterable(rows))
    values = _any_values(all_values(rows)) if small is None else _small_values(small)
    is_flag = _flags(rows, list(names), name_ids, values.ids, starts)

    keys, columns = distinct(
        name_ids * len(values.distinct) + values.ids, len(names) * len(values.distinct)
    )
    vocabulary = Vocabulary.from_keys(names, values.distinct, keys, is_flag)
    if values.amounts is None:
        matrix = csr(np.ones(len(columns)), columns, starts, len(keys))
    else:
        matrix = csr(values.amounts, columns, starts, len(keys))
        matrix = keep_entries(matrix, ~np.isnan(values.amounts))
    encoded = Encoded(vocabulary, matrix, np.zeros(len(keys), bool), from_counter)
    is_tidy = matrix.nnz == len(columns) and not (vocabulary.value_of == ZERO).any()
    return encoded if is_tidy else encoded.tidied()


def plain_dicts(featuresets: Sequence[Featureset]) -> tuple[Sequence[Row], Array]:
    """The featuresets as dicts whose keys and values pair up, and which were ``Counter``s."""
    kinds = set(map(type, featuresets))
    if not all(issubclass(kind, Mapping) for kind in kinds):
        raise TypeError("A featureset must be a mapping.")
    counters = {kind for kind in kinds if issubclass(kind, Counter)}
    if counters:
        from_counter = np.fromiter(map(counters.__contains__, map(type, featuresets)), bool)
    else:
        from_counter = np.zeros(len(featuresets), bool)
    if kinds <= {dict, Counter}:
        return cast(Sequence[Row], featuresets), from_counter
    # A FreqDist, for one, iterates in another order than its values.
    return [dict(featureset.items()) for featureset in featuresets], from_counter


def entry_starts(rows: Sequence[Row]) -> Array:
    """Where each row's features start when all rows are laid end to end."""
    return starts_of(np.fromiter(map(len, rows), np.intp, len(rows)))


def all_values(rows: Sequence[Row]) -> list[Value]:
    """The values of all rows, end to end."""
    return reduce(iconcat, map(dict.values, rows), [])


def _shared_names(rows: Sequence[Row]) -> list[Name]:
    """The names, if every row has the same in the same order. Comparing beats hashing."""
    names = list(rows[0]) if rows else []
    return names if all(map(names.__eq__, map(list, rows))) else []


def _small_integers(rows: Sequence[Row]) -> Array | None:
    """The values as bytes, if all are booleans or counts below 256."""
    try:
        return np.frombuffer(b"".join(map(bytearray, map(dict.values, rows))), np.uint8)
    except (TypeError, ValueError):
        return None


def _small_values(small: Array) -> _Values:
    larger = range(2, int(small.max(initial=0)) + 1)
    return _Values(small.astype(np.intp) + ZERO, [*RESERVED_VALUES, *larger])


def _any_values(values: list[Value]) -> _Values:
    kinds = set(map(type, values))
    floats = {kind for kind in kinds if issubclass(kind, FLOATS)}
    if not floats:
        ids, table = number(values, RESERVED_VALUES)
        return _Values(ids, list(table))
    ids = np.full(len(values), QUANTITY)
    if floats == kinds:
        amounts, seen = np.fromiter(values, float, len(values)), list(RESERVED_VALUES)
    else:
        is_float = np.fromiter(map(floats.__contains__, map(type, values)), bool, len(values))
        amounts = np.ones(len(values))
        amounts[is_float] = np.fromiter(compress(values, is_float.tolist()), float)
        ids[~is_float], table = number(compress(values, (~is_float).tolist()), RESERVED_VALUES)
        seen = list(table)
    if (np.abs(amounts) > LARGEST_QUANTITY).any():
        raise ValueError("A quantity must be finite.")
    return _Values(ids, seen, amounts)


def _encode_table(rows: Sequence[Row], table: Array, from_counter: Array) -> Encoded:
    """Rows that share their names and hold small integers: only what is not zero is touched."""
    height, width = table.shape
    stored = np.flatnonzero(table.ravel() != 0)
    values = _small_values(table.ravel()[stored])
    starts = stored.searchsorted(np.arange(height + 1) * width)
    name_ids = stored - np.repeat(np.arange(height) * width, np.diff(starts))
    with_zero = np.flatnonzero(table.min(axis=0) == 0)

    stride = len(values.distinct)
    every_key = np.concatenate([name_ids * stride + values.ids, with_zero * stride + ZERO])
    keys, columns = distinct(every_key, width * stride)
    is_flag = _are_bools(rows[0].values())
    vocabulary = Vocabulary.from_keys(number(rows[0])[1], values.distinct, keys, is_flag)
    matrix = csr(np.ones(len(stored)), columns[: len(stored)], starts, len(keys))
    return Encoded(vocabulary, matrix, vocabulary.value_of == ZERO, from_counter)


def _flags(
    rows: Sequence[Row], names: list[Name], name_ids: Array, value_ids: Array, starts: Array
) -> Array:
    """Which names write 0 and 1 as booleans. One such value of each is enough to ask."""
    asked = np.flatnonzero((value_ids == ZERO) | (value_ids == ONE))[::-1]
    first_row = np.full(len(names), -1)
    first_row[name_ids[asked]] = row_of_entries(starts)[asked]
    is_flag = first_row >= 0
    witnesses = map(rows.__getitem__, first_row[is_flag].tolist())
    is_flag[first_row >= 0] = _are_bools(map(getitem, witnesses, compress(names, is_flag.tolist())))
    return is_flag


def _are_bools(values: Any) -> Array:
    return np.fromiter(map(_BOOLS.__contains__, map(type, values)), bool)
