"""A question as a dict from a feature's value to the next node, so one step is one look-up."""

from nltkclf.core.checks import FLOATS, LARGEST_QUANTITY, NUMBERS
from nltkclf.core.types import Name, Value
from nltkclf.models.trees.conditions import is_missing


class Fork(dict[Value, int]):
    """Has a key per branch, and always one for ``None``. Any other value leads to ``other``."""

    __slots__ = ("name", "other")
    name: Name
    other: int

    def __missing__(self, value: Value) -> int:
        if isinstance(value, FLOATS) and is_missing(self.name, value):
            return self[None]
        return self.other


class ThresholdFork(Fork):
    """Sends numbers ``low`` or ``high``, and what is no number to ``other``."""

    __slots__ = ("high", "low", "threshold")
    threshold: float
    low: int
    high: int

    def __missing__(self, value: Value) -> int:
        if type(value) not in (float, int) or not abs(value) <= LARGEST_QUANTITY:
            if not isinstance(value, NUMBERS) or is_missing(self.name, value):
                return self.other
            value = float(value)
        return self.high if value > self.threshold else self.low
