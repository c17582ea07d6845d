"""The baseline that every other model must beat."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from nltkclf.core.classifier import Classifier
from nltkclf.core.dataset import Dataset, check_trainable
from nltkclf.core.explanation import Explanation
from nltkclf.core.informative import Evidence
from nltkclf.core.types import Array, Featureset, Label, LabeledFeaturesets, Name
from nltkclf.display.blocks import Block, Line, Table


class MajorityClassifier(Classifier):
    """Always gives the commonest training label; its probabilities are the labels' shares.

    >>> from nltkclf import corpora
    >>> MajorityClassifier.train(corpora.weather()).prob_classify({})
    <Distribution 'yes': 0.6429, 'no': 0.3571>
    """

    def __init__(self, labels: Iterable[Label], label_counts: Array) -> None:
        super().__init__(labels)
        self._label_counts = label_counts
        self._log_shares = np.log(label_counts / label_counts.sum())

    @classmethod
    def train(cls, labeled_featuresets: LabeledFeaturesets) -> "MajorityClassifier":
        """Count the labels."""
        data = Dataset.of(labeled_featuresets)
        check_trainable(data.labels, has_features=True)  # it needs none
        return cls(data.labels, data.label_counts)._trained_on(data.featuresets)

    def _scores(self, featureset: Featureset) -> Array:
        if not isinstance(featureset, (dict, Mapping)):
            raise TypeError("A featureset must be a mapping.")
        return self._log_shares

    def _explain(self, featureset: Featureset) -> Explanation:
        counts = self._labels.named(self._label_counts)
        return MajorityExplanation(self.classify(featureset), list(featureset.items()), counts)

    def _find_evidence(self) -> Evidence:
        return Evidence.of("ratio", [], self._labels)

    def _overview(self) -> Iterable[Block]:
        return self.explain({}).blocks()


@dataclass(frozen=True, repr=False)
class MajorityExplanation(Explanation):
    """How many training examples had each label."""

    counts: dict[Label, int]

    def totals(self) -> dict[Label, float]:
        return dict(self.counts)

    def pushes(self) -> dict[Name, float]:
        return {}

    def working(self) -> Iterator[Block]:
        yield Line("It is the commonest label in training.")
        yield Table(["label", "examples"], sorted(self.counts.items(), key=lambda row: -row[1]))
