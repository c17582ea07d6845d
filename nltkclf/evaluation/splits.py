"""Cutting examples into training, development and test sets, or into folds."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Number
from typing import Any

import numpy as np
from scipy import sparse

from nltkclf.core.errors import check_number
from nltkclf.core.types import Array
from nltkclf.evaluation.inputs import (
    Examples,
    PerExample,
    group_numbers,
    label_numbers,
    listed,
    per_example,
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
    strata = label_numbers(data) if stratified else np.zeros(len(data), int)
    part_of = assign(sizes, strata, group_numbers(groups, data), seed, contiguous)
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
        strata = label_numbers(data) if stratified else np.zeros(len(data), int)
        return even_folds(folds, strata, group_of, seed, contiguous)
    if isinstance(folds, str) and folds == LEAVE_ONE_OUT:
        numbers = np.arange(len(data)) if group_of is None else group_of
        ids = list(range(numbers.max() + 1))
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


def generator(seed: int) -> np.random.Generator:
    check_number("seed", seed, at_least=0, whole=True)
    return np.random.default_rng(seed)


def assign(
    sizes: Array, strata: Array, group_of: Array | None, seed: int, contiguous: bool = False
) -> Array:
    """Each example's part: parts of these sizes, with whole groups and even shares of a stratum."""
    rng = generator(seed)
    group_of = np.arange(len(strata)) if group_of is None else group_of
    members = np.bincount(group_of)
    if len(members) < len(sizes):
        raise ValueError(
            f"{len(sizes):,} parts need at least {len(sizes):,} groups, but there are only "
            f"{len(members):,}. Pass fewer folds=, or smaller groups."
        )
    if contiguous:
        return _cut_in_order(sizes, members)[group_of]
    part_of = _place_groups(sizes, strata, group_of, rng)[group_of]
    # Examples on their own are lined up by stratum, and dealt out to fill the room that is left.
    alone = rng.permutation(np.flatnonzero(members[group_of] == 1))
    alone = alone[np.argsort(rng.permutation(strata.max() + 1)[strata[alone]], kind="stable")]
    filled = np.bincount(part_of[part_of >= 0], minlength=len(sizes))
    parts = np.repeat(np.arange(len(sizes)), np.maximum(sizes - filled, 0))
    turns = evenly_spaced(parts)
    if len(alone) < len(parts):  # a group overfilled its part, yet no other may stay empty
        turns[parts.searchsorted(np.flatnonzero(filled == 0))] = 0
    part_of[alone] = parts[np.argsort(turns, kind="stable")[: len(alone)]]
    return part_of


def evenly_spaced(kinds: Array) -> Array:
    """For sorted ``kinds``, points from 0 to 1 at which each kind recurs at its own even pace."""
    return (np.arange(len(kinds)) - kinds.searchsorted(kinds) + 0.5) / np.bincount(kinds)[kinds]


def _cut_in_order(sizes: Array, members: Array) -> Array:
    """Each group's part, cutting at the nearest boundary that leaves no part empty."""
    cuts = (np.cumsum(members) - members / 2).searchsorted(np.cumsum(sizes)[:-1])
    least = np.arange(1, len(sizes))
    cuts = least + np.maximum.accumulate(np.clip(cuts - least, 0, len(members) - len(sizes)))
    return cuts.searchsorted(np.arange(len(members)), side="right")


def _place_groups(sizes: Array, strata: Array, group_of: Array, rng: np.random.Generator) -> Array:
    """Each group's part, or -1 for a group of one. The largest go first, where they fit best."""
    members = np.bincount(group_of)
    part_of = np.full(len(members), -1)
    order = rng.permutation(np.flatnonzero(members > 1))
    if not len(order):
        return part_of
    # Beside its strata, every example counts in a last column, which balances the sizes.
    columns = np.concatenate([strata, np.full(len(strata), strata.max() + 1)])
    counts = sparse.csr_array((np.ones(len(columns)), (np.tile(group_of, 2), columns)))
    totals = np.bincount(columns)
    filled = np.zeros((len(totals), len(sizes)))
    for done, group in enumerate(order[np.argsort(-members[order], kind="stable")].tolist()):
        entries = slice(counts.indptr[group], counts.indptr[group + 1])
        own, added = counts.indices[entries], counts.data[entries]
        weights = added / totals[own]
        fullness = (weights @ filled[own] + weights @ added / 2) / sizes
        left = len(members) - done
        if left <= len(sizes) and left <= np.count_nonzero(filled[-1] == 0):
            fullness[filled[-1] > 0] = np.inf
        part_of[group] = part = fullness.argmin()
        filled[own, part] += added
    return part_of
