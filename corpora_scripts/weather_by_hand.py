"""Will they play? Naive Bayes and information gain on 14 days, by hand and then by the library."""

from collections import Counter
from fractions import Fraction
from math import log2

from nltkclf import DecisionTreeClassifier, NaiveBayesClassifier, corpora

days = corpora.weather()
today = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": True}


def joint(featureset, label):
    """P(label) times each P(value | label), straight from the counts."""
    alike = [day for day, play in days if play == label]
    product = Fraction(len(alike), len(days))
    for name, value in featureset.items():
        product *= Fraction(sum(day[name] == value for day in alike), len(alike))
    return product


def entropy(examples):
    counts = Counter(label for _, label in examples).values()
    return -sum(count / len(examples) * log2(count / len(examples)) for count in counts)


def gain(name):
    """The entropy of all the days, less the mean entropy once they are sorted by ``name``."""
    values = {day[name] for day, _ in days}
    branches = [[(day, play) for day, play in days if day[name] == value] for value in values]
    return entropy(days) - sum(len(branch) / len(days) * entropy(branch) for branch in branches)


yes, no = joint(today, "yes"), joint(today, "no")
print(f"By hand: yes {yes}, no {no}, so P(no | features) = {float(no / (yes + no)):.4f}\n")
bayes = NaiveBayesClassifier.train(days, alpha=0)
print(bayes.explain(today))

print("\nGains by hand:", ", ".join(f"{name} {gain(name):.3f}" for name in today), end="\n\n")
tree = DecisionTreeClassifier.train(days, criterion="information_gain", record=True)
print(tree.steps, tree, sep="\n\n")
