"""The learning curve: would more training examples help?"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from nltkclf.core.checks import as_trainer
from nltkclf.core.errors import brief
from nltkclf.core.types import Array, Trainer
from nltkclf.display.blocks import Block, Displayable, Line, Table
from nltkclf.display.text import shortened
from nltkclf.evaluation.dealing import evenly_spaced, generator
from nltkclf.evaluation.inputs import PerExample, label_numbers
from nltkclf.evaluation.metrics import Metric, check_metric, metric_name
from nltkclf.evaluation.report import Evaluation
from nltkclf.evaluation.splits import NEVER_TESTED, as_count, folds_or_test_set
from nltkclf.evaluation.trials import Entrant, named_trainers, run_trials


@dataclass(frozen=True, repr=False, eq=False)
class LearningCurve(Displayable):
    """For each trainer (a lone one is named ``"model"``), a report per training size."""

    sizes: list[int]
    results: dict[Any, list[Evaluation]]
    metric: Metric

    @property
    def scores(self) -> dict[Any, list[float]]:
        return {name: [one.score(self.metric) for one in row] for name, row in self.results.items()}

    def to_dict(self) -> dict[str, Any]:
        return {"metric": metric_name(self.metric), "sizes": self.sizes, "scores": self.scores}

    def blocks(self) -> Iterator[Block]:
        yield Line(f"Held-out {metric_name(self.metric)} by training size", strong=True)
        rows = [
            [shortened(name, 40), *(f"{score:.3f}" for score in scores)]
            for name, scores in self.scores.items()
        ]
        yield Table(["examples", *(f"{size:,}" for size in self.sizes)], rows)


def learning_curve(
    trainer: Trainer | Mapping[Any, Trainer],
    examples: Iterable[Any],
    sizes: Iterable[float] | None = None,
    folds: int | PerExample = 5,
    seed: int = 0,
    *,
    metric: Metric | None = None,
    test: Iterable[Any] | float | None = None,
    groups: PerExample | None = None,
    n_jobs: int | None = None,
) -> LearningCurve:
    """Train on more and more of each fold's training set, and always test on the same examples.

    ``sizes`` are counts, or shares of a training set; by default each is twice the last. Each
    sample is stratified, and holds the smaller ones. ``trainer`` may be a dict of several.
    """
    if metric is not None:
        check_metric(metric)
    trainers = named_trainers(trainer if isinstance(trainer, Mapping) else {"model": trainer})
    data, plan = folds_or_test_set(examples, test, folds, seed, groups)
    most = len(data) - int(np.bincount(plan.of_example[plan.of_example != NEVER_TESTED]).max())
    y = label_numbers(data)
    counts = _counts(sizes, most)
    order = generator(seed).permutation(len(data))
    entrants = [
        Entrant(as_trainer(one), data, partial(_sample, y, order, count))
        for one, count in product(trainers.values(), counts)
    ]
    results = iter(run_trials(entrants, plan, n_jobs, "Learning curve"))
    rows = {name: [next(results) for _ in counts] for name in trainers}
    return LearningCurve(counts, rows, metric or next(iter(rows.values()))[0].usual_metric)


def _counts(sizes: Any, most: int) -> list[int]:
    if sizes is None:
        return [most >> halvings for halvings in range(5, 0, -1) if most >> halvings >= 4] + [most]
    if not isinstance(sizes, Iterable) or not (sizes := list(sizes)):
        raise TypeError(f"sizes= takes a list of counts or shares; got {brief(sizes)}.")
    # Among shares, 1 can only mean the whole.
    are_shares = any(isinstance(size, float) and size < 1 for size in sizes)
    counts = {most if size == 1 and are_shares else as_count("sizes", size, most) for size in sizes}
    if max(counts) > most:
        raise ValueError(
            f"sizes= asks for {max(counts):,} training examples, but only {most:,} are left "
            "beside the test examples. Ask for fewer, or for shares such as 0.5 and 1.0."
        )
    return sorted(counts)


def _sample(y: Array, order: Array, count: int, rows: Array) -> Array:
    """``count`` of the rows, with the labels in proportion."""
    rows = order[np.isin(order, rows)]
    by_label = np.argsort(y[rows], kind="stable")
    labels = y[rows[by_label]]
    turns = np.empty(len(rows))
    turns[by_label] = evenly_spaced(labels)
    # However few are taken, the two commonest labels are among them.
    commonest = np.argsort(-np.bincount(labels), kind="stable")[:2]
    turns[by_label[labels.searchsorted(commonest)]] = 0
    return np.sort(rows[np.argsort(turns, kind="stable")[:count]])
