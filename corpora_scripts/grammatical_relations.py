"""Subject, object or adverbial? The treebank's function tags, guessed from the bare trees."""

import argparse
import random

import nltkclf
from nltkclf import corpora

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("size", nargs="?", type=int, help="use only this many of the 199 articles")
size = parser.parse_args().size

RELATIONS = {"SBJ": "subject", "LGS": "agent", "PRD": "predicate", "TMP": "time", "LOC": "place"}
RELATIONS |= {"DIR": "direction", "MNR": "manner", "PRP": "purpose", "EXT": "extent"}


def category(node):
    """NP from NP-SBJ-1. The rest of the label is the answer, so no feature may see it."""
    return node.label().split("-")[0].split("=")[0]


def spoken(node):
    """The words and their tags, without the silent traces that the annotators added."""
    return [(word.lower(), tag) for word, tag in node.pos() if tag != "-NONE-"]


def relation(node, parent):
    # The agent's tag is on the NP inside "by ...".
    labels = [node.label(), *(child.label() for child in node if "LGS" in child.label())]
    tags = [tag for label in labels for tag in label.split("=")[0].split("-")[1:] if tag.isalpha()]
    if not tags and (category(node), category(parent)) == ("NP", "VP"):
        return "object"  # The treebank leaves objects unmarked.
    return next((RELATIONS[tag] for tag in tags if tag in RELATIONS), "other")


def phrases(clause, article):
    sisters = [node for node in clause if spoken(node)]
    verb = next((node[0].lower() for node in sisters if category(node).startswith("VB")), None)
    categories = ["<start>", *map(category, sisters), "<end>"]
    for index, node in enumerate(sisters):
        if category(node) in ("NP", "PP", "ADVP", "ADJP"):
            words, tags = zip(*spoken(node))
            featureset = {
                "position": f"{category(node)} in {category(clause)}",
                "verb": verb,
                "before": categories[index],
                "after": categories[index + 2],
                "first word": words[0],
                "last word": words[-1],
                "last tag": tags[-1],
            }
            yield nltkclf.Example(featureset, relation(node, clause), article, " ".join(words))


treebank = corpora.reader("treebank")
articles = treebank.fileids()
random.Random(0).shuffle(articles)
examples = [
    example
    for article in articles[:size]
    for tree in treebank.parsed_sents(article)
    for clause in tree.subtrees(lambda node: category(node) in ("S", "SINV", "SQ", "VP"))
    for example in phrases(clause, article)
]
trainers = {
    "majority": nltkclf.MajorityClassifier.train,
    "position alone": lambda train: nltkclf.DecisionStumpClassifier.train(
        train, feature="position"
    ),
    "Naive Bayes": nltkclf.NaiveBayesClassifier.train,
    "maxent": nltkclf.MaxentClassifier.train,
}
table = nltkclf.compare(trainers, examples, folds=5, groups=lambda example: example.id)
print(table, table["maxent"], sep="\n\n")
