"""A feed-forward net, trained by backpropagation (Rumelhart, Hinton and Williams, 1986).

    h = max(0, x @ W1 + b1)          and likewise for each further hidden layer
    P(label | x) = softmax(h @ W2 + b2)

It is maxent on features that it learns itself, so it can use features in combination.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from nltkclf.core.classifier import Classifier
from nltkclf.core.errors import check_number
from nltkclf.core.explanation import Explanation, Push
from nltkclf.core.informative import Evidence
from nltkclf.core.linear import weight_evidence
from nltkclf.core.matrices import with_amounts
from nltkclf.core.persistent import Persistent
from nltkclf.core.scorer import LinearScorer
from nltkclf.core.types import Array, Featureset, Label, LabeledFeaturesets, Name, Numeric, Sparse
from nltkclf.models.linear.columns import merge_twins
from nltkclf.models.linear.design import Design
from nltkclf.models.neural.explanation import RemovalExplanation
from nltkclf.models.neural.network import Adam, Layer, forward, random_layers
from nltkclf.models.neural.training import History, fit_network


class NeuralNetClassifier(Classifier):
    """Learns what no linear model can, such as exclusive or.

    >>> xor = [({"p": p, "q": q}, p != q) for p in (False, True) for q in (False, True)]
    >>> NeuralNetClassifier.train(xor).classify_many(featureset for featureset, _ in xor)
    [False, True, True, False]
    """

    def __init__(
        self,
        labels: Iterable[Label],
        first: LinearScorer,
        upper: list[tuple[Array, Array]],
        counts: Sparse,
        history: History,
    ) -> None:
        super().__init__(labels)
        self._first, self._upper, self._counts, self.history = first, upper, counts, history
        self._layers = [Layer(weights.astype(float), bias.astype(float)) for weights, bias in upper]

    @classmethod
    def train(
        cls,
        labeled_featuresets: LabeledFeaturesets,
        *,
        hidden: int | Sequence[int] = 64,
        epochs: int | None = None,
        batch_size: int | None = None,
        learning_rate: float | None = None,
        held_out: float = 0.1,
        patience: int = 2,
        rescale: bool = True,
        numeric: Numeric = None,
        seed: int = 0,
    ) -> "NeuralNetClassifier":
        """Train a net with ``hidden`` units, or with a layer for each of several sizes.

        Unless ``epochs`` is given, it stops once the loss on a ``held_out`` share of the examples
        has not fallen for ``patience`` epochs. With too few to spare, it watches the training loss.
        """
        sizes = list(hidden) if isinstance(hidden, Iterable) else [hidden]
        if not sizes:
            raise ValueError("hidden= lists no layer. For a net with none, use MaxentClassifier.")
        for size in sizes:
            check_number("hidden", size, at_least=1, whole=True)
        for option, value in {"epochs": epochs, "batch_size": batch_size}.items():
            if value is not None:
                check_number(option, value, at_least=1, whole=True)
        if learning_rate is not None:
            check_number("learning_rate", learning_rate, above=0, at_most=1)
        check_number("held_out", held_out, at_least=0, at_most=0.5)
        check_number("patience", patience, at_least=1, whole=True)
        check_number("seed", seed, at_least=0, whole=True)

        design = Design(labeled_featuresets, numeric, rescale=rescale)
        rng = np.random.default_rng(seed)
        if np.abs(design.matrix.data).max(initial=0) > 1e9:
            raise ValueError("Some quantities are too large for a net. Leave out rescale=False.")
        # Twins get the same gradients, so they can share one row of weights.
        twins = merge_twins(design.matrix)
        amounts = twins.matrix.data * twins.sizes[twins.matrix.indices]
        matrix = with_amounts(twins.matrix, amounts.astype(np.float32))
        widths = [matrix.shape[1], *sizes, len(design.labels)]
        layers = random_layers(widths, design.row_length, rng)
        (first, *upper), history = fit_network(
            # Every feature of an example moves its scores, so long examples need shorter steps.
            Adam(layers, learning_rate or 0.02 / design.row_length**0.5),
            matrix,
            design.y,
            rng,
            epochs=epochs,
            batch_size=batch_size or int(np.clip(len(design.y) // 25, 32, 512)),
            held_out=held_out,
            patience=patience,
        )
        table = first.weights
        table[np.bincount(matrix.indices, minlength=len(table)) == 0] = 0  # never trained
        own, extra = np.split(twins.group, [len(design.vocabulary)])
        scorer = design.scorer(SharedRows(table, own), first.bias.astype(float), table[extra])
        model = cls(design.labels, scorer, [(w, b) for w, b in upper], design.counts, history)
        return model._trained_on(design.data.featuresets)

    def _scores(self, featureset: Featureset) -> Array:
        return self._above(np.asarray(self._first.one(featureset)))

    def _score_table(self, featuresets: Sequence[Featureset]) -> Array:
        return self._above(self._first.table(featuresets))

    def _above(self, first_sums: Array) -> Array:
        return forward(first_sums, self._layers)[1]

    def _known_names(self) -> Collection[Name]:
        return self._first.vocabulary.name_ids

    def _explain(self, featureset: Featureset) -> Explanation:
        parts, sums = self._first.terms(featureset), np.asarray(self._first.one(featureset))
        activations, scores = forward(sums, self._layers)
        ranked = self._labels.ranked(scores)
        winner, runner_up = ranked[0], ranked[min(1, len(ranked) - 1)]

        def lead(table: Array) -> Array:
            return table[..., winner] - table[..., runner_up]

        drops = lead(scores) - lead(self._above(sums - parts.terms))
        effects = [Push(*feature, drop) for feature, drop in zip(parts.features, drops.tolist())]
        return RemovalExplanation(
            label=self._labels[winner],
            ignored=parts.ignored,
            runner_up=self._labels[runner_up],
            bias=float(lead(self._layers[-1].bias)),
            units=(activations[-1] * lead(self._layers[-1].weights)).tolist(),
            effects=sorted(effects, key=lambda effect: -abs(effect.push)),
        )

    def _find_evidence(self) -> Evidence:
        first = self._first

        def effect_alone(columns: Array) -> Array:
            return self._above(first.weights[columns] + first.bias) - self._above(first.bias)

        effects = _Computed(effect_alone, (len(first.vocabulary), len(self._labels)))
        return weight_evidence(self._labels, first.vocabulary, effects, self._counts, "effect")


class SharedRows(Persistent):
    """Weights in which column ``c`` of the vocabulary has the row ``table[row_of[c]]``."""

    def __init__(self, table: Array, row_of: Array) -> None:
        self.table, self.row_of = table, row_of
        self.shape = (len(row_of), table.shape[1])

    def __getitem__(self, columns: Array) -> Array:
        return self.table.take(self.row_of[columns], axis=0).astype(float)


@dataclass(frozen=True)
class _Computed:
    """Weights whose rows are worked out when they are asked for."""

    rows: Callable[[Array], Array]
    shape: tuple[int, int]

    def __getitem__(self, columns: Array) -> Array:
        return self.rows(columns)
