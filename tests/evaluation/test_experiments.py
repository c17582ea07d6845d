"""Tuning, learning curves and domain tables."""

import json
from collections import Counter
from functools import partial

import numpy as np
import pytest

from nltkclf import Example, MultinomialNaiveBayesClassifier
from nltkclf.evaluation import (
    accuracy,
    cross_validate,
    domain_table,
    learning_curve,
    tune,
    tuned,
)
from tests.evaluation.canned import Spy
from tests.samples import documents

WORDS = MultinomialNaiveBayesClassifier.train
NUMBERED = [(row, "b" if row % 4 == 3 else "a") for row in range(80)]


def test_tuning_scores_every_setting_on_the_same_folds():
    examples = documents(0, length=3)
    search = tune(WORDS, examples, {"alpha": np.array([1e3, 1]), "binary": (False, True)}, 3)
    assert len(search.settings) == 4
    for options, score in search.settings:
        assert score == cross_validate(partial(WORDS, **options), examples, 3).accuracy
    assert search.settings[0].score == max(score for _, score in search.settings)
    bag = examples[0][0]
    assert search.classifier.scores(bag) == WORDS(examples, **search.best_options).scores(bag)
    assert json.loads(json.dumps(search.to_dict()))["best_options"] == search.best_options
    assert "alpha=1000.0, binary=True" in str(search)


def test_tuning_on_a_development_set():
    train, dev = documents(0, length=3), documents(1, length=3)
    search = tune(WORDS, train, [{"alpha": [0.01]}, {"binary": [True]}], dev=dev)
    for options, score in search.settings:
        assert score == accuracy(WORDS(train, **options), dev)
    for dev, size in [(NUMBERED[60:], 60), (0.25, 60)]:
        spy = tune(Spy(), NUMBERED[:60], {"x": [1]}, dev=dev).classifier
        assert len(spy.trained[-1]) == size


def test_a_tuned_trainer_never_sees_the_test_fold():
    spy = Spy()
    cross_validate(tuned(spy, {"x": iter([1, 2])}, 2), NUMBERED, 4)
    assert len(spy.trained) == 4 * (2 * 2 + 1)
    for final in range(4, 20, 5):
        seen = {row for at in range(final - 4, final) for row in spy.trained[at] + spy.tested[at]}
        assert seen == set(spy.trained[final]) == set(range(80)) - set(spy.tested[final])


@pytest.mark.parametrize(
    ("grid", "message"),
    [({"alpha": 1}, r"write \[1\]"), ({"alpha": []}, "no settings"), ([1], "A grid is a dict")],
)
def test_a_bad_grid_is_explained(grid, message):
    with pytest.raises((TypeError, ValueError), match=message):
        tuned(WORDS, grid)


def test_a_curve_trains_on_nested_stratified_samples():
    spy = Spy()
    curve = learning_curve(spy, NUMBERED, [0.2, 1, 0.6], folds=2)
    assert curve.sizes == [8, 24, 40]
    for first in (0, 3):
        small, middle, large = map(set, spy.trained[first : first + 3])
        assert small < middle < large
        assert [sum(row % 4 == 3 for row in one) for one in (small, middle, large)] == [2, 6, 10]
        assert spy.tested[first] == spy.tested[first + 2] == sorted(set(range(80)) - large)


def test_a_curve_rises_to_the_cross_validated_score():
    examples = documents(0, rows=200, length=4)
    curve = learning_curve({"words": WORDS, "<b>": WORDS}, examples)
    assert curve.sizes == [5, 10, 20, 40, 80, 160]
    first, *_, last = curve.to_dict()["scores"]["words"]
    assert first < last == cross_validate(WORDS, examples, 5).accuracy
    assert "<b>" not in curve._repr_html_()
    with pytest.raises(ValueError, match="only 160 are left"):
        learning_curve(WORDS, examples, [500])


def test_a_word_that_changes_sides_shows_in_the_domain_table():
    sentiment = {"camera": {"small": "pos", "big": "neg"}, "hotel": {"small": "neg", "big": "pos"}}
    examples = [
        Example(Counter([word]), label, info={"topic": topic})
        for topic, words in sentiment.items()
        for word, label in words.items()
        for _ in range(5)
    ]
    table = domain_table(WORDS, examples, "topic")
    expected = {"camera": {"camera": 1, "hotel": 0}, "hotel": {"camera": 0, "hotel": 1}}
    assert table.to_dict() == expected
    assert len(table["camera", "hotel"].mistakes()) == 10
    assert "camera         1.000  0.000" in str(table)


def test_the_diagonal_is_held_out():
    spy = Spy()
    domain_table(spy, NUMBERED, lambda example: example[0] // 40, 4)
    assert len(spy.trained) == 8
    for trained, tested in zip(spy.trained, spy.tested):
        assert (len(trained), len({row // 40 for row in trained})) == (30, 1)
        assert set(trained).isdisjoint(tested)
    with pytest.raises(ValueError, match="only 1 of 'rare'"):
        domain_table(spy, NUMBERED, ["rare"] + ["common"] * 79)
