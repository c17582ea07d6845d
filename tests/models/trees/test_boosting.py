import math
import operator
from collections import defaultdict

import pytest

from nltkclf import BoostedStumpsClassifier, corpora
from tests.models.trees import literal
from tests.models.trees.tables import table, truth_table

train = BoostedStumpsClassifier.train


def sides(part, label, weight):
    """The weight of the examples with the label, and of the others."""
    own = sum(weight[id(one)] for one in part if one[1] == label)
    return own, sum(weight[id(one)] for one in part if one[1] != label)


def weighted_entropy(parts, label, weight):
    both = [sides(part, label, weight) for part in parts]
    return sum(side * math.log2(sum(pair) / side) for pair in both for side in pair if side)


@pytest.mark.parametrize("binary", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_the_rounds_are_the_literal_algorithms(seed, binary):
    examples = table(seed, 40)
    model = train(examples, rounds=8, learning_rate=0.7, binary=binary)
    labels, kinds = model.labels(), literal.kinds_of(examples)
    rivals = [parts for _, _, parts in literal.splits(examples, "accuracy", binary, kinds)]
    counts = {label: sum(y == label for _, y in examples) for label in labels}
    odds = {label: defaultdict(lambda n=n: math.log(n / (40 - n))) for label, n in counts.items()}
    assert len(model.rounds) == 8
    for one in model.rounds:
        label = one.votes[0].rule.label if len(labels) > 2 else labels[0]
        margins = {id(e): odds[label][id(e)] * (1 if e[1] == label else -1) for e in examples}
        weight = {key: math.exp(-margin / 2) for key, margin in margins.items()}
        weight = {key: 40 * own / sum(weight.values()) for key, own in weight.items()}
        parts = [[e for e in examples if vote.rule.holds(e[0])] for vote in one.votes]
        least = min(weighted_entropy(rival, label, weight) for rival in rivals)
        assert weighted_entropy(parts, label, weight) == pytest.approx(least)
        for vote, part in zip(one.votes, parts):
            own, against = sides(part, label, weight)
            expected = 0.7 * math.log((own + 0.5) / (against + 0.5))
            assert vote.weight * (1 if vote.rule.label == label else -1) == pytest.approx(expected)
            for example in part:
                odds[label][id(example)] += expected
    for example in examples:
        scores = model.scores(example[0])
        log_odds = scores[labels[0]] - (scores[labels[1]] if len(labels) == 2 else 0)
        assert log_odds == pytest.approx(odds[labels[0]][id(example)])


@pytest.mark.parametrize("seed", range(5))
def test_new_examples_get_the_votes_of_the_rules_that_hold(seed):
    model = train(table(seed, 40), rounds=20)
    for featureset, _ in table(seed + 5) + table(seed + 6):
        explanation = model.explain(featureset)
        votes = [vote for one in model.rounds for vote in one.votes if vote.rule.holds(featureset)]
        assert explanation.votes == votes
        assert explanation.totals() == pytest.approx(model.scores(featureset))


@pytest.mark.parametrize("labels", [2, 4, 100])
def test_it_tells_any_number_of_labels_apart(labels):
    examples = [({"word": f"w{label}"}, label) for label in range(labels)] * 3
    featuresets, gold = zip(*examples)
    assert train(examples).classify_many(featuresets) == list(gold)


def test_it_stops_when_there_is_nothing_left_to_learn():
    assert len(train([({"a": True}, "x"), ({"a": False}, "y")]).rounds) < 100
    model = train(truth_table(operator.xor))
    assert len(model.rounds) == 0
    assert model.prob_classify({"p": True}).prob(True) == pytest.approx(0.5)


def test_it_shows_what_fired():
    model = train(corpora.weather(), rounds=30)
    explanation = model.explain(corpora.weather()[2][0])
    assert [vote.round for vote in explanation.votes] == list(range(1, 31))
    assert "if outlook = 'overcast' then yes" in str(explanation)
    lead = sum(explanation.pushes().values()) + math.log(9 / 5)
    assert lead == pytest.approx(explanation.totals()["yes"] - explanation.totals()["no"])
    assert model.most_informative_features(1) == [("outlook", "overcast")]


@pytest.mark.parametrize("options", [{"rounds": 0}, {"learning_rate": 0}, {"criterion": "gini"}])
def test_bad_options(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))}="):
        train(corpora.weather(), **options)
