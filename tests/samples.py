"""Seeded random examples with every kind of name, value and label."""

import random
from collections import Counter

NAMES = ["a", "b", "c", ("b", "c"), 7, None]
CATEGORIES = [True, False, None, "x", "y", 2, 3, ("x", 1)]


def mixed(seed, rows=30, labels=("neg", "pos", "neutral"), floats=False):
    """Examples of one of several shapes, so that each of the encoder's paths is taken."""
    rng = random.Random(seed)
    pool = rng.choice([CATEGORIES, [True, False], [True], [0, 1, 2, 5], [0, 1, 300, -2]])
    if floats:
        pool = [*pool, 0.0, 1.0, 2.5, -7.25, float("nan")] if seed % 3 else [0.5, 1.0, 0.0, 9.0]
    share = rng.choice([1, 1, 0.9, 0.4])
    return [
        ({name: rng.choice(pool) for name in NAMES if rng.random() < share}, rng.choice(labels))
        for _ in range(rows)
    ]


def documents(seed, rows=40, labels=("neg", "pos"), words=30, length=12):
    """Bags of words in which each label favours its own share of the vocabulary."""
    rng = random.Random(seed)
    vocabulary = [f"w{number}" for number in range(words)]
    examples = []
    for row in range(rows):
        position = row % len(labels)
        weights = [6 if word % len(labels) == position else 1 for word in range(words)]
        examples.append((Counter(rng.choices(vocabulary, weights, k=length)), labels[position]))
    return examples
