import gc
import math
import pickle
import random
import weakref
from functools import partial

import nltk
import pytest
from nltk.classify import MultiClassifierI, SklearnClassifier, apply_features
from sklearn.linear_model import RidgeClassifier

from nltkclf import (
    Dataset,
    DataWarning,
    MajorityClassifier,
    MultinomialNaiveBayesClassifier,
    NaiveBayesClassifier,
    OneVsRestClassifier,
    SVMClassifier,
    TextClassifier,
    corpora,
)
from nltkclf.evaluation import accuracy, cross_validate, evaluate, fold_ids, log_likelihood, split
from tests.evaluation.canned import Spy
from tests.samples import documents, mixed
from tests.trainers import MODELS

BAYES = NaiveBayesClassifier.train
BOTH = [NaiveBayesClassifier, nltk.NaiveBayesClassifier]


@pytest.mark.parametrize(
    ("trainer", "examples"),
    [
        *((BAYES, mixed(seed, floats=seed % 2)) for seed in range(6)),
        (BAYES, mixed(0, labels=range(20))),
        (nltk.NaiveBayesClassifier.train, mixed(2)),
        (partial(nltk.MaxentClassifier.train, trace=0, max_iter=2), documents(0, rows=12)),
        (partial(MultinomialNaiveBayesClassifier.train, alpha=3), documents(0, length=2)),
        (SklearnClassifier(RidgeClassifier(), sparse=False).train, documents(0, length=2)),
    ],
)
def test_cross_validation_equals_retraining_from_scratch(trainer, examples):
    result = cross_validate(trainer, iter(examples), folds=3, seed=4)
    folds = fold_ids(examples, 3, 4)
    assert result.folds == folds
    for fold in range(3):
        model = trainer([one for one, own in zip(examples, folds) if own != fold])
        rows = [row for row, own in enumerate(folds) if own == fold]
        test = [examples[row] for row in rows]
        assert [result.predictions[row] for row in rows] == [model.classify(f) for f, _ in test]
        assert result.fold_accuracies[fold] == nltk.classify.accuracy(model, test)
        assert result.subset(rows).log_loss == pytest.approx(evaluate(model, test).log_loss)


@pytest.mark.parametrize("make", [str, lambda row: [str(row)], lambda row: {"row": True, row: 1}])
@pytest.mark.parametrize("folds", [3, "leave-one-out", "cba" * 3])
def test_each_example_is_tested_once_by_a_model_that_never_saw_it(make, folds):
    spy, examples = Spy(), [(make(row), row % 2) for row in range(9)]
    cross_validate(spy, examples, list(folds) if folds == "cba" * 3 else folds)
    everything = sorted(str(input) for input, _ in examples)
    assert sorted(str(input) for fold in spy.tested for input in fold) == everything
    for trained, tested in zip(spy.trained, spy.tested):
        assert sorted(map(str, trained + tested)) == everything


def test_fold_scores_follow_the_sorted_ids():
    examples = [("x", "a"), ("y", "b"), ("z", "a"), ("w", "a")]
    assert cross_validate(Spy(), examples, [9, 5, 7, 7]).fold_accuracies == [0, 1, 0]


def test_several_labels_per_example():
    class Keys(MultiClassifierI):
        def classify(self, featureset):
            return set(featureset)

    examples = [({"a": 1}, ["a"]), ({"a": 1, "b": 1}, {"a", "b"}), ({"a": 1}, ["b", "a"])] * 2
    result = cross_validate(lambda _: Keys(), examples, 2)
    assert (result.accuracy, result.micro.recall) == (4 / 6, 8 / 10)
    assert accuracy(Keys(), examples) == 4 / 6


def test_the_result_keeps_no_model_and_pickles():
    models = weakref.WeakSet()

    def trainer(examples):
        models.add(model := BAYES(examples))
        return model

    result = cross_validate(trainer, documents(0), 3)
    gc.collect(1)
    assert not models
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()


@pytest.mark.parametrize("model", BOTH)
def test_one_pass_input_gets_the_right_value(model):
    classifier, test = model.train(documents(0)), documents(1, length=2)
    expected = nltk.classify.accuracy(classifier, test)
    assert 0.5 < expected < 1
    for form in (iter, Dataset, partial(apply_features, dict), lambda pairs: zip(*zip(*pairs))):
        assert accuracy(classifier, form(test)) == expected
        assert evaluate(classifier, form(test)).accuracy == expected


def test_log_likelihood_is_the_mean_of_the_logs():
    classifier = MajorityClassifier.train([({}, "a")] * 5 + [({}, "b")])
    assert log_likelihood(classifier, zip([{}, {}], "ab")) == pytest.approx(-0.987, abs=1e-3)
    assert log_likelihood(classifier, [({}, "c")]) == -math.inf
    with pytest.raises(NotImplementedError, match="calibrate"):
        log_likelihood(SVMClassifier.train(documents(0)), documents(1))


def test_testing_on_training_examples_is_noticed():
    examples = documents(0, rows=300)
    classifier = BAYES(examples[:200])
    assert evaluate(classifier, examples[200:]).warnings == []
    for test in (examples[150:], Dataset(examples)[150:]):
        with pytest.warns(DataWarning, match="was trained on at least"):
            assert "Warning: The model was trained on" in str(evaluate(classifier, test))


