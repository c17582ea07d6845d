"""The classifiers, unchanged, in the places where NLTK and TextBlob call one."""

import pickle

import nltk
import pytest
import textblob
from nltk.classify.util import log_likelihood, names_demo
from nltk.sentiment import SentimentAnalyzer
from nltk.sentiment.util import extract_unigram_feats
from nltk.tag.sequential import ClassifierBasedPOSTagger, DefaultTagger
from textblob import classifiers

import nltkclf
from nltkclf import NaiveBayesClassifier, corpora
from tests.trainers import TRAINERS

LEARNERS = {name: train for name, train in TRAINERS.items() if name != "majority"}
REVIEWS = [
    (f"{opening} {word} {thing}".split(), label)
    for words, label in ((["good"], "pos"), (["dull", "bad"], "neg"))
    for word in words * (3 - len(words))
    for opening in ("a", "one", "this")
    for thing in ("film", "plot", "cast")
]
SENTENCES = [
    [(article, "DET"), (noun, "NOUN"), (verb, "VERB"), (".", ".")]
    for article in ("the", "a")
    for noun in ("dog", "cat", "walk")
    for verb in ("walks", "sleeps", "runs")
]


@pytest.mark.parametrize("train", LEARNERS.values(), ids=LEARNERS)
def test_sentiment_analyzer(train, capsys):
    analyzer = SentimentAnalyzer()
    unigrams = analyzer.unigram_word_feats(analyzer.all_words(REVIEWS))
    analyzer.add_feat_extractor(extract_unigram_feats, unigrams=unigrams)
    examples = analyzer.apply_features(REVIEWS)
    model = analyzer.train(train, examples)
    assert analyzer.evaluate(examples)["Accuracy"] == nltk.classify.accuracy(model, examples) == 1
    assert pickle.loads(pickle.dumps(analyzer, 2)).classify(["good"]) == "pos"
    model.show_most_informative_features()
    assert "contains(good)" in capsys.readouterr().out


def test_sentiment_analyzer_passes_options_on():
    analyzer = SentimentAnalyzer()
    assert (
        analyzer.train(NaiveBayesClassifier.train, corpora.weather(), alpha=0).priors()["no"]
        == 5 / 14
    )


@pytest.mark.parametrize("name", [name for name in LEARNERS if name != "binary_stump"])
def test_tagger(name):
    tagger = ClassifierBasedPOSTagger(train=SENTENCES, classifier_builder=TRAINERS[name])
    assert tagger.accuracy(SENTENCES) == 1


def test_tagger_with_a_cutoff_tags_as_nltks_does():
    options = {"train": SENTENCES, "backoff": DefaultTagger("?"), "cutoff_prob": 0.9999}
    ours = ClassifierBasedPOSTagger(classifier_builder=NaiveBayesClassifier.train, **options)
    words = ["the", "bird", "walks", "THE", "12", "cat", "."]
    assert ours.tag(words) == ClassifierBasedPOSTagger(**options).tag(words)
    assert {"?", "DET"} <= {tag for _, tag in ours.tag(words)}


@pytest.mark.corpus("names")
def test_names_demo_prints_what_it_does_for_nltk(capsys):
    names_demo(nltk.NaiveBayesClassifier.train)
    expected = capsys.readouterr().out
    names_demo(NaiveBayesClassifier.train)
    assert capsys.readouterr().out == expected
    for name in ("stump", "svm"):
        names_demo(TRAINERS[name])
        assert float(capsys.readouterr().out.split("Accuracy: ")[1].split()[0]) > 0.7


def test_log_likelihood():
    days = corpora.weather()
    expected = log_likelihood(nltk.NaiveBayesClassifier.train(days), days)
    assert log_likelihood(NaiveBayesClassifier.train(days), days) == pytest.approx(expected)


def words_of(document, *_):
    return {f"contains({word})": word in document for word in ("good", "bad", "dull", "film")}


@pytest.mark.parametrize(
    "name", ["NaiveBayesClassifier", "DecisionTreeClassifier", "MaxEntClassifier"]
)
def test_textblobs_wrappers(name):
    kind = getattr(nltkclf, name.replace("MaxEnt", "Maxent"))
    wrapper = type(name, (getattr(classifiers, name),), {"nltk_class": kind})(
        list(REVIEWS), words_of
    )
    assert wrapper.accuracy(REVIEWS) == 1
    assert wrapper.update([(["fine"], "neutral")] * 12)
    assert textblob.TextBlob("good", classifier=wrapper).classify() == "pos"
    if name == "NaiveBayesClassifier":
        assert ("contains(good)", True) in wrapper.informative_features(5)
    if name == "DecisionTreeClassifier":
        assert "contains(good)" in wrapper.pseudocode()
        assert "contains(good)" in wrapper.pretty_format(width=60)


def test_textblobs_positive_wrapper():
    class Positive(classifiers.PositiveNaiveBayesClassifier):
        nltk_class = nltkclf.PositiveNaiveBayesClassifier

    wrapper = Positive([["good"]] * 5, [tokens for tokens, _ in REVIEWS], words_of)
    assert (wrapper.classify(["good"]), wrapper.classify(["dull"])) == (True, False)
