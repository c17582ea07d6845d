"""Every stump that one node could make, kept as counts so that any can be shown."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import cast

import numpy as np
from scipy import sparse

from nltkclf.core.informative import Evidence, InformativeFeature, InformativeFeatures
from nltkclf.core.labels import Labels
from nltkclf.core.matrices import csr, starts_of
from nltkclf.core.numbering import distinct
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Array, Sparse
from nltkclf.core.vocabulary import Vocabulary
from nltkclf.display.blocks import Block, Line
from nltkclf.models.trees.search.best import TIE, Search
from nltkclf.models.trees.search.level import Level, group_max, run_starts, runs
from nltkclf.models.trees.search.questions import Tests
from nltkclf.models.trees.showing.evidence import Branches, branch_evidence
from nltkclf.models.trees.showing.records import Stump, stump_table
from nltkclf.models.trees.trained.nodes import Nodes, spell_out


@dataclass(eq=False, repr=False)
class Rivals(Persistent):
    """Each stump has a ``rest`` branch, and others that are listed with their counts."""

    vocabulary: Vocabulary
    totals: Array  # per label
    best: int  # -1 if there is no stump
    counts: Sparse  # a row per listed branch
    merit: Array  # per stump, as are the next two
    threshold: Array
    rest: Array
    stump: Array  # per listed branch, as is the next
    branch: Array

    @classmethod
    def found(cls, search: Search, rows: Array | None = None) -> "Rivals":
        """For all the training examples, or these."""
        level = Level.root(search.y, rows)
        offers = search.tests(level)
        parts: list[tuple[Array, ...]] = [(np.zeros(0, np.intp),) * 8]
        best, stumps = -1, 0
        for tests, chosen in zip(offers, search.best(offers, 1)):
            kept = _best_per_question(tests)
            if len(chosen):
                best = stumps + int(kept.searchsorted(chosen[0]))
            rest = tests.questions.rest[tests.question[kept]]
            stump, *branches = _listed_branches(tests, kept)
            own = tests.merit[kept], tests.thresholds(kept), rest
            parts.append((*own, stumps + stump, *branches))
            stumps += len(kept)
        *fields, lengths, label, count = map(np.concatenate, zip(*parts))
        totals = np.bincount(level.label_of_pair, level.totals, len(search.labels))
        counts = csr(count.astype(float), label, starts_of(lengths), len(totals))
        return cls(search.vocabulary, totals, best, counts, *fields)

    def nodes(self, labels: Labels, stump: int) -> Nodes:
        """One of the stumps as a tree; for -1, a leaf."""
        first, last = self.stump.searchsorted([stump, stump + 1])
        branch, starts = self.branch[first:last], self.counts.indptr[first : last + 1]
        own = slice(starts[0], starts[-1])
        count, label = self.counts.data[own], self.counts.indices[own]
        left = self.totals - np.bincount(label, count, len(labels))
        rows = [_row(self.totals), (count, label, np.diff(starts))]
        if stump >= 0 and left.any():
            branch, rows = np.append(branch, self.rest[stump]), [*rows, _row(left)]
        count, label, lengths = map(np.concatenate, zip(*rows))
        counts = csr(count, label, starts_of(lengths), len(labels))
        threshold = self.threshold[np.full(len(branch), stump)]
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
            facts = vars(plain.record(at))
            return RivalFeature(**facts, _stump=lambda: Stump.at(self.nodes(labels, at), labels))

        return replace(plain, strength=rank, record=record)


def _best_per_question(tests: Tests) -> Array:
    top = group_max(tests.merit, tests.question, len(tests.questions.rest))
    good = np.flatnonzero((tests.merit >= top[tests.question] - TIE) & (tests.merit > -np.inf))
    return good[run_starts(tests.question[good])]


def _listed_branches(tests: Tests, kept: Array) -> tuple[Array, ...]:
    """Each branch's stump, code and number of labels; then those labels, and their counts."""
    questions, level, (answer, pair, examples) = tests.questions, tests.level, tests.cells
    stump_of, question = np.full(len(questions.rest), -1), questions.question_of[answer]
    stump_of[tests.question[kept]] = np.arange(len(kept))
    cells = np.flatnonzero(stump_of[question] >= 0)
    stump = stump_of[question[cells]]
    branch = tests.branch(kept[stump], answer[cells])
    is_listed = branch != questions.rest[question[cells]]
    cells, stump, branch = cells[is_listed], stump[is_listed], branch[is_listed]
    (first, row), pairs = runs(stump, branch), len(level.totals)
    keys, place = distinct(row * pairs + pair[cells], len(first) * pairs)
    counts = level.label_of_pair[keys % pairs], np.bincount(place, examples[cells])
    return stump[first], branch[first], np.bincount(keys // pairs), *counts


def _row(counts: Array) -> tuple[Array, Array, Array]:
    seen = counts.nonzero()[0]
    return counts[seen], seen, np.array([len(seen)])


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
