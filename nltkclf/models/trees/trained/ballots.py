"""Counting the votes of boosted stumps, and showing them."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from operator import getitem

import numpy as np

from nltkclf.core.checks import LARGEST_QUANTITY
from nltkclf.core.explanation import SHOWN_TERMS, Explanation
from nltkclf.core.types import Array, Featureset, Label, Name, Value
from nltkclf.display.blocks import Block, Gap, Line, Listing, Table
from nltkclf.models.rules import Rule
from nltkclf.models.trees.trained.nodes import Fork, Nodes, ThresholdFork


class Ballots:
    """Asks for each feature once, however many rounds test it."""

    def __init__(self, nodes: Nodes, rounds: int) -> None:
        by_name: dict[Name, list[Fork]] = {}
        for fork in nodes.forks[1 : rounds + 1]:
            assert fork is not None
            by_name.setdefault(fork.name, []).append(fork)
        self._names, self._answers = list(by_name), list(map(_Leaves, by_name.values()))

    def leaves(self, featureset: Featureset) -> Array:
        """The leaf that the featureset reaches in each stump that has a branch for it."""
        packed = map(getitem, self._answers, map(featureset.get, self._names))
        return np.frombuffer(b"".join(packed), np.intp)


class _Leaves(dict[Value, bytes]):
    """The leaves that a value reaches in the stumps on one name, as bytes, which join quickly."""

    def __init__(self, forks: list[Fork]) -> None:
        self._forks = forks
        self._cuts = sorted(fork.threshold for fork in forks if isinstance(fork, ThresholdFork))
        self._named = set().union(*forks)
        self._unnamed: dict[int, bytes] = {}

    def __missing__(self, value: Value) -> bytes:
        if value in self._named:
            self[value] = self._walk(value)
            return self[value]
        # All other text goes one way, and so do all numbers between two thresholds.
        if type(value) is str:
            case = -1
        elif type(value) in (float, int) and abs(value) <= LARGEST_QUANTITY:
            case = bisect_left(self._cuts, value)
        elif type(value) is bool:
            return self.setdefault(value, self._walk(value))
        else:
            return self._walk(value)
        if case not in self._unnamed:
            self._unnamed[case] = self._walk(value)
        return self._unnamed[case]

    def _walk(self, value: Value) -> bytes:
        leaves = (fork[value] for fork in self._forks)
        return np.array([leaf for leaf in leaves if leaf > 0], np.intp).tobytes()


@dataclass(frozen=True)
class Vote:
    """A branch of one round's stump: where ``rule`` holds, its label's score gains ``weight``."""

    round: int
    rule: Rule
    weight: float


@dataclass(frozen=True)
class Round:
    """A stump, as a weighted rule per branch."""

    number: int
    error: float  # on the examples as they were weighted in this round
    votes: list[Vote]


@dataclass(frozen=True, repr=False)
class Rounds(Listing[Round]):
    """Boosting, round by round."""

    def blocks(self) -> Iterator[Block]:
        rows: list[list[object]] = []
        for one in self.items[:SHOWN_TERMS]:
            lines = [[f"{vote.weight:+.3f}", vote.rule] for vote in one.votes[:4]]
            if len(one.votes) > 4:
                lines.append(["", f"({len(one.votes) - 4:,} more rules)"])
            rows.append([one.number, f"{one.error:.3f}", *lines[0]])
            rows += [["", "", *line] for line in lines[1:]]
        yield Table(["round", "error", "vote", "rule"], rows, ">>><")
        if len(self) > SHOWN_TERMS:
            yield Line(f"({len(self) - SHOWN_TERMS:,} more rounds)")


@dataclass(frozen=True, repr=False)
class BoostingExplanation(Explanation):
    """The labels' starting scores, and the rule that fired in each round."""

    bias: dict[Label, float]
    votes: list[Vote]

    def totals(self) -> dict[Label, float]:
        totals = dict(self.bias)
        for vote in self.votes:
            totals[vote.rule.label] += vote.weight
        return totals

    def pushes(self) -> dict[Name, float]:
        """Each feature's votes for the label, less those for the runner-up."""
        totals = {**self.totals(), self.label: -math.inf}
        signs = {max(totals, key=totals.__getitem__): -1, self.label: 1}
        pushes: dict[Name, float] = {}
        for vote in self.votes:
            name = vote.rule.conditions[0].name
            pushes[name] = pushes.get(name, 0.0) + vote.weight * signs.get(vote.rule.label, 0)
        return pushes

    def working(self) -> Iterator[Block]:
        alike: dict[Rule, list[Vote]] = {}
        for vote in self.votes:
            alike.setdefault(vote.rule, []).append(vote)
        totals = self.totals()
        leaders = sorted(totals, key=lambda label: (label != self.label, -totals[label]))[:2]
        sums = [(rule, own, sum(vote.weight for vote in own)) for rule, own in alike.items()]
        sums = sorted(
            (row for row in sums if row[0].label in leaders), key=lambda row: -abs(row[2])
        )
        rows = [[rule, _numbers(own), f"{total:+.3f}"] for rule, own, total in sums[:SHOWN_TERMS]]
        if len(alike) > len(rows):
            rows.append([f"({len(alike) - len(rows):,} more rules)", "", ""])
        if rows:
            yield Table(["rule that fired", "rounds", "votes"], rows, "<<>")
        parts = [
            (one, self.bias[one], totals[one] - self.bias[one], totals[one]) for one in leaders
        ]
        rows = [[label, *(f"{figure:+.3f}" for figure in figures)] for label, *figures in parts]
        yield Gap()
        yield Table(["label", "start", "votes", "score"], rows)


def _numbers(votes: list[Vote]) -> str:
    shown = ", ".join(str(vote.round) for vote in votes[:3])
    return f"{shown} and {len(votes) - 3} more" if len(votes) > 3 else shown
