"""P(value | label) for categories, as NLTK estimates it.

(examples of the label with the value + alpha) / (examples of the label + alpha * values)

An example that lacks a name has the value ``None`` for it.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from nltkclf.core.matrices import dense_rows, sum_rows
from nltkclf.core.numbering import distinct
from nltkclf.core.types import Array, Sparse
from nltkclf.models.bayes.smoothing import Smoothed
from nltkclf.models.bayes.tally import Tally


class CategoryCounts:
    """The examples per label behind every slot, absences and unseen values included."""

    def __init__(self, tally: Tally) -> None:
        self._tally, vocabulary = tally, tally.vocabulary
        every_name = np.arange(len(vocabulary.names))
        self.name_of_slot = np.concatenate([vocabulary.name_of, every_name, every_name])
        given = (tally.counts @ np.ones(len(tally.labels))) * ~vocabulary.is_none
        self.ever_absent = self._per_name(given) < tally.label_counts.sum()
        self.given_values = self._per_name(~vocabulary.is_none)

    def _per_name(self, per_column: Array) -> Array:
        vocabulary = self._tally.vocabulary
        return np.bincount(vocabulary.name_of, per_column, len(vocabulary.names))

    def __getitem__(self, slots: Array) -> Array:
        return self.rows(slots)

    def rows(self, slots: Array, each: Callable[[Array], Array] = np.asarray) -> Array:
        """``each`` of the counts."""
        tally, columns = self._tally, len(self._tally.vocabulary)
        rows = dense_rows(tally.counts, np.minimum(slots, columns - 1), each)
        rows[slots >= columns] = each(np.zeros(1))
        absent = np.flatnonzero(self._is_absence[slots])
        if len(absent):
            given = dense_rows(self._given, self.name_of_slot[slots[absent]])
            rows[absent] = each(tally.label_counts - given)
        return rows

    def outcomes(self) -> Array:
        """The slots that training saw: every column, and each absence that has no column."""
        vocabulary = self._tally.vocabulary
        unwritten = self.ever_absent & ~vocabulary.names_with(vocabulary.is_none)
        absences = vocabulary.none_slots + np.flatnonzero(unwritten)
        return np.concatenate([np.arange(len(vocabulary)), absences])

    @cached_property
    def _is_absence(self) -> Array:
        vocabulary = self._tally.vocabulary
        unseen_then_none = np.repeat([False, True], len(vocabulary.names))
        return np.concatenate([vocabulary.is_none, unseen_then_none])

    @cached_property
    def _given(self) -> Sparse:
        """Per name and label, the examples with a value other than ``None``."""
        vocabulary = self._tally.vocabulary
        names = len(vocabulary.names)
        group = np.where(vocabulary.is_none, names, vocabulary.name_of)
        return sum_rows(self._tally.counts, group, names + 1)


class CategoryWeights(Smoothed):
    """``log P(value | label)`` for every slot of the vocabulary."""

    def __init__(self, tally: Tally, alpha: float) -> None:
        vocabulary = tally.vocabulary
        self.counts, self.alpha, self.totals = CategoryCounts(tally), alpha, tally.label_counts
        self.shape = (vocabulary.slots, len(tally.labels))
        self.values = self.counts.given_values + self.counts.ever_absent
        # Where a name has numbers alone, its bell curve says all, and a missing number nothing.
        self.only_numbers = vocabulary.names_with(vocabulary.is_quantity)
        self.only_numbers &= self.counts.given_values == 1

    def fraction(self, slots: Array) -> tuple[Array, Array]:
        values = self.values[self.counts.name_of_slot[slots], None]
        return self.counts[slots] + self.alpha, self.totals + self.alpha * values

    def __getitem__(self, slots: Array) -> Array:
        logs = self._logs(slots)
        logs[self.is_silent(slots)] = 0
        return logs

    def _logs(self, slots: Array) -> Array:
        """The logs of ``fraction``. Names with as many values share their denominators."""
        sizes, size_of = self._sizes
        logs = self.counts.rows(slots, self.log_numerators)
        denominators = np.log(self.totals + self.alpha * sizes[:, None])
        logs -= denominators.take(size_of.take(self.counts.name_of_slot.take(slots)), axis=0)
        return logs

    @cached_property
    def _sizes(self) -> tuple[Array, Array]:
        return distinct(self.values.astype(np.intp), int(self.values.max(initial=0)) + 1)

    def is_silent(self, slots: Array) -> Array:
        """Which slots have no probability of their own to multiply in."""
        return self.only_numbers[self.counts.name_of_slot[slots]]
