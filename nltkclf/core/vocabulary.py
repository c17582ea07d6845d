"""What the columns of a feature matrix stand for."""

import enum
import struct
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress, count
from typing import Any

import numpy as np

from nltkclf.core.checks import FLOATS, LARGEST_QUANTITY, NUMBERS, too_large
from nltkclf.core.errors import brief
from nltkclf.core.matrices import starts_of
from nltkclf.core.numbering import numbers_in
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Array, Name, Value


class Marker(enum.Enum):
    """Values that no featureset has."""

    QUANTITY = "quantity"


# Every vocabulary's values start with these, so their numbers are known.
RESERVED_VALUES = (Marker.QUANTITY, 0, 1)
QUANTITY, ZERO, ONE = range(3)
UNKNOWN = -1


class Vocabulary(Persistent):
    """A column per category ``(name, value)``, and one per name whose numbers are quantities.

    Column ``c`` is ``(names[name_of[c]], values[value_of[c]])``. Columns are sorted by those two
    numbers, so a name's columns are adjacent, its quantity first. ``is_flag[n]`` tells that name
    ``n`` writes 0 and 1 as ``False`` and ``True``.

    A look-up gives a *slot*: a column, or for a known name with a value that has no column,
    ``unseen_slots + n`` (``none_slots + n`` when the value is ``None``); or else ``UNKNOWN``.
    """

    def __init__(
        self,
        names: list[Name],
        values: list[Value],
        name_of: Array,
        value_of: Array,
        is_flag: Array,
    ) -> None:
        self.names, self.values, self.is_flag = names, values, is_flag
        self.name_of, self.value_of = name_of, value_of
        self.unseen_slots = len(name_of)
        self.none_slots = self.unseen_slots + len(names)
        self.slots = self.none_slots + len(names)

    @classmethod
    def from_keys(
        cls, names: dict[Name, int], values: list[Value], keys: Array, is_flag: Array
    ) -> "Vocabulary":
        """From numbered names, and columns given as sorted ``name * len(values) + value``."""
        name_of, value_of = np.divmod(keys, len(values))
        vocabulary = cls(list(names), values, name_of, value_of, is_flag)
        vocabulary.name_ids = names
        return vocabulary

    def __len__(self) -> int:
        return len(self.name_of)

    @cached_property
    def name_ids(self) -> dict[Name, int]:
        return dict(zip(self.names, count()))

    @cached_property
    def value_ids(self) -> dict[Value, int]:
        return dict(zip(self.values, count()))

    @cached_property
    def is_quantity(self) -> Array:
        """Per column, whether it holds a quantity."""
        return self.value_of == QUANTITY

    @cached_property
    def is_none(self) -> Array:
        """Per column, whether its value is ``None``."""
        return self.value_of == self.value_ids.get(None, UNKNOWN)

    @cached_property
    def name_starts(self) -> Array:
        """Each name's first column, and the number of columns."""
        return starts_of(np.bincount(self.name_of, minlength=len(self.names)))

    def names_with(self, columns: Array) -> Array:
        """Per name, whether one of ``columns`` (a mask or numbers) is its own."""
        marked = np.zeros(len(self.names), bool)
        marked[self.name_of[columns]] = True
        return marked

    def feature(self, slot: int) -> tuple[Name, Value]:
        """A column's name and value. A quantity's value is ``True``; an absence's is ``None``."""
        if slot >= self.none_slots:
            return self.names[slot - self.none_slots], None
        name, value = self.name_of[slot], self.value_of[slot]
        if value == QUANTITY or (value <= ONE and self.is_flag[name]):
            return self.names[name], bool(value != ZERO)
        return self.names[name], self.values[value]

    def alphabetical(self, columns: Iterable[int]) -> list[int]:
        """``columns`` in an order that does not depend on the order of any dict's keys."""
        return sorted(columns, key=lambda column: tuple(map(spelling, self.feature(column))))

    def select(self, keep: Array) -> "Vocabulary":
        """The columns marked in ``keep``, with no trace of the others."""
        name_of, value_of = self.name_of[keep], self.value_of[keep]
        has_name = self.names_with(keep)
        has_value = np.zeros(len(self.values), bool)
        has_value[: len(RESERVED_VALUES)] = has_value[value_of] = True
        return Vocabulary(
            list(compress(self.names, has_name.tolist())),
            list(compress(self.values, has_value.tolist())),
            (np.cumsum(has_name) - 1)[name_of],
            (np.cumsum(has_value) - 1)[value_of],
            self.is_flag[has_name],
        )

    def with_keys(self, keys: Array, values: list[Value]) -> "Vocabulary":
        """The same names with other columns, given as sorted ``name * len(values) + value``."""
        name_of, value_of = np.divmod(keys, len(values))
        other = Vocabulary(self.names, values, name_of, value_of, self.is_flag)
        if "name_ids" in vars(self):
            other.name_ids = self.name_ids
        return other

    def look_up(self, names: Iterable[Name], values: Sequence[Value]) -> tuple[Array, Array]:
        """The slot and the amount of each feature. A category's amount is 1."""
        name_ids = numbers_in(self.name_ids, names)
        amounts = np.ones(len(values))
        if not len(self):
            return np.full(len(values), UNKNOWN), amounts
        known = name_ids != UNKNOWN
        numeric = self._numeric_names[name_ids] & known
        numbers = _all_numbers(values) if numeric.any() else None
        if numbers is not None:
            measured = numeric | ~(np.abs(numbers) <= LARGEST_QUANTITY)
            categories = QUANTITY if self._only_quantities else numbers_in(self.value_ids, values)
            value_ids = np.where(measured, QUANTITY, categories)
            amounts = np.where(measured, numbers, 1.0)
        else:
            value_ids = numbers_in(self.value_ids, values)
            # A quantity, None or NaN can only hide under a numeric name or in an unseen value.
            doubtful = np.flatnonzero(numeric | (known & (value_ids == UNKNOWN)))
            for entry, is_numeric in zip(doubtful.tolist(), numeric[doubtful].tolist()):
                value = values[entry]
                if value is None:
                    value_ids[entry] = self._none_id
                elif _is_wild_float(value) or (is_numeric and isinstance(value, NUMBERS)):
                    value_ids[entry], amounts[entry] = QUANTITY, value
        sizes = np.abs(amounts)
        if not sizes.max(initial=0) <= LARGEST_QUANTITY:
            for entry in np.flatnonzero(known & (sizes > LARGEST_QUANTITY)).tolist():
                raise too_large(f"Feature {brief(self.names[name_ids[entry]])}", values[entry])
            known &= sizes <= LARGEST_QUANTITY  # NaN is missing
        return np.where(known, self._slots_of(name_ids, value_ids, known), UNKNOWN), amounts

    def _slots_of(self, name_ids: Array, value_ids: Array, known: Array) -> Array:
        keys, wanted = self._keys, name_ids * self._stride + value_ids
        # Most names have one column, so only the rest need a search.
        slots = self.name_starts[name_ids]
        rest = np.flatnonzero(known & (keys[slots] != wanted))
        if len(rest):
            found = keys.searchsorted(wanted[rest])
            base = np.where(value_ids[rest] == self._none_id, self.none_slots, self.unseen_slots)
            slots[rest] = np.where(keys[found] == wanted[rest], found, base + name_ids[rest])
        return slots

    def find(self, name: Name, value: Value) -> tuple[int, float]:
        """``look_up`` for one feature, without the cost of making arrays."""
        name_id = self.name_ids.get(name)
        if name_id is None or value != value:
            return UNKNOWN, 1.0
        keys, first = self._key_view, name_id * self._stride
        column = bisect_left(keys, first)
        if _is_wild_float(value) or (keys[column] == first and isinstance(value, NUMBERS)):
            if abs(float(value)) > LARGEST_QUANTITY:
                raise too_large(f"Feature {brief(name)}", value)
            return column, float(value)
        wanted = first + (self._none_id if value is None else self.value_ids.get(value, UNKNOWN))
        column = bisect_left(keys, wanted)
        if keys[column] == wanted:
            return column, 1.0
        return (self.none_slots if value is None else self.unseen_slots) + name_id, 1.0

    @cached_property
    def _stride(self) -> int:
        # Room for None and for UNKNOWN, so that neither runs into a neighbouring name.
        return len(self.values) + 2

    @cached_property
    def _none_id(self) -> int:
        return self.value_ids.get(None, len(self.values))

    @cached_property
    def _keys(self) -> Array:
        """One sorted number per column, and a last one that no search gets past."""
        keys = self.name_of.astype(np.int64) * self._stride + self.value_of
        return np.append(keys, np.iinfo(np.int64).max)

    @cached_property
    def _key_view(self) -> Sequence[int]:
        return self._keys.data

    @cached_property
    def _numeric_names(self) -> Array:
        return self.names_with(self.is_quantity)

    @cached_property
    def _only_quantities(self) -> bool:
        return bool(self.is_quantity.all())


def spelling(thing: Any) -> str:
    """Text to sort by, the same in every run for strings, numbers, tuples and sets of them."""
    if isinstance(thing, frozenset):
        return str(sorted(map(spelling, thing)))
    return str(list(map(spelling, thing))) if isinstance(thing, tuple) else str(thing)


def _is_wild_float(number: Any) -> bool:
    """Whether this is NaN or too large, which no name takes as a category."""
    return isinstance(number, FLOATS) and not abs(float(number)) <= LARGEST_QUANTITY


def _all_numbers(values: Sequence[Value]) -> Array | None:
    """The values as floats, unless one is no number. NumPy itself would accept ``"1.5"``."""
    try:
        return np.frombuffer(struct.pack(f"{len(values)}d", *values))
    except struct.error:
        return None
