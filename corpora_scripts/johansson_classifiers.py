"""Johansson's first assignment: sort customers' reviews with Naive Bayes and the perceptron."""

import argparse
from collections import Counter
from functools import partial
from math import log

import nltkclf
from nltkclf import features

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", help="a review on each line: topic, pos or neg, id, tokens")
try:
    reviews = nltkclf.read_examples(parser.parse_args().file, format="johansson")
except (OSError, ValueError) as error:
    parser.error(str(error))

bags = features.extract(lambda text: Counter(text.split()), reviews)
train, dev, test = nltkclf.split(bags, test=0.2, dev=0.1, groups=lambda review: review.text)

# Naive Bayes by hand. Training is counting.
documents = Counter(label for _, label in train)
words = {label: Counter() for label in documents}
for bag, label in train:
    words[label].update(bag)
vocabulary = set().union(*words.values())
denominators = {label: words[label].total() + len(vocabulary) for label in documents}


def log_joint(bag, label):
    """Logarithms, since a product of hundreds of probabilities would round to zero."""
    score = log(documents[label] / len(train))
    for word in bag.keys() & vocabulary:
        score += bag[word] * log((words[label][word] + 1) / denominators[label])
    return score


bayes = nltkclf.MultinomialNaiveBayesClassifier.train(train)
agreed = sum(max(documents, key=partial(log_joint, bag)) == bayes.classify(bag) for bag, _ in dev)
print(f"Naive Bayes by hand agrees with the library on {agreed} of {len(dev)} reviews.\n")
print(bayes.informative_features(10, min_count=100))

print("\nOn the development set:")
print(nltkclf.evaluate(bayes, dev).mistakes(5))

print("\nOn the test set:")
perceptron = nltkclf.PerceptronClassifier.train
trainers = {
    "majority": nltkclf.MajorityClassifier.train,
    "Naive Bayes": nltkclf.MultinomialNaiveBayesClassifier.train,
    "the lecture's perceptron": partial(perceptron, epochs=1, average=False, bias=False),
    "averaged perceptron": perceptron,
}
table = nltkclf.compare(trainers, train, test=test)
print(table)
