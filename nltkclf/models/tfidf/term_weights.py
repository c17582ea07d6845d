"""Counts of terms as weighted vectors of length one."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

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


def relevance(seen: Sparse, frequencies: Array, sizes: Array, documents: int) -> Array:
    """How strongly each term speaks for any label: ``log P(term | label) / P(term | not label)``.

    ``seen`` counts documents, terms by labels; ``frequencies`` per term; ``sizes`` per label.
    A ratio that rests on few documents counts for less, and no term is silenced altogether.
    """
    terms, within, size = row_of_entries(seen.indptr), seen.data, sizes.take(seen.indices)
    with_label = (within + 0.5) / (size + 1)
    without = (frequencies.take(terms) - within + 0.5) / (documents - size + 1)
    best = np.full(len(frequencies), 0.1)
    np.maximum.at(best, terms, np.log(with_label / without) * within / (within + 2))
    return best
