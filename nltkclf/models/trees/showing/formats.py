"""A tree as an outline, as pseudocode, as a diagram and as an ``nltk.Tree``.

Wherever a subtree is too deep to show, the cut is marked and no label is claimed for it.
"""

from collections.abc import Iterator

from nltk.tree import Tree

from nltkclf.core.labels import Labels
from nltkclf.display.text import printable, width
from nltkclf.display.tree import Box, Diagram
from nltkclf.models.trees.search.questions import EQUAL, OTHER
from nltkclf.models.trees.showing.records import Branch, counted, largest
from nltkclf.models.trees.trained.nodes import Nodes


def outline(nodes: Nodes, labels: Labels, columns: int, prefix: str, depth: float) -> Iterator[str]:
    """The lines of ``pretty_format``, in NLTK's layout."""
    for node, level in _shown(nodes, depth):
        if not node:
            test = ""
        elif nodes.kinds[node] == EQUAL:
            test = f"{nodes.names[node]}={nodes.values[node]}? "
        else:
            test = "else: " if nodes.kinds[node] == OTHER else f"{nodes.condition(node)}? "
        start = prefix + "  " * (level - 1) + printable(test)
        is_cut = level == depth and not nodes.is_leaf[node]
        end = f"[{_cut(nodes, node)}]" if is_cut else printable(labels[nodes.label[node]])
        yield f"{start}{'.' * (columns - 15 - width(start))} {end}\n"


def pseudocode(nodes: Nodes, labels: Labels, prefix: str, depth: float) -> Iterator[str]:
    """The lines of ``pseudocode``, in NLTK's layout."""
    for node, level in _shown(nodes, depth):
        if nodes.is_leaf[node]:
            end = f"return {labels[nodes.label[node]]!r}"
        else:
            end = f"...  # {_cut(nodes, node)}" if level == depth else ""
        start = f"{_code(nodes, node)}: " if node else ""
        yield f"{prefix}{'  ' * (level - 1)}{printable(start + end)}\n"


def diagram(nodes: Nodes, labels: Labels, depth: float, branches: float) -> Diagram:
    """Down to ``depth``, with each node's largest ``branches``."""
    boxes: list[Box] = []
    waiting: list[Box | tuple[int, int, int]] = [(0, -1, 0)]
    while waiting:
        if isinstance(item := waiting.pop(), Box):
            boxes.append(item)
            continue
        node, parent, level = item
        own, children = Branch.at(nodes, labels, node), nodes.children(node)
        edge = "" if own.condition is None else own.condition.test.removeprefix("= ")
        edge = "else" if node and nodes.kinds[node] == OTHER else edge
        detail = counted(own.counts, 2)
        if not children:
            boxes.append(Box(parent, edge, str(own.label), detail, int(nodes.label[node])))
        elif level == depth:
            boxes.append(Box(parent, edge, f"[{_cut(nodes, node)}]", detail))
        else:
            boxes.append(Box(parent, edge, f"{nodes.names[children[0]]}?", detail))
            if len(children) > branches:
                hidden = len(children) - int(branches)
                waiting.append(Box(len(boxes) - 1, "", f"[{hidden:,} more branches]"))
                sizes = [0] * len(children) if nodes.counts is None else nodes.sizes[children]
                children = largest(children, sizes, int(branches))[0]
            waiting += [(child, len(boxes) - 1, level + 1) for child in reversed(children)]
    return Diagram(boxes)


def nltk_tree(nodes: Nodes, labels: Labels, depth: float) -> Tree:
    """Under the root's question, a subtree per branch. The leaves are the labels, as text."""
    trees: dict[int, Tree] = {}
    for node, level in nodes.descend(depth):
        trees[node] = Tree(str(nodes.condition(node)) if node else "root", [])
        if node:
            trees[int(nodes.parent[node])].append(trees[node])
        if nodes.is_leaf[node]:
            trees[node].append(str(labels[nodes.label[node]]))
        elif level == depth:
            trees[node].append(f"[{_cut(nodes, node)}]")
    if len(nodes) > 1:
        trees[0].set_label(str(nodes.names[1]))
    return trees[0]


def _shown(nodes: Nodes, depth: float) -> Iterator[tuple[int, int]]:
    """The root has no line of its own, unless it is the whole tree."""
    return ((node, level) for node, level in nodes.descend(depth) if node or len(nodes) == 1)


def _cut(nodes: Nodes, node: int) -> str:
    return f"cut: {nodes.descendants[node]:,} more nodes"


def _code(nodes: Nodes, node: int) -> str:
    condition = nodes.condition(node)
    if condition.operator == "not in":
        return "else"
    if condition.operator in ("==", "!="):
        return f"if {condition.name} {condition.operator} {condition.value!r}"
    return f"if {condition}"