def test_featuresets_from_a_cache_are_no_leak():
    cache = {letter: {"last": letter} for letter in "ak"}
    train, test = ([(cache[letter], letter) for letter in "akak"] for _ in range(2))
    assert evaluate(BAYES(train), test).warnings == []


def test_a_test_set_of_one_label_is_noticed():
    with pytest.warns(DataWarning, match="one label, 'neg'"):
        assert evaluate(BAYES(documents(0)), documents(1)[::2]).warnings


def test_folds_of_sorted_data_are_noticed():
    examples = sorted(documents(0), key=lambda example: example[1])
    with pytest.warns(DataWarning, match="Every training example has one label"):
        assert cross_validate(BAYES, examples, 2, contiguous=True).accuracy == 0


@pytest.mark.parametrize("model", BOTH)
@pytest.mark.parametrize(("featureset", "cause"), [({"new": 1}, "never seen any"), ({}, "empty")])
def test_features_from_another_extractor_are_noticed_once(model, featureset, cause):
    classifier = model.train(documents(0))
    test = [(dict(featureset), label) for _, label in documents(1)]
    for score in (accuracy, evaluate):
        with pytest.warns(DataWarning, match=cause) as caught:
            result = score(classifier, test)
        assert [one.filename for one in caught] == [__file__]
    assert cause in result.warnings[0]


def test_empty_featuresets_are_noticed_for_any_trainer():
    with pytest.warns(DataWarning, match="empty"):
        result = cross_validate(nltk.NaiveBayesClassifier.train, [({}, n % 2) for n in range(8)], 4)
    assert "empty" in result.warnings[0]


def test_a_trainer_may_shuffle_or_extend_its_examples():
    def trainer(examples):
        random.Random(0).shuffle(examples)
        return BAYES(examples + examples[:1])

    assert cross_validate(trainer, documents(0), 3).accuracy > 0.7


@pytest.mark.parametrize("model", BOTH)
@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ([], "no examples"),
        ("reviews.csv", "read_examples"),
        ([{"a": 1, "b": 2}] * 4, "Example 0 is a featureset without a label"),
        ([("pos", {"a": 1})] * 4, r"Example 0 is \(label, featureset\)"),
        ([("good", "pos"), ("bad", "neg")] * 2, "Example 0 has a string"),
        ([({"a": 1}, "x")] * 3 + [({"a": [1]}, "y")], "Example 3.*'a'"),
        ([({"w1": 1}, "x")] * 3 + [({"w1": 1}, math.nan)], "Example 3 has NaN"),
    ],
)
def test_slips_in_the_examples_are_named(model, examples, message):
    with pytest.raises((TypeError, ValueError), match=message):
        cross_validate(model.train, examples, 2)
    with pytest.raises((TypeError, ValueError), match=message):
        accuracy(model.train([({"a": 1}, "x"), ({"a": 2}, "y")]), examples)


def test_trainers_and_classifiers_are_told_apart():
    weather = corpora.weather()
    with pytest.raises(TypeError, match="use evaluate"):
        cross_validate(BAYES(weather), weather)
    with pytest.raises(TypeError, match="What a trainer returns"):
        cross_validate(lambda examples: None, weather)
    for untrained in (BAYES, NaiveBayesClassifier, weather):
        with pytest.raises(TypeError, match="must be a trained classifier"):
            evaluate(untrained, weather)
    assert cross_validate(MajorityClassifier, weather, 3).accuracy == 9 / 14


@pytest.mark.parametrize("trainer", [None, nltk.NaiveBayesClassifier.train])
def test_raw_texts_get_the_classifiers_own_answers(trainer):
    train, test = split([(" ".join(bag), y) for bag, y in documents(0, length=3)], 0.5)
    classifier = TextClassifier.train(train, trainer=trainer)
    assert evaluate(classifier, test).predictions == [classifier.classify(t) for t, _ in test]
    logs = [math.log(classifier.prob_classify(text).prob(label)) for text, label in test]
    assert log_likelihood(classifier, test) == pytest.approx(sum(logs) / len(logs))


@pytest.mark.parametrize(("model", "form"), [(OneVsRestClassifier, dict), (TextClassifier, list)])
def test_multi_label_mistakes_rank_by_their_worst_label(model, form):
    examples = [(form(bag), [y, f"rare{at % 3}"]) for at, (bag, y) in enumerate(documents(0))]
    train, test = split(examples, 0.5)
    classifier = model.train(train)
    result = evaluate(classifier, test)
    assert result.predictions == [classifier.classify(input) for input, _ in test]
    worst, *_, least = result.mistakes()
    scores = classifier.scores(worst.input)
    margin = max(abs(scores[label]) for label in worst.gold ^ worst.predicted)
    assert least.confidence < worst.confidence == pytest.approx(margin)


@pytest.mark.parametrize("name", MODELS)
def test_every_model_is_reported_with_its_own_answers(name):
    classifier = MODELS[name](documents(0, labels="abc"))
    test = documents(1, length=2, labels=classifier.labels())
    assert evaluate(classifier, Dataset(test)).predictions == [
        classifier.classify(f) for f, _ in test
    ]
