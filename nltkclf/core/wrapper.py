"""A classifier behind a step that rewrites each featureset."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from nltkclf.core import checks
from nltkclf.core.classifier import Classifier
from nltkclf.core.distribution import Distribution
from nltkclf.core.explanation import Explanation
from nltkclf.core.informative import InformativeFeatures
from nltkclf.core.types import Array, Featureset, Label


class Wrapper(Classifier):
    """Passes ``_prepare(featureset)`` to ``classifier``, which may be ours or NLTK's."""

    def __init__(self, classifier: Any) -> None:
        super().__init__(classifier.labels())
        self.classifier = classifier
        self.has_probabilities = getattr(classifier, "has_probabilities", True)

    def _prepare(self, featureset: Featureset) -> Featureset:
        raise NotImplementedError

    def _prepare_many(self, featuresets: Sequence[Featureset]) -> Sequence[Featureset]:
        return list(map(self._prepare, featuresets))

    def classify(self, featureset: Featureset) -> Label:
        return self.classifier.classify(self._checked(featureset))

    def prob_classify(self, featureset: Featureset) -> Distribution:
        return self.classifier.prob_classify(self._checked(featureset))

    def classify_many(self, featuresets: Iterable[Featureset]) -> list[Label]:
        return self._each(self.classifier.classify_many, featuresets)

    def prob_classify_many(self, featuresets: Iterable[Featureset]) -> list[Distribution]:
        self._require_probabilities()
        return self._each(self.classifier.prob_classify_many, featuresets)

    def informative_features(self, n: int | None = 10, **filters: Any) -> InformativeFeatures:
        return self._ours("informative_features").informative_features(n, **filters)

    def _explain(self, featureset: Featureset) -> Explanation:
        return self._ours("explain").explain(self._prepare(featureset))

    def _score_table(self, featuresets: Sequence[Featureset]) -> Array:
        prepared = self._prepare_many(featuresets)
        if isinstance(self.classifier, Classifier):
            return self.classifier._score_table(prepared)
        distributions = self.classifier.prob_classify_many(prepared)
        return np.log(2) * np.array([list(map(d.logprob, self._labels)) for d in distributions])

    def _checked(self, featureset: Featureset) -> Featureset:
        try:
            return self._prepare(featureset)
        except checks.SLIPS:
            self._check(featureset, "The input")
            raise

    def _each(self, method: Any, featuresets: Iterable[Featureset]) -> list[Any]:
        results = self._in_batches(lambda batch: method(self._prepare_many(batch)), featuresets)
        return list(chain.from_iterable(results))

    def _ours(self, method: str) -> Classifier:
        if not isinstance(self.classifier, Classifier):
            raise NotImplementedError(
                f"{method} needs one of nltkclf's models inside; "
                f"the {type(self.classifier).__name__} itself is in .classifier."
            )
        return self.classifier
