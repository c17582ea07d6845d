"""Naive Bayes in which every word of the vocabulary is either there or not.

    P(document | label) = product of p over the words present, and of 1 - p over those absent
    p = (documents of the label with the word + 1) / (documents of the label + 2)

The bias holds the product for an empty document; each word present swaps its 1 - p for p.
The China example of Manning, Raghavan and Schütze, chapter 13:

>>> texts = ["Chinese Beijing", "Chinese Shanghai", "Chinese Macao", "Tokyo Japan Chinese"]
>>> sets = [dict.fromkeys(text.split(), True) for text in texts]
>>> model = BernoulliNaiveBayesClassifier.train(zip(sets, ["China"] * 3 + ["other"]))
>>> model.prob_classify({"Chinese": True, "Tokyo": True, "Japan": True})
<Distribution 'other': 0.8089, 'China': 0.1911>
"""

from collections.abc import Iterator

import numpy as np

from nltkclf.core.errors import check_number
from nltkclf.core.explanation import SHOWN_TERMS
from nltkclf.core.informative import Evidence
from nltkclf.core.linear import weight_evidence
from nltkclf.core.matrices import dense_rows
from nltkclf.core.scorer import LinearScorer, Terms
from nltkclf.core.types import Array, Featureset, LabeledFeaturesets
from nltkclf.models.bayes.base import Priors
from nltkclf.models.bayes.explanation import Factor
from nltkclf.models.bayes.multinomial import WordBayesClassifier
from nltkclf.models.bayes.smoothing import Smoothed
from nltkclf.models.bayes.story import draw_word_sets
from nltkclf.models.bayes.tally import Tally


class BernoulliNaiveBayesClassifier(WordBayesClassifier):
    """Absent words count as evidence, and nobody has to write out their ``False``."""

    _words: "PresenceWeights"

    @classmethod
    def train(
        cls, labeled_featuresets: LabeledFeaturesets, *, alpha: float = 1, priors: Priors = None
    ) -> "BernoulliNaiveBayesClassifier":
        """Count the documents with each word. ``alpha`` is added to those with and without."""
        check_number("alpha", alpha, above=0)
        return cls._fit(labeled_featuresets, alpha=alpha, priors=priors)

    def _make_scorer(self, log_priors: Array) -> LinearScorer:
        self._words = PresenceWeights(self._tally, self._options["alpha"])
        bias = log_priors + self._words.all_absent
        return LinearScorer(self._tally.vocabulary, LogOdds(self._words), bias, "presence")

    def _factors(self, parts: Terms) -> list[Factor]:
        vocabulary, words = self._tally.vocabulary, self._words
        factors = self._feature_factors(parts.features, words.fraction(parts.slots), parts.amounts)
        absent = np.setdiff1d(np.arange(len(vocabulary)), parts.slots)
        if len(vocabulary) > SHOWN_TERMS:
            logs = words.all_absent - np.log(np.divide(*words.absence(parts.slots))).sum(axis=0)
            return [*factors, Factor(f"({len(absent):,} absent words)", self._labels.named(logs))]
        for column in vocabulary.alphabetical(absent.tolist()):
            name, value = vocabulary.feature(column)
            what = f"{name} absent" if vocabulary.is_quantity[column] else f"{name} != {value!r}"
            without, documents = words.absence(np.array([column]))
            factors.append(self._factor(what, without[0], documents))
        return factors

    def _find_evidence(self) -> Evidence:
        vocabulary = self._tally.vocabulary
        return weight_evidence(self._labels, vocabulary, self._words, self._counts, "ratio")

    def _draw(self, label: int, rng: np.random.Generator) -> Iterator[Featureset]:
        return draw_word_sets(self._tally.vocabulary, self._words, label, rng)


class PresenceWeights(Smoothed):
    """``log P(word is present | label)``."""

    def __init__(self, tally: Tally, alpha: float) -> None:
        counts = tally.counts
        self.counts, self.totals, self.alpha = counts, tally.label_counts, alpha
        self.shape = words, labels = counts.shape
        # The sum of log(1 - p) over all words: as if none had been seen, then corrected.
        unseen = self.totals + alpha
        corrections = np.log(
            (self.totals[counts.indices] - counts.data + alpha) / unseen[counts.indices]
        )
        self.all_absent = words * np.log(unseen / (unseen + alpha))
        self.all_absent += np.bincount(counts.indices, corrections, labels)

    def fraction(self, slots: Array) -> tuple[Array, Array]:
        return dense_rows(self.counts, slots) + self.alpha, self.totals + 2 * self.alpha

    def absence(self, slots: Array) -> tuple[Array, Array]:
        """``fraction`` for a word's absence."""
        return self.totals - dense_rows(
            self.counts, slots
        ) + self.alpha, self.totals + 2 * self.alpha


class LogOdds:
    """``log(p / (1 - p))``: what a word's presence changes."""

    def __init__(self, words: PresenceWeights) -> None:
        self.words, self.shape = words, words.shape

    def __getitem__(self, slots: Array) -> Array:
        words, counts = self.words, dense_rows(self.words.counts, slots)
        return np.log((counts + words.alpha) / (words.totals - counts + words.alpha))
