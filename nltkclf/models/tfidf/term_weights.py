"""Counts of terms as weighted vectors of length one."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.special import xlogy

from nltkclf.core.matrices import row_of_entries, with_amounts
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Array, Sparse

# Work on this many entries at a time stays in the processor's cache, and needs little memory.
AT_ONCE = 2**17


class TermWeights(Persistent):
    """amount = (1 + log count) * the term's scale, over the length of its block of columns.

    Block ``b`` ends before column ``ends[b]``, and in each row is given the length ``shares[b]``.
    That keeps a text's many character n-grams from drowning its few words.
    """

    def __init__(self, scales: Array, ends: list[int], shares: list[float]) -> None:
        self.scales, self.ends, self.shares = scales, ends, shares
        self._block = np.repeat(np.arange(len(ends), dtype=np.int8), np.diff([0, *ends]))
        self._lengths = np.array(shares)

    def weighted(self, counts: Sparse, dtype: type = float) -> Sparse:
        """The matrix with an amount in place of each count."""
        amounts = np.empty(counts.nnz, dtype)
        for starts in runs_of_rows(counts.indptr):
            part = slice(starts[0], starts[-1])
            amounts[part] = self.amounts(counts.data[part], counts.indices[part], starts)
        return with_amounts(counts, amounts)

    def amounts(self, counts: Array, columns: Array, starts: Array | None = None) -> Array:
        """The amounts for the entries of several rows or, without ``starts``, of one."""
        amounts = np.log(np.maximum(counts, 1), dtype=float)
        amounts += np.minimum(counts, 1)
        amounts *= self.scales.take(columns)
        blocks, groups = len(self.ends), self._block.take(columns).astype(np.intp)
        if starts is not None:
            groups += np.repeat(np.arange(len(starts) - 1) * blocks, np.diff(starts))
        cells = blocks * (1 if starts is None else len(starts) - 1)
        lengths = np.sqrt(np.bincount(groups, amounts * amounts, cells)).reshape(-1, blocks)
        amounts *= (self._lengths / np.maximum(lengths, 1e-100)).ravel().take(groups)
        return amounts

    def typical(self, roots: Array) -> Array:
        """About each term's root-mean-square amount, from the root of its share of the rows."""
        return self.amounts(roots, np.arange(len(roots)))


def runs_of_rows(starts: Array) -> Iterator[Array]:
    """Rows' ``starts`` in runs of about ``AT_ONCE`` entries. Each ends as the next begins."""
    cuts = starts.searchsorted(np.arange(AT_ONCE, starts[-1], AT_ONCE)).tolist()
    return (starts[first : last + 1] for first, last in pairwise([0, *cuts, len(starts) - 1]))


def idf(frequencies: Array, documents: int) -> Array:
    """The inverse document frequency: high for a term that few documents have."""
    return 1 + np.log((1 + documents) / (1 + frequencies))


def purity(seen: Sparse) -> Array:
    """From 0 for a term that all labels use alike, to 1 for one that is common under one alone.

    It is ``1 - entropy / log(labels)`` of P(label | term), as if the labels were equally common,
    with two examples' worth of smoothing. ``seen`` counts documents, terms by labels.
    """
    terms, labels = seen.shape
    if labels < 2 or not seen.nnz:
        return np.ones(terms)
    sizes = np.bincount(seen.indices, seen.data, labels)
    smoothing, rows = 2 / labels, row_of_entries(seen.indptr)
    stored = seen.data * sizes.mean() / sizes.take(seen.indices) + smoothing
    unstored = labels - np.diff(seen.indptr)
    total = np.bincount(rows, stored, terms) + unstored * smoothing
    logs = np.bincount(rows, stored * np.log(stored), terms)
    entropy = np.log(total) - (logs + unstored * xlogy(smoothing, smoothing)) / total
    return np.maximum(1 - entropy / np.log(labels), 1e-3)
