"""Conjugate gradients for ``sum(penalty * W²) / 2 + loss(X @ W)``.

Nocedal and Wright (2006), Numerical Optimization, section 5.2. Two things that a general
optimiser cannot know make it quick here. Scores are linear in the weights, so trying a step
needs no product with ``X``. And what slows a descent most is that features differ in frequency
and overlap with the bias, which ``Preconditioner`` undoes.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from nltkclf.core.matrices import with_amounts
from nltkclf.core.types import Array, Sparse
from nltkclf.models.linear.losses import Loss, Targets

# A line search ends once the slope is down to this share of what it was.
_FLAT_ENOUGH = 0.3
# The preconditioner is renewed ever less often, as the scores settle.
_RENEWALS = {2**power - 2 for power in range(1, 20)}


class Point(NamedTuple):
    """Some weights, and how good they are."""

    weights: Array
    scores: Array
    loss: Loss
    value: float


@dataclass(frozen=True)
class Objective:
    """The last column of ``matrix`` is all ones, so the last row of the weights is the bias."""

    matrix: Sparse
    penalty: Array
    loss: type[Loss]
    targets: Targets
    # Features stand in for one another, so the Hessian's diagonal overstates how stiff each is.
    diagonal_share: float = 0.15

    def at(self, weights: Array, scores: Array) -> Point:
        loss = self.loss(scores, self.targets)
        value = loss.value + _dot(self.penalty * weights, weights) / 2
        return Point(weights, scores, loss, value)


class Preconditioner:
    """A cheap inverse of the Hessian: as if the features were centred, and then independent."""

    def __init__(self, objective: Objective, loss: Loss) -> None:
        matrix, penalty = objective.matrix, objective.penalty
        stiffness = loss.stiffness(crowded=matrix.shape[0] > matrix.shape[1])
        sums = squares = matrix.T @ stiffness
        if (matrix.data != 1).any():
            squares = with_amounts(matrix, matrix.data**2).T @ stiffness
        self.means = sums / (sums[-1] + penalty[-1])
        self.means[-1] = 0
        rounding = 10 * np.finfo(sums.dtype).eps * squares
        spread = np.maximum(squares - self.means * sums, rounding)
        self.factors = -1 / (penalty + objective.diagonal_share * spread)

    def downhill(self, gradient: Array) -> Array:
        step = self.means * -gradient[-1]
        step += gradient
        step *= self.factors
        step[-1] -= np.einsum("ij,ij->j", self.means, step)
        return step


def descend(objective: Objective, weights: Array) -> Iterator[Point]:
    """The starting point and then one for each step, without end."""
    transposed = objective.matrix.T
    point = objective.at(weights, objective.matrix @ weights)
    direction, old_gradient, old_slope = np.zeros_like(weights), np.zeros_like(weights), 0.0
    for iteration in count():
        yield point
        if iteration in _RENEWALS:
            preconditioner = Preconditioner(objective, point.loss)
        gradient = transposed @ point.loss.slope
        gradient += objective.penalty * point.weights
        downhill = preconditioner.downhill(gradient)
        steepest, left = _dot(gradient, downhill), _dot(gradient, direction)
        # Hestenes and Stiefel's share of the last direction keeps what that step gained.
        share = 0.0
        if left > old_slope:
            share = max(0, _dot(old_gradient, downhill) - steepest) / (left - old_slope)
        if steepest + share * left >= 0:
            share = 0.0
        direction *= share
        direction += downhill
        old_gradient, old_slope = gradient, steepest + share * left
        point = _line_search(objective, point, direction, old_slope)


def approach_margin(objective: Objective, weights: Array) -> tuple[Objective, Array]:
    """A start for an SVM with a weak penalty and more features than examples.

    Such examples all end up just inside the margin. One that overshoots it feels no loss, and
    the penalty is slow to bring it back; so this comes from inside, by way of stronger penalties.
    """
    matrix, penalty = objective.matrix, objective.penalty
    if matrix.shape[0] > matrix.shape[1]:
        return objective, weights
    # How far an example can move its own score, for a unit of penalty.
    squares = with_amounts(matrix, matrix.data**2).T @ np.ones(matrix.shape[0], weights.dtype)
    reach = float(squares @ (1 / penalty).mean(axis=1)) / matrix.shape[0]
    for eased in (4, 32, 256):
        if reach > 4 * eased:
            easier = replace(objective, penalty=np.minimum(penalty, 1e15) * (reach / eased))
            weights = next(islice(descend(easier, weights), 12, None)).weights
            objective = replace(objective, diagonal_share=1 / reach)
    return objective, weights


def has_settled(values: list[float], negligible: float) -> bool:
    """Whether the latest steps gained next to nothing. The slower the descent, the more count."""
    recent = max(2, len(values) // 5)
    return len(values) > recent and values[-1 - recent] - values[-1] <= negligible


def _line_search(objective: Objective, start: Point, direction: Array, slope: float) -> Point:
    """A point near the lowest along ``direction``: Newton's guess, then false position."""
    change, penalised = objective.matrix @ direction, objective.penalty * direction
    curvature = max(0, start.loss.curvature_along(change)) + _dot(penalised, direction)
    if not (slope < 0 and curvature > 0):
        return start

    def moved(step: float) -> Point:
        weights, scores = step * direction, step * change
        weights += start.weights
        scores += start.scores
        return objective.at(weights, scores)

    step = -slope / curvature
    short, short_slope, far, far_slope = 0.0, slope, np.inf, 0.0
    for _ in range(30):
        point = moved(step)
        now = _dot(point.loss.slope, change) + _dot(penalised, point.weights)
        # Near the optimum, rounding may leave the value a hair higher.
        if abs(now) <= -_FLAT_ENOUGH * slope and point.value <= start.value * (1 + 1e-6):
            return point
        del point  # its tables are large
        if now < 0:
            short, short_slope = step, now
        else:
            far, far_slope = step, now
        if far == np.inf:
            step *= slope / min(slope - now, slope / 4)
        else:
            share = short_slope / (short_slope - far_slope)
            step = short + (far - short) * min(max(share, 0.1), 0.9)
    return moved(short)


def _dot(first: Array, second: Array) -> float:
    return float(np.vdot(first, second))
