"""The net as arrays: the forward pass, backpropagation, and Adam (Kingma and Ba, 2015)."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nltkclf.core.distribution import log_softmax
from nltkclf.core.matrices import csr
from nltkclf.core.numbering import distinct
from nltkclf.core.types import Array, Sparse


class Layer(NamedTuple):
    """``inputs @ weights + bias``."""

    weights: Array
    bias: Array


def random_layers(sizes: Sequence[int], row_length: float, rng: np.random.Generator) -> list[Layer]:
    """Weights under which signals keep their size from layer to layer (He et al., 2015)."""
    layers: list[Layer] = []
    for inputs, outputs in pairwise(sizes):
        # Only a few of the first layer's inputs are there at once. Its weights start smaller
        # still, since a rare feature keeps most of its first weights, as noise.
        reach = np.sqrt(6 / inputs) if layers else 0.3 / np.sqrt(row_length)
        weights = (rng.random((inputs, outputs), np.float32) - 0.5) * np.float32(2 * reach)
        layers.append(Layer(weights, np.full(outputs, 0.01, np.float32)))
    return layers


def forward(first_sums: Array, upper: Sequence[Layer]) -> tuple[list[Array], Array]:
    """Each hidden layer's activations and the labels' scores, from the first layer's sums."""
    sums, activations = first_sums, []
    for weights, bias in upper:
        activations.append(np.maximum(sums, 0))
        sums = activations[-1] @ weights + bias
    return activations, sums


def losses(scores: Array, y: Array) -> tuple[Array, Array]:
    """Each example's ``-log P(label)``, and its derivative by each score."""
    logs, gold = log_softmax(scores), (np.arange(len(y)), y)
    slopes = np.exp(np.maximum(logs, -30))  # numbers near underflow are very slow to multiply
    slopes[gold] -= 1
    return -logs[gold], slopes


def backpropagate(inputs: Sparse, y: Array, layers: Sequence[Layer]) -> tuple[float, list[Layer]]:
    """The mean loss, and its gradient by every weight and bias."""
    activations, scores = forward(inputs @ layers[0].weights + layers[0].bias, layers[1:])
    loss, blame = losses(scores, y)
    blame /= len(y)
    gradients = []
    for layer, below in zip(layers[:0:-1], activations[::-1]):
        gradients.append(Layer(below.T @ blame, blame.sum(axis=0)))
        blame = (blame @ layer.weights.T) * (below > 0)
    gradients.append(Layer(inputs.T @ blame, blame.sum(axis=0)))
    return float(loss.mean()), gradients[::-1]


class Adam:
    """Steps that follow each weight's running mean gradient, in units of its usual size.

    Of the first layer, only the rows of the batch's features are read or written, so a step
    costs the same however large the vocabulary is.
    """

    def __init__(self, layers: list[Layer], learning_rate: float) -> None:
        self.layers, self.learning_rate, self.steps = layers, learning_rate, 0
        self.arrays = [array for layer in layers for array in layer]
        self.moments = [(np.zeros_like(array), np.zeros_like(array)) for array in self.arrays]

    def step(self, batch: Sparse, y: Array) -> float:
        """Learn from one batch. Gives its loss before the step."""
        rows, columns = distinct(batch.indices, batch.shape[1])
        first = Layer(self.layers[0].weights.take(rows, axis=0), self.layers[0].bias)
        inputs = csr(batch.data, columns, batch.indptr, len(rows))
        loss, gradients = backpropagate(inputs, y, [first, *self.layers[1:]])

        self.steps += 1
        first_gradient, *others = (array for layer in gradients for array in layer)
        means, squares = self.moments[0]
        in_use = first.weights, means.take(rows, axis=0), squares.take(rows, axis=0)
        self._move(*in_use, first_gradient)
        self.arrays[0][rows], means[rows], squares[rows] = in_use
        for array, moments, gradient in zip(self.arrays[1:], self.moments[1:], others):
            self._move(array, *moments, gradient)
        return loss

    def _move(self, weights: Array, mean: Array, square: Array, gradient: Array) -> None:
        gradient += 1e-15  # or an idle unit's means would decay into numbers that are slow
        mean += 0.1 * (gradient - mean)
        square += 0.001 * (gradient * gradient - square)
        # Both start at zero, which this makes up for.
        rate = self.learning_rate * (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        weights -= rate * mean / (np.sqrt(square) + 1e-8)
