"""Examples as the matrix that weights are fitted to, and the way back to a classifier."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from nltkclf.core.dataset import training_data
from nltkclf.core.errors import ConvergenceWarning, brief, check_number, warn
from nltkclf.core.labels import Labels
from nltkclf.core.readings import read
from nltkclf.core.scorer import Amounts, LinearScorer
from nltkclf.core.types import Array, Label, LabeledFeaturesets, Numeric, Sparse
from nltkclf.models.linear.fitting import Fit

ClassWeight: TypeAlias = Mapping[Label, float] | Literal["balanced"] | None


class Design:
    def __init__(self, examples: LabeledFeaturesets, numeric: Numeric) -> None:
        self.data = training_data(examples)
        self.encoded = read(self.data.encoded, numeric)
        self.matrix, self.y, self.labels = self.encoded.matrix, self.data.y, self.data.labels

    @cached_property
    def counts(self) -> Sparse:
        return self.encoded.counts(self.data.targets)

    def parts(self, fit: Fit, amounts: Amounts = "any") -> tuple[Labels, LinearScorer, Sparse]:
        if not fit.converged:
            warn("Training stopped before it converged. Raise max_iter=.", ConvergenceWarning)
        scorer = LinearScorer(self.encoded.vocabulary, fit.weights, fit.bias, amounts)
        return self.labels, scorer, self.counts


def class_weights(class_weight: ClassWeight, labels: Labels, label_counts: Array) -> Array | None:
    """``class_weight=`` as a number per label."""
    if class_weight is None:
        return None
    if isinstance(class_weight, str) and class_weight == "balanced":
        return label_counts.mean() / label_counts
    if not isinstance(class_weight, Mapping):
        raise ValueError(
            f'class_weight= must be "balanced" or a dict of labels and their weights; '
            f"got {brief(class_weight)}."
        )
    weights = np.ones(len(labels))
    for label, weight in class_weight.items():
        check_number(f"class_weight[{brief(label)}]", weight, above=0)
        weights[labels.require(label)] = weight
    return weights
