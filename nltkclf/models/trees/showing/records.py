"""Branches, stumps and the steps of training, as data that shows its arithmetic."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from nltkclf.core.labels import Labels
from nltkclf.core.types import Label, Name
from nltkclf.display.blocks import Block, Displayable, Gap, Line, Listing, Table
from nltkclf.display.text import shortened
from nltkclf.models.trees.trained.conditions import Condition, all_of
from nltkclf.models.trees.trained.nodes import Nodes

T = TypeVar("T")
# Displays show the largest few, and say how many more there are. The records keep them all.
_SHOWN_LABELS, _SHOWN_BRANCHES, _SHOWN_STEPS = 4, 12, 50


@dataclass(frozen=True)
class Branch:
    """The training examples that met ``condition`` (``None`` at the root), and their label."""

    condition: Condition | None
    counts: dict[Label, int]  # the commonest first; empty in a tree built by hand
    label: Label

    @classmethod
    def at(cls, nodes: Nodes, labels: Labels, node: int) -> "Branch":
        counts = {}
        if nodes.counts is not None:
            own = slice(nodes.counts.indptr[node], nodes.counts.indptr[node + 1])
            seen, sizes = labels.at(nodes.counts.indices[own]), nodes.counts.data[own].astype(int)
            counts = dict(sorted(zip(seen, sizes.tolist()), key=lambda item: -item[1]))
        return cls(nodes.condition(node) if node else None, counts, labels[nodes.label[node]])

    @property
    def size(self) -> int:
        return sum(self.counts.values())

    @property
    def entropy(self) -> float:
        return entropy(self.counts.values())

    @property
    def question(self) -> str:
        return "(all examples)" if self.condition is None else self.condition.short()


@dataclass(frozen=True, repr=False)
class Stump(Displayable):
    """One test with the label counts in its branches, and the lecture's measures of it."""

    name: Name
    branches: list[Branch]

    @classmethod
    def at(cls, nodes: Nodes, labels: Labels, node: int = 0) -> "Stump":
        """The test that ``node`` makes. A leaf has one branch, with all its examples."""
        children = nodes.children(node) or [node]
        return cls(nodes.names[children[0]], [Branch.at(nodes, labels, one) for one in children])

    @property
    def counts(self) -> dict[Label, int]:
        total: Counter[Label] = Counter()
        for branch in self.branches:
            total.update(branch.counts)
        return dict(total.most_common())

    @property
    def sizes(self) -> list[int]:
        return [branch.size for branch in self.branches]

    @property
    def size(self) -> int:
        return sum(self.sizes)

    @property
    def errors(self) -> int:
        return self.size - sum(branch.counts[branch.label] for branch in self.branches)

    @property
    def accuracy(self) -> float:
        return 1 - self.errors / self.size

    @property
    def entropy_before(self) -> float:
        return entropy(self.counts.values())

    @property
    def entropy(self) -> float:
        """After the split: the branches' entropies, weighted by their sizes."""
        return sum(branch.size * branch.entropy for branch in self.branches) / self.size

    @property
    def gain(self) -> float:
        return max(self.entropy_before - self.entropy, 0.0)

    @property
    def split_information(self) -> float:
        return entropy(self.sizes)

    @property
    def gain_ratio(self) -> float:
        return self.gain / self.split_information if len(self.branches) > 1 else 0.0

    def blocks(self) -> Iterator[Block]:
        size, before, after = self.size, self.entropy_before, self.entropy
        shown, rest = largest(self.branches, self.sizes, _SHOWN_BRANCHES)
        rows = [["(all examples)", counted(self.counts), _worked_entropy(self.counts), ""]]
        for branch in shown:
            share = f"{branch.size}/{size} x {branch.entropy:.3f}"
            weighted = f"{share} = {branch.size / size * branch.entropy:.3f}"
            worked = _worked_entropy(branch.counts)
            rows.append([branch.question, counted(branch.counts), worked, weighted])
        if rest:
            weighted = f"{sum(branch.size * branch.entropy for branch in rest) / size:.3f}"
            rows.append([f"({len(rest):,} more branches)", "", "", weighted])
        yield Table(["branch", "examples", "entropy", "weighted"], rows, "<<>")
        yield Line(f"Information gain = {before:.3f} - {after:.3f} = {self.gain:.3f}")
        if len(self.branches) > 1:
            ratio = f"{self.gain:.3f} / {self.split_information:.3f} = {self.gain_ratio:.3f}"
            yield Line(f"Gain ratio = {ratio}")
        yield Line(f"Accuracy = {size - self.errors}/{size} = {self.accuracy:.3f}")


