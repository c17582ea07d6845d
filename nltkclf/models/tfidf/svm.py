"""The recipe for counts of terms: an SVM per label on weighted counts, then calibration.

A term is weighted by its idf and its relevance. With two labels NBSVM is fitted as well,
since it is the better judge of opinions, and held-out examples settle how much say it gets.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from nltkclf.core.matrices import csr, starts_of, totals_by_label, with_amounts
from nltkclf.core.scorer import CELLS
from nltkclf.core.types import Array, Sparse
from nltkclf.models.combined.temperature import Curve, fit_sigmoid, fit_slopes
from nltkclf.models.linear.fitting import Fit, fit_linear
from nltkclf.models.linear.nbsvm import fit_nbsvm
from nltkclf.models.tfidf.scorer import Counts, TfidfScorer
from nltkclf.models.tfidf.term_weights import TermWeights, idf, relevance

TOLERANCE = 3e-3
# The power of a term's relevance. With two labels NBSVM already goes by the same ratios.
POWER, TWO_LABELS_POWER = 0.75, 0.5
# NBSVM's rows are not normalised, so its C is this over the number of terms in a row.
NBSVM_C = 10
# Among several labels' weights, those smaller than this are dropped.
NEGLIGIBLE = 0.02

# Calibration holds out a fifth of the examples at a time, until it has enough.
FOLDS, ENOUGH_HELD_OUT, MOST_HELD_OUT, ENOUGH_LABELS = 5, 350, 1500, 25
# Beyond this many examples per label, more of them hardly change the slopes.
MOST_FITTED = 4000
# The slopes from scores to log probabilities before any example is seen, and the doubt about them.
TWO_LABELS, SETS, DOUBT = 2.0, 4.0, 0.7
# The two models' scores are so alike that it takes much evidence to prefer either.
BLEND_DOUBT = 0.25
# An SVM drives the wrong labels' scores to about -1 and no further, so small gaps say most there.
MANY_LABELS = Curve(knots=[-0.8, -0.4, 0.0], slopes=[7.0, 5.5, 3.0, 2.0])


class Part(NamedTuple):
    """One model's weights, terms by labels."""

    weights: Sparse
    bias: Array

    def scores(self, inputs: Sparse) -> Array:
        return (inputs @ self.weights).toarray() + self.bias


