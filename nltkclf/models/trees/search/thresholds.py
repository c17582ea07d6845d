"""Questions about quantities: is it above a threshold? Every threshold is tried in one sweep."""

from functools import reduce

import numpy as np

from nltkclf.core.encoded import Encoded
from nltkclf.core.matrices import csr, keep_entries
from nltkclf.core.types import Array, Sparse
from nltkclf.models.trees.search.level import Cells, Level, Term, runs, stable_order
from nltkclf.models.trees.search.questions import (
    ABOVE,
    AT_MOST,
    NO_NUMBER,
    NOT_ABOVE,
    Questions,
    Tests,
    branch_code,
)

# Quantities are swept about this many amounts at a time, so that the arrays stay in the cache.
_BLOCK = 2**16


class ThresholdQuestions(Questions):
    """A question's answers are its distinct amounts, from the highest down.

    Examples without the quantity get a third branch; but a missing count is zero, and goes low.
    """

    by_node = True

    def __init__(self, amounts: Sparse, column: Array, is_count: Array, is_whole: Array) -> None:
        order = np.argsort(-amounts.data)
        order = order[stable_order(amounts.indices[order], len(column))]
        question, amount = amounts.indices[order].astype(np.intp), amounts.data[order]
        first, run = runs(question, amount)
        answer = np.empty_like(run)
        answer[order] = run
        answers = csr(np.ones(len(answer)), answer, amounts.indptr, len(first))
        rest = branch_code(column, np.where(is_count, NOT_ABOVE, NO_NUMBER))
        super().__init__(answers, question[first], rest, column)
        self.amount, self.is_count, self.is_whole = amount[first], is_count, is_whole

    def tests(self, level: Level, cells: Cells) -> Tests:
        return ThresholdTests(self, level, cells)


