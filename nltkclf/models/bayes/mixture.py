"""Expectation maximisation for a mixture of multinomials, on arrays.

    E: Y = P(label | document), for the documents without a label
    M: counts = X.T @ Y, smoothed into P(word | label), as in supervised training

Neither step can lower the objective: the documents' log likelihood plus the smoothing's log prior.
"""

from dataclasses import dataclass

import numpy as np

from nltkclf.core.types import Array, Sparse
from nltkclf.display.progress import progress


@dataclass(frozen=True)
class Iteration:
    """The state after one round of EM."""

    objective: float
    changed: int  # unlabelled documents whose likeliest label is another than before
    sizes: list[float]  # how many of the unlabelled documents each label takes


@dataclass(frozen=True)
class Mixture:
    """The documents, as far as EM needs them."""

    known_counts: Array  # words x labels, in the labelled documents
    known_sizes: Array
    unlabeled: Sparse
    weight: float  # of an unlabelled document
    alpha: float

    def fit(
        self, beliefs: Array, max_iter: int, tolerance: float
    ) -> tuple[Array, Array, list[Iteration]]:
        """Word counts, label counts and the history, starting from these label probabilities."""
        totals = self.known_counts.sum(axis=1) + self.weight * self.unlabeled.sum(axis=0)
        extra = pseudo_counts(totals, self.alpha)[:, None]
        fixed, by_word, history = self.known_counts + extra, self.unlabeled.T, list[Iteration]()
        for _ in progress(range(max_iter), "EM"):
            counts = by_word @ (self.weight * beliefs)
            sizes = self.known_sizes + self.weight * beliefs.sum(axis=0)
            log_words, log_priors = _log_shares(fixed + counts), _log_shares(sizes)

            earlier = beliefs.argmax(axis=1) if history else -1
            beliefs, log_likelihood = posterior(self.unlabeled @ log_words + log_priors)

            known = np.vdot(fixed, log_words) + self.known_sizes @ log_priors
            changed = int((beliefs.argmax(axis=1) != earlier).sum())
            objective = float(known + self.weight * log_likelihood)
            history.append(Iteration(objective, changed, beliefs.sum(axis=0).tolist()))
            if len(history) > 1 and objective - history[-2].objective <= tolerance * abs(objective):
                break
        return self.known_counts + counts, sizes, history


def pseudo_counts(totals: Array, alpha: float) -> Array:
    """``alpha`` per word on average: a fifth of it equally, the rest by how common each word is.

    With equal shares alone, a label that has few documents would find every common word unlikely,
    and lose all its documents to the largest label.
    """
    return alpha * (0.2 + 0.8 * totals / totals.mean()) if len(totals) else totals


def posterior(log_joint: Array) -> tuple[Array, float]:
    """``P(label | document)`` for each row, and the sum of ``log P(document)``."""
    top = log_joint.max(axis=1, keepdims=True)
    joint = np.exp(log_joint - top)
    evidence = joint.sum(axis=1, keepdims=True)
    return joint / evidence, float((top + np.log(evidence)).sum())


def _log_shares(counts: Array) -> Array:
    return np.log(np.maximum(counts / (np.ones(len(counts)) @ counts), np.finfo(float).tiny))
