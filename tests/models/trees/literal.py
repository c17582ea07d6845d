"""The textbook algorithms, one example at a time: the oracle for the vectorised search."""

import math
from collections import Counter, defaultdict
from itertools import permutations


def entropy(labels):
    return -sum(n / len(labels) * math.log2(n / len(labels)) for n in Counter(labels).values())


def chance_of_agreeing(labels):
    couples = list(permutations(labels, 2))
    return sum(one == other for one, other in couples) / len(couples)


def merit(criterion, parts, alternatives, more_to_ask):
    """Of a test that divides some examples' labels into ``parts``."""
    everything = [label for part in parts for label in part]
    size = len(everything)
    if criterion == "accuracy":
        return sum(max(Counter(part).values()) for part in parts) / size
    if criterion == "agreement":
        if len(parts) == size:
            return -1
        before = chance_of_agreeing(everything)
        rise = sum(len(p) * (chance_of_agreeing(p) - before) for p in parts if len(p) > 1) / size
        return (
            rise / math.sqrt(max(1, math.log2(len(parts)) / 2))
            if more_to_ask and rise > 0
            else rise
        )
    gain = entropy(everything) - sum(len(part) / size * entropy(part) for part in parts)
    if criterion == "information_gain":
        return gain
    split = entropy([place for place, part in enumerate(parts) for _ in part])
    return (gain - math.log2(alternatives) / size) / split


def value_of(featureset, name):
    value = featureset.get(name, 0 if isinstance(featureset, Counter) else None)
    return None if value != value else value


def questions(examples, name, is_quantity, binary):
    """Each test on a name, as a function of the value, and how many thresholds it rivals."""
    values = {value_of(featureset, name) for featureset, _ in examples}
    if not is_quantity:
        tests = [lambda v, one=one: v == one for one in values] if binary else [lambda v: v]
        return [(test, 1) for test in tests]
    numbers = values - {None}
    if isinstance(examples[0][0], Counter):
        numbers -= {0}
    rivals = max(len(numbers) - 1, 1)
    return [(lambda v, one=one: None if v is None else v >= one, rivals) for one in numbers]


def splits(examples, criterion, binary, kinds, more_to_ask=False):
    """Every way to divide the examples, as ``(merit, name, parts)``."""
    for name, is_quantity in kinds.items():
        for test, alternatives in questions(examples, name, is_quantity, binary):
            parts = defaultdict(list)
            for example in examples:
                parts[test(value_of(example[0], name))].append(example)
            if len(parts) > 1:
                labels = [[label for _, label in part] for part in parts.values()]
                yield (
                    merit(criterion, labels, alternatives, more_to_ask),
                    name,
                    list(parts.values()),
                )


def kinds_of(examples):
    """Per name, whether it is a quantity."""
    kinds = defaultdict(bool)
    for featureset, _ in examples:
        for name, value in featureset.items():
            kinds[name] |= isinstance(featureset, Counter) or type(value) is float
    return kinds


def grow(examples, criterion, binary, kinds, choose, depth=0):
    """The leaves of the recursive tree, as lists of examples. ``choose`` settles ties."""
    found = list(splits(examples, criterion, binary, kinds, more_to_ask=True))
    if len({label for _, label in examples}) == 1 or not found:
        return [examples]
    best = max(merit for merit, _, _ in found)
    parts = choose([parts for merit, _, parts in found if merit > best - 1e-6], depth)
    return [
        leaf for part in parts for leaf in grow(part, criterion, binary, kinds, choose, depth + 1)
    ]
