"""Informative features from branches: a feature is shown by its most telling branch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nltkclf.core.informative import Evidence, InformativeFeature
from nltkclf.core.labels import Labels
from nltkclf.core.matrices import dense_rows, row_of_entries
from nltkclf.core.numbering import number
from nltkclf.core.types import Array, Name, Sparse, Value
from nltkclf.core.vocabulary import spelling
from nltkclf.models.trees.search.level import best_of_groups
from nltkclf.models.trees.search.questions import ABOVE, EQUAL
from nltkclf.models.trees.trained.conditions import Condition
from nltkclf.models.trees.trained.nodes import Nodes


class Branches(NamedTuple):
    """Branches, the counts in them, and the counts at the nodes that they leave."""

    names: Sequence[Name]
    kinds: Array
    values: Sequence[Value]
    counts: Sparse
    parent: Array  # a row of ``parent_counts``
    parent_counts: Sparse


def branch_evidence(
    labels: Labels, measure: str, strength: Array, group: Array, branches: Branches
) -> Evidence:
    """A candidate per ``group`` of branches: the branch in which a label most exceeds its share."""
    names, kinds, values, counts, parent, parent_counts = branches
    branch, label = row_of_entries(counts.indptr), counts.indices
    sizes, parent_sizes = counts.sum(axis=1), parent_counts.sum(axis=1)
    above = np.ravel(parent_counts[parent[branch], label]) if len(branch) else 0
    excess = counts.data - sizes[branch] * above / parent_sizes[parent[branch]]

    value_ids, different = number(values)
    is_stated = np.array([value not in (None, False) for value in different], bool)[value_ids]
    is_stated = (is_stated & (kinds == EQUAL)) | (kinds == ABOVE)
    alphabet = np.argsort(np.argsort(np.array(list(map(spelling, different)), object)))[value_ids]
    precedence = -np.argsort(labels.preference)[label]
    keys = (is_stated[branch], excess.round(6), sizes[branch], precedence, -alphabet[branch])
    cell = best_of_groups(group[branch], *keys)
    telling, favoured = branch[cell], label[cell]

    def feature(at: int) -> tuple[Name, Value]:
        one = telling[at]
        return names[one], values[one] if kinds[one] == EQUAL else True

    def record(at: int) -> InformativeFeature:
        one = telling[at : at + 1]
        own, around = dense_rows(counts, one)[0], dense_rows(parent_counts, parent[one])[0]
        shortfall = around * own.sum() / around.sum() - own
        shortfall[favoured[at]] = -np.inf
        test = "" if kinds[one[0]] == EQUAL else "is present"
        if kinds[one[0]] == ABOVE:
            test = Condition(None, ">", values[one[0]]).test
        sides = labels[favoured[at]], labels[labels.best(shortfall)]
        seen = labels.named(own.astype(int))
        return InformativeFeature(*feature(at), *sides, float(strength[at]), seen, test)

    return Evidence(measure, strength, favoured, sizes[telling], feature, record)


def summed_by_name(nodes: Nodes, labels: Labels, measure: str, worth: Array) -> Evidence:
    """The features that the nodes ask for, ranked by the sum of those nodes' ``worth``."""
    below = np.flatnonzero(worth[nodes.parent[1:]] > 1e-12) + 1
    if nodes.counts is None or not len(below):
        return Evidence.of(measure, [], labels)
    names, values = ([every[node] for node in below] for every in (nodes.names, nodes.values))
    group, parent = number(names)[0], nodes.parent[below]
    strength = np.bincount(group, worth[parent] / np.bincount(parent)[parent])
    branches = Branches(
        names, nodes.kinds[below], values, nodes.counts[below], parent, nodes.counts
    )
    return branch_evidence(labels, measure, strength, group, branches)
