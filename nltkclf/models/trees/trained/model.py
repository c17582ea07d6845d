"""What a stump and a tree share: they classify by walking ``Nodes``, and show themselves."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from operator import ne
from typing import Any

import numpy as np
from nltk.tree import Tree

from nltkclf.core import checks
from nltkclf.core.classifier import Classifier
from nltkclf.core.dataset import read_pairs
from nltkclf.core.errors import check_number
from nltkclf.core.labels import TIE
from nltkclf.core.scorer import CELLS
from nltkclf.core.types import Array, Featureset, Label, LabeledFeaturesets, Name
from nltkclf.display.blocks import Block
from nltkclf.display.tree import Diagram
from nltkclf.models.rules import Rule, RuleClassifier
from nltkclf.models.trees.showing import formats
from nltkclf.models.trees.showing.explanations import PathExplanation
from nltkclf.models.trees.showing.records import Branch
from nltkclf.models.trees.trained.nodes import Nodes, smoothed


class TreeModel(Classifier):
    """A classifier that is a tree. A value with no branch gets the label of the node that asked."""

    _nodes: Nodes

    def classify(self, featureset: Featureset) -> Label:
        """The label where the featureset's path ends."""
        try:
            return self._node_labels[self._nodes.reach(featureset)]
        except checks.SLIPS:
            self._check(featureset, "The input")
            raise

    def classify_many(self, featuresets: Iterable[Featureset]) -> list[Label]:
        """``classify`` for each featureset."""
        reached = chain.from_iterable(self._in_batches(self._reach_all, featuresets))
        return list(map(self._node_labels.__getitem__, reached))

    def error(self, labeled_featuresets: LabeledFeaturesets) -> float:
        """The share of these examples that get the wrong label."""
        featuresets, gold = unzipped(labeled_featuresets)
        return sum(map(ne, self.classify_many(featuresets), gold)) / len(gold)

    def path(self, featureset: Featureset) -> list[Branch]:
        """The root, then each branch that the featureset takes, with its training counts."""
        self._check(featureset, "The input")
        nodes = self._nodes
        return [Branch.at(nodes, self._labels, at) for at in nodes.lineage(nodes.reach(featureset))]

    def size(self) -> int:
        """The number of nodes, leaves included."""
        return len(self._nodes)

    def leaf_count(self) -> int:
        """The number of leaves."""
        return int(self._nodes.is_leaf.sum())

    def depth(self) -> int:
        """The most questions on any path."""
        return len(self._nodes.lineage(len(self._nodes) - 1)) - 1

    def rules(self) -> RuleClassifier:
        """The same decisions as an ordered list of if-then rules, one per leaf.

        A last rule under a question catches values with no branch, where its label is needed.
        """
        nodes, labels = self._nodes, self._node_labels
        rules: list[Rule] = []
        # Each node's path, and the label that later rules give to whatever falls through it.
        waiting: list[Rule | tuple[int, list[Any], Label]] = [(0, [], labels[0])]
        while waiting:
            if isinstance(item := waiting.pop(), Rule):
                rules.append(item)
                continue
            node, path, fallback = item
            if (fork := nodes.forks[node]) is None:
                rules += [Rule(labels[node], *path)] if node else []
            elif fork.other < 0 and labels[node] != fallback:
                waiting.append(Rule(fallback := labels[node], *path))
            for child in reversed(nodes.children(node)):
                waiting.append((child, [*path, nodes.condition(child)], fallback))
        return RuleClassifier(rules, labels[0])

    def pretty_format(self, width: int = 70, prefix: str = "", depth: int | None = 4) -> str:
        """An outline with a line per branch, down to ``depth`` (``None`` for all)."""
        check_number("width", width, whole=True)
        lines = formats.outline(self._nodes, self._labels, width, prefix, _limit("depth", depth))
        return "".join(lines)

    def pseudocode(self, prefix: str = "", depth: int | None = 4) -> str:
        """Nested ``if`` statements, down to ``depth`` (``None`` for all)."""
        lines = formats.pseudocode(self._nodes, self._labels, prefix, _limit("depth", depth))
        return "".join(lines)

    def diagram(self, depth: int | None = 4, branches: int | None = 8) -> Diagram:
        """A drawing of each node's largest ``branches``. Notebooks show it; ``.svg()`` saves it."""
        limits = _limit("depth", depth), _limit("branches", branches)
        return formats.diagram(self._nodes, self._labels, *limits)

    def to_nltk_tree(self, depth: int | None = None) -> Tree:
        """An ``nltk.Tree`` with the conditions as its nodes and the labels as its leaves."""
        return formats.nltk_tree(self._nodes, self._labels, _limit("depth", depth))

    def __str__(self) -> str:
        return self.pretty_format()

    @cached_property
    def _node_labels(self) -> list[Label]:
        return self._labels.at(self._nodes.label)

    def _reach_all(self, featuresets: Sequence[Featureset]) -> list[int]:
        return list(map(self._nodes.reach, featuresets))

    def _scores(self, featureset: Featureset) -> Array:
        node, known = self._nodes.reach(featureset), self._known_scores
        scores = known.get(node)
        if scores is None:
            if len(known) * len(self._labels) > CELLS:
                known.clear()
            scores = known[node] = self._scores_at(np.array([node]))[0]
        return scores

    @cached_property
    def _known_scores(self) -> dict[int, Array]:
        return {}

    def _score_table(self, featuresets: Sequence[Featureset]) -> Array:
        nodes, place = np.unique(self._reach_all(featuresets), return_inverse=True)
        return self._scores_at(nodes)[place]

    def _scores_at(self, nodes: Array) -> Array:
        label = self._nodes.label[nodes]
        is_own = np.arange(len(self._labels)) == label[:, None]
        if self._nodes.counts is None:
            return is_own.astype(float)
        rows = self._nodes.rows
        scores = np.log(smoothed(rows([0]), rows(self._nodes.parent[nodes]), rows(nodes)))
        # In a huge node, smoothing can settle a tie by less than a score's tolerance.
        is_overruled = (self._labels.best(scores) != label)[:, None]
        return scores + (is_own & is_overruled) * 2 * TIE * len(self._labels)

    def _explain(self, featureset: Featureset) -> PathExplanation:
        path, fork = self.path(featureset), self._nodes.forks[self._nodes.reach(featureset)]
        asked = {branch.condition.name for branch in path if branch.condition}
        dead_end = None if fork is None else (fork.name, featureset.get(fork.name))
        ignored = [feature for feature in featureset.items() if feature[0] not in asked]
        return PathExplanation(path[-1].label, ignored, path, dead_end)

    def _known_names(self) -> Collection[Name] | None:
        return SeenNames(self._nodes, self._training_sample)

    def _overview(self) -> Iterable[Block]:
        drawing = self.diagram(1)
        for depth in range(2, 7):
            if len((deeper := self.diagram(depth)).boxes) > 50:
                break
            drawing = deeper
        return [drawing]


class SeenNames(Collection[Name]):
    """The names that a tree asks for are too few to tell a wrong feature extractor by.

    So these add the names in a sample of the training featuresets; without one, there are none.
    """

    def __init__(self, nodes: Nodes, sample: Sequence[Featureset]) -> None:
        self._groups = [*sample, nodes.names] if sample else []

    def __iter__(self) -> Iterator[Name]:
        return chain.from_iterable(self._groups)

    def __contains__(self, name: object) -> bool:
        return any(name in group for group in self._groups)

    def __len__(self) -> int:
        return sum(map(len, self._groups))


def unzipped(labeled_featuresets: LabeledFeaturesets) -> tuple[list[Featureset], list[Label]]:
    """The featuresets and the labels of at least one example."""
    examples = read_pairs(labeled_featuresets)
    if not examples:
        raise ValueError("There are no examples. Pass at least one (featureset, label) pair.")
    checks.check_examples(examples[:1])
    try:
        return [featureset for featureset, _ in examples], [label for _, label in examples]
    except checks.SLIPS:
        checks.check_examples(examples)
        raise


def _limit(option: str, most: int | None) -> float:
    if most is None:
        return math.inf
    check_number(option, most, at_least=1, whole=True)
    return most
