"""One pass of the perceptron over the examples: guess, and on a mistake move the weights."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from nltkclf.core.labels import TIE
from nltkclf.core.types import Array, Sparse

# Up to this many features an example, Python's own sum beats the overhead of arrays.
_SHORT = 16

# When in the pass it was made, and the label that was guessed.
Mistake = tuple[int, int]


class Learner:
    """Weights for any number of labels, which are numbered so that the first wins a tie."""

    def __init__(self, matrix: Sparse, y: Array, weights: Array) -> None:
        columns, golds = matrix.indices.astype(np.intp), y.tolist()
        self.examples = [
            (columns[start:end], matrix.data[start:end], gold)
            for (start, end), gold in zip(pairwise(matrix.indptr.tolist()), golds)
        ]
        self.weights = weights.copy()

    def run(self, order: Iterable[int]) -> list[Mistake]:
        """Go through the examples at these positions."""
        mistakes, weights = [], self.weights
        for_label, handicap = list(weights.T), TIE * np.arange(weights.shape[1])
        for step, (columns, amounts, gold) in enumerate(map(self.examples.__getitem__, order)):
            guess = (amounts.dot(weights.take(columns, 0)) - handicap).argmax()
            if guess != gold:
                for_label[gold][columns] += amounts
                for_label[guess][columns] -= amounts
                mistakes.append((step, guess))
        return mistakes


class ShortLearner:
    """The same for two labels and a few features that are just present, on Python's lists."""

    def __init__(self, matrix: Sparse, y: Array, weights: Array) -> None:
        columns, golds = matrix.indices.tolist(), y.tolist()
        self.rows = [columns[start:end] for start, end in pairwise(matrix.indptr.tolist())]
        self.golds, self.weights = golds, weights[:, 0].tolist()

    @staticmethod
    def suits(matrix: Sparse, n_labels: int) -> bool:
        return n_labels == 2 and matrix.nnz <= _SHORT * matrix.shape[0] and (matrix.data == 1).all()

    def run(self, order: Iterable[int]) -> list[Mistake]:
        """Go through the examples at these positions."""
        mistakes, weights, rows, golds, tie = [], self.weights, self.rows, self.golds, -TIE / 2
        for step, position in enumerate(order):
            score = 0.0
            for column in rows[position]:
                score += weights[column]
            guess = 0 if score >= tie else 1
            if guess != golds[position]:
                change = 1.0 if guess else -1.0
                for column in rows[position]:
                    weights[column] += change
                mistakes.append((step, guess))
        return mistakes
