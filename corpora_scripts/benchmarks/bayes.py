"""The Naive Bayes family."""

from functools import partial

import nltk
from sklearn.naive_bayes import BernoulliNB, ComplementNB, GaussianNB, MultinomialNB

import nltkclf
from corpora_scripts.benchmarks.peers import Scikit
from corpora_scripts.benchmarks.timing import Contest
from corpora_scripts.benchmarks.workloads import EVERY

SPARSE = tuple(workload for workload in EVERY if workload != "floats")
# DictVectorizer refuses a string value under a tuple name.
VECTORISABLE = tuple(workload for workload in SPARSE if workload != "senses")

CONTESTS = [
    Contest(
        "Naive Bayes",
        nltkclf.NaiveBayesClassifier.train,
        {
            "NLTK": (nltk.NaiveBayesClassifier.train, SPARSE),
            "scikit-learn": (Scikit(MultinomialNB()), VECTORISABLE),
            "GaussianNB": (Scikit(GaussianNB(), dense=True), ("floats",)),
        },
        slow={("NLTK", "counters")},
    ),
    Contest(
        "multinomial NB",
        nltkclf.MultinomialNaiveBayesClassifier.train,
        {"scikit-learn": (Scikit(MultinomialNB()), VECTORISABLE)},
    ),
    Contest(
        "complement NB",
        partial(nltkclf.MultinomialNaiveBayesClassifier.train, complement=True),
        {"scikit-learn": (Scikit(ComplementNB()), VECTORISABLE)},
    ),
    Contest(
        "Bernoulli NB",
        nltkclf.BernoulliNaiveBayesClassifier.train,
        {"scikit-learn": (Scikit(BernoulliNB()), VECTORISABLE)},
    ),
]
