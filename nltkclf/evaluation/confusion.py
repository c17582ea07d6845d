"""Which labels are taken for which."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from nltkclf.core.numbering import numbers_in
from nltkclf.core.types import Array, Label
from nltkclf.core.vocabulary import spelling
from nltkclf.display.blocks import Block, Displayable, Line, Table
from nltkclf.display.grid import Grid, abridged

# With more labels than this, a matrix is too wide to read, and the commonest pairs are listed.
WIDEST = 12
NONE = "(none)"


@dataclass(frozen=True, repr=False)
class Confusion(Displayable):
    """``confusion[gold, predicted]`` is how many examples of one label were given the other."""

    labels: list[Label]
    counts: Counter[tuple[Label, Label]]

    @classmethod
    def of_sets(cls, labels: list[Label], gold: list[Any], predictions: list[Any]) -> "Confusion":
        """Each missed label is paired with each one wrongly given, or else with ``"(none)"``."""
        counts: Counter[tuple[Label, Label]] = Counter()
        for wanted, given in zip(gold, predictions):
            counts.update((label, label) for label in wanted & given)
            if wanted != given:
                counts.update(product(wanted - given or [NONE], given - wanted or [NONE]))
        # Sets have no order, so equal counts are given one.
        ordered = Counter({pair: counts[pair] for pair in sorted(counts, key=spelling)})
        return cls(list(dict.fromkeys([*labels, NONE])), ordered)

    def __getitem__(self, pair: tuple[Label, Label]) -> int:
        return self.counts[pair]

    def matrix(self, labels: list[Label] | None = None) -> Array:
        """A row per gold label and a column per predicted label."""
        labels = self.labels if labels is None else labels
        position = {label: at for at, label in enumerate(labels)}
        rows, columns = (numbers_in(position, (p[side] for p in self.counts)) for side in (0, 1))
        # The extra row and column take the labels that were not asked for.
        table = np.zeros((len(labels) + 1, len(labels) + 1), int)
        table[rows, columns] = list(self.counts.values())
        return table[:-1, :-1]

    def shares(self, labels: list[Label]) -> Array:
        """``matrix``, as shares of all the examples with each gold label."""
        totals: Counter[Label] = Counter()
        for (gold, _), count in self.counts.items():
            totals[gold] += count
        return self.matrix(labels) / [[totals[label] or 1] for label in labels]

    def commonest(self, n: int | None = 10) -> list[tuple[Label, Label, int]]:
        """The ``n`` commonest confusions, as ``(gold, predicted, count)``."""
        return [(a, b, count) for (a, b), count in self.counts.most_common() if a != b][:n]

    def most_confused(self, n: int) -> list[Label]:
        """The ``n`` labels of the commonest confusions, in their usual order."""
        confused = (label for *pair, _ in self.commonest(None) for label in pair)
        chosen = set(list(dict.fromkeys([*confused, *self.labels]))[:n])
        return [label for label in self.labels if label in chosen]

    def to_dict(self) -> dict[Label, dict[Label, int]]:
        """Gold label, then predicted label, then count. Zeros are left out."""
        table: dict[Label, dict[Label, int]] = {}
        for (gold, predicted), count in self.counts.items():
            table.setdefault(gold, {})[predicted] = count
        return table

    def grid(self, labels: list[Label]) -> Grid:
        cells = [[f"{n:,}" if n else "." for n in row] for row in self.matrix(labels).tolist()]
        return Grid("gold \\ predicted", labels, cells, self.shares(labels).tolist())

    def blocks(self) -> Iterator[Block]:
        if len(self.labels) <= WIDEST:
            yield self.grid(self.labels)
            return
        pairs = self.commonest(None)
        rows = [(abridged(a, 35), abridged(b, 35), f"{count:,}") for a, b, count in pairs[:10]]
        if rows:
            yield Line(f"The commonest {len(rows)} of {len(pairs):,} confusions")
        yield Table(["gold", "predicted", "count"], rows, "<<>") if rows else Line("No confusions")
