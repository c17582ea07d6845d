"""How are two clauses related, once the word that joins them is hidden?

The labels are made automatically, from the connectives in Brown. Nobody has checked them, and a
connective can mean several things, so the task is really to guess the kind of the missing word.
"""

import argparse
import random

import nltkclf
from nltkclf import corpora

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("size", nargs="?", type=int, help="use only this many of the 500 documents")
size = parser.parse_args().size

RELATIONS = {"because": "cause", "if": "condition", "unless": "condition"}
RELATIONS |= dict.fromkeys(["but", "although", "though"], "contrast")
RELATIONS |= dict.fromkeys(["when", "until", "before", "after"], "time")


def is_clause(tagged):
    return len(tagged) >= 3 and any(tag.startswith(("VB", "BE", "HV", "MD")) for _, tag in tagged)


def clause_features(side, tagged):
    featureset = {f"{side} has {item}": True for pair in tagged for item in pair}
    return {**featureset, f"{side} starts": tagged[0][1], f"{side} ends": tagged[-1][1]}


def clause_pairs(document):
    for sentence in brown.tagged_sents(document):
        # Punctuation goes too: a comma would give "but" away.
        tagged = [(word.lower(), tag) for word, tag in sentence if word[0].isalnum()]
        joints = [index for index, (word, _) in enumerate(tagged) if word in RELATIONS]
        if len(joints) != 1:
            continue
        left, (connective, tag), right = (
            tagged[: joints[0]],
            tagged[joints[0]],
            tagged[joints[0] + 1 :],
        )
        if tag in ("CC", "CS", "WRB") and is_clause(left) and is_clause(right):
            featureset = clause_features("left", left) | clause_features("right", right)
            text = " ".join("___" if word == connective else word for word, _ in tagged)
            yield nltkclf.Example(featureset, RELATIONS[connective], document, text)


brown = corpora.reader("brown")
documents = brown.fileids()
random.Random(0).shuffle(documents)
examples = [example for document in documents[:size] for example in clause_pairs(document)]
for example in examples[:3]:
    print(f"{example[1]}: {example.text}")

trainers = {
    "majority": nltkclf.MajorityClassifier.train,
    "multinomial Naive Bayes": nltkclf.MultinomialNaiveBayesClassifier.train,
    "maxent": nltkclf.MaxentClassifier.train,
}
table = nltkclf.compare(trainers, examples, folds=5, groups=lambda example: example.id)
print("", table, "", table["maxent"], sep="\n")
