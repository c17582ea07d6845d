"""Honest probabilities for any classifier, learned from examples that it has not seen."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from nltk.classify import MultiClassifierI

from nltkclf.core import checks
from nltkclf.core.classifier import Classifier
from nltkclf.core.dataset import Dataset, read_pairs
from nltkclf.core.distribution import log_softmax
from nltkclf.core.errors import brief, warn
from nltkclf.core.explanation import Explanation
from nltkclf.core.informative import Evidence
from nltkclf.core.numbering import numbers_in
from nltkclf.core.types import Array, Label, Name
from nltkclf.display.blocks import Block, Gap, Line, Table
from nltkclf.models.combined import members
from nltkclf.models.combined.multilabel import MultiLabelClassifier, read_label_sets
from nltkclf.models.combined.temperature import fit_sigmoid, fit_slopes

# Scores come in any unit, so the first guess at a slope may be off by a factor of e³.
_DOUBT = 3.0
# NLTK and our own models write "impossible" as a score beyond this.
_IMPOSSIBLE = 1e5


def calibrate(
    classifier: Any, held_out: Iterable[tuple[Any, Label]], *, keep_labels: bool = False
) -> Classifier:
    """``classifier`` with probabilities that match how often it is right on ``held_out``.

    It gives probabilities to a model that has only scores, and tempers one that is too sure of
    itself. The scores are multiplied by one slope, and each label gets an offset. Offsets can
    change a close decision; ``keep_labels=True`` leaves them out.

    >>> from nltkclf import SVMClassifier, corpora, features
    >>> names = features.extract(features.name_features, corpora.names())
    >>> honest = calibrate(SVMClassifier.train(names[::2]), names[1::2])
    >>> round(honest.prob_classify(features.name_features("Leonora")).prob("female"), 1)
    1.0
    """
    member = members.as_member(classifier, "The first argument")
    inputs, gold = _read(held_out)
    trained = {id(one) for one in member._training_sample if hasattr(one, "__len__") and one}
    if sum(id(one) in trained for one in inputs) > len(trained) / 2:
        warn(
            "The model was trained on these examples, so it will come out too sure of itself. "
            "Calibrate on examples that were held out, as by nltkclf.split."
        )
    scores = member.score_table(inputs)
    if isinstance(member, MultiClassifierI):
        return _calibrate_sets(member, scores, gold, keep_labels)
    for index, label in enumerate(gold):
        checks.check_label(label, f"Example {index}")
    y = numbers_in(member._labels.position, gold)
    _check_labels(member, gold, known=y[y >= 0])
    gaps = _gaps(scores[y >= 0], np.inf)
    limit, typical = _limit_and_typical(gaps)
    tables, guess = -np.minimum(gaps, limit)[None], np.array([1 / typical])
    [slope], offsets = fit_slopes(tables, y[y >= 0], guess, doubt=_DOUBT, offsets=not keep_labels)
    return CalibratedClassifier(classifier, float(slope), offsets, limit)


class _Rescaled(Classifier):
    """A classifier's scores, held within ``limit``, times ``slope``, plus ``offsets``."""

    def _wrap(self, classifier: Any, slope: float, offsets: Array, limit: float) -> None:
        self.classifier, self.slope, self.offsets, self.limit = classifier, slope, offsets, limit
        self._member = members.as_member(classifier, "The first argument")
        self._training_sample = self._member._training_sample

    def _limited(self, scores: Array) -> Array:
        raise NotImplementedError

    def _scores(self, featureset: Any) -> Array:
        scores = np.asarray(self._member._scores(featureset))
        return self.slope * self._limited(scores) + self.offsets

    def _score_table(self, featuresets: Sequence[Any]) -> Array:
        return self.slope * self._limited(self._member._score_table(featuresets)) + self.offsets

    def _find_evidence(self) -> Evidence:
        return members.evidence_of(self._member) or Evidence.of("ratio", [], self._labels)

    def _known_names(self) -> Collection[Name] | None:
        return self._member._known_names()

    def _check(self, featureset: Any, place: str) -> None:
        self._member._check(featureset, place)


class CalibratedClassifier(_Rescaled):
    """P(label) is in proportion to ``exp(slope * (score - best score) + offset)``."""

    def __init__(self, classifier: Any, slope: float, offsets: Array, limit: float) -> None:
        super().__init__(classifier.labels())
        self._wrap(classifier, slope, offsets, limit)

    def _limited(self, scores: Array) -> Array:
        return -_gaps(scores, self.limit)

    def _explain(self, featureset: Any) -> Explanation:
        reason = members.explanation_of(self._member, featureset)
        behind = self._limited(np.asarray(self._member._scores(featureset)))
        return CalibratedExplanation(
            self.classify(featureset),
            members.ignored_by_all([reason]),
            reason,
            self._labels.named(behind),
            self.slope,
            self._labels.named(self.offsets),
        )


