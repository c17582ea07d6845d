"""What any classifier says about a test set: its labels, and how sure it is of them."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from nltk.classify import MultiClassifierI

from nltkclf.core import checks
from nltkclf.core.classifier import Classifier
from nltkclf.core.dataset import batches
from nltkclf.core.distribution import Distribution, log_softmax
from nltkclf.core.errors import brief
from nltkclf.core.numbering import numbers_in
from nltkclf.core.types import Array, Label
from nltkclf.core.wrapper import Wrapper
from nltkclf.evaluation.inputs import SEVERAL, as_set


class Answers(NamedTuple):
    """One entry per example, so that no examples-by-labels table has to be kept."""

    predictions: list[Label]
    # The natural log of the gold label's probability, if the model has probabilities.
    gold_logs: Array | None = None
    # The log of the predicted label's probability or, without those, its lead in score.
    certainty: Array | None = None


def check_classifier(classifier: Any, what: str = "The first argument") -> None:
    """Refuse a trainer, a class or data where a trained classifier belongs."""
    if isinstance(classifier, type) or not (
        hasattr(classifier, "classify") or hasattr(classifier, "classify_many")
    ):
        raise TypeError(
            f"{what} must be a trained classifier, such as NaiveBayesClassifier.train(examples); "
            f"got {brief(classifier)}."
        )


def classify(classifier: Any, inputs: Sequence[Any]) -> list[Label]:
    """The classifier's label for each input."""
    try:
        if hasattr(classifier, "classify_many"):
            predictions = classifier.classify_many(_suited(classifier, inputs))
        else:
            predictions = map(classifier.classify, inputs)
        predictions = predictions.tolist() if isinstance(predictions, np.ndarray) else predictions
        predictions = list(predictions)
    except checks.SLIPS:
        if type(classifier).__module__.startswith("nltk."):
            checks.check_featuresets(inputs)
        raise
    if len(predictions) != len(inputs):
        raise ValueError(
            f"classify_many gave {len(predictions):,} labels for {len(inputs):,} examples. "
            "It must give one per example."
        )
    return predictions


def ask(classifier: Any, inputs: Sequence[Any], gold: list[Label]) -> Answers:
    """The predictions and, as far as the classifier tells, their probabilities."""
    model = _scoring_model(classifier)
    if isinstance(model, MultiClassifierI):
        return _from_label_scores(classifier, model, inputs, gold)
    if model is not None:
        return _from_scores(classifier, inputs, gold)
    predictions = classify(classifier, inputs)
    is_multi = isinstance(classifier, MultiClassifierI) or isinstance(predictions[0], SEVERAL)
    if is_multi or not _has_probabilities(classifier, inputs[0]):
        return Answers(predictions)
    if hasattr(classifier, "prob_classify_many"):
        parts = (_suited(classifier, part) for part in batches(inputs, 2**10))
        distributions: Any = chain.from_iterable(map(classifier.prob_classify_many, parts))
    else:
        distributions = map(classifier.prob_classify, inputs)
    logs = [(_log(d, a), _log(d, b)) for d, a, b in zip(distributions, gold, predictions)]
    return Answers(predictions, *np.array(logs).T)


def _scoring_model(classifier: Any) -> Any:
    """Our model, inside any wrappers, if one pass over its scores gives all the answers."""
    # A user's subclass may decide in a way of its own.
    if not isinstance(classifier, Classifier) or not _is_ours(classifier):
        return None
    return _scoring_model(classifier.classifier) if isinstance(classifier, Wrapper) else classifier


def _is_ours(classifier: Any) -> bool:
    return type(classifier).__module__.startswith("nltkclf.")


def _from_label_scores(
    classifier: Classifier, model: Any, inputs: Sequence[Any], gold: list[Label]
) -> Answers:
    """With several labels, a mistake is as sure as its most wrongly scored label."""
    position = classifier._labels.position
    predictions: list[Label] = []
    certainty = []
    for scores in classifier._tables(inputs):
        for row, chosen in zip(np.abs(scores), model._sets(scores)):
            wrong = position.keys() & (chosen ^ as_set(gold[len(predictions)]))
            certainty.append(max((row[position[label]] for label in wrong), default=0.0))
            predictions.append(chosen)
    return Answers(predictions, None, np.array(certainty))


def _from_scores(classifier: Classifier, inputs: Sequence[Any], gold: list[Label]) -> Answers:
    labels = classifier._labels
    gold_at = numbers_in(labels.position, gold)
    predictions: list[Label] = []
    gold_logs, certainty = [], []
    for scores in classifier._tables(inputs):
        best, rows = labels.best(scores), np.arange(len(scores))
        if classifier.has_probabilities:
            logs, wanted = log_softmax(scores), gold_at[len(predictions) + rows]
            gold_logs.append(np.where(wanted >= 0, logs[rows, wanted], -np.inf))
            certainty.append(logs[rows, best])
        else:
            certainty.append(_lead(scores))
        predictions += labels.at(best)
    gold_log = np.concatenate(gold_logs) if gold_logs else None
    return Answers(predictions, gold_log, np.concatenate(certainty))


def _lead(scores: Array) -> Array:
    top = np.sort(scores)[:, -2:]
    second, first = top[:, 0], top[:, -1]
    return np.subtract(first, second, out=np.zeros(len(scores)), where=first > second)


def _suited(classifier: Any, inputs: Sequence[Any]) -> Sequence[Any]:
    """Our models reuse an encoding; others expect a list."""
    return inputs if _is_ours(classifier) else list(inputs)


def _has_probabilities(classifier: Any, input: Any) -> bool:
    try:
        return hasattr(classifier.prob_classify(input), "prob")
    except (NotImplementedError, AttributeError):  # scikit-learn's SVM raises the second
        return False


def _log(distribution: Distribution, label: Label) -> float:
    # NLTK's distributions give their logs in base 2, and -1e300 for the log of zero.
    log = distribution.logprob(label)
    return log * np.log(2) if log > -1e299 else -np.inf
