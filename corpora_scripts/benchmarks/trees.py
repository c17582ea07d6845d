"""Stumps, trees and boosting against NLTK's tree and scikit-learn's."""

from functools import partial
from itertools import chain

import nltk
from sklearn import ensemble, tree

from corpora_scripts.benchmarks import workloads
from corpora_scripts.benchmarks.growth import LIMITS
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
            "NLTK": (nltk.DecisionTreeClassifier.train, ("names", "book")),  # tagging is too slow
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
    """Growth on real data, whose trees deepen with it; then boosting's accuracy."""
    for workload in ("bag", "tagging"):
        examples, _ = workloads.split(workload)
        parts = {"all": examples, "tenth": examples[: len(examples) // 10]}
        seconds, _ = race({n: partial(DecisionTreeClassifier.train, p) for n, p in parts.items()})
        job, growth = f"tree on {workload}, 10x the examples", seconds["all"] / seconds["tenth"]
        yield Measurement(job, growth, "limit", LIMITS["DecisionTreeClassifier"], unit="x")

    error = 100 * (1 - cross_validate(BoostedStumpsClassifier.train, workloads.book()).accuracy)
    yield Measurement("boosted stumps' errors on book, ten folds", error, "limit", 20, unit="%")
