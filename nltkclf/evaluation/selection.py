"""Keeping the features that say most about the label (Yang and Pedersen, 1997).

Each name has a table of counts: a row per value, a row for its absence, a column per label.

gain = H(label) - H(label | value)        chi-square = sum of (observed - expected)^2 / expected
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy.special import xlogy

from nltkclf.core.checks import as_trainer
from nltkclf.core.dataset import Dataset
from nltkclf.core.errors import check_choice, check_number
from nltkclf.core.matrices import csr, keep_entries, sum_rows, totals_by_label
from nltkclf.core.readings import read
from nltkclf.core.types import Array, Name, Sparse, Trainer
from nltkclf.core.vocabulary import spelling
from nltkclf.display.blocks import Block, Line, Listing, Table
from nltkclf.display.text import shortened
from nltkclf.evaluation.restricted import as_dataset, train_on_names

MEASURES = ("information_gain", "chi_square")
_BINS = 4
_SHOWN = 20


class FeatureScore(NamedTuple):
    name: Name
    score: float


@dataclass(frozen=True, repr=False)
class FeatureRanking(Listing[FeatureScore]):
    """``(name, score)`` pairs, the highest first."""

    by: str

    def blocks(self) -> Iterator[Block]:
        rows = [(shortened(name, 60), f"{score:.4f}") for name, score in self.items[:_SHOWN]]
        yield Table(["feature", self.by.replace("_", " ")], rows)
        if len(self) > _SHOWN:
            yield Line(f"({len(self) - _SHOWN:,} more)")


def rank_features(
    examples: Iterable[Any], n: int | None = None, *, by: str = "information_gain"
) -> FeatureRanking:
    """The ``n`` best feature names, by ``"information_gain"`` (in bits) or ``"chi_square"``.

    >>> from nltkclf import corpora
    >>> rank_features(corpora.weather(), 2)
    feature   information gain
    --------  ----------------
    outlook             0.2467
    humidity            0.1518
    """
    _check_options(n, by)
    data = as_dataset(examples)
    names, scores = data.encoded.vocabulary.names, _scores(data, by)
    best = _best(names, scores, len(names) if n is None else n)
    return FeatureRanking([FeatureScore(names[at], float(scores[at])) for at in best], by)


def select_features(trainer: Trainer, n: int = 1000, *, by: str = "information_gain") -> Trainer:
    """A trainer that keeps the ``n`` best names of its own training set, and so of each fold.

    It gives ``trainer``'s own kind of model, which takes whole featuresets. ``n`` and ``by``
    can be tuned like its other options.
    """
    _check_options(n, by)
    return partial(_select_and_train, as_trainer(trainer), n=n, by=by)


def _select_and_train(trainer: Trainer, examples: Any, n: int, by: str, **options: Any) -> Any:
    _check_options(n, by)
    data = as_dataset(examples)
    names = data.encoded.vocabulary.names
    keep = np.zeros(len(names), bool)
    keep[_best(names, _scores(data, by), n)] = True
    return train_on_names(partial(trainer, **options), data, keep)


def _check_options(n: int | None, by: str) -> None:
    check_choice("by", by, MEASURES)
    if n is not None:
        check_number("n", n, at_least=1, whole=True)


def _best(names: list[Name], scores: Array, n: int) -> list[int]:
    """Ties go by spelling, so that the order of a dict's keys plays no part."""
    rounded, candidates = scores.round(9), np.arange(len(names))
    if n < len(names):
        candidates = np.flatnonzero(rounded >= np.partition(rounded, -n)[-n])
    spellings = map(spelling, map(names.__getitem__, candidates.tolist()))
    ranked = sorted(zip((-rounded[candidates]).tolist(), spellings, candidates.tolist()))
    return [at for _, _, at in ranked[:n]]


def _scores(data: Dataset, by: str) -> Array:
    names = len(data.encoded.vocabulary.names)
    if not names:
        return np.zeros(0)
    counts, name_of = _value_counts(data)
    per_label, total = data.label_counts.astype(float), len(data)
    present = sum_rows(counts, name_of, names)
    with_value, without_name = counts.sum(axis=1), total - present.sum(axis=1)

    def cell_term(count: Array, label: Any) -> Array:
        return xlogy(count, count) if by == "information_gain" else count**2 / per_label[label]

    value_terms = _row_sums(counts, cell_term(counts.data, counts.indices))
    # The row for absence is the labels' totals, but for the few labels that the name came with.
    whole, labels = cell_term(per_label, slice(None)), present.indices
    rest = cell_term(per_label[labels] - present.data, labels)
    absence_terms = whole.sum() + _row_sums(present, rest - whole[labels])

    def row_term(cells: Array, size: Array) -> Array:
        return (
            cells - xlogy(size, size) if by == "information_gain" else cells / np.maximum(size, 1)
        )

    sums = np.bincount(name_of, row_term(value_terms, with_value), names)
    sums += row_term(absence_terms, without_name) - row_term(whole.sum(), np.array(total))
    return np.maximum(sums / (total * np.log(2)) if by == "information_gain" else sums * total, 0)


def _row_sums(matrix: Sparse, amounts: Array) -> Array:
    return csr(amounts, matrix.indices, matrix.indptr, matrix.shape[1]).sum(axis=1)


def _value_counts(data: Dataset) -> tuple[Sparse, Array]:
    """Values by labels, and each value's name. A count is there or not; floats go in quartiles."""
    encoded = read(data.encoded, None)
    vocabulary, matrix = encoded.vocabulary, encoded.matrix
    # An implied value is counted as its name's absence, which comes to the same table.
    counted = encoded.counted_names()[vocabulary.name_of]
    matrix = keep_entries(matrix, (matrix.data != 0) | ~counted[matrix.indices])
    columns, name_of = matrix.indices, vocabulary.name_of
    is_float = vocabulary.is_quantity & ~counted
    if is_float.any():
        floats = is_float[columns]
        columns, name_of = columns.astype(np.intp) * _BINS, np.repeat(name_of, _BINS)
        columns[floats] += _quartiles(columns[floats], matrix.data[floats])
    marks = csr(np.ones(len(columns)), columns, matrix.indptr, len(name_of))
    return totals_by_label(marks, data.targets), name_of


def _quartiles(columns: Array, amounts: Array) -> Array:
    """Each amount's quarter within its column. Equal amounts share that of their middle rank."""
    levels = np.unique(amounts, return_inverse=True)[1]
    keys, place, sizes = np.unique(
        columns * len(amounts) + levels, return_inverse=True, return_counts=True
    )
    own, per_column = keys // len(amounts), np.bincount(columns)
    rank = np.cumsum(sizes) - sizes / 2 - (np.cumsum(per_column) - per_column)[own]
    return (rank * _BINS // per_column[own]).astype(int)[place]
