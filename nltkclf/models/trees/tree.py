"""The decision tree: pick the best stump, then do the same for the examples in each branch.

    grow(examples):
        if they share one label, or a cutoff says stop: a leaf with the commonest label
        otherwise: the best test by the criterion, with grow(its examples) under each branch

A grown tree fits its training data too closely, so it is stopped early or pruned afterwards.

>>> from nltkclf import corpora
>>> print(DecisionTreeClassifier.train(corpora.weather()).pretty_format(width=40), end="")
outlook=overcast? ....... yes
outlook=rainy? .......... yes
  windy=False? .......... yes
  windy=True? ........... no
outlook=sunny? .......... no
  humidity=high? ........ no
  humidity=normal? ...... yes
"""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from nltkclf.core.dataset import Dataset, check_trainable, training_data
from nltkclf.core.errors import check_choice, check_number
from nltkclf.core.informative import UNSET, Evidence
from nltkclf.core.labels import Labels
from nltkclf.core.matrices import row_of_entries
from nltkclf.core.types import Array, Label, LabeledFeaturesets, Name, Numeric, Value
from nltkclf.models.trees import pruning
from nltkclf.models.trees.criteria import x_log_x
from nltkclf.models.trees.growing import grow
from nltkclf.models.trees.search.best import Search
from nltkclf.models.trees.search.values import FeatureValues
from nltkclf.models.trees.showing.evidence import summed_by_name
from nltkclf.models.trees.showing.records import Steps
from nltkclf.models.trees.showing.rivals import Rivals
from nltkclf.models.trees.showing.steps import commentary, retrace
from nltkclf.models.trees.stump import search_feature
from nltkclf.models.trees.trained.flowchart import Flowchart
from nltkclf.models.trees.trained.model import TreeModel, unzipped
from nltkclf.models.trees.trained.nodes import Nodes


