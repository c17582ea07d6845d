import json
import math
import random

import nltk
import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer

from nltkclf import Example, NaiveBayesClassifier, SVMClassifier
from nltkclf.evaluation import evaluate
from nltkclf.evaluation.metrics import accuracy_interval
from tests.evaluation.canned import result_of, result_with
from tests.samples import documents, mixed


def assert_scores_agree(result, gold, predictions):
    scikit = metrics.precision_recall_fscore_support
    assert result.accuracy == pytest.approx(metrics.accuracy_score(gold, predictions))
    expected = np.transpose(scikit(gold, predictions, zero_division=0))
    np.testing.assert_allclose(list(result.per_label.values()), expected)
    for mean in ("macro", "micro"):
        expected = scikit(gold, predictions, average=mean, zero_division=0)[:3]
        assert getattr(result, mean)[:3] == pytest.approx(expected)
        assert result.score(f"{mean}_f") == pytest.approx(expected[2])


@pytest.mark.parametrize("seed", range(3))
def test_metrics_agree_with_scikit_learn(seed):
    rng = random.Random(seed)
    gold, predictions = rng.choices("abcde", k=40), rng.choices("bcdef", k=40)
    result = result_of(gold, predictions)
    assert_scores_agree(result, gold, predictions)
    assert (
        result.confusion.matrix().tolist() == metrics.confusion_matrix(gold, predictions).tolist()
    )
    assert result.baseline == max(map(gold.count, gold)) / 40
    assert result.score(metrics.cohen_kappa_score) == metrics.cohen_kappa_score(gold, predictions)


@pytest.mark.parametrize("kind", [set, frozenset, list])
def test_multi_label_metrics_agree_with_scikit_learn(kind):
    rng = random.Random(0)
    sides = [[kind(rng.sample("abcd", rng.randrange(3))) for _ in range(60)] for _ in "gp"]
    result = result_of(*sides)
    assert_scores_agree(result, *map(MultiLabelBinarizer().fit_transform, sides))
    assert "Micro F" in str(result)
    assert json.loads(json.dumps(result.to_dict()))["micro"]["f"] == result.micro.f


def test_a_single_answer_counts_as_a_set_of_one():
    assert result_of([{"ab"}, {"ab", "c"}], ["ab", "c"]).micro[:2] == (1, 2 / 3)


@pytest.mark.parametrize("model", [NaiveBayesClassifier, nltk.NaiveBayesClassifier])
def test_log_loss_agrees_with_scikit_learn(model):
    classifier, test = model.train(mixed(1)), [*mixed(1, rows=60)[30:], ({}, "unseen")]
    labels = sorted({label for _, label in test})
    table = [list(map(classifier.prob_classify(one).prob, labels)) for one, _ in test]
    expected = metrics.log_loss([label for _, label in test], table)
    assert evaluate(classifier, test).log_loss == pytest.approx(expected)


def test_the_interval_is_wilsons():
    for right, total in [(0, 5), (5, 5), (81, 100), (1, 1)]:
        expected = stats.binomtest(right, total).proportion_ci(method="wilson")
        assert accuracy_interval(np.arange(total) < right) == pytest.approx(expected)


@pytest.mark.parametrize(("truth", "size"), [(0.5, 40), (0.8, 200), (0.97, 100)])
def test_the_interval_covers_at_its_rate(truth, size):
    draws = np.random.default_rng(0).random((1000, size)) < truth
    covered = [low <= truth <= high for low, high in map(accuracy_interval, draws)]
    assert 0.93 < np.mean(covered) < 0.98


def test_the_interval_covers_when_examples_come_in_groups():
    rng, groups = np.random.default_rng(0), np.arange(600) // 20
    draws = rng.random((600, 600)) < rng.beta(3, 1, (600, 30))[:, groups]

    def coverage(groups):
        intervals = (accuracy_interval(correct, groups) for correct in draws)
        return np.mean([low <= 0.75 <= high for low, high in intervals])

    assert coverage(None) < 0.75
    assert 0.92 < coverage(groups) < 0.98
    assert result_with(draws[0], groups=groups).interval == accuracy_interval(draws[0], groups)


