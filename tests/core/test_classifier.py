import math
from collections import Counter

import nltk
import numpy as np
import pytest

from nltkclf import Dataset, Example, MultinomialNaiveBayesClassifier, NaiveBayesClassifier
from nltkclf.core import classifier, scorer
from tests.samples import documents, mixed

train = NaiveBayesClassifier.train


@pytest.mark.parametrize(
    ("labels", "winner"),
    [
        ("ab", "b"),
        ("ba", "b"),
        ("acb", "c"),
        ([1, "b"], 1),
        (["b", 1, 2], "b"),
        ([3, *range(50, 3, -1), 0], 50),
    ],
)
def test_a_tie_goes_to_the_greatest_label_or_else_the_first(labels, winner):
    model = train([({"x": True}, label) for label in labels])
    tied = {"x": True}
    assert model.classify(tied) == model.classify_many([tied])[0] == winner
    assert model.prob_classify(tied).max() == model.prob_classify_many([tied])[0].max() == winner


def test_a_tie_survives_the_order_of_summing():
    counts = [1, 2, 3, 5, 8, 13, 21]
    examples = [(dict(enumerate(counts)), "a"), (dict(enumerate(counts[::-1])), "b")]
    model = MultinomialNaiveBayesClassifier.train(examples)
    rng = np.random.default_rng(0)
    orders = [dict.fromkeys(rng.permutation(7).tolist(), 1) for _ in range(50)]
    assert {*map(model.classify, orders), *model.classify_many(orders)} == {"b"}


def test_log_probabilities_outlive_underflow():
    model = MultinomialNaiveBayesClassifier.train([(Counter("a"), "x"), (Counter("b"), "y")])
    assert model.prob_classify(Counter(a=5000)).logprob("y") == pytest.approx(-5000)


def test_small_memory_limits_change_no_score(monkeypatch):
    test = [featureset for featureset, _ in mixed(3, floats=True)]
    expected = train(mixed(1, floats=True)).score_table(test)
    for module in (scorer, classifier):
        monkeypatch.setattr(module, "CELLS", 20)
    model = train(mixed(1, floats=True))
    assert model.score_table(test) == pytest.approx(expected)
    assert np.array([list(model.scores(one).values()) for one in test]) == pytest.approx(expected)
    assert len(model._scorer._memo) <= 1


@pytest.mark.parametrize("value", [math.inf, [1]])
@pytest.mark.parametrize("padding", [0, 60])
@pytest.mark.parametrize("name", ["quantity", "category"])
def test_a_bad_value_is_named_when_classifying(name, value, padding):
    model = train([({"quantity": 1.0, "category": "x"}, "a"), ({"quantity": 2.0}, "b")])
    bad = {name: value, **dict.fromkeys(range(padding), True)}
    with pytest.raises((TypeError, ValueError), match=f"feature '{name}'"):
        model.classify(bad)
    with pytest.raises((TypeError, ValueError), match=f"Example 1500: feature '{name}'"):
        model.classify_many(iter([{}] * 1500 + [bad]))


def test_one_featureset_where_a_list_belongs():
    with pytest.raises(TypeError, match="got one dict"):
        train(documents(0)).classify_many({"w1": 1})


def test_a_dataset_is_a_plain_sequence_for_nltk():
    examples = [Example(row, label, id=n) for n, (row, label) in enumerate(documents(0))]
    part = Dataset(examples).subset([5, 2, 7])
    assert [example.id for example in part] == [5, 2, 7]
    assert part[1:] + examples[:1] == [examples[2], examples[7], examples[0]]
    assert nltk.NaiveBayesClassifier.train(part).labels() == ["pos", "neg"]
    assert [label for _, label in part.relabel("xyz")] == ["x", "y", "z"]


def test_nan_is_no_label():
    with pytest.raises(ValueError, match="Example 1 has NaN as its label"):
        Dataset([({}, 1.0), ({}, math.nan)])


def test_filters_of_the_informative_table():
    model = MultinomialNaiveBayesClassifier.train(documents(0))
    [top] = model.informative_features(1, label="neg", min_count=20)
    assert top.counts == {
        label: sum(words[top.name] for words, gold in documents(0) if gold == label)
        for label in ("neg", "pos")
    }
    assert top.strength == pytest.approx(
        model.likelihood(top.name, "neg") / model.likelihood(top.name, "pos")
    )
    with pytest.raises(ValueError, match="The labels are"):
        model.informative_features(label="negative")


def test_a_generator_may_refill_one_dict():
    def refilled():
        row = {}
        for value in "xyxy":
            row["a"] = value
            yield row

    model = train([({"a": "x"}, "x"), ({"a": "y"}, "y")])
    assert model.classify_many(refilled()) == list("xyxy")
