"""What every classifier promises."""

import copy
import json
import math
import os
import pickle
import random
import subprocess
import sys
from collections import Counter, OrderedDict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import nltk
import numpy as np
import pytest
from nltk.collections import LazyMap

import nltkclf
from nltkclf import Dataset, DataWarning
from tests.trainers import MODELS, TRAINERS

LABELS = ["neg", 1, ("<script>", 2)]
every_trainer = pytest.mark.parametrize("train", TRAINERS.values(), ids=TRAINERS)
every_model = pytest.mark.parametrize("name", MODELS)


def examples(seed=0, rows=45, labels=LABELS):
    """Learnable examples with names, values and labels of mixed types."""
    rng, made = random.Random(seed), []
    for row in range(rows):
        kind = row % len(labels)
        words = {f"w{3 * rng.randrange(4) + rng.choice([kind] * 4 + [0, 1, 2])}" for _ in range(4)}
        featureset = {
            **dict.fromkeys(words, True),  # a set, so the keys' order follows the hash seed
            "flag": rng.random() < 0.2 + 0.3 * kind,
            ("<script>", "x"): rng.choice([kind, kind, "<script>", None]),
            "size": abs(rng.gauss(2 * kind, 1)),
        }
        made.append((featureset, labels[kind]))
    return made


def unseen():
    odd = [{}, {"new": 1}, {"flag": "new"}, {"size": None}, {"size": math.nan}, {"size": 2}]
    long = {**examples(2)[0][0], **{f"new{number}": True for number in range(60)}}
    return [featureset for featureset, _ in examples(1, 12)] + [*odd, long]


@cache
def model_of(name):
    return MODELS[name](examples())


def assert_same(model, expected, tolerance=1e-9):
    assert model.labels() == expected.labels()
    assert model.classify_many(unseen()) == expected.classify_many(unseen())
    assert model.score_table(unseen()) == pytest.approx(
        expected.score_table(unseen()), abs=tolerance
    )


@every_model
def test_single_equals_batch(name):
    model, test = model_of(name), unseen()
    assert isinstance(model, nltk.classify.ClassifierI)
    assert model
    labels = [model.classify(featureset) for featureset in test]
    assert set(labels) <= set(model.labels())
    encoded = Dataset(zip(test, labels)).featuresets
    for batch in (test, iter(test), tuple(test), LazyMap(dict, test), encoded):
        assert model.classify_many(batch) == labels
    scores = [list(model.scores(featureset).values()) for featureset in test]
    assert model.score_table(test) == pytest.approx(np.array(scores))
    assert model.score_table(encoded) == pytest.approx(np.array(scores))
    assert model.classify_many([]) == []


@every_model
def test_probabilities_are_real_or_refused(name):
    model, test = model_of(name), unseen()
    if not model.has_probabilities:
        for call in (lambda: model.prob_classify({}), lambda: model.prob_classify_many([{}])):
            with pytest.raises(NotImplementedError, match="calibrate"):
                call()
        return
    rows = zip(test, model.prob_classify_many(test), model.probability_table(test))
    for featureset, from_batch, row in rows:
        single = model.prob_classify(featureset)
        assert isinstance(single, nltk.probability.ProbDistI)
        assert single.max() == from_batch.max() == model.classify(featureset)
        assert list(map(single.prob, model.labels())) == pytest.approx(row)
        assert list(map(from_batch.prob, model.labels())) == pytest.approx(row)
        assert sum(map(single.prob, single.samples())) == pytest.approx(1)
        assert 2 ** single.logprob(single.max()) == pytest.approx(row.max())
        assert single.prob("no such label") == 0


@every_model
def test_key_order_mapping_type_numpy_and_unseen_names_are_irrelevant(name):
    model = model_of(name)
    for featureset in unseen():
        expected = pytest.approx(model.scores(featureset))
        assert model.scores(OrderedDict(reversed(featureset.items()))) == expected
        assert model.scores({**featureset, "never seen": True}) == expected
        as_numpy = {k: v if v is None else np.array(v)[()] for k, v in featureset.items()}
        assert model.scores(as_numpy) == expected


@every_model
def test_the_explanation_reproduces_the_decision(name):
    model = model_of(name)
    for featureset in unseen():
        explanation = model.explain({**featureset, "never seen": 1})
        totals = explanation.totals()
        assert explanation.label == model.classify(featureset)
        assert totals[explanation.label] >= max(totals.values()) - 1e-8
        assert ("never seen", 1) in explanation.ignored
        assert str(explanation.label) in str(explanation)
        assert "<script>" not in explanation._repr_html_()


@every_model
def test_informative_features(name, capsys):
    model = model_of(name)
    table = model.informative_features(None)
    assert bool(table) == (name != "majority")
    assert model.most_informative_features(3) == [(one.name, one.value) for one in table[:3]]
    for label in model.labels():
        assert all(one.label == label for one in model.informative_features(label=label))
    assert all(one.count >= 12 for one in model.informative_features(None, min_count=12))
    model.show_most_informative_features(2)
    assert capsys.readouterr().out == f"{model.informative_features(2)}\n"
    assert "<script>" not in model._repr_html_() + table._repr_html_()


