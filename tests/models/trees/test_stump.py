from collections import Counter

import nltk
import numpy as np
import pytest

from nltkclf import DecisionStumpClassifier, corpora
from tests.models.trees.tables import noisy, with_ids

train = DecisionStumpClassifier.train
WEATHER = corpora.weather()


@pytest.mark.parametrize(
    ("name", "gain", "ratio", "errors"),
    [
        ("outlook", 0.246750, 0.156428, 4),
        ("temperature", 0.029223, 0.018773, 5),
        ("humidity", 0.151836, 0.151836, 4),
        ("windy", 0.048127, 0.048849, 5),
    ],
)
def test_the_weather_splits(name, gain, ratio, errors):
    model = train(WEATHER, feature=name)
    assert (model.stump.gain, model.stump.gain_ratio) == pytest.approx((gain, ratio), abs=1e-6)
    assert model.stump.errors == errors
    assert model.error(iter(WEATHER)) == pytest.approx(errors / 14)


def test_the_lectures_ten_names(capsys):
    columns = zip([1, 1, 1, 1, 0, 1, 0, 0, 0, 0], [1, 1, 0, 0, 0, 1, 1, 1, 0, 0], "fffffmmmmm")
    model = train([({"vowel": bool(v), "long": bool(n)}, label) for v, n, label in columns])
    stumps = [rival.stump for rival in model.informative_features()]
    figures = [(s.entropy_before, s.entropy, s.gain, s.accuracy) for s in stumps]
    assert np.round(figures, 3).tolist() == [[1, 0.722, 0.278, 0.8], [1, 0.971, 0.029, 0.6]]
    model.show_most_informative_features(1)
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[3:] == ["vowel = False 4 m, 1 f 0.800 0.722 0.278 0.278", "vowel = True 4 f, 1 m"]


def test_the_explanation_works_out_the_gain():
    explanation = train(WEATHER).explain({"outlook": "sunny", "windy": True})
    assert "- 3/5 log2 3/5 - 2/5 log2 2/5 = 0.971  5/14 x 0.971 = 0.347" in str(explanation)
    assert "Information gain = 0.940 - 0.694 = 0.247" in str(explanation)
    assert explanation.ignored == [("windy", True)]
    assert explanation.totals()["no"] == pytest.approx((3 + 5 / 14) / 6)


def test_it_is_as_accurate_and_prints_as_nltks_best_stump():
    examples = [({"first": name[0], "last": name[-1]}, y) for name, y in corpora.names()[::9]]
    theirs = nltk.DecisionTreeClassifier.best_stump(["first", "last"], examples)
    assert train(examples, criterion="accuracy").error(examples) == theirs.error(examples)
    ours, theirs = train(WEATHER), nltk.DecisionTreeClassifier.stump("outlook", WEATHER)
    assert ours.pretty_format() == theirs.pretty_format()
    assert ours.pseudocode("> ") == theirs.pseudocode("> ")


def test_yes_no_tests():
    assert "if outlook != 'overcast'" in train(WEATHER, binary=True, feature="outlook").pseudocode()
    sunny = train(WEATHER, feature="outlook", value="sunny")
    assert [branch.size for branch in sunny.stump.branches] == [5, 9]
    assert sunny.classify({"outlook": "foggy"}) == "yes"
    calm = train(WEATHER, feature="windy", value=False).stump.branches[0]
    assert (str(calm.condition), calm.size) == ("windy = False", 8)


def test_thresholds():
    lengths = [({"length": n}, "long" if n > 5 else "short") for n in range(1, 12)]
    assert "if length > 5: return 'long'" in train(lengths, numeric=True).pseudocode()
    model = train([({"x": 0.0}, "low"), ({"x": 1.0}, "high")])
    assert model.classify_many([{"x": 0.4}, {"x": np.float32(0.6)}]) == ["low", "high"]
    counts = train([(Counter("ab"), "few"), (Counter("b"), "few"), (Counter("aaab"), "many")])
    assert counts.classify_many([Counter(), Counter(a=9)]) == ["few", "many"]


@pytest.mark.parametrize("pair", [(1.0, np.nextafter(1.0, 2)), (0.0, 5e-324), (-1e100, 1e100)])
def test_a_threshold_parts_any_two_floats(pair):
    examples = [({"x": x}, label) for x, label in zip(pair, "ab")]
    assert train(examples).error(examples) == 0


@pytest.mark.parametrize("rows", [12, 300])
def test_a_row_id_is_picked_only_by_the_textbook_criteria(rows):
    examples = with_ids(noisy(0, rows))
    assert train(examples).stump.name != "id"
    assert train(examples, criterion="information_gain").stump.name == "id"


def test_a_nearly_unique_feature_is_not_picked():
    examples = noisy(1, 400)
    examples = [({**one, "user": row % 350}, y) for row, (one, y) in enumerate(examples)]
    assert train(examples).stump.name in "pq"


def test_rivals_filter_by_label_and_count():
    model = train(WEATHER, criterion="information_gain")
    assert model.most_informative_features(1) == [("outlook", "overcast")]
    assert all(one.label == "no" for one in model.informative_features(label="no"))
    assert [one.name for one in model.informative_features(min_count=7)] == ["humidity"]


def test_constant_features_leave_a_leaf():
    model = train([({"a": 1, "x": 2.0}, label) for label in "aab"])
    assert (model.size(), model.classify({}), model.most_informative_features()) == (1, "a", [])
    assert "Accuracy = 2/3" in str(model.explain({"a": 1}))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"criterion": "gini"}, "criterion= must be one of"),
        ({"feature": "outlok"}, "No example has the feature 'outlok'"),
        ({"feature": "outlook", "value": "foggy"}, "No example has the value 'foggy'"),
        ({"value": "sunny"}, "needs feature="),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        train(WEATHER, **options)
