"""Counts of terms as weighted vectors of length one."""

import numpy as np
from scipy.special import xlogy

from nltkclf.core.matrices import row_of_entries
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Array, Sparse


class TermWeights(Persistent):
    """amount = (1 + log count) * the term's scale, over the length of its block of columns.

    Block ``b`` ends before column ``ends[b]``, and in each row is given the length ``shares[b]``.
    That keeps a text's many character n-grams from drowning its few words.
    """

    def __init__(self, scales: Array, ends: list[int], shares: list[float]) -> None:
        self.scales, self.ends, self.shares = scales, ends, shares
        self._block = np.repeat(np.arange(len(ends), dtype=np.int8), np.diff([0, *ends]))
        self._lengths = np.array(shares)

    def amounts(self, counts: Array, columns: Array, starts: Array | None = None) -> Array:
        """The amounts for the entries of a sparse matrix or, without ``starts``, of one row."""
        amounts = np.log(np.maximum(counts, 1))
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
