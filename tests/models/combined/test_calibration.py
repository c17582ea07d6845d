from functools import partial

import nltk
import numpy as np
import pytest

import nltkclf
from corpora_scripts.text_accuracy import calibration_error
from nltkclf import DataWarning, NaiveBayesClassifier, SVMClassifier, calibrate, features
from nltkclf.core.distribution import log_softmax
from nltkclf.models.combined.temperature import fit_slopes
from tests.samples import documents
from tests.text.samples import stories


def echoed(seed, rows):
    """Each word five times under different names, which Naive Bayes takes for five witnesses."""
    made = documents(seed, rows, "abc", length=2)
    return [({(word, n): True for word in bag for n in range(5)}, label) for bag, label in made]


TRAIN, HELD_OUT, TEST = echoed(0, 300), echoed(1, 600), echoed(2, 1500)


def error_of(model):
    answers = model.prob_classify_many([featureset for featureset, _ in TEST])
    is_right = np.array([answer.max() == label for answer, (_, label) in zip(answers, TEST)])
    return calibration_error(np.array([answer.prob(answer.max()) for answer in answers]), is_right)


@pytest.mark.parametrize(
    "trainer",
    [
        SVMClassifier.train,
        nltkclf.PerceptronClassifier.train,
        NaiveBayesClassifier.train,
        partial(NaiveBayesClassifier.train, alpha=0),
        nltk.NaiveBayesClassifier.train,
    ],
)
def test_probabilities_become_honest(trainer):
    assert error_of(calibrate(trainer(TRAIN), iter(HELD_OUT))) < 0.07


def test_naive_bayes_needs_it():
    assert error_of(NaiveBayesClassifier.train(TRAIN)) > 0.15


def test_a_model_that_gives_only_labels_is_as_sure_as_it_is_right():
    tree = nltk.DecisionTreeClassifier.train(TRAIN[:30], depth_cutoff=3)
    answer = calibrate(tree, HELD_OUT, keep_labels=True).prob_classify({})
    assert answer.prob(answer.max()) == pytest.approx(
        nltk.classify.accuracy(tree, HELD_OUT), abs=0.01
    )


def test_known_slopes_and_offsets_are_found():
    rng = np.random.default_rng(0)
    tables = rng.normal(size=(2, 8000, 3))
    logs = log_softmax(2 * tables[0] + 0.5 * tables[1] + [1, 0, -1])
    y = (logs + rng.gumbel(size=logs.shape)).argmax(axis=1)
    slopes, offsets = fit_slopes(tables, y, np.ones(2), doubt=3, offsets=True)
    assert [*slopes, *offsets] == pytest.approx([2, 0.5, 1, 0, -1], abs=0.1)


def test_offsets_move_decisions_unless_labels_are_kept():
    model, inputs = SVMClassifier.train(TRAIN), [featureset for featureset, _ in TEST]
    mostly_a = [example for at, example in enumerate(HELD_OUT) if example[1] == "a" or at < 60]
    before = model.classify_many(inputs)
    assert calibrate(model, mostly_a).classify_many(inputs).count("a") > before.count("a")
    assert calibrate(model, mostly_a, keep_labels=True).classify_many(inputs) == before


def test_a_few_easy_examples_do_not_make_it_certain():
    model = SVMClassifier.train([({"a": True}, 0), ({"b": True}, 1)])
    honest = calibrate(model, [({"a": True}, 0), ({"b": True}, 1)] * 2)
    assert 0.6 < honest.prob_classify({"a": True}).prob(0) < 0.95


def test_sets_of_labels(tmp_path):
    train, held_out = ([(features.presence(x.split()), y) for x, y in stories(s)] for s in (0, 1))
    model = nltkclf.OneVsRestClassifier.train(train, SVMClassifier.train)
    with pytest.raises(NotImplementedError, match="calibrate"):
        model.prob_classify({})
    nltkclf.save(calibrate(model, held_out), tmp_path / "model")
    honest = nltkclf.load(tmp_path / "model")
    assert honest.prob_classify({"oil": True, "ship": True}).prob({"OIL", "SHIP"}) > 0.9
    assert honest.explain({"oil": True}).label == {"OIL"}


def test_slips():
    model = SVMClassifier.train(TRAIN)
    for arguments, message in [
        ((HELD_OUT, model), "must be a trained classifier"),
        ((model, []), "no held-out examples"),
        ((model, [({}, "x")]), "same labels"),
        ((model, HELD_OUT[::3]), "one label"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            calibrate(*arguments)
    with pytest.warns(DataWarning, match="trained on these"):
        calibrate(model, TRAIN)
