import pickle
import random
from collections import Counter

import nltk
import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import mutual_info_score

from nltkclf import (
    DataWarning,
    MultinomialNaiveBayesClassifier,
    NaiveBayesClassifier,
    corpora,
    load,
    save,
)
from nltkclf.core.numbering import number
from nltkclf.evaluation import cross_validate, evaluate, rank_features, select_features, tuned
from tests.samples import documents, mixed

BAYES, WORDS = NaiveBayesClassifier.train, MultinomialNaiveBayesClassifier.train


def test_the_weather_gains():
    names, gains = zip(*rank_features(corpora.weather()))
    assert names == ("outlook", "humidity", "windy", "temperature")
    assert gains == pytest.approx([0.246750, 0.151836, 0.048127, 0.029223], abs=1e-6)


@pytest.mark.parametrize("examples", [*map(mixed, range(8)), documents(0, words=12)])
def test_scores_agree_with_scikit_learn_and_scipy(examples):
    labels = [label for _, label in examples]
    chi_squares = dict(rank_features(examples, by="chi_square"))
    for name, gain in rank_features(examples):
        values = (n[name] > 0 if type(n) is Counter else n.get(name, "-") for n, _ in examples)
        values = number(values)[0]
        assert gain == pytest.approx(mutual_info_score(values, labels) / np.log(2), abs=1e-9)
        table = stats.contingency.crosstab(values, labels).count
        expected = stats.chi2_contingency(table, correction=False).statistic
        assert chi_squares[name] == pytest.approx(expected, abs=1e-9)


def test_floats_are_scored_by_their_quartiles():
    rows = [
        ({"x": n + 0.5, "noise": n % 2 + 0.1 * n % 0.3, "flat": 1.5}, n // 10) for n in range(40)
    ]
    scores = dict(rank_features(rows))
    assert (scores["x"], scores["flat"]) == pytest.approx((2, 0))
    assert scores["noise"] < 0.2


def test_ties_do_not_depend_on_key_order():
    for names in ("abc", "cba"):
        examples = [(dict.fromkeys(names, label), label) for label in "xy"]
        assert [name for name, _ in rank_features(examples, 2)] == ["a", "b"]


@pytest.mark.parametrize("trainer", [BAYES, WORDS, nltk.NaiveBayesClassifier.train])
def test_the_model_is_the_one_trained_on_the_selected_names(trainer):
    examples = documents(0)
    kept = dict(rank_features(examples, 5))
    expected = trainer([(Counter({n: c[n] for n in c if n in kept}), y) for c, y in examples])
    model = select_features(trainer, 5)(iter(examples))
    assert type(model) is type(expected)
    for bag, _ in documents(1):
        assert model.prob_classify(bag).prob("pos") == pytest.approx(
            expected.prob_classify(bag).prob("pos")
        )


def test_the_model_saves_and_knows_its_training_set(tmp_path):
    examples = documents(0)
    trainer = pickle.loads(pickle.dumps(tuned(select_features(WORDS, 5), {"alpha": [1, 2]}, 2)))
    model = trainer(examples)
    save(model, tmp_path / "model")
    assert load(tmp_path / "model").scores(examples[0][0]) == model.scores(examples[0][0])
    with pytest.warns(DataWarning, match="trained on"):
        evaluate(model, examples)


def test_on_random_labels_selection_and_tuning_stay_at_chance():
    rng = random.Random(0)
    examples = [(dict.fromkeys(rng.sample(range(1500), 150), True), n % 2) for n in range(200)]
    trainer = tuned(select_features(WORDS, 40), {"alpha": [0.1, 1], "n": [20, 60]}, folds=2)
    low, high = cross_validate(trainer, examples, 5).interval
    assert low < 0.5 < high
    # Selecting on all the examples first is the classic leak.
    kept = dict(rank_features(examples, 40))
    leaky = [(dict.fromkeys(kept.keys() & bag, True), label) for bag, label in examples]
    assert cross_validate(WORDS, leaky, 5).accuracy > 0.7


def test_bad_requests_are_explained():
    with pytest.raises(TypeError, match="works on featuresets"):
        select_features(BAYES)([("some text", "a")])
    with pytest.raises(ValueError, match="'chi_square'"):
        select_features(BAYES, by="chi2")
    assert list(rank_features([({}, "a")])) == []
