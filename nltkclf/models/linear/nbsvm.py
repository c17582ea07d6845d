"""NBSVM: an SVM on Naive Bayes's evidence (Wang and Manning, 2012, "Baselines and Bigrams").

    r = log( P(feature | label) / P(feature | any other label) )
    w = an SVM's weights for the features r * x, where x is 0 or 1
    score = ((1 - beta) * mean(|w|) + beta * w) · (r * x)

So it trusts Naive Bayes, except where the SVM is very sure.
"""

from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from nltkclf.core.errors import check_number
from nltkclf.core.matrices import one_hot, totals_by_label, with_amounts
from nltkclf.core.scorer import LinearScorer
from nltkclf.core.types import Array, LabeledFeaturesets, Numeric, Sparse
from nltkclf.models.linear.design import ClassWeight, Design
from nltkclf.models.linear.fitting import Fit, fit_linear
from nltkclf.models.linear.weighted import WeightedClassifier


class NBSVMClassifier(WeightedClassifier):
    """The strongest bag-of-words model for sentiment. It has scores, not probabilities.

    >>> reviews = [({"good": True, "film": True}, "pos"), ({"dull": True, "film": True}, "neg")]
    >>> NBSVMClassifier.train(reviews).classify({"dull": True, "plot": True})
    'neg'
    """

    has_probabilities = False

    @classmethod
    def train(
        cls,
        labeled_featuresets: LabeledFeaturesets,
        *,
        C: float | None = None,
        alpha: float = 1.0,
        beta: float = 0.25,
        class_weight: ClassWeight = None,
        bias: bool = True,
        numeric: Numeric = None,
        tolerance: float | None = None,
        max_iter: int = 1000,
    ) -> "NBSVMClassifier":
        """Fit the weights. ``alpha`` smooths the counts; ``beta=1`` is the SVM alone.

        Counts are read as present or absent. ``C=1, bias=False`` are the paper's settings; the
        other options are as for ``SVMClassifier``.
        """
        check_number("alpha", alpha, at_least=1e-9)
        check_number("beta", beta, at_least=0, at_most=1)
        design = Design(labeled_featuresets, numeric, rescale=True, explicit=True)
        design.check_memory(per_feature=64, per_example=5)
        # Only counts can be read as present or absent. Measurements keep their amounts.
        has_amounts = design.scaling is not None and design.matrix.data.min(initial=0) < 0
        if not has_amounts:
            design.matrix = with_amounts(design.matrix, np.ones(design.matrix.nnz))
        fitter = partial(fit_nbsvm, alpha=alpha, beta=beta)
        fit = design.fit(fitter, C, class_weight, tolerance, bias, max_iter, usual_C=4)
        scorer = LinearScorer(design.vocabulary, fit.weights, fit.bias, "presence")
        if has_amounts:
            scorer = design.scorer(fit.weights, fit.bias)
        return cls(design.labels, scorer, design.counts)._trained_on(design.data.featuresets)


def fit_nbsvm(
    matrix: Sparse,
    y: Array,
    n_labels: int,
    *,
    alpha: float = 1.0,
    beta: float = 0.25,
    **options: Any,
) -> Fit:
    """NBSVM on a matrix of zeros and ones. ``y`` and the ``options`` are as for ``fit_linear``.

    A column with negative numbers holds no counts, and is left to the SVM.
    """
    counted = np.ones(matrix.shape[1], bool)
    counted[matrix.indices[matrix.data < 0]] = False
    counted &= counted.sum() > 1  # a lone feature is all of every label's counts, so its r is 0
    targets = one_hot(y, n_labels) if y.ndim == 1 else sparse.csr_array(y, dtype=float)
    counts = totals_by_label(matrix, targets).toarray()
    ratios = np.ones((matrix.shape[1], n_labels))
    totals = matrix.T @ np.ones(len(y))
    ratios[counted] = log_count_ratios(counts[counted], totals[counted], alpha)
    fit = fit_linear(matrix, y, n_labels, scales=ratios, **options)
    if beta == 1 or not counted.all() or not len(counted):
        return fit
    svm = np.divide(fit.weights, ratios, out=np.zeros_like(ratios), where=ratios != 0)
    mean_size = np.sort(np.abs(svm), axis=0).mean(axis=0)
    weights = (1 - beta) * mean_size * ratios + beta * fit.weights
    bias = beta * fit.bias
    if y.ndim == 1 and n_labels == 2 and options.get("bias", True):
        # Naive Bayes has a bias too. Without it, the rarer label would win too often.
        costs = options.get("class_weights")
        sizes = (targets.T @ np.ones(len(y)) + 1) * (1 if costs is None else costs)
        bias += (1 - beta) * mean_size * np.log(sizes / sizes[::-1])
    return fit._replace(weights=weights, bias=bias)


def log_count_ratios(counts: Array, totals: Array, alpha: float) -> Array:
    """``r``, from each feature's count with each label and its count in all."""
    others = totals[:, None] - counts
    p = (alpha + counts) / (alpha * len(counts) + counts.sum(axis=0))
    q = (alpha + others) / (alpha * len(counts) + others.sum(axis=0))
    return np.log(p / q)
