"""Accuracy, precision, recall and F, from the gold labels and the predictions.

precision = hits / predicted      recall = hits / gold      F = 2 hits / (gold + predicted)
"""

from collections.abc import Callable
from functools import cached_property
from itertools import chain
from operator import eq
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from scipy import special

from nltkclf.core.errors import check_choice
from nltkclf.core.labels import Labels
from nltkclf.core.matrices import csr, starts_of
from nltkclf.core.numbering import numbers_in
from nltkclf.core.types import Array, Label, Sparse
from nltkclf.core.vocabulary import spelling
from nltkclf.evaluation.inputs import SEVERAL, as_set
from nltkclf.evaluation.splits import ascending

# One of METRICS, or a function of the gold labels and the predictions for which higher is better.
Metric: TypeAlias = str | Callable[[list[Label], list[Label]], float]
MEASURES = ("precision", "recall", "f")
METRICS = ("accuracy", *(f"{mean}_{one}" for mean in ("macro", "micro") for one in MEASURES))


class Scores(NamedTuple):
    """How well one label is found, or all on average. A share of nothing counts as 0."""

    precision: float
    recall: float
    f: float
    support: int  # how often the label is in the gold standard


class Interval(NamedTuple):
    """A 95% confidence interval."""

    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.low:.3f} to {self.high:.3f}"


class Tally:
    """Gold labels beside predictions. If any example has a set of labels, all are taken as sets."""

    def __init__(self, gold: list[Label], predictions: list[Label]) -> None:
        kinds = {*map(type, gold), *map(type, predictions)}
        self.multi_label = any(issubclass(kind, SEVERAL) for kind in kinds)
        if self.multi_label:
            gold, predictions = list(map(as_set, gold)), list(map(as_set, predictions))
        self.gold, self.predictions = gold, predictions
        self.correct = np.fromiter(map(eq, gold, predictions), bool, len(gold))

    @cached_property
    def labels(self) -> Labels:
        """Every label that is gold or predicted, sorted where labels compare."""
        seen = list(dict.fromkeys(chain(self.gold, self.predictions)))
        if self.multi_label:
            seen = sorted(frozenset().union(*seen), key=spelling)
        return Labels(seen[at] for at in ascending(seen))

    @cached_property
    def marks(self) -> tuple[Sparse, Sparse, Sparse]:
        """Examples by labels, with a one for each hit; for each gold label; for each prediction."""
        gold, predicted = self._marked(self.gold), self._marked(self.predictions)
        return gold.multiply(predicted), gold, predicted

    def _marked(self, answers: list[Label]) -> Sparse:
        lengths = np.array(list(map(len, answers)) if self.multi_label else [1] * len(answers))
        flat = chain.from_iterable(answers) if self.multi_label else answers
        columns = numbers_in(self.labels.position, flat)
        return csr(np.ones(len(columns)), columns, starts_of(lengths), len(self.labels))

    @cached_property
    def counts(self) -> list[Array]:
        """Per label: hits, gold and predicted."""
        return [marks.sum(axis=0) for marks in self.marks]

    def per_label(self) -> dict[Label, Scores]:
        columns = [*precision_recall_f(*self.counts), self.counts[1].astype(int)]
        return self.labels.named(map(Scores, *map(np.ndarray.tolist, columns)))

    def mean(self, how: str) -> Scores:
        precision, recall, f = map(float, averaged(how, *self.counts))
        return Scores(precision, recall, f, int(self.counts[1].sum()))

    def score(self, metric: Metric) -> float:
        check_metric(metric)
        if callable(metric):
            return self._score_of(metric, np.arange(len(self.gold)))
        if metric == "accuracy":
            return float(self.correct.mean())
        how, measure = metric.split("_")
        return getattr(self.mean(how), measure)

    def weighted_scores(self, metric: Metric, rows: Array, weights: Array) -> Array:
        """The metric for each row of ``weights``, which says how often each of ``rows`` counts."""
        if callable(metric):
            return np.array([self._score_of(metric, np.repeat(rows, one)) for one in weights])
        if metric == "accuracy":
            return weights @ self.correct[rows] / weights.sum(axis=1)
        how, measure = metric.split("_")
        counts = [weights @ marks[rows] for marks in self.marks]
        return averaged(how, *counts)[MEASURES.index(measure)]

    def _score_of(self, metric: Callable[..., float], rows: Array) -> float:
        sides = (self.gold, self.predictions)
        score = float(metric(*(list(map(side.__getitem__, rows.tolist())) for side in sides)))
        if not np.isfinite(score):
            raise ValueError(f"The metric gave {score}. It must give a number for any test set.")
        return score


def precision_recall_f(hits: Array, gold: Array, predicted: Array) -> list[Array]:
    return [_share(hits, predicted), _share(hits, gold), _share(2 * hits, gold + predicted)]


def averaged(how: str, hits: Array, gold: Array, predicted: Array) -> list[Array]:
    """The micro mean pools all labels' counts; the macro mean gives each label an equal say."""
    if how == "micro":
        return precision_recall_f(hits.sum(axis=-1), gold.sum(axis=-1), predicted.sum(axis=-1))
    labels = np.count_nonzero(gold + predicted, axis=-1)
    return [_share(one.sum(axis=-1), labels) for one in precision_recall_f(hits, gold, predicted)]


def accuracy_interval(correct: Array, groups: Array | None = None) -> Interval:
    """Wilson's score interval, which holds its rate on small test sets and near 0 or 1.

    >>> print(accuracy_interval(np.arange(100) < 81))
    0.722 to 0.875
    """
    share, z = float(correct.mean()), float(special.ndtri(0.975))
    size = len(correct) if groups is None else _effective_size(correct, groups)
    centre = share * size + z**2 / 2
    reach = z * np.sqrt(share * (1 - share) * size + z**2 / 4)
    low, high = np.clip(np.array([centre - reach, centre + reach]) / (size + z**2), 0, 1).tolist()
    return Interval(min(low, share), max(high, share))


def _effective_size(correct: Array, groups: Array) -> float:
    """How many independent examples these dependent ones are worth (Korn and Graubard, 1998)."""
    count, share = len(np.unique(groups)), correct.mean()
    if count == 1 or share in (0, 1):
        return count
    residuals = np.bincount(groups, correct - share) / len(correct)
    variance = residuals @ residuals * count / (count - 1)
    size = share * (1 - share) / max(variance, share * (1 - share) / len(correct))
    return (
        size * (special.stdtrit(len(correct) - 1, 0.975) / special.stdtrit(count - 1, 0.975)) ** 2
    )


def check_metric(metric: Metric) -> None:
    if not callable(metric):
        check_choice("metric", metric, METRICS)


def metric_name(metric: Metric) -> str:
    """The metric as a heading."""
    if callable(metric):
        return getattr(metric, "__name__", "score").replace("<lambda>", "score")
    return metric.replace("_f", "_F").replace("_", " ")


def label_text(label: Label) -> str:
    """A label, or a set of labels, as it reads in a table."""
    if isinstance(label, frozenset):
        return ", ".join(sorted(map(str, label))) or "(none)"
    return str(label)


def plain(label: Label) -> Any:
    """A label as JSON can hold it: a set becomes a list, and a NumPy scalar Python's own."""
    if isinstance(label, frozenset):
        return [plain(one) for one in sorted(label, key=spelling)]
    return label.item() if isinstance(label, np.generic) else label


def _share(part: Array, whole: Array | int) -> Array:
    return part / np.maximum(whole, 1)
