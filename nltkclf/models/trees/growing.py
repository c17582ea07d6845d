"""Growing a tree from the top down, a whole level at a time."""

from dataclasses import dataclass

import numpy as np

from nltkclf.core.matrices import csr, starts_of
from nltkclf.core.numbering import distinct
from nltkclf.core.types import Array
from nltkclf.models.trees.criteria import x_log_x
from nltkclf.models.trees.level import Level
from nltkclf.models.trees.nodes import Nodes
from nltkclf.models.trees.questions import EQUAL, KINDS, OTHER, branch_code
from nltkclf.models.trees.search import Search

# With this many values that a node saw just once, it learns a branch for values never seen.
ENOUGH_RARE_VALUES = 5


@dataclass(frozen=True)
class Cutoffs:
    """When to stop, with NLTK's meanings. The root is split whatever its entropy and size."""

    entropy: float  # a node with no more than this is a leaf
    depth: float  # the most questions on any path
    support: float  # the branches of a node with no more examples than this are leaves
    peeling: float  # from this depth on, so are those of a test that sets only one example apart


def grow(search: Search, cutoffs: Cutoffs) -> tuple[Nodes, list[Level]]:
    """Give each open node its best test, send its examples down the branches, and repeat.

    Also gives the levels, whose nodes in turn are the tree's.
    """
    y, labels = search.y, len(search.labels)
    level, numbers = Level.root(y), np.zeros(1, np.intp)  # the open nodes, and their numbers
    parents, branches, thresholds = [numbers[:0]], [numbers[:0]], [np.zeros(0)]
    levels, made, depth = [level], 1, 0
    while depth < cutoffs.depth and labels > 1:
        branch, threshold = search.split(level, search.score(search.tests(level)))
        moving = branch >= 0
        if not moving.any():
            break
        rows, child, parent, branch = _children(search, level, moving, branch)
        children = Level(rows, child, y, labels)
        parents.append(numbers[parent])
        branches.append(branch)
        thresholds.append(threshold[parent])
        levels.append(children)

        is_mixed = np.bincount(children.node_of_pair) > 1
        entropy = -children.per_node(x_log_x(children.shares))
        is_open = is_mixed & (entropy > cutoffs.entropy) & (level.sizes[parent] > cutoffs.support)
        if depth >= cutoffs.peeling:
            is_open &= children.sizes < level.sizes[parent] - 1
        if not is_open.any():
            break
        going_on = is_open[child]
        level = Level(rows[going_on], (is_open.cumsum() - 1)[child[going_on]], y, labels)
        numbers, made, depth = made + is_open.nonzero()[0], made + children.nodes, depth + 1
    counts = csr(
        np.concatenate([one.totals for one in levels]),
        np.concatenate([one.label_of_pair for one in levels]),
        starts_of(np.concatenate([np.bincount(one.node_of_pair) for one in levels])),
        labels,
    )
    parent, branch = np.concatenate(parents), np.concatenate(branches)
    grown = parent, branch, np.concatenate(thresholds), counts
    return Nodes.learned(search.vocabulary, search.labels, *grown), levels


def _children(
    search: Search, level: Level, moving: Array, branch: Array
) -> tuple[Array, Array, Array, Array]:
    """The examples that move down and the child of each; then each child's parent and branch.

    Values seen once are the best guide to values never seen (Good and Turing's insight). Where a
    node has enough of them, their examples also go down a catch-all branch, which grows on.
    """
    vocabulary = search.vocabulary
    rows, node, branch = level.rows[moving], level.node[moving], branch[moving]
    codes, code = distinct(branch, len(vocabulary) * KINDS)
    keys, child = distinct(node * len(codes) + code, level.nodes * len(codes))
    if len(keys) > ENOUGH_RARE_VALUES:
        is_rare = (np.bincount(child) == 1)[child] & (branch % KINDS == EQUAL)
        rare = np.bincount(node, is_rare, level.nodes)
        is_rare &= ((rare >= ENOUGH_RARE_VALUES) & (rare < level.sizes))[node]
        if is_rare.any():
            name = vocabulary.name_of[branch[is_rare] // KINDS]
            other = branch_code(vocabulary.name_starts[name], OTHER)
            rows, node = np.append(rows, rows[is_rare]), np.append(node, node[is_rare])
            branch = np.append(branch, other)
            codes, code = distinct(branch, len(vocabulary) * KINDS)
            keys, child = distinct(node * len(codes) + code, level.nodes * len(codes))
    parent, code = np.divmod(keys, len(codes))
    return rows, child.astype(np.intp), parent, codes[code]
