"""Several labels per example, from one yes-or-no classifier per label."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from nltkclf.core import checks
from nltkclf.core.classifier import Classifier
from nltkclf.core.dataset import Dataset, check_trainable, read_pairs
from nltkclf.core.errors import check_choice
from nltkclf.core.explanation import Explanation, MarginExplanation, Push
from nltkclf.core.informative import Evidence, InformativeFeature
from nltkclf.core.labels import Labels
from nltkclf.core.linear import LinearClassifier
from nltkclf.core.matrices import dense_rows, keep_entries, row_of_entries, starts_of
from nltkclf.core.readings import read
from nltkclf.core.scorer import CELLS, LinearScorer
from nltkclf.core.types import Array, Featureset, Label, Name, Sparse, Trainer
from nltkclf.display.progress import progress
from nltkclf.models.combined import members
from nltkclf.models.combined.multilabel import MultiLabelClassifier, read_label_sets
from nltkclf.models.linear.maxent import MaxentClassifier
from nltkclf.models.majority import MajorityClassifier
from nltkclf.models.tfidf.scorer import FeatureCounts, TfidfScorer
from nltkclf.models.tfidf.svm import TfidfSVM

# The score when a member rules out the other answer. Sums of such scores stay finite.
_CERTAIN = 1e6


class OneVsRestClassifier(MultiLabelClassifier):
    """Asks of each label whether it holds, and gives the set of those that do.

    >>> stories = [({"wheat": True}, {"grain"}), ({"oil": True}, {"crude"})]
    >>> stories.append(({"wheat": True, "port": True}, {"grain", "ship"}))
    >>> sorted(OneVsRestClassifier.train(stories).classify({"wheat": True, "port": True}))
    ['grain', 'ship']
    """

    def __init__(self, labels: Iterable[Label], classifiers: list[Any], at_least_one: bool) -> None:
        super().__init__(labels, at_least_one)
        self.classifiers = classifiers  # one per label, each giving True or False
        self._members = [members.as_member(one, "What the trainer gives") for one in classifiers]
        self.has_probabilities = all(member.has_probabilities for member in self._members)

    @staticmethod
    def train(
        labeled_featuresets: Iterable[tuple[Featureset, Any]],
        trainer: Trainer | None = None,
        *,
        at_least_one: bool | None = None,
    ) -> "OneVsRestClassifier":
        """Learn from ``(featureset, labels)`` pairs, with ``trainer`` called once per label.

        The default is a calibrated SVM on tf-idf weights or, if any feature is a float or below
        zero, maxent. ``at_least_one`` gives the best label where none holds; by default it is on
        if every training example has a label.
        """
        check_choice("at_least_one", at_least_one, [None, True, False])
        data, labels, truth = _read(labeled_featuresets)
        at_least_one = bool(truth.any(axis=1).all() if at_least_one is None else at_least_one)
        if trainer is None and not data.encoded.vocabulary.is_quantity.any():
            encoded = read(data.encoded, None)
            counts = keep_entries(encoded.matrix, encoded.matrix.data != 0)
            if counts.data.min(initial=1) > 0:
                recipe = TfidfSVM(counts, truth, [counts.shape[1]], [1.0], multi_label=True)
                scorer, seen, _ = recipe.fit(FeatureCounts(encoded.vocabulary))
                model = TfidfOneVsRest(labels, scorer, seen, at_least_one)
                return model._trained_on(data.featuresets)
        trainer = MaxentClassifier.train if trainer is None else checks.as_trainer(trainer)
        classifiers = [
            MajorityClassifier([True], np.array([len(data)]))
            if answers.all()
            else trainer(data.relabel(answers.tolist()))
            for answers in progress(truth.T, "labels")
        ]
        return OneVsRestClassifier(labels, classifiers, at_least_one)._trained_on(data.featuresets)

    def _scores(self, featureset: Featureset) -> Array:
        if self._joint:
            return np.asarray(self._joint.one(featureset))
        return _bounded([_lead(m, np.asarray(m._scores(featureset))) for m in self._members])

    def _score_table(self, featuresets: Sequence[Featureset]) -> Array:
        if self._joint:
            return self._joint.table(featuresets)
        inputs = members.encoded_once(featuresets)
        return _bounded([_lead(m, m._score_table(inputs)) for m in self._members]).T

    @cached_property
    def _joint(self) -> LinearScorer | None:
        """All members as one scorer, if they are linear over the same columns."""
        scorers = [m._scorer for m in self._members if _is_plainly_linear(m)]
        if len(scorers) < len(self._members) or not all(_alike(scorers[0], s) for s in scorers):
            return None
        slots = np.arange(scorers[0].weights.shape[0])
        if len(slots) * len(scorers) > 8 * CELLS:
            return None
        weights = np.array([_lead(m, s.weights[slots]) for m, s in zip(self._members, scorers)])
        bias = np.array([_lead(m, s.bias) for m, s in zip(self._members, scorers)])
        if not (np.isfinite(weights).all() and np.isfinite(bias).all()):  # vetoes do not add up
            return None
        return LinearScorer(scorers[0].vocabulary, weights.T.copy(), bias, scorers[0].amounts)

    def _reason(self, featureset: Featureset, position: int) -> Explanation | None:
        return members.explanation_of(self._members[position], featureset)

    def _find_evidence(self) -> Evidence:
        """What speaks for ``True`` in each member."""
        found = [
            (at, evidence, np.flatnonzero(evidence.favoured == member._labels.position[True]))
            for at, member in enumerate(self._members)
            if len(member._labels) == 2 and (evidence := members.evidence_of(member))
        ]
        if not found:
            return Evidence.of("ratio", [], self._labels)
        starts = starts_of(np.array([len(kept) for _, _, kept in found]))
        owners = row_of_entries(starts)

        def record(candidate: int) -> InformativeFeature:
            at, evidence, kept = found[owners[candidate]]
            one = evidence.record(kept[candidate - starts[owners[candidate]]])
            names = {True: self._labels[at], False: f"not {self._labels[at]}"}
            counts = {names[answer]: count for answer, count in one.counts.items()}
            return replace(one, label=names[True], against=names[False], counts=counts)

        lasts = [
            np.zeros(len(kept), bool) if e.last is None else e.last[kept] for _, e, kept in found
        ]
        return Evidence(
            found[0][1].measure,
            np.concatenate([evidence.strength[kept] for _, evidence, kept in found]),
            np.array([at for at, _, _ in found])[owners],
            np.concatenate([evidence.support[kept] for _, evidence, kept in found]),
            lambda candidate: (record(candidate).name, record(candidate).value),
            record,
            np.concatenate(lasts),
        )

    def _known_names(self) -> Collection[Name] | None:
        return self._members[0]._known_names()


class TfidfOneVsRest(OneVsRestClassifier):
    """The default: all labels' SVMs in one table of weights, with log odds as scores."""

    def __init__(
        self, labels: Iterable[Label], scorer: TfidfScorer, seen: Sparse, at_least_one: bool
    ) -> None:
        MultiLabelClassifier.__init__(self, labels, at_least_one)
        self._scorer, self._seen, self._joint = scorer, seen, scorer

    def _reason(self, featureset: Featureset, position: int) -> Explanation:
        parts, bias = self._scorer.terms(featureset), float(self._scorer.bias[position])
        holds = bool(bias + parts.terms[:, position].sum() >= 0)
        sign = 1 if holds else -1
        leads = (sign * parts.terms[:, position]).tolist()
        pushes = [Push(*feature, lead) for feature, lead in zip(parts.features, leads)]
        pushes.sort(key=lambda term: -abs(term.push))
        return MarginExplanation(holds, parts.ignored, not holds, sign * bias, pushes)

    def _find_evidence(self) -> Evidence:
        weights, vocabulary = self._scorer.importances(self._seen), self._scorer.vocabulary
        weights = keep_entries(weights, weights.data > 0)
        columns = row_of_entries(weights.indptr)

        def record(at: int) -> InformativeFeature:
            label, strength = self._labels[weights.indices[at]], float(weights.data[at])
            seen = dense_rows(self._seen, columns[at : at + 1])[0].astype(int)
            counts = {other: count for other, count in self._labels.named(seen).items() if count}
            name, value = vocabulary.feature(columns[at])
            return InformativeFeature(name, value, label, f"not {label}", strength, counts)

        return Evidence(
            "importance",
            weights.data,
            weights.indices,
            (self._seen @ np.ones(len(self._labels)))[columns],
            lambda at: vocabulary.feature(columns[at]),
            record,
            self._scorer.is_secondary[columns],
        )

    def _known_names(self) -> Collection[Name] | None:
        return self._scorer.vocabulary.names


