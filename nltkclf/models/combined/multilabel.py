"""What classifiers share that give a set of labels: each label is a question of yes or no."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, product
from typing import Any

import numpy as np
from nltk.classify import MultiClassifierI
from nltk.probability import ProbDistI
from scipy.special import expit, log_expit, logsumexp

from nltkclf.core import checks
from nltkclf.core.classifier import Classifier
from nltkclf.core.explanation import Explanation
from nltkclf.core.labels import TIE, Labels
from nltkclf.core.matrices import row_of_entries, starts_of
from nltkclf.core.numbering import number
from nltkclf.core.types import Array, Label, Name
from nltkclf.core.vocabulary import spelling
from nltkclf.display.blocks import Block, Line, Table
from nltkclf.display.text import shortened
from nltkclf.models.combined.members import ignored_by_all

SEVERAL = (set, frozenset, list)
# ``samples()`` varies this many labels at most, since each one doubles the list.
_VARIED = 10


def read_label_sets(given: Sequence[Any]) -> tuple[Labels, Array]:
    """The distinct labels, and a table of which each example has. A lone label is a set of one."""
    sets = [sorted(one, key=spelling) if isinstance(one, SEVERAL) else [one] for one in given]
    try:
        columns, distinct = number(chain.from_iterable(sets))
        for label in distinct:
            checks.check_label(label, "An example")
    except checks.SLIPS:
        for index, labels in enumerate(sets):
            for label in labels:
                checks.check_label(label, f"Example {index}")
        raise
    if sets and not distinct:
        raise ValueError("Every example has an empty set of labels, so there is nothing to learn.")
    truth = np.zeros((len(sets), len(distinct)), bool)
    truth[row_of_entries(starts_of(np.array(list(map(len, sets)), int))), columns] = True
    return Labels(distinct), truth


class MultiLabelClassifier(Classifier, MultiClassifierI):
    """Gives the labels that score 0 or more; with ``at_least_one``, failing those, the best.

    If the model has probabilities, a label's score is its log odds.
    A model defines ``_reason`` in place of ``_explain``.
    """

    def __init__(self, labels: Iterable[Label], at_least_one: bool) -> None:
        super().__init__(labels)
        self.at_least_one = at_least_one

    def classify(self, featureset: Any) -> frozenset[Label]:
        """The set of labels."""
        return self._sets(np.array([self._checked_scores(featureset)]))[0]

    def classify_many(self, featuresets: Iterable[Any]) -> list[frozenset[Label]]:
        """``classify`` for each featureset, at once."""
        return list(chain.from_iterable(map(self._sets, self._tables(featuresets))))

    def prob_classify(self, featureset: Any) -> Any:
        """The probability of each label, and of each set of labels."""
        self._require_probabilities()
        return SetDistribution(self, np.asarray(self._checked_scores(featureset)))

    def prob_classify_many(self, featuresets: Iterable[Any]) -> list[Any]:
        """``prob_classify`` for each featureset, at once."""
        self._require_probabilities()
        return [SetDistribution(self, row) for table in self._tables(featuresets) for row in table]

    def probability_table(self, featuresets: Iterable[Any]) -> Array:
        """Each label's own probability: a row per featureset, a column for each label."""
        self._require_probabilities()
        return self._marginals(self.score_table(featuresets))

    def _reason(self, featureset: Any, position: int) -> Explanation | None:
        """Why one label's question was answered ``True`` or ``False``."""
        raise NotImplementedError

    def _explain(self, featureset: Any) -> Explanation:
        scores, chosen = np.asarray(self._scores(featureset)), self.classify(featureset)
        closest = self._labels.ranked(scores)[: len(chosen) + 1]
        reasons = {self._labels[at]: self._reason(featureset, at) for at in closest}
        ignored = ignored_by_all(reasons.values())
        return SetExplanation(chosen, ignored, self._labels.named(scores), reasons)

    def _sets(self, scores: Array) -> list[frozenset[Label]]:
        chosen = scores >= -TIE
        if self.at_least_one:
            chosen[np.arange(len(scores)), self._labels.best(scores)] = True
        return [frozenset(compress(self._labels, row.tobytes())) for row in chosen]

    def _marginals(self, scores: Array) -> Array:
        return np.minimum(np.exp(log_expit(scores) - self._log_allowed(scores)), 1)

    def _log_allowed(self, scores: Array) -> Array:
        """The log probability of all the sets that may be given, were labels independent."""
        if not self.at_least_one:
            return np.zeros((*scores.shape[:-1], 1))
        # Summing over which label is the first to hold stays exact where 1 - P(none) is lost.
        no = log_expit(-scores)
        return logsumexp(log_expit(scores) + no.cumsum(axis=-1) - no, axis=-1, keepdims=True)


