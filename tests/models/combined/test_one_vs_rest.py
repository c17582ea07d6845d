import pickle
import re
from collections import Counter
from functools import cache, partial

import nltk
import numpy as np
import pytest
from scipy import sparse

import nltkclf
from nltkclf import OneVsRestClassifier, corpora, features
from nltkclf.models.tfidf.term_weights import relevance
from tests.text.samples import stories

TRAIN, TEST = ([(features.presence(x.split()), y) for x, y in stories(seed)] for seed in (0, 1))
INPUTS = [featureset for featureset, _ in TEST[:20]] + [{}, {"new": 1}, {"oil": None}]
TRAINERS = {
    "default": None,
    "bayes": nltkclf.NaiveBayesClassifier.train,
    "unsmoothed": partial(nltkclf.NaiveBayesClassifier.train, alpha=0),
    "svm": nltkclf.SVMClassifier.train,
    "tree": nltkclf.DecisionTreeClassifier.train,
    "nltk bayes": nltk.NaiveBayesClassifier.train,
    "nltk tree": nltk.DecisionTreeClassifier.train,
}
OURS = [name for name in TRAINERS if "nltk" not in name]


@cache
def model_of(name):
    return OneVsRestClassifier.train(iter(TRAIN), TRAINERS[name])


@pytest.mark.parametrize("name", TRAINERS)
def test_it_learns_and_single_equals_batch(name):
    model = model_of(name)
    assert isinstance(model, nltk.classify.MultiClassifierI)
    assert nltk.classify.accuracy(model, TEST) > 0.9
    labels = list(map(model.classify, INPUTS))
    assert labels == model.classify_many(INPUTS) == [model.explain(x).label for x in INPUTS]
    assert labels == pickle.loads(pickle.dumps(model, 2)).classify_many(iter(INPUTS))
    assert all(labels)
    with pytest.raises(TypeError, match="Example 1 has a string"):
        model.classify_many([{}, "text"])


@pytest.mark.parametrize("name", [name for name in TRAINERS if name != "default"])
def test_it_equals_a_classifier_per_label(name):
    model = OneVsRestClassifier.train(TRAIN, TRAINERS[name], at_least_one=False)
    apart = {x: TRAINERS[name]([(fs, x in gold) for fs, gold in TRAIN]) for x in model.labels()}
    expected = [{x for x in apart if apart[x].classify(fs)} for fs in INPUTS]
    assert model.classify_many(INPUTS) == expected
    if model.has_probabilities:
        chances = [[apart[x].prob_classify(fs).prob(True) for x in apart] for fs in INPUTS]
        assert model.probability_table(INPUTS) == pytest.approx(np.array(chances), abs=1e-6)


@pytest.mark.parametrize("name", OURS)
def test_informative_features_explanations_and_saving(name, tmp_path):
    model = model_of(name)
    nltkclf.save(model, tmp_path / "model")
    loaded = nltkclf.load(tmp_path / "model")
    assert (loaded.score_table(INPUTS) == model.score_table(INPUTS)).all()
    assert loaded.most_informative_features(1, label="OIL") == [("oil", True)]
    explanation = model.explain({"oil": True, "ship": True, "new": 1})
    assert explanation.ignored == [("new", 1)]
    assert re.search(r"OIL +\+[\d.]+ +yes +oil \+", str(explanation))


def test_the_defaults_reasons_add_up_to_its_scores():
    explanation = model_of("default").explain(INPUTS[0])
    for label, reason in explanation.reasons.items():
        assert reason.margin == pytest.approx(abs(explanation.totals()[label]))


@pytest.mark.parametrize("at_least_one", [True, False])
def test_probabilities_of_sets_and_of_labels_agree(at_least_one):
    model = OneVsRestClassifier.train(TRAIN, at_least_one=at_least_one)
    for answer in model.prob_classify_many(INPUTS[-6:]):
        chances = {labels: answer.prob(labels) for labels in answer.samples()}
        assert sum(chances.values()) == pytest.approx(1)
        assert answer.max() == max(chances, key=chances.get)
        for label, chance in answer.label_probabilities().items():
            assert chance == pytest.approx(sum(p for x, p in chances.items() if label in x))
            assert chance == pytest.approx(answer.prob(label))
        assert answer.prob({"OIL", "no such label"}) == 0


@pytest.mark.parametrize("name", ["default", "bayes", "nltk tree"])
def test_odd_sets(name):
    train = partial(OneVsRestClassifier.train, trainer=TRAINERS[name])
    always = train([({"a": True}, ["all", 1]), ({"b": True}, ("all",)), ({"c": True}, "all")] * 3)
    assert always.classify_many([{"a": True}, {"b": True}]) == [{"all", 1}, {"all"}]
    maybe = train([({"a": True}, {"x"}), ({"b": True}, set())] * 3)
    assert maybe.classify_many([{"a": True}, {"b": True}]) == [{"x"}, set()]


def test_a_huge_document_keeps_its_labels():
    def trainer(examples):
        return nltkclf.VoteClassifier(bayes(examples))

    bayes, huge = nltkclf.MultinomialNaiveBayesClassifier.train, {"oil": 10**8}
    with_constant = [(fs, gold | {"ALL"}) for fs, gold in TRAIN]
    for one in (bayes, trainer):
        assert OneVsRestClassifier.train(with_constant, one).classify(huge) == {"ALL", "OIL"}


def test_quantities_keep_their_size():
    examples = [({"x": x / 2}, {"big"} if x > 10 else set()) for x in range(-5, 25)]
    assert OneVsRestClassifier.train(examples).classify_many([{"x": 1.0}, {"x": 11.0}]) == [
        set(),
        {"big"},
    ]


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ([], "no examples"),
        ([({"a": 1}, set())], "empty set"),
        ([({"x"}, {"a": 1})], "Swap"),
        ([({"a": 1}, {"x"}), ("text", {"y"})], "Example 1 has a string"),
        ([({"a": 1}, [["x"]])], "Example 0 has the unhashable label"),
    ],
)
def test_slips(examples, message):
    with pytest.raises((TypeError, ValueError), match=message):
        OneVsRestClassifier.train(examples)


def test_relevance_is_the_best_log_ratio_shrunk_by_its_count():
    seen = sparse.csr_array(np.array([[8, 0], [1, 3], [0, 0]], float))
    found = relevance(seen, np.array([8, 4, 0]), sizes=np.array([9, 4]), documents=13)
    expected = [np.log(0.85 / 0.1) * 8 / 10, np.log(0.7 / 0.15) * 3 / 5, 0.1]
    assert found == pytest.approx(expected)


@pytest.mark.corpus("reuters")
def test_reuters():
    split = {"train": [], "test": []}
    for story in corpora.load("reuters", tokens=False):
        split[story.info["split"]].append((Counter(features.tokenize(story[0])), story[1]))
    model = OneVsRestClassifier.train(split["train"])
    assert nltkclf.evaluate(model, split["test"]).micro.f >= 0.88
