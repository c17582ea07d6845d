import random

import numpy as np
import pytest
from scipy import sparse

from nltkclf import MaxentClassifier, NeuralNetClassifier, accuracy
from nltkclf.models.neural.network import Adam, Layer, backpropagate, random_layers
from tests.samples import documents

XOR = [({"p": p, "q": q}, p != q) for p in (False, True) for q in (False, True)]


def small_net():
    rng = np.random.default_rng(0)
    inputs = sparse.csr_array(rng.normal(size=(8, 5)) * (rng.random((8, 5)) < 0.7))
    layers = [
        Layer(w.astype(float), b + 0.1 * rng.random(len(b)))
        for w, b in random_layers([5, 4, 3, 3], 1, rng)
    ]
    return inputs, np.arange(8) % 3, layers


def test_backpropagation_equals_differences():
    inputs, y, layers = small_net()
    _, gradients = backpropagate(inputs, y, layers)
    for layer, slopes in zip(layers, gradients):
        for array, slope in zip(layer, slopes):
            for place in np.ndindex(array.shape):
                array[place] += 1e-6
                above, _ = backpropagate(inputs, y, layers)
                array[place] -= 2e-6
                below, _ = backpropagate(inputs, y, layers)
                array[place] += 1e-6
                assert slope[place] == pytest.approx((above - below) / 2e-6, abs=1e-7)


def test_adam_is_the_papers_and_leaves_unused_rows_alone():
    inputs, y, layers = small_net()
    adam, mean, square = Adam(layers, 0.01), 0, 0
    for step in (1, 2, 3):
        gradient = backpropagate(inputs, y, layers)[1][0].weights
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        size = np.sqrt(square / (1 - 0.999**step)) + 1e-8
        expected = layers[0].weights - 0.01 * mean / (1 - 0.9**step) / size
        adam.step(inputs, y)
        assert layers[0].weights == pytest.approx(expected, abs=1e-4)
    before = layers[0].weights.copy()
    adam.step(sparse.csr_array([[0, 1.0, 0, 1.0, 0]]), y[:1])
    assert (layers[0].weights != before).any(axis=1).tolist() == [False, True, False, True, False]


@pytest.mark.parametrize("hidden", [64, (16, 16)])
@pytest.mark.parametrize("seed", range(4))
def test_it_learns_xor(seed, hidden):
    assert accuracy(NeuralNetClassifier.train(XOR, hidden=hidden, seed=seed), XOR) == 1


def test_it_learns_a_ring_of_floats_that_maxent_cannot():
    rng = random.Random(0)
    points = [(rng.gauss(0, 1), rng.gauss(0, 1)) for _ in range(900)]
    examples = [({"x": 1000 * x, "y": 50 + y}, x * x + y * y > 1.4) for x, y in points]
    assert accuracy(NeuralNetClassifier.train(examples[:600]), examples[600:]) > 0.93
    assert accuracy(MaxentClassifier.train(examples[:600]), examples[600:]) < 0.7


def test_it_stops_when_the_held_out_loss_stops_falling():
    examples = documents(0, rows=700, words=2000, length=6)
    history = NeuralNetClassifier.train(examples, patience=3).history
    held_out = [epoch.held_out_loss for epoch in history]
    assert len(history) == history.best + 3
    assert held_out[history.best - 1] <= min(held_out) + 0.001 < held_out[-1]
    assert history[-1].loss < history[0].loss
    assert "kept" in str(history).splitlines()[history.best + 1]


def test_options_have_their_effect():
    examples = documents(0)
    history = NeuralNetClassifier.train(examples, epochs=5).history
    assert [epoch.held_out_loss for epoch in history] == [None] * 5
    for option in {"seed": 1}, {"batch_size": 4}, {"learning_rate": 0.1}, {"hidden": 3}:
        assert NeuralNetClassifier.train(examples, epochs=5, **option).history != history


def test_a_features_effect_is_what_removing_it_does():
    examples = documents(0, labels="abc")
    model, featureset = NeuralNetClassifier.train(examples, hidden=(8, 8)), examples[0][0]
    explanation = model.explain({**featureset, "new": 1})

    def margin(features):
        scores = model.scores(features)
        return scores[explanation.label] - scores[explanation.runner_up]

    assert explanation.ignored == [("new", 1)]
    assert explanation.margin == pytest.approx(margin(featureset))
    assert explanation.pushes().keys() == featureset.keys()
    for name, effect in explanation.pushes().items():
        rest = {word: count for word, count in featureset.items() if word != name}
        assert effect == pytest.approx(margin(featureset) - margin(rest))


def test_informative_features_speak_for_their_own_label():
    model = NeuralNetClassifier.train(documents(0, rows=100))
    assert all(int(one.name[1:]) % 2 for one in model.informative_features(5, label="pos"))


@pytest.mark.parametrize(
    "options", [{"hidden": ()}, {"hidden": [4, 0]}, {"held_out": 0.9}, {"learning_rate": 0}]
)
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))}="):
        NeuralNetClassifier.train(XOR, **options)
