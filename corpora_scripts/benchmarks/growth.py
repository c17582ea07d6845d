"""Time and memory as jobs grow, each against its limit: a ratio above 1 is within it."""

import random
from functools import partial
from itertools import accumulate

import nltkclf
from corpora_scripts.benchmarks.timing import Measurement, peak_megabytes, race
from nltkclf import NaiveBayesClassifier

# The most that ten times the job may cost.
LIMITS = {
    "NaiveBayesClassifier": 12,
    "MultinomialNaiveBayesClassifier": 12,
    "DecisionTreeClassifier": 15,
    "BoostedStumpsClassifier": 15,
    "PerceptronClassifier": 12,
    "MaxentClassifier": 12,
    "SVMClassifier": 12,
    "NeuralNetClassifier": 12,
}
BASE = {"examples": 3000, "features": 15, "labels": 3}


def generated(examples, features, labels, words=20_000):
    """Short texts with Zipf's law; a third of a text's words are shifted by its label."""
    rng, weights = random.Random(0), list(accumulate(1 / rank for rank in range(1, words + 1)))
    for _ in range(examples):
        label = rng.randrange(labels)
        ranks = rng.choices(range(words), cum_weights=weights, k=features)
        yield {f"w{r + label * 7 * (at % 3 == 0)}": True for at, r in enumerate(ranks)}, label


def measurements(full):
    yield from ten_times(list(BASE) if full else ["examples"])
    if full:
        yield from large_jobs()


def ten_times(dimensions):
    small = list(generated(**BASE))
    for dimension in dimensions:
        large = list(generated(**{**BASE, dimension: 10 * BASE[dimension]}))
        for name, limit in LIMITS.items():
            train = getattr(nltkclf, name).train
            jobs = {"small": partial(train, small), "large": partial(train, large)}
            seconds, _ = race(jobs)
            memory = peak_megabytes(jobs["large"]) / peak_megabytes(jobs["small"])
            job, growth = f"{name}, 10x the {dimension}", seconds["large"] / seconds["small"]
            yield Measurement(job, growth, "limit", limit, f"memory {memory:.1f}x", unit="x")


def large_jobs():
    rng = random.Random(0)
    words = [f"w{number}" for number in range(200_000)]

    def stream(examples, labels, length):
        for row in range(examples):
            yield dict.fromkeys(rng.choices(words, k=length), True), row % labels

    peak = peak_megabytes(lambda: NaiveBayesClassifier.train(stream(1_000_000, 5, 5)))
    yield Measurement("Naive Bayes, a million from a generator", peak, "limit", 300, unit="MB")

    train, models = list(stream(100_000, 1000, 20)), []

    def many_labels():
        models.append(NaiveBayesClassifier.train(train))
        models[0].classify_many([featureset for featureset, _ in train[:10_000]])
        models[0].classify(train[0][0])

    job = "Naive Bayes, 1,000 labels, 200,000 features"
    yield Measurement(job, peak_megabytes(many_labels), "limit", 500, unit="MB")
    million = [featureset for featureset, _ in stream(1000, 1, 2)] * 1000
    peak = peak_megabytes(partial(models[0].classify_many, million))
    yield Measurement("classifying a million with it", peak, "the whole table", 8000, unit="MB")
