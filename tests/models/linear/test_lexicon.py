import pickle
from collections import Counter

import pytest

from nltkclf import LexiconClassifier, accuracy, corpora, load, save

WEIGHTS = {"great": 2, "fine": 1, "slow": -1, "awful": -2, "film": 0}


def test_the_score_is_the_sum_over_the_words():
    lexicon, words = LexiconClassifier(WEIGHTS), ["a", "slow", "slow", "slow", "great", "film"]
    assert lexicon.score(Counter(words)) == -1
    assert lexicon.score(dict.fromkeys(words, True)) == 1
    assert lexicon.score({"great": False, "slow": 2, "fine": 0.5}) == -1.5
    assert lexicon.explain(Counter(words)).pushes() == {"slow": 3, "great": -2, "film": 0}


@pytest.mark.parametrize("labels", [("pos", "neg"), ("happy", "sad"), (1, "no")])
def test_zero_is_positive_whatever_the_labels_and_after_saving(labels, tmp_path):
    lexicon = LexiconClassifier(WEIGHTS, *labels)
    save(lexicon, tmp_path / "model")
    featuresets = [{}, {"fine": True, "slow": True}, {"slow": True}]
    expected = [labels[0], labels[0], labels[1]]
    for model in lexicon, pickle.loads(pickle.dumps(lexicon, 2)), load(tmp_path / "model"):
        assert model.classify_many(featuresets) == expected
        assert list(map(model.classify, featuresets)) == expected
        assert [model.explain(featureset).label for featureset in featuresets] == expected


def test_from_lists():
    lexicon = LexiconClassifier.from_lists(["good", "good", "odd"], iter(["bad", "odd"]))
    assert lexicon.weights() == {"good": 1, "odd": 0, "bad": -1}


def test_its_strongest_words():
    lexicon = LexiconClassifier(WEIGHTS)
    assert [one.name for one in lexicon.informative_features(label="neg")] == ["awful", "slow"]
    assert [(w.name, w.weight) for w in lexicon.strongest_weights(1)] == [
        ("great", 2),
        ("awful", -2),
    ]
    assert lexicon.feature_weights("neg")["awful", True] == 2


def test_slips_are_named():
    with pytest.raises(TypeError, match="read_mpqa"):
        LexiconClassifier("subjclues.tff")
    with pytest.raises(ValueError, match="needs a dict of words"):
        LexiconClassifier({})
    for weight in ("positive", float("nan"), 10**400):
        with pytest.raises(ValueError, match="weight of 'good'"):
            LexiconClassifier({"good": weight})
    with pytest.raises(TypeError, match="list of words"):
        LexiconClassifier.from_lists("good", ["bad"])
    with pytest.raises(TypeError, match="list of tokens"):
        LexiconClassifier(WEIGHTS).score(["great", "film"])
    with pytest.raises(NotImplementedError, match="calibrate"):
        LexiconClassifier(WEIGHTS).prob_classify({})


@pytest.mark.corpus("movie_reviews", "opinion_lexicon")
def test_hu_and_lius_words_on_movie_reviews():
    reviews = [(Counter(tokens), label) for tokens, label in corpora.movie_reviews()]
    lexicon = LexiconClassifier(corpora.opinion_lexicon())
    assert accuracy(lexicon, reviews) == pytest.approx(0.698, abs=0.001)
