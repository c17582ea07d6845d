"""Going back over a grown tree to show the stumps that were weighed at each node."""

from collections.abc import Iterator

from nltkclf.core.types import Array
from nltkclf.display.text import printable
from nltkclf.models.trees.search.best import Search
from nltkclf.models.trees.search.level import Level
from nltkclf.models.trees.showing.records import Branch, Step, Steps, counted
from nltkclf.models.trees.showing.rivals import Rivals, RivalStumps
from nltkclf.models.trees.trained.conditions import Condition
from nltkclf.models.trees.trained.nodes import Nodes

RIVALS_KEPT = 5


def retrace(search: Search, nodes: Nodes, levels: list[Level], ends: Array) -> Steps:
    """``levels`` has the examples of the ``nodes``; ``ends`` marks those that pruning cut."""
    places = [(level, node) for level in levels for node in range(level.nodes)]
    steps, is_pruned = [], ends.copy()
    paths: dict[int, list[Condition]] = {}
    for node, _ in nodes.descend():
        if not nodes.is_leaf[node]:
            parent = nodes.parent[node]
            paths[node] = [*paths[parent], nodes.condition(node)] if node else []
            is_pruned[node] |= is_pruned[parent]
            level, place = places[node]
            rows = level.rows[level.node == place]
            rivals = Rivals.found(search, rows).evidence(search.labels, search.criterion)
            stumps = RivalStumps(**vars(rivals.top(RIVALS_KEPT, None, 0))).stumps
            steps.append(Step(paths[node], stumps, bool(is_pruned[node])))
    return Steps(steps)


def commentary(search: Search, nodes: Nodes, ends: Array) -> Iterator[str]:
    """A line for each node that was split."""
    for node, depth in nodes.descend():
        if children := nodes.children(node):
            own, name = Branch.at(nodes, search.labels, node), nodes.names[children[0]]
            line = f"{own.question} ({counted(own.counts)}): ask {name}"
            yield "  " * depth + printable(line) + (", later pruned" if ends[node] else "")