@every_model
def test_copies_are_the_same_model(name, tmp_path):
    model = model_of(name)
    nltkclf.save(model, tmp_path / "model")
    loaded = nltkclf.load(tmp_path / "model")
    for other in (pickle.loads(pickle.dumps(model, 2)), copy.deepcopy(model), loaded):
        assert type(other) is type(model)
        assert_same(other, model, tolerance=0)
        assert str(other.informative_features()) == str(model.informative_features())
        assert str(other.explain(unseen()[0])) == str(model.explain(unseen()[0]))


@every_model
def test_threads_share_a_model(name):
    model, test = copy.deepcopy(model_of(name)), unseen() * 5
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(model.classify, test)) == model_of(name).classify_many(test)


@every_model
def test_labels_are_a_copy(name):
    model = model_of(name)
    model.labels().clear()
    assert model.labels()


@every_model
@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("a good film", "a string.*TextClassifier"),
        (["a", "good", "film"], "a list of tokens.*presence"),
        (({"flag": True}, "neg"), "pair.*without its label"),
        ([({"flag": True}, "neg")] * 3, "a whole test set.*accuracy"),
        (None, "NoneType"),
    ],
)
def test_slips_in_classifying(name, slip, message):
    model = model_of(name)
    for call in (model.classify, model.scores, model.explain):
        with pytest.raises(TypeError, match=message):
            call(slip)
    with pytest.raises(TypeError, match=f"Example 1 has .*{message}"):
        model.classify_many([{}, slip])


@every_trainer
def test_any_iterable_gives_the_same_model_and_stays_untouched(train):
    data = examples()
    before, expected = copy.deepcopy(data), train(data)
    assert data == before
    assert expected.labels() == LABELS
    passes = Counter()

    def extract(row):
        passes[row] += 1
        return data[row]

    assert_same(train(LazyMap(extract, range(len(data)))), expected, 1e-6)
    assert set(passes.values()) == {1}
    assert_same(train(example for example in data), expected, 1e-6)
    reordered = [(dict(reversed(featureset.items())), label) for featureset, label in data]
    assert_same(train(reordered), expected, 1e-3)


@every_trainer
def test_other_rows_of_a_dataset_leave_no_trace(train):
    others = [({"private": "secret", "flag": 0.5, "w1": "x"}, "hidden")] * 2
    model = train(Dataset(others + examples())[2:])
    assert_same(model, train(examples()), 1e-3)
    assert not any(word in pickle.dumps(model) for word in (b"private", b"secret", b"hidden"))


@every_trainer
@pytest.mark.parametrize(
    ("data", "error", "message"),
    [
        ([], ValueError, "no examples"),
        ("reviews.csv", TypeError, "read_examples"),
        ([("pos", {"a": 1})], TypeError, r"Example 0 is \(label, featureset\).*Swap"),
        ([({"a": 1}, "x"), ("good film", "y")], TypeError, "Example 1 has a string"),
        ([({"a": 1}, "x"), {"a": 1, "b": 2}], TypeError, "Example 1 is a featureset without"),
        ([({"a": [1]}, "x")], TypeError, "Example 0: feature 'a' has an unhashable list.*tuple"),
        ([({"a": 1.0}, "x"), ({"a": math.inf}, "y")], ValueError, "Example 1: feature 'a' is inf"),
        ([({"a": 1}, ["x"])], TypeError, "Example 0 has the unhashable label"),
    ],
)
def test_slips_in_training(train, data, error, message):
    with pytest.raises(error, match=message):
        train(data)


@every_trainer
def test_useless_data_gets_a_warning_and_the_obvious_model(train):
    with pytest.warns(DataWarning, match="one label"):
        model = train([({"a": True, "x": 1.5}, "only")])
    assert model.classify({"a": True}) == model.explain({}).label == "only"


@pytest.mark.parametrize("name", sorted(TRAINERS.keys() - {"majority", "complement"}))
def test_empty_featuresets_give_the_commonest_label(name):
    with pytest.warns(DataWarning, match="featureset is empty"):
        model = TRAINERS[name]([({}, "a")] * 9 + [({}, "b")])
    assert model.classify({"x": 1}) == "a"


@pytest.mark.parametrize("name", sorted(TRAINERS.keys() - {"majority"}))
def test_another_extractor_gets_a_warning(name):
    with pytest.warns(DataWarning, match="never seen any feature"):
        model_of(name).classify_many([{"last_letter": letter} for letter in "abcdefgh"])


def fingerprints():
    return {name: model_of(name).score_table(unseen()).tolist() for name in MODELS}


def test_the_hash_seed_changes_nothing():
    script = "import json, tests.test_contract as t; print(json.dumps(t.fingerprints()))"
    here = fingerprints()
    for seed in "12":
        run = subprocess.run(
            [sys.executable, "-c", script],
            env={**os.environ, "PYTHONHASHSEED": seed},
            cwd=Path(__file__).parents[1],
            capture_output=True,
            check=True,
        )
        for name, scores in json.loads(run.stdout).items():
            assert np.array(scores) == pytest.approx(np.array(here[name]), abs=1e-3), name
