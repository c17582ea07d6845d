"""What the columns of a feature matrix stand for."""

import enum
from collections.abc import Iterable
from functools import cached_property
from itertools import compress, count
from typing import Any

import numpy as np

from nltkclf.core.matrices import starts_of
from nltkclf.core.numbering import numbers_in
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Array, Name, Value


class Marker(enum.Enum):
    """Values that no featureset has."""

    QUANTITY = "quantity"


# Every vocabulary's values start with these, so their numbers are known.
RESERVED_VALUES = (Marker.QUANTITY, 0, 1, None)
QUANTITY, ZERO, ONE, NONE = range(4)
UNKNOWN = -1


class Vocabulary(Persistent):
    """A column per category ``(name, value)``, and one per name whose numbers are quantities.

    Column ``c`` is ``(names[name_of[c]], values[value_of[c]])``. Columns are sorted by those two
    numbers, so a name's columns are adjacent, its quantity first. ``is_flag[n]`` tells that name
    ``n`` writes 0 and 1 as ``False`` and ``True``.

    A new feature has a *slot*: its column; or, if name ``n`` is known but the value has no column,
    ``unseen_slots + n`` (``none_slots + n`` for ``None``); or else ``UNKNOWN``.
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
        cls, names: dict[Name, int], values: dict[Value, int], keys: Array, is_flag: Array
    ) -> "Vocabulary":
        """From numbered names and values, and sorted keys: ``name * len(values) + value``."""
        name_of, value_of = np.divmod(keys, len(values))
        vocabulary = cls(list(names), list(values), name_of, value_of, is_flag)
        vocabulary.name_ids, vocabulary.value_ids = names, values
        return vocabulary

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Vocabulary":
        # SciPy trusts these numbers, so a file's are checked first.
        for numbers, things in (("name_of", "names"), ("value_of", "values")):
            if ((state[numbers] < 0) | (state[numbers] >= len(state[things]))).any():
                raise ValueError(f"a column refers to one of the {things} that is not there")
        return cls(**state)

    def __len__(self) -> int:
        return len(self.name_of)

    @cached_property
    def name_ids(self) -> dict[Name, int]:
        return dict(zip(self.names, count()))

    @cached_property
    def _origin(self) -> tuple[object, int, Array]:
        """The vocabulary that this was cut from: a mark, its size, and each name's number there."""
        return object(), len(self.names), np.arange(len(self.names))

    def ids_of_names(self, other: "Vocabulary") -> Array:
        """The number here of each of ``other``'s names. Parts of one encoding need no hashing."""
        (mark, size, own), (other_mark, _, theirs) = self._origin, other._origin
        if mark is not other_mark:
            return numbers_in(self.name_ids, other.names)
        here = np.full(size, UNKNOWN)
        here[own] = np.arange(len(own))
        return here[theirs]

    @cached_property
    def _name_array(self) -> Array:
        return np.fromiter(self.names, object, len(self.names))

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
        return self.value_of == NONE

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
        mark, size, numbers = self._origin
        part = Vocabulary(
            self._name_array[has_name].tolist(),
            list(compress(self.values, has_value.tolist())),
            (np.cumsum(has_name) - 1)[name_of],
            (np.cumsum(has_value) - 1)[value_of],
            self.is_flag[has_name],
        )
        part._origin = mark, size, numbers[has_name]
        return part

    def with_keys(self, keys: Array, values: list[Value]) -> "Vocabulary":
        """The same names with other columns, given as sorted ``name * len(values) + value``."""
        name_of, value_of = np.divmod(keys, len(values))
        other = Vocabulary(self.names, values, name_of, value_of, self.is_flag)
        other._origin = self._origin
        if "name_ids" in vars(self):
            other.name_ids = self.name_ids
        if "value_ids" in vars(self) and values is self.values:
            other.value_ids = self.value_ids
        return other


def spelling(thing: Any) -> str:
    """Text to sort by, the same in every run for strings, numbers, tuples and sets of them."""
    if isinstance(thing, frozenset):
        return str(sorted(map(spelling, thing)))
    return str(list(map(spelling, thing))) if isinstance(thing, tuple) else str(thing)
