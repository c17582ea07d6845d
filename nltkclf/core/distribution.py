"""Probabilities of labels, in the form that NLTK expects."""

import math
from collections.abc import Sequence

import numpy as np
from nltk.probability import ProbDistI

from nltkclf.core.labels import Labels
from nltkclf.core.types import Array, Label

_LOG_OF_ZERO = -1e300  # NLTK's stand-in, which keeps its sums of logs free of NaN


class Distribution(ProbDistI):
    """The labels' probabilities for one featureset: ``exp(score)``, normalised on first use."""

    def __init__(self, labels: Labels, scores: Sequence[float] | Array) -> None:
        self._labels, self._scores = labels, scores
        self._logs: Sequence[float] | Array | None = None

    def _log(self, position: int) -> float:
        if self._logs is None:
            self._logs = _normalised(self._scores)
        return float(self._logs[position])

    def prob(self, sample: Label) -> float:
        position = self._labels.position.get(sample)
        return 0.0 if position is None else math.exp(self._log(position))

    def logprob(self, sample: Label) -> float:
        """The base-2 logarithm of ``prob(sample)``, exact even where that underflows."""
        position = self._labels.position.get(sample)
        log = -math.inf if position is None else self._log(position)
        return max(log / math.log(2), _LOG_OF_ZERO)

    def max(self) -> Label:
        return self._labels.winner(self._scores)

    def samples(self) -> list[Label]:
        return list(self._labels)

    def __repr__(self) -> str:
        ranked = self._labels.ranked(np.asarray(self._scores))
        shown = [f"{self._labels[at]!r}: {math.exp(self._log(at)):.4g}" for at in ranked[:5]]
        return f"<Distribution {', '.join(shown + ['...'] * (len(ranked) > 5))}>"


def log_softmax(scores: Array) -> Array:
    """Each row's logs of ``exp(score) / sum(exp(scores))``. A row of ``-inf`` becomes uniform."""
    top = scores.max(axis=-1, keepdims=True)
    shifted = np.subtract(scores, top, out=np.zeros_like(scores), where=top > -np.inf)
    shifted -= np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return shifted


def _normalised(scores: Sequence[float] | Array) -> Sequence[float] | Array:
    if len(scores) > 2:
        return log_softmax(np.asarray(scores))
    # For two numbers, NumPy's overhead would be most of the cost.
    top = max(scores)
    shifted = [score - top if top > -math.inf else 0.0 for score in scores]
    total = math.log(sum(map(math.exp, shifted)))
    return [score - total for score in shifted]
