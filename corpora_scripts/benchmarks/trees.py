"""Stumps, trees and boosting against NLTK's tree and scikit-learn's."""

from functools import partial
from itertools import chain

import nltk
from sklearn import ensemble, tree

from corpora_scripts.benchmarks import workloads
from corpora_scripts.benchmarks.peers import Scikit
from corpora_scripts.benchmarks.timing import Contest, Measurement, race
from nltkclf import (
    BoostedStumpsClassifier,
    DecisionStumpClassifier,
    DecisionTreeClassifier,
    cross_validate,
)

ROUNDS = 300


def nltk_stump(examples):
    names = set(chain.from_iterable(featureset for featureset, _ in examples))
    return nltk.DecisionTreeClassifier.best_stump(names, examples)


def scikit_tree(**options):
    return tree.DecisionTreeClassifier(random_state=0, **options)


CONTESTS = [
    Contest(
        "stump",
        DecisionStumpClassifier.train,
        {
            "NLTK": (nltk_stump, ("names", "book", "tagging")),
            "scikit-learn": (Scikit(scikit_tree(max_depth=1)), workloads.EVERY),
        },
    ),
    Contest(
        "tree",
        DecisionTreeClassifier.train,
        {
            "NLTK": (nltk.DecisionTreeClassifier.train, ("names", "book", "tagging")),
            "scikit-learn": (Scikit(scikit_tree()), workloads.EVERY),
        },
        slow={("NLTK", "book")},
    ),
    Contest(
        "boosted stumps",
        partial(BoostedStumpsClassifier.train, rounds=ROUNDS),
        {
            "scikit-learn": (
                Scikit(ensemble.AdaBoostClassifier(n_estimators=ROUNDS)),
                ("names", "book", "senses", "chat"),
            )
        },
        slow={("scikit-learn", "book")},
    ),
]


def measurements(full):
    """Growth: each ratio is the time for all the examples over the time for a tenth."""
    for workload in ("names", "book", "bag", "tagging"):
        examples, _ = workloads.split(workload)
        parts = {"all": examples, "tenth": examples[: len(examples) // 10]}
        seconds, _ = race({n: partial(DecisionTreeClassifier.train, p) for n, p in parts.items()})
        job = f"tree on a tenth of {workload}"
        yield Measurement(job, seconds["tenth"], "all of it", seconds["all"], "at most 15x")

    book = workloads.book()
    trainers = {"boosted": BoostedStumpsClassifier.train, "tree": DecisionTreeClassifier.train}
    errors = {n: 100 * (1 - cross_validate(t, book).accuracy) for n, t in trainers.items()}
    job = "boosted stumps' errors on book, ten folds"
    yield Measurement(job, errors["boosted"], "our tree", errors["tree"], "at most 20%", unit="%")
