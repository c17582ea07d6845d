"""Which numbers are quantities and which are categories: the meaning of ``numeric=``."""

from collections.abc import Iterable

import numpy as np

from nltkclf.core.checks import LARGEST_QUANTITY, NUMBERS, too_large
from nltkclf.core.encoded import Encoded
from nltkclf.core.errors import brief, warn
from nltkclf.core.matrices import csr, keep_entries
from nltkclf.core.numbering import distinct, number, numbers_in
from nltkclf.core.types import Array, Numeric
from nltkclf.core.vocabulary import ONE, QUANTITY, UNKNOWN, Vocabulary


def read(encoded: Encoded, numeric: Numeric, *, counters: bool = True) -> Encoded:
    """Settle each name's kind. By default floats are quantities, and so are a ``Counter``'s counts.

    Under a numeric name, every number goes into one column; other values stay categories.
    """
    vocabulary = encoded.vocabulary
    chosen = numeric_names(vocabulary, numeric)
    if numeric is None and counters:
        chosen |= encoded.counted_names()
    floats = vocabulary.is_quantity & ~chosen[vocabulary.name_of]
    if chosen.any():
        encoded = as_quantities(encoded, chosen)
    return _floats_as_categories(encoded, ~chosen) if floats.any() else encoded


def read_amounts(encoded: Encoded) -> Encoded:
    """Every number is an amount: ``True`` is 1, and zero leaves no trace."""
    vocabulary = encoded.vocabulary
    if (vocabulary.value_of == ONE).all():
        # Presence alone: the matrix already holds the amounts.
        keys = vocabulary.name_of * len(vocabulary.values) + QUANTITY
        amounts = vocabulary.with_keys(keys, vocabulary.values)
        return Encoded(amounts, encoded.matrix, encoded.implied, encoded.from_counter)
    none_implied = np.zeros_like(encoded.implied)
    encoded = Encoded(vocabulary, encoded.matrix, none_implied, encoded.from_counter)
    encoded = as_quantities(encoded, np.ones(len(vocabulary.names), bool))
    matrix = keep_entries(encoded.matrix, encoded.matrix.data != 0)
    return Encoded(encoded.vocabulary, matrix, encoded.implied, encoded.from_counter).tidied()


def check_numeric(numeric: Numeric) -> Numeric:
    """``numeric`` as a flag or a list of names, fit to be kept."""
    if numeric is None or isinstance(numeric, bool):
        return numeric
    if isinstance(numeric, str) or not isinstance(numeric, Iterable):
        raise TypeError(
            f"numeric= takes True, False or a list of feature names; got {brief(numeric)}. "
            f"For one name, write numeric=[{brief(numeric)}]."
        )
    return list(numeric)


def numeric_names(vocabulary: Vocabulary, numeric: Numeric) -> Array:
    """Per name, whether ``numeric`` makes its numbers quantities. Booleans alone never are."""
    numeric = check_numeric(numeric)
    has_floats = vocabulary.names_with(vocabulary.is_quantity)
    if numeric is None:
        return has_floats
    if isinstance(numeric, bool):
        is_number = ~np.isnan(column_numbers(vocabulary))
        is_bool = (vocabulary.value_of <= ONE) & vocabulary.is_flag[vocabulary.name_of]
        return (has_floats | vocabulary.names_with(is_number & ~is_bool)) & numeric
    ids = numbers_in(vocabulary.name_ids, numeric)
    if len(ids) and len(vocabulary.names) and (ids == UNKNOWN).all():
        warn(
            f"numeric= lists {brief(numeric)}, but no example has such a feature. "
            f"The names are {brief(vocabulary.names)}."
        )
    return np.isin(np.arange(len(vocabulary.names)), ids)


def column_numbers(vocabulary: Vocabulary) -> Array:
    """Each category's value as a number, NaN if it is none; and 1 for a quantity's column."""
    numbers = np.full(len(vocabulary.values), np.nan)
    numbers[QUANTITY] = 1
    for place, value in enumerate(vocabulary.values):
        if not isinstance(value, str) and isinstance(value, NUMBERS):
            numbers[place] = np.inf if abs(int(value)) > LARGEST_QUANTITY else value
    return numbers[vocabulary.value_of]


def merged_columns(vocabulary: Vocabulary, names: Array) -> tuple[Vocabulary, Array, Array]:
    """The vocabulary once these names' numbers are quantities.

    Also gives each old column's new number, and what to multiply its amounts by.
    """
    numbers = column_numbers(vocabulary)
    merged = names[vocabulary.name_of] & ~np.isnan(numbers)
    for column in np.flatnonzero(merged & np.isinf(numbers)):
        name, value = vocabulary.feature(int(column))
        raise too_large(f"Feature {brief(name)}", value)
    keys = vocabulary.name_of * len(vocabulary.values)
    keys += np.where(merged, QUANTITY, vocabulary.value_of)
    keys, moved = distinct(keys, len(vocabulary.names) * len(vocabulary.values))
    return vocabulary.with_keys(keys, vocabulary.values), moved, np.where(merged, numbers, 1.0)


def as_quantities(encoded: Encoded, names: Array) -> Encoded:
    """Gather the numbers of the names marked in ``names`` into one column each."""
    old = encoded.vocabulary
    if not (names[old.name_of] & ~old.is_quantity).any():
        return encoded
    encoded = encoded.explicit(names[old.name_of])
    vocabulary, moved, factors = merged_columns(old, names)
    implied = np.zeros(len(vocabulary), bool)
    implied[moved[encoded.implied]] = True
    columns, starts = encoded.matrix.indices, encoded.matrix.indptr
    amounts = encoded.matrix.data * factors.take(columns)
    matrix = csr(amounts, moved.take(columns), starts, len(vocabulary))
    return Encoded(vocabulary, matrix, implied, encoded.from_counter)


def _floats_as_categories(encoded: Encoded, names: Array) -> Encoded:
    """Give each distinct float of the marked names a column of its own, as NLTK does."""
    had_floats = names & encoded.vocabulary.names_with(encoded.vocabulary.is_quantity)
    old = encoded.vocabulary
    encoded = encoded.explicit(had_floats[old.name_of])
    columns, amounts = encoded.matrix.indices, encoded.matrix.data.copy()
    floats = (old.is_quantity & had_floats[old.name_of])[columns]
    value_ids = old.value_of[columns]
    value_ids[floats], values = number(amounts[floats].tolist(), old.values)
    amounts[floats] = 1

    stride = len(values)
    implied_keys = (old.name_of * stride + old.value_of)[encoded.implied]
    every_key = np.concatenate([old.name_of[columns] * stride + value_ids, implied_keys])
    keys, moved = distinct(every_key, len(old.names) * stride)
    matrix = csr(amounts, moved[: len(columns)], encoded.matrix.indptr, len(keys))
    vocabulary = old.with_keys(keys, list(values))
    return Encoded(vocabulary, matrix, np.isin(keys, implied_keys), encoded.from_counter).tidied()
