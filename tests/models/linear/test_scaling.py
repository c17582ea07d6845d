"""Quantities in any unit, for every model that rescales them."""

import math
import random

import numpy as np
import pytest

import nltkclf

KINDS = ["Maxent", "SVM", "NBSVM", "Perceptron", "NeuralNet"]


def train(kind, examples, **options):
    return getattr(nltkclf, f"{kind}Classifier").train(examples, **options)


def readings(unit=1.0, zero=0.0, missing=0.0, rows=80):
    """One quantity that tells the label, beside one that is large and tells nothing."""
    rng = random.Random(0)
    examples = []
    for row in range(rows):
        signal = zero + unit * rng.gauss(6 * (row % 2), 1)
        featureset = {"signal": signal, "noise": rng.gauss(0, 1e6), "constant": 0.1}
        if rng.random() < missing:
            featureset["signal"] = math.nan
        examples.append((featureset, row % 2))
    return examples


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("unit", "zero"), [(1e-90, 0), (1e90, 0), (10, 1.7e9)])
def test_units_and_origins_do_not_matter(kind, unit, zero):
    examples = readings(unit, zero)
    model = train(kind, examples[:60])
    assert nltkclf.accuracy(model, examples[60:]) == 1
    assert model.most_informative_features(1) == [("signal", True)]


@pytest.mark.parametrize("kind", KINDS)
def test_missing_is_not_zero(kind):
    model = train(kind, readings(zero=2000, missing=0.2))
    assert nltkclf.accuracy(model, readings(zero=2000)) > 0.95
    featuresets = [{"signal": 2001.0}, {"signal": 0.0}, {"signal": math.nan}, {"noise": 1}]
    table = model.score_table(featuresets)
    assert np.abs(table[2]).max() < 0.05 * np.abs(table[1]).max()
    for featureset, row in zip(featuresets, table):
        assert list(model.scores(featureset).values()) == pytest.approx(row)
        assert model.explain(featureset).margin == pytest.approx(abs(row[0] - row[1]))


@pytest.mark.parametrize("kind", KINDS)
def test_being_there_can_be_the_signal(kind):
    examples = [({"price": 5.0 + row}, "sold") for row in range(14)] + [({}, "kept")] * 6
    assert nltkclf.accuracy(train(kind, examples), examples) == 1


def test_weights_are_shown_in_the_quantitys_own_unit():
    model = train("Maxent", readings(unit=50))
    rise = model.scores({"signal": 8.0})[1] - model.scores({"signal": 7.0})[1]
    assert model.feature_weights(1)["signal", True] == pytest.approx(rise)


@pytest.mark.parametrize(("unit", "zero"), [(1e90, 0), (1e6, 0), (10, 1.7e9), (1, 2000)])
def test_maxent_converges_on_the_numbers_as_they_are(unit, zero):
    examples = readings(unit, zero)
    model = train("Maxent", examples, gaussian_prior_sigma=1)
    assert model.converged
    assert nltkclf.accuracy(model, examples) == 1


@pytest.mark.parametrize("width", [3, 20])
def test_one_vector_scores_as_a_batch_does(width):
    vectors = np.random.default_rng(0).normal(5, 3, (30, width))
    examples = [(dict(enumerate(vector)), row % 3) for row, vector in enumerate(vectors)]
    model = train("SVM", examples)
    singly = [list(model.scores(featureset).values()) for featureset, _ in examples]
    assert model.score_table(fs for fs, _ in examples) == pytest.approx(np.array(singly))