class CalibratedMultiLabel(_Rescaled, MultiLabelClassifier):
    """A label's log odds are ``slope * score + offset``."""

    def __init__(self, classifier: Any, slope: float, offsets: Array, limit: float) -> None:
        super().__init__(classifier.labels(), classifier.at_least_one)
        self._wrap(classifier, slope, offsets, limit)

    def _limited(self, scores: Array) -> Array:
        return scores.clip(-self.limit, self.limit)

    def _reason(self, featureset: Any, position: int) -> Explanation | None:
        return self.classifier._reason(featureset, position)


@dataclass(frozen=True, repr=False)
class CalibratedExplanation(Explanation):
    """The model's own explanation, then the step from its scores to probabilities."""

    reason: Explanation | None
    scores: dict[Label, float]  # less the best score
    slope: float
    offsets: dict[Label, float]

    def totals(self) -> dict[Label, float]:
        return {x: self.slope * score + self.offsets[x] for x, score in self.scores.items()}

    def pushes(self) -> dict[Name, float]:
        if self.reason is None:
            return {}
        factor = self.slope if self.reason.label == self.label else -self.slope
        return {name: factor * push for name, push in self.reason.pushes().items()}

    def working(self) -> Iterator[Block]:
        if self.reason:
            yield Line(f"Before calibration: {self.reason.label}")
            yield from self.reason.working()
            yield Gap()
        totals = self.totals()
        chances = np.exp(log_softmax(np.array(list(totals.values())))).tolist()
        rows = [
            (
                x,
                *(f"{n + 0:+.4f}" for n in (self.scores[x], self.offsets[x], totals[x])),
                f"{p:.4f}",
            )
            for x, p in sorted(zip(totals, chances), key=lambda row: -row[1])[:5]
        ]
        sum_ = f"{self.slope:.4g} x score + offset"
        yield Table(["label", "score - best", "offset", sum_, "probability"], rows)


def _read(held_out: Iterable[tuple[Any, Label]]) -> tuple[Sequence[Any], list[Label]]:
    inputs: Sequence[Any]
    if isinstance(held_out, Dataset):
        inputs, gold = held_out.featuresets, held_out.labels.at(held_out.y)
    else:
        pairs = read_pairs(held_out)
        for index, example in enumerate(pairs):
            checks.check_pair(example, f"Example {index}")
        inputs, gold = [one for one, _ in pairs], [label for _, label in pairs]
    if not gold:
        raise ValueError("There are no held-out examples to calibrate on. Pass a few hundred.")
    return inputs, gold


def _check_labels(member: Classifier, gold: Sequence[Label], known: Array) -> None:
    if not len(known):
        raise ValueError(
            f"The held-out examples have labels such as {brief(gold[0])}, but the model's are "
            f"{brief(member.labels())}. Use the same labels in both."
        )
    if len(member._labels) > 1 and (known == known[0]).all():
        raise ValueError(
            f"Every held-out example has one label, {member._labels[known[0]]!r}, so the model "
            "would learn to always give it. If the data is sorted by label, shuffle it first."
        )


def _calibrate_sets(member: Any, scores: Array, gold: list[Any], keep_labels: bool) -> Classifier:
    found, has = read_label_sets(gold)
    columns = numbers_in(member._labels.position, found)
    _check_labels(member, found, known=columns[columns >= 0])
    truth = np.zeros(scores.shape, bool)
    truth[:, columns[columns >= 0]] = has[:, columns >= 0]
    limit, typical = _limit_and_typical(np.abs(scores))
    limited = scores.clip(-limit, limit)
    slope, offset = fit_sigmoid(limited, truth, 1 / typical, doubt=_DOUBT, offset=not keep_labels)
    return CalibratedMultiLabel(member, slope, np.array(offset), limit)


def _gaps(scores: Array, limit: float) -> Array:
    """How far each label is behind the best, up to ``limit``."""
    best = scores.max(axis=-1, keepdims=True)
    gaps = np.subtract(best, scores, out=np.zeros(scores.shape), where=scores < best)
    return np.minimum(gaps, limit)


def _limit_and_typical(sizes: Array) -> tuple[float, float]:
    """A bound for scores, so that "impossible" becomes "unlikely"; and their usual size."""
    usual = sizes[(sizes > 0) & (sizes < _IMPOSSIBLE)]
    return (2 * float(usual.max()), float(np.median(usual))) if len(usual) else (1.0, 1.0)
