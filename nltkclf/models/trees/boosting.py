"""Boosted stumps: each round's stump attends to the examples that earlier rounds got wrong.

AdaBoost for K labels (SAMME: Zhu, Zou, Rosset and Hastie, 2009). A stump whose weighted error
is ``e`` gets the vote

    alpha = learning_rate x (log((1 - e) / e) + log(K - 1))

and the weights of the examples that it gets wrong are multiplied by ``exp(alpha)``.

>>> from nltkclf import corpora
>>> days = corpora.weather()
>>> BoostedStumpsClassifier.train(days, rounds=1, criterion="accuracy").rounds
round  error   vote  rules
-----  -----  -----  ------------------------------
    1  0.286  0.916  if humidity = 'high' then no
                     if humidity != 'high' then yes
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from nltkclf.core.classifier import Classifier
from nltkclf.core.dataset import training_data
from nltkclf.core.errors import check_choice, check_number
from nltkclf.core.informative import Evidence
from nltkclf.core.matrices import csr
from nltkclf.core.numbering import distinct
from nltkclf.core.types import Array, Featureset, Label, LabeledFeaturesets, Name, Numeric, Sparse
from nltkclf.display.blocks import Block
from nltkclf.models.rules import Rule
from nltkclf.models.trees.ballots import Ballots, BoostingExplanation, Round, Rounds, Vote
from nltkclf.models.trees.evidence import summed_by_name
from nltkclf.models.trees.level import Level
from nltkclf.models.trees.model import SeenNames
from nltkclf.models.trees.nodes import Nodes
from nltkclf.models.trees.search import Search

# A stump with no errors gets the vote of one that has this many, and ends the training.
_LEAST_ERROR = 1e-10


class BoostedStumpsClassifier(Classifier):
    """A weighted vote of stumps. A label's score is the sum of the votes for it.

    Node ``r`` of ``nodes`` is the stump of round ``r``, whose vote is ``weights[r - 1]``.
    """

    def __init__(
        self, labels: Iterable[Label], nodes: Nodes, weights: Array, errors: Array
    ) -> None:
        super().__init__(labels)
        self._nodes, self._weights, self._errors = nodes, weights, errors
        self._ballots = Ballots(nodes, weights)

    @classmethod
    def train(
        cls,
        labeled_featuresets: LabeledFeaturesets,
        *,
        rounds: int = 300,
        learning_rate: float = 1.0,
        criterion: str | None = None,
        binary: bool = True,
        numeric: Numeric = None,
    ) -> "BoostedStumpsClassifier":
        """Boost for up to ``rounds``: until a stump is perfect, or no better than chance.

        ``criterion`` is by default "information_gain" for two labels and "accuracy" for more.
        """
        check_number("rounds", rounds, at_least=1, whole=True)
        check_number("learning_rate", learning_rate, above=0, at_most=1)
        data = training_data(labeled_featuresets)
        if criterion is None:
            # A branch votes for one label, so gain in telling the others apart would be wasted.
            criterion = "accuracy" if len(data.labels) > 2 else "information_gain"
        check_choice("criterion", criterion, ("information_gain", "accuracy", "gain_ratio"))
        search = Search(data, criterion, binary, numeric, skip_ids=True)
        stumps = [stump for _, stump in zip(range(rounds), _boost(search, learning_rate))]
        weights = np.array([stump.weight for stump in stumps])
        errors = np.array([stump.error for stump in stumps])
        nodes = _forest(search, stumps, data.label_counts)
        return cls(data.labels, nodes, weights, errors)._trained_on(data.featuresets)

    @cached_property
    def rounds(self) -> Rounds:
        """Each round's stump as rules, with its weighted error and its vote."""
        figures = enumerate(zip(self._errors.tolist(), self._weights.tolist()), 1)
        leaves = self._nodes.children
        return Rounds([Round(at, list(map(self._rule, leaves(at))), *own) for at, own in figures])

    def _rule(self, leaf: int) -> Rule:
        return Rule(self._labels[self._nodes.label[leaf]], self._nodes.condition(leaf))

    def _scores(self, featureset: Featureset) -> Array:
        return self._ballots.scores(featureset)

    def _explain(self, featureset: Featureset) -> BoostingExplanation:
        rounds = self._nodes.parent.tolist()
        leaves = sorted(leaf for leaf in self._ballots.leaves(featureset).tolist() if leaf > 0)
        votes = [
            Vote(rounds[leaf], self._rule(leaf), float(self._weights[rounds[leaf] - 1]))
            for leaf in leaves
        ]
        asked = {vote.rule.conditions[0].name for vote in votes}
        ignored = [feature for feature in featureset.items() if feature[0] not in asked]
        counts = self._labels.named(self._nodes.rows([0])[0].astype(int))
        return BoostingExplanation(self.classify(featureset), ignored, votes, counts)

    def _find_evidence(self) -> Evidence:
        # A stump whose branches all give one label votes the same whatever its feature is.
        nodes, worth = self._nodes, np.zeros(len(self._nodes))
        for at, weight in enumerate(self._weights, 1):
            worth[at] = weight * (len(set(nodes.label[nodes.children(at)])) > 1)
        return summed_by_name(nodes, self._labels, "vote", worth)

    def _known_names(self) -> Collection[Name] | None:
        return SeenNames(self._nodes, self._training_sample)

    def _overview(self) -> Iterable[Block]:
        return [*self.informative_features().blocks(), *self.rounds[:5].blocks()]


