"""The base of the models whose weights are worth reading as they are."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nltkclf.core.errors import check_number
from nltkclf.core.explanation import describe
from nltkclf.core.informative import UNSET
from nltkclf.core.linear import LinearClassifier
from nltkclf.core.types import Array, Label, Name, Value
from nltkclf.display.blocks import Block, Listing, Table
from nltkclf.display.text import shortened
from nltkclf.models.linear.scaling import ScaledScorer


@dataclass(frozen=True)
class Weight:
    """What ``name = value`` adds to the score of ``label``; for a quantity, per unit."""

    name: Name
    value: Value
    label: Label
    weight: float


class WeightTable(Listing[Weight]):
    """Some of a model's weights."""

    def blocks(self) -> Iterator[Block]:
        rows = [(shown(w.name, w.value), w.label, f"{w.weight:.4g}") for w in self]
        if len({label for _, label, _ in rows}) == 1:
            yield Table(["feature", f"weight for {rows[0][1]}"], [row[::2] for row in rows])
        else:
            yield Table(["feature", "label", "weight"], rows, "<<>")


def shown(name: Name, value: Value) -> str:
    """A feature in a table of weights, where a word needs no ``= True``."""
    return shortened(name, 60) if value is True else describe(name, value)


class WeightedClassifier(LinearClassifier):
    """A linear model that shows its weights.

    Where ``label`` is left out, it is the one that wins ties: "pos" rather than "neg".
    """

    @property
    def bias(self) -> dict[Label, float]:
        """Each label's score for an empty featureset."""
        return self._labels.named(self._scorer.bias)

    def feature_weights(self, label: Label = UNSET) -> dict[tuple[Name, Value], float]:
        """What each ``(name, value)`` adds to the label's score. A quantity's value is ``True``."""
        weights = self._weights_for(self._position(label))
        columns = np.flatnonzero(weights).tolist()
        return dict(zip(map(self._scorer.vocabulary.feature, columns), weights[columns].tolist()))

    def strongest_weights(self, n: int | None = 10, label: Label = UNSET) -> WeightTable:
        """The label's ``n`` highest weights, and then its ``n`` lowest."""
        position = self._position(label)
        return WeightTable([*self._extremes(n, position, 1), *self._extremes(n, position, -1)])

    def _position(self, label: Label) -> int:
        return self._labels.preference[0] if label is UNSET else self._labels.require(label)

    def _weights_for(self, position: int) -> Array:
        """Per column, in the quantities' own units."""
        scorer = self._scorer
        table = np.asarray(scorer.weights)
        weights = table[:, position]
        if len(self._labels) == 2 and not weights.any():  # one table of weights serves both
            weights = -table[:, 1 - position]
        return weights / scorer.scaling.units if isinstance(scorer, ScaledScorer) else weights

    def _extremes(self, n: int | None, position: int, sign: int) -> list[Weight]:
        """The ``n`` weights of this sign that are furthest from zero."""
        if n is not None:
            check_number("n", n, at_least=0, whole=True)
        weights, vocabulary = self._weights_for(position), self._scorer.vocabulary
        sizes = sign * weights
        cut = np.partition(sizes, -n)[-n] if n and n < len(sizes) else 0
        in_reach = vocabulary.alphabetical(np.flatnonzero((sizes >= cut) & (sizes > 0)).tolist())
        return [
            Weight(*vocabulary.feature(column), self._labels[position], float(weights[column]))
            for column in sorted(in_reach, key=lambda column: -sizes[column])[:n]
        ]
