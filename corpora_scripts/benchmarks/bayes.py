"""The Naive Bayes family."""

from functools import partial

import nltk
import numpy as np
from sklearn.naive_bayes import BernoulliNB, ComplementNB, GaussianNB, MultinomialNB

import nltkclf
from corpora_scripts.benchmarks import workloads
from corpora_scripts.benchmarks.peers import Scikit
from corpora_scripts.benchmarks.timing import Contest, Measurement, peak_megabytes, race, versus
from corpora_scripts.benchmarks.workloads import EVERY

SPARSE = tuple(workload for workload in EVERY if workload != "floats")

CONTESTS = [
    Contest(
        "Naive Bayes",
        nltkclf.NaiveBayesClassifier.train,
        {
            "NLTK": (nltk.NaiveBayesClassifier.train, SPARSE),
            "scikit-learn": (Scikit(MultinomialNB()), SPARSE),
            "GaussianNB": (Scikit(GaussianNB(), dense=True), ("floats",)),
        },
        slow={("NLTK", "counters")},
    ),
    Contest(
        "multinomial NB",
        nltkclf.MultinomialNaiveBayesClassifier.train,
        {"scikit-learn": (Scikit(MultinomialNB()), SPARSE)},
    ),
    Contest(
        "complement NB",
        partial(nltkclf.MultinomialNaiveBayesClassifier.train, complement=True),
        {"scikit-learn": (Scikit(ComplementNB()), SPARSE)},
    ),
    Contest(
        "Bernoulli NB",
        nltkclf.BernoulliNaiveBayesClassifier.train,
        {"scikit-learn": (Scikit(BernoulliNB()), SPARSE)},
    ),
]


def measurements(full):
    train, test = workloads.split("bag")
    yield from positive(train, test)
    yield em_iteration(train)
    if full:
        train, _ = workloads.split("bigrams")
        ours, theirs = (
            peak_megabytes(partial(kind.train, train))
            for kind in (nltkclf.NaiveBayesClassifier, nltk.NaiveBayesClassifier)
        )
        yield Measurement("Naive Bayes, peak memory on bigrams", ours, "NLTK", theirs, unit="MB")


def positive(train, test):
    featuresets, unseen = [featureset for featureset, _ in train], [one for one, _ in test]
    liked = [featureset for featureset, label in train if label == "pos"][:450]
    kinds = nltkclf.PositiveNaiveBayesClassifier, nltk.classify.PositiveNaiveBayesClassifier
    ours, theirs = (partial(kind.train, liked, featuresets) for kind in kinds)
    yield versus("positive NB, training on bag", ours, {"NLTK": theirs})
    ours, theirs = ours(), theirs()
    yield versus(
        "positive NB, classify_many on bag",
        partial(ours.classify_many, unseen),
        {"NLTK": partial(theirs.classify_many, unseen)},
    )
    yield versus(
        "positive NB, classify on bag",
        lambda: list(map(ours.classify, unseen)),
        {"NLTK": lambda: list(map(theirs.classify, unseen))},
    )


def em_iteration(train):
    data = nltkclf.Dataset(train)
    labeled, unlabeled = data[:20], data[20:].featuresets
    words = unlabeled.encoded.matrix
    weights = np.ones((words.shape[1], 2))
    fit = partial(nltkclf.EMNaiveBayesClassifier.train, labeled, unlabeled, tolerance=0)
    jobs = {"few": partial(fit, max_iter=1), "many": partial(fit, max_iter=21)}
    seconds, results = race({**jobs, "products": lambda: [words @ weights for _ in range(20)]}, 5)
    each = (seconds["many"] - seconds["few"]) / (len(results["many"].objectives) - 1)
    return Measurement("one EM iteration on bag", each, "one X @ W", seconds["products"] / 20)
