"""What every classifier shares. A model supplies its scores; the rest follows from them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, repeat
from typing import Any, TypeVar

import numpy as np
from nltk.classify import ClassifierI

from nltkclf.core import checks
from nltkclf.core.dataset import Featuresets, batches, snapshot
from nltkclf.core.distribution import Distribution, log_softmax
from nltkclf.core.errors import brief, warn
from nltkclf.core.explanation import Explanation
from nltkclf.core.informative import UNSET, Evidence, InformativeFeatures
from nltkclf.core.labels import Labels
from nltkclf.core.persistent import Persistent
from nltkclf.core.scorer import CELLS
from nltkclf.core.types import Array, Featureset, Label, Name, Value
from nltkclf.display.blocks import Block, Line, as_html

C = TypeVar("C", bound="Classifier")


class Classifier(Persistent, ClassifierI):
    """NLTK's classifier interface, plus scores, explanations and informative features.

    A model defines ``_score_table`` or ``_scores`` (or both, for speed), ``_explain`` and
    ``_find_evidence``. Those need not check their input: when one raises, the slip is found here.
    If the model has probabilities, its scores are their natural logs, up to a constant.
    """

    has_probabilities = True
    # Some of the very inputs that it was trained on, so that a test on them can be noticed.
    _training_sample: Sequence[Any] = ()

    def __init__(self, labels: Iterable[Label]) -> None:
        self._labels = Labels(labels)

    def labels(self) -> list[Label]:
        """Every label seen in training, in the order first seen."""
        return list(self._labels)

    def classify(self, featureset: Featureset) -> Label:
        """The label with the highest score."""
        try:
            return self._labels.winner(self._scores(featureset))
        except checks.SLIPS:
            self._check(featureset, "The input")
            raise

    def prob_classify(self, featureset: Featureset) -> Distribution:
        """The probability of each label."""
        self._require_probabilities()
        return Distribution(self._labels, self._checked_scores(featureset))

    def scores(self, featureset: Featureset) -> dict[Label, float]:
        """Each label's score."""
        return self._labels.named(self._checked_scores(featureset))

    def classify_many(self, featuresets: Iterable[Featureset]) -> list[Label]:
        """``classify`` for each featureset, at once."""
        labels, tables = self._labels, self._tables(featuresets)
        return list(chain.from_iterable(labels.at(labels.best(table)) for table in tables))

    def prob_classify_many(self, featuresets: Iterable[Featureset]) -> list[Distribution]:
        """``prob_classify`` for each featureset, at once."""
        self._require_probabilities()
        tables = self._tables(featuresets)
        rows = map(np.ndarray.tolist, tables) if len(self._labels) <= 2 else tables
        return list(map(Distribution, repeat(self._labels), chain.from_iterable(rows)))

    def score_table(self, featuresets: Iterable[Featureset]) -> Array:
        """The scores as an array: a row per featureset, a column for each of ``labels()``."""
        return np.concatenate([np.empty((0, len(self._labels))), *self._tables(featuresets)])

    def probability_table(self, featuresets: Iterable[Featureset]) -> Array:
        """The probabilities as an array: a row per featureset, a column for each label."""
        self._require_probabilities()
        return np.exp(log_softmax(self.score_table(featuresets)))

    def explain(self, featureset: Featureset) -> Explanation:
        """The arithmetic behind ``classify(featureset)``, as a record that prints well."""
        self._check(featureset, "The input")
        return self._explain(featureset)

    def informative_features(
        self, n: int | None = 10, *, label: Label = UNSET, min_count: float = 0
    ) -> InformativeFeatures:
        """The ``n`` strongest features (``None`` for all), as records with their counts.

        ``label`` keeps those that speak for it; ``min_count`` those seen that often in training.
        """
        position = None if label is UNSET else self._labels.require(label)
        return self._evidence.top(n, position, min_count)

    def most_informative_features(
        self, n: int | None = 100, **filters: Any
    ) -> list[tuple[Name, Value]]:
        """``informative_features`` as ``(name, value)`` pairs."""
        return [(one.name, one.value) for one in self.informative_features(n, **filters)]

    def show_most_informative_features(self, n: int | None = 10, **filters: Any) -> None:
        """Print ``informative_features``."""
        print(self.informative_features(n, **filters))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: labels {brief(list(self._labels))}>"

    def _repr_html_(self) -> str:
        return as_html([Line(repr(self)[1:-1], strong=True), *self._overview()])

    # What a model defines

    def _scores(self, featureset: Featureset) -> Sequence[float] | Array:
        return self._score_table([featureset])[0]

    def _score_table(self, featuresets: Sequence[Featureset]) -> Array:
        return np.array(list(map(self._scores, featuresets)), float)

    def _explain(self, featureset: Featureset) -> Explanation:
        raise NotImplementedError

    def _find_evidence(self) -> Evidence:
        raise NotImplementedError

    def _known_names(self) -> Collection[Name] | None:
        """The feature names seen in training, if the model keeps them."""
        return None

    def _overview(self) -> Iterable[Block]:
        """What a notebook shows of the model."""
        return self.informative_features().blocks()

    def _check(self, featureset: Any, place: str) -> None:
        """Raise if this is not something that the model can classify."""
        checks.check_featureset(featureset, place)

    # What a model is given

    def _trained_on(self: C, inputs: Sequence[Any]) -> C:
        """``train`` ends with this."""
        self._training_sample = list(inputs[:: len(inputs) // 100 + 1])
        return self

    @cached_property
    def _evidence(self) -> Evidence:
        return self._find_evidence()

    def _checked_scores(self, featureset: Featureset) -> Sequence[float] | Array:
        try:
            return self._scores(featureset)
        except checks.SLIPS:
            self._check(featureset, "The input")
            raise

    def _tables(self, featuresets: Iterable[Featureset]) -> Iterator[Array]:
        return self._in_batches(self._score_table, featuresets)

    def _in_batches(self, work: Any, featuresets: Iterable[Featureset]) -> Iterator[Any]:
        """``work(batch)`` for a bounded number of featuresets at a time, with slips explained."""
        checks.check_collection(featuresets, "featuresets")
        # A lazy input's featuresets exist only a batch at a time, and may be large.
        most = 2**16 if isinstance(featuresets, (list, Featuresets)) else 2**10
        if isinstance(featuresets, Iterator):
            featuresets = map(snapshot, featuresets)
        done = 0
        for batch in batches(featuresets, min(most, CELLS // len(self._labels) + 1)):
            try:
                result = work(batch)
            except checks.SLIPS:
                for index, featureset in enumerate(batch, done):
                    self._check(featureset, f"Example {index}")
                raise
            if not done:
                self._warn_if_foreign(batch)
            done += len(batch)
            yield result

    def _warn_if_foreign(self, featuresets: Sequence[Featureset]) -> None:
        if message := checks.foreign_features(self._known_names(), featuresets):
            warn(message)

    def _require_probabilities(self) -> None:
        if not self.has_probabilities:
            raise NotImplementedError(
                f"This {type(self).__name__} has scores, not probabilities. Use "
                ".scores(featureset), or nltkclf.calibrate(classifier, held_out) to learn them."
            )
