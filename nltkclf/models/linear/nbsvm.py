"""An SVM on Naive Bayes's log-count ratios (Wang and Manning, 2012)."""

from typing import Any

import numpy as np

from nltkclf.core.linear import LinearClassifier
from nltkclf.core.matrices import one_hot, totals_by_label, with_amounts
from nltkclf.core.types import Array, LabeledFeaturesets, Numeric, Sparse
from nltkclf.models.linear.design import ClassWeight, Design, class_weights
from nltkclf.models.linear.fitting import Fit, fit_linear


class NBSVMClassifier(LinearClassifier):
    has_probabilities = False

    @classmethod
    def train(
        cls,
        labeled_featuresets: LabeledFeaturesets,
        *,
        C: float = 1.0,
        alpha: float = 1.0,
        beta: float = 0.25,
        class_weight: ClassWeight = None,
        bias: bool = False,
        numeric: Numeric = None,
    ) -> "NBSVMClassifier":
        design = Design(labeled_featuresets, numeric)
        weights = class_weights(class_weight, design.labels, design.data.label_counts)
        present = with_amounts(design.matrix, (design.matrix.data != 0).astype(float))
        fit = fit_nbsvm(
            present,
            design.y,
            len(design.labels),
            alpha=alpha,
            beta=beta,
            C=C,
            class_weights=weights,
            bias=bias,
        )
        return cls(*design.parts(fit, "presence"))._trained_on(design.data.featuresets)


def fit_nbsvm(
    matrix: Sparse,
    y: Array,
    n_labels: int,
    *,
    alpha: float = 1.0,
    beta: float = 0.25,
    **options: Any,
) -> Fit:
    """NBSVM on a matrix of zeros and ones. ``options`` are those of ``fit_linear``."""
    ratios = log_count_ratios(totals_by_label(matrix, one_hot(y, n_labels)).toarray(), alpha)
    fit = fit_linear(matrix, y, n_labels, scales=ratios, **options)
    svm = np.divide(fit.weights, ratios, out=np.zeros_like(ratios), where=ratios != 0)
    weights = (1 - beta) * np.abs(svm).mean(axis=0) * ratios + beta * fit.weights
    return Fit(weights, beta * fit.bias, fit.converged)


def log_count_ratios(counts: Array, alpha: float) -> Array:
    """Per feature and label, ``log P(feature | label) / P(feature | any other label)``."""
    own, others = alpha + counts, alpha + counts.sum(axis=1, keepdims=True) - counts
    return np.log(own / own.sum(axis=0) / (others / others.sum(axis=0)))