class Fitted(NamedTuple):
    scorer: TfidfScorer
    seen: Sparse  # how many examples of each label have each term
    curve: Curve | None  # from scores to log probabilities, unless they are that already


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
    C: float = 2.0
    seed: int = 0

    def fit(self, finder: Counts) -> Fitted:
        tables, truth = self._held_out_scores()
        slopes, offset, curve = np.ones(1), 0.0, None
        if self.multi_label:
            slopes[0], offset = fit_sigmoid(tables[0], truth, SETS, doubt=DOUBT)
        elif self._is_binary:
            slopes = _blend(tables, truth.argmax(axis=1))
        else:
            curve = MANY_LABELS.refitted(tables[0], truth.argmax(axis=1), doubt=DOUBT)

        term_weights, seen = self._weigh(self.counts, self.truth)
        parts = self._fit(self.counts, self.truth, term_weights)
        weights = [(slope * part.weights).astype(np.float32) for slope, part in zip(slopes, parts)]
        bias = slopes @ np.array([part.bias for part in parts]) + offset
        per_presence = weights[1] if self._is_binary else None
        scorer = TfidfScorer(finder, term_weights, weights[0], per_presence, bias, len(self.truth))
        return Fitted(scorer, seen, curve)

    @property
    def _is_binary(self) -> bool:
        return self.truth.shape[1] == 2 and not self.multi_label

    def _weigh(self, counts: Sparse, truth: Array) -> tuple[TermWeights, Sparse]:
        """The terms' weights, and how many examples of each label have each term."""
        groups = np.c_[truth, ~truth.any(axis=1)]  # a term may speak for having no label
        seen = totals_by_label(_presence(counts), sparse.csr_array(groups, dtype=np.float32))
        seen = seen.astype(float)
        frequencies = np.bincount(counts.indices, minlength=counts.shape[1])
        scales = relevance(seen, frequencies, groups.sum(axis=0), len(truth)) * (frequencies > 0)
        scales **= TWO_LABELS_POWER if self._is_binary else POWER
        if self.use_idf:
            scales *= idf(frequencies, len(truth))
        return TermWeights(scales.astype(np.float32), self.ends, self.shares), seen[:, :-1]

    def _fit(self, counts: Sparse, truth: Array, term_weights: TermWeights) -> list[Part]:
        weighted = term_weights.weighted(counts, np.float32)
        if not self._is_binary:
            return [_svm_per_label(weighted, truth, self.C)]

        y = truth[:, 1].astype(int)
        fits = [
            fit_linear(weighted, y, 2, C=self.C, tolerance=TOLERANCE),
            _nbsvm(_presence(counts[:, : self.ends[0] or self.ends[-1]]), y),
        ]
        # Only the difference of two labels' scores matters, so the first one's is left at zero.
        parts = [Part(sparse.csr_array(f.weights * [0, 1]), f.bias * [0, 1]) for f in fits]
        parts[1].weights.resize(counts.shape[1], 2)
        return parts

    def _held_out_scores(self) -> tuple[Array, Array]:
        """Each part's scores for examples that it was not fitted to, and those examples' labels."""
        truth = self.truth
        if self.multi_label:
            # All labels share a slope and an offset, so some of every size will do.
            by_size = np.argsort(-truth.sum(axis=0), kind="stable")
            step = len(by_size) // ENOUGH_LABELS or 1
            truth = truth[:, by_size[step // 2 :: step]]
        tables, truths = [np.empty((1 + self._is_binary, 0, truth.shape[1]))], [truth[:0]]
        for held, rest in self._folds():
            others, counts = self.counts[rest], self.counts[held]
            term_weights, _ = self._weigh(others, self.truth[rest])
            parts = self._fit(others, truth[rest], term_weights)
            inputs = term_weights.weighted(counts), _presence(counts)
            tables.append(np.array(list(map(Part.scores, parts, inputs))))
            truths.append(truth[held])
        return np.concatenate(tables, axis=1), np.concatenate(truths)

    def _folds(self) -> Iterator[tuple[Array, Array]]:
        """Rows to hold out, and rows to fit to. A copy of the one is never among the other."""
        rng, original = np.random.default_rng(self.seed), _originals(self.counts)
        order = rng.permutation(np.unique(original))
        folds, done = _stratified(self.truth.argmax(axis=1)[order]), 0
        # A few examples say less about the slopes than the guess does.
        for fold in range(FOLDS if len(order) >= 4 * FOLDS else 0):
            held = order[folds == fold][:MOST_HELD_OUT]
            rest = rng.permutation(np.flatnonzero(~np.isin(original, held)))
            rest = np.sort(rest[: MOST_FITTED * self.truth.shape[1]])
            if not self.multi_label:
                held = held[self.truth[held] @ self.truth[rest].any(axis=0)]
            if len(held) and len(rest) and done < ENOUGH_HELD_OUT:
                done += len(held)
                yield held, rest


def _stratified(y: Array) -> Array:
    """A fold for each example. Labels of one size lose examples together, so none is put behind."""
    sizes, by_label = np.bincount(y), np.argsort(y, kind="stable")
    ranks = np.argsort(by_label) - starts_of(sizes)[y]
    return (2 * ranks + 1) * FOLDS // (2 * sizes[y])


def _originals(counts: Sparse) -> Array:
    """For each row, the first row that equals it."""
    # A row's product with random whole numbers is its fingerprint, whatever the order of summing.
    prints = counts @ np.random.default_rng(0).integers(2**40, size=counts.shape[1]).astype(float)
    _, firsts, places = np.unique(prints, return_index=True, return_inverse=True)
    return firsts[places]


def _blend(tables: Array, y: Array) -> Array:
    """The two models' slopes: first one for their sum, then each one's own, close to that."""
    total = tables.sum(axis=0, keepdims=True)
    shared, _ = fit_slopes(total, y, np.array([TWO_LABELS]), doubt=DOUBT)
    return fit_slopes(tables, y, shared.repeat(2), doubt=BLEND_DOUBT)[0]


def _presence(counts: Sparse) -> Sparse:
    return with_amounts(counts, np.ones(counts.nnz, np.float32))


def _nbsvm(present: Sparse, y: Array) -> Fit:
    C = NBSVM_C / max(present.nnz / len(y), NBSVM_C)
    return fit_nbsvm(present, y, 2, C=C, bias=False, tolerance=TOLERANCE)


def _svm_per_label(inputs: Sparse, truth: Array, C: float) -> Part:
    """A group of labels at a time, so that no dense table of all terms by all labels exists."""
    by_size = np.argsort(truth.sum(axis=0), kind="stable")
    groups = -(-len(by_size) // max(16, 4 * CELLS // (inputs.shape[1] + 1)))
    tables, biases = [], []
    for labels in np.array_split(by_size, groups):
        fit = fit_linear(inputs, truth[:, labels], len(labels), C=C, tolerance=TOLERANCE)
        tables.append(_sparse_table(fit.weights, np.abs(fit.weights) > NEGLIGIBLE))
        biases.append(fit.bias)
    joined, back = sparse.hstack(tables, format="csr"), np.argsort(by_size)
    weights = csr(joined.data, by_size.take(joined.indices), joined.indptr, len(by_size))
    return Part(weights, np.concatenate(biases)[back])


def _sparse_table(table: Array, keep: Array) -> Sparse:
    """The cells marked in ``keep``, in single precision."""
    cells, (height, width) = np.flatnonzero(keep), table.shape
    starts = cells.searchsorted(np.arange(height + 1) * width)
    return csr(table.take(cells).astype(np.float32), cells % width, starts, width)