class ThresholdTests(Tests):
    """A test per node and amount: at least this amount, less, or missing.

    A *sweep* lowers the threshold through one question's amounts in one node. Each step moves
    a few examples from the low branch to the high one, so only their labels' terms change.
    """

    questions: ThresholdQuestions

    def __init__(self, questions: ThresholdQuestions, level: Level, cells: Cells) -> None:
        self.questions, self.level, self.cells = questions, level, cells
        node = level.node_of_pair[cells.pair]
        first, test = runs(cells.answer, node)
        self.node, self.answer = node[first], cells.answer[first]
        self.question = questions.question_of[self.answer]
        self._sweep_starts, self.sweep = runs(self.node, self.question)
        self._sweep_node = self.node[self._sweep_starts]
        self._sweep_is_count = questions.is_count[self.question[self._sweep_starts]]

        # A *track* is one label's cells within a sweep.
        self._order = stable_order(cells.pair, len(level.totals))
        self._pair, self._test = cells.pair[self._order], test[self._order]
        self._track_starts, self._track = runs(self._pair, self.sweep[self._test])
        self._track_pair = self._pair[self._track_starts]
        self._track_sweep = self.sweep[self._test[self._track_starts]]
        self.weigh(cells.examples)

    def weigh(self, counts: Array) -> None:
        counts, totals = counts[self._order], self.level.totals[self._track_pair]
        present = np.bincount(self._track, counts)
        self._at_first_low = np.where(self._sweep_is_count[self._track_sweep], totals, present)
        self._missing = totals - self._at_first_low
        self._high = _running_sums(counts, self._track_starts, self._track)
        self._low = self._at_first_low[self._track] - self._high

        size = self.level.sizes[self._sweep_node]
        swept = np.where(self._sweep_is_count, size, self._per_sweep(present))
        high = _running_sums(np.bincount(self._test, counts), self._sweep_starts, self.sweep)
        self._any_missing = bool((size - swept > 1e-9).any())
        self.sizes = self._branches(high, swept[self.sweep] - high, size - swept)

    def sum_over_labels(self, term: Term) -> Array:
        whole, pair = term(self.level.totals, slice(None)), self._track_pair
        at_first_low = term(self._at_first_low, pair)
        # The labels that never have the quantity in this node.
        absent = self.level.per_node(whole)[self._sweep_node] - self._per_sweep(whole[pair])
        low = self._per_sweep(at_first_low) + absent * self._sweep_is_count
        return self._branches(
            self._swept(term(self._high, self._pair), 0, 0),
            self._swept(term(self._low, self._pair), at_first_low, low),
            self._per_sweep(term(self._missing, pair)) + absent * ~self._sweep_is_count,
        )

    def sum_over_branches(self, per_branch: Array) -> Array:
        return per_branch.sum(axis=0)

    def commonest(self) -> Array:
        _, rank = self.level.ranking()

        def counts_at(nth: int) -> Array:
            return self.sum_over_labels(lambda count, pair: count * (rank[pair] == nth))

        return reduce(np.maximum, map(counts_at, range(rank.max() + 1)))

    def branch(self, test: Array, answer: Array) -> Array:
        asked, question = self.questions, self.question[test]
        low = np.where(asked.is_count[question], NOT_ABOVE, AT_MOST)
        return branch_code(asked.column[question], np.where(answer > self.answer[test], low, ABOVE))

    def thresholds(self, test: Array) -> Array:
        """Halfway to the next lower amount in the node; ``-inf`` if there is none."""
        asked, question = self.questions, self.question[test]
        following = (test + 1) % len(self.node)
        has_lower = (self.sweep[following] == self.sweep[test]) & (following > test)
        floor = np.where(asked.is_count[question], 0, -np.inf)
        low = np.where(has_lower, asked.amount[self.answer[following]], floor)
        high = asked.amount[self.answer[test]]
        middle = (low + high) / 2
        scale = 10 ** np.ceil(2 - np.log10(high - low)).clip(0, 20)  # no more digits than needed
        rounded = np.where(
            asked.is_whole[question], np.floor(middle), (middle * scale).round() / scale
        )
        middle = np.where((low <= rounded) & (rounded < high), rounded, middle)
        return np.where(middle < high, middle, low)  # neighbouring floats have nothing between

    def alternatives(self) -> Array:
        return np.maximum(np.bincount(self.sweep) - 1, 1)[self.sweep]

    def _branches(self, high: Array, low: Array, missing_per_sweep: Array) -> Array:
        return np.array(
            [high, low, missing_per_sweep[self.sweep]] if self._any_missing else [high, low]
        )

    def _swept(self, terms: Array, first_terms: Array | int, first_sums: Array | int) -> Array:
        """Per test, the sum of the labels' terms: as its sweep began, plus each change since."""
        changes = np.empty_like(terms)
        np.subtract(terms[1:], terms[:-1], out=changes[1:])
        changes[self._track_starts] = terms[self._track_starts] - first_terms
        steps, starts = np.bincount(self._test, changes), self._sweep_starts
        steps[starts] += first_sums
        # Each sweep starts by taking off the total of the last, which keeps rounding errors small.
        steps[starts[1:]] -= np.add.reduceat(steps, starts)[:-1]
        return steps.cumsum()

    def _per_sweep(self, per_track: Array) -> Array:
        return np.bincount(self._track_sweep, per_track)


def _running_sums(values: Array, starts: Array, run: Array) -> Array:
    """Cumulative sums that begin again with each run."""
    sums = values.cumsum()
    sums -= (sums[starts] - values[starts])[run]
    return sums


def by_threshold(encoded: Encoded, usable: Array, has_floats: Array) -> list[Questions]:
    """A question for each usable quantity. Names without floats get whole thresholds."""
    vocabulary = encoded.vocabulary
    columns = np.flatnonzero(vocabulary.is_quantity & usable)
    if not len(columns):
        return []
    amounts, names = encoded.matrix[:, columns], vocabulary.name_of[columns]
    is_count = encoded.counted_names()[names]
    is_count[amounts.indices[amounts.data < 0]] = False
    is_count[np.bincount(amounts.indices, amounts.data, len(columns)) == 0] = False
    amounts = keep_entries(amounts, (amounts.data != 0) | ~is_count[amounts.indices])
    is_whole = ~has_floats[names]
    # Counts take few different values, so any number of them fit in a block.
    starts = runs((np.bincount(amounts.indices) * ~is_count).cumsum() // _BLOCK)[0].tolist()
    by_column = amounts.tocsc() if len(starts) > 1 else amounts
    return [
        ThresholdQuestions(by_column[:, own].tocsr(), columns[own], is_count[own], is_whole[own])
        for own in map(slice, starts, [*starts[1:], None])
    ]
