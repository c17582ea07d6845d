"""The base of every model that scores ``X @ W + b``."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
from scipy.sparse import issparse

from nltkclf.core.classifier import Classifier
from nltkclf.core.explanation import Explanation, MarginExplanation, Push
from nltkclf.core.informative import Evidence, InformativeFeature
from nltkclf.core.labels import Labels
from nltkclf.core.matrices import dense_rows
from nltkclf.core.scorer import CELLS, LinearScorer, Weights
from nltkclf.core.types import Array, Featureset, Label, Name, Sparse
from nltkclf.core.vocabulary import Vocabulary


class LinearClassifier(Classifier):
    """A model that is a ``LinearScorer``. A subclass shows only how the weights arise.

    ``counts`` has a row per column of the vocabulary: how often it came with each label.
    """

    def __init__(self, labels: Iterable[Label], scorer: LinearScorer, counts: Sparse) -> None:
        super().__init__(labels)
        self._scorer, self._counts = scorer, counts

    def _scores(self, featureset: Featureset) -> Sequence[float] | Array:
        return self._scorer.one(featureset)

    def _score_table(self, featuresets: Sequence[Featureset]) -> Array:
        return self._scorer.table(featuresets)

    def _known_names(self) -> Collection[Name]:
        return self._scorer.vocabulary.names

    def _explain(self, featureset: Featureset) -> Explanation:
        parts, bias = self._scorer.terms(featureset), self._scorer.bias
        ranked = self._labels.ranked(np.asarray(self._scores(featureset)))
        winner, runner_up = ranked[0], ranked[min(1, len(ranked) - 1)]
        leads = (parts.terms[:, winner] - parts.terms[:, runner_up]).tolist()
        pushes = [Push(*feature, lead) for feature, lead in zip(parts.features, leads)]
        return MarginExplanation(
            label=self._labels[winner],
            ignored=parts.ignored,
            runner_up=self._labels[runner_up],
            bias=float(bias[winner] - bias[runner_up]),
            terms=sorted(pushes, key=lambda term: -abs(term.push)),
        )

    def _find_evidence(self) -> Evidence:
        scorer = self._scorer
        return weight_evidence(self._labels, scorer.vocabulary, scorer.weights, self._counts)


def weight_evidence(
    labels: Labels,
    vocabulary: Vocabulary,
    weights: Weights,
    counts: Sparse,
    measure: str = "weight",
    slots: Array | None = None,
) -> Evidence:
    """Rank ``slots`` (every column by default) by the gap between their extreme weights.

    ``counts`` gives a row for any slots. With the measure "ratio" the weights are logs of
    probabilities, and a feature can speak only for a label that it was seen with.
    """
    candidates = np.arange(len(vocabulary)) if slots is None else slots
    size = len(candidates)
    strength, support = np.zeros(size), np.zeros(size)
    favoured, against = np.zeros(size, int), np.zeros(size, int)
    step = CELLS // len(labels) + 1
    for start in range(0, size, step):
        part = slice(start, start + step)
        rows, seen = weights[candidates[part]], _count_rows(counts, candidates[part])
        high = labels.best(np.where(seen > 0, rows, -np.inf) if measure == "ratio" else rows)
        low, every = labels.best(-rows), np.arange(len(rows))
        with np.errstate(invalid="ignore", over="ignore"):
            gap = np.nan_to_num(rows[every, high] - rows[every, low], posinf=np.inf)
            strength[part] = np.exp(gap) if measure == "ratio" else gap
        favoured[part], against[part] = np.where(gap > 0, high, -1), low
        support[part] = seen @ np.ones(len(labels))

    def record(at: int) -> InformativeFeature:
        slot = candidates[at]
        name, value = vocabulary.feature(slot)
        is_amount = measure != "ratio" and vocabulary.is_quantity[slot]
        is_amount = is_amount and not vocabulary.is_flag[vocabulary.name_of[slot]]
        seen = _count_rows(counts, candidates[at : at + 1])[0].tolist()
        return InformativeFeature(
            name,
            value,
            labels[favoured[at]],
            labels[against[at]],
            float(strength[at]),
            labels.named(int(count) if count % 1 == 0 else count for count in seen),
            "(per unit)" if is_amount else "",
        )

    return Evidence(
        measure,
        strength,
        favoured,
        support,
        lambda at: vocabulary.feature(candidates[at]),
        record,
        last=candidates >= vocabulary.none_slots,
    )


def _count_rows(counts: Sparse | Weights, slots: Array) -> Array:
    return dense_rows(counts, slots) if issparse(counts) else counts[slots]
