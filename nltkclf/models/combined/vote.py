"""Several classifiers, one decision."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Literal

import numpy as np
from nltk.classify import MultiClassifierI

from nltkclf.core.checks import as_trainer
from nltkclf.core.classifier import Classifier
from nltkclf.core.dataset import Dataset, read_pairs, training_data
from nltkclf.core.distribution import log_softmax
from nltkclf.core.errors import brief, check_choice, check_number
from nltkclf.core.explanation import Explanation
from nltkclf.core.informative import Evidence, InformativeFeature
from nltkclf.core.numbering import numbers_in
from nltkclf.core.types import Array, Label, Name, Trainer
from nltkclf.display.blocks import Block, Table
from nltkclf.models.bayes.categorical import NaiveBayesClassifier
from nltkclf.models.combined import members
from nltkclf.models.linear.maxent import MaxentClassifier
from nltkclf.models.linear.svm import SVMClassifier

Voting = Literal["hard", "soft"]
# How far down each member's informative features are read.
_RANKED = 1000


class VoteClassifier(Classifier):
    """Each member gives its vote to one label or, in a soft vote, splits it by its probabilities.

    A label's probability is its share of the votes. Members may be NLTK's classifiers.

    >>> from nltkclf import DecisionStumpClassifier, MajorityClassifier, corpora
    >>> trainers = [NaiveBayesClassifier.train, DecisionStumpClassifier.train]
    >>> vote = VoteClassifier.train(corpora.weather(), [*trainers, MajorityClassifier.train])
    >>> vote.prob_classify({"outlook": "sunny", "humidity": "high"})
    <Distribution 'no': 0.6667, 'yes': 0.3333>
    """

    def __init__(
        self, *classifiers: Any, voting: Voting = "hard", weights: Iterable[float] | None = None
    ) -> None:
        is_list = len(classifiers) == 1 and isinstance(classifiers[0], (list, tuple))
        self.classifiers = list(classifiers[0] if is_list else classifiers)
        self.voting, self.weights = voting, _checked(voting, weights, len(self.classifiers))
        self._members = [
            _voter(one, f"Member {at}", voting) for at, one in enumerate(self.classifiers)
        ]
        super().__init__(dict.fromkeys(chain.from_iterable(m._labels for m in self._members)))
        self._columns = [numbers_in(self._labels.position, m._labels) for m in self._members]
        self._say = np.array(self.weights) / sum(self.weights)
        self._training_sample = self._members[0]._training_sample

    @classmethod
    def train(
        cls,
        labeled_featuresets: Iterable[tuple[Any, Label]],
        trainers: Iterable[Trainer] | None = None,
        *,
        voting: Voting = "hard",
        weights: Iterable[float] | None = None,
    ) -> "VoteClassifier":
        """Train each member on one encoding of the examples.

        The default members are maxent, Naive Bayes and, in a hard vote, the SVM.
        """
        examples: Any = labeled_featuresets
        if trainers is None:
            examples = training_data(examples)
            trainers = [MaxentClassifier.train, NaiveBayesClassifier.train]
            trainers = [*trainers, SVMClassifier.train] if voting == "hard" else trainers
        elif not isinstance(examples, Dataset):
            examples = read_pairs(examples)
            examples = Dataset(examples) if _has_featuresets(examples) else examples
        if not isinstance(trainers, Iterable):
            raise TypeError(f"trainers= must be a list of trainers; got {brief(trainers)}.")
        trainers = list(map(as_trainer, trainers))
        weights = _checked(voting, weights, len(trainers))
        return cls([trainer(examples) for trainer in trainers], voting=voting, weights=weights)

    def confidence(self, featureset: Any) -> float:
        """The winner's share of the votes."""
        return float(np.exp(np.max(self._checked_scores(featureset))))

    def _scores(self, featureset: Any) -> Array:
        return _logs(self._say @ self._ballots(featureset))

    def _ballots(self, featureset: Any) -> Array:
        """A row per member: how it divides its vote among the labels."""
        ballots = np.zeros((len(self._members), len(self._labels)))
        for ballot, member, columns in zip(ballots, self._members, self._columns):
            if self.voting == "hard":
                ballot[self._labels.position[member.classify(featureset)]] = 1
            else:
                ballot[columns] = np.exp(log_softmax(np.asarray(member._scores(featureset))))
        return ballots

    def _score_table(self, featuresets: Sequence[Any]) -> Array:
        inputs = members.encoded_once(featuresets)
        shares = np.zeros((len(inputs), len(self._labels)))
        for member, columns, say in zip(self._members, self._columns, self._say):
            if self.voting == "soft":
                shares[:, columns] += say * np.exp(log_softmax(member._score_table(inputs)))
            else:
                shares[np.arange(len(inputs)), self._choices(member, columns, inputs)] += say
        return _logs(shares)

    def _choices(self, member: Classifier, columns: Array, inputs: Sequence[Any]) -> Array:
        if isinstance(member, members.Foreign):
            return numbers_in(self._labels.position, member.classify_many(inputs))
        return columns[member._labels.best(member._score_table(inputs))]

    def _explain(self, featureset: Any) -> Explanation:
        reasons = [members.explanation_of(member, featureset) for member in self._members]
        rows = zip(self.classifiers, self._say.tolist(), self._ballots(featureset), reasons)
        ballots = [
            Ballot(type(one).__name__, say, self._labels.winner(row), self._labels.named(row), why)
            for one, say, row, why in rows
        ]
        return VoteExplanation(self.classify(featureset), members.ignored_by_all(reasons), ballots)

    def _find_evidence(self) -> Evidence:
        """Members' strengths have different units, so a feature gets the mean of 1 / its ranks."""
        strength: dict[Any, float] = {}
        records: dict[Any, InformativeFeature] = {}
        for member, say in zip(self._members, self._say.tolist()):
            evidence = members.evidence_of(member)
            for rank, one in enumerate(evidence.top(_RANKED, None, 0) if evidence else [], 1):
                key = one.name, one.test, one.label
                strength[key] = strength.get(key, 0) + say / rank
                records.setdefault(key, one)
        merged = [replace(one, strength=strength[key]) for key, one in records.items()]
        return Evidence.of("mean 1/rank", merged, self._labels)

    def _known_names(self) -> Collection[Name] | None:
        return self._members[0]._known_names()

    def _check(self, featureset: Any, place: str) -> None:
        self._members[0]._check(featureset, place)

    def _state(self) -> dict[str, Any]:
        return {"classifiers": self.classifiers, "voting": self.voting, "weights": self.weights}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "VoteClassifier":
        return cls(state["classifiers"], voting=state["voting"], weights=state["weights"])


