from collections import Counter
from functools import partial

import nltk
import pytest
from sklearn.feature_extraction import DictVectorizer
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, ComplementNB, MultinomialNB

from nltkclf import (
    BernoulliNaiveBayesClassifier,
    MultinomialNaiveBayesClassifier,
    NaiveBayesClassifier,
    corpora,
    features,
)
from tests.models.bayes.test_categorical import as_in_the_book
from tests.samples import documents

multinomial = MultinomialNaiveBayesClassifier.train
CHINA = [
    (Counter(["Chinese", "Beijing", "Chinese"]), "China"),
    (Counter(["Chinese", "Chinese", "Shanghai"]), "China"),
    (Counter(["Chinese", "Macao"]), "China"),
    (Counter(["Tokyo", "Japan", "Chinese"]), "other"),
]
QUERY = ["Chinese", "Chinese", "Chinese", "Tokyo", "Japan"]


@pytest.mark.parametrize(
    ("train", "china", "arithmetic"),
    [
        (multinomial, 0.6897586, "China: (6/14)^3 x 1/14 x 1/14 x 3/4 = 3.012e-4"),
        (BernoulliNaiveBayesClassifier.train, 0.1910668, "4/5 x 1/5 x 1/5 x 3/5 x 3/5 x 3/5 x 3/4"),
    ],
)
def test_china(train, china, arithmetic):
    model = train(CHINA)
    assert model.prob_classify(Counter(QUERY)).prob("China") == pytest.approx(china, abs=1e-7)
    assert arithmetic in str(model.explain(Counter(QUERY)))


def test_the_joint_probability_of_a_list_of_words():
    model = multinomial(CHINA)
    assert model.likelihood("Chinese", "China") == pytest.approx(3 / 7)
    assert model.joint_probability(QUERY, "China") == pytest.approx(3 / 4 * (3 / 7) ** 3 / 14**2)


@pytest.mark.parametrize("alpha", [1, 0.2])
@pytest.mark.parametrize(
    ("train", "peer"),
    [
        (multinomial, MultinomialNB),
        (partial(multinomial, complement=True), ComplementNB),
        (BernoulliNaiveBayesClassifier.train, BernoulliNB),
    ],
)
def test_agrees_with_scikit_learn(train, peer, alpha):
    for seed in range(5):
        rows, labels = zip(*documents(seed, rows=31, labels="abc", words=200))
        test = [row for row, _ in documents(seed + 9, words=250, length=12 + 40 * seed)]
        vectorizer = DictVectorizer().fit(rows)
        theirs = peer(alpha=alpha).fit(vectorizer.transform(rows), labels)
        ours = train(zip(rows, labels), alpha=alpha).probability_table(test)
        assert ours == pytest.approx(theirs.predict_proba(vectorizer.transform(test)))


def test_categories_agree_with_scikit_learn():
    rows = [[n % 3, n * n % 2, n // 7] for n in range(24)]
    labels = [n % 2 if n < 20 else 1 - n % 2 for n in range(24)]
    featuresets = [dict(enumerate(row)) for row in rows]
    ours = NaiveBayesClassifier.train(zip(featuresets, labels), alpha=1)
    expected = CategoricalNB().fit(rows, labels).predict_proba(rows)
    assert ours.probability_table(featuresets) == pytest.approx(expected)


def test_binary_counts_a_word_once_and_false_is_absence():
    sets = [({**dict.fromkeys(words, True), "never": False}, label) for words, label in CHINA]
    expected = multinomial(sets).scores({**dict.fromkeys(QUERY, True), "Macao": False})
    assert multinomial(CHINA, binary=True).scores(Counter(QUERY)) == pytest.approx(expected)


def test_no_smoothing_rules_a_label_out():
    model = multinomial(CHINA, alpha=0)
    assert model.prob_classify({"Tokyo": 1, "Macao": 0}).prob("other") == 1
    assert model.probability_table([{"Tokyo": 1, "Macao": 1}]).tolist() == [[0.5, 0.5]]


def test_negative_counts_are_refused():
    model = multinomial(CHINA)
    for call in (
        model.classify,
        lambda x: model.classify_many([x]),
        lambda x: multinomial([(x, 1)]),
    ):
        with pytest.raises(ValueError, match=r"'Tokyo' is -2.*cannot be negative"):
            call({"Tokyo": -2})


@pytest.mark.corpus("movie_reviews")
def test_the_books_movie_reviews():
    reviews = corpora.movie_reviews()
    book = features.extract(features.ContainsWords.most_frequent(reviews), as_in_the_book(reviews))
    assert nltk.classify.accuracy(NaiveBayesClassifier.train(book[100:]), book[:100]) == 0.82
    bags = features.extract(features.presence, reviews)
    train, test = bags[:750] + bags[1000:1750], bags[750:1000] + bags[1750:]
    assert nltk.classify.accuracy(NaiveBayesClassifier.train(train), test) == 0.728
    assert nltk.classify.accuracy(multinomial(train, binary=True), test) == 0.830
