"""Is this a named entity, and of what kind? Spanish news from CoNLL 2002, a word at a time."""

import argparse
from itertools import islice

from nltk.chunk import ChunkScore, conlltags2tree
from nltk.tag import ClassifierBasedTagger, DefaultTagger, UnigramTagger

import nltkclf
from nltkclf import corpora

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("size", nargs="?", type=int, help="use only this many sentences of each file")
size = parser.parse_args().size


def read(file):
    """Sentences of (word, tag). B-PER begins a person, I-PER goes on, and O is outside."""
    sentences = islice(corpora.reader("conll2002").iob_sents(file), size)
    return [[(word, tag) for word, _, tag in sentence] for sentence in sentences]


def word_features(words, index, history):
    featureset = {"previous tag": history[-1] if history else "<start>"}
    for offset in (-2, -1, 0, 1, 2):
        word = words[index + offset] if 0 <= index + offset < len(words) else "<edge>"
        featureset[f"word{offset:+}"] = word.lower()
        featureset[f"shape{offset:+}"] = word.istitle(), word.isupper(), word.isalpha()
    featureset["prefix"], featureset["suffix"] = words[index][:3], words[index][-3:]
    return featureset


def entities(tagged):
    return conlltags2tree([(word, "", tag) for word, tag in tagged])


def score(tagger, sentences):
    """Count whole entities. Most words are outside any, so accuracy would flatter."""
    result = ChunkScore()
    for sentence in sentences:
        result.score(entities(sentence), entities(tagger.tag([word for word, _ in sentence])))
    return result


train, test = read("esp.train"), read("esp.testb")
taggers = {"each word's commonest tag": UnigramTagger(train, backoff=DefaultTagger("O"))}
for model in (nltkclf.NaiveBayesClassifier, nltkclf.PerceptronClassifier):
    taggers[model.__name__] = ClassifierBasedTagger(word_features, train, model.train)

print("precision  recall      F")
scores = {name: score(tagger, test) for name, tagger in taggers.items()}
for name, result in scores.items():
    print(f"{result.precision():9.3f} {result.recall():7.3f} {result.f_measure():6.3f}  {name}")
