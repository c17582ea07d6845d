import math
from itertools import pairwise

import pytest

from nltkclf import EMNaiveBayesClassifier, MultinomialNaiveBayesClassifier, accuracy
from tests.samples import documents


def unlabelled(examples):
    return [featureset for featureset, _ in examples]


@pytest.mark.parametrize("seed", range(12))
def test_the_objective_never_falls(seed):
    labeled = documents(seed, 3 + seed, "abc", length=3)
    rest = [{}, *unlabelled(documents(seed, 40, "xy", words=50, length=2 + seed))]
    options = {"alpha": 0.1 + seed / 4, "binary": seed % 2 == 0, "tolerance": 0}
    for model in (
        EMNaiveBayesClassifier.train(labeled, rest, unlabeled_weight=0.2 + seed / 5, **options),
        EMNaiveBayesClassifier.cluster(rest, 2 + seed, seed=seed, restarts=2, **options),
    ):
        assert model.objectives[-1] > model.objectives[0] - 1e-9
        assert all(after >= before - 1e-9 for before, after in pairwise(model.objectives))


def test_equals_the_literal_algorithm():
    labeled, rest = documents(0, 4), unlabelled(documents(1, 10))
    every, labels, weight = unlabelled(labeled) + rest, ["neg", "pos"], 0.5
    words = {word for document in every for word in document}
    weights = [1] * len(labeled) + [weight] * len(rest)
    totals = {word: sum(w * d[word] for w, d in zip(weights, every)) for word in words}
    extra = {word: 0.1 + 0.4 * totals[word] * len(words) / sum(totals.values()) for word in words}
    known = [{label: float(label == gold) for label in labels} for _, gold in labeled]
    guesses = [dict.fromkeys(labels, 0.0) for _ in rest]
    for _ in range(3):
        rows = list(zip(weights, known + guesses, every))
        chance, size = {}, {label: sum(w * y[label] for w, y, _ in rows) for label in labels}
        for label in labels:
            counts = {v: extra[v] + sum(w * y[label] * d[v] for w, y, d in rows) for v in words}
            chance[label] = {word: count / sum(counts.values()) for word, count in counts.items()}
        joints = [
            {k: size[k] * math.prod(chance[k][word] for word in d.elements()) for k in labels}
            for d in rest
        ]
        guesses = [{k: joint[k] / sum(joint.values()) for k in labels} for joint in joints]
    model = EMNaiveBayesClassifier.train(labeled, rest, unlabeled_weight=weight, max_iter=3)
    found = [model.prob_classify(document).prob("pos") for document in rest]
    assert found == pytest.approx([guess["pos"] for guess in guesses])


def test_unlabelled_documents_help_where_the_story_is_true():
    labeled, test = documents(0, 3, "abc", words=200), documents(2, 300, "abc", words=200)
    model = EMNaiveBayesClassifier.train(labeled, unlabelled(documents(1, 600, "abc", words=200)))
    alone = MultinomialNaiveBayesClassifier.train(labeled)
    assert accuracy(model, test) > accuracy(alone, test) + 0.2
    assert len(str(model.training_steps()).splitlines()) == len(model.objectives) + 2


def test_clusters_find_the_labels():
    examples = documents(0, 300, "abc", length=30)
    model = EMNaiveBayesClassifier.cluster(unlabelled(examples), 3)
    score = model.score_clusters(examples)
    assert score.purity >= score.accuracy > 0.95
    for cluster, words in model.top_words(5).items():
        assert {"abc"[int(word[1:]) % 3] for word in words} == {score.mapping[cluster]}


def test_slips_are_named():
    examples = documents(0)
    with pytest.raises(TypeError, match=r"Example 0 has a \(featureset, label\) pair"):
        EMNaiveBayesClassifier.train(examples, examples)
    with pytest.raises(ValueError, match="at least as many documents"):
        EMNaiveBayesClassifier.cluster([{"a": 1}], 2)
    with pytest.raises(NotImplementedError, match="Train again"):
        EMNaiveBayesClassifier.train(examples).update(examples)
