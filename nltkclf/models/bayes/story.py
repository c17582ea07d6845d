"""The generative story: given a label, draw its features.

Columns are taken alphabetically, so a seed draws the same whatever order the dicts' keys had.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from nltkclf.core.scorer import CELLS, LinearScorer
from nltkclf.core.types import Array, Featureset
from nltkclf.core.vocabulary import Vocabulary
from nltkclf.models.bayes.categories import CategoryWeights
from nltkclf.models.bayes.gaussian import GaussianScorer
from nltkclf.models.bayes.smoothing import Smoothed


def _chances(weights: Smoothed, slots: Array, label: int) -> Array:
    parts = np.array_split(slots, len(slots) * weights.shape[1] // CELLS + 1)
    return np.concatenate([np.divide(*weights.fraction(part))[:, label] for part in parts])


def _alphabetical(vocabulary: Vocabulary, slots: Array | None = None) -> Array:
    chosen = range(len(vocabulary)) if slots is None else slots.tolist()
    return np.array(vocabulary.alphabetical(chosen), int)


def draw_featuresets(
    vocabulary: Vocabulary,
    weights: CategoryWeights,
    scorer: LinearScorer,
    label: int,
    rng: np.random.Generator,
) -> Iterator[Featureset]:
    """For every name, roll a die whose sides are its values. Absence is one of the sides."""
    slots = _alphabetical(vocabulary, weights.counts.outcomes())
    # Names that are spelled alike, such as 1 and "1", must not mingle.
    _, first, name = np.unique(
        weights.counts.name_of_slot[slots], return_index=True, return_inverse=True
    )
    slots = slots[np.argsort(first[name], kind="stable")]
    # Each name's chances sum to one, so name number i owns the stretch from i to i + 1.
    ends = np.cumsum(_chances(weights, slots, label))
    features = list(map(vocabulary.feature, slots.tolist()))
    is_quantity = np.isin(slots, np.flatnonzero(vocabulary.is_quantity))
    curve = np.cumsum(vocabulary.is_quantity) - 1
    is_given = np.array([value is not None for _, value in features], bool)
    while True:
        drawn = ends[:-1].searchsorted(np.arange(len(first)) + rng.random(len(first)), "right")
        featureset = dict(map(features.__getitem__, drawn[is_given[drawn]].tolist()))
        if isinstance(scorer, GaussianScorer):
            measured = drawn[is_quantity[drawn]]
            cells = curve[slots[measured]], label
            numbers = rng.normal(scorer.means[cells], scorer.deviations[cells])
            featureset.update(zip((features[at][0] for at in measured), numbers.tolist()))
        yield featureset


def draw_documents(
    vocabulary: Vocabulary,
    weights: Smoothed,
    lengths: Iterator[int],
    label: int,
    rng: np.random.Generator,
) -> Iterator[Featureset]:
    """For every place in the document, roll one die whose sides are all the words."""
    columns = _alphabetical(vocabulary)
    ends = np.cumsum(_chances(weights, columns, label))
    for length in lengths:
        drawn = columns[ends[:-1].searchsorted(rng.random(length if len(ends) else 0), "right")]
        document: Counter[object] = Counter()
        for column in drawn.tolist():
            name, value = vocabulary.feature(column)
            if not vocabulary.is_quantity[column]:
                document[name] = value
            elif isinstance(document[name], int):
                document[name] += 1
        yield document


def draw_word_sets(
    vocabulary: Vocabulary, weights: Smoothed, label: int, rng: np.random.Generator
) -> Iterator[Featureset]:
    """For every word, toss a coin of its own."""
    columns = _alphabetical(vocabulary)
    chances = _chances(weights, columns, label)
    while True:
        yield dict(map(vocabulary.feature, columns[rng.random(len(columns)) < chances].tolist()))
