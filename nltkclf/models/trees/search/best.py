"""The search for each node's best test, which stumps, trees and boosting share."""

from collections.abc import Collection, Mapping
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from nltkclf.core.dataset import Dataset
from nltkclf.core.encoded import Encoded
from nltkclf.core.errors import brief, check_choice
from nltkclf.core.numbering import distinct, numbers_in
from nltkclf.core.readings import read
from nltkclf.core.types import Array, Name, Numeric, Sparse
from nltkclf.models.trees.criteria import CRITERIA, merits
from nltkclf.models.trees.search.level import Cells, Level, best_of_groups, group_max
from nltkclf.models.trees.search.questions import Questions, Tests
from nltkclf.models.trees.search.thresholds import by_threshold
from nltkclf.models.trees.search.values import FeatureValues, by_value, yes_or_no

# Merits this close are tied: they differ only by the order in which they were summed.
TIE = 1e-11
_LOWEST = -1e300  # below any merit, but above that of a test which divides nothing


class Search:
    """The questions that can be asked of ``data``, and the choice among them."""

    def __init__(
        self,
        data: Dataset,
        criterion: str,
        binary: bool,
        numeric: Numeric,
        *,
        names: Collection[Name] | None = None,
        feature_values: FeatureValues | None = None,
        skip_ids: bool = False,
        min_count: int = 1,
        more_to_ask: bool = False,
    ) -> None:
        check_choice("criterion", criterion, CRITERIA)
        check_choice("binary", binary, (False, True))
        if feature_values is not None:
            _check_feature_values(feature_values, binary)
        if isinstance(names, str):
            raise TypeError(f"Expected a list of feature names; for one, write [{brief(names)}].")
        encoded = read(data.encoded, numeric)
        self.y, self.labels, self.criterion = data.y, data.labels, criterion
        self._more_to_ask = more_to_ask
        self.vocabulary = vocabulary = encoded.vocabulary
        self.sorts: list[Questions] = []
        if not len(vocabulary):
            return
        usable = np.ones(len(vocabulary), bool)
        for listed in (names, feature_values):
            if listed is not None:
                usable &= np.isin(vocabulary.name_of, numbers_in(vocabulary.name_ids, listed))
        if skip_ids:
            usable = _worth_asking(encoded, usable, min_count)
        given = data.encoded.vocabulary
        self.sorts = by_threshold(encoded, usable, given.names_with(given.is_quantity))
        if binary:
            self.sorts += yes_or_no(encoded, usable, feature_values)
        else:
            self.sorts += by_value(encoded, usable)

    def tests(self, level: Level) -> list[Tests]:
        """For each sort of question that an example in ``level`` answers, all of its tests."""
        tallies = ((sort, level.tally(sort.answers, sort.by_node)) for sort in self.sorts)
        return [self.scored(sort.tests(level, cells)) for sort, cells in tallies if len(cells.pair)]

    def scored(self, tests: Tests) -> Tests:
        tests.merit = merits(tests, self.criterion, self._more_to_ask)
        return tests

    def best(self, offers: list[Tests], nodes: int) -> list[Array]:
        """Each node's best test, as the chosen tests of each sort.

        A tie goes to the question that more training examples answer, then by the alphabet.
        """
        top = np.full(nodes, _LOWEST)
        for tests in offers:
            np.maximum.at(top, tests.node, tests.merit)
        tied = [(tests.merit >= (top - TIE)[tests.node]).nonzero()[0] for tests in offers]
        winners = np.count_nonzero(top > _LOWEST)
        if sum(map(len, tied)) == winners:
            return tied
        asked = [(tests.questions, tests.question[own]) for tests, own in zip(offers, tied)]
        node = np.concatenate([tests.node[own] for tests, own in zip(offers, tied)])
        frequency = np.concatenate([sort.frequency[question] for sort, question in asked])
        column = np.concatenate([sort.column[question] for sort, question in asked])
        left = (frequency == group_max(frequency, node, nodes)[node]).nonzero()[0]
        if len(left) > winners:
            different, place = distinct(column[left], len(self.vocabulary))
            ranks = np.array(self.vocabulary.alphabetical(different.tolist())).argsort()
            left = np.sort(left[best_of_groups(node[left], -ranks[place])])
        starts = pairwise(accumulate(map(len, tied), initial=0))
        return [own[left[(a <= left) & (left < b)] - a] for own, (a, b) in zip(tied, starts)]

    def split(self, level: Level, offers: list[Tests]) -> tuple[Array, Array]:
        """The branch for each of the level's examples (-1 if none), and each node's threshold."""
        branch, threshold = np.full(len(self.y), -1, np.int64), np.full(level.nodes, np.nan)
        for tests, chosen in zip(offers, self.best(offers, level.nodes)):
            if len(chosen):
                tests.route(chosen, branch)
                threshold[tests.node[chosen]] = tests.thresholds(chosen)
        return branch[level.rows], threshold


class WeightedSearch(Search):
    """The best stump for one label against the rest, again and again under new weights."""

    def weighted_split(self, has_label: Array, weights: Array) -> tuple[Array, float]:
        """Each example's branch (-1 if there is no test), and the threshold."""
        level, offers, transposed = self._offers
        own = weights * has_label
        sides = np.column_stack([weights - own, own])
        level.weigh(np.array([weights.sum() - own.sum(), own.sum()]))
        for tests, by_answer in zip(offers, transposed):
            tests.weigh((by_answer @ sides).ravel())
        branch, threshold = self.split(level, list(map(self.scored, offers)))
        return branch, threshold[0]

    @cached_property
    def _offers(self) -> tuple[Level, list[Tests], list[Sparse]]:
        """The tests never change. Each answer has a cell for either side, whatever the label."""
        level, offers = Level.root(np.arange(len(self.y)) % 2), []
        transposed = [questions.answers.T for questions in self.sorts]
        for questions, by_answer in zip(self.sorts, transposed):
            counts = (by_answer @ np.eye(2)[level.y]).ravel()
            tests = questions.tests(level, Cells(*np.divmod(np.arange(len(counts)), 2), counts))
            tests.branches  # noqa: B018 (counted now, free of the weights' rounding errors)
            offers.append(tests)
        return level, offers, transposed


def _worth_asking(encoded: Encoded, usable: Array, min_count: int) -> Array:
    """``usable`` without names like a row id, whose values all differ; unless nothing is left."""
    vocabulary, examples = encoded.vocabulary, encoded.matrix.shape[0]
    name_of, is_quantity = vocabulary.name_of, vocabulary.is_quantity
    seen = np.bincount(encoded.matrix.indices, minlength=len(vocabulary))
    per_name = np.bincount(name_of, seen)[name_of]
    seen = np.where(encoded.implied, examples - per_name, seen)
    repeats = vocabulary.names_with((seen > 1) & ~vocabulary.is_none)[name_of]
    worthy = usable & (repeats | (per_name <= 2)) & (per_name >= min_count)
    return worthy if (worthy & (is_quantity | (seen < examples))).any() else usable


def _check_feature_values(feature_values: FeatureValues, binary: bool) -> None:
    if not isinstance(feature_values, Mapping) or any(
        isinstance(values, str) or not isinstance(values, Collection)
        for values in feature_values.values()
    ):
        raise TypeError(
            "feature_values= takes a dict from each name to the values to test, such as "
            f"{{'last': ['a', 'e']}}; got {brief(feature_values)}."
        )
    if not binary:
        raise ValueError("feature_values= lists the yes/no tests to try, so it needs binary=True.")
