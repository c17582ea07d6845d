"""What a linear model is charged for its scores, with the slopes that Newton's method needs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from nltkclf.core.distribution import log_softmax
from nltkclf.core.types import Array


class Charge(NamedTuple):
    """A loss at some scores: its value, and its first and second derivatives by each score."""

    value: float
    slope: Array
    curvature: Array
    coupling: Array | None = None


Loss = Callable[[Array], Charge]


@dataclass(frozen=True)
class SquaredHinge:
    signs: Array
    costs: Array

    def __call__(self, scores: Array) -> Charge:
        shortfall = np.maximum(0, 1 - self.signs * scores)
        charged = self.costs * shortfall
        value = float(np.vdot(charged, shortfall))
        return Charge(value, -2 * self.signs * charged, 2 * self.costs * (shortfall > 0))


@dataclass(frozen=True)
class Logistic:
    signs: Array
    costs: Array

    def __call__(self, scores: Array) -> Charge:
        margins = self.signs * scores
        p_wrong = expit(-margins)
        value = float(np.vdot(self.costs, np.logaddexp(0, -margins)))
        charged = self.costs * p_wrong
        return Charge(value, -self.signs * charged, charged * (1 - p_wrong))


@dataclass(frozen=True)
class Softmax:
    signs: Array
    costs: Array

    def __call__(self, scores: Array) -> Charge:
        logs, right = log_softmax(scores), self.signs > 0
        p = np.exp(logs)
        value = -float(self.costs[:, 0] @ logs[right])
        return Charge(value, self.costs * (p - right), self.costs * p, p)
