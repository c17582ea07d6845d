"""Featuresets as one sparse matrix."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from nltkclf.core.matrices import (
    csr,
    csr_where,
    keep_entries,
    row_of_entries,
    sum_rows,
    totals_by_label,
    with_amounts,
)
from nltkclf.core.types import Array, Sparse
from nltkclf.core.vocabulary import ZERO, Vocabulary


@dataclass(frozen=True, eq=False)
class Encoded:
    """A row per featureset and a column per feature: 1 for a category, or a quantity's amount.

    When every row has a name, its ``False`` (or 0) is not stored: that column is ``implied``,
    and holds for each row with no other entry for the name. This keeps the book's two thousand
    ``contains(word)`` features sparse.

    A quantity of zero is stored; a missing one is not. Entries keep the order of the dict's keys,
    and so do columns: use ``vocabulary.alphabetical`` where order would change a model.
    Models share the matrix, so it is read-only. ``matrix.copy()`` is free to change.
    """

    vocabulary: Vocabulary
    matrix: Sparse
    implied: Array
    from_counter: Array  # per row

    def __post_init__(self) -> None:
        # SciPy sorts entries in place for some operations, which would corrupt a shared array.
        self.matrix.data.flags.writeable = self.matrix.indices.flags.writeable = False

    def rows(self, rows: Array) -> "Encoded":
        """These rows, as if no others had been encoded."""
        part = Encoded(self.vocabulary, self.matrix[rows], self.implied, self.from_counter[rows])
        return part.tidied()

    def tidied(self) -> "Encoded":
        """With unused columns dropped, and every column implied that can be."""
        vocabulary, matrix = self.vocabulary, self.matrix
        stored = np.bincount(matrix.indices, minlength=len(vocabulary))
        used, implied = stored > 0, self.implied
        zeros = vocabulary.value_of == ZERO
        if zeros.any():
            per_name = np.bincount(vocabulary.name_of, stored)
            in_every_row = (per_name == matrix.shape[0])[vocabulary.name_of]
            redundant = zeros & used & in_every_row
            if redundant.any():
                matrix = keep_entries(matrix, ~redundant[matrix.indices])
            implied = redundant | (implied & ~in_every_row)
        return Encoded(vocabulary, matrix, implied, self.from_counter).columns(used | implied)

    def columns(self, keep: Array) -> "Encoded":
        """Only the columns marked in ``keep``."""
        if keep.all():
            return self
        old = self.matrix
        renumbered = np.where(keep, np.cumsum(keep, dtype=np.int32) - 1, -1).take(old.indices)
        matrix = csr_where(renumbered >= 0, old.data, renumbered, old.indptr, int(keep.sum()))
        return Encoded(self.vocabulary.select(keep), matrix, self.implied[keep], self.from_counter)

    def explicit(self, columns: Array | None = None) -> "Encoded":
        """With the implied columns stored: all of them, or those marked in ``columns``."""
        marked = self.implied if columns is None else self.implied & columns
        wanted = np.flatnonzero(marked)
        if not len(wanted):
            return self
        vocabulary, matrix = self.vocabulary, self.matrix
        place = np.full(len(vocabulary.names), -1)
        place[vocabulary.name_of[wanted]] = np.arange(len(wanted))
        # The extra last column takes the entries of all other names.
        holds = np.ones((matrix.shape[0], len(wanted) + 1), bool)
        holds[row_of_entries(matrix.indptr), place[vocabulary.name_of][matrix.indices]] = False
        both = sparse.hstack([matrix, sparse.csr_array(holds[:, :-1], dtype=float)], format="csr")
        original = np.concatenate([np.arange(len(vocabulary)), wanted])
        matrix = csr(both.data, original[both.indices], both.indptr, len(vocabulary))
        return Encoded(vocabulary, matrix, self.implied & ~marked, self.from_counter)

    def counts(self, targets: Sparse) -> Sparse:
        """How many examples of each label have each column, implied columns included."""
        vocabulary, matrix = self.vocabulary, self.matrix
        if vocabulary.is_quantity.any():
            matrix = with_amounts(matrix, np.ones(matrix.nnz))
        counts = totals_by_label(matrix, targets)
        implied = np.flatnonzero(self.implied)
        if not len(implied):
            return counts
        per_name = sum_rows(counts, vocabulary.name_of, len(vocabulary.names))
        rest = targets.sum(axis=0) - per_name[vocabulary.name_of[implied]].toarray()
        return counts + sum_rows(sparse.csr_array(rest), implied, len(vocabulary))

    def counted_names(self) -> Array:
        """Per name, whether a ``Counter`` has it. Such a name is zero where it is missing."""
        if self.from_counter.all() or not self.from_counter.any():
            return np.full(len(self.vocabulary.names), self.from_counter.any())
        in_counter = np.repeat(self.from_counter, np.diff(self.matrix.indptr))
        return self.vocabulary.names_with(self.matrix.indices[in_counter])
