"""Naive Bayes that also learns from documents without labels (Nigam and others, 2000).

Guess their labels, train on the guesses, and repeat. ``mixture`` has the two steps.

>>> from collections import Counter
>>> labeled = [(Counter(["goal"]), "sport"), (Counter(["tax"]), "politics")]
>>> unlabeled = [Counter(["goal", "team"]), Counter(["tax", "vote"])] * 3
>>> EMNaiveBayesClassifier.train(labeled, unlabeled).classify(Counter(["team"]))
'sport'
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np
from scipy import sparse

from nltkclf.core.dataset import Dataset, Featuresets, check_trainable
from nltkclf.core.errors import check_choice, check_number
from nltkclf.core.labels import Labels
from nltkclf.core.matrices import dense_rows, totals_by_label
from nltkclf.core.types import Array, Featureset, Label, LabeledFeaturesets, Name, Sparse
from nltkclf.core.union import stack
from nltkclf.display.blocks import Block, Displayable, Table
from nltkclf.models.bayes.clusters import ClusterScore, random_start, score_clusters
from nltkclf.models.bayes.mixture import Iteration, Mixture, pseudo_counts
from nltkclf.models.bayes.multinomial import (
    MultinomialNaiveBayesClassifier,
    WordWeights,
    word_matrix,
)
from nltkclf.models.bayes.smoothing import log_of
from nltkclf.models.bayes.tally import Tally

# By default, all unlabelled documents together weigh at most this many times the labelled ones.
# More, and a large label's sub-topics take over the small labels.
_UNLABELED_VOICE = 20


class EMNaiveBayesClassifier(MultinomialNaiveBayesClassifier):
    """``train`` is semi-supervised, and ``cluster`` is unsupervised."""

    def __init__(self, tally: Tally, options: dict[str, Any], iterations: list[Iteration]) -> None:
        super().__init__(tally, options)
        self._iterations = iterations

    @classmethod
    def train(  # type: ignore[override]
        cls,
        labeled_featuresets: LabeledFeaturesets,
        unlabeled_featuresets: Iterable[Featureset] = (),
        *,
        unlabeled_weight: float | None = None,
        alpha: float = 0.5,
        binary: bool = False,
        max_iter: int = 10,
        tolerance: float = 1e-6,
    ) -> "EMNaiveBayesClassifier":
        """Start from the labelled documents; an unlabelled one counts ``unlabeled_weight``.

        ``alpha`` is the mean of what is added to a word's count. Training stops when a round
        raises the objective by no more than the share ``tolerance``.
        """
        options = _checked_options(alpha, binary, max_iter, tolerance)
        data, unlabeled = Dataset.of(labeled_featuresets), Featuresets.of(unlabeled_featuresets)
        vocabulary, words = stack([word_matrix(x.encoded, binary) for x in (data, unlabeled)])
        check_trainable(data.labels, has_features=len(vocabulary) > 0)
        if unlabeled_weight is None:
            unlabeled_weight = min(1, _UNLABELED_VOICE * len(data) / max(len(unlabeled), 1))
        check_number("unlabeled_weight", unlabeled_weight, above=0)
        known, rest = totals_by_label(words[: len(data)], data.targets), words[len(data) :]
        mixture = Mixture(known.toarray(), data.label_counts, rest, unlabeled_weight, alpha)
        no_beliefs = np.zeros((len(unlabeled), len(data.labels)))
        counts, sizes, iterations = mixture.fit(no_beliefs, max_iter, tolerance)
        tally = Tally(data.labels, sizes, vocabulary, sparse.csr_array(counts))
        return cls(tally, options, iterations)._trained_on(data.featuresets)

    @classmethod
    def cluster(
        cls,
        featuresets: Iterable[Featureset],
        classes: int,
        *,
        restarts: int = 5,
        seed: int = 0,
        alpha: float = 0.5,
        binary: bool = False,
        max_iter: int = 50,
        tolerance: float = 1e-6,
    ) -> "EMNaiveBayesClassifier":
        """Find ``classes`` clusters, numbered from the largest; the best of ``restarts`` wins."""
        check_number("classes", classes, at_least=1, whole=True)
        check_number("restarts", restarts, at_least=1, whole=True)
        check_number("seed", seed, at_least=0, whole=True)
        options = _checked_options(alpha, binary, max_iter, tolerance)
        vocabulary, words = word_matrix(Featuresets.of(featuresets).encoded, binary)
        if words.shape[0] < classes:
            raise ValueError(
                f"{classes} classes need at least as many documents; got {words.shape[0]}."
            )
        rng = np.random.default_rng(seed)
        mixture = Mixture(np.zeros((len(vocabulary), classes)), np.zeros(classes), words, 1, alpha)
        starts = (random_start(words, classes, rng) for _ in range(restarts))
        fits = (mixture.fit(start, max_iter, tolerance) for start in starts)
        # Restarts often find the same clusters, and rounding must not choose among them.
        counts, sizes, iterations = max(fits, key=lambda fit: np.float32(fit[2][-1].objective))
        order = np.argsort(-sizes.round(6), kind="stable")
        steps = [Iteration(i.objective, i.changed, [i.sizes[k] for k in order]) for i in iterations]
        counts = sparse.csr_array(counts[:, order])
        return cls(Tally(Labels(range(classes)), sizes[order], vocabulary, counts), options, steps)

    @property
    def objectives(self) -> list[float]:
        """The objective after each iteration. It never falls."""
        return [iteration.objective for iteration in self._iterations]

    def training_steps(self) -> "EMSteps":
        """What each iteration did, as a record that prints well."""
        return EMSteps(self.labels(), list(self._iterations))

    def top_words(self, n: int = 10) -> dict[Label, list[Name]]:
        """For each label or cluster, the words that it uses most beyond their overall rate."""
        check_number("n", n, at_least=0, whole=True)
        vocabulary = self._tally.vocabulary
        columns = np.array(vocabulary.alphabetical(range(len(vocabulary))), int)
        own = np.divide(*self._words.fraction(columns))
        overall = own @ np.array(list(self.priors().values()))
        surplus = (own * np.log(own / overall[:, None])).astype(np.float32)
        top = columns[np.argsort(-surplus, axis=0, kind="stable")[:n]]
        return self._labels.named([vocabulary.feature(c)[0] for c in best] for best in top.T)

    def score_clusters(self, labeled_featuresets: LabeledFeaturesets) -> ClusterScore:
        """How well the clusters match these examples' gold labels."""
        data = Dataset.of(labeled_featuresets)
        found = self._labels.best(self.score_table(data.featuresets))
        return score_clusters(self._labels, found, data.labels, data.y)

    def _weights_class(self) -> type[WordWeights]:
        return BackgroundWeights

    @classmethod
    def update(cls, *more: Any, **options: Any) -> NoReturn:
        """Not possible: EM's guesses depend on all the documents at once."""
        raise NotImplementedError(
            "EM's guesses depend on all the documents at once. Train again on all of them."
        )

    merge = train_shards = update


