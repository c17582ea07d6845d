"""Wang and Manning's (2012) baselines: Naive Bayes, an SVM and NBSVM, with and without bigrams."""

import argparse
from functools import partial

import nltkclf
from nltkclf import corpora, features

# Their accuracies with unigrams and with bigrams, and the least difference that is significant.
PUBLISHED = {
    "movie_reviews": {"MNB": (83.45, 85.85), "SVM": (86.25, 87.40), "NBSVM": (87.80, 89.45)},
    "sentence_polarity": {"MNB": (77.94, 79.03), "SVM": (76.23, 77.72), "NBSVM": (78.05, 79.38)},
}
BOUND = {"movie_reviews": 1.5, "sentence_polarity": 0.8}
TRAINERS = {
    "MNB": nltkclf.MultinomialNaiveBayesClassifier.train,
    "SVM": partial(nltkclf.SVMClassifier.train, C=0.1),
    "NBSVM": partial(nltkclf.NBSVMClassifier.train, C=1, beta=0.25, bias=False),
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("size", nargs="?", type=int, help="use only about this many texts")
parser.add_argument("--corpus", choices=PUBLISHED, help="use only this corpus")
arguments = parser.parse_args()

print(f"{'corpus':19}{'features':10}{'model':7}{'here':>6}{'paper':>7}  within their bound")
for corpus in [arguments.corpus] if arguments.corpus else PUBLISHED:
    texts = corpora.load(corpus, tokens=False)
    texts = texts[:: max(1, len(texts) // (arguments.size or len(texts)))]
    # Their own folds are not published.
    folds = corpora.pang_lee_folds(texts) if corpus == "movie_reviews" else 10
    for longest, kind in (1, "unigrams"), (2, "bigrams"):
        examples = nltkclf.Dataset(
            (features.presence(features.word_ngrams(text.split(), (1, longest))), label)
            for text, label in texts
        )
        for model, trainer in TRAINERS.items():
            here = 100 * nltkclf.cross_validate(trainer, examples, folds).accuracy
            paper = PUBLISHED[corpus][model][longest - 1]
            verdict = "yes" if abs(here - paper) <= BOUND[corpus] else "no"
            print(f"{corpus:19}{kind:10}{model:7}{here:6.2f}{paper:7.2f}  {verdict}")
