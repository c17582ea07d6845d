from collections import Counter

import nltk
import pytest

from nltkclf import Bins, DataWarning, NaiveBayesClassifier, binned, cross_validate

SQUARES = [{"x": float(n * n), "word": "w"} for n in range(20)]


def sizes(bins, featuresets):
    return Counter(bins(featureset)["x"] for featureset in featuresets)


def test_equal_frequency_and_equal_width():
    assert list(sizes(Bins.learn(SQUARES, 4), SQUARES).values()) == [5] * 4
    assert sizes(Bins.learn(SQUARES, 2, "width"), SQUARES) == {"x < 180": 14, "x >= 180": 6}


def test_given_edges_also_cut_integers():
    bins = Bins.learn([{"age": 30}], edges={"age": [65, 18]})
    found = [bins({"age": age}).get("age") for age in (3, 18, 70.5, "unknown", float("nan"))]
    assert found == ["x < 18", "18 <= x < 65", "x >= 65", "unknown", None]


def test_a_common_least_value_gets_its_own_bin():
    rows = [{"x": 0.0}] * 95 + [{"x": 3.0}] * 5
    assert sizes(Bins.learn(rows), rows) == {"x < 3": 95, "x >= 3": 5}


def test_close_values_keep_distinct_names():
    rows = [{"x": 1000 + n / 1000} for n in range(10)]
    assert len(sizes(Bins.learn(rows), rows)) == 5


@pytest.mark.parametrize("kind", [NaiveBayesClassifier, nltk.NaiveBayesClassifier])
def test_each_fold_learns_its_own_bins(kind):
    examples = [({"x": float(n)}, n >= 50) for n in range(100)]
    trainer, learned = binned(kind.train, bins=2), []

    def spy(train):
        learned.append(trainer(train))
        return learned[-1]

    result = cross_validate(spy, examples, folds=[10 <= n < 90 for n in range(100)])
    assert sorted(model.bins.edges["x"] for model in learned) == [[50], [90]]
    assert len(result.predictions) == 100
    assert cross_validate(trainer, examples).accuracy > 0.95


def test_bad_options_are_refused_at_once():
    with pytest.raises(ValueError, match="method= must be one of"):
        binned(NaiveBayesClassifier.train, method="quantile")
    with pytest.raises(TypeError, match="maps each name to its cuts"):
        binned(NaiveBayesClassifier.train, edges=[1, 2])


def test_rounding_hardly_moves_an_edge():
    years = [{"year": year} for year in (2001.0, 2002.0, 2023.0, 2024.0)]
    assert Bins.learn(years, 2, "width").edges == {"year": [2012.5]}


def test_a_misspelt_name_gets_a_warning():
    with pytest.warns(DataWarning, match=r"cuts \['y'\]"):
        Bins.learn(SQUARES, edges={"y": [1]})


def test_other_options_reach_the_trainer():
    model = binned(NaiveBayesClassifier)([(row, row["x"] > 0) for row in SQUARES], alpha=0)
    assert model.classifier.priors()[False] == 1 / 20
