"""The featuresets that are timed. They are built as NLTK's users build them, not by nltkclf."""

import random
from collections import Counter
from functools import cache
from itertools import pairwise

from nltkclf import corpora

MAIN = ("names", "book", "bag", "bigrams", "tagging")
OTHER = ("counters", "senses", "entities", "chat", "floats")
EVERY = MAIN + OTHER


def names():
    return [
        (
            {
                "first": name[0].lower(),
                "last": name[-1].lower(),
                "suffix2": name[-2:].lower(),
                "suffix3": name[-3:].lower(),
                "length": len(name),
            },
            gender,
        )
        for name, gender in corpora.names()
    ]


@cache
def reviews():
    return [(tokens, label) for tokens, label in corpora.movie_reviews()]


def book():
    frequencies = Counter(word for tokens, _ in reviews() for word in tokens)
    common = [word for word, _ in frequencies.most_common(2000)]
    present = [(set(tokens), label) for tokens, label in reviews()]
    return [({f"contains({w})": w in words for w in common}, label) for words, label in present]


def bag():
    return [(dict.fromkeys(tokens, True), label) for tokens, label in reviews()]


def bigrams():
    return [
        (dict.fromkeys([*tokens, *map(" ".join, pairwise(tokens))], True), label)
        for tokens, label in reviews()
    ]


def tagging():
    tagged = list(corpora.reader("brown").tagged_words(categories="news"))[:100_000]
    return [
        (
            {
                "word": word.lower(),
                "suffix1": word[-1:],
                "suffix2": word[-2:],
                "suffix3": word[-3:],
                "previous": previous.lower(),
                "capital": word[0].isupper(),
            },
            tag,
        )
        for (previous, _), (word, tag) in pairwise([("<start>", None), *tagged])
    ]


# Other shapes: counts, tuple names, rows whose keys differ, dense floats, few examples.


def counters():
    """Reuters stories with one topic, as word counts."""
    stories = corpora.load("reuters")
    return [(Counter(tokens), min(topics)) for tokens, topics in stories if len(topics) == 1]


def senses():
    """Senseval's "line": the words around it, under tuple names."""
    examples = []
    for instance in corpora.reader("senseval").instances("line.pos"):
        near = enumerate(instance.context, -instance.position)
        features = {("word", offset): item[0] for offset, item in near if 0 < abs(offset) <= 2}
        features.update({("has", item[0]): True for item in instance.context})
        examples.append((features, instance.senses[0]))
    return examples


def entities():
    """Spanish named entities: keys that only some rows have."""
    examples = []
    for word, tag, entity in list(corpora.reader("conll2002").iob_words("esp.testa")):
        features = {"word": word, "tag": tag, "length": len(word)}
        if word.istitle():
            features["title"] = True
        if len(word) > 4:
            features["suffix"] = word[-3:]
        examples.append((features, entity))
    return examples


def chat():
    """Dialogue acts: a thousand short posts."""
    posts = corpora.reader("nps_chat").xml_posts()[:1000]
    return [(dict.fromkeys(post.text.lower().split(), True), post.get("class")) for post in posts]


def floats():
    """Dense vectors, like embeddings, around four centres."""
    rng = random.Random(0)
    centres = [[rng.gauss(0, 0.25) for _ in range(100)] for _ in range(4)]
    keys = [f"x{dimension}" for dimension in range(100)]
    return [
        ({key: rng.gauss(mean, 1) for key, mean in zip(keys, centres[row % 4])}, row % 4)
        for row in range(5000)
    ]


def split(workload):
    """Nine tenths to train on and one tenth to test on, after a seeded shuffle."""
    examples = globals()[workload]()
    random.Random(0).shuffle(examples)
    cut = len(examples) * 9 // 10
    return examples[:cut], examples[cut:]
