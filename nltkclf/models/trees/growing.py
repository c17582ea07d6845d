"""Growing a tree from the top down, a whole level at a time."""

import numpy as np

from nltkclf.core.matrices import csr, starts_of
from nltkclf.core.numbering import distinct
from nltkclf.core.types import Array
from nltkclf.models.trees.criteria import x_log_x
from nltkclf.models.trees.search.best import Search
from nltkclf.models.trees.search.level import Level
from nltkclf.models.trees.search.questions import EQUAL, KINDS, OTHER, branch_code
from nltkclf.models.trees.trained.nodes import Nodes

# With this many values that a node saw just once, it learns a branch for values never seen.
ENOUGH_RARE_VALUES = 5
# Near the root, a question that saves nothing may still lead to better ones, as in p xor q.
# Below this depth, a hasty path ends at a question that sets just one example apart,
_DEEP = 8
# or after this many questions in a row that save no more than one error each.
_PATIENCE = 6


def grow(
    search: Search, min_entropy: float, max_depth: float, min_support: float, hasty: bool
) -> tuple[Nodes, list[Level]]:
    """Give each open node its best test, send its examples down the branches, and repeat.

    As in NLTK, a node stays open if its entropy and its parent's size are above the cutoffs.
    ``hasty`` gives up on deep paths that pruning is all but sure to cut. Also gives the levels,
    whose nodes in turn are the tree's.
    """
    level, first = Level.root(search.y), 0  # the deepest nodes, and the number of their first
    levels, idle = [level], np.zeros(1)
    parents, branches, thresholds = ([np.zeros(0, np.intp)] for _ in range(3))
    while len(levels) <= max_depth and len(level.rows) and len(search.labels) > 1:
        branch, threshold = search.split(level, search.tests(level))
        if branch.max() < 0:
            break
        children, parent, branch = _children(search, level, branch)
        parents.append(first + parent)
        branches.append(branch)
        thresholds.append(threshold[parent])

        entropy = -children.per_node(x_log_x(children.shares))
        is_open = (entropy > min_entropy) & (level.sizes[parent] > min_support)
        if hasty and len(levels) > _DEEP:
            saved = level.errors - np.bincount(parent, children.errors, level.nodes)
            idle = ((idle + 1) * (saved <= 1))[parent]
            is_open &= (idle < _PATIENCE) & (children.sizes < level.sizes[parent] - 1)
        children.keep_open(is_open)
        level, first = children, first + level.nodes
        levels.append(level)
    counts = csr(
        np.concatenate([one.totals for one in levels]),
        np.concatenate([one.label_of_pair for one in levels]),
        starts_of(np.concatenate([np.bincount(one.node_of_pair) for one in levels])),
        len(search.labels),
    )
    parent, branch = np.concatenate(parents), np.concatenate(branches)
    grown = parent, branch, np.concatenate(thresholds), counts
    return Nodes.learned(search.vocabulary, search.labels, *grown), levels


def _children(search: Search, level: Level, branch: Array) -> tuple[Level, Array, Array]:
    """The next level, from each example's branch; then each child's parent and branch.

    Values seen once are the best guide to values never seen (Good and Turing's insight). Where a
    node has enough of them, their examples also go down a catch-all branch, which grows on.
    """
    vocabulary, moving = search.vocabulary, branch >= 0
    rows, node, branch = level.rows[moving], level.node[moving], branch[moving]
    codes = len(vocabulary) * KINDS
    keys, child = distinct(node * codes + branch, level.nodes * codes)
    is_single = np.bincount(child) == 1
    if is_single.sum() >= ENOUGH_RARE_VALUES:
        is_rare = is_single[child] & (branch % KINDS == EQUAL)
        rare = np.bincount(node, is_rare, level.nodes)
        is_rare &= ((rare >= ENOUGH_RARE_VALUES) & (rare < level.sizes))[node]
        name = vocabulary.name_of[branch[is_rare] // KINDS]
        other = node[is_rare] * codes + branch_code(vocabulary.name_starts[name], OTHER)
        keys, child = distinct(np.append(keys[child], other), level.nodes * codes)
        rows = np.append(rows, rows[is_rare])
    parent, branch = np.divmod(keys, codes)
    return Level(rows, child.astype(np.intp), search.y, len(search.labels)), parent, branch
