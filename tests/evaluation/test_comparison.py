import json
from unittest import mock

import nltk
import pytest

from nltkclf import (
    DataWarning,
    MajorityClassifier,
    MultinomialNaiveBayesClassifier,
    NaiveBayesClassifier,
    SVMClassifier,
)
from nltkclf.core import dataset, lookup
from nltkclf.evaluation import ablate, compare, cross_validate, evaluate, mcnemar, split
from nltkclf.evaluation.significance import holm
from tests.evaluation.canned import Spy
from tests.samples import documents, mixed

BAYES = NaiveBayesClassifier.train
TRAINERS = {
    "majority": MajorityClassifier.train,
    "<script>": nltk.NaiveBayesClassifier.train,
    "words": MultinomialNaiveBayesClassifier.train,
}


def test_all_run_on_the_same_folds_and_are_ranked():
    examples = documents(0, rows=80, length=4)
    table = compare(TRAINERS, iter(examples), 4, 3)
    for name, trainer in TRAINERS.items():
        assert table[name].predictions == cross_validate(trainer, examples, 4, 3).predictions
    best, second, last = table.rows
    assert best.score > second.score > last.score == 0.5
    assert (table.best, best.p_value, best.interval) == (best.name, None, table[best.name].interval)
    pairs = [(best, second), (best, last), (second, last)]
    corrected = holm([mcnemar(table[a.name], table[b.name]).p_value for a, b in pairs])
    assert [second.p_value, last.p_value] == corrected[:2]
    assert (second.significant, last.significant) == (False, True)
    assert all(row.train_seconds > 0 for row in table.rows)
    assert json.loads(json.dumps(table.to_dict()))["rows"][2]["significant"] is True
    assert "<script>" in str(table)
    assert "<script>" not in table._repr_html_()


@pytest.mark.parametrize("metric", ["macro_f", lambda gold, guess: guess.count("neg") / len(gold)])
def test_another_metric_ranks_with_bootstrap_intervals(metric):
    table = compare(TRAINERS, documents(0, length=4), 2, metric=metric)
    assert table.rows[0].score == max(result.score(metric) for result in table.values())
    assert all(row.interval.low <= row.score <= row.interval.high for row in table.rows)
    assert "bootstrap" in str(table)


def test_the_examples_are_encoded_once_and_never_walked_again():
    trainers = {"a": BAYES, "b": MultinomialNaiveBayesClassifier, "c": SVMClassifier.train}
    with (
        mock.patch.object(dataset, "encode", wraps=dataset.encode) as encode,
        mock.patch.object(lookup, "runs") as walk,
    ):
        compare(trainers, documents(0), 3)
    assert (encode.call_count, walk.call_count) == (1, 0)


def test_trainers_may_have_their_own_inputs():
    bags, spy = documents(0), Spy()
    texts = [(f"text {at}", label) for at, (_, label) in enumerate(bags)]
    with mock.patch.object(dataset, "encode", wraps=dataset.encode) as encode:
        table = compare({"raw": spy, "a": (BAYES, bags), "b": (BAYES, bags)}, texts, 2)
    assert encode.call_count == 1
    assert spy.tested[0] == [t for (t, _), fold in zip(texts, table["a"].folds) if fold == 0]
    assert table["a"].predictions == cross_validate(BAYES, bags, 2).predictions
    with pytest.raises(ValueError, match=r"examples for 'a'.*example 0 has the label"):
        compare({"a": (BAYES, bags[::-1])}, texts)


def test_a_test_set_takes_the_place_of_folds():
    examples = documents(0, length=3)
    train, test = examples[:30], examples[30:]
    expected = evaluate(BAYES(train), test).predictions
    assert compare({"a": BAYES}, train, test=iter(test))["a"].predictions == expected
    assert compare({"a": BAYES}, examples, test=10, contiguous=True)["a"].predictions == expected
    by_share = compare({"a": BAYES}, examples, test=0.25)
    assert by_share["a"].accuracy == evaluate(BAYES((p := split(examples, 0.25))[0]), p[1]).accuracy
    assert "10 examples, held out" in str(by_share)
    with pytest.warns(DataWarning, match="trained on at least 30"):
        compare({"a": BAYES}, train, test=examples)


@pytest.mark.parametrize("trainers", [{}, [BAYES], BAYES])
def test_trainers_come_in_a_dict(trainers):
    with pytest.raises(TypeError, match="dict of names and trainers"):
        compare(trainers, documents(0))


@pytest.mark.parametrize("trainer", [BAYES, nltk.NaiveBayesClassifier.train])
@pytest.mark.parametrize("seed", range(3))
def test_ablation_equals_extracting_without_the_group(trainer, seed):
    examples = mixed(seed)
    groups = {"x": ["a", 7], "y": lambda name: name == "c", "z": ("b", "c")}
    table = ablate(trainer, examples, groups, 3)
    for title, left_out in {"x": ["a", 7], "y": ["c"], "z": [("b", "c")]}.items():
        rest = [({n: v for n, v in fs.items() if n not in left_out}, y) for fs, y in examples]
        expected = cross_validate(trainer, rest, 3)
        assert table[f"without {title}"].predictions == expected.predictions
        assert table[f"without {title}"].log_loss == pytest.approx(expected.log_loss)


def test_ablation_finds_the_feature_that_matters():
    examples = [({"clue": n % 2, "noise:3": n % 3, "noise:5": n % 5}, n % 2) for n in range(60)]
    rows = ablate(BAYES, examples, folds=3).rows
    assert [row.name for row in rows if row.significant] == ["without clue"]
    grouped = ablate(BAYES, examples, lambda name: name.split(":")[0], 3)
    assert list(grouped) == ["all features", "without clue", "without noise"]
    with pytest.raises(ValueError, match="No example has a feature of the group 'typo'"):
        ablate(BAYES, examples, {"typo": ["cleu"]})
    with pytest.raises(ValueError, match="at most 100"):
        ablate(BAYES, documents(0, words=300))