class SetDistribution(ProbDistI):
    """``prob(label)`` is the chance that the label holds; ``prob(set)``, that exactly those do."""

    def __init__(self, classifier: MultiLabelClassifier, scores: Array) -> None:
        self._classifier, self._labels, self._scores = classifier, classifier._labels, scores

    def label_probabilities(self) -> dict[Label, float]:
        """``prob(label)`` for every label, the likeliest first."""
        chances = self._classifier._marginals(self._scores).tolist()
        return {self._labels[at]: chances[at] for at in self._labels.ranked(self._scores)}

    def _log(self, sample: Any) -> float:
        is_set = isinstance(sample, SEVERAL)
        held = [self._labels.position.get(label, -1) for label in (sample if is_set else [sample])]
        if -1 in held or (not held and self._classifier.at_least_one):
            return -math.inf
        logs = log_expit(-self._scores) if is_set else np.zeros(len(self._scores))
        logs[held] = log_expit(self._scores[held])
        return min(float(logs.sum() - self._classifier._log_allowed(self._scores)[0]), 0)

    def prob(self, sample: Any) -> float:
        return math.exp(self._log(sample))

    def logprob(self, sample: Any) -> float:
        return max(self._log(sample) / math.log(2), -1e300)

    def max(self) -> frozenset[Label]:
        return self._classifier._sets(self._scores[None])[0]

    def samples(self) -> list[frozenset[Label]]:
        """Every possible set or, beyond ten labels, those that differ in the ten least certain."""
        doubtful = self._labels.at(np.argsort(-expit(-np.abs(self._scores)))[:_VARIED])
        certain = self.max().difference(doubtful)
        choices = product([False, True], repeat=len(doubtful))
        sets = [certain.union(compress(doubtful, choice)) for choice in choices]
        return [one for one in sets if one or not self._classifier.at_least_one]

    def __repr__(self) -> str:
        shown = [f"{label!r}: {p:.4g}" for label, p in self.label_probabilities().items()]
        return f"<SetDistribution {', '.join(shown[:5] + ['...'] * (len(shown) > 5))}>"


@dataclass(frozen=True, repr=False)
class SetExplanation(Explanation):
    """Every label's score, and the reasons for each label given and for the nearest miss."""

    scores: dict[Label, float]
    reasons: dict[Label, Explanation | None]

    def totals(self) -> dict[Label, float]:
        """Each label's score. Those of ``label``, which is a set, are the highest."""
        return dict(self.scores)

    def pushes(self) -> dict[Name, float]:
        merged: dict[Name, float] = {}
        for label in filter(self.label.__contains__, self.reasons):
            for name, push in self._pushes_for(label).items():
                merged[name] = merged.get(name, 0) + push
        return merged

    def blocks(self) -> Iterator[Block]:
        _, *rest = super().blocks()
        given = [str(label) for label in self.reasons if label in self.label]
        yield Line(f"Labels: {', '.join(given) or '(none)'}", strong=True)
        yield from rest

    def working(self) -> Iterator[Block]:
        rows = [
            (label, f"{self.scores[label]:+.4f}", self._verdict(label), self._strongest(label))
            for label in self.reasons
        ]
        yield Table(["label", "score", "given", "strongest features"], rows, "<><")

    def _pushes_for(self, label: Label) -> dict[Name, float]:
        reason = self.reasons[label]
        pushes, sign = (reason.pushes(), 1 if reason.label else -1) if reason else ({}, 1)
        return {name: sign * push for name, push in pushes.items()}

    def _strongest(self, label: Label) -> str:
        ranked = sorted(self._pushes_for(label).items(), key=lambda item: -abs(item[1]))
        return ", ".join(f"{shortened(name, 30)} {push:+.2f}" for name, push in ranked[:3])

    def _verdict(self, label: Label) -> str:
        if label not in self.label:
            return "no"
        return "yes" if self.scores[label] >= -TIE else "as the best"
