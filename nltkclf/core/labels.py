"""A model's labels, and the one rule for choosing among them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np

from nltkclf.core.errors import brief
from nltkclf.core.types import Array, Label

# Scores this close are tied: they differ only by the order in which they were summed.
TIE = 1e-10
# From this many labels on, it pays to look for ties before breaking them.
_MANY = 32


class Labels(tuple[Label, ...]):
    """Labels in the order first seen.

    A tie goes to the greatest label, or to the first seen where labels don't compare.

    >>> labels = Labels(["neg", "pos"])
    >>> labels.winner([0.5, 0.5])
    'pos'
    """

    def __reduce__(self) -> tuple[Any, ...]:
        return Labels, (list(self),)

    @cached_property
    def position(self) -> dict[Label, int]:
        return dict(zip(self, count()))

    @cached_property
    def preference(self) -> Array:
        """The labels' positions, from the one that wins every tie to the one that wins none."""
        try:
            return np.array(sorted(range(len(self)), key=self.__getitem__, reverse=True), np.intp)
        except (TypeError, ValueError):
            return np.arange(len(self))

    @cached_property
    def _handicap(self) -> Array:
        return TIE * np.arange(len(self))

    def best(self, scores: Array) -> Any:
        """The position of the highest score, for one row of scores or for each row of a table."""
        if scores.ndim == 1 or len(self) < _MANY:
            return self._best_of_equals(scores)
        # Putting a wide table in order of preference is slow, and only rows with a tie need it.
        best = scores.argmax(axis=1)
        near = scores >= np.take_along_axis(scores, best[:, None], 1) - TIE * len(self)
        tied = np.bincount(np.flatnonzero(near) // len(self), minlength=len(scores)) > 1
        best[tied] = self._best_of_equals(scores[tied])
        return best

    def _best_of_equals(self, scores: Array) -> Any:
        preferred_first = scores.take(self.preference, axis=-1).astype(float, copy=False)
        preferred_first -= self._handicap
        return self.preference[preferred_first.argmax(axis=-1)]

    def winner(self, scores: Sequence[float] | Array) -> Label:
        """The label with the highest of one row of scores."""
        if len(self) != 2:
            return self[self._best_of_equals(np.asarray(scores))]
        first, second = self._pair
        return self[second if scores[second] - TIE > scores[first] else first]

    @cached_property
    def _pair(self) -> list[int]:
        return self.preference.tolist()

    def ranked(self, scores: Array) -> list[int]:
        """All positions, from the highest score to the lowest."""
        order = self.preference
        return order[np.argsort(self._handicap - scores[order], kind="stable")].tolist()

    def at(self, positions: Array) -> list[Label]:
        return list(map(self.__getitem__, positions.tolist()))

    def named(self, row: Iterable[Any]) -> dict[Label, Any]:
        """A row of numbers as a dict by label."""
        return dict(zip(self, row.tolist() if isinstance(row, np.ndarray) else row))

    def require(self, label: Label) -> int:
        """The position of ``label``, or an error that lists the labels."""
        if label not in self:
            raise ValueError(f"Unknown label {brief(label)}. The labels are {brief(list(self))}.")
        return self.position[label]
