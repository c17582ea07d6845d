"""``X @ W + b``, where ``X`` is weighted counts: of a featureset's features or a text's n-grams."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from nltkclf.core.matrices import dense_rows, with_amounts
from nltkclf.core.persistent import Persistent
from nltkclf.core.scorer import CELLS, LinearScorer, Terms
from nltkclf.core.types import Array, Featureset, Name, Sparse, Value
from nltkclf.core.vocabulary import Vocabulary
from nltkclf.models.tfidf.term_weights import TermWeights

Features = list[tuple[Name, Value]]


class Counts(Protocol):
    """Finds a model's terms in its inputs."""

    @property
    def vocabulary(self) -> Vocabulary: ...

    def matrix(self, inputs: Sequence[Any]) -> Sparse:
        """A row of counts per input."""

    def entries(self, input: Any) -> tuple[Array, Array]:
        """One input's counts, and their columns."""

    def describe(self, input: Any, counts: Array, columns: Array) -> tuple[Features, Features]:
        """The features behind these ``entries``, in order; and those that are unknown."""


class FeatureCounts(Persistent):
    """``Counts`` for featuresets."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        # A scorer for no labels, which does nothing but read.
        self._reader = LinearScorer(vocabulary, np.empty((len(vocabulary), 0)), np.empty(0))

    def matrix(self, inputs: Sequence[Featureset]) -> Sparse:
        return self._reader.matrix(inputs)

    def entries(self, input: Featureset) -> tuple[Array, Array]:
        _, columns, counts = self._reader._entries(input)
        return counts, columns

    def describe(
        self, input: Featureset, counts: Array, columns: Array
    ) -> tuple[Features, Features]:
        parts = self._reader.terms(input)
        return parts.features, parts.ignored


class TfidfScorer(LinearScorer):
    """A term adds ``per_amount`` times its weighted count, plus ``per_presence`` for being there.

    Both tables are sparse, terms by labels, since most terms say nothing about most labels.
    ``examples`` is how many it was trained on.
    """

    def __init__(
        self,
        counts: Counts,
        term_weights: TermWeights,
        per_amount: Sparse,
        per_presence: Sparse | None,
        bias: Array,
        examples: int,
    ) -> None:
        self.counts, self.term_weights, self.bias = counts, term_weights, bias
        self.per_amount, self.per_presence, self.examples = per_amount, per_presence, examples

    def table(self, featuresets: Sequence[Any]) -> Array:
        counts = self.counts.matrix(featuresets)
        scores = self._by_amount.product(self.term_weights.weighted(counts)) + self.bias
        if self._by_presence:
            scores += self._by_presence.product(with_amounts(counts, np.ones(counts.nnz)))
        return scores

    def one(self, featureset: Any) -> Array:
        counts, columns = self.counts.entries(featureset)
        if len(columns) * len(self.bias) > CELLS:
            return self.table([featureset])[0]
        scores = self.term_weights.amounts(counts, columns) @ self._by_amount[columns] + self.bias
        if self._by_presence:
            scores += np.ones(len(columns)) @ self._by_presence[columns]
        return scores

    def terms(self, featureset: Any) -> Terms:
        counts, columns = self.counts.entries(featureset)
        features, ignored = self.counts.describe(featureset, counts, columns)
        amounts = self.term_weights.amounts(counts, columns)
        terms = amounts[:, None] * self._by_amount[columns]
        if self._by_presence:
            terms += self._by_presence[columns]
        return Terms(features, columns, amounts, terms, ignored)

    @property
    def vocabulary(self) -> Vocabulary:  # type: ignore[override]
        return self.counts.vocabulary

    @property
    def is_secondary(self) -> Array:
        """The terms after the first block, which rank last: a word's letters only echo the word."""
        return np.arange(self.per_amount.shape[0]) >= self.term_weights.ends[0]

    def importances(self, seen: Sparse) -> Sparse:
        """What each term typically adds, times the root of the share of examples that have it.

        Like a standardised coefficient, this ranks "great" above a rare word of greater weight.
        """
        roots = np.sqrt(seen @ np.ones(seen.shape[1]) / self.examples)
        importances = _times_rows(self.per_amount, self.term_weights.typical(roots))
        if self.per_presence is None:
            return importances
        return importances + _times_rows(self.per_presence, roots)

    @cached_property
    def _by_amount(self) -> "SparseWeights":
        return SparseWeights(self.per_amount)

    @cached_property
    def _by_presence(self) -> "SparseWeights | None":
        return None if self.per_presence is None else SparseWeights(self.per_presence)


def _times_rows(matrix: Sparse, factors: Array) -> Sparse:
    return with_amounts(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


class SparseWeights:
    """A sparse table of weights, written out in full where that is affordable, for speed."""

    def __init__(self, matrix: Sparse) -> None:
        self.matrix, self.shape = matrix, matrix.shape
        is_small = self.shape[0] * self.shape[1] <= 4 * CELLS
        self._dense = matrix.astype(float).toarray() if is_small else None

    def __getitem__(self, rows: Array) -> Array:
        return dense_rows(self.matrix, rows) if self._dense is None else self._dense.take(rows, 0)

    def product(self, inputs: Sparse) -> Array:
        return (inputs @ self.matrix).toarray() if self._dense is None else inputs @ self._dense
