"""A dataset with only some of its feature names, made without encoding again."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from nltkclf.core.classifier import Classifier
from nltkclf.core.dataset import Dataset, Featuresets
from nltkclf.core.errors import brief
from nltkclf.core.example import Example, with_input
from nltkclf.core.types import Array, Featureset, Name, Trainer
from nltkclf.evaluation.inputs import prepared
from nltkclf.evaluation.trials import fit


def as_dataset(examples: Iterable[Any]) -> Dataset:
    """The encoded examples, for an experiment that needs featuresets."""
    data = prepared(examples)
    if not isinstance(data, Dataset):
        raise TypeError(
            f"This works on featuresets (dicts), but the first input is {brief(data[0][0])}. "
            "Make them with nltkclf.features.extract(extractor, examples)."
        )
    return data


def train_on_names(trainer: Trainer, data: Dataset, keep: Array) -> Any:
    """Train on the names marked in ``keep``. A model ignores the names that it never saw."""
    classifier = fit(trainer, _RestrictedDataset(data, keep))
    if isinstance(classifier, Classifier):
        classifier._trained_on(data.featuresets)
    return classifier


class _RestrictedDataset(Dataset):
    """Our models read the narrower matrix. Narrower dicts are made only if a trainer asks."""

    def __init__(self, data: Dataset, keep: Array) -> None:
        vocabulary = data.encoded.vocabulary
        names = frozenset(compress(vocabulary.names, keep.tolist()))
        rows = _Mapped(partial(_narrowed, names), data.featuresets)
        self.featuresets = Featuresets(rows, data.encoded.columns(keep[vocabulary.name_of]), None)
        self.labels, self.y = data.labels, data.y
        self._examples = _Mapped(partial(_narrowed_example, names), data)
        self._chosen = np.arange(len(data))


class _Mapped(Sequence[Any]):
    """``function`` of each item, worked out when first needed."""

    def __init__(self, function: Callable[[Any], Any], items: Sequence[Any]) -> None:
        self._function, self._items = function, items
        self._made: dict[int, Any] = {}

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        if index not in self._made:
            self._made[index] = self._function(self._items[index])
        return self._made[index]


def _narrowed(names: frozenset[Name], featureset: Featureset) -> Featureset:
    kept = dict(compress(featureset.items(), map(names.__contains__, featureset)))
    return Counter(kept) if isinstance(featureset, Counter) else kept


def _narrowed_example(names: frozenset[Name], example: Any) -> Any:
    featureset = _narrowed(names, example[0])
    return with_input(example, featureset) if type(example) is Example else (featureset, example[1])
