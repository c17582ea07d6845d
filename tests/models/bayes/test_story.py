import pytest

from nltkclf import (
    BernoulliNaiveBayesClassifier,
    MultinomialNaiveBayesClassifier,
    NaiveBayesClassifier,
    corpora,
)
from tests.samples import documents


def test_retraining_on_a_sample_recovers_categories_absences_and_curves():
    days = [(dict(day), label) for day, label in corpora.weather(numeric=True)]
    for day, _ in days[::3]:
        del day["windy"]
    model = NaiveBayesClassifier.train(days)
    again = NaiveBayesClassifier.train(model.sample(12_000))
    assert again.priors() == pytest.approx(model.priors(), abs=0.02)
    for label in model.labels():
        for feature in [("outlook", "overcast"), ("windy", True), ("windy", None)]:
            expected = model.likelihood(*feature, label)
            assert again.likelihood(*feature, label) == pytest.approx(expected, abs=0.025)
        expected = model.gaussian("humidity", label)
        assert again.gaussian("humidity", label) == pytest.approx(expected, abs=0.5)


@pytest.mark.parametrize("kind", [MultinomialNaiveBayesClassifier, BernoulliNaiveBayesClassifier])
def test_retraining_on_a_sample_recovers_word_probabilities(kind):
    model = kind.train(documents(0, words=8, length=5))
    again = kind.train(model.sample(6000))
    cells = [(f"w{word}", label) for word in range(8) for label in model.labels()]
    expected = [model.likelihood(*cell) for cell in cells]
    assert [again.likelihood(*cell) for cell in cells] == pytest.approx(expected, abs=0.03)


def test_a_sample_follows_its_seed_label_and_length():
    model = MultinomialNaiveBayesClassifier.train(documents(0))
    assert model.sample(5, seed=1) == model.sample(5, seed=1) != model.sample(5, seed=2)
    drawn = model.sample(9, label="neg", length=7)
    assert {(words.total(), label) for words, label in drawn} == {(7, "neg")}


def test_a_complement_model_has_no_story():
    with pytest.raises(NotImplementedError, match="without complement="):
        MultinomialNaiveBayesClassifier.train(documents(0), complement=True).sample()
