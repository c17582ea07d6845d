"""Cutting examples into training, development and test sets, or into folds."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Number
from typing import Any

import numpy as np

from nltkclf.core.errors import check_number
from nltkclf.core.types import Array
from nltkclf.evaluation import pitfalls
from nltkclf.evaluation.dealing import assign, generator
from nltkclf.evaluation.inputs import (
    Examples,
    PerExample,
    group_numbers,
    inputs_of,
    label_numbers,
    listed,
    per_example,
    prepared,
    subset,
)

LEAVE_ONE_OUT = "leave-one-out"
NEVER_TESTED = -1


@dataclass(frozen=True, eq=False)
class Folds:
    """Which fold tests each example."""

    of_example: Array  # a position in ``ids``, or NEVER_TESTED
    ids: list[Any]
    groups: Array | None = None

    def rows(self, fold: int) -> tuple[Array, Array]:
        """The positions to train on, and those to test on."""
        return np.flatnonzero(self.of_example != fold), np.flatnonzero(self.of_example == fold)


def split(
    examples: Iterable[Any],
    test: float = 0.2,
    dev: float | None = None,
    *,
    seed: int = 0,
    groups: PerExample | None = None,
    stratified: bool = True,
    contiguous: bool = False,
) -> tuple[Examples, ...]:
    """``(train, test)``, or with ``dev=`` ``(train, dev, test)``. A size is a share or a count.

    The parts are shuffled, and have the labels in the same proportions. ``groups`` keeps
    dependent examples on one side, which makes the sizes approximate. ``contiguous`` cuts the
    examples as they stand, with the test set last.

    >>> from nltkclf import corpora
    >>> [len(part) for part in split(corpora.names(), test=500, dev=0.1)]
    [6650, 794, 500]
    """
    data = listed(examples)
    held_out = {"test": test} if dev is None else {"dev": dev, "test": test}
    sizes = part_sizes(held_out, len(data))
    part_of = assign(
        sizes, _strata(data, stratified), group_numbers(groups, data), seed, contiguous
    )
    order = np.arange(len(data)) if contiguous else generator(seed).permutation(len(data))
    return tuple(subset(data, order[part_of[order] == part]) for part in range(len(sizes)))


def fold_ids(
    examples: Iterable[Any],
    folds: int | str = 10,
    seed: int = 0,
    *,
    groups: PerExample | None = None,
    stratified: bool = True,
    contiguous: bool = False,
) -> list[Any]:
    """The fold in which ``cross_validate`` tests each example, given the same options.

    >>> fold_ids([("Ada", "f"), ("Eve", "f"), ("Bob", "m"), ("Tom", "m")], 2, contiguous=True)
    [0, 0, 1, 1]
    """
    made = make_folds(listed(examples), folds, seed, groups, stratified, contiguous)
    return [made.ids[fold] for fold in made.of_example.tolist()]


def make_folds(
    data: Examples,
    folds: int | PerExample,
    seed: int,
    groups: PerExample | None = None,
    stratified: bool = True,
    contiguous: bool = False,
) -> Folds:
    """Folds from their number, from ``"leave-one-out"``, or from an id per example."""
    group_of = group_numbers(groups, data)
    if isinstance(folds, (int, Number)):
        return even_folds(folds, _strata(data, stratified), group_of, seed, contiguous)
    if isinstance(folds, str) and folds == LEAVE_ONE_OUT:
        numbers = np.arange(len(data)) if group_of is None else group_of
        ids = list(range(numbers.max() + 1))
    elif isinstance(folds, str) and not getattr(data[0], "info", None):
        raise ValueError(
            f"folds= takes a number, {LEAVE_ONE_OUT!r}, or a fold id per example; got {folds!r}."
        )
    else:
        numbers, ids = per_example("folds", folds, data)
    if len(ids) < 2:
        raise ValueError(
            "Every example is in one fold, which leaves nothing to train on. "
            "Cross-validation needs at least two folds."
        )
    if group_of is not None and len(np.unique(group_of * len(ids) + numbers)) > group_of.max() + 1:
        raise ValueError(
            "folds= puts examples of one group in different folds. "
            "Pass the number of folds with groups=, or the fold ids without it."
        )
    order = ascending(ids)
    return Folds(np.argsort(order)[numbers], [ids[at] for at in order], group_of)


def folds_or_test_set(
    examples: Iterable[Any],
    test: Iterable[Any] | float | None,
    folds: int | PerExample,
    seed: int,
    groups: PerExample | None = None,
    stratified: bool = True,
    contiguous: bool = False,
    option: str = "test",
) -> tuple[Examples, Folds]:
    """An experiment's examples and its folds; one fold if ``test`` is examples, or a size."""
    if test is None:
        data = prepared(examples)
        return data, make_folds(data, folds, seed, groups, stratified, contiguous)
    if isinstance(test, (int, float, Number)):
        data = prepared(examples)
        group_of, sizes = group_numbers(groups, data), part_sizes({option: test}, len(data))
        is_tested = assign(sizes, _strata(data, stratified), group_of, seed, contiguous) == 1
    else:
        train, held_out = listed(examples), listed(test)
        pitfalls.warned(pitfalls.trained_on(inputs_of(train), inputs_of(held_out)))
        data = prepared([*train, *held_out])
        group_of, is_tested = group_numbers(groups, data), np.arange(len(data)) >= len(train)
    return data, Folds(np.where(is_tested, 0, NEVER_TESTED), [option], group_of)


def _strata(data: Examples, stratified: bool) -> Array:
    return label_numbers(data) if stratified else np.zeros(len(data), int)


def even_folds(
    count: Any, strata: Array, group_of: Array | None, seed: int, contiguous: bool = False
) -> Folds:
    """``count`` folds of about one size."""
    check_number("folds", count, at_least=2, whole=True)
    if count > len(strata):
        raise ValueError(
            f"{count:,} folds need at least {count:,} examples, but there are only "
            f"{len(strata):,}. Pass fewer folds=, or more examples."
        )
    sizes = len(strata) // count + (np.arange(count) < len(strata) % count)
    return Folds(assign(sizes, strata, group_of, seed, contiguous), list(range(count)), group_of)


def part_sizes(held_out: dict[str, Any], total: int) -> Array:
    """The size of the training set, then of each part that is held out."""
    counts = [as_count(option, size, total) for option, size in held_out.items()]
    if sum(counts) >= total:
        asked = " and ".join(f"{option}={size}" for option, size in held_out.items())
        raise ValueError(
            f"With {asked}, none of the {total:,} examples is left to train on. "
            "Hold out fewer: a share such as 0.2, or a count."
        )
    return np.array([total - sum(counts), *counts])


def as_count(option: str, size: Any, total: int) -> int:
    """A count as it is, or a share of ``total``."""
    is_count = isinstance(size, Integral)
    check_number(option, size, above=0, at_most=None if is_count else 1)
    return int(size) if is_count else max(1, round(size * total))


def ascending(things: list[Any]) -> list[int]:
    """The positions of ``things`` in sorted order, or as they stand if they don't compare."""
    try:
        return sorted(range(len(things)), key=things.__getitem__)
    except TypeError:
        return list(range(len(things)))
