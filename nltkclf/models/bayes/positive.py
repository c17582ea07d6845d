"""Naive Bayes from positive and unlabelled examples, with no negative ones.

The unlabelled examples are a mixture, so the negative part is what remains:

    P(value | negative) = (P(value) - prior * P(value | positive)) / (1 - prior)

>>> sport = [{"goal": True}, {"goal": True, "team": True}, {"team": True}]
>>> anything = [{"goal": True}, {"tax": True}, {"tax": True, "vote": True}, {"team": True}]
>>> model = PositiveNaiveBayesClassifier.train(sport, anything)
>>> model.classify({"goal": True}), model.classify({"tax": True})
(True, False)
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NoReturn

import numpy as np

from nltkclf.core import checks
from nltkclf.core.errors import check_number
from nltkclf.core.readings import check_numeric
from nltkclf.core.types import Array, Featureset, Numeric
from nltkclf.models.bayes.categorical import NaiveBayesClassifier
from nltkclf.models.bayes.categories import CategoryWeights
from nltkclf.models.bayes.gaussian import Moments, bell_curves
from nltkclf.models.bayes.smoothing import choose_alpha, log_of
from nltkclf.models.bayes.tally import Tally, add, tally_of

POSITIVE, OTHER = 0, 1  # the tally's labels are True, and False for the unlabelled examples


class PositiveNaiveBayesClassifier(NaiveBayesClassifier):
    """A drop-in for NLTK's. Its labels are ``True`` and ``False``; no one feature can veto."""

    @classmethod
    def train(  # type: ignore[override]
        cls,
        positive_featuresets: Iterable[Featureset],
        unlabeled_featuresets: Iterable[Featureset],
        positive_prob_prior: float = 0.5,
        estimator: Callable[..., Any] | None = None,
        *,
        alpha: float | None = None,
        numeric: Numeric = None,
    ) -> "PositiveNaiveBayesClassifier":
        """``positive_prob_prior`` is the share of the unlabelled examples that is positive."""
        check_number("positive_prob_prior", positive_prob_prior, above=0, below=1)
        options = {
            "alpha": choose_alpha(estimator, alpha),
            "priors": {True: positive_prob_prior, False: 1 - positive_prob_prior},
            "numeric": check_numeric(numeric),
        }
        tally = cls._count_both(positive_featuresets, unlabeled_featuresets, options)
        if len(tally.labels) < 2:
            lacking = "unlabelled" if True in tally.labels else "positive"
            raise ValueError(f"There are no {lacking} featuresets. Training needs both kinds.")
        return cls(tally, options)

    def update(  # type: ignore[override]
        self,
        positive_featuresets: Iterable[Featureset] = (),
        unlabeled_featuresets: Iterable[Featureset] = (),
    ) -> "PositiveNaiveBayesClassifier":
        """Learn from more examples of either kind, in place."""
        more = self._count_both(positive_featuresets, unlabeled_featuresets, self._options)
        return self._absorb(more)

    @classmethod
    def train_shards(cls, *shards: Any, **options: Any) -> NoReturn:
        """Not possible, as a shard would need both kinds of example."""
        raise NotImplementedError("Train a model on each shard's two lists, and merge the models.")

    @classmethod
    def _count_both(cls, positive: Any, unlabeled: Any, options: dict[str, Any]) -> Tally:
        tallies = []
        for featuresets, label in ((positive, True), (unlabeled, False)):
            checks.check_collection(featuresets, "featuresets")
            pairs = ((featureset, label) for featureset in featuresets)
            examples = list(pairs) if isinstance(featuresets, list) else pairs
            tallies.append(tally_of(examples, partial(cls._count, options=options))[0])
        return add(tallies)

    def _share(self) -> float:
        share = self._prior[0][POSITIVE] / self._prior[1]
        check_number("positive_prob_prior", share, above=0, below=1)
        return share

    def _make_weights(self) -> CategoryWeights:
        return RemainderWeights(self._tally, self._options["alpha"], self._share())

    def _make_curves(self, moments: Moments) -> tuple[Array, Array]:
        """The same subtraction, on each quantity's mean and variance."""
        means, deviations = bell_curves(moments)
        share, mixed = self._share(), deviations[:, OTHER].copy()
        means[:, OTHER] = (means[:, OTHER] - share * means[:, POSITIVE]) / (1 - share)
        unit = np.where(mixed > 0, mixed, 1)
        within = (deviations[:, POSITIVE] / unit) ** 2
        between = (1 - share) * ((means[:, OTHER] - means[:, POSITIVE]) / unit) ** 2
        variance = (1 - share * (within + between)) / (1 - share)
        # Too small a remainder is noise, so it is no narrower than half the narrower curve.
        deviations[:, OTHER] = mixed * np.sqrt(np.maximum(variance, np.minimum(within, 1) / 4))
        return means, deviations


class RemainderWeights(CategoryWeights):
    """``log P(value | positive)``, and beside it what that leaves of ``P(value)``."""

    def __init__(self, tally: Tally, alpha: float, share: float) -> None:
        super().__init__(tally, alpha)
        # As in NLTK, absence is one of every name's values.
        self.counts.ever_absent = self.counts.ever_absent | ~self.only_numbers
        self.values = self.counts.given_values + self.counts.ever_absent
        slots, name = np.arange(self.shape[0]), self.counts.name_of_slot
        chances = np.divide(*super().fraction(slots))

        remainder = (chances[:, OTHER] - share * chances[:, POSITIVE]) / (1 - share)
        # By chance the remainder can be zero or less. Half an example keeps that from being a veto.
        remainder = np.maximum(remainder, 0.5 / (self.totals[OTHER] + 0.5 * self.values[name]))
        seen = self.counts.outcomes()
        chances[:, OTHER] = remainder / np.bincount(name[seen], remainder[seen])[name]
        self._chances = chances
        self._unseen = range(tally.vocabulary.unseen_slots, tally.vocabulary.none_slots)

    def fraction(self, slots: Array) -> tuple[Array, Array]:
        return self._chances[slots], np.ones(2)

    def _logs(self, slots: Array) -> Array:
        return log_of(self._chances[slots])

    def is_silent(self, slots: Array) -> Array:
        """A value that neither kind of example had is no evidence."""
        is_unseen = (slots >= self._unseen.start) & (slots < self._unseen.stop)
        return super().is_silent(slots) | is_unseen
