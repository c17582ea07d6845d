"""The Maxent classifier."""

from nltkclf.core.linear import LinearClassifier
from nltkclf.core.types import LabeledFeaturesets, Numeric
from nltkclf.models.linear.design import ClassWeight, Design, class_weights
from nltkclf.models.linear.fitting import fit_linear


class MaxentClassifier(LinearClassifier):
    has_probabilities = True

    @classmethod
    def train(
        cls,
        labeled_featuresets: LabeledFeaturesets,
        *,
        C: float = 1.0,
        class_weight: ClassWeight = None,
        bias: bool = True,
        numeric: Numeric = None,
    ) -> "MaxentClassifier":
        design = Design(labeled_featuresets, numeric)
        weights = class_weights(class_weight, design.labels, design.data.label_counts)
        fit = fit_linear(
            design.matrix,
            design.y,
            len(design.labels),
            loss="log",
            C=C,
            class_weights=weights,
            bias=bias,
        )
        return cls(*design.parts(fit))._trained_on(design.data.featuresets)
