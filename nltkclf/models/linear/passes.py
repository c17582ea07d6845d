"""One pass of the perceptron over the examples: guess, and on a mistake move the weights.

The right label is held back by the margin, so a narrow win counts as a mistake.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from nltkclf.core.labels import TIE
from nltkclf.core.types import Array, Sparse

# Up to this many features an example, Python's own sum beats the overhead of arrays.
_SHORT = 32

# When in the pass it came, the label that was guessed, and whether that won without the margin.
Mistake = tuple[int, int, bool]


class Learner:
    """Weights for any number of labels, which are numbered so that the first wins a tie."""

    def __init__(self, matrix: Sparse, y: Array, weights: Array, margin: float) -> None:
        columns, golds = matrix.indices.astype(np.intp), y.tolist()
        self.examples = [
            (columns[start:end], matrix.data[start:end], gold)
            for (start, end), gold in zip(pairwise(matrix.indptr.tolist()), golds)
        ]
        self.weights, self.margin = weights.copy(), margin

    def run(self, order: Iterable[int]) -> list[Mistake]:
        """Go through the examples at these positions."""
        mistakes, weights, margin = [], self.weights, self.margin
        for_label, handicap = list(weights.T), TIE * np.arange(weights.shape[1])
        for step, (columns, amounts, gold) in enumerate(map(self.examples.__getitem__, order)):
            scores = amounts.dot(weights.take(columns, 0)) - handicap
            scores[gold] -= margin
            guess = scores.argmax()
            if guess != gold:
                for_label[gold][columns] += amounts
                for_label[guess][columns] -= amounts
                mistakes.append((step, guess, scores[guess] > scores[gold] + margin))
        return mistakes


class ShortLearner:
    """The same for two labels and a few features that are just present, on Python's lists."""

    def __init__(self, matrix: Sparse, y: Array, weights: Array, margin: float) -> None:
        columns, golds = matrix.indices.tolist(), y.tolist()
        self.rows = [columns[start:end] for start, end in pairwise(matrix.indptr.tolist())]
        self.golds, self.weights = golds, weights[:, 0].tolist()
        # The second label's score is minus the first's, so half the margin is on each side.
        self.thresholds = [(margin - TIE) / 2, (-margin - TIE) / 2]

    @staticmethod
    def suits(matrix: Sparse, n_labels: int) -> bool:
        return n_labels == 2 and matrix.nnz <= _SHORT * matrix.shape[0] and (matrix.data == 1).all()

    def run(self, order: Iterable[int]) -> list[Mistake]:
        """Go through the examples at these positions."""
        mistakes, weights, rows, golds = [], self.weights, self.rows, self.golds
        thresholds = self.thresholds
        for step, position in enumerate(order):
            score, gold = 0.0, golds[position]
            for column in rows[position]:
                score += weights[column]
            guess = 0 if score >= thresholds[gold] else 1
            if guess != gold:
                change = 1.0 if guess else -1.0
                for column in rows[position]:
                    weights[column] += change
                mistakes.append((step, guess, (score < -TIE / 2) == guess))
        return mistakes
