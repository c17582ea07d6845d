"""Quantities put on a common footing, so that their units don't decide what a model learns."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from nltkclf.core.encoded import Encoded
from nltkclf.core.matrices import keep_entries, with_amounts
from nltkclf.core.persistent import Persistent
from nltkclf.core.scorer import LinearScorer, Weights
from nltkclf.core.types import Array, Featureset, Sparse
from nltkclf.core.vocabulary import Vocabulary

# Times the largest quantity allowed, the inverse of this is still far from overflowing.
_SMALLEST_UNIT = 1e-150
# A measurement never repeats, so from this many on, arrays beat remembering each term.
_MANY_MEASUREMENTS = 12


class Scaling(Persistent):
    """Each column's amounts are read as ``(amount - centre) / unit``.

    A *measurement*, which most examples have, is read in mean deviations from its mean. A missing
    one adds nothing, as the mean would; those that were ever missing in training (``gappy``) get
    a weight for being there, too. Counts and other sparse quantities share one unit, their median
    size, but each one's usual amount is kept between 0.1 and 1: "the" must not drown "dull".
    """

    def __init__(self, centres: Array, units: Array, measured: Array, gappy: Array) -> None:
        self.centres, self.units, self.measured, self.gappy = centres, units, measured, gappy

    @classmethod
    def of(cls, encoded: Encoded) -> "Scaling | None":
        """The scaling that suits these examples, if they need any."""
        vocabulary, matrix = encoded.vocabulary, encoded.matrix
        if not vocabulary.is_quantity.any() or (matrix.data == 1).all():
            return None
        columns, amounts, height = matrix.indices, matrix.data, matrix.shape[0]

        def totals(numbers: Array) -> Array:
            return with_amounts(matrix, numbers.astype(float, copy=False)).T @ np.ones(height)

        stored, nonzero = totals(np.ones(len(amounts))), totals(amounts != 0)
        sizes = totals(np.abs(amounts)) / np.maximum(nonzero, 1)
        measured = vocabulary.is_quantity & (2 * nonzero > height)
        measured &= ~encoded.counted_names()[vocabulary.name_of]
        centres, units = np.zeros(len(stored)), np.ones(len(stored))
        if measured.any():
            means = totals(amounts) / np.maximum(stored, 1)
            deviations = totals(np.abs(amounts - means[columns])) / np.maximum(stored, 1)
            measured &= deviations > 1e-11 * sizes  # not constant, but for rounding
            centres[measured], units[measured] = means[measured], deviations[measured]
        rest = vocabulary.is_quantity & ~measured & (nonzero > 0)
        if rest.any():
            units[rest] = np.clip(np.median(sizes[rest]), sizes[rest], 10 * sizes[rest])
        gappy = np.flatnonzero(measured & (stored < height))
        return cls(centres, np.maximum(units, _SMALLEST_UNIT), np.flatnonzero(measured), gappy)

    def amounts(self, columns: Any, amounts: Any) -> Any:
        return (amounts - self.centres[columns]) / self.units[columns]

    def scaled(self, matrix: Sparse) -> Sparse:
        return with_amounts(matrix, self.amounts(matrix.indices, matrix.data))

    def presence(self, matrix: Sparse) -> Sparse:
        """Which of the gappy measurements each row has."""
        return with_amounts(matrix, np.ones(matrix.nnz))[:, self.gappy]

    def for_training(self, matrix: Sparse) -> Sparse:
        """The scaled columns, and after them those of ``presence``."""
        scaled = self.scaled(matrix)
        scaled = keep_entries(scaled, scaled.data != 0)
        if not len(self.gappy):
            return scaled
        return sparse.csr_array(sparse.hstack([scaled, self.presence(matrix)], format="csr"))


class ScaledScorer(LinearScorer):
    """A scorer whose weights are per unit of a ``Scaling``."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        weights: Weights,
        bias: Array,
        scaling: Scaling,
        presence_weights: Array,
    ) -> None:
        super().__init__(vocabulary, weights, bias)
        self.scaling, self.presence_weights = scaling, presence_weights

    def one(self, featureset: Featureset) -> Sequence[float] | Array:
        if len(self.scaling.measured) < _MANY_MEASUREMENTS:
            return super().one(featureset)
        _, slots, amounts = self._entries(featureset)
        return self._terms(slots, amounts).sum(axis=0) + self.bias

    def _product(self, matrix: Sparse) -> Array:
        scores = super()._product(self.scaling.scaled(matrix))
        if len(self.presence_weights):
            scores += self.scaling.presence(matrix) @ self.presence_weights
        return scores

    def _terms(self, slots: Array, amounts: Array) -> Array:
        terms = super()._terms(slots, self.scaling.amounts(slots, amounts))
        if len(self.presence_weights):
            rows = self._presence_row[slots]
            terms[rows >= 0] += self.presence_weights[rows[rows >= 0]]
        return terms

    def _term(self, slot: int, amount: float) -> Array:
        table = self._whole_table
        if table is None or len(self.presence_weights):
            return self._terms(np.array([slot]), np.array([amount]))[0]
        return table[slot] * self.scaling.amounts(slot, amount)

    @cached_property
    def _presence_row(self) -> Array:
        rows = np.full(len(self.vocabulary), -1)
        rows[self.scaling.gappy] = np.arange(len(self.scaling.gappy))
        return rows
