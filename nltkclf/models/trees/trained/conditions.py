"""One test on one feature: what a rule is made of, and what leads down a tree's branch."""

import math
import operator
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from nltkclf.core.checks import FLOATS, LARGEST_QUANTITY, NUMBERS, too_large
from nltkclf.core.errors import brief
from nltkclf.core.types import Featureset, Name, Value
from nltkclf.core.vocabulary import spelling
from nltkclf.display.text import shortened


def _comparison(compare: Callable[[Any, Any], bool]) -> Callable[[Value, Any], bool]:
    """Numbers compare with numbers and text with text. Anything else fails the test."""
    return lambda value, bound: (
        isinstance(value, str if isinstance(bound, str) else NUMBERS) and compare(value, bound)
    )


_above = _comparison(operator.gt)
_COMPARISONS = {
    "<": _comparison(operator.lt),
    "<=": _comparison(operator.le),
    ">": _above,
    ">=": _comparison(operator.ge),
    "not >": lambda value, bound: not _above(value, bound),
}
_OPERATORS: dict[str, Callable[[Value, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    **_COMPARISONS,
    "in": lambda value, values: value in values,
    "not in": lambda value, values: value not in values,
    "matches": lambda value, pattern: value is not None and pattern.fullmatch(str(value)),
    "contains": lambda value, pattern: value is not None and pattern.search(str(value)),
}


@dataclass(frozen=True)
class Condition:
    """``name operator value``. A feature that is absent or NaN has the value ``None``.

    >>> long = Condition("length", ">", 5)
    >>> print(long, long.holds({"length": 7}), long.holds({}))
    length > 5 True False
    """

    name: Name
    operator: str
    value: Any

    @classmethod
    def written(cls, name: Name, operator: str, value: Any) -> "Condition":
        """From what a user typed: checked, with patterns compiled and collections frozen."""
        place = f"The condition on {brief(name)}"
        if not isinstance(operator, str) or operator not in _OPERATORS:
            listed = ", ".join(map(repr, _OPERATORS))
            raise ValueError(f"{place} has the operator {brief(operator)}. Use one of {listed}.")
        if operator in ("matches", "contains"):
            try:
                value = re.compile(value)
            except (re.error, TypeError) as error:
                problem = f"{place} has a bad regular expression, {brief(value)}: {error}."
                raise ValueError(problem) from None
        elif operator in ("in", "not in"):
            if isinstance(value, str) or not isinstance(value, Collection):
                raise TypeError(f"{place} needs a list or a set of values; got {brief(value)}.")
            value = frozenset(value)
        elif operator in _COMPARISONS and not isinstance(value, (str, *NUMBERS)):
            raise TypeError(f"{place} needs a number or text to compare with; got {brief(value)}.")
        elif isinstance(value, (list, set, dict, range, re.Pattern)) or callable(value):
            raise TypeError(
                f"{place} would never be equal to {brief(value)}. For several values use 'in', "
                "for a pattern 'matches'; for anything else, add a feature that computes it."
            )
        return cls(name, operator, value)

    def holds(self, featureset: Featureset) -> bool:
        value = featureset.get(self.name)
        hash(value)  # a list as a value is a slip, not a mismatch
        if isinstance(value, FLOATS):
            value = None if is_missing(self.name, value) else float(value)
        return bool(_OPERATORS[self.operator](value, self.value))

    @property
    def test(self) -> str:
        """What follows the name, for people."""
        operator, value = self.operator, self.value
        if operator in (">", "not >") and value == -math.inf:
            return "is a number" if operator == ">" else "is missing"
        if operator in ("==", "!=") and value is None:
            return "is absent" if operator == "==" else "is present"
        if operator in ("in", "not in"):
            values = sorted(value, key=spelling)
            more = f", and {len(values) - 6:,} more" if len(values) > 6 else ""
            return f"{operator} {{{', '.join(map(repr, values[:6]))}{more}}}"
        shown = f"{value:.15g}" if isinstance(value, FLOATS) else repr(value)
        if operator == "not >":
            return f"<= {shown} or absent"
        if isinstance(value, re.Pattern):
            return f"{operator} /{value.pattern}/"
        return f"{'=' if operator == '==' else operator} {shown}"

    def __str__(self) -> str:
        return f"{self.name} {self.test}"

    def short(self) -> str:
        """For a table: a long name is cut, but does not push out the test."""
        return f"{shortened(self.name, 50)} {shortened(self.test, 80)}"


def is_missing(name: Name, number: Any) -> bool:
    """Whether a number is NaN. Infinity is refused."""
    if abs(float(number) if isinstance(number, FLOATS) else number) > LARGEST_QUANTITY:
        raise too_large(f"Feature {brief(name)}", number)
    return number != number


def all_of(conditions: Iterable[Condition]) -> str:
    return " and ".join(map(Condition.short, conditions))
