"""All that Naive Bayes keeps of its training data: counts. Tallies of parts add up to the whole."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from scipy import sparse

from nltkclf.core import checks
from nltkclf.core.dataset import PAIRS, Dataset
from nltkclf.core.labels import Labels
from nltkclf.core.matrices import row_of_entries
from nltkclf.core.numbering import number
from nltkclf.core.readings import merged_columns
from nltkclf.core.types import Array, Featureset, LabeledFeaturesets, Sparse
from nltkclf.core.union import union
from nltkclf.core.vocabulary import Vocabulary
from nltkclf.models.bayes.gaussian import Moments, pool

# A stream is encoded about this many features at a time, or more as the tally grows, so that
# adding to it stays a small part of the work.
_CHUNK = 250_000


@dataclass(frozen=True, eq=False)
class Tally:
    """``counts`` is ``X.T @ Y``: a row per column of the vocabulary, a column per label."""

    labels: Labels
    label_counts: Array
    vocabulary: Vocabulary
    counts: Sparse
    moments: Moments | None = None  # per quantity and label, where quantities get bell curves

    def __post_init__(self) -> None:
        if self.counts.shape != (len(self.vocabulary), len(self.labels)):
            raise ValueError("The counts need a row per column and a column per label.")


def add(tallies: Sequence[Tally]) -> Tally:
    """The tally of all their examples together."""
    if len(tallies) == 1:
        return tallies[0]
    label_ids, labels = number(chain.from_iterable(tally.labels for tally in tallies))
    label_counts = np.bincount(label_ids, np.concatenate([t.label_counts for t in tallies]))
    vocabulary, moved = union([tally.vocabulary for tally in tallies])
    new_labels = np.split(
        label_ids.astype(np.int32), np.cumsum([len(tally.labels) for tally in tallies])
    )
    new_columns = np.split(moved, np.cumsum([len(tally.vocabulary) for tally in tallies]))
    parts = list(zip(tallies, new_columns, new_labels))
    column = np.concatenate([to[row_of_entries(tally.counts.indptr)] for tally, to, _ in parts])
    label = np.concatenate([to[tally.counts.indices] for tally, _, to in parts])
    count = np.concatenate([tally.counts.data for tally in tallies])

    moments = None
    if any(tally.moments for tally in tallies):
        # A name with floats in one part is a quantity in all, so its integers join the curve.
        numeric = vocabulary.names_with(vocabulary.is_quantity)
        was_quantity = vocabulary.is_quantity[column]
        vocabulary, moved, numbers = merged_columns(vocabulary, numeric)
        means, spreads = numbers[column], np.zeros(len(column))
        own = [_entry_moments(tally, tally.moments) for tally in tallies if tally.moments]
        means[was_quantity], spreads[was_quantity] = np.concatenate(own, axis=1)
        column = moved[column]
        moments = measure(vocabulary, len(labels), column, label, Moments(count, means, spreads))
    counts = sparse.csr_array((count, (column, label)), shape=(len(vocabulary), len(labels)))
    return Tally(Labels(labels), label_counts, vocabulary, counts, moments)


def measure(
    vocabulary: Vocabulary, labels: int, column: Array, label: Array, entries: Moments
) -> Moments:
    """Pool those of the entries that are in a quantity's column."""
    is_quantity = vocabulary.is_quantity
    chosen = slice(None) if is_quantity.all() else is_quantity[column]
    quantity = (np.cumsum(is_quantity) - 1)[column[chosen]]
    parts = Moments(*(part[chosen] for part in entries.flat()))
    return pool(parts, quantity, label[chosen], (int(is_quantity.sum()), labels))


def _entry_moments(tally: Tally, moments: Moments) -> list[Array]:
    """The mean and the spread behind each stored count of a quantity."""
    counts = tally.counts[np.flatnonzero(tally.vocabulary.is_quantity)]
    cells = row_of_entries(counts.indptr), counts.indices
    return [moments.means[cells], moments.spreads[cells]]


@dataclass(frozen=True)
class Shards:
    """Examples in parts, to be counted by ``n_jobs`` workers."""

    parts: Iterable[LabeledFeaturesets]
    n_jobs: int | None


Count = Callable[[Dataset], Tally]


def tally_of(
    examples: LabeledFeaturesets | Shards, count: Count
) -> tuple[Tally, Sequence[Featureset]]:
    """The examples' tally, and their first featuresets. A stream is never held in memory."""
    if isinstance(examples, Shards):
        from joblib import Parallel, delayed

        work = (delayed(_shard_tally)(shard, count) for shard in examples.parts)
        return add(Parallel(examples.n_jobs)(work) or [count(Dataset([]))]), []
    if isinstance(examples, (list, tuple, Dataset)):
        data = Dataset.of(examples)
        return count(data), data.featuresets
    checks.check_collection(examples, PAIRS)
    stream = iter(examples)
    first = data = Dataset(islice(stream, 100))
    tally = count(data)
    while len(data):
        per_example = sum(map(len, data.featuresets)) / len(data) + 4
        rows = min(int(max(_CHUNK, tally.counts.nnz // 3) / per_example) + 1, 100 * len(data))
        data = Dataset(islice(stream, rows), _first=int(tally.label_counts.sum()))
        tally = add([tally, count(data)]) if len(data) else tally
    return tally, first.featuresets


def _shard_tally(shard: LabeledFeaturesets, count: Count) -> Tally:
    return tally_of(shard, count)[0]
