"""Questions about categories: a branch per value, or yes and no for one value."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from nltkclf.core.encoded import Encoded
from nltkclf.core.matrices import one_hot, starts_of
from nltkclf.core.numbering import distinct
from nltkclf.core.types import Array, Name, Value
from nltkclf.core.vocabulary import ONE
from nltkclf.models.trees.search.level import Cells, Level, Term, group_max, runs
from nltkclf.models.trees.search.questions import (
    ABSENT,
    EQUAL,
    KINDS,
    OTHER,
    Questions,
    Tests,
    branch_code,
)

FeatureValues = Mapping[Name, Collection[Value]]


@dataclass(eq=False)
class ValueQuestions(Questions):
    branch_of: Array  # each answer has a branch of its own

    def tests(self, level: Level, cells: Cells) -> Tests:
        return ValueTests(self, level, cells)


class ValueTests(Tests):
    """The branches are those of the answers, followed by each test's rest branch."""

    questions: ValueQuestions

    def __init__(self, questions: ValueQuestions, level: Level, cells: Cells) -> None:
        self.questions, self.level, self.cells = questions, level, cells
        node = level.node_of_pair[cells.pair]
        first, self._branch = runs(cells.answer, node)
        self._is_yes_no = len(questions.question_of) == len(questions.rest)
        if self._is_yes_no:
            self.question, self.node = cells.answer[first], node[first]
            self._taken_pair, self._taken_test = cells.pair, self._branch
        else:
            # Add up a question's answers, to learn what they take away from each pair.
            question, pairs = questions.question_of[cells.answer], len(level.totals)
            limit = len(questions.rest) * pairs
            keys, self._taken_of_cell = distinct(question * pairs + cells.pair, limit)
            question, self._taken_pair = np.divmod(keys, pairs)
            node = level.node_of_pair[self._taken_pair]
            first_taken, self._taken_test = runs(question, node)
            self.question, self.node = question[first_taken], node[first_taken]
            self._test_of_branch = self._taken_test[self._taken_of_cell[first]]
        self.weigh(cells.examples)

    def weigh(self, counts: Array) -> None:
        taken = counts if self._is_yes_no else np.bincount(self._taken_of_cell, counts)
        self._counts, self._left = counts, self.level.totals[self._taken_pair] - taken
        own = np.bincount(self._branch, counts)
        self.sizes = np.concatenate([own, self.level.sizes[self.node] - self._per_test(own)])

    def sum_over_labels(self, term: Term) -> Array:
        own = np.bincount(self._branch, term(self._counts, self.cells.pair))
        # The rest branch is the whole node, except in the labels that the answers took from.
        whole = term(self.level.totals, slice(None))
        change = term(self._left, self._taken_pair) - whole[self._taken_pair]
        rest = self.level.per_node(whole)[self.node] + np.bincount(self._taken_test, change)
        return np.concatenate([own, rest])

    def sum_over_branches(self, per_branch: Array) -> Array:
        own = len(per_branch) - len(self.node)
        return np.add(self._per_test(per_branch[:own]), per_branch[own:], dtype=float)

    def commonest(self) -> Array:
        level, test, tests = self.level, self._taken_test, len(self.node)
        own = group_max(self._counts, self._branch, len(self.sizes) - tests)
        # The rest branch's is a label that the answers took from, or the first that they didn't.
        order, rank = level.ranking()
        ranks = np.sort(test * len(rank) + rank[self._taken_pair]) - test * len(rank)
        in_a_row = ranks == np.arange(len(test)) - starts_of(np.bincount(test))[test]
        starts = starts_of(np.bincount(level.node_of_pair))
        first = starts[self.node] + np.bincount(test, in_a_row).astype(int)
        untouched = level.totals[order.take(first, mode="clip")] * (first < starts[self.node + 1])
        return np.concatenate([own, np.maximum(group_max(self._left, test, tests), untouched)])

    def branch(self, test: Array, answer: Array) -> Array:
        return self.questions.branch_of[answer]

    def _per_test(self, own: Array) -> Array:
        return own if self._is_yes_no else np.bincount(self._test_of_branch, own)


