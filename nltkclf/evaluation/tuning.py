"""Choosing options on a development set or inner folds, never on the test set."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from numbers import Number
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from nltkclf.core.checks import as_trainer
from nltkclf.core.errors import brief
from nltkclf.core.types import Trainer
from nltkclf.display.blocks import Block, Displayable, Line, Table
from nltkclf.display.text import shortened
from nltkclf.evaluation.inputs import Examples, PerExample, subset
from nltkclf.evaluation.metrics import Metric, check_metric, metric_name
from nltkclf.evaluation.splits import NEVER_TESTED, folds_or_test_set
from nltkclf.evaluation.trials import Entrant, fit, run_trials

# Values to try per option, in every combination; or a list of such dicts.
Grid: TypeAlias = Mapping[str, Iterable[Any]] | Sequence[Mapping[str, Iterable[Any]]]
_SHOWN = 20


class Setting(NamedTuple):
    options: dict[str, Any]
    score: float


@dataclass(frozen=True, repr=False, eq=False)
class Tuning(Displayable):
    """The settings that were tried, the best first. Of equals, the first in the grid leads."""

    settings: list[Setting]
    metric: str
    trainer: Trainer  # with the best options
    _training_set: Examples

    @property
    def best_options(self) -> dict[str, Any]:
        return self.settings[0].options

    @cached_property
    def classifier(self) -> Any:
        """The best setting, trained on all the examples (but not on a separate ``dev`` set)."""
        return fit(self.trainer, self._training_set)

    def to_dict(self) -> dict[str, Any]:
        settings = [setting._asdict() for setting in self.settings]
        return {"metric": self.metric, "best_options": self.best_options, "settings": settings}

    def blocks(self) -> Iterator[Block]:
        rows = [(_spelled(options), f"{score:.3f}") for options, score in self.settings[:_SHOWN]]
        yield Table(["options", self.metric], rows)
        if len(self.settings) > _SHOWN:
            yield Line(f"({len(self.settings) - _SHOWN:,} more in .settings)")
        yield Line("The best of many scores is flattering: report the one on a test set.")


def tune(
    trainer: Trainer,
    examples: Iterable[Any],
    grid: Grid,
    folds: int | PerExample = 5,
    seed: int = 0,
    *,
    dev: Iterable[Any] | float | None = None,
    metric: Metric | None = None,
    groups: PerExample | None = None,
    n_jobs: int | None = None,
) -> Tuning:
    """Try ``trainer(examples, **options)`` for each setting of a grid like ``{"alpha": [1, 2]}``.

    They are scored by cross-validation or on ``dev``, which is examples, a share or a count.
    """
    if metric is not None:
        check_metric(metric)
    trainer, settings = as_trainer(trainer), _settings(grid)
    data, plan = folds_or_test_set(examples, dev, folds, seed, groups, option="dev")
    entrants = [Entrant(partial(trainer, **options), data) for options in settings]
    results = run_trials(entrants, plan, n_jobs, "Tuning")
    metric = metric or results[0].usual_metric
    scored = [Setting(options, result.score(metric)) for options, result in zip(settings, results)]
    scored.sort(key=lambda setting: -setting.score)
    if dev is not None and not isinstance(dev, Number):
        data = subset(data, np.flatnonzero(plan.of_example == NEVER_TESTED))
    return Tuning(scored, metric_name(metric), partial(trainer, **scored[0].options), data)


def tuned(
    trainer: Trainer,
    grid: Grid,
    folds: int | PerExample = 5,
    seed: int = 0,
    *,
    dev: float | None = None,
    metric: Metric | None = None,
    groups: PerExample | None = None,
) -> Trainer:
    """A trainer that runs ``tune`` on its own training set, and so inside each fold.

    It never sees the whole data, so ``groups`` is a function of the example or a key of its info.
    """
    if not (groups is None or callable(groups) or isinstance(groups, str)):
        raise TypeError(
            "A tuned trainer gets other examples in each fold, so groups= cannot be a list. "
            "Pass a function of the example, or a key of the examples' info."
        )
    # Spelled out now, since a generator in the grid could be read only once.
    grid = [{option: [value] for option, value in one.items()} for one in _settings(grid)]
    search = partial(tune, grid=grid, folds=folds, seed=seed, dev=dev, metric=metric, groups=groups)
    return partial(_tune_and_train, search, as_trainer(trainer))


def _tune_and_train(search: Any, trainer: Trainer, examples: Any, **options: Any) -> Any:
    return search(partial(trainer, **options), examples, n_jobs=1).classifier


def _settings(grid: Any) -> list[dict[str, Any]]:
    settings = []
    for part in grid if isinstance(grid, (list, tuple)) else [grid]:
        if not isinstance(part, Mapping):
            raise TypeError(
                f'A grid is a dict of options and their values, such as {{"alpha": [0.1, 1]}}; '
                f"got {brief(part)}."
            )
        for option, values in part.items():
            if isinstance(values, (str, Mapping)) or not isinstance(values, Iterable):
                raise TypeError(
                    f"The grid needs a list of values for {option!r}: write [{brief(values)}]."
                )
        columns = (one.tolist() if isinstance(one, np.ndarray) else one for one in part.values())
        settings += [dict(zip(part, values)) for values in product(*columns)]
    if not settings:
        raise ValueError("The grid has no settings. Give each option at least one value.")
    return settings


def _spelled(options: dict[str, Any]) -> str:
    values = (getattr(value, "__name__", None) or repr(value) for value in options.values())
    return ", ".join(f"{o}={shortened(v, 30)}" for o, v in zip(options, values)) or "(defaults)"