def _read(examples: Iterable[tuple[Featureset, Any]]) -> tuple[Dataset, Labels, Array]:
    """The encoded featuresets, the labels, and which example has which."""
    pairs: Sequence[Any] = examples if isinstance(examples, Dataset) else read_pairs(examples)
    for index, example in enumerate(pairs):
        checks.check_pair(example, f"Example {index}")
        if isinstance(example[1], dict):
            checks.check_examples([example], index)
    labels, truth = read_label_sets([list(x) if type(x) is tuple else x for _, x in pairs])
    data = pairs if isinstance(pairs, Dataset) else Dataset([(one, None) for one, _ in pairs])
    check_trainable(possible_answers(labels, truth), has_features=len(data.encoded.vocabulary) > 0)
    return data, labels, truth


def possible_answers(labels: Labels, truth: Array) -> Labels:
    """What a model chooses among. Whether a lone label holds is a choice, unless it always does."""
    return Labels([True, False]) if len(labels) == 1 and not truth.all() else labels


def _lead(member: Classifier, scores: Array) -> Array:
    """How far a member's scores favour ``True`` over ``False``. NaN if it rules out both."""
    yes, no = (
        np.full(scores.shape[:-1], -np.inf) if at is None else scores[..., at]
        for at in map(member._labels.position.get, (True, False))
    )
    with np.errstate(invalid="ignore"):
        return yes - no


def _bounded(leads: list[Array]) -> Array:
    return np.nan_to_num(leads).clip(-_CERTAIN, _CERTAIN)


def _is_plainly_linear(member: Any) -> bool:
    return (
        type(member)._scores is LinearClassifier._scores
        and type(member)._score_table is LinearClassifier._score_table
        and type(member._scorer) is LinearScorer
    )


def _alike(first: LinearScorer, other: LinearScorer) -> bool:
    a, b = first.vocabulary, other.vocabulary
    return (first.amounts, first.weights.shape) == (other.amounts, other.weights.shape) and (
        a is b
        or (
            (a.names, a.values) == (b.names, b.values)
            and np.array_equal([a.name_of, a.value_of], [b.name_of, b.value_of])
        )
    )