@dataclass(frozen=True)
class Ballot:
    """One member's vote, and its own explanation if it has one."""

    member: str
    weight: float
    choice: Label
    shares: dict[Label, float]
    reason: Explanation | None


@dataclass(frozen=True, repr=False)
class VoteExplanation(Explanation):
    """Who voted for what."""

    ballots: list[Ballot]

    def totals(self) -> dict[Label, float]:
        labels = self.ballots[0].shares
        return {x: sum(one.weight * one.shares[x] for one in self.ballots) for x in labels}

    def pushes(self) -> dict[Name, float]:
        """The pushes of the members that chose ``label``, each member's scaled to its weight."""
        merged: dict[Name, float] = {}
        for ballot in self.ballots:
            own = ballot.reason.pushes() if ballot.reason and ballot.choice == self.label else {}
            finite = dict(zip(own, np.clip(list(own.values()), -1e6, 1e6).tolist()))
            size = sum(map(abs, finite.values())) or 1
            for name, push in finite.items():
                merged[name] = merged.get(name, 0) + ballot.weight * push / size
        return merged

    def working(self) -> Iterator[Block]:
        totals = self.totals()
        shown = [label for label, share in Counter(totals).most_common(5) if share]
        rows = [
            [one.member, one.choice, f"{one.weight:.3f}", *(f"{one.shares[x]:.3f}" for x in shown)]
            for one in self.ballots
        ]
        rows.append(["share of the votes", "", "", *(f"{totals[x]:.3f}" for x in shown)])
        yield Table(["member", "choice", "weight", *shown], rows, "<<>")


def _logs(shares: Array) -> Array:
    return np.log(shares, out=np.full_like(shares, -np.inf), where=shares > 0)


def _has_featuresets(examples: Sequence[Any]) -> bool:
    first = examples[0] if examples else None
    return isinstance(first, (tuple, list)) and any(isinstance(part, Mapping) for part in first)


def _checked(voting: Voting, weights: Iterable[float] | None, size: int) -> list[float]:
    """The members' weights, once all options are known to be sound."""
    check_choice("voting", voting, ["hard", "soft"])
    if not size:
        raise ValueError("A vote needs at least one member.")
    weights = [1.0] * size if weights is None else list(weights)
    if len(weights) != size:
        raise ValueError(f"weights= needs a number for each of {size} members; got {len(weights)}.")
    for weight in weights:
        check_number("weights", weight, above=0)
    return list(map(float, weights))


def _voter(classifier: Any, place: str, voting: Voting) -> Classifier:
    if isinstance(classifier, MultiClassifierI):
        raise TypeError(
            f"{place} gives sets of labels, but a vote chooses one. To vote on each label, "
            "use OneVsRestClassifier.train(examples, VoteClassifier.train)."
        )
    member = members.as_member(classifier, place)
    if voting == "soft" and not member.has_probabilities:
        raise ValueError(
            f"A soft vote needs probabilities, and {place.lower()}, a {type(classifier).__name__}, "
            'has none. Use voting="hard", or nltkclf.calibrate(classifier, held_out) first.'
        )
    return member
