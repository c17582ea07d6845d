"""Is this spam? A filter learned from your own labelled messages."""

import argparse
from functools import partial

import nltkclf
from nltkclf import TextClassifier, features

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", help="labelled messages: a CSV or JSON file, or a folder per label")
parser.add_argument("--text", help="the column of the messages, if it is not found by itself")
parser.add_argument("--label", help="the column of the labels, likewise")
arguments = parser.parse_args()
try:
    messages = nltkclf.read_examples(arguments.file, text=arguments.text, label=arguments.label)
except (OSError, ValueError) as error:
    parser.error(str(error))
print(messages.describe())
if messages.attribute_columns:
    parser.error("found no column of text in this table; name it with --text")


def wording(message):
    """Spam comes in copies that differ in a number or so. They must stay on one side."""
    return tuple(token for token in features.tokenize(message.text) if token.isalpha())


train, dev, test = nltkclf.split(messages, test=0.2, dev=0.2, groups=wording)
trainers = {
    "majority": partial(TextClassifier.train, trainer=nltkclf.MajorityClassifier.train),
    "Naive Bayes": partial(
        TextClassifier.train, trainer=nltkclf.MultinomialNaiveBayesClassifier.train
    ),
    "TextClassifier": TextClassifier.train,
}
# A filter that passes everything has a fine accuracy when spam is rare. Macro F is not fooled.
print("\nOn the development set:")
on_dev = nltkclf.compare(trainers, train, test=dev, metric="macro_f")
print(on_dev, on_dev[on_dev.best].mistakes(5), sep="\n\n")

print(f"\n{on_dev.best} on the test set. Where spam's precision is below 1, real mail is lost.")
result = nltkclf.evaluate(trainers[on_dev.best]([*train, *dev]), test)
print(result)
