"""Maximum entropy, or multinomial logistic regression (Berger and others, 1996).

P(label | x) = exp(w[label] · x + b[label]) / Z(x)

maximise   sum over examples of log P(label | x)  -  |w|² / (2 sigma²)
"""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np

from nltkclf.core.distribution import log_softmax
from nltkclf.core.errors import brief, check_choice, check_number
from nltkclf.core.informative import UNSET
from nltkclf.core.labels import Labels
from nltkclf.core.scorer import LinearScorer
from nltkclf.core.types import Array, Label, LabeledFeaturesets, Name, Numeric, Sparse, Value
from nltkclf.models.linear.columns import widened
from nltkclf.models.linear.design import ClassWeight, Design
from nltkclf.models.linear.fitting import Fit, fit_linear
from nltkclf.models.linear.weighted import WeightedClassifier, WeightTable

_NO_PRIOR = 1e12  # as a C


class MaxentClassifier(WeightedClassifier):
    """The weights under which the training labels are most probable. A drop-in for NLTK's.

    With a bias, it knows the labels' shares even when it is shown no features:

    >>> examples = [({"seen": True}, "a")] * 9 + [({"seen": True}, "b")]
    >>> round(MaxentClassifier.train(examples).prob_classify({}).prob("a"), 2)
    0.9
    """

    ALGORITHMS = ("GIS", "IIS", "MEGAM", "TADM")

    def __init__(
        self,
        labels: Iterable[Label],
        scorer: LinearScorer,
        counts: Sparse,
        iterations: int,
        converged: bool,
    ) -> None:
        super().__init__(labels, scorer, counts)
        self.iterations, self.converged = iterations, converged

    @classmethod
    def train(
        cls,
        train_toks: LabeledFeaturesets,
        algorithm: str | None = None,
        trace: int = 0,
        encoding: None = None,
        labels: Iterable[Label] | None = None,
        gaussian_prior_sigma: float | None = None,
        *,
        max_iter: int = 1000,
        min_ll: float | None = None,
        min_lldelta: float | None = None,
        max_acc: float | None = None,
        min_accdelta: float | None = None,
        count_cutoff: int = 0,
        C: float | None = None,
        class_weight: ClassWeight = None,
        bias: bool = True,
        rescale: bool | None = None,
        numeric: Numeric = None,
        tolerance: float | None = None,
    ) -> "MaxentClassifier":
        """Fit the weights. NLTK's algorithms all seek one optimum, so any name finds it.

        The prior's strength is ``gaussian_prior_sigma`` (0 for no prior), or scikit-learn's ``C``.
        With neither, quantities are rescaled and the prior suits the examples' length.
        Training stops early once the mean log likelihood reaches ``min_ll``, or a step changes it
        by less than ``min_lldelta``; ``max_acc`` and ``min_accdelta`` do the same for accuracy.
        A ``trace`` above 0 prints each step.
        Features seen in fewer than ``count_cutoff`` examples are left out.
        """
        _check_nltk_options(algorithm, encoding)
        watch = _Watch(
            trace,
            min_ll=min_ll,
            min_lldelta=min_lldelta,
            max_acc=max_acc,
            min_accdelta=min_accdelta,
        )
        check_number("count_cutoff", count_cutoff, at_least=0)
        sigma = gaussian_prior_sigma
        if sigma is not None:
            check_number("gaussian_prior_sigma", sigma, at_least=0)
            if C is not None:
                raise ValueError("gaussian_prior_sigma= and C= both set the prior. Give only one.")

        rescale = (C is None and not sigma) if rescale is None else rescale
        design = Design(train_toks, numeric, rescale=rescale, min_count=count_cutoff)
        design.check_memory(per_feature=48, per_example=24)
        every_label = _with_unseen(design.labels, labels)
        if sigma is not None:
            # Two labels' weights are -w/2 and w/2, and C is the variance of w.
            variance = np.clip(sigma, 1e-6, 1e6) ** 2 * (2 if len(design.labels) == 2 else 1)
            C = variance if sigma else _NO_PRIOR
        means = design.centre() if bias and not rescale else np.zeros(design.matrix.shape[1])
        fitter = partial(fit_linear, loss="log", watch=partial(watch, design) if watch else None)
        fit = design.fit(fitter, C, class_weight, tolerance, bias, max_iter, usual_C=25)
        fit = fit._replace(bias=fit.bias - means @ fit.weights)
        scorer = design.scorer(*_padded(fit, len(every_label), len(design.y)))
        counts = widened(design.counts, len(every_label) - len(design.labels))
        model = cls(every_label, scorer, counts, fit.iterations, fit.converged)
        return model._trained_on(design.data.featuresets)

    def joint_features(self) -> list[tuple[Name, Value, Label]]:
        """What each of ``weights()`` is for. The biases come last, with no name or value."""
        features = [*map(self._scorer.vocabulary.feature, self._in_order()), (None, None)]
        return [(*feature, label) for feature in features for label in self._labels]

    def weights(self) -> Array:
        """One weight for each of ``joint_features()``, as a base-2 logarithm like NLTK's."""
        table = np.column_stack(list(map(self._weights_for, range(len(self._labels)))))
        return np.append(table[self._in_order()], self._scorer.bias) / np.log(2)

    def _in_order(self) -> list[int]:
        return self._scorer.vocabulary.alphabetical(range(len(self._scorer.vocabulary)))

    def show_most_informative_features(
        self, n: int | None = 10, show: str = "all", **filters: Any
    ) -> None:
        """Print ``informative_features``; or with ``show`` "pos" or "neg", weights of that sign."""
        check_choice("show", show, ("all", "pos", "neg"))
        if show == "all":
            super().show_most_informative_features(n, **filters)
        else:
            print(self._signed_weights(n, 1 if show == "pos" else -1, **filters))

    def _signed_weights(self, n: int | None, sign: int, label: Label = UNSET) -> WeightTable:
        positions = range(len(self._labels)) if label is UNSET else [self._position(label)]
        found = [weight for at in positions for weight in self._extremes(n, at, sign)]
        return WeightTable(sorted(found, key=lambda one: -abs(one.weight))[:n])


