"""The library's warnings, and the wording that its errors share."""

import math
import reprlib
import sys
import warnings
from collections.abc import Collection
from numbers import Integral, Real
from types import FrameType


class DataWarning(UserWarning):
    """The call works, but the data makes its result misleading."""


class ConvergenceWarning(UserWarning):
    """Training stopped before it reached the optimum."""


def warn(message: str, category: type[Warning] = DataWarning) -> None:
    """Warn at the line of the user's code that called into the library."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith(("nltkclf.", "nltk.", "tqdm.")):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def brief(thing: object) -> str:
    """A repr short enough for an error message."""
    return reprlib.repr(thing)


def check_choice(option: str, value: object, choices: Collection[object]) -> None:
    """Refuse an option's value unless it is one of ``choices``."""
    if value not in list(choices):
        listed = ", ".join(map(repr, choices))
        raise ValueError(f"{option}= must be one of {listed}; got {brief(value)}.")


def check_number(
    option: str,
    value: object,
    *,
    at_least: float | None = None,
    above: float | None = None,
    at_most: float | None = None,
    below: float | None = None,
    whole: bool = False,
) -> None:
    """Refuse an option's value unless it is a finite number within the bounds."""
    bounds = {"at least": at_least, "above": above, "at most": at_most, "below": below}
    limits = " and ".join(f"{word} {bound}" for word, bound in bounds.items() if bound is not None)
    wanted = ", ".join(filter(None, ["a whole number" if whole else "a number", limits]))
    message = f"{option}= must be {wanted}; got {brief(value)}."
    if not isinstance(value, Real) or (whole and not isinstance(value, Integral)):
        raise TypeError(message)
    number = float(value)
    if (
        not math.isfinite(number)
        or (at_least is not None and number < at_least)
        or (above is not None and number <= above)
        or (at_most is not None and number > at_most)
        or (below is not None and number >= below)
    ):
        raise ValueError(message)