class _Stump(NamedTuple):
    branch: Array
    threshold: float
    label: Array  # per branch, the heaviest label
    counts: Array  # per branch and label, the examples
    error: float
    weight: float


def _boost(search: Search, learning_rate: float) -> Iterator[_Stump]:
    y, labels = search.y, len(search.labels)
    level, weights = Level.root(y), np.ones(len(y))
    # The tests and their cells are the same in every round. Only the weights in them change.
    offers = search.tests(level)
    members = [_members_of_cells(questions.answers, y, labels) for questions, _ in offers]
    while labels > 1:
        branch, threshold = search.split(level, search.score(offers))
        if branch[0] < 0:
            return
        branches, leaf = distinct(branch - branch.min(), int(np.ptp(branch)) + 1)
        cell, shape = leaf * labels + y, (len(branches), labels)
        heaviest = search.labels.best(np.bincount(cell, weights, np.prod(shape)).reshape(shape))
        is_wrong = heaviest[leaf] != y
        error = float(weights @ is_wrong) / len(y)
        if error >= 1 - 1 / labels - 1e-9:
            return
        alpha = learning_rate * np.log((1 - error) / max(error, _LEAST_ERROR) * (labels - 1))
        counts = np.bincount(cell, minlength=np.prod(shape)).reshape(shape)
        yield _Stump(branches + branch.min(), threshold[0], heaviest, counts, error, alpha)
        if error <= _LEAST_ERROR:
            return

        weights *= np.where(is_wrong, np.exp(alpha), 1)
        weights *= len(y) / weights.sum()
        level.weigh(weights)
        for (_, tests), in_cell in zip(offers, members):
            tests.weigh(in_cell @ weights)


def _members_of_cells(answers: Sparse, y: Array, labels: int) -> Sparse:
    """A row per cell (an answer with a label), with a one for each example in it."""
    keys = answers.indices.astype(np.int64) * labels + np.repeat(y, np.diff(answers.indptr))
    cells, cell = distinct(keys, answers.shape[1] * labels)
    return csr(answers.data, cell, answers.indptr, len(cells)).T


def _forest(search: Search, stumps: list[_Stump], totals: Array) -> Nodes:
    """The stumps side by side under one root."""
    rounds, widths = len(stumps), [len(stump.branch) for stump in stumps]
    none = np.zeros(rounds, np.intp)
    parent = np.concatenate([none, np.repeat(np.arange(1, rounds + 1), widths)])
    branch = np.concatenate([none, *(stump.branch for stump in stumps)])
    threshold = np.append(none * np.nan, np.repeat([one.threshold for one in stumps], widths))
    counts = np.concatenate([np.tile(totals, (rounds + 1, 1)), *(one.counts for one in stumps)])
    table = sparse.csr_array(counts, dtype=float)
    nodes = Nodes.learned(search.vocabulary, search.labels, parent, branch, threshold, table)
    nodes.label[rounds + 1 :] = np.concatenate([none[:0], *(stump.label for stump in stumps)])
    return nodes
