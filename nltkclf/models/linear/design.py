"""From examples to the matrix that weights are fitted to, and from the weights to a scorer."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Literal, TypeAlias

import numpy as np

from nltkclf.core.dataset import training_data
from nltkclf.core.errors import ConvergenceWarning, brief, check_choice, check_number, warn
from nltkclf.core.labels import Labels
from nltkclf.core.matrices import keep_entries, with_amounts
from nltkclf.core.readings import read
from nltkclf.core.scorer import LinearScorer, Weights
from nltkclf.core.types import Array, LabeledFeaturesets, Name, Numeric
from nltkclf.core.vocabulary import QUANTITY, Vocabulary
from nltkclf.models.linear.columns import widened
from nltkclf.models.linear.fitting import Fit
from nltkclf.models.linear.scaling import ScaledScorer, Scaling

ClassWeight: TypeAlias = Mapping[Any, float] | Literal["balanced"] | None


class Design:
    """Training examples as numbers: ``matrix`` has a row for each, and ``y`` its label's position.

    Features seen in fewer than ``min_count`` examples are left out. Where every example has a name,
    its ``False`` has no weight of its own, unless ``explicit``: the bias covers it.
    """

    def __init__(
        self,
        examples: LabeledFeaturesets,
        numeric: Numeric,
        *,
        rescale: bool,
        min_count: int = 0,
        explicit: bool = False,
    ) -> None:
        check_switches(rescale=rescale)
        self.data = training_data(examples)
        self.y, self.labels = self.data.y, self.data.labels
        encoded = read(self.data.encoded, numeric)
        self.counts = encoded.counts(self.data.targets)
        if min_count > 1:
            common = self.counts.sum(axis=1) >= min_count
            encoded, self.counts = encoded.columns(common), self.counts[np.flatnonzero(common)]
        if explicit:
            encoded = encoded.explicit()
        self.vocabulary = encoded.vocabulary
        self.scaling = Scaling.of(encoded) if rescale else None
        if self.scaling:
            self.matrix = self.scaling.for_training(encoded.matrix)
        else:
            self.matrix = keep_entries(encoded.matrix, encoded.matrix.data != 0)

    def centre(self) -> Array:
        """Subtract the mean from each column that every example has; gives the means.

        A free bias makes up for this, so the optimum is the same, but it is far easier to find.
        """
        matrix, ones = self.matrix, np.ones(len(self.y))
        if (matrix.data == 1).all():
            return np.zeros(matrix.shape[1])
        is_full = np.bincount(matrix.indices, minlength=matrix.shape[1]) == len(ones)
        means = is_full * (matrix.T @ ones) / len(ones)
        self.matrix = with_amounts(matrix, matrix.data - means[matrix.indices])
        return means

    def add_names(self, names: Iterable[Name]) -> None:
        """Give each name that no example has an empty column, as a quantity."""
        old = self.vocabulary
        new = [name for name in names if name not in old.name_ids]
        self.vocabulary = Vocabulary(
            [*old.names, *new],
            old.values,
            np.append(old.name_of, len(old.names) + np.arange(len(new))),
            np.append(old.value_of, np.full(len(new), QUANTITY)),
            np.append(old.is_flag, np.ones(len(new), bool)),
        )
        self.matrix = widened(self.matrix, len(new))
        self.counts.resize(len(self.vocabulary), len(self.labels))

    @property
    def row_length(self) -> float:
        """How many features an example has, on average."""
        return max(1.0, self.matrix.nnz / len(self.y))

    def check_memory(self, per_feature: int, per_example: int = 0) -> None:
        """Refuse a job that cannot fit, given the bytes that each takes for every label."""
        (examples, features), labels = self.matrix.shape, len(self.labels)
        needed, memory = labels * (features * per_feature + examples * per_example), _memory()
        if needed > memory:
            raise ValueError(
                f"Training with {labels:,} labels, {features:,} features and {examples:,} examples "
                f"needs about {needed / 1e9:,.0f} GB, and this computer has {memory / 1e9:,.0f}. "
                "Use fewer labels or features, or Naive Bayes, which stores only what it saw."
            )

    def fit(
        self,
        fitter: Callable[..., Fit],
        C: float | None,
        class_weight: ClassWeight,
        tolerance: float | None,
        bias: bool,
        max_iter: int,
        usual_C: float,
    ) -> Fit:
        """Call ``fit_linear`` or its like with a user's options, and say if it fell short."""
        if tolerance is None:
            # Whoever names a C wants its very optimum, which on small data costs next to nothing.
            is_small = self.matrix.nnz * len(self.labels) < 30_000
            tolerance = 3e-3 if C is None else 1e-11 if is_small else 1e-3
        if C is None:
            # Longer examples can reach the same scores with smaller weights, so they get a smaller
            # C. But a handful of examples could not then outweigh the penalty.
            C = min(usual_C / min(self.row_length, len(self.y) ** 2 / 100), 25)
        check_number("C", C, above=0)
        check_number("tolerance", tolerance, above=0, below=1)
        check_number("max_iter", max_iter, at_least=1, whole=True)
        check_switches(bias=bias)
        weights = _class_weights(class_weight, self.labels, self.data.label_counts)
        fitter = partial(fitter, C=float(C), class_weights=weights, tolerance=tolerance, bias=bias)
        fit = fitter(self.matrix, self.y, len(self.labels), max_iter=max_iter)
        if not fit.converged:
            warn(
                f"Training had not converged after {fit.iterations} steps. The model works, but is "
                "not the best fit. Raise max_iter=, or regularise more with a smaller C=.",
                ConvergenceWarning,
            )
        return fit

    def scorer(self, weights: Weights, bias: Array, extra: Array | None = None) -> LinearScorer:
        """A scorer of featuresets, from weights for the columns of ``matrix``.

        ``extra`` holds the rows for the columns past the vocabulary, if ``weights`` does not.
        """
        if not self.scaling:
            return LinearScorer(self.vocabulary, weights, bias)
        if extra is None:
            weights, extra = np.split(np.asarray(weights), [len(self.vocabulary)])
        return ScaledScorer(self.vocabulary, weights, bias, self.scaling, extra)


def _memory() -> float:
    """The computer's memory in bytes. Windows does not say, but refuses too large an array."""
    known = hasattr(os, "sysconf")
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if known else np.inf


def check_switches(**options: object) -> None:
    """Refuse anything but ``True`` and ``False``: the string ``"no"`` would count as true."""
    for option, value in options.items():
        check_choice(option, value, (True, False))


def _class_weights(class_weight: ClassWeight, labels: Labels, label_counts: Array) -> Array | None:
    """``class_weight=`` as a number per label."""
    if class_weight is None:
        return None
    if isinstance(class_weight, str) and class_weight == "balanced":
        return label_counts.mean() / label_counts
    if not isinstance(class_weight, Mapping):
        raise ValueError(
            'class_weight= must be "balanced" or a dict of labels and their weights; '
            f"got {brief(class_weight)}."
        )
    weights = np.ones(len(labels))
    for label, weight in class_weight.items():
        check_number(f"class_weight[{brief(label)}]", weight, at_least=0, at_most=1e6)
        weights[labels.require(label)] = weight
    return weights.clip(1e-6)  # the losses divide by them
