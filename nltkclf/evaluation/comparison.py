"""Several trainers on the same folds, ranked."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from nltkclf.core.checks import as_trainer
from nltkclf.core.types import Trainer
from nltkclf.display.blocks import Block, Displayable, Line, Table
from nltkclf.display.text import shortened
from nltkclf.evaluation import significance
from nltkclf.evaluation.inputs import Examples, PerExample, prepared
from nltkclf.evaluation.metrics import Interval, Metric, check_metric, metric_name
from nltkclf.evaluation.pairing import difference
from nltkclf.evaluation.report import Evaluation
from nltkclf.evaluation.splits import folds_or_test_set
from nltkclf.evaluation.trials import Entrant, named_trainers, run_trials


@dataclass(frozen=True)
class Standing:
    """One row of a comparison. ``p_value`` is against the reference, and Holm-corrected."""

    name: Any
    score: float
    interval: Interval
    difference: float
    p_value: float | None
    train_seconds: float
    test_seconds: float

    @property
    def significant(self) -> bool:
        return self.p_value is not None and self.p_value < significance.LEVEL


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Displayable, Mapping[Any, Evaluation]):
    """Results from the same examples. ``comparison[name]`` is one trainer's full report."""

    results: dict[Any, Evaluation]
    chosen_metric: Metric | None = None
    seed: int = 0

    _subject = "model"

    def __getitem__(self, name: Any) -> Evaluation:
        return self.results[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    @property
    def metric(self) -> Metric:
        return self.chosen_metric or self._first.usual_metric

    @property
    def _first(self) -> Evaluation:
        return next(iter(self.results.values()))

    @cached_property
    def scores(self) -> dict[Any, float]:
        """Each score, the highest first. Of equals, the first listed leads."""
        scores = [(name, result.score(self.metric)) for name, result in self.results.items()]
        return dict(sorted(scores, key=lambda item: -item[1]))

    @property
    def best(self) -> Any:
        """The name with the highest score."""
        return next(iter(self.scores))

    @property
    def reference(self) -> Any:
        """What the others are measured against."""
        return self.best

    def _pairs(self) -> list[tuple[Any, Any]]:
        # The best is known only afterwards, so any pair could have been one of those tested.
        return list(combinations(self.scores, 2))

    @cached_property
    def rows(self) -> list[Standing]:
        """The table, from the highest score down."""
        pairs, results, scores = self._pairs(), self.results, self.scores
        if self.metric == "accuracy":
            groups = significance.shared_groups(list(results.values()))
            tallies = ((results[a]._tally, results[b]._tally) for a, b in pairs)
            p_values = [significance.mcnemar_test(a, b, groups).p_value for a, b in tallies]
            intervals = {name: result.interval for name, result in results.items()}
        else:
            # The least possible p-value must stay well below the level after its correction.
            resamples = max(2000, 50 * len(pairs))
            every = list(results.values())
            redrawn = dict(
                zip(
                    results, significance.resampled_scores(every, self.metric, resamples, self.seed)
                )
            )
            leads = ((scores[a] - scores[b], redrawn[a] - redrawn[b]) for a, b in pairs)
            p_values = [significance.bootstrap_p_value(*lead) for lead in leads]
            intervals = {name: significance.percentiles(one) for name, one in redrawn.items()}
        corrected = dict(zip(pairs, significance.holm(p_values)))
        return [
            Standing(
                name,
                score,
                intervals[name],
                score - scores[self.reference],
                corrected.get((self.reference, name)),
                results[name].train_seconds,
                results[name].test_seconds,
            )
            for name, score in scores.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        """The table as plain dicts, lists and numbers."""
        rows = [
            {**asdict(row), "interval": list(row.interval), "significant": row.significant}
            for row in self.rows
        ]
        return {
            "metric": self.metric if isinstance(self.metric, str) else metric_name(self.metric),
            "examples": len(self._first.examples),
            "folds": len(self._first.fold_accuracies),
            "baseline": self._first.baseline,
            "best": self.best,
            "rows": rows,
        }

    def blocks(self) -> Iterator[Block]:
        first = self._first
        folds = f"in {len(first.fold_accuracies):,} folds" if first._folds else "held out"
        baseline = f"; baseline {first._baseline_text}" if self.metric == "accuracy" else ""
        yield Line(f"{len(first.examples):,} examples, {folds}{baseline}", strong=True)
        header = [self._subject, metric_name(self.metric), "95% interval", "gap", "p", ""]
        yield Table([*header, "train", "test"], list(map(self._cells, self.rows)), "<>>>><>")
        if len(self) > 1:
            test = "McNemar's test" if self.metric == "accuracy" else "a paired bootstrap"
            reference = shortened(self.reference, 40)
            rule = f"p < 0.05 by {test}, Holm-corrected"
            if any(row.significant for row in self.rows):
                yield Line(f"* A real gap to {reference}: {rule}.")
            else:
                yield Line(f"Every gap to {reference} could be chance: none has {rule}.")
        warnings = dict.fromkeys(one for result in self.values() for one in result.warnings)
        yield from (Line(f"Warning: {warning}") for warning in warnings)

    def _cells(self, row: Standing) -> list[str]:
        gap = p_value = ""
        if row.p_value is not None:
            gap = f"{row.difference:+.3f}"
            p_value = "<0.001" if row.p_value < 0.001 else f"{row.p_value:.3f}"
        figures = [f"{row.score:.3f}", str(row.interval), gap, p_value, "*" * row.significant]
        times = [f"{seconds:.2f} s" for seconds in (row.train_seconds, row.test_seconds)]
        return [shortened(row.name, 50), *figures, *times]


def compare(
    trainers: Mapping[Any, Trainer | tuple[Trainer, Iterable[Any]]],
    examples: Iterable[Any],
    folds: int | PerExample = 10,
    seed: int = 0,
    *,
    metric: Metric | None = None,
    test: Iterable[Any] | float | None = None,
    groups: PerExample | None = None,
    stratified: bool = True,
    contiguous: bool = False,
    n_jobs: int | None = None,
) -> Comparison:
    """Cross-validate every trainer on the same folds, and tell which differences are real.

    A ``(trainer, its_examples)`` pair gives that trainer other inputs for the same examples, in
    the same order. ``test`` (examples, a share or a count) takes the place of the folds.
    ``metric`` is by default accuracy or, with several labels per example, micro F.
    """
    if metric is not None:
        check_metric(metric)
    entries = named_trainers(trainers)
    data, plan = folds_or_test_set(examples, test, folds, seed, groups, stratified, contiguous)
    # Each list is read and encoded once, however many trainers share it.
    views = {id(examples): data}
    entrants = []
    for name, entry in entries.items():
        trainer, own = entry if isinstance(entry, tuple) and len(entry) == 2 else (entry, examples)
        if id(own) not in views:
            views[id(own)] = _aligned(name, own, data)
        entrants.append(Entrant(as_trainer(trainer), views[id(own)]))
    results = run_trials(entrants, plan, n_jobs, "Comparing")
    return Comparison(dict(zip(entries, results)), metric, seed)


def _aligned(name: Any, own: Iterable[Any], data: Examples) -> Examples:
    view = prepared(own)
    if reason := difference(view, data):
        raise ValueError(
            f"The examples for {name!r} must be those of the comparison (its test set last) with "
            f"other inputs, in the same order, but {reason}."
        )
    return view
