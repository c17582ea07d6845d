"""Quantities cut into a few ranges, which any classifier can then treat as categories.

>>> from nltkclf import NaiveBayesClassifier, corpora
>>> trainer = binned(NaiveBayesClassifier.train, bins=3, method="width")
>>> model = trainer(corpora.weather(numeric=True))
>>> model.bins({"outlook": "sunny", "temperature": 72.0, "humidity": 90.0})
{'outlook': 'sunny', 'temperature': '71 <= x < 78', 'humidity': 'x >= 85.7'}
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from nltkclf.core.checks import LARGEST_QUANTITY, NUMBERS, as_trainer, too_large
from nltkclf.core.dataset import Dataset, Featuresets
from nltkclf.core.errors import brief, check_choice, check_number, warn
from nltkclf.core.example import with_input
from nltkclf.core.persistent import Persistent
from nltkclf.core.readings import read
from nltkclf.core.types import Array, Featureset, LabeledFeaturesets, Name, Numeric, Trainer
from nltkclf.core.wrapper import Wrapper

Edges = Mapping[Name, Iterable[float]]
Method = Literal["frequency", "width"]


class Bins(Persistent):
    """A function on featuresets that puts a range's name in place of each number with ``edges``."""

    def __init__(self, edges: Edges) -> None:
        self.edges = _checked(edges)
        self._names = {name: _range_names(cuts) for name, cuts in self.edges.items()}

    @classmethod
    def learn(
        cls,
        featuresets: Iterable[Featureset],
        bins: int = 5,
        method: Method = "frequency",
        *,
        edges: Edges | None = None,
        numeric: Numeric = None,
    ) -> "Bins":
        """Cut each quantity into at most ``bins`` ranges of equal ``"frequency"`` or ``"width"``.

        Names in ``edges`` are cut there instead. ``numeric`` says which numbers are quantities.
        """
        check_number("bins", bins, at_least=2, at_most=10_000, whole=True)
        check_choice("method", method, ("frequency", "width"))
        encoded = read(Featuresets.of(featuresets).encoded, numeric)
        columns = np.flatnonzero(encoded.vocabulary.is_quantity)
        by_column = encoded.matrix[:, columns].tocsc()
        learned = {
            encoded.vocabulary.feature(column)[0]: _cuts(numbers, bins, method)
            for column, numbers in zip(
                columns.tolist(), np.split(by_column.data, by_column.indptr[1:])
            )
        }
        given, known = _checked(edges or {}), encoded.vocabulary.names
        if known and (unknown := [name for name in given if name not in known]):
            warn(f"edges= cuts {brief(unknown)}, but the features are {brief(known)}.")
        return cls({**learned, **given})

    def __call__(self, featureset: Featureset) -> Featureset:
        result = dict(featureset.items())
        for name in result.keys() & self.edges.keys():
            value = result[name]
            if not isinstance(value, NUMBERS):
                continue
            if value != value:
                del result[name]
            elif abs(float(value)) > LARGEST_QUANTITY:
                raise too_large(f"Feature {brief(name)}", value)
            else:
                result[name] = self._names[name][bisect_right(self.edges[name], float(value))]
        return result


class BinnedClassifier(Wrapper):
    """``classifier`` behind ``bins``."""

    def __init__(self, classifier: Any, bins: Bins) -> None:
        super().__init__(classifier)
        self.bins = bins

    @classmethod
    def train(
        cls,
        labeled_featuresets: LabeledFeaturesets,
        trainer: Trainer,
        bins: int = 5,
        method: Method = "frequency",
        *,
        edges: Edges | None = None,
        numeric: Numeric = None,
        **options: Any,
    ) -> "BinnedClassifier":
        """Learn the bins from these examples alone. ``trainer`` gets any other options."""
        data, train = Dataset.of(labeled_featuresets), partial(as_trainer(trainer), **options)
        cut = Bins.learn(data.featuresets, bins, method, edges=edges, numeric=numeric)
        classifier = train([with_input(example, cut(example[0])) for example in data])
        return cls(classifier, cut)._trained_on(data.featuresets)

    def _prepare(self, featureset: Featureset) -> Featureset:
        return self.bins(featureset)


def binned(
    trainer: Trainer, bins: int = 5, method: Method = "frequency", **options: Any
) -> Trainer:
    """``trainer`` with binning in front, so that each fold learns its own. See ``Bins.learn``."""
    Bins.learn([], bins, method, **options)  # refuses bad options now, not in the first fold
    return partial(
        BinnedClassifier.train, trainer=as_trainer(trainer), bins=bins, method=method, **options
    )


def _cuts(numbers: Array, bins: int, method: Method) -> list[float]:
    ordered = np.sort(numbers)
    if method == "width":
        cuts = np.linspace(ordered[0], ordered[-1], bins + 1)[1:-1]
    else:
        cuts = ordered[np.arange(1, bins) * len(ordered) // bins]
        # Where the least value fills several shares, cut just above it.
        larger = ordered[ordered > ordered[0]]
        cuts = np.maximum(cuts, larger[0]) if len(larger) else cuts
    cuts = np.unique(cuts[cuts > ordered[0]])
    # Readable edges: the fewest digits that hardly move them and leave each value in its bin.
    sides, slack = ordered.searchsorted(cuts), (ordered[-1] - ordered[0]) / bins / 100
    for digits in range(3, 17):
        rounded = np.array([float(f"{cut:.{digits}g}") for cut in cuts])
        is_close = len(set(rounded)) == len(cuts) and (np.abs(rounded - cuts) <= slack).all()
        if is_close and (ordered.searchsorted(rounded) == sides).all():
            return rounded.tolist()
    return cuts.tolist()


def _range_names(cuts: Sequence[float]) -> list[str]:
    if not cuts:
        return ["any"]
    written = [repr(cut).removesuffix(".0") for cut in cuts]
    between = [f"{low} <= x < {high}" for low, high in pairwise(written)]
    return [f"x < {written[0]}", *between, f"x >= {written[-1]}"]


def _checked(edges: Edges) -> dict[Name, list[float]]:
    if not isinstance(edges, Mapping) or not all(isinstance(c, Iterable) for c in edges.values()):
        raise TypeError(
            f'edges= maps each name to its cuts, like {{"age": [18, 65]}}; got {brief(edges)}.'
        )
    listed = {name: list(cuts) for name, cuts in edges.items()}
    for name, cuts in listed.items():
        for cut in cuts:
            check_number(f"edges[{brief(name)}]", cut)
    return {name: sorted(set(map(float, cuts))) for name, cuts in listed.items()}
