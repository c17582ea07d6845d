"""Additive smoothing, which gives what was never seen a little probability.

P(outcome) = (count + alpha) / (total + alpha * outcomes)
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from nltk.probability import FreqDist

from nltkclf.core.errors import brief, check_number
from nltkclf.core.types import Array


class Smoothed:
    """Log probabilities, worked out on demand so that a model stays as sparse as its counts."""

    shape: tuple[int, int]
    alpha: float

    def fraction(self, slots: Array) -> tuple[Array, Array]:
        """The numerators and denominators: a row per slot, a column per label."""
        raise NotImplementedError

    def __getitem__(self, slots: Array) -> Array:
        return log_of(*self.fraction(slots))

    def log_numerators(self, counts: Array) -> Array:
        """With many labels nearly every count is zero, so this is run on the stored ones alone."""
        return log_of(counts + self.alpha)


def log_of(numerator: Array, denominator: Array | float = 1.0) -> Array:
    """The log of a probability, which is ``-inf`` for zero."""
    with np.errstate(divide="ignore"):
        return np.log(numerator / denominator)


def choose_alpha(estimator: Callable[..., Any] | None, alpha: float | None) -> float:
    """The smoothing that either option asks for; NLTK's own, one half, if neither does."""
    if estimator is not None and alpha is not None:
        raise TypeError("Give either estimator= or alpha=: both set the smoothing.")
    if estimator is not None:
        return _alpha_of(estimator)
    if alpha is not None:
        check_number("alpha", alpha, at_least=0)
    return 0.5 if alpha is None else alpha


def _alpha_of(estimator: Callable[..., Any]) -> float:
    """Find an NLTK estimator's alpha by trying it, so that a lambda works as well as a class."""
    refusal = ValueError(
        f"estimator={getattr(estimator, '__name__', brief(estimator))} is not additive smoothing. "
        "Use ELEProbDist, LaplaceProbDist, MLEProbDist, or lambda fd, bins=None: "
        "LidstoneProbDist(fd, 0.1, bins); or simply alpha=0.1."
    )
    trials = [(FreqDist("aaab"), 3), (FreqDist("abbccccccc" * 3 + "d"), 11)]
    try:
        estimates = [estimator(counts, bins=bins) for counts, bins in trials]
        unseen = estimates[0].prob("z")
        alpha = float(f"{4 * unseen / (1 - 3 * unseen):.12g}")
    except (TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise refusal from error
    for (counts, bins), estimate in zip(trials, estimates):
        for sample in "abz":
            additive = (counts[sample] + alpha) / (counts.N() + alpha * bins)
            if alpha < 0 or not math.isclose(estimate.prob(sample), additive):
                raise refusal
    return alpha
