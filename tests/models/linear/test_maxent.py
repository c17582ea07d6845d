import math
import random
import warnings

import nltk
import numpy as np
import pytest
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from nltkclf import ConvergenceWarning, MaxentClassifier, corpora
from tests.samples import documents

THREE = documents(0, labels="abc")


def log_likelihood(model, examples):
    return np.mean([math.log(model.prob_classify(fs).prob(label)) for fs, label in examples])


@pytest.mark.parametrize(("labels", "C"), [("ab", 0.5), ("abc", 0.25)])
def test_sigma_is_the_prior_of_each_weight(labels, C):
    examples = documents(1, labels=labels)
    featuresets, y = zip(*examples)
    matrix = DictVectorizer(sparse=False).fit_transform(featuresets)
    expected = LogisticRegression(C=C, tol=1e-10).fit(matrix, y).predict_proba(matrix)
    for options in {"gaussian_prior_sigma": 0.5}, {"C": C}:
        model = MaxentClassifier.train(examples, **options)
        assert model.probability_table(featuresets) == pytest.approx(expected, abs=1e-4)


def test_with_no_prior_it_agrees_with_nltk_and_the_observed_shares():
    shares = {"x": "aaab", "y": "abbc", "z": "aabbcccc"}
    examples = [({"f": value}, label) for value, labels in shares.items() for label in labels]
    examples.append(({"f": "x"}, "c"))
    ours = MaxentClassifier.train(examples, gaussian_prior_sigma=0)
    theirs = nltk.MaxentClassifier.train(examples, trace=0, max_iter=10)
    for value, share in ("x", 0.6), ("y", 0.25), ("z", 0.25):
        for model in ours, theirs:
            assert model.prob_classify({"f": value}).prob("a") == pytest.approx(share, abs=1e-4)


def test_with_no_prior_separable_data_stays_finite():
    model = MaxentClassifier.train(THREE, gaussian_prior_sigma=0)
    assert np.isfinite(model.weights()).all()
    assert log_likelihood(model, THREE) > -1e-4


@pytest.mark.parametrize("length", [300, 1024, 5000])
def test_long_documents_converge(length):
    rng = random.Random(0)
    examples = [
        ({**dict.fromkeys(rng.sample(range(2 * length), length), True), label: True}, label)
        for label in "ab" * 10
    ]
    model = MaxentClassifier.train(examples)
    assert model.converged
    assert log_likelihood(model, examples) > math.log(0.7)


def test_the_bias_knows_the_shares():
    examples = [({"seen": True}, label) for label in "aaaaaaaaab"]
    assert MaxentClassifier.train(examples).prob_classify({}).prob("a") == pytest.approx(0.9, 0.01)
    assert MaxentClassifier.train(examples, bias=False).prob_classify({}).prob("a") == 0.5


def test_max_iter_is_the_number_of_steps_and_stopping_short_is_said(capsys):
    with pytest.warns(ConvergenceWarning, match="after 10 steps"):
        model = MaxentClassifier.train(THREE, trace=3, max_iter=10, C=100)
    assert (model.iterations, model.converged) == (10, False)
    header, *steps = capsys.readouterr().out.splitlines()
    assert "Log Likelihood" in header
    assert [int(step.split()[0]) for step in steps] == list(range(11))
    assert float(steps[-1].split()[1]) == pytest.approx(log_likelihood(model, THREE), abs=1e-5)


def test_it_is_silent_by_default(capsys):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        MaxentClassifier.train(THREE)
    assert capsys.readouterr() == ("", "")


def test_the_likelihood_cutoffs_stop_it_early():
    full = MaxentClassifier.train(THREE, C=100)
    for min_ll in (-0.2, 0.2):
        model = MaxentClassifier.train(THREE, C=100, min_ll=min_ll)
        assert -0.2 <= log_likelihood(model, THREE) < log_likelihood(full, THREE)
    assert 1 < MaxentClassifier.train(THREE, C=100, min_lldelta=0.05).iterations < full.iterations


