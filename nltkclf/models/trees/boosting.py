"""Boosted stumps: each round's stump attends to the examples that earlier rounds got wrong.

AdaBoost with a vote per branch (Schapire and Singer, "Improved boosting algorithms using
confidence-rated predictions", 1999). A round sets one label against the rest. In each branch,

    vote = learning_rate x log(weight of the label's examples / weight of the others)

and an example's weight is multiplied by ``exp(-vote / 2)`` if it has the label, or else by
``exp(vote / 2)``. A label's score is its log odds in training plus its votes.

>>> from nltkclf import corpora
>>> BoostedStumpsClassifier.train(corpora.weather(), rounds=1, learning_rate=1).rounds
round  error    vote  rule
-----  -----  ------  --------------------------------
    1  0.278  +1.977  if outlook = 'overcast' then yes
              +0.536  if outlook != 'overcast' then no
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy import sparse

from nltkclf.core.classifier import Classifier
from nltkclf.core.dataset import training_data
from nltkclf.core.errors import check_choice, check_number
from nltkclf.core.informative import Evidence
from nltkclf.core.numbering import distinct
from nltkclf.core.types import Array, Featureset, Label, LabeledFeaturesets, Name, Numeric
from nltkclf.display.blocks import Block, Gap
from nltkclf.models.rules import Rule
from nltkclf.models.trees.search.best import Search, WeightedSearch
from nltkclf.models.trees.showing.evidence import summed_by_name
from nltkclf.models.trees.trained.ballots import Ballots, BoostingExplanation, Round, Rounds, Vote
from nltkclf.models.trees.trained.model import SeenNames
from nltkclf.models.trees.trained.nodes import Nodes

# Added to both sides' weights, in average examples, so that a pure branch's vote is finite.
_SMOOTHING = 0.5
# A label gets no more rounds once its last took less than this off the weights, at a full rate.
_NO_PROGRESS = 1e-3


class BoostedStumpsClassifier(Classifier):
    """A weighted vote of stumps.

    Node ``r`` of ``nodes`` is the stump of round ``r``. A leaf adds its vote to its label.
    """

    def __init__(self, labels: Iterable[Label], nodes: Nodes, votes: Array, errors: Array) -> None:
        super().__init__(labels)
        self._nodes, self._votes, self._errors = nodes, votes, errors
        counts = nodes.rows([0])[0]
        # With two labels, either's share is the other's odds against.
        self._bias = np.log(counts / (counts.sum() - counts * (len(counts) > 2)))
        self._ballots = Ballots(nodes, len(errors))

    @classmethod
    def train(
        cls,
        labeled_featuresets: LabeledFeaturesets,
        *,
        rounds: int = 300,
        learning_rate: float = 0.7,
        criterion: str = "information_gain",
        binary: bool = True,
        numeric: Numeric = None,
    ) -> "BoostedStumpsClassifier":
        """Add up to ``rounds`` stumps, which the labels share. It ends early when none helps."""
        check_number("rounds", rounds, at_least=1, whole=True)
        check_number("learning_rate", learning_rate, above=0, at_most=1)
        check_choice("criterion", criterion, ("information_gain", "accuracy", "gain_ratio"))
        data = training_data(labeled_featuresets)
        search = WeightedSearch(data, criterion, binary, numeric, skip_ids=True)
        stumps = list(islice(_boost(search, data.label_counts, learning_rate), rounds))
        nodes, votes = _forest(search, stumps, data.label_counts)
        errors = np.array([stump.error for stump in stumps])
        return cls(data.labels, nodes, votes, errors)._trained_on(data.featuresets)

    @cached_property
    def rounds(self) -> Rounds:
        """Each round's stump as rules with their votes, and its weighted error."""
        errors, leaves = enumerate(self._errors.tolist(), 1), self._nodes.children
        return Rounds([Round(at, error, list(map(self._vote, leaves(at)))) for at, error in errors])

    def _vote(self, leaf: int) -> Vote:
        rule = Rule(self._labels[self._nodes.label[leaf]], self._nodes.condition(leaf))
        return Vote(int(self._nodes.parent[leaf]), rule, float(self._votes[leaf]))

    def _scores(self, featureset: Featureset) -> Array:
        leaves, labels = self._ballots.leaves(featureset), len(self._labels)
        return self._bias + np.bincount(self._nodes.label[leaves], self._votes[leaves], labels)

    def _explain(self, featureset: Featureset) -> BoostingExplanation:
        votes = list(map(self._vote, sorted(self._ballots.leaves(featureset).tolist())))
        asked = {vote.rule.conditions[0].name for vote in votes}
        ignored = [feature for feature in featureset.items() if feature[0] not in asked]
        bias = self._labels.named(self._bias)
        return BoostingExplanation(self.classify(featureset), ignored, bias, votes)

    def _find_evidence(self) -> Evidence:
        """Each feature's votes, summed over the rounds."""
        worth = np.bincount(self._nodes.parent, np.abs(self._votes), len(self._nodes))
        return summed_by_name(self._nodes, self._labels, "vote", worth)

    def _known_names(self) -> Collection[Name] | None:
        return SeenNames(self._nodes, self._training_sample)

    def _overview(self) -> Iterable[Block]:
        return [*self.informative_features().blocks(), Gap(), *self.rounds[:5].blocks()]