def stored_categories(encoded: Encoded) -> Array:
    """The columns that are answers. ``None`` is the same as absent, as in NLTK."""
    vocabulary = encoded.vocabulary
    never_absent = vocabulary.names_with(encoded.implied)[vocabulary.name_of]
    return ~(vocabulary.is_quantity | encoded.implied) & (never_absent | ~vocabulary.is_none)


def by_value(encoded: Encoded, usable: Array) -> list[Questions]:
    """A question per name, with a branch per value, from the columns marked in ``usable``."""
    vocabulary, stored = encoded.vocabulary, stored_categories(encoded)
    name_of = vocabulary.name_of
    is_only = (np.bincount(name_of, stored) == 1)[name_of]
    rest = _rest_branches(encoded)
    # Where a word is either True or absent, False must count as absent.
    is_mark = stored & is_only & (vocabulary.value_of == ONE) & (rest[name_of] % KINDS == ABSENT)
    open_ended = vocabulary.names_with(is_mark | vocabulary.is_quantity)
    rest = np.where(open_ended, branch_code(vocabulary.name_starts[:-1], OTHER), rest)

    def questions(columns: Array) -> Questions:
        first, question_of = runs(name_of[columns])
        answers, column = encoded.matrix[:, columns], columns[first]
        branch_of = branch_code(columns, EQUAL)
        return ValueQuestions(answers, question_of, rest[name_of[column]], column, branch_of)

    # Names with one stored value, such as words, are searched in a quicker way.
    sorts = (np.flatnonzero(stored & usable & sort) for sort in (is_only, ~is_only))
    return [questions(columns) for columns in sorts if len(columns)]


def yes_or_no(encoded: Encoded, usable: Array, allowed: FeatureValues | None) -> list[Questions]:
    """A question per name and value: is it this value, or any other?"""
    vocabulary, stored = encoded.vocabulary, stored_categories(encoded)
    name_of, rest = vocabulary.name_of, _rest_branches(encoded)
    columns = np.flatnonzero(stored & usable)
    # To ask for the value that is not stored (0 or None) is to ask for any of those that are.
    values = np.bincount(name_of, stored & usable)
    is_category = ~vocabulary.names_with(vocabulary.is_quantity)
    names = np.flatnonzero(is_category & (values > (allowed is None)))
    if allowed is not None:
        features = map(vocabulary.feature, columns.tolist())
        columns = columns[np.array([v in allowed.get(name, ()) for name, v in features], bool)]
        unstored = (None if kind == ABSENT else 0 for kind in rest[names] % KINDS)
        lists = (allowed.get(vocabulary.names[name], ()) for name in names)
        names = names[np.array([v in listed for v, listed in zip(unstored, lists)], bool)]
    answers = encoded.matrix[:, columns]
    if len(names):
        members = np.flatnonzero(stored)
        any_value = encoded.matrix[:, members] @ one_hot(name_of[members], len(rest))[:, names]
        answers = sparse.hstack([answers, any_value], format="csr")
    column = np.concatenate([columns, rest[names] // KINDS])
    other = branch_code(vocabulary.name_starts[name_of[column]], OTHER)
    yes = np.concatenate([branch_code(columns, EQUAL), other[len(columns) :]])
    no = np.concatenate([other[: len(columns)], rest[names]])
    return [ValueQuestions(answers, np.arange(len(column)), no, column, yes)] if len(column) else []


def _rest_branches(encoded: Encoded) -> Array:
    """Per name, the branch of the examples with no stored value: zero if implied, or absent."""
    vocabulary, implied = encoded.vocabulary, np.flatnonzero(encoded.implied)
    rest = branch_code(vocabulary.name_starts[:-1], ABSENT)
    rest[vocabulary.name_of[implied]] = branch_code(implied, EQUAL)
    return rest
