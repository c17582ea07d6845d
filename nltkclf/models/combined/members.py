"""Any classifier, ours or NLTK's, as a part of a larger one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from nltkclf.core.classifier import Classifier
from nltkclf.core.dataset import Featuresets
from nltkclf.core.errors import brief
from nltkclf.core.explanation import Explanation
from nltkclf.core.informative import Evidence
from nltkclf.core.types import Array, Featureset, Name, Value
from nltkclf.core.wrapper import Wrapper


class Foreign(Wrapper):
    """One of NLTK's classifiers with our hooks. Without probabilities, its choice scores 1."""

    def __init__(self, classifier: Any) -> None:
        super().__init__(classifier)
        try:
            classifier.prob_classify({})
        except (NotImplementedError, AttributeError):  # scikit-learn's SVM raises the second
            self.has_probabilities = False

    def _prepare(self, featureset: Featureset) -> Featureset:
        return featureset

    def _score_table(self, featuresets: Sequence[Featureset]) -> Array:
        if self.has_probabilities:
            return super()._score_table(featuresets)
        chosen = self.classifier.classify_many(list(featuresets))
        return np.array([[label == one for label in self._labels] for one in chosen], float)


def as_member(classifier: Any, place: str) -> Classifier:
    """``classifier`` with the hooks of ours, or an error if it is none."""
    if isinstance(classifier, Classifier):
        return classifier
    if isinstance(classifier, type) or not hasattr(classifier, "classify_many"):
        raise TypeError(
            f"{place} must be a trained classifier, ours or NLTK's, such as "
            f"NaiveBayesClassifier.train(examples); got {brief(classifier)}."
        )
    return Foreign(classifier)


def encoded_once(inputs: Sequence[Any]) -> Sequence[Any]:
    """Featuresets with their encoding, so that no member walks them again. Texts stay texts."""
    return Featuresets.of(inputs) if all(isinstance(one, Mapping) for one in inputs) else inputs


def explanation_of(member: Classifier, input: Any) -> Explanation | None:
    """The member's own explanation. NLTK's classifiers have none."""
    try:
        return member.explain(input)
    except NotImplementedError:
        return None


def evidence_of(member: Classifier) -> Evidence | None:
    """The member's candidates for informative features. NLTK's classifiers have none."""
    inner: Any = member
    while isinstance(inner, Wrapper):
        inner = inner.classifier
    return inner._evidence if isinstance(inner, Classifier) else None


def ignored_by_all(explanations: Iterable[Explanation | None]) -> list[tuple[Name, Value]]:
    """The features that played no part in any of these explanations."""
    lists = [[] if one is None else one.ignored for one in explanations]
    names = [{name for name, _ in ignored} for ignored in lists]
    return [feature for feature in lists[0] if all(feature[0] in some for some in names)]
