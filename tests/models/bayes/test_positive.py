import random

import nltk
import pytest

from nltkclf import PositiveNaiveBayesClassifier

train = PositiveNaiveBayesClassifier.train


def draw(rng, rows, chance):
    return [
        {name: rng.random() < chance for name in "abc" if rng.random() < 0.7} for _ in range(rows)
    ]


@pytest.mark.parametrize("prior", [0.3, 0.5])
def test_equals_nltk_where_nltk_needs_no_clipping(prior):
    rng = random.Random(0)
    positive, unlabeled = draw(rng, 200, 0.7), draw(rng, 200, 0.7) + draw(rng, 200, 0.3)
    ours = train(iter(positive), unlabeled, prior)
    theirs = nltk.classify.PositiveNaiveBayesClassifier.train(positive, unlabeled, prior)
    for featureset in [*draw(rng, 20, 0.5), {"a": None}]:
        expected = theirs.prob_classify(featureset).prob(True)
        assert ours.prob_classify(featureset).prob(True) == pytest.approx(expected)


def test_one_positive_word_is_no_veto():
    negative = {f"n{word}": True for word in range(30)}
    model = train([{"goal": True}] * 10, [{"goal": True}] * 2 + [negative] * 18)
    assert model.classify({"goal": True}) is True
    assert model.prob_classify({"goal": True, **negative}).prob(True) < 0.01
    assert model.prob_classify({"goal": "unseen"}).prob(True) == pytest.approx(0.5)


def test_a_quantity_has_the_positive_part_taken_out():
    rng = random.Random(0)
    positive = [{"x": rng.gauss(5, 1)} for _ in range(4000)]
    model = train(positive[:2000], positive[2000:] + [{"x": rng.gauss(0, 2)} for _ in range(2000)])
    assert model.gaussian("x", False) == pytest.approx((0, 2), abs=0.2)


def test_updating_equals_training_at_once():
    rng = random.Random(1)
    positive, unlabeled = draw(rng, 20, 0.8), draw(rng, 20, 0.4)
    model = train(positive[:5], unlabeled[:5]).update(positive[5:]).update([], unlabeled[5:])
    assert model.score_table(positive) == pytest.approx(
        train(positive, unlabeled).score_table(positive)
    )


@pytest.mark.parametrize("prior", [0, 1, 1.5])
def test_an_impossible_prior_is_refused(prior):
    with pytest.raises(
        ValueError, match="positive_prob_prior= must be a number, above 0 and below 1"
    ):
        train([{"a": True}], [{"b": True}], prior)


def test_both_kinds_of_example_are_needed():
    with pytest.raises(ValueError, match="no positive featuresets"):
        train([], [{"b": True}])