class BackgroundWeights(WordWeights):
    """``log P(word | label)``, smoothed towards each word's overall frequency."""

    def __init__(self, counts: Sparse, alpha: float) -> None:
        super().__init__(counts, alpha)
        self.extra = pseudo_counts(counts.sum(axis=1), alpha)

    def fraction(self, slots: Array) -> tuple[Array, Array]:
        numerators = dense_rows(self.counts, slots) + self.extra[slots, None]
        return numerators, self.totals + self.alpha * max(self.shape[0], 1)

    def __getitem__(self, slots: Array) -> Array:
        return log_of(*self.fraction(slots))


@dataclass(frozen=True, repr=False)
class EMSteps(Displayable):
    """EM's iterations: the objective, the guesses that changed, and each label's documents."""

    labels: list[Label]
    iterations: list[Iteration]

    def blocks(self) -> Iterator[Block]:
        shown = self.labels[:8]
        rows = [
            [number, f"{step.objective:,.2f}", step.changed, *(f"{n:.1f}" for n in step.sizes[:8])]
            for number, step in enumerate(self.iterations, 1)
        ]
        yield Table(["iteration", "objective", "new guesses", *shown], rows, ">")


def _checked_options(alpha: float, binary: bool, max_iter: int, tolerance: float) -> dict[str, Any]:
    check_number("alpha", alpha, above=0)
    check_choice("binary", binary, (False, True))
    check_number("max_iter", max_iter, at_least=1, whole=True)
    check_number("tolerance", tolerance, at_least=0)
    return {"alpha": alpha, "binary": binary, "complement": False, "priors": None}
