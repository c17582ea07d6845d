"""Small operations on sparse matrices that store a row's entries together (CSR)."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from nltkclf.core.types import Array, Sparse


def csr(amounts: Array, columns: Array, starts: Array, width: int) -> Sparse:
    """The matrix whose row ``i`` has the entries from ``starts[i]`` up to ``starts[i + 1]``."""
    index = np.int32 if max(len(columns), width) < 2**31 else np.int64
    arrays = (amounts, columns.astype(index, copy=False), starts.astype(index, copy=False))
    return sparse.csr_array(arrays, shape=(len(starts) - 1, width))


def with_amounts(matrix: Sparse, amounts: Array) -> Sparse:
    """A matrix with the same entries and other amounts."""
    return csr(amounts, matrix.indices, matrix.indptr, matrix.shape[1])


def starts_of(lengths: Array) -> Array:
    """Where each of a series of runs starts, and where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.intp)
    np.cumsum(lengths, out=starts[1:])
    return starts


def row_of_entries(starts: Array) -> Array:
    """The row that each entry is in."""
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def keep_entries(matrix: Sparse, keep: Array) -> Sparse:
    """The matrix with only the entries marked in ``keep``."""
    if keep.all():
        return matrix
    return csr_where(keep, matrix.data, matrix.indices, matrix.indptr, matrix.shape[1])


def csr_where(keep: Array, amounts: Array, columns: Array, starts: Array, width: int) -> Sparse:
    """``csr`` of only the entries marked in ``keep``."""
    if keep.all():
        return csr(amounts, columns, starts, width)
    kept = np.flatnonzero(keep)
    # A search for each row's start is slower than one running count, unless the rows are long.
    is_long = len(keep) > 30 * len(starts)
    starts = kept.searchsorted(starts) if is_long else starts_of(keep).take(starts)
    return csr(amounts.take(kept), columns.take(kept), starts, width)


def one_hot(positions: Array, width: int) -> Sparse:
    """A row per position, with a one in that column."""
    return csr(np.ones(len(positions)), positions, np.arange(len(positions) + 1), width)


def sum_rows(matrix: Sparse, group_of_row: Array, groups: int) -> Sparse:
    """Add up the rows that belong to the same group."""
    return one_hot(group_of_row, groups).T.tocsr() @ matrix


def totals_by_label(matrix: Sparse, targets: Sparse) -> Sparse:
    """``X.T @ Y``: each column's total per label. ``targets`` says how far a row has each label."""
    # Transposing the small factors is far cheaper than transposing the matrix.
    return (targets.T.tocsr() @ matrix).T.tocsr()


def dense_rows(matrix: Sparse, rows: Array, each: Callable[[Array], Array] = np.asarray) -> Array:
    """``each(matrix[rows].toarray())``, with little overhead, and ``each`` run once on zero."""
    first = matrix.indptr.take(rows)
    lengths = matrix.indptr.take(rows + 1) - first
    place = np.repeat(np.arange(len(rows)), lengths)
    entries = np.arange(len(place)) + (first - lengths.cumsum() + lengths).take(place)
    dense = np.full((len(rows), matrix.shape[1]), each(np.zeros(1))[0])
    cells = place * matrix.shape[1] + matrix.indices.take(entries)
    dense.put(cells, each(matrix.data.take(entries)))
    return dense
