"""Naive Bayes over the words of a document, as in Johansson's lecture.

    P(word | label) = (count(word, label) + 1) / (count(any word, label) + vocabulary size)

The China example of Manning, Raghavan and Schütze, chapter 13:

>>> from collections import Counter
>>> texts = ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao",
...          "Tokyo Japan Chinese"]
>>> examples = zip((Counter(text.split()) for text in texts), ["China"] * 3 + ["other"])
>>> model = MultinomialNaiveBayesClassifier.train(examples)
>>> model.prob_classify(Counter(Chinese=3, Tokyo=1, Japan=1))
<Distribution 'China': 0.6898, 'other': 0.3102>
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, repeat
from typing import Any

import numpy as np

from nltkclf.core.dataset import Dataset
from nltkclf.core.encoded import Encoded
from nltkclf.core.errors import brief, check_choice, check_number
from nltkclf.core.informative import UNSET
from nltkclf.core.matrices import dense_rows, totals_by_label, with_amounts
from nltkclf.core.readings import read_amounts
from nltkclf.core.scorer import LinearScorer, Terms, check_counts
from nltkclf.core.types import Array, Featureset, Label, LabeledFeaturesets, Name, Sparse, Value
from nltkclf.core.vocabulary import Vocabulary
from nltkclf.models.bayes.base import BayesClassifier, Priors
from nltkclf.models.bayes.explanation import Factor
from nltkclf.models.bayes.smoothing import Smoothed
from nltkclf.models.bayes.story import draw_documents
from nltkclf.models.bayes.tally import Tally


class WordBayesClassifier(BayesClassifier):
    """A model whose features are words: every number is an amount, and ``True`` is one."""

    _words: Smoothed

    @staticmethod
    def _count(data: Dataset, options: dict[str, Any]) -> Tally:
        vocabulary, words = word_matrix(data.encoded, options.get("binary", True))
        counts = totals_by_label(words, data.targets)
        return Tally(data.labels, data.label_counts, vocabulary, counts)

    def likelihood(self, word: Name, label: Label, *, value: Value = True) -> float:
        """``P(word | label)``; in a complement model, ``P(word | any other label)``.

        For a feature that is a category, give its ``value`` too.
        """
        column, _ = self._scorer.lookup.find(word, value)
        if not 0 <= column < len(self._tally.vocabulary):
            raise ValueError(f"No training example has the word {brief(word)}.")
        chances = np.divide(*self._words.fraction(np.array([column])))
        return float(chances[0, self._labels.require(label)])

    def log_joint(self, featureset: Featureset | Iterable[Name], label: Label) -> float:
        """The natural log of ``P(document, label)``, for a featureset or a list of words."""
        is_tokens = isinstance(featureset, (list, tuple))
        document: Any = Counter(featureset) if is_tokens else featureset
        return super().log_joint(document, label)


class MultinomialNaiveBayesClassifier(WordBayesClassifier):
    """Every occurrence of a word is evidence; a word that is not there is none."""

    @classmethod
    def train(
        cls,
        labeled_featuresets: LabeledFeaturesets,
        *,
        alpha: float = 1,
        binary: bool = False,
        complement: bool = False,
        priors: Priors = None,
    ) -> "MultinomialNaiveBayesClassifier":
        """Count words per label.

        ``alpha`` is added to each word's count, and ``binary`` counts a word once per document.
        ``complement`` asks how badly a document fits all *other* labels, with equal priors, which
        helps small labels (Rennie and others, 2003).
        """
        check_choice("binary", binary, (False, True))
        check_choice("complement", complement, (False, True))
        check_number("alpha", alpha, at_least=0, above=0 if complement else None)
        return cls._fit(
            labeled_featuresets, alpha=alpha, binary=binary, complement=complement, priors=priors
        )

    def _prior_fraction(self) -> tuple[Array, float]:
        labels = len(self._tally.labels)
        return (
            (np.ones(labels), labels) if self._options["complement"] else super()._prior_fraction()
        )

    def _make_scorer(self, log_priors: Array) -> LinearScorer:
        self._words = self._weights_class()(self._tally.counts, self._options["alpha"])
        amounts: Any = "presence" if self._options["binary"] else "counts"
        return LinearScorer(self._tally.vocabulary, self._words, log_priors, amounts)

    def _weights_class(self) -> type["WordWeights"]:
        return ComplementWeights if self._options["complement"] else WordWeights

    def _factors(self, parts: Terms) -> list[Factor]:
        times = -parts.amounts if self._options["complement"] else parts.amounts
        return self._feature_factors(parts.features, self._words.fraction(parts.slots), times)

    def log_joint(self, featureset: Featureset | Iterable[Name], label: Label) -> float:
        """The natural log of ``P(document, label)``, for a featureset or a list of words."""
        self._require_story()
        return super().log_joint(featureset, label)

    def sample(
        self, n: int = 1, *, label: Label = UNSET, seed: int = 0, length: int | None = None
    ) -> list[tuple[Featureset, Label]]:
        """Draw a label, then ``length`` words (by default about as many as in training)."""
        self._require_story()
        if length is not None:
            check_number("length", length, at_least=0, whole=True)
        tally = self._tally
        usual = tally.counts.sum(axis=0) / np.maximum(tally.label_counts, 1e-9)

        def draw(label: int, rng: np.random.Generator) -> Iterator[Featureset]:
            varied = (rng.poisson(usual[label]) for _ in count())
            lengths = varied if length is None else repeat(length)
            return draw_documents(tally.vocabulary, self._words, lengths, label, rng)

        return self._tell_story(draw, n, label, seed)

    def _require_story(self) -> None:
        if self._options["complement"]:
            raise NotImplementedError(
                "A complement model does not say how documents arise. Train without complement=."
            )


def word_matrix(encoded: Encoded, binary: bool) -> tuple[Vocabulary, Sparse]:
    """``X``: how often each document has each word, or with ``binary`` whether it does."""
    amounts = read_amounts(encoded)
    words = amounts.matrix
    if binary:
        return amounts.vocabulary, with_amounts(words, np.ones(words.nnz))
    check_counts(amounts.vocabulary, words.indices, words.data)
    return amounts.vocabulary, words


class WordWeights(Smoothed):
    """``log P(word | label)``."""

    def __init__(self, counts: Sparse, alpha: float) -> None:
        self.counts, self.alpha, self.shape = counts, alpha, counts.shape
        self.totals = np.bincount(counts.indices, counts.data, counts.shape[1])

    def fraction(self, slots: Array) -> tuple[Array, Array]:
        return dense_rows(self.counts, slots) + self.alpha, self._denominators(self.totals)

    def __getitem__(self, slots: Array) -> Array:
        logs = dense_rows(self.counts, slots, self.log_numerators)
        logs -= np.log(self._denominators(self.totals))
        return logs

    def _denominators(self, totals: Array) -> Array:
        smoothed = totals + self.alpha * self.shape[0]
        return np.where(smoothed > 0, smoothed, 1)  # unsmoothed, a label with no words gives 0 / 1


class ComplementWeights(WordWeights):
    """``-log P(word | any other label)``."""

    def fraction(self, slots: Array) -> tuple[Array, Array]:
        others = dense_rows(self.counts, slots)
        np.subtract(others.sum(axis=1, keepdims=True) + self.alpha, others, out=others)
        return others, self._denominators(self.totals.sum() - self.totals)

    def __getitem__(self, slots: Array) -> Array:
        numerators, denominators = self.fraction(slots)
        return np.log(np.divide(denominators, numerators, out=numerators), out=numerators)
