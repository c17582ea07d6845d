"""The perceptron, maxent, the SVM, NBSVM and the neural net, each with its defaults."""

from functools import partial

import nltk
import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC

import nltkclf
from corpora_scripts.benchmarks import workloads
from corpora_scripts.benchmarks.peers import Scikit
from corpora_scripts.benchmarks.timing import Contest, Measurement, peak_megabytes, race, versus
from corpora_scripts.benchmarks.workloads import EVERY


def without(*left_out):
    return tuple(workload for workload in EVERY if workload not in left_out)


class ScikitNBSVM(BaseEstimator):
    """The paper's two-label recipe, as people write it around ``LinearSVC``."""

    def fit(self, matrix, labels):
        self.classes_, y = np.unique(labels, return_inverse=True)
        matrix = matrix.sign()
        q, p = (1 + matrix.T @ (y == label).astype(float) for label in (0, 1))
        ratios = np.log((p / p.sum()) / (q / q.sum()))
        matrix.data *= ratios[matrix.indices]
        svm = LinearSVC(fit_intercept=False).fit(matrix, y).coef_[0]
        self.weights_ = ratios * (0.75 * np.abs(svm).mean() + 0.25 * svm)
        return self

    def predict(self, matrix):
        return self.classes_[(matrix.sign() @ self.weights_ > 0).astype(int)]


NET = MLPClassifier((64,), early_stopping=True, n_iter_no_change=2, random_state=0)

# The peer is left out where it would take minutes, or on a lesser workload several seconds.
CONTESTS = [
    Contest(
        "perceptron",
        nltkclf.PerceptronClassifier.train,
        {"scikit-learn": (Scikit(Perceptron()), EVERY)},
        slow={("scikit-learn", "tagging")},
    ),
    Contest(
        "maxent",
        nltkclf.MaxentClassifier.train,
        {
            "scikit-learn": (Scikit(LogisticRegression()), without("counters")),
            "NLTK": (partial(nltk.MaxentClassifier.train, trace=0, max_iter=10), ("names",)),
        },
        slow={("scikit-learn", "tagging")},
    ),
    Contest(
        "SVM",
        nltkclf.SVMClassifier.train,
        {"scikit-learn": (Scikit(LinearSVC()), without("tagging", "counters", "entities"))},
    ),
    Contest(
        "NBSVM",
        nltkclf.NBSVMClassifier.train,
        {"scikit-learn": (Scikit(ScikitNBSVM()), ("names", "book", "bag", "bigrams"))},
    ),
    Contest(
        "neural net",
        nltkclf.NeuralNetClassifier.train,
        {
            "scikit-learn": (Scikit(NET), ("names", "book", "bag", "chat")),
            "dense": (Scikit(NET, dense=True), ("floats",)),
        },
    ),
]


def measurements(full):
    for workload in "names", "bag":
        yield from like_for_like(workload)
    if full:
        yield maxent_on_book()
        train, _ = workloads.split("tagging")
        peak = peak_megabytes(partial(nltkclf.MaxentClassifier.train, train))
        yield Measurement("maxent, peak memory on tagging", peak, "the limit", 1000, unit="MB")


def like_for_like(workload):
    """The defaults differ, so here both sides solve one problem."""
    train, _ = workloads.split(workload)
    rivals = {
        "maxent with C=1": (nltkclf.MaxentClassifier, {"C": 1}, LogisticRegression()),
        "SVM with C=1": (nltkclf.SVMClassifier, {"C": 1}, LinearSVC()),
        "perceptron with 5 epochs": (
            nltkclf.PerceptronClassifier,
            {"epochs": 5},
            Perceptron(max_iter=5, tol=None),
        ),
    }
    for job, (kind, options, peer) in rivals.items():
        ours, theirs = partial(kind.train, train, **options), partial(Scikit(peer), train)
        yield versus(f"{job}, training on {workload}", ours, {"scikit-learn": theirs})


def maxent_on_book():
    train, _ = workloads.split("book")
    # NLTK takes one step fewer than max_iter, and by default 99.
    theirs = partial(nltk.MaxentClassifier.train, train, trace=0, max_iter=3)
    ours = partial(nltkclf.MaxentClassifier.train, train)
    with np.errstate(all="ignore"):  # NLTK overflows on so many features
        seconds, _ = race({"ours": ours, "NLTK": theirs})
    note = "ours to convergence; NLTK's first 2 steps of 99"
    return Measurement("maxent, training on book", seconds["ours"], "NLTK", seconds["NLTK"], note)
