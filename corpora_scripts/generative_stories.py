"""Four generative models make up some text, each by its own story."""

import argparse
import random
from itertools import takewhile

import nltk

import nltkclf
from nltkclf import corpora, features

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("size", nargs="?", type=int, help="use only this many documents of each kind")
size = parser.parse_args().size

brown, treebank = corpora.reader("brown"), corpora.reader("treebank")
genres = {
    file: genre for genre in ("government", "romance") for file in brown.fileids(genre)[:size]
}
stop_words = set(corpora.reader("stopwords").words("english"))
chance = random.Random(0)


def bag(file):
    words = (word.lower() for word in brown.words(file) if word.isalpha())
    return features.bag_of_words(word for word in words if word not in stop_words)


print("Naive Bayes: draw a genre, then draw each word from that genre's words.")
documents = [(bag(file), genre) for file, genre in genres.items()]
bayes = nltkclf.MultinomialNaiveBayesClassifier.train(documents, alpha=0.01)
for words, genre in bayes.sample(4, length=10):
    print(f"  {genre}:", *words.elements())

print("\nA mixture, the simplest topic model: the same story, but it never saw the genres.")
mixture = nltkclf.EMNaiveBayesClassifier.cluster([words for words, _ in documents], 2, alpha=0.01)
for words, topic in mixture.sample(4, length=10):
    print(f"  topic {topic}:", *words.elements())
print(mixture.score_clusters(documents))

print("\nA hidden Markov model: draw each tag given the last, then a word given the tag.")
hmm = nltk.HiddenMarkovModelTrainer().train_supervised(brown.tagged_sents(list(genres)))
for _ in range(4):
    # NLTK's model has no state for the end, so stop at the first full stop.
    tagged = takewhile(lambda pair: pair[1] != ".", hmm.random_sample(chance, 10))
    print(" ", *(f"{word}/{tag}" for word, tag in tagged))

print("\nA PCFG: start from S, and draw a rule for each phrase until only words are left.")
trees = treebank.parsed_sents(treebank.fileids()[:size])
grammar = nltk.induce_pcfg(nltk.Nonterminal("S"), [r for tree in trees for r in tree.productions()])


def expand(symbol):
    if isinstance(symbol, str):
        return [symbol]
    rules = grammar.productions(lhs=symbol)
    [rule] = chance.choices(rules, [rule.prob() for rule in rules])
    words = [word for part in rule.rhs() for word in expand(part)]
    return [] if symbol.symbol() == "-NONE-" else words  # Traces are silent.


sentences = []
while len(sentences) < 4:
    if 5 <= len(words := expand(grammar.start())) <= 14:  # Only those that fit a line.
        sentences.append(words)
        print(" ", *words)
