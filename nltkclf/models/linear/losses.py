"""What a linear model is charged for its scores, and how the charge changes with them.

Scores have a row per example and a column per label.
"""

from functools import cached_property

import numpy as np

from nltkclf.core.types import Array

# Up to here, exp() stays far from the limits of single precision.
_SAFE_EXPONENT = 50


class Targets:
    """What the scores should say, and how much each example counts."""

    def __init__(self, is_gold: Array, costs: Array) -> None:
        self.is_gold, self.costs = is_gold, costs[:, None]
        self.gold = np.flatnonzero(is_gold)  # as positions in the flattened scores

    @cached_property
    def signs(self) -> Array:
        """+1 for the example's label, -1 for the others."""
        return self.is_gold.astype(self.costs.dtype) * 2 - 1

    def shares(self) -> Array:
        """Each label's share of the examples, kept off 0 and 1."""
        n_labels, costs = self.is_gold.shape[1], self.costs[:, 0].astype(float)
        rows, labels = np.divmod(self.gold, n_labels)
        return (np.bincount(labels, costs[rows], n_labels) / costs.sum()).clip(1e-9, 1 - 1e-9)


class Loss:
    """A loss at some scores: its value, and its derivative by each score."""

    value: float
    slope: Array

    def __init__(self, scores: Array, targets: Targets) -> None:
        raise NotImplementedError

    def curvature_along(self, change: Array) -> float:
        """The second derivative when all scores move by ``change``."""
        raise NotImplementedError

    def stiffness(self, crowded: bool) -> Array:
        """Roughly the second derivative by each score, over the way that it has to go.

        For a log loss it is P(1 - P), which near P = 0 invites a huge step. The slope's size is
        about the same elsewhere, and does not. ``crowded`` says that examples outnumber features.
        """
        return np.abs(self.slope)

    @staticmethod
    def best_bias(shares: Array) -> Array:
        """The best scores when nothing is known but each label's share of the examples."""
        raise NotImplementedError


class SquaredHinge(Loss):
    """``max(0, 1 - sign * score)²``: the SVM's loss, for each label against the rest."""

    def __init__(self, scores: Array, targets: Targets) -> None:
        self._scores, self._targets = scores, targets
        error = scores - targets.signs
        self._curvature = np.multiply(error, targets.signs)
        np.less(self._curvature, 0, out=self._curvature)  # 1 inside the margin, 0 outside
        self._curvature *= 2 * targets.costs
        self.slope = self._curvature * error
        self.value = float(np.multiply(self.slope, error, out=error).sum()) / 2

    def curvature_along(self, change: Array) -> float:
        return float(np.vdot(self._curvature * change, change))

    def stiffness(self, crowded: bool) -> Array:
        if not crowded:
            return self._curvature
        # A crowd waits just outside the margin, and any step brings some of it in.
        nearness = np.clip(6 - 5 * self._targets.signs * self._scores, 0, 1)
        return 2 * self._targets.costs * nearness

    @staticmethod
    def best_bias(shares: Array) -> Array:
        return 2 * shares - 1


class Logistic(Loss):
    """``-log P(label)`` for two labels, where the score is the log of the odds."""

    def __init__(self, scores: Array, targets: Targets) -> None:
        margins = targets.signs * scores
        odds = np.exp(-np.minimum(np.abs(margins), _SAFE_EXPONENT))  # of the less likely label
        self._p_wrong = np.maximum(odds, margins < 0) / (1 + odds)
        self.value = float((targets.costs * (np.log1p(odds) - np.minimum(margins, 0))).sum())
        self.slope = -targets.signs * targets.costs * self._p_wrong

    def curvature_along(self, change: Array) -> float:
        return float(np.vdot(np.abs(self.slope) * (1 - self._p_wrong) * change, change))

    @staticmethod
    def best_bias(shares: Array) -> Array:
        return np.log(shares / (1 - shares))


class Softmax(Loss):
    """``-log P(label)``, where ``P`` is ``exp(score)`` over the sum of them for all labels."""

    def __init__(self, scores: Array, targets: Targets) -> None:
        self._costs, self._gold = targets.costs[:, 0], targets.gold
        gold_scores = scores.take(targets.gold)
        # Any shift gives the same P. The gold score is quicker to find than the highest.
        shift = gold_scores
        table = scores - shift[:, None]
        if table.max() > _SAFE_EXPONENT:
            shift = scores.max(axis=1)
            np.subtract(scores, shift[:, None], out=table)
        np.exp(table.clip(-_SAFE_EXPONENT, _SAFE_EXPONENT, out=table), out=table)
        totals = table @ np.ones(scores.shape[1], scores.dtype)
        self.value = float((self._costs * (np.log(totals) + (shift - gold_scores))).sum())
        table *= (self._costs / totals)[:, None]
        table.ravel()[targets.gold] -= self._costs
        self.slope = table  # cost * (P - 1) for the gold label, cost * P for the others

    def curvature_along(self, change: Array) -> float:
        # The variance of the change under P, with P read from the slope to save a table.
        weighted, at_gold = self.slope * change, change.take(self._gold)
        means = weighted @ np.ones(change.shape[1], change.dtype) / self._costs + at_gold
        return float(np.vdot(weighted, change) + self._costs @ (at_gold**2 - means**2))

    @staticmethod
    def best_bias(shares: Array) -> Array:
        return np.log(shares) - np.log(shares).mean()