class DecisionTreeClassifier(TreeModel):
    """A tree that is learned with ``train``, or built by hand as in NLTK.

    ``decisions`` maps each value of ``feature_name`` to a tree, or simply to a label. Any other
    value goes to ``default``, or else gets ``label``. With ``above``, the question is whether
    the feature is above that number, and the keys are ``True`` and ``False``.

    >>> long = DecisionTreeClassifier("male", "length", {True: "female", False: "male"}, above=5)
    >>> chart = DecisionTreeClassifier("male", "vowel", {True: "female", False: long})
    >>> chart.classify({"vowel": False, "length": 9})
    'female'
    """

    has_probabilities = False  # until it has training counts
    _steps: Steps | None = None

    def __init__(
        self,
        label: Label,
        feature_name: Name = None,
        decisions: Mapping[Value, Any] | None = None,
        default: Any = None,
        *,
        above: float | None = None,
    ) -> None:
        self._flowchart = Flowchart.written(label, feature_name, decisions, default, above)

    @classmethod
    def train(
        cls,
        labeled_featuresets: LabeledFeaturesets,
        entropy_cutoff: float | None = None,
        depth_cutoff: int | None = None,
        support_cutoff: int | None = None,
        binary: bool = False,
        feature_values: FeatureValues | None = None,
        verbose: bool = False,
        *,
        criterion: str = "agreement",
        prune: str | None = "auto",
        confidence: float | None = None,
        development: LabeledFeaturesets | None = None,
        numeric: Numeric = None,
        record: bool = False,
    ) -> DecisionTreeClassifier:
        """Grow a tree by ``criterion`` (see ``DecisionStumpClassifier``), then prune it.

        The cutoffs stop growth as in NLTK. ``prune`` is "leave_one_out", "cost_complexity",
        "pessimistic" (at ``confidence``, 0.25 by default) or ``None``; ``development`` examples
        prune it too. "auto" goes by the amount of data, and is ``None`` if there is a cutoff or a
        development set. ``record`` keeps the stumps weighed at each node, as ``steps``.
        """
        _check_options(entropy_cutoff, depth_cutoff, support_cutoff, prune, confidence)
        data = training_data(labeled_featuresets)
        skip_ids = criterion == "agreement" or bool(prune)  # or it is the textbook's whole tree
        if prune == "auto":
            own_ways = (entropy_cutoff, depth_cutoff, support_cutoff, development)
            prune = pruning.suited_to(data) if all(way is None for way in own_ways) else None
        hasty = prune == "leave_one_out" and criterion == "agreement"
        depth = math.inf if depth_cutoff is None else depth_cutoff
        search = Search(
            data,
            criterion,
            binary,
            numeric,
            feature_values=feature_values,
            skip_ids=skip_ids,
            min_count=1 + hasty,  # a question about one example never saves the error it costs
            more_to_ask=depth > 1,
        )
        nodes, levels = grow(search, entropy_cutoff or 0, depth, support_cutoff or 0, hasty)
        ends = pruning.leaves_by(prune, nodes, confidence or 0.25)
        if development is not None:
            ends |= cls._of(data.labels, nodes)._ends_by(development)
        if verbose:
            print(*commentary(search, nodes, ends), sep="\n")
        steps = retrace(search, nodes, levels, ends) if record else None
        return cls._of(data.labels, nodes.cut_below(ends), steps)._trained_on(data.featuresets)

    def pruned(self, development: LabeledFeaturesets) -> DecisionTreeClassifier:
        """A copy without the subtrees that save no errors on these held-out examples."""
        return self._of(self._labels, self._nodes.cut_below(self._ends_by(development)))

    @property
    def steps(self) -> Steps:
        """The best stumps at each node that was split."""
        if self._steps is None:
            raise AttributeError("This tree kept no steps. Train it with record=True.")
        return self._steps

    @classmethod
    def leaf(cls, labeled_featuresets: LabeledFeaturesets) -> DecisionTreeClassifier:
        """The tree of no questions, which gives the commonest label."""
        data = Dataset.of(labeled_featuresets)
        check_trainable(data.labels, has_features=True)  # it needs none
        return cls._best(Search(data, "accuracy", False, None, names=[]))

    @classmethod
    def stump(
        cls, feature_name: Name, labeled_featuresets: LabeledFeaturesets
    ) -> DecisionTreeClassifier:
        """The tree that asks only for this feature."""
        return cls.binary_stump(feature_name, UNSET, labeled_featuresets)

    @classmethod
    def binary_stump(
        cls, feature_name: Name, feature_value: Value, labeled_featuresets: LabeledFeaturesets
    ) -> DecisionTreeClassifier:
        """The tree that asks only whether this feature has this value."""
        data = training_data(labeled_featuresets)
        return cls._best(search_feature(data, feature_name, feature_value, "accuracy", False, None))

    @classmethod
    def best_stump(
        cls,
        feature_names: Collection[Name],
        labeled_featuresets: LabeledFeaturesets,
        verbose: bool = False,
    ) -> DecisionTreeClassifier:
        """The most accurate of the stumps on these features; a leaf if none beats one."""
        data = training_data(labeled_featuresets)
        search = Search(data, "accuracy", False, None, names=feature_names)
        return cls._best(search, verbose, or_leaf=True)

    @classmethod
    def best_binary_stump(
        cls,
        feature_names: Collection[Name],
        labeled_featuresets: LabeledFeaturesets,
        feature_values: FeatureValues,
        verbose: bool = False,
    ) -> DecisionTreeClassifier:
        """The most accurate of the yes/no stumps on these features and values."""
        data, tests = training_data(labeled_featuresets), feature_values
        search = Search(data, "accuracy", True, None, names=feature_names, feature_values=tests)
        return cls._best(search, verbose, or_leaf=True)

    @classmethod
    def _best(
        cls, search: Search, verbose: bool = False, or_leaf: bool = False
    ) -> DecisionTreeClassifier:
        rivals = Rivals.found(search)
        nodes = rivals.nodes(search.labels, rivals.best)
        if or_leaf and (nodes.label == nodes.label[0]).all():  # it saves no errors
            nodes = rivals.nodes(search.labels, -1)
        if verbose:
            print(*commentary(search, nodes, nodes.is_leaf), sep="\n")
        return cls._of(search.labels, nodes)

    @classmethod
    def _of(
        cls, labels: Labels, nodes: Nodes, steps: Steps | None = None
    ) -> DecisionTreeClassifier:
        tree = object.__new__(cls)
        tree._flattened, tree._steps = (labels, nodes), steps
        tree.has_probabilities = nodes.counts is not None
        nodes.forks  # noqa: B018 (made now, so that the first classify is as quick as any)
        return tree

    # A tree built by hand is flattened on first use, not again for every level put above it.

    @cached_property
    def _flattened(self) -> tuple[Labels, Nodes]:
        return self._flowchart.flattened()

    @cached_property
    def _labels(self) -> Labels:  # type: ignore[override]
        return self._flattened[0]

    @cached_property
    def _nodes(self) -> Nodes:  # type: ignore[override]
        return self._flattened[1]

    def _state(self) -> dict[str, Any]:
        return {"labels": list(self._labels), "nodes": self._nodes, "steps": self._steps}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> DecisionTreeClassifier:
        return cls._of(Labels(state["labels"]), state["nodes"], state["steps"])

    def _ends_by(self, development: LabeledFeaturesets) -> Array:
        featuresets, gold = unzipped(development)
        reached = [at for part in self._in_batches(self._reach_all, featuresets) for at in part]
        positions = [self._labels.position.get(label, -1) for label in gold]
        if max(positions) < 0:
            self._labels.require(gold[0])
        return pruning.by_development(self._nodes, reached, positions)

    def _find_evidence(self) -> Evidence:
        """Each node's gain, weighted by its share of the examples, summed by feature."""
        nodes, gain = self._nodes, np.zeros(self.size())
        if nodes.counts is not None:
            terms = np.bincount(row_of_entries(nodes.counts.indptr), x_log_x(nodes.counts.data))
            bits = x_log_x(nodes.sizes) - terms
            gain = (bits - np.bincount(nodes.parent[1:], bits[1:], len(nodes))) / nodes.sizes[0]
        return summed_by_name(nodes, self._labels, "gain", gain)


def _check_options(
    entropy: float | None,
    depth: int | None,
    support: int | None,
    prune: str | None,
    confidence: float | None,
) -> None:
    for option, cutoff in ("entropy", entropy), ("depth", depth), ("support", support):
        if cutoff is not None and cutoff != math.inf:
            check_number(f"{option}_cutoff", cutoff, at_least=0, whole=option != "entropy")
    check_choice("prune", prune or None, ("auto", *pruning.WAYS, None))
    if confidence is not None:
        check_number("confidence", confidence, above=0, below=1)
        if prune != "pessimistic":
            raise ValueError('confidence= is for C4.5\'s pruning, so it needs prune="pessimistic".')
