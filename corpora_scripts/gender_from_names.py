"""Which list is a first name in? A stump, a tree, Naive Bayes, and what their errors suggest."""

from collections import Counter

import nltkclf
from nltkclf import corpora, features


def first_features(name):
    return {"last_letter": name[-1].lower(), "first_letter": name[0].lower(), "length": len(name)}


def revised_features(name):
    return {**first_features(name), "last_two": name[-2:].lower()}


# Some names are in both lists. As a group, the two copies stay on one side of the split.
train, dev, test = nltkclf.split(corpora.names(), test=0.15, dev=0.15, groups=lambda one: one.text)
first_train, first_dev = (features.extract(first_features, part) for part in (train, dev))

print("On the development set:")
trainers = {
    "majority": nltkclf.MajorityClassifier.train,
    "stump": nltkclf.DecisionStumpClassifier.train,
    "tree": nltkclf.DecisionTreeClassifier.train,
    "Naive Bayes": nltkclf.NaiveBayesClassifier.train,
}
on_dev = nltkclf.compare(trainers, first_train, test=first_dev)
print(on_dev, on_dev["Naive Bayes"].mistakes(8), sep="\n\n")

# Errors that share an ending point to a feature that the model lacks.
mistakes = on_dev["Naive Bayes"].mistakes(len(dev))
endings = Counter((mistake.text[-2:], mistake.gold) for mistake in mistakes)
print("\nThe endings that Naive Bayes most often gets wrong:")
for (ending, gold), count in endings.most_common(5):
    print(f"-{ending}: {count} {gold} names")

print("\nOn the test set, once, when all the choices are made:")
revised = features.extract(revised_features, [*train, *test])
trainers["Naive Bayes with the last two letters"] = (nltkclf.NaiveBayesClassifier.train, revised)
examples = features.extract(first_features, [*train, *test])
on_test = nltkclf.compare(trainers, examples, test=len(test), contiguous=True)
print(on_test)
