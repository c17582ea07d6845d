"""From raw text to labels, beside scikit-learn's tf-idf and LinearSVC on the same kinds of n-gram.

Ours also calibrates its probabilities, which is part of its time. The peer has none.
"""

import random
from functools import partial
from operator import eq

from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier as ScikitOneVsRest
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, MultiLabelBinarizer
from sklearn.svm import LinearSVC

from corpora_scripts.benchmarks.contests import per_call
from corpora_scripts.benchmarks.peers import narrow
from corpora_scripts.benchmarks.timing import Measurement, race
from nltkclf import OneVsRestClassifier, TextClassifier, corpora, features

PEER = "scikit-learn"


class ScikitPipeline:
    """``steps`` and then LinearSVC, trained, behind NLTK's interface."""

    def __init__(self, steps, examples):
        inputs, labels = map(list, zip(*examples))
        self.sets = MultiLabelBinarizer() if isinstance(labels[0], frozenset) else None
        svm = ScikitOneVsRest(LinearSVC()) if self.sets else LinearSVC()
        self.pipeline = make_pipeline(*steps(), svm)
        self.pipeline.fit(inputs, self.sets.fit_transform(labels) if self.sets else labels)

    def classify_many(self, inputs):
        found = self.pipeline.predict(inputs)
        return list(map(frozenset, self.sets.inverse_transform(found))) if self.sets else found

    def classify(self, input):
        return self.classify_many([input])[0]


def tfidf(words, chars):
    kinds = {"word": words, "char_wb": chars}
    vectorizer = partial(TfidfVectorizer, sublinear_tf=True)
    return [make_union(*(vectorizer(analyzer=x, ngram_range=n) for x, n in kinds.items() if n))]


def tfidf_of_dicts():
    return [DictVectorizer(), FunctionTransformer(narrow), TfidfTransformer(sublinear_tf=True)]


def chat():
    return [(post.text, post.get("class")) for post in corpora.reader("nps_chat").xml_posts()]


def some_stories():
    """All of them would take the peer minutes."""
    return corpora.load("reuters", tokens=False)[::3]


def texts(name):
    return partial(corpora.load, name, tokens=False)


# How to load each corpus, and the word and character n-grams that our default chooses for it.
CORPORA = {
    "names": (corpora.names, None, (1, 5)),
    "qc": (texts("qc"), (1, 2), (2, 5)),
    "qc, 50 labels": (partial(corpora.qc, tokens=False, fine=True), (1, 2), (2, 5)),
    "nps_chat": (chat, (1, 2), (2, 5)),
    "sentence_polarity": (texts("sentence_polarity"), (1, 2), (2, 5)),
    "movie_reviews": (texts("movie_reviews"), (1, 3), (4, 4)),
    "a third of reuters": (some_stories, (1, 2), (4, 4)),
}


def contest(job, ours, theirs, examples):
    random.Random(0).shuffle(examples)
    cut = len(examples) * 9 // 10
    train, (inputs, gold) = examples[:cut], map(list, zip(*examples[cut:]))
    seconds, models = race({"ours": partial(ours, train), PEER: partial(theirs, train)})
    many, guesses = race({name: partial(m.classify_many, inputs) for name, m in models.items()})
    right = [sum(map(eq, guesses[name], gold)) / len(gold) for name in models]
    note = "accuracy {:.3f} against {:.3f}".format(*right)
    yield Measurement(f"{job}: train", seconds["ours"], PEER, seconds[PEER], note)
    yield Measurement(f"{job}: classify_many", many["ours"], PEER, many[PEER])
    one = [per_call(model.classify, inputs) * 1e3 for model in models.values()]
    yield Measurement(f"{job}: classify", one[0], PEER, one[1], unit="ms")


def text_contest(name):
    load, words, chars = CORPORA[name]
    peer = partial(ScikitPipeline, partial(tfidf, words, chars))
    return contest(f"text, {name}", TextClassifier.train, peer, load())


def one_vs_rest_contest():
    stories = features.extract(features.bag_of_words, corpora.load("reuters"))
    peer = partial(ScikitPipeline, tfidf_of_dicts)
    return contest("one-vs-rest, reuters", OneVsRestClassifier.train, peer, stories)


def measurements(full):
    for name in CORPORA:
        if full or name != "a third of reuters":
            yield from text_contest(name)
    yield from one_vs_rest_contest()
