"""Labelled featuresets, encoded once."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from nltkclf.core import checks
from nltkclf.core.encoded import Encoded
from nltkclf.core.encoder import encode
from nltkclf.core.errors import warn
from nltkclf.core.labels import Labels
from nltkclf.core.matrices import one_hot
from nltkclf.core.numbering import number
from nltkclf.core.types import Array, Featureset, Label, LabeledFeaturesets, Sparse
from nltkclf.core.walk import end_to_end

T = TypeVar("T")
PAIRS = "(featureset, label) pairs"


class Featuresets(Sequence[Featureset]):
    """Featuresets that bring their encoding along, so that no model walks them again."""

    def __init__(self, rows: Sequence[Featureset], encoded: Encoded, chosen: Array | None) -> None:
        self._all_rows, self._all_encoded, self._chosen = rows, encoded, chosen

    @classmethod
    def of(cls, featuresets: Iterable[Featureset]) -> "Featuresets":
        """Encode featuresets that have no labels."""
        if isinstance(featuresets, Featuresets):
            return featuresets
        checks.check_collection(featuresets, "featuresets")
        rows = list(
            map(snapshot, featuresets) if isinstance(featuresets, Iterator) else featuresets
        )
        try:
            return cls(rows, encode(rows), None)
        except checks.SLIPS:
            checks.check_featuresets(rows)
            raise

    @cached_property
    def encoded(self) -> Encoded:
        return self._all_encoded if self._chosen is None else self._all_encoded.rows(self._chosen)

    def subset(self, rows: Array) -> "Featuresets":
        chosen = rows if self._chosen is None else self._chosen[rows]
        return Featuresets(self._all_rows, self._all_encoded, chosen)

    def __len__(self) -> int:
        return len(self._all_rows if self._chosen is None else self._chosen)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self.subset(np.arange(*index.indices(len(self))))
        return self._all_rows[index if self._chosen is None else self._chosen[index]]

    def __iter__(self) -> Iterator[Featureset]:
        if self._chosen is None:
            return iter(self._all_rows)
        return map(self._all_rows.__getitem__, self._chosen.tolist())


class Dataset(Sequence[tuple[Featureset, Label]]):
    """A sequence of ``(featureset, label)`` pairs that is encoded once for any number of models.

    Slices and subsets share the encoding. Don't change a featureset after putting it in.

    >>> data = Dataset([({"last": "a"}, "f"), ({"last": "k"}, "m"), ({"last": "e"}, "f")])
    >>> data[1], data.labels
    (({'last': 'k'}, 'm'), ('f', 'm'))
    >>> data[1:].encoded.matrix.shape
    (2, 2)
    """

    featuresets: Featuresets
    labels: Labels  # the distinct ones
    y: Array  # each example's label, as a position in ``labels``

    def __init__(self, labeled_featuresets: LabeledFeaturesets, *, _first: int = 0) -> None:
        examples = read_pairs(labeled_featuresets)
        try:
            halves = end_to_end(examples)
            if len(halves) != 2 * len(examples):
                raise ValueError("An example must be a pair.")
            rows = halves[::2]
            self.featuresets = Featuresets(rows, encode(rows), None)
            self.y, labels = number(halves[1::2])
            for label in labels:
                checks.check_label(label, "An example")
        except checks.SLIPS:
            checks.check_examples(examples, _first)
            raise
        self.labels = Labels(labels)
        self._examples: Sequence[Any] = examples
        self._chosen = np.arange(len(examples))

    @classmethod
    def of(cls, examples: LabeledFeaturesets) -> "Dataset":
        """``examples`` itself if it is encoded already."""
        return examples if isinstance(examples, Dataset) else cls(examples)

    @property
    def encoded(self) -> Encoded:
        return self.featuresets.encoded

    @cached_property
    def targets(self) -> Sparse:
        """``Y``: a row per example, with a one in its label's column."""
        return one_hot(self.y, len(self.labels))

    @cached_property
    def label_counts(self) -> Array:
        return np.bincount(self.y, minlength=len(self.labels))

    def subset(self, rows: Iterable[int] | Array) -> "Dataset":
        """The examples at these positions, or where this mask is true."""
        rows = np.asarray(rows if isinstance(rows, np.ndarray) else list(rows))
        rows = np.arange(len(self))[rows] if len(rows) else np.arange(0)
        y = self.y[rows]
        first_seen = np.full(len(self.labels), len(y))
        first_seen[y[::-1]] = np.arange(len(y))[::-1]
        order = np.argsort(first_seen)
        labels = Labels(self.labels.at(order[: np.count_nonzero(first_seen < len(y))]))
        featuresets = self.featuresets.subset(rows)
        return self._make(featuresets, labels, np.argsort(order)[y], self._chosen[rows])

    def relabel(self, labels: Iterable[Label]) -> "Dataset":
        """The same featuresets with these labels, one per example."""
        y, distinct = number(labels)
        if len(y) != len(self):
            raise ValueError(f"Expected {len(self)} labels, one per example; got {len(y)}.")
        return self._make(self.featuresets, Labels(distinct), y, self._chosen)

    def _make(self, featuresets: Featuresets, labels: Labels, y: Array, chosen: Array) -> "Dataset":
        made = object.__new__(Dataset)
        made.featuresets, made.labels, made.y = featuresets, labels, y
        made._examples, made._chosen = self._examples, chosen
        return made

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self.subset(np.arange(*index.indices(len(self))))
        return _labelled(self._examples[self._chosen[index]], self.labels[self.y[index]])

    def __iter__(self) -> Iterator[tuple[Featureset, Label]]:
        examples = map(self._examples.__getitem__, self._chosen.tolist())
        return map(_labelled, examples, self.labels.at(self.y))

    def __add__(self, other: Iterable[Any]) -> list[Any]:
        return [*self, *other]

    def __radd__(self, other: Iterable[Any]) -> list[Any]:
        return [*other, *self]

    def __repr__(self) -> str:
        return f"<Dataset: {len(self):,} examples, {len(self.labels):,} labels>"


