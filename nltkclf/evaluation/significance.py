"""Whether a difference could be chance."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from scipy import special

from nltkclf.core.errors import check_choice, check_number
from nltkclf.core.numbering import number
from nltkclf.core.scorer import CELLS
from nltkclf.core.types import Array
from nltkclf.display.blocks import Block, Displayable, Line
from nltkclf.evaluation.dealing import generator
from nltkclf.evaluation.metrics import Interval, Metric, Tally, check_metric, metric_name
from nltkclf.evaluation.pairing import check_paired, check_result
from nltkclf.evaluation.report import Evaluation

LEVEL = 0.05


@dataclass(frozen=True, repr=False)
class Significance(Displayable):
    """``p_value`` is the chance of so large a difference, were there no real one."""

    p_value: float

    @property
    def significant(self) -> bool:
        """Whether ``p_value`` is below 0.05."""
        return self.p_value < LEVEL

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def _verdict(self, test: str) -> Line:
        meaning = "is unlikely to be chance" if self.significant else "could be chance"
        figure = f"= {self.p_value:.3g}" if self.p_value > 1e-300 else "< 1e-300"
        return Line(f"{test}: p {figure}, so the difference {meaning}.", strong=True)


@dataclass(frozen=True, repr=False)
class McNemar(Significance):
    """How many examples only the first classifier got right, and how many only the second."""

    only_a: int
    only_b: int

    def blocks(self) -> Iterator[Block]:
        yield self._verdict("McNemar's exact test")
        yield Line(f"Only the first is right on {self.only_a:,}, the second on {self.only_b:,}.")


@dataclass(frozen=True, repr=False)
class BinomialTest(Significance):
    """A number of right answers, held against a target accuracy."""

    correct: int
    total: int
    target: float
    alternative: str

    def blocks(self) -> Iterator[Block]:
        yield self._verdict(f"Exact binomial test ({self.alternative})")
        share = f"{self.correct / self.total:.3f} ({self.correct:,} of {self.total:,})"
        yield Line(f"Accuracy {share} against a target of {self.target:g}.")


@dataclass(frozen=True, repr=False)
class Bootstrap(Significance):
    """The first classifier's score minus the second's, with its 95% interval."""

    metric: str
    difference: float
    interval: Interval
    resamples: int

    def blocks(self) -> Iterator[Block]:
        yield self._verdict("Paired bootstrap")
        lead = f"{self.difference:+.3f} (95% interval {self.interval})"
        yield Line(f"The first minus the second, in {self.metric}: {lead}.")


def mcnemar(result_a: Evaluation, result_b: Evaluation) -> McNemar:
    """McNemar's exact, two-sided test on two results from the same examples.

    If the classifiers are equally good, a coin decides who wins each disagreement. For results
    with ``groups``, one coin decides all the disagreements of a group.
    """
    check_paired(result_a, result_b)
    return mcnemar_test(result_a._tally, result_b._tally, shared_groups([result_a, result_b]))


def mcnemar_test(a: Tally, b: Tally, groups: Array | None) -> McNemar:
    leads = a.correct.astype(int) - b.correct
    stakes = leads if groups is None else np.bincount(groups, leads).astype(int)
    return McNemar(_sign_test(stakes), int((leads > 0).sum()), int((leads < 0).sum()))


def _sign_test(stakes: Array) -> float:
    """The chance of a total so far from zero, if each stake is as likely won as lost."""
    fewer = min(stakes[stakes > 0].sum(), -stakes[stakes < 0].sum())
    # The chance of winning each total up to ``fewer`` in the larger stakes...
    chances = np.zeros(fewer + 1)
    chances[0] = 1
    for stake in np.abs(stakes[np.abs(stakes) > 1]).tolist():
        chances[stake:] += chances[:-stake].copy()
        chances /= 2
    # ...and of winning no more than the rest in the stakes of one, which is binomial.
    ones = int((np.abs(stakes) == 1).sum())
    rest = np.minimum(fewer - np.arange(fewer + 1), ones)
    return min(1.0, 2 * float(chances @ special.bdtr(rest, ones, 0.5)))


def binomial_test(
    result: Evaluation, target: float, *, alternative: str = "two-sided"
) -> BinomialTest:
    """Whether the true accuracy differs from ``target``; or is ``"greater"``, or ``"less"``."""
    from scipy import stats  # slow to import

    check_result(result)
    check_number("target", target, at_least=0, at_most=1)
    check_choice("alternative", alternative, ("two-sided", "greater", "less"))
    correct, total = int(result._tally.correct.sum()), len(result.examples)
    if result._groups is not None and len(np.unique(result._groups)) < total:
        raise ValueError(
            "The binomial test needs independent examples, but these come in groups. "
            "See whether the target is within result.interval, which allows for them."
        )
    p_value = float(stats.binomtest(correct, total, target, alternative).pvalue)
    return BinomialTest(p_value, correct, total, target, alternative)


def paired_bootstrap(
    result_a: Evaluation,
    result_b: Evaluation,
    metric: Metric = "accuracy",
    *,
    resamples: int = 2000,
    seed: int = 0,
) -> Bootstrap:
    """Score both results on test sets redrawn with replacement (whole groups, if there are any).

    ``metric`` is a name such as ``"macro_f"``, or a function of the gold labels and predictions.
    """
    check_paired(result_a, result_b)
    check_number("resamples", resamples, at_least=1, whole=True)
    a, b = resampled_scores([result_a, result_b], metric, resamples, seed)
    difference = result_a.score(metric) - result_b.score(metric)
    p_value = bootstrap_p_value(difference, a - b)
    return Bootstrap(p_value, metric_name(metric), difference, percentiles(a - b), resamples)


def bootstrap_p_value(difference: float, redrawn: Array) -> float:
    """How often redrawing alone moves the difference by as much as its own size."""
    as_far = np.abs(redrawn - difference) >= abs(difference) - 1e-12
    return (int(as_far.sum()) + 1) / (len(redrawn) + 1)


def percentiles(redrawn: Array) -> Interval:
    return Interval(*np.percentile(redrawn, [2.5, 97.5]).tolist())


def resampled_scores(
    results: Sequence[Evaluation], metric: Metric, resamples: int, seed: int
) -> Array:
    """A row per result, with its score on each of the same redrawn test sets."""
    check_metric(metric)
    tallies = [result._tally for result in results]
    groups, rng = shared_groups(results), generator(seed)
    if groups is None and not callable(metric):
        # Examples with the same answers are interchangeable: draw how many of each kind there are.
        kinds, _ = number(zip(tallies[0].gold, *(tally.predictions for tally in tallies)))
        _, rows, sizes = np.unique(kinds, return_index=True, return_counts=True)
        unit_of = np.arange(len(rows))
    else:
        rows = np.arange(len(tallies[0].gold))
        unit_of = rows if groups is None else np.unique(groups, return_inverse=True)[1]
        sizes = np.ones(unit_of.max() + 1, int)
    scores, step = [], CELLS // len(rows) + 1
    for start in range(0, resamples, step):
        drawn = rng.multinomial(sizes.sum(), sizes / sizes.sum(), min(step, resamples - start))
        weights = drawn[:, unit_of]
        scores.append([tally.weighted_scores(metric, rows, weights) for tally in tallies])
    return np.concatenate(scores, axis=1)


def shared_groups(results: Sequence[Evaluation]) -> Array | None:
    """The examples' groups, if any of the results knows them."""
    return next((result._groups for result in results if result._groups is not None), None)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction: the chance of any false alarm among these tests stays at the level.

    >>> holm([0.01, 0.04, 0.03])
    [0.03, 0.06, 0.06]
    """
    order = np.argsort(p_values)
    scaled = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    return np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)].tolist()
