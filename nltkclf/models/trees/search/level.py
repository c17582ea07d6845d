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

# Above this many entries, a sparse product counts categories faster than sorting does.
_MANY_ENTRIES = 2**14


class Cells(NamedTuple):
    """How many examples of each pair give each answer. No zeros.

    The cells of one node and answer are adjacent.
    """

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

    @cached_property
    def errors(self) -> Array:
        """Per node, the examples that do not have its commonest label."""
        return self.sizes - group_max(self.totals, self.node_of_pair, self.nodes)

    def per_node(self, per_pair: Array) -> Array:
        return np.bincount(self.node_of_pair, per_pair)

    def ranking(self) -> tuple[Array, Array]:
        """The pairs by node, each node's commonest label first; and each pair's rank there."""
        order = np.lexsort((-self.totals, self.node_of_pair))
        return order, order.argsort() - self.node_of_pair.searchsorted(self.node_of_pair)

    def keep_open(self, is_open: Array) -> None:
        """Search on only in the nodes marked; the others keep their counts but no examples."""
        kept = is_open.take(self.node).nonzero()[0]
        self.rows, self.node, self.pair = self.rows[kept], self.node[kept], self.pair[kept]

    def tally(self, answers: Sparse, by_node: bool) -> Cells:
        """``X.T @ Y``, where ``X`` marks each example's answers and ``Y`` its pair.

        Sorted by node, answer and pair; without ``by_node``, answers may come before nodes.
        """
        first = answers.indptr.take(self.rows)
        lengths = answers.indptr.take(self.rows + 1) - first
        if not by_node and lengths.sum() > _MANY_ENTRIES:
            members = self.rows[stable_order(self.pair, len(self.totals))]
            starts = starts_of(np.bincount(self.pair))
            table = (csr(np.ones(len(members)), members, starts, len(self.y)) @ answers).tocsc()
            return Cells(row_of_entries(table.indptr), table.indices.astype(np.intp), table.data)
        # Each entry becomes one number, with the bits of its node, its answer and its label.
        first_pair = run_starts(self.node_of_pair)
        place = self.pair - first_pair.take(self.node)
        low, middle = int(place.max()).bit_length(), answers.shape[1].bit_length()
        kind = np.uint32 if self.nodes.bit_length() + middle + low <= 32 else np.int64
        keys = (self.node.astype(kind) << (middle + low) | place.astype(kind)).repeat(lengths)
        keys |= answers.indices.take(ranges(first, lengths)).astype(kind) << low
        keys.sort()
        starts = run_starts(keys)
        cells = keys.take(starts).astype(np.intp)
        examples = run_lengths(starts, len(keys)).astype(float)
        pair = first_pair.take(cells >> (middle + low)) + (cells & (2**low - 1))
        return Cells((cells >> low) & (2**middle - 1), pair, examples)


def ranges(first: Array, lengths: Array) -> Array:
    """Runs of consecutive numbers, one after another.

    >>> ranges(np.array([7, 2]), np.array([2, 3])).tolist()
    [7, 8, 2, 3, 4]
    """
    offsets = (first + lengths - lengths.cumsum()).repeat(lengths)
    return offsets + np.arange(len(offsets))


def stable_order(keys: Array, limit: int) -> Array:
    """What sorts ``keys``, all below ``limit``. NumPy sorts short integers in linear time."""
    return np.argsort(keys.astype(np.min_scalar_type(limit)), kind="stable")


def run_starts(*keys: Array) -> Array:
    """Where each run of equal keys starts."""
    is_new = np.zeros(len(keys[0]), bool)
    is_new[:1] = True
    for key in keys:
        is_new[1:] |= key[1:] != key[:-1]
    return is_new.nonzero()[0]


def run_lengths(starts: Array, total: int) -> Array:
    return np.concatenate([starts[1:], [total]]) - starts


def runs(*keys: Array) -> tuple[Array, Array]:
    """Where each run of equal keys starts, and the run that each item is in.

    >>> [part.tolist() for part in runs(np.array([4, 4, 7, 4]))]
    [[0, 2, 3], [0, 0, 1, 2]]
    """
    starts, total = run_starts(*keys), len(keys[0])
    run = np.arange(len(starts))
    return starts, run if len(starts) == total else run.repeat(run_lengths(starts, total))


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
