"""Small seeded tables of every shape that the search treats differently."""

import random
from collections import Counter
from itertools import product

NAN = float("nan")
POOLS = {
    "flag": [True, False],
    "mark": [True],
    "letter": ["x", "y", "z", None],
    "small": [0, 0, 1, 2],
    "amount": [0.0, 0.5, -2.0, 3.25, 7.0, NAN],
}


def table(seed, rows=24):
    rng = random.Random(seed)
    labels = "abcde"[: rng.choice([2, 3, 5])]
    if seed % 5 == 0:
        counts = (Counter(rng.choices("pqrs", k=rng.randrange(6))) for _ in range(rows))
        return [(featureset, rng.choice(labels)) for featureset in counts]
    share = {name: 0.5 if name == "mark" else rng.choice([1, 1, 0.7]) for name in POOLS}

    def featureset():
        return {name: rng.choice(POOLS[name]) for name in POOLS if rng.random() < share[name]}

    return [(featureset(), rng.choice(labels)) for _ in range(rows)]


def truth_table(function, names="pq"):
    rows = product([False, True], repeat=len(names))
    return [(dict(zip(names, row)), function(*row)) for row in rows]


def noisy(seed, rows, noise=0.2):
    """``p and q`` among six irrelevant features, with some labels flipped."""
    rng = random.Random(seed)
    featuresets = [{name: rng.random() < 0.6 for name in "pqrstuvw"} for _ in range(rows)]
    return [(one, (one["p"] and one["q"]) != (rng.random() < noise)) for one in featuresets]


def with_ids(examples):
    return [({"id": 1000 + row, **one}, label) for row, (one, label) in enumerate(examples)]
