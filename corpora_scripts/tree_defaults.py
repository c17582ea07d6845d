"""Which criterion and which pruning should a decision tree use by default?

Each pair is cross-validated (three folds) on six tasks of different shapes.
"""

import argparse
import random
from functools import partial
from itertools import pairwise, product
from statistics import mean

import nltkclf
from nltkclf import corpora, features

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("size", nargs="?", type=int, default=3000, help="examples per task")
size = parser.parse_args().size


def sample(examples):
    return random.Random(0).sample(list(examples), min(size, len(examples)))


def words(examples):
    return [(features.presence(tokens), label) for tokens, label in sample(examples)]


def endings(word):
    return {f"last {n}": word[-n:].lower() for n in (1, 2, 3)}


def names():
    return [({"first": name[0], **endings(name)}, sex) for name, sex in sample(corpora.names())]


def tags():
    tagged = corpora.reader("treebank").tagged_words()[: 4 * size]
    return [
        ({"word": word, "before": before, "capital": word.istitle(), **endings(word)}, tag)
        for (before, _), (word, tag) in pairwise(tagged)
    ]


def senses():
    examples = []
    for use in corpora.reader("senseval").instances("interest.pos"):
        around = enumerate(use.context, -use.position)
        near = {(at, part): item[part] for at, item in around if abs(at) <= 2 for part in (0, -1)}
        examples.append((near, use.senses[0]))
    return sample(examples)


posts = corpora.reader("nps_chat").xml_posts()[:size]
tasks = {
    "names": names(),
    "tags": tags(),
    "senses": senses(),
    "chat": words([(post.text.lower().split(), post.get("class")) for post in posts]),
    "polarity": words(corpora.load("sentence_polarity")),
    "reviews": words(sample(corpora.movie_reviews())[: size // 3]),
}
tasks = {name: nltkclf.Dataset(examples) for name, examples in tasks.items()}

print(f"{'criterion':18}{'prune':14}", *(f"{name:>8}" for name in [*tasks, "mean"]))
CRITERIA = ["agreement", "information_gain", "gain_ratio", "accuracy"]
for criterion, prune in product(CRITERIA, ["leave_one_out", "pessimistic", None]):
    trainer = partial(nltkclf.DecisionTreeClassifier.train, criterion=criterion, prune=prune)
    scores = [nltkclf.cross_validate(trainer, task, folds=3).accuracy for task in tasks.values()]
    print(
        f"{criterion:18}{prune!s:14}", *(f"{s:8.1%}" for s in [*scores, mean(scores)]), flush=True
    )
