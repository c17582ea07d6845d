"""Why a tree or a stump gave its label."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nltkclf.core.explanation import Explanation, describe
from nltkclf.core.types import Label, Name, Value
from nltkclf.display.blocks import Block, Gap, Line, Table
from nltkclf.models.trees.showing.records import Branch, Stump, counted
from nltkclf.models.trees.trained.nodes import smoothed


@dataclass(frozen=True, repr=False)
class PathExplanation(Explanation):
    """The branches that a featureset took, the root first, with their training counts."""

    path: list[Branch]
    dead_end: tuple[Name, Value] | None  # a last question with no branch for this value

    def totals(self) -> dict[Label, float]:
        """The last branch's smoothed shares."""
        root = self.path[0].counts
        if not root:
            return {self.label: 1.0}
        branches = (self.path[0], self.path[-2:][0], self.path[-1])
        counts = np.array([[branch.counts.get(label, 0) for label in root] for branch in branches])
        return dict(zip(root, smoothed(*counts).tolist()))

    def pushes(self) -> dict[Name, float]:
        """How far each answer raised the label's share."""
        pushes: dict[Name, float] = {}
        for above, below in pairwise(self.path):
            assert below.condition is not None
            name = below.condition.name
            pushes[name] = pushes.get(name, 0.0) + self._share(below) - self._share(above)
        return pushes

    def _share(self, branch: Branch) -> float:
        if not branch.counts:
            return float(branch.label == self.label)
        return branch.counts.get(self.label, 0) / branch.size

    def working(self) -> Iterator[Block]:
        if self.path[0].counts:
            rows = [[branch.question, counted(branch.counts), branch.label] for branch in self.path]
            yield Table(["path", "training examples", "label"], rows, "<")
        else:
            yield Table(["path", "label"], [[one.question, one.label] for one in self.path], "<")
        if self.dead_end:
            yield Line(f"No branch is for {describe(*self.dead_end)}, so the path ends here.")
        if self.path[0].counts:
            last, share = self.path[-1], self.totals()[self.label]
            count = last.counts[self.label]
            added = share * (last.size + 1) - count
            worked = f"({count} + {added:.3f}) / ({last.size} + 1) = {share:.3f}"
            yield Line(f"P({self.label}) = {worked}")
            yield Line("(Smoothing adds 1 example, divided among the labels as in the node above.)")


@dataclass(frozen=True, repr=False)
class StumpExplanation(PathExplanation):
    """The branch taken, and the entropy and gain of the stump's test, term by term."""

    stump: Stump

    def working(self) -> Iterator[Block]:
        yield from super().working()
        yield Gap()
        yield from self.stump.blocks()
