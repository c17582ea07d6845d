"""Starting unsupervised EM, and judging its clusters."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nltkclf.core.labels import Labels
from nltkclf.core.matrices import one_hot, with_amounts
from nltkclf.core.types import Array, Label, Sparse
from nltkclf.display.blocks import Block, Displayable, Line, Table


def random_start(words: Sparse, classes: int, rng: np.random.Generator) -> Array:
    """First guesses: random documents as centres, sharpened by a few rounds of likeness.

    From purely random guesses EM stalls at once, since each document's own rare words hold it
    in whichever cluster it started in.
    """
    rarity = np.log((words.shape[0] + 1) / np.bincount(words.indices).clip(1))
    vectors = with_amounts(words, np.sqrt(words.data) * rarity[words.indices])
    lengths = np.sqrt(with_amounts(vectors, vectors.data**2) @ np.ones(words.shape[1]))
    vectors = with_amounts(vectors, vectors.data / np.repeat(lengths, np.diff(words.indptr)))
    members = np.zeros((words.shape[0], classes))
    members[rng.choice(words.shape[0], classes, replace=False), np.arange(classes)] = 1
    chance = 1e-6 * rng.random(members.shape)  # places documents that are like no centre
    for _ in range(8):
        centres = vectors.T @ members
        centres /= np.linalg.norm(centres, axis=0).clip(1e-300)
        members = np.eye(classes)[(vectors @ centres + chance).argmax(axis=1)]
    return members


@dataclass(frozen=True, repr=False)
class ClusterScore(Displayable):
    """Clusters against gold labels."""

    counts: dict[Label, dict[Label, int]]  # cluster, then gold label
    mapping: dict[Label, Label]  # the best one-to-one pairing of clusters with labels
    accuracy: float  # under that pairing
    purity: float  # when each cluster takes its commonest label

    def blocks(self) -> Iterator[Block]:
        yield Line(f"accuracy {self.accuracy:.3f}, purity {self.purity:.3f}", strong=True)
        labels = list(next(iter(self.counts.values())))
        rows = [[key, self.mapping.get(key, ""), *row.values()] for key, row in self.counts.items()]
        yield Table(["cluster", "paired with", *labels], rows, "<<>")


def score_clusters(clusters: Labels, found: Array, labels: Labels, gold: Array) -> ClusterScore:
    """``found`` and ``gold`` give each example's position in ``clusters`` and in ``labels``."""
    from scipy.optimize import linear_sum_assignment

    if not len(gold):
        raise ValueError("There are no examples to score the clusters against.")
    table = (one_hot(found, len(clusters)).T @ one_hot(gold, len(labels))).toarray().astype(int)
    rows, columns = linear_sum_assignment(table, maximize=True)
    return ClusterScore(
        counts=clusters.named(map(labels.named, table)),
        mapping=dict(zip(clusters.at(rows), labels.at(columns))),
        accuracy=float(table[rows, columns].sum() / len(gold)),
        purity=float(table.max(axis=1).sum() / len(gold)),
    )
