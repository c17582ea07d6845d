"""Experiments beside the faster peer, which is retrained from the feature dicts in each fold."""

from functools import partial
from operator import eq
from unittest import mock

import nltk
import numpy as np
from scipy import stats
from sklearn import metrics
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import nltkclf
from corpora_scripts.benchmarks import workloads
from corpora_scripts.benchmarks.peers import Scikit
from corpora_scripts.benchmarks.timing import Measurement, race
from nltkclf import evaluation
from nltkclf.core import dataset

BAYES = nltkclf.NaiveBayesClassifier.train
MULTINOMIAL = nltkclf.MultinomialNaiveBayesClassifier.train
SCIKIT = Scikit(MultinomialNB())
CONTESTS = []


def retrained(trainer, examples, folds):
    """Cross-validation as people write it by hand."""
    right = 0
    for fold in set(folds):
        model = trainer([one for one, own in zip(examples, folds) if own != fold])
        featuresets, gold = zip(*(one for one, own in zip(examples, folds) if own == fold))
        right += sum(map(eq, model.classify_many(list(featuresets)), gold))
    return right / len(examples)


def against(job, ours, peers):
    """Each job returns the score that it found, which is shown beside its time."""
    seconds, scores = race({"nltkclf": ours, **peers})
    peer = min(peers, key=seconds.get)
    note = f"score {scores['nltkclf']:.3f} against {scores[peer]:.3f}"
    return Measurement(job, seconds["nltkclf"], peer, seconds[peer], note)


def ten_folds(job, examples, ours=BAYES, **peers):
    folds = evaluation.fold_ids(examples)
    return against(
        job,
        lambda: evaluation.cross_validate(ours, examples).accuracy,
        {name: partial(retrained, peer, examples, folds) for name, peer in peers.items()},
    )


def encodings(examples):
    trainers = {
        "majority": nltkclf.MajorityClassifier.train,
        "Bayes": BAYES,
        "multinomial": MULTINOMIAL,
        "stump": nltkclf.DecisionStumpClassifier.train,
        "SVM": nltkclf.SVMClassifier.train,
    }
    with mock.patch.object(dataset, "encode", wraps=dataset.encode) as encode:
        evaluation.compare(trainers, examples)
    job = "compare 5 models in 10 folds, names"
    return Measurement(job, encode.call_count, "one per model and fold", 50, unit="encodings")


def tuning(examples):
    alphas = [0.1, 0.3, 1, 3]
    pipeline = make_pipeline(DictVectorizer(sort=False), MultinomialNB())
    search = GridSearchCV(pipeline, {"multinomialnb__alpha": alphas}, cv=3, refit=False)
    return against(
        "tune 4 settings in 3 folds, bag",
        lambda: evaluation.tune(MULTINOMIAL, examples, {"alpha": alphas}, 3).settings[0].score,
        {"scikit-learn": lambda: search.fit(*zip(*examples)).best_score_},
    )


def report(examples):
    """Both sides score the same model, so only the report's own cost differs."""
    train, test = evaluation.split(examples, 0.5)
    model = BAYES(train)

    def by_scikit():
        featuresets, gold = map(list, zip(*test))
        predictions = model.classify_many(featuresets)
        metrics.confusion_matrix(gold, predictions)
        return metrics.classification_report(gold, predictions, output_dict=True)["accuracy"]

    return against(
        "the full report, tagging",
        lambda: evaluation.evaluate(model, test).to_dict()["accuracy"],
        {"scikit-learn's metrics, without log loss": by_scikit},
    )


def bootstrap(examples):
    a, b = (evaluation.cross_validate(trainer, examples) for trainer in (BAYES, MULTINOMIAL))
    leads = np.equal(a.gold, a.predictions) * 1.0 - np.equal(b.gold, b.predictions)
    by_scipy = partial(stats.bootstrap, [leads], np.mean, n_resamples=2000, method="percentile")
    return against(
        "paired bootstrap's upper bound, names",
        lambda: evaluation.paired_bootstrap(a, b).interval.high,
        {"SciPy": lambda: by_scipy().confidence_interval.high},
    )


def measurements(full):
    peers = {"scikit-learn": SCIKIT, "NLTK": nltk.NaiveBayesClassifier.train}
    fast_peer = {"scikit-learn": SCIKIT}
    names, bag, tagging = workloads.names(), workloads.bag(), workloads.tagging()
    yield ten_folds("ten folds of Naive Bayes, bag", bag, **(peers if full else fast_peer))
    yield ten_folds("ten folds of multinomial Naive Bayes, bag", bag, MULTINOMIAL, **fast_peer)
    yield ten_folds("ten folds of Naive Bayes, names", names, **peers)
    yield ten_folds("ten folds of Naive Bayes, chat", workloads.chat(), **peers)
    if full:
        yield ten_folds("ten folds of Naive Bayes, tagging", tagging, **fast_peer)
        yield ten_folds("ten folds of Naive Bayes, book", workloads.book(), **fast_peer)
    selecting = Scikit(make_pipeline(SelectKBest(chi2, k=1000), MultinomialNB()))
    ours = evaluation.select_features(MULTINOMIAL, 1000, by="chi_square")
    yield ten_folds("ten folds with selection, bag", bag, ours, **{"scikit-learn": selecting})
    yield from (encodings(names), tuning(bag), report(tagging), bootstrap(names))
