"""The training that maxent, the SVM and NBSVM share: a sparse matrix in, weights out."""

from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from nltkclf.core.matrices import with_amounts
from nltkclf.core.types import Array, Sparse
from nltkclf.models.linear.losses import Logistic, Softmax, SquaredHinge


class Fit(NamedTuple):
    """A linear model as arrays. Its scores are ``matrix @ weights + bias``."""

    weights: Array  # a row per column of the matrix, a column per label
    bias: Array
    converged: bool = True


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
    start: Fit | None = None,
    tolerance: float = 1e-3,
    max_iter: int = 100,
) -> Fit:
    """Minimise ``|weights / scales|² / 2 + C * loss``."""
    width = matrix.shape[1]
    if n_labels == 1:
        return Fit(np.zeros((width, 1)), np.zeros(1))
    X = sparse.hstack([matrix, sparse.csr_array(np.full((len(y), 1), float(bias)))], format="csr")
    own = np.arange(n_labels)[1 if n_labels == 2 else 0 :]
    signs = np.where(y[:, None] == own, 1.0, -1.0)
    costs = C * (np.ones(n_labels) if class_weights is None else class_weights)[y][:, None]
    kind = SquaredHinge if loss != "log" else Logistic if n_labels == 2 else Softmax
    charge_at = kind(signs, costs)
    S = np.ones((width + 1, len(own)))
    if scales is not None:
        S[:-1] = scales.reshape(width, -1)[:, -len(own) :]
    penalty = np.ones((width + 1, 1))
    penalty[-1] = 1e-6 if loss == "log" else 1
    U = np.zeros_like(S)
    squares = with_amounts(X, X.data**2)
    first, converged = None, False
    for _ in range(max_iter):
        scores = X @ (S * U)
        at = charge_at(scores)
        gradient = penalty * U + S * (X.T @ at.slope)
        diagonal = (1 + 0.05 * S * S * (squares.T @ at.curvature)).ravel()
        size = np.linalg.norm(gradient)
        first = first or size
        if converged := bool(size <= tolerance * first * 0.1):
            break

        def times(v: Array) -> Array:
            v = v.reshape(U.shape)
            change = X @ (S * v)
            if at.coupling is not None:
                change -= (change * at.coupling).sum(axis=1, keepdims=True)
            return (penalty * v + S * (X.T @ (at.curvature * change))).ravel()

        shape = (U.size, U.size)
        step, _ = cg(
            LinearOperator(shape, times, dtype=float),
            -gradient.ravel(),
            atol=0.1 * size,
            maxiter=100,
            M=LinearOperator(shape, lambda v: v / diagonal, dtype=float),
        )
        step = step.reshape(U.shape)
        change, now = X @ (S * step), at.value + (penalty * U * U).sum() / 2
        for t in 0.5 ** np.arange(30):
            if (
                charge_at(scores + t * change).value + (penalty * (U + t * step) ** 2).sum() / 2
                < now
            ):
                break
        U += t * step
    W = S * U
    if n_labels == 2:
        W = W * ([-0.5, 0.5] if loss == "log" else [-1.0, 1.0])
    return Fit(W[:-1], W[-1], converged)