class _Stump(NamedTuple):
    label: int
    branch: Array
    threshold: float
    votes: Array  # per branch
    counts: Array  # per branch and label, the examples
    error: float


def _boost(search: WeightedSearch, totals: Array, learning_rate: float) -> Iterator[_Stump]:
    """Each round goes to the label whose last round did the most good."""
    y, labels, order = search.y, len(totals), search.labels.preference
    progress = np.sqrt(totals * (len(y) - totals))  # at first, the most that a round could do
    progress[order[1:]] *= labels > 2  # to boost one of two labels is to boost both
    weights_for: dict[int, Array] = {}
    while progress.max() > _NO_PROGRESS * learning_rate:
        label = int(search.labels.best(progress))
        has_label, odds = y == label, totals[label] / (len(y) - totals[label])
        if label not in weights_for:
            weights_for[label] = np.where(has_label, odds**-0.5, odds**0.5)
        weights = weights_for[label]
        before = weights.sum()
        scaled = weights * (len(y) / before)

        branch, threshold = search.weighted_split(has_label, scaled)
        if branch[0] < 0:
            return
        branches, leaf = distinct(branch - branch.min(), int(np.ptp(branch)) + 1)
        against, own = np.bincount(2 * leaf + has_label, scaled, 2 * len(branches)).reshape(-1, 2).T
        votes = learning_rate * np.log((own + _SMOOTHING) / (against + _SMOOTHING))
        weights *= np.exp(np.outer(votes, [0.5, -0.5])).take(2 * leaf + has_label)

        progress[label] = before - weights.sum()
        if progress[label] > 0:
            counts = np.bincount(leaf * labels + y, minlength=len(branches) * labels)
            error = np.minimum(own, against).sum() / len(y)
            table = counts.reshape(-1, labels)
            yield _Stump(label, branches + branch.min(), threshold, votes, table, error)


def _forest(search: Search, stumps: list[_Stump], totals: Array) -> tuple[Nodes, Array]:
    """The stumps side by side under one root, and every node's vote."""
    rounds, widths = len(stumps), [len(stump.branch) for stump in stumps]
    none = np.zeros(rounds, np.intp)
    parent = np.concatenate([none, np.repeat(np.arange(1, rounds + 1), widths)])
    branch = np.concatenate([none, *(stump.branch for stump in stumps)])
    threshold = np.append(none * np.nan, np.repeat([one.threshold for one in stumps], widths))
    counts = np.concatenate([np.tile(totals, (rounds + 1, 1)), *(one.counts for one in stumps)])
    table = sparse.csr_array(counts, dtype=float)
    nodes = Nodes.learned(search.vocabulary, search.labels, parent, branch, threshold, table)
    nodes.label[rounds + 1 :] = np.repeat([stump.label for stump in stumps], widths)
    votes = np.concatenate([np.zeros(rounds + 1), *(stump.votes for stump in stumps)])
    if len(totals) == 2:  # a vote against one label reads better as a vote for the other
        nodes.label ^= votes < 0
        votes = np.abs(votes)
    return nodes, votes