def test_the_accuracy_cutoffs_stop_it_early():
    full = MaxentClassifier.train(THREE, C=100)
    model = MaxentClassifier.train(THREE, C=100, max_acc=0.9)
    assert nltk.classify.accuracy(model, THREE) >= 0.9
    assert model.iterations < full.iterations
    assert 1 < MaxentClassifier.train(THREE, C=100, min_accdelta=0.01).iterations < full.iterations


def test_a_cutoff_that_the_bias_alone_meets_still_learns_the_features():
    examples = [({"x": True}, "a")] * 9 + [({"y": True}, "b")]
    for cutoff in {"min_ll": -0.5}, {"max_acc": 0.8}:
        assert MaxentClassifier.train(examples, **cutoff).classify({"y": True}) == "b"


def test_count_cutoff_leaves_rare_features_out():
    examples = [({"often": True}, "a")] * 3 + [({"rare": True}, "b")] * 2
    model = MaxentClassifier.train(examples, count_cutoff=3)
    assert list(model.feature_weights()) == [("often", True)]
    assert model.explain({"rare": True}).ignored == [("rare", True)]
    nothing_left = MaxentClassifier.train(examples, count_cutoff=9)
    assert nothing_left.prob_classify({"rare": True}).prob("a") == pytest.approx(0.6)


@pytest.mark.parametrize("algorithm", ["GIS", "iis", "megam", "TADM"])
def test_every_algorithm_fits_the_same_model(algorithm):
    model = MaxentClassifier.train(THREE, algorithm, 0)
    assert np.array_equal(model.weights(), MaxentClassifier.train(THREE).weights())


def test_labels_may_list_more_than_was_seen():
    model = MaxentClassifier.train(THREE, labels=["z", *"abc"])
    assert model.labels() == [*"abc", "z"]
    assert all(0 < model.prob_classify(fs).prob("z") < 0.02 for fs, _ in THREE)
    assert all(one.counts["z"] == 0 for one in model.informative_features())


def test_weights_are_base_two_and_reproduce_the_probabilities():
    model, (day, _) = MaxentClassifier.train(corpora.weather()), corpora.weather()[0]
    totals = dict.fromkeys(model.labels(), 0)
    for (name, value, label), weight in zip(model.joint_features(), model.weights(), strict=True):
        totals[label] += weight * (name is None or day[name] == value)
    probability = 2 ** totals["yes"] / sum(2**total for total in totals.values())
    assert probability == pytest.approx(model.prob_classify(day).prob("yes"))


@pytest.mark.parametrize(("show", "sign"), [("pos", 1), ("neg", -1)])
def test_show_picks_weights_by_sign(show, sign, capsys):
    model = MaxentClassifier.train(THREE)
    model.show_most_informative_features(4, show=show)
    shown = [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines()[2:]]
    every = [sign * w for label in "abc" for w in model.feature_weights(label).values()]
    assert [sign * weight for weight in shown] == pytest.approx(sorted(every)[:-5:-1], rel=1e-3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoding": object()}, "encoding= is not supported"),
        ({"algorithm": "newton"}, "algorithm= must be one of"),
        ({"labels": ["a", "b"]}, "label 'c'"),
        ({"labels": "abc"}, "list of labels"),
        ({"gaussian_prior_sigma": -1}, "gaussian_prior_sigma= must be"),
        ({"gaussian_prior_sigma": 1, "C": 1}, "only one"),
        ({"max_iter": 0}, "max_iter= must be"),
        ({"min_ll": "low"}, "min_ll= must be"),
        ({"max_acc": "high"}, "max_acc= must be"),
        ({"bernoulli": True}, "bernoulli"),
    ],
)
def test_what_it_cannot_do_is_refused(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        MaxentClassifier.train(THREE, **options)
