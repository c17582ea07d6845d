import json
from itertools import product

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score

from nltkclf import Example, NaiveBayesClassifier, corpora, features
from nltkclf.evaluation import (
    Comparison,
    binomial_test,
    cross_validate,
    evaluate,
    mcnemar,
    paired_bootstrap,
    split,
)
from nltkclf.evaluation.significance import holm
from tests.evaluation.canned import result_of, result_with
from tests.samples import documents


def disagreeing(only_a, only_b):
    a = [True] * only_a + [False] * only_b + [True, False] * 5
    return result_with(a), result_with([not one for one in a[:-10]] + a[-10:])


def test_mcnemar_gives_the_known_answer():
    test = mcnemar(*disagreeing(65, 102))
    assert (test.only_a, test.only_b, test.significant) == (65, 102, True)
    assert test.p_value == pytest.approx(0.00518488, abs=1e-8)
    assert "p = 0.00518" in str(test)
    assert mcnemar(*disagreeing(0, 0)).p_value == 1


@pytest.mark.parametrize(("a", "b"), [(0, 1), (0, 9), (4, 4), (12, 3), (900, 1400)])
def test_mcnemar_agrees_with_scipy(a, b):
    assert mcnemar(*disagreeing(a, b)).p_value == pytest.approx(stats.binomtest(a, a + b).pvalue)


@pytest.mark.parametrize("seed", range(4))
def test_with_groups_mcnemar_flips_a_coin_per_group(seed):
    rng = np.random.default_rng(seed)
    groups, (a, b) = rng.integers(9, size=40), rng.random((2, 40)) < [[0.8], [0.5]]
    leads = np.bincount(groups, a * 1 - b)
    totals = np.array(list(product([-1, 1], repeat=len(leads)))) @ leads
    test = mcnemar(result_with(a), result_with(b, groups=groups))
    assert test.p_value == pytest.approx(np.mean(abs(totals) >= abs(leads.sum())))


def test_mcnemar_keeps_its_level_and_has_power():
    rng = np.random.default_rng(0)

    def alarms(lead, trials):
        pairs = rng.random((trials, 2, 200)) < [[0.7 + lead], [0.7]]
        return np.mean([mcnemar(*map(result_with, pair.tolist())).significant for pair in pairs])

    assert 0.015 < alarms(0, 400) < 0.06
    assert alarms(0.2, 30) > 0.9


def test_a_comparison_of_equals_keeps_its_level():
    draws = np.random.default_rng(0).random((200, 5, 120)) < 0.6
    tables = (Comparison(dict(enumerate(map(result_with, one.tolist())))).rows for one in draws)
    assert np.mean([any(row.significant for row in rows) for rows in tables]) <= 0.05


def test_holm():
    assert holm([0.04, 0.001, 0.9, 0.03]) == pytest.approx([0.09, 0.004, 0.9, 0.09])
    assert holm([]) == []


@pytest.mark.parametrize("alternative", ["two-sided", "greater", "less"])
def test_the_binomial_test_agrees_with_scipy(alternative):
    test = binomial_test(result_with(np.arange(90) < 78), 0.8, alternative=alternative)
    assert test.p_value == stats.binomtest(78, 90, 0.8, alternative).pvalue
    assert json.loads(json.dumps(test.to_dict()))["correct"] == 78
    assert "78 of 90" in str(test)


def test_the_binomial_test_refuses_percentages_and_groups():
    with pytest.raises(ValueError, match="at most 1"):
        binomial_test(result_with([1, 0]), 80)
    with pytest.raises(ValueError, match="independent"):
        binomial_test(result_with([1, 0], groups=[1, 1]), 0.8)


def test_the_bootstrap_agrees_with_scipy():
    a, b = np.random.default_rng(0).random((2, 400)) < [[0.8], [0.72]]
    results = result_with(a), result_with(b)
    test = paired_bootstrap(*results)
    theirs = stats.bootstrap([a * 1.0 - b], np.mean, n_resamples=2000, random_state=0)
    assert test.difference == pytest.approx(a.mean() - b.mean())
    assert test.interval == pytest.approx(theirs.confidence_interval, abs=0.01)
    precise = paired_bootstrap(*results, resamples=50_000)
    z = (abs(a.sum() - b.sum()) - 0.5) / np.sqrt(400 * np.var(a * 1.0 - b))
    assert precise.p_value == pytest.approx(2 * stats.norm.sf(z), abs=0.01)
    assert test == paired_bootstrap(*results) != paired_bootstrap(*results, seed=1)
    assert paired_bootstrap(results[0], results[0]).p_value == 1


def test_the_bootstrap_covers_and_keeps_its_level():
    draws = np.random.default_rng(0).random((300, 2, 150)) < 0.7
    tests = [paired_bootstrap(*map(result_with, two.tolist()), resamples=300) for two in draws]
    assert 0.92 < np.mean([test.interval.low <= 0 <= test.interval.high for test in tests]) < 0.99
    assert np.mean([test.significant for test in tests]) < 0.07


def test_the_bootstrap_takes_any_metric():
    gold, a, b = np.random.default_rng(0).integers(4, size=(3, 30)).tolist()
    # With groups, both metrics see the very same resamples.
    results = [result_of(gold, one, groups=np.arange(30) // 2) for one in (a, b)]
    named = paired_bootstrap(*results, "macro_f", resamples=15)
    own = paired_bootstrap(*results, lambda g, p: f1_score(g, p, average="macro"), resamples=15)
    assert [*own.interval, own.p_value] == pytest.approx([*named.interval, named.p_value])
    with pytest.raises(ValueError, match="'macro_f'"):
        paired_bootstrap(*results, "f1")


@pytest.mark.parametrize("test", [mcnemar, paired_bootstrap])
def test_results_from_different_examples_are_refused(test):
    classifier = NaiveBayesClassifier.train(documents(0))
    first = documents(1)

    def with_ids(prefix):
        return [Example(*one, id=f"{prefix}{at}") for at, one in enumerate(first)]

    for a, b, reason in [
        (first, first[:-2], "one has 40 examples and the other 38"),
        (first, first[::-1], "example 0 has the label"),
        (first, documents(2), "inputs do not match"),
        (with_ids("a"), with_ids("b"), "example 0 is 'a0' in one and 'b0'"),
    ]:
        with pytest.raises(ValueError, match=reason):
            test(evaluate(classifier, a), evaluate(classifier, b))
    with pytest.raises(TypeError, match="result of evaluate"):
        test(0.8, 0.7)


def test_other_features_of_the_same_examples_are_accepted():
    _, names = split(corpora.names(), 200)
    extractors = [features.name_features, lambda n: {"last_letter": n[-1]}, features.char_ngrams]
    views = ([(extract(name), gender) for name, gender in names] for extract in extractors)
    first, *others = (cross_validate(NaiveBayesClassifier.train, view, 2) for view in views)
    assert all(0 < mcnemar(first, other).p_value <= 1 for other in others)
