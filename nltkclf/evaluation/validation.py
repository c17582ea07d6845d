"""Testing one classifier on held-out examples, or one trainer by cross-validation."""

from collections.abc import Iterable
from time import perf_counter
from typing import Any

from nltkclf.core.checks import as_trainer
from nltkclf.core.types import Trainer
from nltkclf.evaluation import pitfalls
from nltkclf.evaluation.answers import ask, check_classifier, classify
from nltkclf.evaluation.inputs import (
    PerExample,
    group_numbers,
    inputs_of,
    labels_of,
    listed,
    prepared,
)
from nltkclf.evaluation.metrics import Tally
from nltkclf.evaluation.report import Evaluation
from nltkclf.evaluation.splits import make_folds
from nltkclf.evaluation.trials import Entrant, run_trials


def accuracy(classifier: Any, examples: Iterable[Any]) -> float:
    """The share of ``(input, label)`` examples that get their label. Any iterable will do."""
    check_classifier(classifier)
    data = listed(examples)
    inputs, gold = inputs_of(data), labels_of(data)
    predictions = classify(classifier, inputs)
    pitfalls.warned(pitfalls.no_features(inputs) + pitfalls.unknown_labels(classifier, gold))
    pitfalls.check_features(classifier, inputs)
    return Tally(gold, predictions).score("accuracy")


def log_likelihood(classifier: Any, examples: Iterable[Any]) -> float:
    """The mean of ln P(gold label). NLTK's function takes the log of the mean instead."""
    check_classifier(classifier)
    data = listed(examples)
    logs = ask(classifier, inputs_of(data), labels_of(data)).gold_logs
    if logs is None:
        raise NotImplementedError(
            f"This {type(classifier).__name__} gives no distribution over its labels. "
            "Use nltkclf.calibrate(classifier, held_out) to learn one, or score it with accuracy."
        )
    return float(logs.mean())


def evaluate(
    classifier: Any, examples: Iterable[Any], *, groups: PerExample | None = None
) -> Evaluation:
    """The full report on a test set. ``groups`` tells its interval which examples are dependent."""
    check_classifier(classifier)
    data = listed(examples)
    inputs, gold, group_of = inputs_of(data), labels_of(data), group_numbers(groups, data)
    start = perf_counter()
    answers = ask(classifier, inputs, gold)
    seconds = perf_counter() - start
    notes = pitfalls.trained_on(getattr(classifier, "_training_sample", ()), inputs)
    notes += pitfalls.one_label(gold) + pitfalls.unknown_labels(classifier, gold)
    notes = pitfalls.warned(notes + pitfalls.no_features(inputs))
    notes += pitfalls.check_features(classifier, inputs)
    return Evaluation(data, answers, None, group_of, notes, test_seconds=seconds)


def cross_validate(
    trainer: Trainer,
    examples: Iterable[Any],
    folds: int | PerExample = 10,
    seed: int = 0,
    *,
    groups: PerExample | None = None,
    stratified: bool = True,
    contiguous: bool = False,
    n_jobs: int | None = None,
) -> Evaluation:
    """Test each example with a model that was trained afresh on the other folds.

    ``folds`` is their number, ``"leave-one-out"``, or a fold id per example. ``groups`` keeps
    dependent examples in one fold. Fold ids and groups come as a list, a function of the
    example, or a key of the examples' ``info``.

    >>> from nltkclf import MajorityClassifier, corpora
    >>> round(cross_validate(MajorityClassifier.train, corpora.weather(), folds=3).accuracy, 3)
    0.643
    """
    entrant = Entrant(as_trainer(trainer), prepared(examples))
    plan = make_folds(entrant.data, folds, seed, groups, stratified, contiguous)
    (result,) = run_trials([entrant], plan, n_jobs, "Cross-validating")
    return result