def stump_table(stumps: Sequence[Stump]) -> Table:
    """Rival stumps: a row per branch, and each stump's measures beside its first."""
    rows = []
    for stump in stumps:
        shown, rest = largest(stump.branches, stump.sizes, 4)
        lines = [[branch.question, counted(branch.counts)] for branch in shown]
        lines += [[f"({len(rest):,} more branches)", ""]] if rest else []
        measures = (stump.accuracy, stump.entropy, stump.gain, stump.gain_ratio)
        rows.append([*lines[0], *(f"{measure:.3f}" for measure in measures)])
        rows += [[*line, "", "", "", ""] for line in lines[1:]]
    return Table(["test", "examples", "accuracy", "entropy", "gain", "gain ratio"], rows, "<<>")


@dataclass(frozen=True, repr=False)
class Step(Displayable):
    """The best stumps for the examples that meet ``path``. The first was chosen."""

    path: list[Condition]
    stumps: list[Stump]
    pruned: bool  # whether pruning removed it afterwards

    def blocks(self) -> Iterator[Block]:
        chosen = self.stumps[0]
        place = f"Where {all_of(self.path)}" if self.path else "At the root"
        ending = ", later pruned" if self.pruned else ""
        yield Line(f"{place} ({counted(chosen.counts)}): ask {chosen.name}{ending}", strong=True)
        yield stump_table(self.stumps)


@dataclass(frozen=True, repr=False)
class Steps(Listing[Step]):
    """How a tree was grown: a step for every node that was split, in reading order."""

    def blocks(self) -> Iterator[Block]:
        for step in self.items[:_SHOWN_STEPS]:
            yield from step.blocks()
            yield Gap()
        more = f"; the first {_SHOWN_STEPS} are shown" if len(self) > _SHOWN_STEPS else ""
        yield Line(f"Nodes split: {len(self):,}{more}")


def entropy(counts: Collection[int]) -> float:
    """In bits.

    >>> round(entropy([4, 1]), 3)
    0.722
    """
    total = sum(counts)
    return sum(count / total * math.log2(total / count) for count in counts)


def counted(counts: dict[Label, int], most: int = _SHOWN_LABELS) -> str:
    """Counts as they read in a table: ``9 yes, 5 no``."""
    parts = []
    for label, count in list(counts.items())[:most]:
        times = " x" if str(label)[:1].isdigit() else ""  # or two numbers would run together
        parts.append(f"{count:,}{times} {shortened(label, 30)}")
    rest = sum(list(counts.values())[most:])
    return ", ".join([*parts, f"{rest:,} other"] if rest else parts)


def largest(things: list[T], sizes: Iterable[float], most: int) -> tuple[list[T], list[T]]:
    """The ``most`` largest things, in their own order, and the others."""
    ranked = np.argsort(-np.fromiter(sizes, float), kind="stable")
    return [things[at] for at in sorted(ranked[:most])], [things[at] for at in ranked[most:]]


def _worked_entropy(counts: dict[Label, int]) -> str:
    total = sum(counts.values())
    terms = [f"- {count}/{total} log2 {count}/{total}" for count in counts.values()]
    terms[3:] = ["- ..."] if len(terms) > 3 else []
    return f"{' '.join(terms)} = {entropy(counts.values()):.3f}"
