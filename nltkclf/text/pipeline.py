"""The two parts of a ``TextClassifier``: what reads a text, and what the default model is."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np

from nltkclf.core.linear import LinearClassifier
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Array, Featureset, Sparse
from nltkclf.models.one_vs_rest import TfidfOneVsRest
from nltkclf.models.term_weights import TermWeights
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
    """The default model for one label per text."""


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
