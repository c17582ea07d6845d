"""Every stump that one node could make, kept as counts so that any can be shown."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import cast

import numpy as np
from scipy import sparse

from nltkclf.core.informative import Evidence, InformativeFeature, InformativeFeatures
from nltkclf.core.labels import Labels
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Array, Sparse
from nltkclf.core.vocabulary import Vocabulary
from nltkclf.display.blocks import Block, Line
from nltkclf.models.trees.evidence import Branches, branch_evidence
from nltkclf.models.trees.level import Level, group_max, runs
from nltkclf.models.trees.nodes import Nodes, spell_out
from nltkclf.models.trees.records import Stump, stump_table
from nltkclf.models.trees.search import TIE, Scored, Search


class Rivals(Persistent):
    """Per stump: its ``merit``, its ``threshold`` and its ``rest`` branch; ``best`` is -1 if none.

    Each other branch is listed in ``branch``, with its ``stump`` and a row of ``counts``.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        totals: Array,
        best: int,
        merit: Array,
        threshold: Array,
        rest: Array,
        stump: Array,
        branch: Array,
        counts: Sparse,
    ) -> None:
        self.vocabulary, self.totals, self.best = vocabulary, totals, best
        self.merit, self.threshold, self.rest = merit, threshold, rest
        self.stump, self.branch, self.counts = stump, branch, counts

    @classmethod
    def found(cls, search: Search, rows: Array | None = None) -> "Rivals":
        """For all the training examples, or these."""
        level = Level.root(search.y, rows)
        scored = search.score(search.tests(level))
        parts: list[tuple[Array, ...]] = [(np.zeros(0, np.intp),) * 7]
        best, stumps = -1, 0
        for one, chosen in zip(scored, search.best(scored, 1)):
            tests, stump, *cells = _best_per_question(one)
            if len(chosen):
                best = stumps + int(tests.searchsorted(chosen[0]))
            questions, question = one.questions, one.tests.question[tests]
            own = one.merit[tests], questions.thresholds(one.tests, tests), questions.rest[question]
            parts.append((*own, stump + stumps, *cells))
            stumps += len(tests)
        merit, threshold, rest, stump, branch, pair, count = map(np.concatenate, zip(*parts))
        first, row = runs(stump, branch)
        shape = len(first), len(search.labels)
        counts = sparse.csr_array((count, (row, level.label_of_pair[pair])), shape, float)
        totals = np.bincount(level.label_of_pair, level.totals, shape[1])
        tests_made = merit.astype(float), threshold.astype(float), rest
        return cls(
            search.vocabulary, totals, best, *tests_made, stump[first], branch[first], counts
        )

    def nodes(self, labels: Labels, stump: int) -> Nodes:
        """One of the stumps as a tree; for -1, a leaf."""
        own = np.arange(*self.stump.searchsorted([stump, stump + 1]))
        branch, counts = self.branch[own], self.counts[own]
        left = self.totals - counts.sum(axis=0)
        rows = [sparse.csr_array(self.totals[None]), counts]
        if stump >= 0 and left.any():
            branch, rows = (
                np.append(branch, self.rest[stump]),
                [*rows, sparse.csr_array(left[None])],
            )
        threshold = self.threshold[np.full(len(branch), stump)]
        counts = sparse.csr_array(sparse.vstack(rows, format="csr"))
        return Nodes.learned(self.vocabulary, labels, 0 * branch, branch, threshold, counts)

    def evidence(self, labels: Labels, criterion: str) -> Evidence:
        """The stumps from the best down, each as a ``RivalFeature``."""
        features = spell_out(self.vocabulary, self.branch, self.threshold[self.stump])
        root = sparse.csr_array(self.totals[None])
        branches = Branches(*features, self.counts, 0 * self.stump, root)
        plain = branch_evidence(labels, criterion, self.merit, self.stump, branches)
        rank = np.unique(self.merit.round(10), return_inverse=True)[1].astype(float)
        rank[self.best :][:1] += 1  # the winner of any tie

        def record(at: int) -> RivalFeature:
            def stump() -> Stump:
                return Stump.at(self.nodes(labels, at), labels)

            return RivalFeature(**vars(plain.record(at)), _stump=stump)

        return replace(plain, strength=rank, record=record)


def _best_per_question(scored: Scored) -> tuple[Array, Array, Array, Array, Array]:
    """Each question's best test; then the stump, branch, pair and count of their cells."""
    questions, tests, merit = scored
    top = group_max(merit, tests.question, len(questions.rest))
    good = np.flatnonzero((merit >= top[tests.question] - TIE) & (merit > -np.inf))
    best = good[runs(tests.question[good])[0]]
    stump_of = np.full(len(top), -1)
    stump_of[tests.question[best]] = np.arange(len(best))
    question = questions.question_of[tests.cells.answer]
    asked = np.flatnonzero(stump_of[question] >= 0)
    stump = stump_of[question[asked]]
    branch = questions.branches(tests, best[stump], tests.cells.answer[asked])
    listed = branch != questions.rest[question[asked]]
    cells = asked[listed]
    return best, stump[listed], branch[listed], tests.cells.pair[cells], tests.cells.examples[cells]


@dataclass(frozen=True)
class RivalFeature(InformativeFeature):
    """A stump's most telling branch. ``strength`` is the stump's merit by the criterion."""

    _stump: Callable[[], Stump] = field(kw_only=True, compare=False, repr=False)

    @property
    def stump(self) -> Stump:
        """All its branches, with its accuracy, entropy and gain."""
        return self._stump()


@dataclass(frozen=True, repr=False)
class RivalStumps(InformativeFeatures):
    """Stumps from the best down, shown with their branches and measures."""

    @property
    def stumps(self) -> list[Stump]:
        return [cast(RivalFeature, feature).stump for feature in self.features]

    def blocks(self) -> Iterator[Block]:
        yield Line(f"Most Informative Features, by {self.measure.replace('_', ' ')}", strong=True)
        if self.features:
            yield stump_table(self.stumps)
