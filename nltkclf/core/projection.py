"""New featuresets in the columns of a trained model."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from nltkclf.core.dataset import Featuresets
from nltkclf.core.encoded import Encoded
from nltkclf.core.encoder import all_values, entry_starts, plain_dicts
from nltkclf.core.matrices import csr, keep_entries
from nltkclf.core.types import Array, Featureset, Sparse
from nltkclf.core.vocabulary import QUANTITY, UNKNOWN, Vocabulary


def project(featuresets: Sequence[Featureset], vocabulary: Vocabulary, width: int) -> Sparse:
    """A row per featureset, over the first ``width`` slots of ``vocabulary``."""
    entries = None
    if isinstance(featuresets, Featuresets):
        entries = _translate(featuresets.encoded, vocabulary, width)
    slots, amounts, starts = entries or _walk(list(featuresets), vocabulary)
    matrix = csr(amounts, slots, starts, width)
    return keep_entries(matrix, (slots != UNKNOWN) & (slots < width))


def _walk(featuresets: Sequence[Featureset], vocabulary: Vocabulary) -> tuple[Array, Array, Array]:
    rows, _ = plain_dicts(featuresets)
    slots, amounts = vocabulary.look_up(chain.from_iterable(rows), all_values(rows))
    return slots, amounts, entry_starts(rows)


def _translate(
    encoded: Encoded, vocabulary: Vocabulary, width: int
) -> tuple[Array, Array, Array] | None:
    """Look up each distinct feature once. Not possible where floats are to be categories."""
    own = encoded.vocabulary
    values = list(own.values)
    values[QUANTITY] = 1.0  # stands for any amount
    slots, factors = vocabulary.look_up(
        map(own.names.__getitem__, own.name_of.tolist()),
        list(map(values.__getitem__, own.value_of.tolist())),
    )
    landed = slots[own.is_quantity & (slots != UNKNOWN)]
    if not np.isin(landed, np.flatnonzero(vocabulary.is_quantity)).all():
        return None
    matrix = encoded.explicit((slots != UNKNOWN) & (slots < width)).matrix
    return slots.take(matrix.indices), matrix.data * factors.take(matrix.indices), matrix.indptr
