"""The training that maxent, the SVM and NBSVM share: a sparse matrix in, weights out."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from nltkclf.core.scorer import CELLS
from nltkclf.core.types import Array, Sparse
from nltkclf.display.progress import progress
from nltkclf.models.linear.condensed import BANNED, FREE, Condensed
from nltkclf.models.linear.descent import Objective, approach_margin, descend, has_settled
from nltkclf.models.linear.losses import Logistic, Loss, Softmax, SquaredHinge, Targets

Watch = Callable[[int, Array], bool]


class Fit(NamedTuple):
    """A linear model as arrays. Its scores are ``matrix @ weights + bias``."""

    weights: Array  # a row per column of the matrix, a column per label
    bias: Array
    converged: bool = True
    iterations: int = 0


def fit_linear(
    matrix: Sparse,
    y: Array,
    n_labels: int,
    *,
    loss: Literal["squared_hinge", "log"] = "squared_hinge",
    C: float = 1.0,
    class_weights: Array | None = None,
    bias: bool = True,
    scales: Array | None = None,
    tolerance: float = 1e-3,
    max_iter: int = 1000,
    watch: Watch | None = None,
) -> Fit:
    """Minimise ``sum((weights / scales)²) / 2 + C * sum(class_weights[y] * loss)``.

    This is the objective of scikit-learn's ``LinearSVC`` or ``LogisticRegression``. As there,
    only the SVM's bias is penalised, and two labels share one vector of weights.

    ``y`` holds each row's label as a number below ``n_labels``; or it is a table of booleans, and
    each of its columns is a yes-or-no problem of its own, with no ``class_weights``. ``scales`` has
    a number per column and label. Training ends once the latest steps have gained less than
    ``tolerance`` of the objective, or when ``watch(iteration, scores)`` returns true.

    >>> from scipy.sparse import csr_array
    >>> fit_linear(csr_array(np.eye(2)), np.array([0, 1]), 2).weights.round(3).tolist()
    [[0.667, -0.667], [-0.667, 0.667]]
    """
    weights, biases = np.zeros((matrix.shape[1], n_labels)), np.zeros(n_labels)
    exclusive = y.ndim == 1
    if exclusive and n_labels == 1:
        return Fit(weights, biases)
    is_gold = y[:, None] == np.arange(n_labels) if exclusive else y.astype(bool, copy=False)
    paired = exclusive and n_labels == 2
    kind = SquaredHinge if loss != "log" else Softmax if exclusive and not paired else Logistic
    # What the one vector of two labels means for each of them.
    spread = np.array([-1, 1]) / (2 if kind is Logistic else 1) if paired else np.ones(1)
    # Single precision halves the memory traffic, which is most of a large fit's time.
    data = Condensed(matrix, is_gold, is_rough=tolerance >= 1e-5 and is_gold.size > 10_000)
    costs = np.bincount(data.row_of, None if class_weights is None else class_weights[y])
    is_gold = is_gold[data.rows]
    bias_penalty = BANNED if not bias else 1 / C if kind is SquaredHinge else FREE
    blocks = [np.array([1])] if paired else _blocks(is_gold, kind, max(data.matrix.shape))

    converged, iterations, total = True, 0, 0.0
    with progress(None, "Training") as bar:
        for labels in blocks:
            prior = data.prior(scales, labels)
            targets = Targets(is_gold.take(labels, axis=1), costs.astype(data.dtype))
            objective = Objective(data.matrix, data.penalty(prior, C, bias_penalty), kind, targets)
            first = np.zeros((data.matrix.shape[1], len(labels)), data.dtype)
            if bias:
                first[-1] = kind.best_bias(targets.shares())
            if kind is SquaredHinge:
                objective, first = approach_margin(objective, first)

            values = []
            for point in descend(objective, first):
                bar.update()
                values.append(point.value)
                # Rare labels are held to the precision of the whole, not of their own small part.
                negligible = tolerance * max(point.value, total / len(blocks), 1e-3)
                is_done = watch is not None and watch(
                    len(values) - 1, point.scores[data.row_of] * spread
                )
                is_done = is_done or has_settled(values, negligible)
                if is_done or len(values) > max_iter:
                    break
            converged, iterations = converged and is_done, max(iterations, len(values) - 1)
            total += point.value
            own = slice(None) if len(blocks) == 1 else labels
            weights[:, own] = data.split(point.weights[:-1] * spread, prior)
            biases[own] = point.weights[-1] * spread * bias
    return Fit(weights, biases, converged, iterations)


def _blocks(is_gold: Array, kind: type[Loss], height: int) -> list[Array]:
    """Labels fitted against the rest can go a few at a time, which keeps the tables small."""
    n_labels, at_once = is_gold.shape[1], max(16, CELLS // 4 // height)
    if kind is Softmax or n_labels <= at_once:
        return [np.arange(n_labels)]
    commonest_first = np.argsort(-is_gold.sum(axis=0), kind="stable")
    return np.array_split(commonest_first, -(-n_labels // at_once))
