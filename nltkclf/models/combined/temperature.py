"""Learning how far to trust scores, from examples that the model was not trained on."""

from itertools import pairwise

import numpy as np
from scipy.optimize import minimize

from nltkclf.core.distribution import log_softmax
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Array

# Beyond any score of an SVM on vectors of length one.
_FAR = 1000.0


def fit_slopes(
    tables: Array, y: Array, guess: Array, *, doubt: float, offsets: bool = False
) -> tuple[Array, Array]:
    """The slopes and offsets under which ``softmax(slopes @ tables + offsets)`` best predicts y.

    ``tables`` holds each model's scores, examples by labels. This is temperature scaling (Guo et
    al., 2017) for one model, and stacking for several. A slope is ``guess * exp(x)``, so it stays
    positive. There is a normal prior on ``x`` (deviation ``doubt``) and on each offset (deviation
    1), and one example's worth of the labels is taken to be random, so that a handful of easy
    examples cannot make the model certain.
    """
    models, size, labels = tables.shape
    flat, noise = tables.reshape(models, size * labels), 1 / (size + 1)
    targets = np.full((size, labels), noise / labels)
    targets[np.arange(size), y] += 1 - noise
    spread = np.r_[np.full(models, doubt), np.ones(labels * offsets)]

    def unpack(x: Array) -> tuple[Array, Array]:
        return guess * np.exp(x[:models]), x[models:] if offsets else np.zeros(labels)

    def loss(x: Array) -> tuple[float, Array]:
        slopes, shift = unpack(x)
        logs = log_softmax((slopes @ flat).reshape(size, labels) + shift)
        errors = np.exp(logs) - targets
        gradient = np.r_[slopes * (flat @ errors.ravel()), errors.sum(axis=0)][: len(x)]
        value = np.sum((x / spread) ** 2) / 2 - np.vdot(targets, logs)
        return value, gradient + x / spread**2

    start = np.zeros(len(spread))
    return unpack(minimize(loss, start, jac=True, bounds=[(-20, 20)] * len(start), tol=1e-8).x)


def fit_sigmoid(
    scores: Array, truth: Array, guess: float, *, doubt: float, offset: bool = True
) -> tuple[float, float]:
    """One slope and offset that turn all labels' ``scores`` into log odds (Platt, 1999)."""
    pairs = np.c_[np.zeros(scores.size), scores.ravel()]
    y = truth.ravel().astype(int)
    [slope], [no, yes] = fit_slopes(pairs[None], y, np.array([guess]), doubt=doubt, offsets=offset)
    return float(slope), float(yes - no)


class Curve(Persistent):
    """A rising function of straight pieces, which meet at ``knots``: a temperature per range.

    >>> Curve(knots=[0.0], slopes=[3.0, 1.0])(np.array([-1.0, 2.0])).round(6).tolist()
    [-3.0, 2.0]
    """

    def __init__(self, knots: list[float], slopes: list[float]) -> None:
        self.knots, self.slopes = knots, slopes
        self._corners = np.array([-_FAR, *knots, _FAR])
        self._heights = np.array(slopes) @ self._pieces(self._corners)

    def __call__(self, scores: Array) -> Array:
        return np.interp(scores, self._corners, self._heights)

    def refitted(self, scores: Array, y: Array, *, doubt: float) -> "Curve":
        """The curve that makes ``scores`` the best log probabilities, with this one as a guess."""
        slopes, _ = fit_slopes(self._pieces(scores), y, np.array(self.slopes), doubt=doubt)
        return Curve(self.knots, slopes.tolist())

    def _pieces(self, scores: Array) -> Array:
        return np.array([scores.clip(low, high) for low, high in pairwise(self._corners)])
