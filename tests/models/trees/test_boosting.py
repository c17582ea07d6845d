import math
import operator
from collections import Counter

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from nltkclf import BoostedStumpsClassifier, corpora
from tests.models.trees.tables import table, truth_table

train = BoostedStumpsClassifier.train


@pytest.mark.parametrize("labels", [2, 4])
def test_it_equals_scikit_learns_samme(labels):
    rng = np.random.default_rng(labels)
    points = rng.normal(size=(150, 4)).astype(np.float32).astype(float)
    y = (points[:, :labels] + rng.normal(size=(150, labels))).argmax(axis=1)
    stump = DecisionTreeClassifier(max_depth=1, criterion="entropy")
    theirs = AdaBoostClassifier(stump, n_estimators=15, learning_rate=0.7)
    if "algorithm" in theirs.get_params():
        theirs.set_params(algorithm="SAMME")
    theirs.fit(points, y)
    featuresets = [dict(enumerate(point)) for point in points.tolist()]
    ours = train(zip(featuresets, y.tolist()), rounds=15, learning_rate=0.7, criterion="information_gain")
    assert [one.weight for one in ours.rounds] == pytest.approx(theirs.estimator_weights_)
    assert ours.classify_many(featuresets) == theirs.predict(points).tolist()


def vote_of(one_round, featureset):
    return next((rule.label for rule in one_round.rules if rule.holds(featureset)), None)


@pytest.mark.parametrize("binary", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_the_rounds_read_as_the_literal_algorithm(seed, binary):
    examples = table(seed, 40)
    model = train(examples, rounds=8, learning_rate=1, criterion="accuracy", binary=binary)
    weights, labels = np.ones(40), len(model.labels())
    assert len(model.rounds) == 8
    for one in model.rounds:
        wrong = np.array([vote_of(one, featureset) != label for featureset, label in examples])
        error = weights[wrong].sum() / weights.sum()
        assert one.error == pytest.approx(error)
        assert one.weight == pytest.approx(math.log((1 - error) / error) + math.log(labels - 1))
        weights[wrong] *= math.exp(one.weight)
    for featureset, _ in table(seed + 5):
        votes = Counter(dict.fromkeys(model.labels(), 0))
        for one in model.rounds:
            votes[vote_of(one, featureset)] += one.weight
        del votes[None]
        assert model.scores(featureset) == pytest.approx(dict(votes))
        assert model.explain(featureset).totals() == pytest.approx(dict(votes))


def test_a_perfect_stump_ends_the_training():
    model = train([({"a": True}, "x"), ({"a": False}, "y")])
    assert len(model.rounds) == 1
    assert model.prob_classify({"a": True}).prob("x") > 0.99


def test_with_no_stump_better_than_chance_it_gives_the_shares():
    model = train(truth_table(operator.xor))
    assert len(model.rounds) == 0
    assert model.prob_classify({"p": True}).prob(True) == pytest.approx(0.5)
    assert "No stump votes" in str(model.explain({}))


def test_it_shows_what_fired():
    model = train(corpora.weather(), rounds=30)
    explanation = model.explain(corpora.weather()[2][0])
    assert [vote.round for vote in explanation.votes] == list(range(1, 31))
    assert "if outlook = 'overcast' then yes" in str(explanation)
    totals = explanation.totals()
    assert sum(explanation.pushes().values()) == pytest.approx(totals["yes"] - totals["no"])
    assert model.most_informative_features(1) == [("outlook", "overcast")]


@pytest.mark.parametrize("options", [{"rounds": 0}, {"learning_rate": 0}, {"criterion": "gini"}])
def test_bad_options(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))}="):
        train(corpora.weather(), **options)
