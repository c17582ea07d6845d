"""The SVM and NBSVM, and the options that they share with maxent."""

from itertools import product

import numpy as np
import pytest
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from nltkclf import (
    ConvergenceWarning,
    MaxentClassifier,
    NBSVMClassifier,
    PerceptronClassifier,
    SVMClassifier,
    corpora,
)
from tests.samples import documents

FITTED = pytest.mark.parametrize("kind", [MaxentClassifier, SVMClassifier, NBSVMClassifier])


def as_arrays(examples):
    featuresets, y = zip(*examples)
    return featuresets, DictVectorizer(sparse=False).fit_transform(featuresets), np.array(y)


def test_the_svm_is_scikit_learns_given_a_c():
    examples = documents(0, labels="abc")
    featuresets, matrix, y = as_arrays(examples)
    expected = LinearSVC(C=0.3, tol=1e-10, dual=False).fit(matrix, y).decision_function(matrix)
    scores = SVMClassifier.train(examples, C=0.3).score_table(featuresets)
    assert scores == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("labels", ["ab", "abc"])
def test_nbsvm_is_the_papers(labels):
    examples = documents(0, labels=labels)
    featuresets, counts, y = as_arrays(examples)
    model = NBSVMClassifier.train(examples, C=1, alpha=0.5, beta=0.3, bias=False)
    present = counts > 0
    for label, scores in zip(labels, model.score_table(featuresets).T):
        p, q = 0.5 + present[y == label].sum(axis=0), 0.5 + present[y != label].sum(axis=0)
        r = np.log((p / p.sum()) / (q / q.sum()))
        svm = LinearSVC(fit_intercept=False, tol=1e-10, dual=False).fit(present * r, y == label)
        w = 0.7 * np.abs(svm.coef_).mean() + 0.3 * svm.coef_[0]
        assert scores == pytest.approx((present * r) @ w, abs=1e-3)


@FITTED
def test_class_weights_move_a_doubtful_case(kind):
    examples = [({"both": True}, "rare")] * 3 + [({"both": True}, "common")] * 6
    examples += [({"other": True}, "common")] * 30

    def verdict(**options):
        extra = {"beta": 1} if kind is NBSVMClassifier else {}
        return kind.train(examples, **options, **extra).classify({"both": True})

    assert verdict() == "common"
    assert verdict(class_weight="balanced") == verdict(class_weight={"rare": 10}) == "rare"


def test_class_weights_move_nbsvm_with_its_default_mixture():
    examples = documents(0, rows=200, length=3)
    featuresets = [featureset for featureset, _ in examples]
    shares = [
        NBSVMClassifier.train(examples, class_weight={"pos": weight})
        .classify_many(featuresets)
        .count("pos")
        for weight in (0.1, 1, 10)
    ]
    assert shares[0] < shares[1] < shares[2]


@FITTED
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"C": 0}, "C= must be"),
        ({"class_weight": "even"}, "balanced"),
        ({"class_weight": {"spam": 2}}, "Unknown label 'spam'"),
        ({"class_weight": {"pos": -1}}, r"class_weight\['pos'\]"),
        ({"bias": "no"}, "bias= must be"),
        ({"tolerance": 0}, "tolerance= must be"),
    ],
)
def test_bad_options_are_named(kind, options, message):
    with pytest.raises(ValueError, match=message):
        kind.train(documents(0), **options)


@FITTED
def test_running_out_of_steps_is_said(kind):
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        kind.train(documents(0), max_iter=1)


@FITTED
@pytest.mark.filterwarnings("ignore:Training had not converged")
@pytest.mark.parametrize("C", [1e-300, 1e300])
def test_any_c_gives_finite_scores(kind, C):
    examples = documents(0, labels="abc")
    assert np.isfinite(kind.train(examples, C=C).score_table(fs for fs, _ in examples)).all()


@FITTED
def test_a_label_may_weigh_nothing(kind):
    examples = [({"both": True}, "rare")] * 3 + [({"both": True}, "common")] * 6
    assert kind.train(examples, class_weight={"common": 0}).classify({"both": True}) == "rare"


@pytest.mark.parametrize("kind", [MaxentClassifier, SVMClassifier, PerceptronClassifier])
def test_the_defaults_fit_a_classroom_table(kind):
    conjunction = [(dict(zip("pqr", row)), all(row)) for row in product([False, True], repeat=3)]
    one_clue = [(dict.fromkeys([*range(20), f"w{row}"], True), row < 2) for row in range(10)]
    for examples in conjunction, one_clue:
        featuresets, labels = map(list, zip(*examples))
        assert kind.train(examples).classify_many(featuresets) == labels


@pytest.mark.parametrize("kind", [*FITTED.args[1], PerceptronClassifier])
def test_a_job_too_large_for_the_memory_is_refused(kind, monkeypatch):
    monkeypatch.setattr("nltkclf.models.linear.design._memory", lambda: 1e6)
    with pytest.raises(ValueError, match=r"300 labels, 600 features .* fewer labels"):
        kind.train([({row: True}, row // 2) for row in range(600)])


def test_nbsvm_knows_which_label_is_commoner_as_naive_bayes_does():
    days = corpora.weather()
    model = NBSVMClassifier.train(days)
    assert sum(model.classify(day) == label for day, label in days) == 13
    assert NBSVMClassifier.train(days, beta=0).classify({}) == "yes"


def test_nbsvm_counts_false_as_a_value():
    examples = [({"p": truth, "q": truth}, truth) for truth in (True, True, False)]
    model = NBSVMClassifier.train(examples)
    assert model.classify_many(featureset for featureset, _ in examples) == [True, True, False]
