"""Is a film review positive? From a word list, through the perceptron, to NBSVM."""

import argparse
import random
from functools import partial

import nltkclf
from nltkclf import corpora, features

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("size", nargs="?", type=int, help="use only this many of the 2,000 reviews")
size = parser.parse_args().size

reviews = corpora.movie_reviews()
random.Random(0).shuffle(reviews)
reviews = reviews[:size]
counts = features.extract(features.bag_of_words, reviews)
words = features.extract(features.presence, reviews)
pairs = features.extract(lambda tokens: features.presence(features.word_ngrams(tokens)), reviews)

lexicon = nltkclf.LexiconClassifier(corpora.opinion_lexicon())
plain = partial(nltkclf.PerceptronClassifier.train, epochs=1, average=False, bias=False)
trainers = {
    "majority": nltkclf.MajorityClassifier.train,
    "lexicon": (lambda examples: lexicon, counts),  # It has nothing to learn.
    "perceptron, one pass over counts": (plain, counts),
    "averaged perceptron": nltkclf.PerceptronClassifier.train,
    "multinomial Naive Bayes": nltkclf.MultinomialNaiveBayesClassifier.train,
    "SVM": nltkclf.SVMClassifier.train,
    "NBSVM": nltkclf.NBSVMClassifier.train,
    "NBSVM with bigrams": (nltkclf.NBSVMClassifier.train, pairs),
}
table = nltkclf.compare(trainers, words, folds=corpora.pang_lee_folds(reviews))
print(table)

print("\nThe word list that the perceptron writes for itself:")
print(nltkclf.PerceptronClassifier.train(words).strongest_weights())
