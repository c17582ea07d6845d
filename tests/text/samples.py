"""Seeded random texts whose labels can be learned."""

import random

from tests.samples import documents


def texts(seed=0, rows=60, labels=("neg", "pos"), length=8):
    made = documents(seed, rows, labels, words=10 * len(labels), length=length)
    rng = random.Random(seed)
    return [(" ".join(rng.sample(list(bag.elements()), length)), label) for bag, label in made]


def stories(seed=0, rows=80):
    """Each text names its topics, among other words."""
    rng, made = random.Random(seed), []
    for _ in range(rows):
        topics = rng.sample(["wheat", "oil", "ship", "gold"], rng.choice([1, 1, 2]))
        words = [
            *topics,
            *rng.choices(["the", "a", "prices", "rose", "fell", "said", "today"], k=4),
        ]
        made.append((" ".join(rng.sample(words, len(words))), {x.upper() for x in topics}))
    return made
