"""Which part of speech is this word? Our classifiers inside NLTK's tagger, on Brown's news."""

import argparse
import random

from nltk.tag import ClassifierBasedPOSTagger, DefaultTagger, UnigramTagger

import nltkclf
from nltkclf import corpora

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("size", nargs="?", type=int, help="use only this many of the 44 documents")
size = parser.parse_args().size

# Whole documents are held out, because the sentences of one story share its rare words.
brown = corpora.reader("brown")
documents = brown.fileids("news")
random.Random(0).shuffle(documents)
documents = documents[:size]
held_out = max(1, len(documents) // 5)
if len(documents) < 2:
    parser.error("it takes two documents: one to train on and one to test on")
train = list(brown.tagged_sents(documents[held_out:]))
test = list(brown.tagged_sents(documents[:held_out]))

taggers = {"each word's commonest tag": UnigramTagger(train, backoff=DefaultTagger("NN"))}
for name, trainer in [
    ("Naive Bayes", nltkclf.NaiveBayesClassifier.train),
    ("perceptron", nltkclf.PerceptronClassifier.train),
]:
    taggers[name] = ClassifierBasedPOSTagger(train=train, classifier_builder=trainer)

print(f"Accuracy on {sum(map(len, test)):,} words")
accuracies = {name: tagger.accuracy(test) for name, tagger in taggers.items()}
for name, accuracy in accuracies.items():
    print(f"{accuracy:.3f}  {name}")

sentence = "They will report the blorfish report tomorrow ."
print("", *(f"{word}/{tag}" for word, tag in taggers["perceptron"].tag(sentence.split())))
