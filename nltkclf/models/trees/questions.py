"""What a node can ask, and where each example's answer sends it."""

from functools import cached_property

import numpy as np

from nltkclf.core.matrices import row_of_entries, starts_of
from nltkclf.core.types import Array, Sparse
from nltkclf.models.trees.criteria import Tests
from nltkclf.models.trees.level import Cells, Level

# While a tree grows, a branch is one number: a column of the vocabulary, and one of these kinds.
EQUAL, AT_MOST, ABOVE, NOT_ABOVE, OTHER, NO_NUMBER, ABSENT = range(7)
KINDS = 7


def branch_code(column: Array, kind: Array | int) -> Array:
    return column.astype(np.int64) * KINDS + kind


class Questions:
    """Questions of one sort. ``answers`` has a row per example, with a one under each answer.

    A question's answers are adjacent columns. An example that gives none of them takes the
    question's ``rest`` branch, which keeps the matrix as sparse as the featuresets.
    """

    def __init__(self, answers: Sparse, question_of: Array, rest: Array, column: Array) -> None:
        self.answers, self.question_of, self.rest = answers, question_of, rest
        self.column = column  # per question, a column of the vocabulary with its name

    def tests(self, level: Level, cells: Cells) -> Tests:
        """Every test that the nodes of ``level`` could make."""
        raise NotImplementedError

    def branches(self, tests: Tests, test: Array, answer: Array) -> Array:
        """The branch that each ``answer`` takes under the ``test`` beside it."""
        raise NotImplementedError

    def thresholds(self, tests: Tests, test: Array) -> Array:
        return np.full(len(test), np.nan)

    def route(self, tests: Tests, chosen: Array, branch: Array) -> None:
        """Fill in ``branch``, per example, for the nodes that make one of the ``chosen`` tests."""
        level = tests.level
        test, asked = np.full((2, level.nodes + 1), -1)  # the last is for closed nodes' examples
        test[tests.node[chosen]], asked[tests.node[chosen]] = chosen, tests.question[chosen]
        node = level.node_of_example
        np.copyto(branch, self.rest[asked][node], where=(asked >= 0)[node])

        questions = np.unique(tests.question[chosen])
        rows, answers, starts = self._by_question
        lengths = starts[questions + 1] - starts[questions]
        offsets = starts_of(lengths)
        entries = np.arange(offsets[-1]) + np.repeat(starts[questions] - offsets[:-1], lengths)
        entries = entries[asked[node[rows[entries]]] == np.repeat(questions, lengths)]
        branch[rows[entries]] = self.branches(tests, test[node[rows[entries]]], answers[entries])

    @cached_property
    def frequency(self) -> Array:
        """How many training examples answer each question."""
        per_answer = np.bincount(self.answers.indices, minlength=len(self.question_of))
        return np.bincount(self.question_of, per_answer)

    @cached_property
    def _by_question(self) -> tuple[Array, Array, Array]:
        """Every entry's example and answer, and where each question's entries start."""
        by_answer = self.answers.tocsc()
        starts = by_answer.indptr[starts_of(np.bincount(self.question_of))]
        return by_answer.indices, row_of_entries(by_answer.indptr), starts
