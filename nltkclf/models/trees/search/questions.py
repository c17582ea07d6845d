"""What a node can ask, and where each example's answer sends it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nltkclf.core.matrices import row_of_entries, starts_of
from nltkclf.core.types import Array, Sparse
from nltkclf.models.trees.search.level import Cells, Level, Term, ranges

# While a tree grows, a branch is one number: a column of the vocabulary, and one of these kinds.
EQUAL, AT_MOST, ABOVE, NOT_ABOVE, OTHER, NO_NUMBER, ABSENT = range(7)
KINDS = 7


def branch_code(column: Array, kind: Array | int) -> Array:
    return column.astype(np.int64) * KINDS + kind


@dataclass(eq=False)
class Questions:
    """Questions of one sort. ``answers`` has a row per example, with a one under each answer.

    A question's answers are adjacent columns. An example that gives none of them takes the
    question's ``rest`` branch, which keeps the matrix as sparse as the featuresets.
    """

    answers: Sparse
    question_of: Array  # per answer
    rest: Array
    column: Array  # per question, a column of the vocabulary with its name

    by_node = False  # whether its tests need the cells sorted by node

    def tests(self, level: Level, cells: Cells) -> "Tests":
        """Every test that the nodes of ``level`` could make."""
        raise NotImplementedError

    @cached_property
    def frequency(self) -> Array:
        """How many training examples answer each question."""
        per_answer = np.bincount(self.answers.indices, minlength=len(self.question_of))
        return np.bincount(self.question_of, per_answer).astype(np.intp)

    @cached_property
    def by_question(self) -> tuple[Array, Array, Array]:
        """Every entry's example and answer, and where each question's entries start."""
        by_answer = self.answers.tocsc()
        return by_answer.indices, row_of_entries(by_answer.indptr), starts_of(self.frequency)


class Tests:
    """Many tests, each a ``question`` put to a ``node`` of ``level``."""

    questions: Questions
    level: Level
    cells: Cells
    node: Array
    question: Array
    sizes: Array  # how many examples go down each branch
    merit: Array  # once they are scored

    def sum_over_labels(self, term: Term) -> Array:
        """For every branch of every test, the sum of ``term(count, pair)`` over its labels."""
        raise NotImplementedError

    def sum_over_branches(self, per_branch: Array) -> Array:
        """For every test, the sum over its branches."""
        raise NotImplementedError

    def weigh(self, counts: Array) -> None:
        """Take other counts for the same cells, as when the examples' weights change."""
        raise NotImplementedError

    def commonest(self) -> Array:
        """For every branch of every test, the count of its commonest label."""
        raise NotImplementedError

    def branch(self, test: Array, answer: Array) -> Array:
        """The branch that each ``answer`` takes under the ``test`` beside it."""
        raise NotImplementedError

    def thresholds(self, test: Array) -> Array:
        return np.full(len(test), np.nan)

    def alternatives(self) -> Array | int:
        """How many thresholds each test's question has to choose from."""
        return 1

    @cached_property
    def branches(self) -> Array:
        """How many of each test's branches have examples."""
        return self.sum_over_branches(self.sizes > 0)

    def route(self, chosen: Array, branch: Array) -> None:
        """Fill in ``branch``, per training example, where its node makes a ``chosen`` test."""
        level, question = self.level, self.question[chosen]
        test_of_node, test = np.full(level.nodes, -1), np.full(len(branch), -1)
        test_of_node[self.node[chosen]] = chosen
        test[level.rows] = test_of_node[level.node]
        asked = np.where(test >= 0, self.question[test], -1)
        np.copyto(branch, self.questions.rest[asked], where=test >= 0)

        rows, answers, starts = self.questions.by_question
        question = np.unique(question)
        lengths = self.questions.frequency[question]
        entries = ranges(starts[question], lengths)
        entries = entries[asked[rows[entries]] == question.repeat(lengths)]
        branch[rows[entries]] = self.branch(test[rows[entries]], answers[entries])
