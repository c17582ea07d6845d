"""The linear support vector machine (Cortes and Vapnik, 1995), each label against the rest.

    minimise   |w|² / 2  +  C * sum over examples of  max(0, 1 - y * (w · x + b))²

where y is +1 for the label and -1 for the others. An example on the right side by a margin of 1
costs nothing, so only the hard ones shape the weights.
"""

from nltkclf.core.types import LabeledFeaturesets, Numeric
from nltkclf.models.linear.design import ClassWeight, Design
from nltkclf.models.linear.fitting import fit_linear
from nltkclf.models.linear.weighted import WeightedClassifier


class SVMClassifier(WeightedClassifier):
    """Separates the labels by the widest margin. It has scores, not probabilities.

    >>> reviews = [({"good": True}, "pos"), ({"dull": True}, "neg")]
    >>> svm = SVMClassifier.train(reviews, C=1)
    >>> svm.classify({"good": True, "film": True}), round(svm.scores({"good": True})["pos"], 3)
    ('pos', 0.667)
    """

    has_probabilities = False

    @classmethod
    def train(
        cls,
        labeled_featuresets: LabeledFeaturesets,
        *,
        C: float | None = None,
        class_weight: ClassWeight = None,
        bias: bool = True,
        rescale: bool | None = None,
        numeric: Numeric = None,
        tolerance: float | None = None,
        max_iter: int = 1000,
    ) -> "SVMClassifier":
        """Fit the weights. A larger ``C`` follows the training data more closely.

        By default quantities are rescaled and ``C`` is chosen to suit the examples' length.
        Given a ``C``, the objective is the formula's, on the numbers as they are.
        ``class_weight`` is "balanced", or says how much each label's examples count.
        """
        rescale = C is None if rescale is None else rescale
        design = Design(labeled_featuresets, numeric, rescale=rescale)
        design.check_memory(per_feature=16, per_example=5)
        fit = design.fit(fit_linear, C, class_weight, tolerance, bias, max_iter, usual_C=2)
        scorer = design.scorer(fit.weights, fit.bias)
        return cls(design.labels, scorer, design.counts)._trained_on(design.data.featuresets)
