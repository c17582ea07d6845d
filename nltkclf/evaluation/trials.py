"""Training and testing any number of trainers on the same folds. Every experiment runs on this."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby, islice, product
from operator import itemgetter
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from nltkclf.core import checks
from nltkclf.core.dataset import Dataset
from nltkclf.core.errors import brief
from nltkclf.core.types import Array, Trainer
from nltkclf.evaluation import parallel, pitfalls
from nltkclf.evaluation.answers import Answers, ask, check_classifier
from nltkclf.evaluation.inputs import Examples, inputs_of, labels_of, subset
from nltkclf.evaluation.report import Evaluation
from nltkclf.evaluation.splits import NEVER_TESTED, Folds


@dataclass(frozen=True, eq=False)
class Entrant:
    """A trainer with its own view of the examples."""

    trainer: Trainer
    data: Examples
    # Picks, from the rows that a fold may train on, those that it does train on.
    pick: Callable[[Array], Array] | None = None


class Outcome(NamedTuple):
    """All that is kept of one fold. The model is let go."""

    answers: Answers
    warnings: list[str]
    train_seconds: float
    test_seconds: float


def named_trainers(trainers: Any) -> dict[Any, Any]:
    """``trainers`` as it is, if it is a dict with something in it."""
    if not isinstance(trainers, Mapping) or not trainers:
        raise TypeError(
            'Expected a dict of names and trainers, such as {"Bayes": NaiveBayesClassifier.train}, '
            f"but got {brief(trainers)}."
        )
    return dict(trainers)


def fit(trainer: Trainer, examples: Examples) -> Any:
    """Train, and make sure that a classifier comes of it."""
    try:
        classifier = trainer(examples)
    except (TypeError, AttributeError) as error:
        # A user's trainer may shuffle, sort or extend its examples, which takes a real list.
        if not isinstance(examples, Dataset) or type(examples).__name__ not in str(error):
            raise
        classifier = trainer(list(examples))
    check_classifier(classifier, "What a trainer returns")
    return classifier


def run_trials(
    entrants: Sequence[Entrant], folds: Folds, n_jobs: int | None, description: str
) -> list[Evaluation]:
    """Each entrant's report on the examples that the folds test."""
    jobs = list(product(range(len(folds.ids)), range(len(entrants))))
    outcomes = parallel.run(partial(_trials, entrants, folds), jobs, n_jobs, description)
    step = len(entrants)
    return [_pooled(one.data, folds, outcomes[at::step]) for at, one in enumerate(entrants)]


def _trials(
    entrants: Sequence[Entrant], folds: Folds, jobs: Sequence[tuple[int, int]]
) -> Iterator[Outcome]:
    for fold, turns in groupby(jobs, itemgetter(0)):
        train_rows, test_rows = folds.rows(fold)
        trains: dict[int, Examples] = {}
        tests: dict[int, Examples] = {}
        for entrant in (entrants[at] for _, at in turns):
            data = entrant.data
            if entrant.pick is None:
                train = _part(data, train_rows, trains)
            else:
                train = _part(data, entrant.pick(train_rows), {})
            yield _trial(entrant, train, _part(data, test_rows, tests))


def _part(data: Examples, rows: Array, made: dict[int, Examples]) -> Examples:
    """Entrants share a fold's encoding. A list is made anew, as a trainer may shuffle it."""
    if not isinstance(data, Dataset):
        return subset(data, rows)
    if id(data) not in made:
        made[id(data)] = part = data.subset(rows)
        _ = part.encoded  # before any clock starts
    return made[id(data)]


def _trial(entrant: Entrant, train: Examples, test: Examples) -> Outcome:
    start = perf_counter()
    try:
        classifier = fit(entrant.trainer, train)
    except checks.SLIPS:
        if getattr(entrant.trainer, "__module__", "").startswith("nltk."):
            checks.check_examples(entrant.data)
        raise
    trained = perf_counter()
    answers = ask(classifier, inputs_of(test), labels_of(test))
    tested = perf_counter()
    notes = pitfalls.check_features(classifier, inputs_of(test))
    return Outcome(answers, notes, trained - start, tested - trained)


def _pooled(data: Examples, folds: Folds, outcomes: list[Outcome]) -> Evaluation:
    """The folds' answers, put back in input order."""
    tested = np.flatnonzero(folds.of_example != NEVER_TESTED)
    place = np.argsort(np.argsort(folds.of_example[tested], kind="stable"))
    answers, notes, train_seconds, test_seconds = zip(*outcomes)
    predictions, *figures = zip(*answers)
    flat = list(chain.from_iterable(predictions))
    columns = [
        None if any(part is None for part in parts) else np.concatenate(parts)[place]
        for parts in figures
    ]
    examples = data if len(tested) == len(data) else subset(data, tested)
    doubts = pitfalls.one_label(labels_of(examples)) + pitfalls.no_features(inputs_of(examples))
    return Evaluation(
        examples,
        Answers(list(map(flat.__getitem__, place.tolist())), *columns),
        folds if len(folds.ids) > 1 else None,
        None if folds.groups is None else folds.groups[tested],
        [*pitfalls.warned(doubts), *islice(chain(*notes), 1)],
        train_seconds=sum(train_seconds),
        test_seconds=sum(test_seconds),
    )
