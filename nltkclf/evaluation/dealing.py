"""Dealing examples into parts of given sizes: labels spread evenly, groups kept whole."""

import numpy as np
from scipy import sparse

from nltkclf.core.errors import check_number
from nltkclf.core.types import Array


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
