"""Quantities in Naive Bayes: a bell curve per label.

    p(x | label) = exp(-z**2 / 2) / (deviation * sqrt(2 * pi)),  z = (x - mean) / deviation

with the mean and the sample deviation of the label's training values (Witten and Frank).
"""

from dataclasses import dataclass

import numpy as np

from nltkclf.core.matrices import keep_entries, row_of_entries, with_amounts
from nltkclf.core.scorer import LinearScorer, Weights
from nltkclf.core.types import Array, Sparse
from nltkclf.core.vocabulary import Vocabulary

_ROUNDING = 1e-13  # a deviation this small beside the values is no deviation
_NARROWEST = 1e-9**0.5  # of the deviation over all labels


@dataclass(frozen=True)
class Moments:
    """Groups of numbers, summed up: each array has an item per group."""

    sizes: Array
    means: Array
    spreads: Array  # the root of the summed squared distances from the mean

    def flat(self) -> list[Array]:
        return [self.sizes.ravel(), self.means.ravel(), self.spreads.ravel()]


def pool(parts: Moments, quantity: Array, label: Array, shape: tuple[int, int]) -> Moments:
    """Join the groups, or single numbers, that have the same quantity and label."""
    cell = quantity * shape[1] + label

    def total(terms: Array) -> Array:
        return np.bincount(cell, terms, shape[0] * shape[1]).astype(float)

    sizes = total(parts.sizes)
    means = total(parts.sizes * parts.means) / np.maximum(sizes, 1)
    distances = parts.means - means[cell]
    # Squaring in units of a typical distance keeps tiny numbers from vanishing.
    unit = total(np.abs(distances) + parts.spreads) + np.finfo(float).tiny
    units = unit[cell]
    squares = total((parts.spreads / units) ** 2 + parts.sizes * (distances / units) ** 2)
    return Moments(*(part.reshape(shape) for part in (sizes, means, unit * np.sqrt(squares))))


def bell_curves(moments: Moments) -> tuple[Array, Array]:
    """A mean and a deviation per quantity and label. A constant quantity has no deviation."""
    quantities, labels = moments.sizes.shape
    quantity = np.repeat(np.arange(quantities), labels)
    overall = pool(Moments(*moments.flat()), quantity, 0 * quantity, (quantities, 1))
    deviations, wide = _sample_deviation(moments), _sample_deviation(overall)
    # A label with one value, or equal ones, borrows the other labels' deviation, and trusts
    # its own values the more, the more of them it has.
    varying = (deviations > 0).sum(axis=1, keepdims=True)
    typical = deviations.sum(axis=1, keepdims=True) / np.maximum(varying, 1)
    borrowed = np.where(varying, typical, wide / 2) / np.sqrt(np.maximum(moments.sizes, 1))
    deviations = np.maximum(np.where(deviations > 0, deviations, borrowed), _NARROWEST * wide)
    seen = moments.sizes > 0
    return np.where(seen, moments.means, overall.means), np.where(seen, deviations, wide)


def _sample_deviation(moments: Moments) -> Array:
    deviation = moments.spreads / np.sqrt(np.maximum(moments.sizes - 1, 1))
    return np.where(deviation > _ROUNDING * np.abs(moments.means), deviation, 0)


def log_density(x: Array, mean: Array, deviation: Array) -> Array:
    """The log of the bell curve at ``x``."""
    with np.errstate(over="ignore"):
        z = np.minimum(np.abs(x - mean) / deviation, 1e150)
    return -(z**2) / 2 - np.log(deviation * np.sqrt(2 * np.pi))


class GaussianScorer(LinearScorer):
    """The linear scorer, with a bell curve's log in place of ``weight * amount`` for quantities."""

    def __init__(
        self, vocabulary: Vocabulary, weights: Weights, bias: Array, means: Array, deviations: Array
    ) -> None:
        super().__init__(vocabulary, weights, bias)
        self.means, self.deviations = means, deviations
        # Each slot's row in those arrays. A constant says nothing, so it has none.
        self.curve_of = np.full(vocabulary.slots, -1)
        varies = deviations.all(axis=1)
        self.curve_of[np.flatnonzero(vocabulary.is_quantity)[varies]] = np.flatnonzero(varies)

    def _product(self, matrix: Sparse) -> Array:
        scores = super()._product(with_amounts(matrix, np.ones(matrix.nnz)))
        measured = keep_entries(matrix, self.curve_of[matrix.indices] >= 0)
        rows, curves = row_of_entries(measured.indptr), self.curve_of[measured.indices]
        for label, (mean, deviation) in enumerate(zip(self.means.T, self.deviations.T)):
            logs = log_density(measured.data, mean[curves], deviation[curves])
            scores[:, label] += np.bincount(rows, logs, len(scores))
        return scores

    def _terms(self, slots: Array, amounts: Array) -> Array:
        terms, curves = self._rows(slots), self.curve_of[slots]
        measured = curves >= 0
        curves = curves[measured]
        x = amounts[measured, None]
        terms[measured] += log_density(x, self.means[curves], self.deviations[curves])
        return terms

    def _term(self, slot: int, amount: float) -> Array:
        return self._terms(np.array([slot]), np.array([amount]))[0]
