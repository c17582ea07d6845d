"""What each group of features is worth: leave it out, and see what is lost."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np

from nltkclf.core.checks import as_trainer
from nltkclf.core.dataset import Dataset
from nltkclf.core.errors import brief
from nltkclf.core.types import Name, Trainer
from nltkclf.core.vocabulary import spelling
from nltkclf.evaluation.comparison import Comparison
from nltkclf.evaluation.inputs import PerExample
from nltkclf.evaluation.metrics import Metric, check_metric
from nltkclf.evaluation.restricted import as_dataset, train_on_names
from nltkclf.evaluation.splits import make_folds
from nltkclf.evaluation.trials import Entrant, run_trials

ALL = "all features"
MOST_GROUPS = 100


class Ablation(Comparison):
    """A comparison of ``"all features"`` with ``"without ..."`` each group."""

    _subject = "features"

    @property
    def reference(self) -> Any:
        return ALL

    def _pairs(self) -> list[tuple[Any, Any]]:
        return [(ALL, name) for name in self if name != ALL]


def ablate(
    trainer: Trainer,
    examples: Iterable[Any],
    feature_groups: Mapping[Any, Any] | Callable[[Name], Any] | None = None,
    folds: int | PerExample = 10,
    seed: int = 0,
    *,
    metric: Metric | None = None,
    groups: PerExample | None = None,
    n_jobs: int | None = None,
) -> Ablation:
    """Cross-validate with all features, and without each group of them in turn.

    ``feature_groups`` maps a title to feature names, or to a test on a name; or it is a function
    from a name to its group's title. By default each name is a group.
    """
    if metric is not None:
        check_metric(metric)
    trainer, data = as_trainer(trainer), as_dataset(examples)
    entrants = {ALL: Entrant(trainer, data)}
    for title, names in _members(feature_groups, data.encoded.vocabulary.names).items():
        entrants[f"without {title}"] = Entrant(partial(_train_without, trainer, names), data)
    plan = make_folds(data, folds, seed, groups)
    results = run_trials(list(entrants.values()), plan, n_jobs, "Leaving features out")
    return Ablation(dict(zip(entrants, results)), metric, seed)


def _train_without(trainer: Trainer, left_out: set[Name], data: Dataset) -> Any:
    names = data.encoded.vocabulary.names
    return train_on_names(trainer, data, ~np.fromiter(map(left_out.__contains__, names), bool))


def _members(feature_groups: Any, names: list[Name]) -> dict[Any, set[Name]]:
    members: dict[Any, set[Name]] = {}
    if isinstance(feature_groups, Mapping):
        return {title: _chosen(title, one, names) for title, one in feature_groups.items()}
    if feature_groups is not None and not callable(feature_groups):
        raise TypeError(
            'feature_groups= takes a dict such as {"endings": ["last", "suffix"]}, or a function '
            f"from a feature's name to its group; got {brief(feature_groups)}."
        )
    for name in names:
        members.setdefault(feature_groups(name) if feature_groups else name, set()).add(name)
    if len(members) > MOST_GROUPS:
        raise ValueError(
            f"The features fall into {len(members):,} groups, and at most {MOST_GROUPS} are left "
            "out in turn. Pass feature_groups=, a dict of titles and feature names."
        )
    return {title: members[title] for title in sorted(members, key=spelling)}


def _chosen(title: Any, group: Any, names: list[Name]) -> set[Name]:
    if callable(group):
        found = set(filter(group, names))
    else:
        is_one_name = isinstance(group, str) or not isinstance(group, Iterable)
        is_one_name |= isinstance(group, tuple) and group in names
        found = set([group] if is_one_name else group).intersection(names)
    if not found:
        raise ValueError(
            f"No example has a feature of the group {brief(title)}. The names are {brief(names)}."
        )
    return found
