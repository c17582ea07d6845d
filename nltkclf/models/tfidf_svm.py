"""The recipe for counts of terms: an SVM per label on weighted counts, then calibration.

A term is weighted by ``idf * sqrt(purity)``. With two labels NBSVM is fitted as well, since it
is the better judge of opinions, and held-out examples settle how much say it gets.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from nltkclf.core.matrices import keep_entries, totals_by_label, with_amounts
from nltkclf.core.types import Array, Sparse
from nltkclf.models.linear.fitting import fit_linear
from nltkclf.models.linear.nbsvm import fit_nbsvm
from nltkclf.models.temperature import fit_sigmoid, fit_slopes
from nltkclf.models.term_weights import TermWeights, idf, purity
from nltkclf.models.tfidf_scorer import Counts, TfidfScorer

C = 2.0
TOLERANCE = 1e-2
# Labels are fitted this many at a time, so that no dense table of terms by all labels exists.
LABELS_AT_ONCE = 32
# Among several labels' weights, those smaller than this are dropped.
NEGLIGIBLE = 0.003
# Calibration holds out a fifth of the examples at a time, until it has this many.
FOLDS, ENOUGH_HELD_OUT, MOST_HELD_OUT = 5, 500, 1500
# What turns a score into a log probability, before any example is seen; and the doubt about it.
SVM_SLOPE, NBSVM_SLOPE, DOUBT = 4.0, 2.0, 0.7


class Part(NamedTuple):
    """One model's weights, terms by labels."""

    weights: Sparse
    bias: Array

    def scores(self, inputs: Sparse) -> Array:
        return (inputs @ self.weights).toarray() + self.bias


@dataclass
class TfidfSVM:
    """Fits a scorer to ``counts`` (examples by terms) and ``truth`` (examples by labels).

    ``ends`` and ``shares`` describe the blocks of columns, as in ``TermWeights``.
    """

    counts: Sparse
    truth: Array
    ends: list[int]
    shares: list[float]
    multi_label: bool
    use_idf: bool = True
    seed: int = 0

    def fit(self, finder: Counts) -> tuple[TfidfScorer, Sparse]:
        """The scorer, and how many examples of each label have each term."""
        slopes, offset = self._calibration()
        term_weights, seen, parts = self._fit(self.counts, self.truth)
        tables = [(slope * part.weights).astype(np.float32) for slope, part in zip(slopes, parts)]
        bias = slopes @ np.array([part.bias for part in parts]) + offset
        per_presence = tables[1] if self._is_binary else None
        return TfidfScorer(finder, term_weights, tables[0], per_presence, bias), seen

    @property
    def _is_binary(self) -> bool:
        return self.truth.shape[1] == 2 and not self.multi_label

    def _fit(self, counts: Sparse, truth: Array) -> tuple[TermWeights, Sparse, list[Part]]:
        present = _presence(counts)
        seen = totals_by_label(present, sparse.csr_array(truth, dtype=float))
        frequencies = np.bincount(counts.indices, minlength=counts.shape[1])
        scales = idf(frequencies, len(truth)) if self.use_idf else np.ones(len(frequencies))
        scales *= frequencies > 0
        if not self.multi_label:
            scales *= np.sqrt(purity(seen))
        term_weights = TermWeights(scales.astype(np.float32), self.ends, self.shares)
        weighted = _weighted(counts, term_weights)
        if not self._is_binary:
            return term_weights, seen, [_svm_per_label(weighted, truth, self.multi_label)]
        y, first_block = truth[:, 1].astype(int), present[:, : self.ends[0] or self.ends[-1]]
        fits = [
            fit_linear(weighted, y, 2, C=C, tolerance=TOLERANCE),
            fit_nbsvm(first_block, y, 2, bias=False, tolerance=TOLERANCE),
        ]
        # Only the difference of two labels' scores matters, so the first one's is left at zero.
        parts = [Part(sparse.csr_array(f.weights * [0, 1]), f.bias * [0, 1]) for f in fits]
        parts[1].weights.resize(counts.shape[1], 2)
        return term_weights, seen, parts

    def _calibration(self) -> tuple[Array, float]:
        """What to multiply each part by, and what to add, to get log probabilities or log odds."""
        guess = np.array([SVM_SLOPE / 2, NBSVM_SLOPE] if self._is_binary else [SVM_SLOPE])
        held_out = list(self._held_out())
        if not held_out:
            return guess, 0.0
        tables = np.concatenate([scores for scores, _ in held_out], axis=1)
        truth = np.concatenate([truth for _, truth in held_out])
        if self.multi_label:
            slope, offset = fit_sigmoid(tables[0], truth, SVM_SLOPE, doubt=DOUBT)
            return np.array([slope]), offset
        return fit_slopes(tables, truth.argmax(axis=1), guess, doubt=DOUBT, offsets=False)[0], 0.0

    def _held_out(self) -> Iterator[tuple[Array, Array]]:
        """Each part's scores for examples that it was not fitted to, with their labels."""
        order = np.random.default_rng(self.seed).permutation(len(self.truth))
        # A few examples say less about the slopes than the guess does.
        folds = np.array_split(order, FOLDS) if len(order) >= 4 * FOLDS else []
        for held in folds[: -(-ENOUGH_HELD_OUT * FOLDS // len(order))]:
            held = held[:MOST_HELD_OUT]
            rest = np.setdiff1d(order, held)
            if not self.multi_label:
                held = held[self.truth[held] @ self.truth[rest].any(axis=0)]
            if len(held):
                term_weights, _, parts = self._fit(self.counts[rest], self.truth[rest])
                counts = self.counts[held]
                inputs = _weighted(counts, term_weights), _presence(counts)
                yield np.array(list(map(Part.scores, parts, inputs))), self.truth[held]


def _presence(counts: Sparse) -> Sparse:
    return with_amounts(counts, np.ones(counts.nnz))


def _weighted(counts: Sparse, term_weights: TermWeights) -> Sparse:
    amounts = term_weights.amounts(counts.data, counts.indices, counts.indptr)
    return keep_entries(with_amounts(counts, amounts), amounts != 0)


def _svm_per_label(inputs: Sparse, truth: Array, multi_label: bool) -> Part:
    tables, biases = [], []
    if not multi_label:
        fit = fit_linear(inputs, truth.argmax(axis=1), truth.shape[1], C=C, tolerance=TOLERANCE)
        return Part(sparse.csr_array(fit.weights * (np.abs(fit.weights) > NEGLIGIBLE)), fit.bias)
    for column in truth.T:
        fit = fit_linear(inputs, column.astype(int), 2, C=C, tolerance=TOLERANCE)
        w = fit.weights[:, 1:]
        tables.append(sparse.csr_array(w * (np.abs(w) > NEGLIGIBLE)))
        biases.append(fit.bias[1:])
    return Part(sparse.hstack(tables, format="csr"), np.concatenate(biases))
