"""Naive Bayes over attributes and their values: NLTK's model, with bell curves for quantities.

    P(label | features) is proportional to P(label) * P(f1 | label) * ... * P(fn | label)

The weather example of Verhagen's lecture (from Witten and Frank), without smoothing:

>>> from nltkclf import corpora
>>> model = NaiveBayesClassifier.train(corpora.weather(), alpha=0)
>>> model.likelihood("outlook", "sunny", "no")
0.6
>>> day = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": True}
>>> round(model.joint_probability(day, "yes"), 4), round(model.joint_probability(day, "no"), 4)
(0.0053, 0.0206)
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from nltkclf.core.dataset import Dataset
from nltkclf.core.errors import brief
from nltkclf.core.explanation import describe
from nltkclf.core.informative import UNSET, Evidence, InformativeFeatures
from nltkclf.core.readings import check_numeric, numeric_names, read
from nltkclf.core.scorer import LinearScorer, Terms
from nltkclf.core.types import Array, Featureset, Label, LabeledFeaturesets, Name, Numeric, Value
from nltkclf.models.bayes import ranking
from nltkclf.models.bayes.base import BayesClassifier, Priors
from nltkclf.models.bayes.categories import CategoryWeights
from nltkclf.models.bayes.explanation import BayesExplanation, Factor
from nltkclf.models.bayes.gaussian import GaussianScorer, Moments, bell_curves
from nltkclf.models.bayes.smoothing import choose_alpha
from nltkclf.models.bayes.story import draw_featuresets
from nltkclf.models.bayes.tally import Tally, measure


class NaiveBayesClassifier(BayesClassifier):
    """A drop-in for ``nltk.NaiveBayesClassifier``: on categories, the same probabilities."""

    @classmethod
    def train(
        cls,
        labeled_featuresets: LabeledFeaturesets,
        estimator: Callable[..., Any] | None = None,
        *,
        alpha: float | None = None,
        priors: Priors = None,
        numeric: Numeric = None,
    ) -> "NaiveBayesClassifier":
        """Count values per label.

        ``alpha`` is added to every count, the labels' too (0.5 by default, as in NLTK);
        ``estimator`` says the same in NLTK's way. ``priors`` replaces the labels' shares.
        Floats get a bell curve per label; ``numeric`` can say which numbers do instead.
        """
        alpha, numeric = choose_alpha(estimator, alpha), check_numeric(numeric)
        model = cls._fit(labeled_featuresets, alpha=alpha, priors=priors, numeric=numeric)
        if isinstance(numeric, list):
            numeric_names(model._tally.vocabulary, numeric)  # warns of names that nothing has
        return model

    @staticmethod
    def _count(data: Dataset, options: dict[str, Any]) -> Tally:
        numeric = options["numeric"]
        if isinstance(numeric, list):  # a part of the data may lack them all
            numeric = [name for name in numeric if name in data.encoded.vocabulary.name_ids]
        encoded = read(data.encoded, numeric, counters=False)
        vocabulary, matrix, moments = encoded.vocabulary, encoded.matrix, None
        if vocabulary.is_quantity.any():
            numbers = Moments(np.ones(matrix.nnz), matrix.data, np.zeros(matrix.nnz))
            label = np.repeat(data.y, np.diff(matrix.indptr))
            moments = measure(vocabulary, len(data.labels), matrix.indices, label, numbers)
        counts = encoded.counts(data.targets)
        return Tally(data.labels, data.label_counts, vocabulary, counts, moments)

    def _prior_fraction(self) -> tuple[Array, float]:
        smoothed = self._tally.label_counts + self._options["alpha"]
        return smoothed, smoothed.sum()

    def _make_scorer(self, log_priors: Array) -> LinearScorer:
        tally = self._tally
        self._categories = self._make_weights()
        if tally.moments is None:
            return LinearScorer(tally.vocabulary, self._categories, log_priors)
        curves = self._make_curves(tally.moments)
        return GaussianScorer(tally.vocabulary, self._categories, log_priors, *curves)

    def _make_weights(self) -> CategoryWeights:
        return CategoryWeights(self._tally, self._options["alpha"])

    def _make_curves(self, moments: Moments) -> tuple[Array, Array]:
        return bell_curves(moments)

    def likelihood(self, name: Name, value: Value, label: Label) -> float:
        """``P(name = value | label)``, or the density for a quantity. ``None`` asks for absence."""
        if name not in self._tally.vocabulary.name_ids:
            raise ValueError(f"No training example has the feature {brief(name)}.")
        terms = self._scorer.terms({name: value}).terms
        return float(f"{math.exp(terms[:, self._labels.require(label)].sum()):.15g}")

    def gaussian(self, name: Name, label: Label) -> tuple[float, float]:
        """The mean and the deviation of a quantity for a label."""
        vocabulary, scorer = self._tally.vocabulary, self._scorer
        column, _ = scorer.lookup.find(name, 0.0)
        is_quantity = 0 <= column < len(vocabulary) and vocabulary.is_quantity[column]
        if not is_quantity or not isinstance(scorer, GaussianScorer):
            raise ValueError(
                f"{brief(name)} is not one of this model's quantities. "
                "Give it floats in training, or list it in numeric=."
            )
        cell = vocabulary.is_quantity[:column].sum(), self._labels.require(label)
        return float(scorer.means[cell]), float(scorer.deviations[cell])

    def informative_features(
        self,
        n: int | None = 10,
        *,
        label: Label = UNSET,
        min_count: float = 0,
        like_nltk: bool = False,
    ) -> InformativeFeatures:
        """The values whose probability differs most between two labels, as records.

        ``like_nltk`` gives exactly NLTK's list, which passes over values seen with one label only.
        """
        if not like_nltk:
            return super().informative_features(n, label=label, min_count=min_count)
        position = None if label is UNSET else self._labels.require(label)
        return ranking.as_nltk(self._tally, self._categories, n, position, min_count)

    def show_most_informative_features(self, n: int | None = 10, **filters: Any) -> None:
        """Print ``informative_features``."""
        table = self.informative_features(n, **filters)
        # Only NLTK's list has values with no label against them, and it prints none of those.
        print(replace(table, features=[one for one in table if one.label != one.against]))

    def _find_evidence(self) -> Evidence:
        return ranking.evidence(self._tally, self._categories, self._scorer)

    def _explain(self, featureset: Featureset) -> BayesExplanation:
        explanation = super()._explain(featureset)
        shown = {name for factor in explanation.factors for name in factor.names}
        return replace(explanation, ignored=[f for f in featureset.items() if f[0] not in shown])

    def _factors(self, parts: Terms) -> list[Factor]:
        fraction = self._categories.fraction(parts.slots)
        factors = self._feature_factors(parts.features, fraction, np.ones(len(parts.slots)))
        scorer, keep = self._scorer, ~self._categories.is_silent(parts.slots)
        if isinstance(scorer, GaussianScorer):
            for at in np.flatnonzero(scorer.curve_of[parts.slots] >= 0).tolist():
                description = f"{describe(*parts.features[at])} (density)"
                logs = self._labels.named(parts.terms[at])
                factors[at], keep[at] = Factor(description, logs, names=factors[at].names), True
        return [factor for factor, is_kept in zip(factors, keep) if is_kept]

    def _draw(self, label: int, rng: np.random.Generator) -> Iterator[Featureset]:
        return draw_featuresets(self._tally.vocabulary, self._categories, self._scorer, label, rng)
