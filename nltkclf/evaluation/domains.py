"""Domain sensitivity: train on each domain, and test on each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from nltkclf.core.checks import as_trainer
from nltkclf.core.errors import brief, check_number
from nltkclf.core.types import Array, Trainer
from nltkclf.display.blocks import Block, Displayable, Line
from nltkclf.display.grid import Grid
from nltkclf.evaluation.inputs import (
    PerExample,
    group_numbers,
    label_numbers,
    per_example,
    prepared,
)
from nltkclf.evaluation.metrics import Metric, check_metric, metric_name
from nltkclf.evaluation.report import Evaluation
from nltkclf.evaluation.splits import ascending, even_folds
from nltkclf.evaluation.trials import Entrant, run_trials

MOST_DOMAINS = 100


@dataclass(frozen=True, repr=False, eq=False)
class DomainTable(Displayable):
    """``table[trained_on, tested_on]`` is that cell's full report."""

    domains: list[Any]
    results: dict[tuple[Any, Any], Evaluation]
    metric: Metric

    def __getitem__(self, pair: tuple[Any, Any]) -> Evaluation:
        return self.results[pair]

    def matrix(self) -> Array:
        """The scores: a row per training domain and a column per test domain."""
        domains = self.domains
        return np.array([[self[a, b].score(self.metric) for b in domains] for a in domains])

    def to_dict(self) -> dict[Any, dict[Any, float]]:
        """Training domain, then test domain, then score."""
        rows = (dict(zip(self.domains, row)) for row in self.matrix().tolist())
        return dict(zip(self.domains, rows))

    def grid(self) -> Grid:
        scores = self.matrix()
        shades = (scores - scores.min()) / (np.ptp(scores) or 1)
        cells = [[f"{score:.3f}" for score in row] for row in scores.tolist()]
        return Grid("train \\ test", self.domains, cells, shades.tolist())

    def blocks(self) -> Iterator[Block]:
        yield Line(f"Held-out {metric_name(self.metric)} across domains", strong=True)
        yield self.grid()


def domain_table(
    trainer: Trainer,
    examples: Iterable[Any],
    domains: PerExample,
    folds: int = 5,
    seed: int = 0,
    *,
    metric: Metric | None = None,
    groups: PerExample | None = None,
    n_jobs: int | None = None,
) -> DomainTable:
    """Train on each domain, and test on each.

    Each domain is cut into folds. A model learns from all but one, and is tested on that fold
    of every domain. So the diagonal is held out too, and a column's cells share their examples.
    ``domains`` is a list, a function of the example, or a key of the examples' ``info``.
    """
    if metric is not None:
        check_metric(metric)
    trainer, data = as_trainer(trainer), prepared(examples)
    domain_of, names = per_example("domains", domains, data)
    _check_sizes(np.bincount(domain_of), names, folds)
    y = label_numbers(data)
    strata = np.unique(domain_of * (y.max() + 1) + y, return_inverse=True)[1]
    plan = even_folds(folds, strata, group_numbers(groups, data), seed)
    order = ascending(names)
    for at in order:
        if np.ptp(plan.of_example[domain_of == at]) == 0:
            raise ValueError(
                f"All of the domain {brief(names[at])} falls into one fold, which leaves nothing "
                "to train on. It needs more examples, or smaller groups."
            )
    entrants = [Entrant(trainer, data, partial(_within, domain_of == at)) for at in order]
    results = run_trials(entrants, plan, n_jobs, "Domains")
    cells = {
        (names[trained_on], names[tested_on]): result.subset(domain_of == tested_on)
        for trained_on, result in zip(order, results)
        for tested_on in order
    }
    return DomainTable([names[at] for at in order], cells, metric or results[0].usual_metric)


def _within(is_member: Array, rows: Array) -> Array:
    return rows[is_member[rows]]


def _check_sizes(sizes: Array, names: list[Any], folds: int) -> None:
    check_number("folds", folds, at_least=2, whole=True)
    if len(names) > MOST_DOMAINS:
        raise ValueError(
            f"domains= gives {len(names):,} domains, such as {brief(names[0])}, but a table takes "
            f"at most {MOST_DOMAINS}. Check that it names a topic or a source, not an id."
        )
    if sizes.min() < folds:
        raise ValueError(
            f"{folds} folds need {folds} examples of each domain, but there are only {sizes.min()} "
            f"of {brief(names[sizes.argmin()])}. Pass fewer folds=, or leave that domain out."
        )
