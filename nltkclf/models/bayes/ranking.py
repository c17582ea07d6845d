"""Which of ``NaiveBayesClassifier``'s features are informative."""

from dataclasses import replace
from itertools import chain

import numpy as np

from nltkclf.core.errors import check_number
from nltkclf.core.informative import Evidence, InformativeFeature, InformativeFeatures
from nltkclf.core.linear import weight_evidence
from nltkclf.core.scorer import CELLS, LinearScorer
from nltkclf.core.types import Array
from nltkclf.core.vocabulary import spelling
from nltkclf.models.bayes.categories import CategoryWeights
from nltkclf.models.bayes.gaussian import GaussianScorer, log_density
from nltkclf.models.bayes.tally import Tally


def evidence(tally: Tally, weights: CategoryWeights, scorer: LinearScorer) -> Evidence:
    """A category by its likeliest label over its least likely; a quantity at each label's mean."""
    vocabulary, slots = tally.vocabulary, weights.counts.outcomes()
    columns = np.flatnonzero(vocabulary.is_quantity)
    slots = slots[~weights.is_silent(slots) & ~np.isin(slots, columns)]
    categories = weight_evidence(tally.labels, vocabulary, weights, weights.counts, "ratio", slots)
    if not isinstance(scorer, GaussianScorer):
        return categories
    typical = chain.from_iterable(_typical_values(tally, scorer, at) for at in columns.tolist())
    return categories + Evidence.of("ratio", list(typical), tally.labels)


def _typical_values(tally: Tally, scorer: GaussianScorer, column: int) -> list[InformativeFeature]:
    """The ratio of densities at the lowest and at the highest of the labels' means."""
    curve, labels = scorer.curve_of[column], tally.labels
    if curve < 0:
        return []
    means, deviations = scorer.means[curve], scorer.deviations[curve]
    name, counts = tally.vocabulary.feature(column)[0], tally.counts[[column]].toarray()[0]
    records = []
    for mean in {float(means.min()), float(means.max())}:
        logs = log_density(np.array(mean), means, deviations)
        high, low = labels.best(logs), labels.best(-logs)
        with np.errstate(over="ignore"):
            ratio = float(np.exp(logs[high] - logs[low]))
        if high != low:
            seen, near = labels.named(counts.astype(int)), f"near {mean:.4g}"
            records.append(
                InformativeFeature(name, mean, labels[high], labels[low], ratio, seen, near)
            )
    return records


def as_nltk(
    tally: Tally, weights: CategoryWeights, n: int | None, label: int | None, min_count: float
) -> InformativeFeatures:
    """NLTK's ranking, which compares only the labels that a value was seen with."""
    if n is not None:
        check_number("n", n, at_least=0, whole=True)
    vocabulary, labels, slots = tally.vocabulary, tally.labels, weights.counts.outcomes()
    slots = slots[~weights.is_silent(slots)]
    parts = np.array_split(slots, len(slots) * len(labels) // CELLS + 1)
    columns = zip(*(_extremes(tally, weights, part) for part in parts))
    closeness, high, low, support = map(np.concatenate, columns)
    wanted = np.flatnonzero((support >= min_count) & (True if label is None else high == label))
    if n is not None and 0 < n < len(wanted):
        wanted = wanted[closeness[wanted] <= np.partition(closeness[wanted], n - 1)[n - 1]]

    def order(at: int) -> tuple[object, ...]:
        name, value = vocabulary.feature(slots[at])
        return closeness[at], _sortable(name), value in (None, False, True), str(value).lower()

    def record(at: int) -> InformativeFeature:
        counts = labels.named(weights.counts[slots[at : at + 1]][0].astype(int))
        rivals = labels[high[at]], labels[low[at]]
        one = InformativeFeature(*vocabulary.feature(slots[at]), *rivals, 1 / closeness[at], counts)
        return replace(one, condition=f"= {one.value!r}")

    return InformativeFeatures(list(map(record, sorted(wanted.tolist(), key=order)[:n])), "ratio")


def _extremes(tally: Tally, weights: CategoryWeights, slots: Array) -> tuple[Array, ...]:
    counts, chances = weights.counts[slots], np.divide(*weights.fraction(slots))
    for_high, for_low = np.where(counts > 0, chances, 0), np.where(counts > 0, chances, np.inf)
    # Among equals, NLTK takes the least label as the likeliest and the greatest as its rival.
    down = tally.labels.preference
    up = down[::-1]
    high, low = up[for_high[:, up].argmax(axis=1)], down[for_low[:, down].argmin(axis=1)]
    return for_low.min(axis=1) / for_high.max(axis=1), high, low, counts.sum(axis=1)


def _sortable(name: object) -> tuple[object, ...]:
    """Names in NLTK's order where it has one, and in some order where it fails."""
    if isinstance(name, (int, float)):
        return 0, name
    if isinstance(name, tuple):
        return 1, tuple(map(_sortable, name))
    return 2, spelling(name)
