"""The two parts of a ``TextClassifier``: what reads a text, and what the default model is."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np

from nltkclf.core.explanation import Explanation, MarginExplanation
from nltkclf.core.informative import Evidence
from nltkclf.core.linear import LinearClassifier, weight_evidence
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Array, Featureset, Label, Sparse
from nltkclf.models.combined.one_vs_rest import TfidfOneVsRest
from nltkclf.models.combined.temperature import Curve
from nltkclf.models.tfidf.scorer import SparseWeights, TfidfScorer
from nltkclf.models.tfidf.term_weights import TermWeights
from nltkclf.text import extractors
from nltkclf.text.counting import NgramCounts
from nltkclf.text.preprocessing import Preprocessor, Text, as_text

Extractor = Callable[[Any], Featureset]


class _OnTexts:
    """For a model whose scorer finds its own features in a text."""

    def _check(self, featureset: Any, place: str) -> None:
        as_text(featureset, place)

    def _known_names(self) -> Any:
        return None


class NgramClassifier(_OnTexts, LinearClassifier):
    """The default model for one label per text. ``curve`` makes log probabilities of scores."""

    _scorer: TfidfScorer

    def __init__(
        self, labels: Iterable[Label], scorer: TfidfScorer, counts: Sparse, curve: Curve | None
    ) -> None:
        super().__init__(labels, scorer, counts)
        self._curve = curve

    def _scores(self, featureset: Any) -> Array:
        return self._curved(np.asarray(self._scorer.one(featureset)))

    def _score_table(self, featuresets: Sequence[Any]) -> Array:
        return self._curved(self._scorer.table(featuresets))

    def _curved(self, scores: Array) -> Array:
        return scores if self._curve is None else self._curve(scores)

    def _explain(self, featureset: Any) -> Explanation:
        """The pushes are scaled to sum to the log odds of the winner against the runner-up."""
        raw = super()._explain(featureset)
        if self._curve is None or not isinstance(raw, MarginExplanation) or raw.margin < 1e-9:
            return raw
        scores = self.scores(featureset)
        scale = (scores[raw.label] - scores[raw.runner_up]) / raw.margin
        terms = [replace(term, push=scale * term.push) for term in raw.terms]
        return replace(raw, bias=scale * raw.bias, terms=terms)

    def _find_evidence(self) -> Evidence:
        scorer, seen = self._scorer, self._counts
        weights = SparseWeights(scorer.importances(seen))
        evidence = weight_evidence(self._labels, scorer.vocabulary, weights, seen, "importance")
        return replace(evidence, last=scorer.is_secondary)


class NgramOneVsRest(_OnTexts, TfidfOneVsRest):
    """The default model for a set of labels per text."""


class NgramFeatures(Persistent):
    """A text's known n-grams as a featureset: each ``True``, or with its tf-idf weight."""

    def __init__(self, counts: NgramCounts, term_weights: TermWeights | None) -> None:
        self.counts, self.term_weights = counts, term_weights

    def __call__(self, text: Text) -> Featureset:
        counts, columns = self.counts.entries(text)
        return self._featuresets(counts, columns, np.array([0, len(counts)]))[0]

    def many(self, texts: Sequence[Text]) -> list[Featureset]:
        return self.of_matrix(self.counts.matrix(texts))

    def of_matrix(self, counts: Sparse) -> list[Featureset]:
        return self._featuresets(counts.data, counts.indices, counts.indptr)

    def _featuresets(self, counts: Array, columns: Array, starts: Array) -> list[Featureset]:
        names, rows = self._names.take(columns).tolist(), pairwise(starts.tolist())
        if self.term_weights is None:
            return [dict.fromkeys(names[start:end], True) for start, end in rows]
        amounts = self.term_weights.amounts(counts, columns, starts).tolist()
        return [dict(zip(names[start:end], amounts[start:end])) for start, end in rows]

    @cached_property
    def _names(self) -> Array:
        return np.array(list(map(self.counts.name, range(len(self.counts)))), object)


class OnTokens(Persistent):
    """An extractor that takes tokens, behind the step that makes them."""

    def __init__(self, preprocessor: Preprocessor, extractor: Extractor) -> None:
        self.preprocessor, self.extractor = preprocessor, extractor

    def __call__(self, text: Text) -> Featureset:
        return self.extractor(self.preprocessor(text))


def takes_tokens(extractor: Extractor) -> bool | None:
    """Whether one of our extractors takes tokens or a string; ``None`` for any other."""
    function = extractor.func if isinstance(extractor, partial) else extractor
    if function in (extractors.char_ngrams, extractors.name_features):
        return False
    ours = (extractors.bag_of_words, extractors.presence, extractors.word_ngrams)
    return function in ours or isinstance(function, extractors.ContainsWords) or None
