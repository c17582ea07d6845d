import random
from functools import partial

import nltk
import pytest
from nltk.probability import (
    ELEProbDist,
    LaplaceProbDist,
    LidstoneProbDist,
    MLEProbDist,
    WittenBellProbDist,
)

from nltkclf import NaiveBayesClassifier, corpora
from tests.samples import mixed

DAY = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": True}
ESTIMATORS = [
    ELEProbDist,
    LaplaceProbDist,
    MLEProbDist,
    lambda counts, bins=None: LidstoneProbDist(counts, 0.137, bins),
    partial(LidstoneProbDist, gamma=3),
]


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_probabilities_equal_nltks(estimator):
    for seed in range(60):
        train = mixed(seed, rows=12 + seed, labels="abcde"[: 2 + seed % 4])
        ours = NaiveBayesClassifier.train(train, estimator)
        theirs = nltk.NaiveBayesClassifier.train(train, estimator)
        assert ours.labels() == theirs.labels()
        test = [{**row, "new": 1} for row, _ in mixed(seed, 5) + mixed(seed + 500, 5)]
        for featureset, from_batch in zip(test, ours.prob_classify_many(test)):
            expected = theirs.prob_classify(featureset)
            for label in ours.labels():
                close = pytest.approx(expected.prob(label), abs=1e-9)
                assert from_batch.prob(label) == close
                assert ours.prob_classify(featureset).prob(label) == close


def test_floats_are_nltks_categories_on_request():
    for seed in range(30):
        rows = mixed(seed, floats=True)
        train = [({k: v for k, v in row.items() if v == v}, label) for row, label in rows]
        ours = NaiveBayesClassifier.train(train, numeric=False)
        theirs = nltk.NaiveBayesClassifier.train(train)
        for featureset, label in train[:5]:
            expected = theirs.prob_classify(featureset).logprob(label)
            assert ours.prob_classify(featureset).logprob(label) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("options", "no"), [({"alpha": 0}, 0.7954), ({}, 0.7640), ({"alpha": 1}, 0.7353)]
)
def test_weather(options, no):
    model = NaiveBayesClassifier.train(corpora.weather(), **options)
    assert model.prob_classify(DAY).prob("no") == pytest.approx(no, abs=5e-5)


def test_weather_arithmetic_is_public():
    model = NaiveBayesClassifier.train(corpora.weather(), alpha=0)
    assert model.priors() == pytest.approx({"yes": 9 / 14, "no": 5 / 14})
    assert model.likelihood("outlook", "overcast", "no") == 0
    assert model.joint_probability(DAY, "yes") == pytest.approx(0.00529101, abs=1e-8)
    assert model.joint_probability(DAY, "no") == pytest.approx(0.02057143, abs=1e-8)
    assert "yes: 2/9 x 3/9 x 3/9 x 3/9 x 9/14 = 0.0053" in str(model.explain(DAY))


def test_priors_replace_the_labels_shares():
    priors = {"yes": 9, "no": 1, "not in this fold": 1}
    model = NaiveBayesClassifier.train(corpora.weather(), priors=priors)
    assert model.prob_classify({}).prob("yes") == pytest.approx(0.9)
    assert model.with_priors(None).priors()["yes"] == pytest.approx(9.5 / 15)
    with pytest.raises(ValueError, match="a probability for each of"):
        model.with_priors({"yes": 1})


@pytest.mark.parametrize(
    "estimator", [WittenBellProbDist, lambda fd, bins=None: LidstoneProbDist(fd, 0.1), 0.5, len]
)
def test_other_estimators_are_refused(estimator):
    with pytest.raises(ValueError, match="not additive smoothing"):
        NaiveBayesClassifier.train(corpora.weather(), estimator)


def test_evidence_for_one_label_is_listed_before_absence(capsys):
    train = [({"lottery": True}, "spam")] * 20 + [({"agenda": True}, "ham")] * 20
    NaiveBayesClassifier.train(train).show_most_informative_features()
    assert [line.split() for line in capsys.readouterr().out.splitlines()[1:]] == [
        ["agenda", "=", "True", "ham", ":", "spam", "=", "41.0", ":", "1.0"],
        ["lottery", "=", "True", "spam", ":", "ham", "=", "41.0", ":", "1.0"],
        ["agenda", "=", "absent", "spam", ":", "ham", "=", "41.0", ":", "1.0"],
        ["lottery", "=", "absent", "ham", ":", "spam", "=", "41.0", ":", "1.0"],
    ]


def test_long_labels_are_whole_and_aligned():
    train = [({"hot": True}, "interest_1"), ({("hot", "tea"): True}, "interest_6000")] * 3
    lines = str(NaiveBayesClassifier.train(train).informative_features()).splitlines()[1:]
    assert all("interest_1" in line and "interest_6000" in line for line in lines)
    assert len({line.index(" : ") for line in lines}) == 1


def test_nltks_own_list_on_request(capsys):
    for seed in range(40):
        train = [({str(k): v for k, v in row.items()}, label) for row, label in mixed(seed)]
        ours, theirs = NaiveBayesClassifier.train(train), nltk.NaiveBayesClassifier.train(train)
        listed = ours.most_informative_features(12, like_nltk=True)
        assert listed == theirs.most_informative_features(12)
        theirs.show_most_informative_features(12)
        expected = capsys.readouterr().out.replace("neutra", "neutral")
        ours.show_most_informative_features(12, like_nltk=True)
        assert capsys.readouterr().out.split() == expected.split()


def test_storage_follows_what_was_seen():
    model = NaiveBayesClassifier.train([({f"f{n}": True}, n) for n in range(3000)])
    assert model._tally.counts.nnz == 3000
    assert model.classify_many([{"f7": True}, {"f2999": True}]) == [7, 2999]


def as_in_the_book(examples):
    examples = list(examples)
    random.Random(12345).shuffle(examples)
    return examples


def test_the_books_last_letters():
    rows = [({"last_letter": name[-1]}, label) for name, label in as_in_the_book(corpora.names())]
    model = NaiveBayesClassifier.train(rows[500:])
    assert nltk.classify.accuracy(model, rows[:500]) == 0.77
    top = model.informative_features(2, like_nltk=True)
    assert [(one.value, round(one.strength, 1)) for one in top] == [("a", 33.2), ("k", 32.6)]


def test_the_books_overfitted_name_features():
    def features(name):
        name = name.lower()
        found = {"first_letter": name[0], "last_letter": name[-1]}
        for letter in "abcdefghijklmnopqrstuvwxyz":
            found[f"count({letter})"], found[f"has({letter})"] = name.count(letter), letter in name
        return found

    rows = [(features(name), label) for name, label in as_in_the_book(corpora.names())]
    assert nltk.classify.accuracy(NaiveBayesClassifier.train(rows[500:]), rows[:500]) == 0.768
