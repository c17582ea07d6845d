"""Joining vocabularies that were made apart."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from nltkclf.core.matrices import csr, starts_of
from nltkclf.core.numbering import distinct, number
from nltkclf.core.types import Array, Sparse
from nltkclf.core.vocabulary import Vocabulary


def union(parts: Sequence[Vocabulary]) -> tuple[Vocabulary, Array]:
    """Every column of ``parts`` once; and, for their columns end to end, the new numbers."""
    name_ids, names = number(chain.from_iterable(part.names for part in parts))
    value_ids, values = number(chain.from_iterable(part.values for part in parts))
    keys, names_before, values_before = [], 0, 0
    for part in parts:
        name_of = name_ids[names_before + part.name_of]
        keys.append(name_of * len(values) + value_ids[values_before + part.value_of])
        names_before += len(part.names)
        values_before += len(part.values)
    found, moved = distinct(np.concatenate(keys), len(names) * len(values))
    is_flag = np.zeros(len(names), bool)
    is_flag[name_ids[np.concatenate([part.is_flag for part in parts])]] = True
    return Vocabulary.from_keys(names, values, found, is_flag), moved


def stack(parts: Sequence[tuple[Vocabulary, Sparse]]) -> tuple[Vocabulary, Sparse]:
    """The rows of matrices that have a vocabulary each, as one matrix."""
    vocabulary, moved = union([own for own, _ in parts])
    offsets = starts_of(np.array([len(own) for own, _ in parts]))
    matrices = [matrix for _, matrix in parts]
    columns = np.concatenate([moved[at + matrix.indices] for at, matrix in zip(offsets, matrices)])
    starts = starts_of(np.concatenate([np.diff(matrix.indptr) for matrix in matrices]))
    amounts = np.concatenate([matrix.data for matrix in matrices])
    return vocabulary, csr(amounts, columns, starts, len(vocabulary))
