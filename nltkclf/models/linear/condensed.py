"""A smaller problem with the same optimum, and the way back from its weights."""

from typing import NamedTuple

import numpy as np

from nltkclf.core.matrices import one_hot, with_amounts
from nltkclf.core.types import Array, Sparse
from nltkclf.models.linear.columns import fingerprints, merge_twins, with_ones

# Penalties this small and this large act as none and as a ban, and keep all arithmetic finite.
FREE, BANNED = 1e-9, 1e20


class Prior(NamedTuple):
    """The weights' variances: per column (``None`` if all are 1), and per group of twins."""

    own: Array | None
    pooled: Array


class Condensed:
    """Equal columns and equal examples merged, huge numbers scaled down, and a bias added."""

    def __init__(self, matrix: Sparse, is_gold: Array, is_rough: bool) -> None:
        matrix, self.group, self.sizes = merge_twins(matrix)
        units, huge = np.ones(len(self.sizes)), np.flatnonzero(np.abs(matrix.data) > 1000)
        if len(huge):
            np.maximum.at(units, matrix.indices[huge], np.abs(matrix.data[huge]))
            matrix = with_amounts(matrix, matrix.data / units[matrix.indices])
        self.rows, self.row_of = _distinct_examples(matrix, is_gold)
        if len(self.rows) < len(self.row_of):
            matrix = matrix[self.rows]
        self.dtype = np.float32 if is_rough and not len(huge) else np.float64
        self.matrix, self.units = with_ones(matrix, self.dtype), units[:, None]

    def prior(self, scales: Array | None, labels: Array) -> Prior:
        """A group's weight is the sum of its members', so its variance is the sum of theirs."""
        if scales is None:
            return Prior(None, self.sizes[:, None])
        variances = np.maximum(scales.take(labels, axis=1) ** 2, 1e-100)
        return Prior(variances, self._sums(variances))

    def penalty(self, prior: Prior, C: float, for_bias: float) -> Array:
        with np.errstate(over="ignore", divide="ignore"):
            penalty = 1 / (C * self.units**2 * prior.pooled)
        penalty = np.vstack([penalty, np.full(penalty.shape[1], for_bias)])
        return penalty.clip(FREE, BANNED).astype(self.dtype)

    def split(self, weights: Array, prior: Prior) -> Array:
        """The optimiser's weights, shared out among the original columns."""
        shared = (weights / (self.units * prior.pooled)).take(self.group, axis=0)
        return shared if prior.own is None else shared * prior.own

    def _sums(self, table: Array) -> Array:
        return one_hot(self.group, len(self.sizes)).T @ table


def _distinct_examples(matrix: Sparse, is_gold: Array) -> tuple[Array, Array]:
    """One row for each distinct example, and for every row the place of its own among those."""
    height, gold = len(is_gold), np.packbits(is_gold, axis=1)
    per_byte = np.random.default_rng(1).integers(2**64, size=gold.shape[1], dtype=np.uint64)
    prints = fingerprints(matrix) + gold @ per_byte
    _, kept, row_of = np.unique(prints, return_index=True, return_inverse=True)
    return (kept, row_of) if len(kept) < 0.8 * height else (np.arange(height), np.arange(height))