class _Watch:
    """NLTK's table of steps, and its cutoffs on the mean log likelihood and the accuracy."""

    def __init__(self, trace: int, **cutoffs: float | None) -> None:
        check_number("trace", trace)
        self.prints, self.previous = trace > 0, (-np.inf, -np.inf)
        self.cutoffs = {name: value for name, value in cutoffs.items() if value is not None}
        for name, value in self.cutoffs.items():
            check_number(name, value)

    def __bool__(self) -> bool:
        return self.prints or bool(self.cutoffs)

    def __call__(self, design: Design, iteration: int, scores: Array) -> bool:
        likelihood = float(log_softmax(scores)[np.arange(len(scores)), design.y].mean())
        accuracy = float(np.mean(design.labels.best(scores) == design.y))
        if self.prints:
            if not iteration:
                print("Iteration  Log Likelihood  Accuracy")
            print(f"{iteration:9}  {likelihood:14.5f}  {accuracy:8.3f}")
        if not iteration:  # as in NLTK, the cutoffs judge steps, not the start
            return False
        figures = {
            "min_ll": -likelihood,
            "min_lldelta": abs(likelihood - self.previous[0]),
            "min_accdelta": abs(accuracy - self.previous[1]),
        }
        self.previous = likelihood, accuracy
        return any(
            accuracy >= limit if name == "max_acc" else figures[name] <= abs(limit)
            for name, limit in self.cutoffs.items()
        )


def _check_nltk_options(algorithm: str | None, encoding: None) -> None:
    if algorithm is not None:
        check_choice("algorithm", str(algorithm).upper(), MaxentClassifier.ALGORITHMS)
    if encoding is not None:
        raise ValueError(
            "encoding= is not supported: features are encoded from the examples. Leave it out, and "
            "use numeric= for real values, count_cutoff= for rare features, or bias=False."
        )


def _with_unseen(seen: Labels, listed: Iterable[Label] | None) -> Labels:
    """The examples' labels, and then any others that ``labels=`` lists."""
    if listed is None:
        return seen
    if isinstance(listed, str) or not isinstance(listed, Iterable):
        raise TypeError(f"labels= takes a list of labels; got {brief(listed)}.")
    allowed = dict.fromkeys(listed)
    for label in seen:
        if label not in allowed:
            raise ValueError(
                f"An example has the label {brief(label)}, which labels={brief(list(allowed))} "
                "does not list. Add it, or leave labels= out."
            )
    return Labels(dict.fromkeys([*seen, *allowed]))


def _padded(fit: Fit, n_labels: int, n_examples: int) -> tuple[Array, Array]:
    """The weights and bias, with labels that no example has as less likely than any other."""
    unseen = n_labels - len(fit.bias)
    if not unseen:
        return fit.weights, fit.bias
    # At the others' mean weights, such a label trails their best on any input.
    weights = np.hstack([fit.weights, *[fit.weights.mean(axis=1, keepdims=True)] * unseen])
    return weights, np.append(fit.bias, [fit.bias.min() - np.log(n_examples + 1)] * unseen)
