"""What the Naive Bayes models share: a tally, priors, and the generative story.

    P(features, label) = P(label) * P(f1 | label) * ... * P(fn | label)

A model says how it counts (``_count``) and how counts become weights (``_make_scorer``).
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, TypeVar

import numpy as np

from nltkclf.core.dataset import Dataset, check_trainable
from nltkclf.core.errors import brief, check_number
from nltkclf.core.explanation import describe
from nltkclf.core.informative import UNSET, Evidence
from nltkclf.core.linear import LinearClassifier, weight_evidence
from nltkclf.core.scorer import LinearScorer, Terms
from nltkclf.core.types import Array, Featureset, Label, LabeledFeaturesets, Name, Value
from nltkclf.models.bayes.explanation import BayesExplanation, Factor
from nltkclf.models.bayes.smoothing import log_of
from nltkclf.models.bayes.tally import Shards, Tally, add, tally_of

B = TypeVar("B", bound="BayesClassifier")
Priors = Mapping[Label, float] | None


class BayesClassifier(LinearClassifier):
    """A tally of the training data, read with ``options``. A subclass's ``train`` builds one."""

    train: ClassVar[Any]

    def __init__(self, tally: Tally, options: dict[str, Any]) -> None:
        if not isinstance(tally, Tally):
            raise TypeError(
                f"Build a {type(self).__name__} with .train(labeled_featuresets); "
                "its alpha= and priors= options take the place of hand-made distributions."
            )
        self._tally, self._options = tally, options
        given = options["priors"]
        self._prior = self._prior_fraction() if given is None else (_shares(given, tally), 1.0)
        super().__init__(tally.labels, self._make_scorer(log_of(*self._prior)), tally.counts)

    @classmethod
    def _fit(cls: type[B], examples: LabeledFeaturesets, **options: Any) -> B:
        tally, sample = tally_of(examples, partial(cls._count, options=options))
        check_trainable(tally.labels, has_features=len(tally.vocabulary) > 0)
        return cls(tally, _frozen(options))._trained_on(sample)

    def priors(self) -> dict[Label, float]:
        """``P(label)`` for each label."""
        return self._labels.named(self._prior[0] / self._prior[1])

    def with_priors(self: B, priors: Priors) -> B:
        """A copy with other priors; ``None`` restores those of the training data."""
        options = _frozen({**self._options, "priors": priors})
        return self._from_state({**self._state(), "options": options})

    def log_joint(self, featureset: Featureset, label: Label) -> float:
        """The natural log of ``P(featureset, label)``. Names never seen are left out."""
        return float(self._checked_scores(featureset)[self._labels.require(label)])

    def joint_probability(self, featureset: Featureset, label: Label) -> float:
        """``P(featureset, label)``. For a long document it underflows: use ``log_joint``."""
        return math.exp(self.log_joint(featureset, label))

    def update(self: B, labeled_featuresets: LabeledFeaturesets) -> B:
        """Learn from more examples, in place, as if they had been there from the start."""
        return self._absorb(
            *tally_of(labeled_featuresets, partial(self._count, options=self._options))
        )

    def _absorb(self: B, more: Tally, inputs: Sequence[Featureset] = ()) -> B:
        updated = type(self)(add([self._tally, more]), self._options)
        self.__dict__ = dict(vars(updated._trained_on([*self._training_sample, *inputs])))
        return self

    def merge(self: B, *others: B) -> B:
        """A new model, equal to one trained on all of these models' examples."""
        for other in others:
            if type(other) is not type(self) or other._options != self._options:
                raise ValueError(
                    "Only models of one class, trained with the same options, merge. Got "
                    f"{self!r} with {self._options} and {brief(other)} with "
                    f"{getattr(other, '_options', 'other options')}."
                )
        models = (self, *others)
        merged = type(self)(add([model._tally for model in models]), self._options)
        return merged._trained_on([one for model in models for one in model._training_sample])

    @classmethod
    def train_shards(
        cls: type[B],
        shards: Iterable[LabeledFeaturesets],
        *,
        n_jobs: int | None = None,
        **options: Any,
    ) -> B:
        """``train`` on all the shards' examples, counted in parallel through joblib."""
        return cls.train(Shards(shards, n_jobs), **options)

    def sample(
        self, n: int = 1, *, label: Label = UNSET, seed: int = 0
    ) -> list[tuple[Featureset, Label]]:
        """The generative story, ``n`` times: draw a label (or take ``label``), then features."""
        return self._tell_story(self._draw, n, label, seed)

    def _tell_story(
        self, draw: Any, n: int, label: Label, seed: int
    ) -> list[tuple[Featureset, Label]]:
        check_number("n", n, at_least=0, whole=True)
        check_number("seed", seed, at_least=0, whole=True)
        rng = np.random.default_rng(seed)
        if label is UNSET:
            drawn = rng.choice(len(self._labels), n, p=list(self.priors().values()))
        else:
            drawn = np.full(n, self._labels.require(label))
        tellers = {position: draw(position, rng) for position in set(drawn.tolist())}
        return [(next(tellers[position]), self._labels[position]) for position in drawn.tolist()]

    def _explain(self, featureset: Featureset) -> BayesExplanation:
        parts = self._scorer.terms(featureset)
        prior = self._factor("prior", *self._prior)
        return BayesExplanation(
            self.classify(featureset), parts.ignored, self._factors(parts), prior
        )

    def _factor(
        self, description: str, numerators: Array, denominators: Array | float, **more: Any
    ) -> Factor:
        logs = self._labels.named(log_of(numerators, denominators))
        pairs = zip(*(part.tolist() for part in np.broadcast_arrays(numerators, denominators)))
        is_fraction = np.any(denominators != 1)
        return Factor(description, logs, self._labels.named(pairs) if is_fraction else None, **more)

    def _feature_factors(
        self, features: list[tuple[Name, Value]], fraction: tuple[Array, Array], times: Array
    ) -> list[Factor]:
        rows = zip(features, *np.broadcast_arrays(*fraction), times.tolist())
        return [
            self._factor(describe(*feature), above, below, times=power, names=feature[:1])
            for feature, above, below, power in rows
        ]

    def _find_evidence(self) -> Evidence:
        vocabulary, weights = self._tally.vocabulary, self._scorer.weights
        return weight_evidence(self._labels, vocabulary, weights, self._counts, "ratio")

    # What a model defines

    @staticmethod
    def _count(data: Dataset, options: dict[str, Any]) -> Tally:
        raise NotImplementedError

    def _prior_fraction(self) -> tuple[Array, float]:
        return self._tally.label_counts, self._tally.label_counts.sum()

    def _make_scorer(self, log_priors: Array) -> LinearScorer:
        raise NotImplementedError

    def _factors(self, parts: Terms) -> list[Factor]:
        raise NotImplementedError

    def _draw(self, label: int, rng: np.random.Generator) -> Iterator[Featureset]:
        """Featuresets of one label, without end."""
        raise NotImplementedError


def _frozen(options: dict[str, Any]) -> dict[str, Any]:
    """The options, safe from later changes to the caller's dict of priors."""
    priors = options["priors"]
    return {**options, "priors": dict(priors) if isinstance(priors, Mapping) else priors}


def _shares(priors: Any, tally: Tally) -> Array:
    """Given priors in the labels' order, scaled to sum to one."""
    if not isinstance(priors, Mapping) or not set(priors) >= set(tally.labels):
        raise ValueError(
            f"priors= must be a dict with a probability for each of {brief(list(tally.labels))}; "
            f"got {brief(priors)}."
        )
    for label, prior in priors.items():
        check_number(f"priors[{brief(label)}]", prior, at_least=0)
    shares = np.array([priors[label] for label in tally.labels], float)
    if not shares.any():
        raise ValueError("priors= gives every label zero. At least one must be above zero.")
    return shares / shares.sum()