def _labelled(example: Any, label: Label) -> Any:
    """The example as it was given, id and text included, unless it has another label now."""
    featureset, given = example
    return example if given is label or given == label else (featureset, label)


def read_pairs(examples: Iterable[Any]) -> list[Any]:
    """The examples as a list, read once."""
    checks.check_collection(examples, PAIRS)
    return list(_snapshots(examples) if isinstance(examples, Iterator) else examples)


def snapshot(input: Any) -> Any:
    """A generator may refill one dict for every example, so each is copied as it passes."""
    return input.copy() if isinstance(input, dict) else input


def _snapshots(examples: Iterator[Any]) -> Iterator[Any]:
    for example in examples:
        is_plain_pair = type(example) is tuple and len(example) == 2
        yield (snapshot(example[0]), example[1]) if is_plain_pair else example


def batches(items: Iterable[T], size: int) -> Iterator[Sequence[T]]:
    """``items`` in order, at most ``size`` at a time. Encoded featuresets stay encoded."""
    if isinstance(items, (list, Featuresets)):
        for start in range(0, len(items), size):
            yield items if len(items) <= size else items[start : start + size]
    else:
        remaining = iter(items)
        while batch := list(islice(remaining, size)):
            yield batch


def training_data(labeled_featuresets: LabeledFeaturesets) -> Dataset:
    """What every ``train`` starts with: the encoded examples, checked for being of any use."""
    data = Dataset.of(labeled_featuresets)
    check_trainable(data.labels, has_features=len(data.encoded.vocabulary) > 0)
    return data


def check_trainable(labels: Labels, *, has_features: bool) -> None:
    """Refuse no examples at all, and warn of examples from which nothing can be learned."""
    if not labels:
        raise ValueError(
            f"There are no examples to train on. Pass at least one of the {PAIRS}; "
            "a generator or a zip is empty once it has been read."
        )
    if len(labels) == 1:
        warn(
            f"Every training example has one label, {labels[0]!r}, so the model always gives it. "
            "If the data is sorted by label, shuffle it before splitting."
        )
    elif not has_features:
        warn(
            "Every training featureset is empty, so the model can only give the commonest label. "
            "Check that the feature extractor returns its features."
        )