def test_labels_of_any_type_print_and_convert():
    labels = [1, "b", None, ("x", 2), np.int64(7)]
    result = result_of(labels, labels[::-1])
    assert result.labels == labels
    assert result.confusion["b", ("x", 2)] == 1
    assert json.loads(json.dumps(result.to_dict()))["confusion"]["1"] == {"7": 1}
    assert "('x', 2)" in str(result)


@pytest.mark.parametrize("count", [2, 12, 200])
def test_the_report_fits_a_terminal_and_keeps_text_as_text(count):
    labels = [f"<script>\x1b[2J{'long' * 30}{number}" for number in range(count)]
    result = result_of(labels * 3, labels * 2 + labels[::-1])
    lines = str(result).splitlines()
    assert len(lines) < 50
    assert max(map(len, lines)) <= 100
    assert "\x1b" not in str(result) + str(result.mistakes())
    for record in (result, result.confusion, result.mistakes()):
        assert "<script>" not in record._repr_html_()
        assert "&lt;script" in record._repr_html_()


def noisy_test_set():
    rng = random.Random(0)
    examples = enumerate(documents(1, labels="abc"))
    return [Example(one, rng.choice("abc"), f"id{at}", f"text {at}") for at, (one, _) in examples]


@pytest.mark.parametrize("model", [NaiveBayesClassifier, nltk.NaiveBayesClassifier])
def test_mistakes_come_most_confident_first(model):
    classifier, test = model.train(documents(0, labels="abc")), noisy_test_set()
    result = evaluate(classifier, test)
    mistakes = result.mistakes()
    assert len(mistakes) == round(len(test) * (1 - result.accuracy))
    for one in mistakes:
        assert (one.id, one.text) == (f"id{one.position}", f"text {one.position}")
        assert one.gold == test[one.position][1] != one.predicted == classifier.classify(one.input)
        assert math.isclose(one.confidence, classifier.prob_classify(one.input).prob(one.predicted))
    confidences = [one.confidence for one in mistakes]
    assert confidences == sorted(confidences, reverse=True)
    assert list(result.mistakes(3)) == list(mistakes[:3])
    pair = [one for one in mistakes if (one.gold, one.predicted) == ("a", "b")]
    assert list(result.mistakes(gold="a", predicted="b")) == pair != []
    with pytest.raises(ValueError, match="Unknown label 'z'"):
        result.mistakes(gold="z")


def test_without_probabilities_the_margin_ranks_mistakes():
    classifier = SVMClassifier.train(documents(0, labels="abc"))
    result = evaluate(classifier, noisy_test_set())
    assert result.log_loss is None
    worst = result.mistakes()[0]
    _, second, first = sorted(classifier.scores(worst.input).values())
    assert worst.confidence == pytest.approx(first - second)


def test_multi_label_mistakes_filter_by_missed_and_spurious_labels():
    result = result_of([{"a", "b"}, {"a"}, {"b"}], [{"b"}, {"a", "b"}, {"b"}])
    assert [one.id for one in result.mistakes(gold="a")] == [0]
    assert [one.id for one in result.mistakes(predicted="b")] == [1]


def test_a_subset_has_its_own_report():
    result = result_of("aabb", "abbb")
    assert result.subset([1, 2]).predictions == ["b", "b"]
    assert result.subset([True, True, False, False]).accuracy == 0.5
    with pytest.raises(ValueError, match="no examples"):
        result.subset([False] * 4)


def test_multi_label_confusions_pair_the_missed_with_the_spurious():
    confusion = result_of([{"a", "b"}, {"a"}, {"c"}], [{"b", "c"}, set(), {"a", "c"}]).confusion
    expected = {"a": {"c": 1, "(none)": 1}, "b": {"b": 1}, "c": {"c": 1}, "(none)": {"a": 1}}
    assert confusion.to_dict() == expected
