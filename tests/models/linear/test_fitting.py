"""The shared optimiser, against numerical gradients and scikit-learn's optima."""

import sys

import numpy as np
import pytest
import tqdm
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

import nltkclf
from nltkclf.models.linear.columns import merge_twins
from nltkclf.models.linear.condensed import Condensed
from nltkclf.models.linear.fitting import fit_linear
from nltkclf.models.linear.losses import Logistic, Softmax, SquaredHinge, Targets
from tests.samples import documents

EXACT = {"tolerance": 1e-13}
LOSSES = ["squared_hinge", "log"]


def problem(labels, rows=80, columns=25):
    """Counts with a signal, with some columns twice and many rows twice."""
    rng = np.random.default_rng(labels)
    y = np.arange(rows) % labels
    table = rng.poisson(rng.gamma(0.5, 0.5, (labels, columns))[y]).astype(float)
    table = np.hstack([table, table[:, :3]])
    again = np.r_[:rows, : rows // 2]
    return sparse.csr_array(table[again]), y[again]


def reference(loss, **options):
    if loss == "log":
        return LogisticRegression(tol=1e-10, solver="newton-cg", **options)
    return LinearSVC(tol=1e-10, dual=False, max_iter=10_000, **options)


def decisions(fit, matrix, loss):
    """The scores as scikit-learn gives them."""
    scores = matrix @ fit.weights + fit.bias
    if scores.shape[1] == 2:
        return scores[:, 1] * (2 if loss == "log" else 1)
    return scores - scores.mean(axis=1, keepdims=True) * (loss == "log")


@pytest.mark.parametrize("size", [1, 40])
@pytest.mark.parametrize("kind", [SquaredHinge, Logistic, Softmax])
def test_derivatives_equal_differences(kind, size):
    rng = np.random.default_rng(0)
    targets = Targets(rng.integers(4, size=(30, 1)) == np.arange(4), rng.uniform(0.5, 2, 30))
    scores, change, step = size * rng.normal(size=(30, 4)), rng.normal(size=(30, 4)), 1e-5
    before, here, after = (kind(scores + t * change, targets) for t in (-step, 0, step))
    assert np.vdot(here.slope, change) == pytest.approx((after.value - before.value) / (2 * step))
    bend = np.vdot(after.slope - before.slope, change) / (2 * step)
    assert here.curvature_along(change) == pytest.approx(bend, rel=1e-5)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("labels", [2, 5])
@pytest.mark.parametrize("loss", LOSSES)
def test_reaches_scikit_learns_optimum(loss, labels, bias):
    matrix, y = problem(labels)
    fit = fit_linear(matrix, y, labels, loss=loss, C=0.7, bias=bias, **EXACT)
    theirs = reference(loss, C=0.7, fit_intercept=bias).fit(matrix, y)
    assert fit.converged
    assert decisions(fit, matrix, loss) == pytest.approx(theirs.decision_function(matrix), abs=1e-4)


@pytest.mark.parametrize("loss", LOSSES)
def test_class_weights_weigh_the_examples(loss):
    (matrix, y), weights = problem(3), np.array([5, 1, 0.2])
    fit = fit_linear(matrix, y, 3, loss=loss, class_weights=weights, **EXACT)
    theirs = reference(loss).fit(matrix, y, sample_weight=weights[y])
    assert decisions(fit, matrix, loss) == pytest.approx(theirs.decision_function(matrix), abs=1e-4)


@pytest.mark.parametrize("loss", LOSSES)
def test_single_precision_comes_close_on_a_large_problem(loss):
    matrix, y = problem(20, rows=600, columns=60)
    rough, exact = (fit_linear(matrix, y, 20, loss=loss, tolerance=t) for t in (1e-5, 1e-9))
    assert np.abs(decisions(rough, matrix, loss) - decisions(exact, matrix, loss)).mean() < 0.02


def test_scales_are_as_if_each_labels_columns_were_multiplied():
    matrix, y = problem(3)
    scales = np.random.default_rng(0).normal(size=(matrix.shape[1], 3))
    scales[4] = 0
    fit = fit_linear(matrix, y, 3, scales=scales, **EXACT)
    for label in range(3):
        theirs = reference("svm").fit(matrix.toarray() * scales[:, label], y == label)
        assert fit.weights[:, label] == pytest.approx(theirs.coef_[0] * scales[:, label], abs=1e-4)


@pytest.mark.parametrize("loss", LOSSES)
def test_a_table_of_labels_is_a_problem_for_each_even_in_blocks(loss, monkeypatch):
    monkeypatch.setattr("nltkclf.models.linear.fitting.CELLS", 0)
    matrix, _ = problem(2)
    table = np.random.default_rng(0).random((matrix.shape[0], 20)) < np.linspace(0.1, 0.6, 20)
    fit = fit_linear(matrix, table, 20, loss=loss, **EXACT)
    for label in (0, 7, 19):
        theirs = reference(loss).fit(matrix, table[:, label])
        assert fit.weights[:, label] == pytest.approx(theirs.coef_[0], abs=1e-4)


def test_the_order_of_columns_changes_no_bit():
    matrix, y = problem(20, rows=600, columns=60)
    order = np.random.default_rng(0).permutation(matrix.shape[1])
    fit, shuffled = (fit_linear(columns, y, 20) for columns in (matrix, matrix[:, order]))
    assert np.array_equal(fit.weights[order], shuffled.weights)


@pytest.mark.parametrize(
    "table",
    [
        [[1e20, 1e20], [1, 0], [0, 1]],
        [[1, 1], [1e-20, 2e-20]],
        [[1e9, np.nextafter(1e9, 0)], [1e9, 1e9]],
        [[1, -1], [-1, 1], [2, 2]],
    ],
)
def test_only_equal_columns_and_rows_are_merged(table):
    table = np.array(table, float)
    assert merge_twins(sparse.csr_array(np.hstack([table, table]))).sizes.tolist() == [2, 2]
    rows = sparse.csr_array(np.vstack([table.T, table.T]) / 2.0**70)
    assert len(Condensed(rows, np.ones((4, 1), bool), is_rough=False).rows) == 2


def test_a_nearly_hard_margin_on_wide_data_is_reached():
    matrix, y = problem(2, rows=60, columns=600)
    fit = fit_linear(matrix, y, 2, C=10, tolerance=1e-9)
    theirs = reference("squared_hinge", C=10).fit(matrix, y)
    assert fit.converged
    assert fit.weights[:, 1] == pytest.approx(theirs.coef_[0], abs=1e-4)


@pytest.mark.parametrize("is_terminal", [True, False])
@pytest.mark.parametrize("kind", ["Maxent", "Perceptron", "NeuralNet"])
def test_progress_shows_on_a_terminal_only(kind, is_terminal, monkeypatch, capsys):
    bar = tqdm.tqdm
    monkeypatch.setattr(tqdm, "tqdm", lambda *args, **kw: bar(*args, **{**kw, "delay": 0}))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    getattr(nltkclf, f"{kind}Classifier").train(documents(0))
    assert ("Training" in capsys.readouterr().err) == is_terminal
