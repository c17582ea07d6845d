import pickle
import re

import nltk
import numpy as np
import pytest

from nltkclf import DecisionTreeClassifier, Rule, RuleClassifier, corpora

WEATHER = corpora.weather()
DAMP = Rule("no", {"outlook": "sunny", "humidity": "high"}, name="damp")
GREY = Rule("yes", {"outlook": "overcast"})


@pytest.mark.parametrize(
    ("test", "passing", "failing"),
    [
        (("==", "a"), ["a"], ["b", None]),
        (("==", None), [None, float("nan")], [0]),
        (("!=", "a"), ["b", None], ["a"]),
        ((">", 5), [6, 5.5, np.int64(9), np.float32(6)], [5, "9", None, float("nan")]),
        (("<=", 5), [5, -1.0], [6, None]),
        (("<", "m"), ["a"], ["z", 1]),
        (("in", range(1, 32)), [1, 31], [32, "1", None]),
        (("not in", ["a"]), ["b"], ["a"]),
        (("matches", r"\d{4}"), ["2018", 2018], ["20180", "x2018", None]),
        (("contains", "o"), ["dog"], ["cat", None]),
    ],
)
def test_operators(test, passing, failing):
    rule = Rule("x", ("name", *test))
    assert [value for value in passing + failing if rule.holds({"name": value})] == passing


def test_the_first_rule_that_holds_fires():
    year = Rule("year", {"token": re.compile(r"(19|20)\d\d")})
    number = Rule("number", ("token", "matches", r"\d+"))
    model = RuleClassifier([year, number], default=None)
    tokens = [{"token": token} for token in ("2018", "42", "May")]
    assert model.classify_many(tokens) == ["year", "number", None]
    assert list(map(model.fired, tokens)) == [year, number, None]
    assert pickle.loads(pickle.dumps(model, 2)).classify_many(tokens) == ["year", "number", None]
    with pytest.raises(NotImplementedError, match="calibrate"):
        model.prob_classify({})


def test_the_explanation_says_what_failed_and_what_fired():
    model = RuleClassifier([DAMP, GREY], "maybe")
    explanation = model.explain({"outlook": "overcast", "windy": True})
    assert (explanation.rule, explanation.ignored) == (GREY, [("windy", True)])
    assert "fails at outlook = 'sunny'" in str(explanation)
    assert "No rule fires. Otherwise: maybe" in str(model.explain({}))


@pytest.mark.parametrize("trainer", [DecisionTreeClassifier.train, nltk.NaiveBayesClassifier.train])
def test_backoff(trainer):
    backoff, day = trainer(WEATHER), {"outlook": "rainy", "windy": True, "humidity": "high"}
    rules = [Rule("picnic", {"outlook": "overcast"})]
    trained = RuleClassifier.train(WEATHER, rules=rules, backoff=trainer)
    for model in (RuleClassifier(rules, backoff=backoff), trained):
        assert model.classify_many([day, {"outlook": "overcast"}]) == ["no", "picnic"]
        assert set(model.labels()) == {"yes", "no", "picnic"}
        assert "Otherwise: ask the" in str(model.explain(day))


def test_training_counts_each_rule_and_learns_the_default():
    dry = Rule("yes", {"humidity": "normal"})
    model = RuleClassifier.train(WEATHER, rules=[GREY, dry])
    assert model.classify({}) == "no"
    found = [(one.name, one.strength, one.counts) for one in model.informative_features()]
    assert found == [("outlook", 1, {"no": 0, "yes": 4}), ("humidity", 0.8, {"no": 1, "yes": 4})]


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: Rule({"a": 1}, "x"), "label comes first"),
        (lambda: Rule("x", "a", "==", 1), "A condition is"),
        (lambda: Rule("x", ("a", "=", 1)), "Use one of '=='"),
        (lambda: Rule("x", ("a", "matches", "(")), "bad regular expression"),
        (lambda: Rule("x", ("a", "in", "aeiou")), "a list or a set"),
        (lambda: Rule("x", ("a", ">", None)), "a number or text"),
        (lambda: Rule("x", {"a": ["b", "c"]}), "use 'in'"),
        (lambda: RuleClassifier([({"a": 1}, "x")], "y"), "list of Rule"),
        (lambda: RuleClassifier([GREY]), "either default= or backoff="),
        (lambda: RuleClassifier([GREY], backoff="no"), "trained classifier"),
        (lambda: RuleClassifier([GREY], "no").classify("text"), "a string"),
        (lambda: RuleClassifier([GREY], "no").classify({"outlook": []}), "unhashable list"),
    ],
)
def test_slips(slip, message):
    with pytest.raises((TypeError, ValueError), match=message):
        slip()
