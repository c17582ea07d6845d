"""Johansson's second assignment: how sure is an accuracy, and is a difference real?"""

import argparse

import nltkclf
from nltkclf import features

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", help="a review on each line: topic, pos or neg, id, tokens")
parser.add_argument("--target", type=float, default=0.75, help="the accuracy to test against")
arguments = parser.parse_args()
try:
    reviews = nltkclf.read_examples(arguments.file, format="johansson")
except (OSError, ValueError) as error:
    parser.error(str(error))

bags = features.extract(lambda text: features.bag_of_words(text.split()), reviews)
# The tests below take each review as a separate trial, so a repeated review counts once.
bags = list({review.text: review for review in bags}.values())
bayes = nltkclf.MultinomialNaiveBayesClassifier.train

train, test = nltkclf.split(bags, test=0.2)
held_out = nltkclf.evaluate(bayes(train), test)
folded = nltkclf.cross_validate(bayes, bags, folds=10)
for name, result in [("One split", held_out), ("Ten folds", folded)]:
    low, high = result.interval
    print(f"{name}: {result.accuracy:.3f}, with a 95% interval from {low:.3f} to {high:.3f}")
print("", folded, sep="\n")

print(f"\nIs the true accuracy of Naive Bayes above {arguments.target}?")
above_target = nltkclf.binomial_test(folded, arguments.target, alternative="greater")
print(above_target)

print("\nDo Naive Bayes (first) and the perceptron (second) differ?")
perceptron = nltkclf.cross_validate(nltkclf.PerceptronClassifier.train, bags, folds=10)
print(f"Their accuracies are {folded.accuracy:.3f} and {perceptron.accuracy:.3f}.")
print(nltkclf.mcnemar(folded, perceptron))

print("\nWould more reviews help?")
print(nltkclf.learning_curve({"Naive Bayes": bayes}, bags, sizes=[0.1, 0.25, 0.5, 1.0]))
