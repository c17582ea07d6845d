"""Everything else that a user waits for: loading, extracting, reporting, saving, starting up."""

import csv
import os
import pickle
import subprocess
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import nltk
from nltk.collections import LazyMap

import nltkclf
from corpora_scripts.benchmarks import workloads
from corpora_scripts.benchmarks.timing import Measurement, versus
from nltkclf import NaiveBayesClassifier, corpora, features

THE_BOOKS_WAY = """
import random, nltk
from nltk.corpus import movie_reviews as corpus
reviews = [(list(corpus.words(f)), c) for c in corpus.categories() for f in corpus.fileids(c)]
random.Random(12345).shuffle(reviews)
common = list(nltk.FreqDist(word.lower() for word in corpus.words()))[:2000]
sets = [(set(words), label) for words, label in reviews]
rows = [({f"contains({w})": w in words for w in common}, label) for words, label in sets]
model = nltk.NaiveBayesClassifier.train(rows[100:])
print(nltk.classify.accuracy(model, rows[:100]))
model.show_most_informative_features(5)
"""
OUR_WAY = """
import random, nltkclf
from nltkclf import corpora, features
reviews = corpora.movie_reviews()
contains = features.ContainsWords.most_frequent(reviews)
random.Random(12345).shuffle(reviews)
rows = features.extract(contains, reviews)
model = nltkclf.NaiveBayesClassifier.train(rows[100:])
print(nltkclf.accuracy(model, rows[:100]))
model.show_most_informative_features(5)
"""


def measurements(full):
    with tempfile.TemporaryDirectory() as folder:
        yield from whole_processes(Path(folder))
        yield from reading(Path(folder))
        yield from using_a_model(Path(folder))


def process(*arguments):
    """The least processor time that a new Python takes over this, in two runs."""

    def once():
        before = os.times()
        threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        command = [sys.executable, *map(str, arguments)]
        subprocess.run(command, env={**os.environ, **threads}, capture_output=True, check=True)
        return sum(os.times()[2:4]) - sum(before[2:4])

    return min(once(), once())


def whole_processes(folder):
    book, start = process("-c", THE_BOOKS_WAY), process("-c", "import nltk")
    command = partial(process, "-m", "nltkclf")
    yield Measurement(
        "the book's review experiment", process("-c", OUR_WAY), "the book's way", book
    )
    train = command("train", "movie_reviews", "-o", folder / "model")
    yield Measurement(
        "nltkclf train movie_reviews", train, "the book's way", book, "with its score"
    )
    yield Measurement("start-up", process("-c", "from nltkclf import *"), "import nltk", start)
    yield Measurement("nltkclf --help", command("--help"), "import nltk", start)
    explain = command("explain", folder / "model", "a fine film")
    yield Measurement("nltkclf explain, review model", explain, "import nltk", start)


def reading(folder):
    reader = corpora.reader("movie_reviews")
    words = {"words()": lambda: [list(reader.words(file)) for file in reader.fileids()]}
    yield versus("loading movie_reviews", corpora.movie_reviews, words)

    reviews = corpora.movie_reviews()
    contains = features.ContainsWords.most_frequent(reviews)
    common = [word for word, _ in Counter(w for ws, _ in reviews for w in ws).most_common(2000)]

    def by_hand():
        sets = (set(tokens) for tokens, _ in reviews)
        return [{f"contains({word})": word in present for word in common} for present in sets]

    extract = partial(features.extract, contains, reviews)
    yield versus("extracting contains(word)", extract, {"the book's way": by_hand})

    sentences = corpora.load("sentence_polarity", tokens=False) * 10
    with (folder / "table.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *sentences])

    def bare_csv():
        with (folder / "table.csv").open(encoding="utf-8", newline="") as file:
            return [(row["text"], row["label"]) for row in csv.DictReader(file)]

    read = partial(nltkclf.read_examples, folder / "table.csv")
    yield versus(f"reading {len(sentences):,} CSV rows", read, {"csv, told the layout": bare_csv})


def using_a_model(folder):
    train, test = workloads.split("bag")
    lazy = LazyMap(lambda review: (dict.fromkeys(review[0], True), review[1]), workloads.reviews())
    kinds = NaiveBayesClassifier, nltk.NaiveBayesClassifier
    ours, theirs = (partial(kind.train, lazy) for kind in kinds)
    yield versus("Naive Bayes from a LazyMap of bag", ours, {"NLTK": theirs})

    ours, theirs = (kind.train(train) for kind in kinds)
    yield versus(
        "informative features on bag",
        partial(ours.most_informative_features, 20),
        {"NLTK": partial(theirs.most_informative_features, 20)},
        rounds=1,  # both remember the answer
    )
    review = test[0][0]
    yield versus(
        "explaining one review, as text",
        lambda: str(ours.explain(review)),
        {"NLTK's classify alone": partial(theirs.classify, review)},
    )
    path, pickled = folder / "ours", folder / "theirs"
    dump = {"NLTK's, pickled": lambda: pickled.write_bytes(pickle.dumps(theirs))}
    saving = versus("saving Naive Bayes of bag", partial(nltkclf.save, ours, path), dump)
    saving.note = f"{path.stat().st_size / 1e6:.1f} MB against {pickled.stat().st_size / 1e6:.1f}"
    yield saving
    undump = {"NLTK's, pickled": lambda: pickle.loads(pickled.read_bytes())}
    yield versus("loading it", partial(nltkclf.load, path), undump)
