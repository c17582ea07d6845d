import random
from collections import Counter
from statistics import NormalDist, mean, stdev

import pytest
from sklearn.naive_bayes import GaussianNB

from nltkclf import DataWarning, NaiveBayesClassifier, corpora

train = NaiveBayesClassifier.train


def test_numeric_weather():
    model = train(corpora.weather(numeric=True), alpha=0)
    day = {"outlook": "sunny", "temperature": 66, "humidity": 90.0, "windy": True}
    assert model.joint_probability(day, "yes") == pytest.approx(3.578708e-5, rel=1e-6)
    assert model.joint_probability(day, "no") == pytest.approx(1.363472e-4, rel=1e-6)
    assert model.prob_classify_many([day])[0].prob("yes") == pytest.approx(0.207902, abs=1e-6)


def test_agrees_with_scikit_learn_given_the_sample_deviation():
    rng = random.Random(0)
    rows = [[rng.gauss(n % 3, 1 + n % 3) for _ in range(4)] for n in range(60)]
    labels = [n % 3 for n in range(60)]
    theirs = GaussianNB(var_smoothing=0).fit(rows, labels)
    theirs.var_ *= 20 / 19
    featuresets = [dict(enumerate(row)) for row in rows]
    ours = train(zip(featuresets, labels)).probability_table(featuresets)
    assert ours == pytest.approx(theirs.predict_proba(rows))


@pytest.mark.parametrize("unit", [1.0, 1e-300, 1e90])
def test_floats_are_quantities_at_any_scale(unit):
    values = [(20.1, "cold"), (21.0, "cold"), (90.0, "hot"), (91.0, "hot")]
    model = train([({"t": x * unit}, label) for x, label in values])
    assert model.classify_many([{"t": 20.5 * unit}, {"t": 80 * unit}]) == ["cold", "hot"]


def test_a_large_offset_costs_no_precision():
    numbers = [1e12 + step for step in (1.0, 2.0, 4.0)]
    model = train([({"x": x}, "a") for x in numbers] + [({"x": 0.0}, "b")] * 2)
    assert model.gaussian("x", "a")[0] == pytest.approx(mean(numbers), abs=1e-3)
    model = train([({"x": x + shift}, shift) for x in numbers for shift in (0, 1)])
    assert model.gaussian("x", 0)[1] == pytest.approx(stdev(numbers), rel=1e-3)


def test_single_and_constant_values_get_a_usable_deviation():
    model = train([({"t": 20.1}, "cold"), ({"t": 90.0}, "hot"), ({"t": 91.0}, "hot")])
    assert model.classify({"t": 40.0}) == "cold"
    constant = train([({"c": 0.1, "w": w}, w) for w in "aaab"])
    assert constant.scores({"c": 1e50, "w": "b"}) == pytest.approx(constant.scores({"w": "b"}))


def test_missing_numbers_are_no_evidence():
    rows = [{"x": 1.0}, {"x": 3}, {"x": None}, {"x": float("nan")}, {}]
    model = train([(row, "a") for row in rows] + [({"x": 9.0}, "b"), ({"x": 8.0}, "b")])
    assert model.likelihood("x", 2.5, "a") == pytest.approx(NormalDist(2, 2**0.5).pdf(2.5))
    for row in rows[2:]:
        assert model.scores(row) == pytest.approx(model.scores({}))


def test_words_beside_numbers_stay_categories():
    rows = [("unknown", "a"), ("unknown", "a"), (1.0, "a"), (1.0, "b"), (2.0, "b")]
    assert train([({"x": x}, label) for x, label in rows]).classify({"x": "unknown"}) == "a"


def test_integers_are_categories_unless_named():
    rows = [(Counter(n=n), "low" if n < 5 else "high") for n in (1, 2, 3, 11, 12, 13)]
    assert train(rows).prob_classify({"n": 10}).prob("high") == pytest.approx(0.5)
    for numeric in (True, ["n"]):
        assert train(rows, numeric=numeric).prob_classify({"n": 10}).prob("high") > 0.99
    with pytest.warns(DataWarning, match="no example has such a feature"):
        train(rows, numeric=["m"])


def test_quantities_are_informative_too():
    table = train(corpora.weather(numeric=True)).informative_features(None)
    assert ("humidity", "near 86.2", "no") in [(one.name, one.test, one.label) for one in table]
