"""A tree as flat lists, so that no depth is too great to walk, print or store."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from nltkclf.core.checks import FLOATS, LARGEST_QUANTITY, NUMBERS
from nltkclf.core.labels import Labels
from nltkclf.core.matrices import dense_rows, row_of_entries
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Array, Featureset, Name, Sparse, Value
from nltkclf.core.vocabulary import ONE, Vocabulary, spelling
from nltkclf.models.trees.search.level import best_of_groups
from nltkclf.models.trees.search.questions import (
    ABOVE,
    ABSENT,
    AT_MOST,
    EQUAL,
    KINDS,
    NO_NUMBER,
    NOT_ABOVE,
    OTHER,
)
from nltkclf.models.trees.trained.conditions import Condition, is_missing

_OPERATORS = {EQUAL: "==", AT_MOST: "<=", ABOVE: ">", NOT_ABOVE: "not >"}
_READING_ORDER = {EQUAL: 0, AT_MOST: 0, NOT_ABOVE: 0, ABOVE: 1, OTHER: 2, NO_NUMBER: 2}


class Fork(dict[Value, int]):
    """A question, as a dict from each value (and ``None``) to the next node; or else ``other``."""

    __slots__ = ("name", "other")
    name: Name
    other: int

    def __missing__(self, value: Value) -> int:
        if isinstance(value, FLOATS) and is_missing(self.name, value):
            return self[None]
        return self.other


class ThresholdFork(Fork):
    """Sends numbers ``low`` or ``high``, and what is no number to ``other``."""

    __slots__ = ("high", "low", "threshold")
    threshold: float
    low: int
    high: int

    def __missing__(self, value: Value) -> int:
        if type(value) not in (float, int) or not abs(value) <= LARGEST_QUANTITY:
            if not isinstance(value, NUMBERS) or is_missing(self.name, value):
                return self.other
            value = float(value)
        return self.high if value > self.threshold else self.low


@dataclass(eq=False, repr=False)
class Nodes(Persistent):
    """Node 0 is the root. Every other comes after its ``parent``, which asks for ``names[node]``
    and sends an example here by ``kinds[node]`` and ``values[node]``.

    ``label`` holds positions in the model's labels. ``counts`` has a row per node and a column
    per label; a tree built by hand has none.
    """

    parent: Array
    names: list[Name]
    kinds: Array
    values: list[Value]
    label: Array
    counts: Sparse | None

    @classmethod
    def learned(
        cls,
        vocabulary: Vocabulary,
        labels: Labels,
        parent: Array,
        branch: Array,
        threshold: Array,
        counts: Sparse,
    ) -> "Nodes":
        """From the branch and threshold of every node below the root, and all nodes' counts."""
        names, kinds, values = spell_out(vocabulary, branch, threshold)
        parent, label = np.append(0, parent), np.zeros(counts.shape[0], np.intp)
        nodes = cls(parent, [None, *names], np.append(OTHER, kinds), [None, *values], label, counts)
        node, seen = row_of_entries(counts.indptr), counts.indices
        precedence = -np.argsort(labels.preference)[seen]
        above = nodes.parent_counts
        likeliest = best_of_groups(node, counts.data, above, nodes.rows([0])[0][seen], precedence)
        label[:] = seen[likeliest]
        return nodes

    def __len__(self) -> int:
        return len(self.parent)

    # Walking

    @cached_property
    def forks(self) -> list[Fork | None]:
        """Each node's question. A value with no branch leads to ``~node``, where the walk ends."""
        forks: list[Fork | None] = [None] * (2 * len(self))
        branches = zip(range(len(self)), self.parent.tolist(), self.kinds.tolist(), self.values)
        next(branches)
        for node, parent, kind, value in branches:
            fork = forks[parent]
            if fork is None:
                fork = forks[parent] = Fork() if kind in (EQUAL, OTHER) else ThresholdFork()
                fork.name, fork.other = self.names[node], ~parent
            if kind == EQUAL:
                fork[value] = node
            elif kind in (OTHER, NO_NUMBER, NOT_ABOVE):
                fork.other = node
            if isinstance(fork, ThresholdFork):
                fork.threshold = value
                fork.high = node if kind == ABOVE else getattr(fork, "high", node)
                fork.low = node if kind in (AT_MOST, NOT_ABOVE) else getattr(fork, "low", node)
        for fork in forks[: len(self)]:
            if fork is not None:
                fork.setdefault(None, fork.other)
        return forks

    def reach(self, featureset: Featureset) -> int:
        """The last node on a featureset's way down."""
        forks, get, node = self.forks, featureset.get, 0
        while (fork := forks[node]) is not None:
            node = fork[get(fork.name)]
        return node if node >= 0 else ~node

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        line = [node]
        while line[-1]:
            line.append(int(self.parent[line[-1]]))
        return line[::-1]

    def children(self, node: int) -> list[int]:
        """In NLTK's order of values, or from low to high; and the catch-all last."""

        def place(child: int) -> tuple[int, bool, str, str]:
            kind, value = self.kinds[child], self.values[child]
            is_flag = value in (None, False, True)
            return _READING_ORDER[kind], is_flag, str(value).lower(), spelling(value)

        order, starts = self._by_parent
        return sorted(order[starts[node] : starts[node + 1]].tolist(), key=place)

    def descend(self, depth: float = math.inf) -> Iterator[tuple[int, int]]:
        """Each node down to ``depth``, with its own depth, in reading order."""
        waiting = [(0, 0)]
        while waiting:
            node, level = waiting.pop()
            yield node, level
            if level < depth and not self.is_leaf[node]:
                waiting += [(child, level + 1) for child in reversed(self.children(node))]

    def condition(self, node: int) -> Condition:
        """What an example must meet to come here from the parent."""
        name, kind = self.names[node], self.kinds[node]
        if kind == NO_NUMBER:
            return Condition(name, "not >", -math.inf)
        if kind != OTHER:
            return Condition(name, _OPERATORS[kind], self.values[node])
        taken = [self.values[one] for one in self.children(self.parent[node]) if one != node]
        if len(taken) == 1:
            return Condition(name, "!=", taken[0])
        return Condition(name, "not in", frozenset(taken))

    @cached_property
    def is_leaf(self) -> Array:
        return np.bincount(self.parent[1:], minlength=len(self)) == 0

    @cached_property
    def descendants(self) -> list[int]:
        below, parent = [0] * len(self), self.parent.tolist()
        for node in range(len(self) - 1, 0, -1):
            below[parent[node]] += below[node] + 1
        return below

    @cached_property
    def _by_parent(self) -> tuple[Array, Array]:
        order = np.argsort(self.parent[1:], kind="stable") + 1
        return order, self.parent[order].searchsorted(np.arange(len(self) + 1))

    # Counts

    @cached_property
    def sizes(self) -> Array:
        return np.bincount(row_of_entries(self._counts.indptr), self._counts.data, len(self))

    @cached_property
    def parent_counts(self) -> Array:
        """For each stored count, the same label's count in the node above."""
        node, (_, labels) = row_of_entries(self._counts.indptr), self._counts.shape
        seen = self._counts.indices
        cell = (node * labels + seen).searchsorted(self.parent[node] * labels + seen)
        return self._counts.data[cell]

    @cached_property
    def is_echo(self) -> Array:
        """The leaves of one example whose parent's catch-all branch has that example too."""
        excess = np.bincount(self.parent[1:], self.sizes[1:], len(self)) - self.sizes
        return (excess[self.parent] > 0.5) & (self.sizes == 1) & (self.kinds == EQUAL)

    def rows(self, nodes: Array | list[int]) -> Array:
        """These nodes' counts of every label."""
        return dense_rows(self._counts, np.asarray(nodes))

    @property
    def _counts(self) -> Sparse:
        assert self.counts is not None
        return self.counts

    def cut_below(self, ends: Array) -> "Nodes":
        """The tree in which the nodes marked in ``ends`` are leaves."""
        keep, goes_on = [True] * len(self), (~ends).tolist()
        for node, parent in enumerate(self.parent.tolist()[1:], 1):
            keep[node] = keep[parent] and goes_on[parent]
        kept = np.flatnonzero(keep)
        return Nodes(
            kept.searchsorted(self.parent[kept]),
            list(compress(self.names, keep)),
            self.kinds[kept],
            list(compress(self.values, keep)),
            self.label[kept],
            None if self.counts is None else self.counts[kept],
        )


def smoothed(root: Array, parent: Array, counts: Array) -> Array:
    """A node's shares after adding one example, divided among the labels as in its parent.

    The parent's shares are smoothed in the same way by the root's, so none is zero.
    """
    shares = root / root.sum()
    for own in (parent, counts):
        shares = (own + shares) / (own.sum(axis=-1, keepdims=True) + 1)
    return shares


def spell_out(
    vocabulary: Vocabulary, branch: Array, threshold: Array
) -> tuple[list[Name], Array, list[Value]]:
    """The names, kinds and values that numbered branches stand for."""
    column, kinds = np.divmod(branch, KINDS)
    name, value = vocabulary.name_of[column], vocabulary.value_of[column]
    values = np.fromiter(map(vocabulary.values.__getitem__, value.tolist()), object, len(value))
    is_bool = (value <= ONE) & vocabulary.is_flag[name]
    values[is_bool] = value[is_bool] == ONE
    values[kinds != EQUAL] = None
    values[~np.isnan(threshold)] = threshold[~np.isnan(threshold)]
    names = list(map(vocabulary.names.__getitem__, name.tolist()))
    return names, np.where(kinds == ABSENT, EQUAL, kinds), values.tolist()
