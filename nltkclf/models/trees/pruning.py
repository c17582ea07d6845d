"""Pruning: from the bottom up, a subtree becomes a leaf unless it makes fewer errors than one.

The ways differ only in how they count errors. Each marks the nodes that are to be leaves.
"""

import numpy as np
from scipy.special import betaincinv

from nltkclf.core.dataset import Dataset
from nltkclf.core.matrices import row_of_entries
from nltkclf.core.types import Array
from nltkclf.models.trees.search.level import group_max
from nltkclf.models.trees.trained.nodes import Nodes

WAYS = ("leave_one_out", "cost_complexity", "pessimistic")
# Up to this many examples, as in a truth table, an exception cannot be told from noise.
TOO_FEW_TO_PRUNE = 32
# Up to this many, true rules often rest on an example or two, which leaving one out would cut.
TOO_FEW_TO_LEAVE_OUT = 200


def suited_to(data: Dataset) -> str | None:
    """The default: the more examples, the harder the pruning."""
    if len(data) <= max(TOO_FEW_TO_PRUNE, 2 * len(data.labels)):
        return None
    return "cost_complexity" if len(data) <= TOO_FEW_TO_LEAVE_OUT else "leave_one_out"


def leaves_by(way: str | None, nodes: Nodes, confidence: float) -> Array:
    """By an estimate of each node's errors as a leaf, and a charge for each question."""
    if not way:
        return np.zeros(len(nodes), bool)
    assert nodes.counts is not None
    node, counts = row_of_entries(nodes.counts.indptr), nodes.counts.data
    is_own = nodes.counts.indices == nodes.label[node]
    right, runner_up = counts[is_own], group_max(counts * ~is_own, node, len(nodes))
    if way == "leave_one_out":  # each example is labelled by the others in its leaf
        wins_ties = nodes.label == nodes.label[nodes.parent]
        still_leads = right - 1 + wins_ties > runner_up
        as_leaf, per_question = nodes.sizes - right * still_leads, 1.0
    elif way == "cost_complexity":  # Breiman and others' CART (1984)
        as_leaf, per_question = nodes.sizes - right, 0.5
    else:  # Quinlan's C4.5 (1993): a leaf is charged for the errors that it may hide
        as_leaf, per_question = pessimistic_errors(nodes.sizes, nodes.sizes - right, confidence), 0
    as_leaf[nodes.is_echo] = 0  # their examples are charged in the catch-all branch
    return _better_as_leaves(nodes, as_leaf, np.where(nodes.is_leaf, as_leaf, per_question))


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


def _better_as_leaves(nodes: Nodes, as_leaf: Array, own_cost: Array) -> Array:
    leaf, subtree, parent = as_leaf.tolist(), own_cost.tolist(), nodes.parent.tolist()
    for node in range(len(nodes) - 1, 0, -1):
        subtree[parent[node]] += min(leaf[node], subtree[node])
    return as_leaf <= np.array(subtree) + 1e-9
