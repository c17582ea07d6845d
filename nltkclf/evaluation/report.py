"""The one report that ``evaluate`` and ``cross_validate`` give."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from nltkclf.core.errors import check_number
from nltkclf.core.informative import UNSET
from nltkclf.core.types import Array, Label
from nltkclf.display.blocks import Block, Displayable, Gap, Line, Table
from nltkclf.display.grid import abridged
from nltkclf.evaluation.answers import Answers
from nltkclf.evaluation.confusion import Confusion
from nltkclf.evaluation.inputs import Examples, labels_of, subset
from nltkclf.evaluation.metrics import (
    Interval,
    Metric,
    Scores,
    Tally,
    accuracy_interval,
    label_text,
    plain,
)
from nltkclf.evaluation.mistakes import Mistake, Mistakes
from nltkclf.evaluation.splits import Folds

SHOWN_LABELS = 20
SHOWN_FOLDS = 12
# As in scikit-learn, so that one gold label that the model never saw leaves the loss finite.
_LEAST_LOG = np.log(np.finfo(float).eps)


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation(Displayable):
    """How a classifier did. Each figure is worked out when it is first asked for."""

    examples: Examples
    _answers: Answers
    _folds: Folds | None = None
    _groups: Array | None = None
    warnings: list[str] = field(default_factory=list)
    train_seconds: float = 0.0  # over all folds
    test_seconds: float = 0.0

    @cached_property
    def _tally(self) -> Tally:
        return Tally(labels_of(self.examples), self._answers.predictions)

    @property
    def gold(self) -> list[Label]:
        return self._tally.gold

    @property
    def predictions(self) -> list[Label]:
        """A label per example, in input order. For several labels per example, a frozenset."""
        return self._tally.predictions

    @property
    def multi_label(self) -> bool:
        return self._tally.multi_label

    @property
    def labels(self) -> list[Label]:
        """Every label that is gold or predicted."""
        return list(self._tally.labels)

    @property
    def accuracy(self) -> float:
        """The share of right answers. With several labels, an example needs exactly its own."""
        return self.score("accuracy")

    @cached_property
    def interval(self) -> Interval:
        """The accuracy's 95% interval: Wilson's, widened if the examples come in groups."""
        return accuracy_interval(self._tally.correct, self._groups)

    @property
    def baseline(self) -> float:
        """The accuracy of always giving the commonest gold label."""
        return self._majority[1] / len(self.examples)

    @property
    def _baseline_text(self) -> str:
        return f"{self.baseline:.3f} (always {abridged(label_text(self._majority[0]), 40)})"

    @cached_property
    def _majority(self) -> tuple[Label, int]:
        return Counter(self.gold).most_common(1)[0]

    @cached_property
    def per_label(self) -> dict[Label, Scores]:
        """Each label's precision, recall, F and support."""
        return self._tally.per_label()

    @property
    def macro(self) -> Scores:
        """The mean of the labels' scores."""
        return self._tally.mean("macro")

    @property
    def micro(self) -> Scores:
        """The scores of all labels' counts pooled."""
        return self._tally.mean("micro")

    @property
    def usual_metric(self) -> str:
        """What experiments rank by unless they are told otherwise."""
        return "micro_f" if self.multi_label else "accuracy"

    def score(self, metric: Metric = "accuracy") -> float:
        """A metric by name, such as ``"macro_f"``, or ``metric(gold, predictions)``."""
        return self._tally.score(metric)

    @cached_property
    def confusion(self) -> Confusion:
        """The confusion matrix."""
        if self.multi_label:
            return Confusion.of_sets(self.labels, self.gold, self.predictions)
        return Confusion(self.labels, Counter(zip(self.gold, self.predictions)))

    @property
    def log_loss(self) -> float | None:
        """The mean of -ln P(gold label), with P at least 2e-16; ``None`` without probabilities."""
        logs = self._answers.gold_logs
        if logs is None or self.multi_label:
            return None
        return float(0 - np.maximum(logs, _LEAST_LOG).mean())

    @property
    def folds(self) -> list[Any] | None:
        """The fold that tested each example, after cross-validation."""
        folds = self._folds
        return None if folds is None else [folds.ids[at] for at in folds.of_example.tolist()]

    @property
    def fold_accuracies(self) -> list[float]:
        """Each fold's accuracy, in the order of the folds' ids."""
        if self._folds is None:
            return []
        sizes = np.bincount(self._folds.of_example)
        right = np.bincount(self._folds.of_example, self._tally.correct)
        return (right[sizes > 0] / sizes[sizes > 0]).tolist()

    def subset(self, rows: Any) -> "Evaluation":
        """The report on the examples at these positions, or where this mask is true."""
        if not len(rows) or not len(rows := np.arange(len(self.examples))[np.asarray(rows)]):
            raise ValueError("The subset has no examples. Choose at least one.")
        predictions, *figures = self._answers
        chosen = [None if one is None else one[rows] for one in figures]
        answers = Answers([predictions[row] for row in rows.tolist()], *chosen)
        folds = self._folds and Folds(self._folds.of_example[rows], self._folds.ids)
        groups = None if self._groups is None else self._groups[rows]
        return Evaluation(subset(self.examples, rows), answers, folds, groups)

    def mistakes(
        self, n: int | None = None, *, gold: Label = UNSET, predicted: Label = UNSET
    ) -> Mistakes:
        """The ``n`` most confident mistakes (all by default), with their ids and texts.

        ``gold`` and ``predicted`` keep those with that label. With several labels per example,
        they keep those where the label was missed, and those where it was wrongly given.
        """
        if n is not None:
            check_number("n", n, at_least=0, whole=True)
        hits, *sides = self._tally.marks
        wanted = ~self._tally.correct
        for label, marks in zip((gold, predicted), sides):
            if label is not UNSET:
                column = [self._tally.labels.require(label)]
                wanted &= (marks - hits)[:, column].toarray().ravel() > 0
        rows, (_, gold_logs, certainty) = np.flatnonzero(wanted), self._answers
        if certainty is not None:
            # Probabilities that round to 1 are told apart by how little was left for the gold.
            keys = [-certainty[rows]] if gold_logs is None else [gold_logs[rows], -certainty[rows]]
            rows = rows[np.lexsort(keys)]
        measure = "" if certainty is None else "margin" if gold_logs is None else "probability"
        return Mistakes(list(map(self._mistake, rows[:n].tolist())), len(rows), measure)

    def _mistake(self, row: int) -> Mistake:
        example, (_, gold_logs, certainty) = self.examples[row], self._answers
        confidence = None
        if certainty is not None:
            confidence = float(certainty[row] if gold_logs is None else np.exp(certainty[row]))
        input, id = example[0], getattr(example, "id", None)
        text = getattr(example, "text", input if isinstance(input, str) else None)
        labels = self.gold[row], self.predictions[row]
        return Mistake(row, row if id is None else id, text, input, *labels, confidence)

    def to_dict(self) -> dict[str, Any]:
        """The report as plain dicts, lists and numbers."""
        confusion = self.confusion.to_dict().items()
        return {
            "examples": len(self.examples),
            "accuracy": self.accuracy,
            "interval": list(self.interval),
            "baseline": self.baseline,
            "log_loss": self.log_loss,
            "macro": self.macro._asdict(),
            "micro": self.micro._asdict(),
            "per_label": {_key(label): one._asdict() for label, one in self.per_label.items()},
            "confusion": {_key(a): {_key(b): n for b, n in row.items()} for a, row in confusion},
            "fold_accuracies": self.fold_accuracies,
            "warnings": list(self.warnings),
        }

    def blocks(self) -> Iterator[Block]:
        yield from self.summary()
        yield from (Gap(), self.label_table(), Gap())
        yield from self.confusion.blocks()

    def summary(self) -> Iterator[Block]:
        """The first lines of the report."""
        what = "Exact matches" if self.multi_label else "Accuracy"
        figures = f"{self.accuracy:.3f} (95% interval {self.interval})"
        yield Line(f"{what} {figures} on {len(self.examples):,} examples", strong=True)
        if self.multi_label:
            yield Line(f"Micro F {self.micro.f:.3f}, macro F {self.macro.f:.3f}")
        yield Line(f"Baseline {self._baseline_text}")
        if self.log_loss is not None:
            yield Line(f"Log loss {self.log_loss:.3f}")
        folds = self.fold_accuracies
        if len(folds) > SHOWN_FOLDS:
            yield Line(f"{len(folds):,} folds, from {min(folds):.3f} to {max(folds):.3f}")
        elif folds:
            yield Line(f"Folds    {' '.join(f'{one:.3f}' for one in folds)}")
        yield from (Line(f"Warning: {warning}") for warning in self.warnings)

    def label_table(self, n: int | None = SHOWN_LABELS) -> Table:
        """The scores of the ``n`` commonest labels, and the means over all."""
        scores = list(self.per_label.items())
        if n is not None and len(scores) > n:
            scores = sorted(scores, key=lambda item: -item[1].support)[:n]
        rows = [_row(abridged(label, 50), one) for label, one in scores]
        if hidden := len(self.per_label) - len(scores):
            support = self.micro.support - sum(one.support for _, one in scores)
            rows.append([f"({hidden:,} more in .per_label)", "", "", "", f"{support:,}"])
        rows += [_row("(macro mean)", self.macro), _row("(micro mean)", self.micro)]
        return Table(["label", "precision", "recall", "F", "examples"], rows)


def _row(name: str, scores: Scores) -> list[str]:
    return [name, *(f"{one:.3f}" for one in scores[:3]), f"{scores.support:,}"]


def _key(label: Label) -> Any:
    """JSON's keys are strings, numbers and None."""
    label = plain(label)
    return label if label is None or isinstance(label, (str, int, float)) else str(label)
