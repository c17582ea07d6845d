"""All the nodes at one depth, searched together so that NumPy gets long arrays."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from nltkclf.core.matrices import csr, row_of_entries, starts_of
from nltkclf.core.numbering import distinct
from nltkclf.core.types import Array, Sparse

# A term of a sum over labels, from counts and the (node, label) pairs that they belong to.
Term = Callable[[Array, Any], Array]


class Cells(NamedTuple):
    """How many examples of each pair give each answer. Sorted by answer, then pair; no zeros."""

    answer: Array
    pair: Array
    examples: Array


class Level:
    """Example ``rows[i]`` is in node ``node[i]``. ``y`` has every training example's label.

    Labels are counted per *pair*: a node with a label that occurs in it. So a node with two
    labels costs the same whether the data has two or two thousand.
    """

    def __init__(self, rows: Array, node: Array, y: Array, labels: int) -> None:
        self.rows, self.node, self.y = rows, node, y
        self.nodes = int(node.max()) + 1
        keys, self.pair = distinct(node * labels + y[rows], self.nodes * labels)
        self.node_of_pair, self.label_of_pair = np.divmod(keys, labels)
        self.weigh(np.bincount(self.pair).astype(float))

    @classmethod
    def root(cls, y: Array, rows: Array | None = None) -> "Level":
        """One node, with all the examples or these."""
        rows = np.arange(len(y)) if rows is None else rows
        return cls(rows, np.zeros(len(rows), np.intp), y, int(y.max()) + 1)

    def weigh(self, totals: Array) -> None:
        """Take these as the pairs' counts."""
        self.totals = totals
        self.sizes = self.per_node(self.totals)
        self.shares = self.totals / self.sizes[self.node_of_pair]

    def per_node(self, per_pair: Array) -> Array:
        return np.bincount(self.node_of_pair, per_pair)

    def terms(self, term: Term) -> Array:
        """``term`` for each pair as a whole."""
        return term(self.totals, slice(None))

    def ranking(self) -> tuple[Array, Array]:
        """The pairs by node, each node's commonest label first; and each pair's rank there."""
        order = np.lexsort((-self.totals, self.node_of_pair))
        return order, order.argsort() - self.node_of_pair.searchsorted(self.node_of_pair)

    def tally(self, answers: Sparse) -> Cells:
        """``X.T @ Y``, where ``X`` marks each example's answers and ``Y`` its pair."""
        table = (self._members @ answers).tocsc()
        return Cells(row_of_entries(table.indptr), table.indices.astype(np.intp), table.data)

    @cached_property
    def node_of_example(self) -> Array:
        """For every training example; -1 for one that is not in this level."""
        node = np.full(len(self.y), -1)
        node[self.rows] = self.node
        return node

    @cached_property
    def _members(self) -> Sparse:
        members = self.rows[stable_order(self.pair, len(self.totals))]
        return csr(np.ones(len(members)), members, starts_of(np.bincount(self.pair)), len(self.y))


def stable_order(keys: Array, limit: int) -> Array:
    """What sorts ``keys``, all below ``limit``. NumPy sorts short integers in linear time."""
    return np.argsort(keys.astype(np.min_scalar_type(limit)), kind="stable")


def runs(*keys: Array) -> tuple[Array, Array]:
    """Where each run of equal keys starts, and the run that each item is in.

    >>> [part.tolist() for part in runs(np.array([4, 4, 7, 4]))]
    [[0, 2, 3], [0, 0, 1, 2]]
    """
    is_new = np.zeros(len(keys[0]), bool)
    for key in keys:
        is_new[1:] |= key[1:] != key[:-1]
    run = is_new.astype(np.intp).cumsum()
    is_new[:1] = True
    return is_new.nonzero()[0], run


def group_max(values: Array, group: Array, groups: int) -> Array:
    """The highest of each group's values, or ``-inf``."""
    highest = np.full(groups, -np.inf)
    np.maximum.at(highest, group, values)
    return highest


def best_of_groups(group: Array, *keys: Array) -> Array:
    """For each group that occurs, the item with the highest keys (the first key counts most).

    >>> best_of_groups(np.array([0, 0, 1]), np.array([2.0, 5.0, 1.0])).tolist()
    [1, 2]
    """
    items, groups = np.arange(len(group)), int(group.max(initial=-1)) + 1
    for key in (*keys, -items):
        values, own = key[items].astype(float), group[items]
        items = items[values == group_max(values, own, groups)[own]]
    return items[np.argsort(group[items])]
