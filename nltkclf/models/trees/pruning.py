"""Pruning: from the bottom up, a subtree becomes a leaf unless it makes fewer errors than one.

The ways differ only in how they count errors. Each marks the nodes that are to be leaves.
"""

import numpy as np
from scipy.special import betaincinv

from nltkclf.core.matrices import row_of_entries
from nltkclf.core.types import Array
from nltkclf.models.trees.level import group_max
from nltkclf.models.trees.nodes import Nodes


def by_leave_one_out(nodes: Nodes) -> Array:
    """Each training example is labelled by the others in its leaf; a question costs one error."""
    first, second = _leading_counts(nodes)
    wins_ties = nodes.label == nodes.label[nodes.parent]
    still_leads = (first - 1 > second) | ((first - 1 == second) & wins_ties)
    return _by_estimate(nodes, nodes.sizes - first * still_leads, per_question=1)


def by_cost_complexity(nodes: Nodes) -> Array:
    """The errors on the training examples, and half an error per question (Breiman's CART)."""
    return _by_estimate(nodes, nodes.sizes - _leading_counts(nodes)[0], per_question=0.5)


def by_pessimism(nodes: Nodes, confidence: float) -> Array:
    """Leaves are charged for the errors that they may hide (Quinlan, "C4.5", 1993)."""
    errors = nodes.sizes - _leading_counts(nodes)[0]
    return _by_estimate(nodes, pessimistic_errors(nodes.sizes, errors, confidence), per_question=0)


def by_development(nodes: Nodes, reached: list[int], gold: list[int]) -> Array:
    """By held-out examples that end at the nodes ``reached`` and have the labels ``gold``."""
    node, label = np.array(reached), np.array(gold)
    ending_here = np.bincount(node, nodes.label[node] != label, len(nodes))
    as_leaf = ending_here.copy()
    while node.any():
        node, label = nodes.parent[node[node > 0]], label[node > 0]
        as_leaf += np.bincount(node, nodes.label[node] != label, len(nodes))
    return _better_as_leaves(nodes, as_leaf, ending_here)


def pessimistic_errors(examples: Array, errors: Array, confidence: float) -> Array:
    """The errors at the rate that gives as few as these only with probability ``confidence``.

    >>> pessimistic_errors(np.array([6, 9, 1]), np.array([0, 0, 0]), 0.25).round(2).tolist()
    [1.24, 1.28, 0.75]
    """
    cases, case = np.unique(examples + 1j * errors, return_inverse=True)  # most nodes are alike
    return examples * betaincinv(cases.imag + 1, cases.real - cases.imag, 1 - confidence)[case]


def _leading_counts(nodes: Nodes) -> tuple[Array, Array]:
    """Each node's count of its own label, and of the runner-up."""
    assert nodes.counts is not None
    node, counts = row_of_entries(nodes.counts.indptr), nodes.counts.data
    is_own = nodes.counts.indices == nodes.label[node]
    return counts[is_own], group_max(counts * ~is_own, node, len(nodes))


def _by_estimate(nodes: Nodes, as_leaf: Array, per_question: float) -> Array:
    as_leaf[nodes.is_echo] = 0  # their examples are charged in the catch-all branch
    return _better_as_leaves(nodes, as_leaf, np.where(nodes.is_leaf, as_leaf, per_question))


def _better_as_leaves(nodes: Nodes, as_leaf: Array, own_cost: Array) -> Array:
    leaf, subtree, parent = as_leaf.tolist(), own_cost.tolist(), nodes.parent.tolist()
    for node in range(len(nodes) - 1, 0, -1):
        subtree[parent[node]] += min(leaf[node], subtree[node])
    return as_leaf <= np.array(subtree) + 1e-9
