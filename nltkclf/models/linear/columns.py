"""Changes to a training matrix's columns that leave the model as it would be."""

from typing import NamedTuple

import numpy as np

from nltkclf.core.matrices import csr, keep_entries
from nltkclf.core.types import Array, Sparse


class Twins(NamedTuple):
    matrix: Sparse  # a column per group
    group: Array  # per original column
    sizes: Array  # per group


def fingerprints(matrix: Sparse) -> Array:
    """A 64-bit hash of each row: its amounts' bits times random integers.

    Integers wrap around and never round, so a huge amount cannot hide a tiny one.
    """
    if (matrix.data == 1).all():
        bits = np.ones(matrix.nnz, np.uint64)
    else:
        bits = matrix.data.astype(float).view(np.uint64)
        bits ^= bits >> 32  # the low bits of a round number are all zero
        bits ^= bits >> 20
    per_column = np.random.default_rng(0).integers(2**64, size=matrix.shape[1], dtype=np.uint64)
    return type(matrix)((bits, matrix.indices, matrix.indptr), matrix.shape) @ per_column


def merge_twins(matrix: Sparse) -> Twins:
    """Group columns that are equal in every row, such as the words that only one document has.

    A model cannot tell such twins apart, so it is fitted on one column for each group. The groups'
    order depends on their content alone. Sums then round the same way whatever the order of the
    dicts' keys, and the model is the same to the last bit.

    >>> from scipy.sparse import csr_array
    >>> twins = merge_twins(csr_array([[1.0, 0.0, 1.0], [0.0, 2.0, 0.0]]))
    >>> twins.sizes[twins.group].tolist()
    [2, 1, 2]
    """
    width = matrix.shape[1]
    _, group, sizes = np.unique(fingerprints(matrix.T), return_inverse=True, return_counts=True)
    kept = np.empty(len(sizes), np.intp)
    kept[group] = np.arange(width)
    place = np.full(width, -1, np.int32)
    place[kept] = np.arange(len(sizes))
    columns = place.take(matrix.indices)
    merged = keep_entries(csr(matrix.data, columns, matrix.indptr, len(sizes)), columns >= 0)
    # Going through the transpose is the quickest way to sort each row's entries.
    return Twins(merged.tocsc().tocsr(), group, sizes)


def with_ones(matrix: Sparse, dtype: type) -> Sparse:
    """The matrix with a last column of ones, whose weight is the bias."""
    ends, width = matrix.indptr[1:], matrix.shape[1]
    amounts = np.insert(matrix.data.astype(dtype), ends, 1)
    starts = matrix.indptr + np.arange(len(ends) + 1)
    return csr(amounts, np.insert(matrix.indices, ends, width), starts, width + 1)


def widened(matrix: Sparse, columns: int) -> Sparse:
    """The matrix with this many empty columns after its own."""
    return csr(matrix.data, matrix.indices, matrix.indptr, matrix.shape[1] + columns)
