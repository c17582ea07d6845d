"""Examples of any kind, read once and ready to be cut into parts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, TypeAlias

import numpy as np

from nltkclf.core import checks
from nltkclf.core.dataset import Dataset, read_pairs
from nltkclf.core.errors import brief
from nltkclf.core.example import Example
from nltkclf.core.numbering import number
from nltkclf.core.types import Array, Label

# A Dataset for featuresets; a list of pairs for texts, tokens and anything else.
Examples: TypeAlias = Sequence[tuple[Any, Label]]
# A value per example: listed, worked out from the example, or a key of ``Example.info``.
PerExample: TypeAlias = Iterable[Any] | Callable[[Any], Any] | str

SEVERAL = (set, frozenset, list)


def listed(examples: Iterable[Any]) -> Examples:
    """The examples as a sequence of sound pairs. Several labels become a frozenset."""
    pairs = examples if isinstance(examples, Dataset) else read_pairs(examples)
    if not pairs:
        raise ValueError(
            "There are no examples. Pass at least one (input, label) pair; "
            "a generator or a zip is empty once it has been read."
        )
    if isinstance(pairs, Dataset):
        return pairs
    if not set(map(type, pairs)) <= {tuple, list, Example} or set(map(len, pairs)) != {2}:
        for index, example in enumerate(pairs):
            checks.check_pair(example, f"Example {index}")
    try:
        if all(label == label for label in set(labels_of(pairs))):
            return pairs
    except TypeError:
        pass
    return [_with_sound_label(example, index) for index, example in enumerate(pairs)]


def _with_sound_label(example: Any, index: int) -> Any:
    input, label = example
    if isinstance(label, Mapping):
        checks.check_examples([example], index)
    for one in label if isinstance(label, SEVERAL) else [label]:
        checks.check_label(one, f"Example {index}")
    if not isinstance(label, SEVERAL):
        return example
    if isinstance(example, Example):
        return Example(input, frozenset(label), example.id, example.text, example.info)
    return input, frozenset(label)


def prepared(examples: Iterable[Any]) -> Examples:
    """``listed``, and encoded if the inputs are featuresets, so that no fold encodes again."""
    pairs = listed(examples)
    return Dataset.of(pairs) if isinstance(pairs[0][0], Mapping) else pairs


def subset(examples: Examples, rows: Array) -> Examples:
    """The examples at these positions."""
    if isinstance(examples, Dataset):
        return examples.subset(rows)
    return list(map(examples.__getitem__, rows.tolist()))


def inputs_of(examples: Examples) -> Sequence[Any]:
    if isinstance(examples, Dataset):
        return examples.featuresets
    return list(map(itemgetter(0), examples))


def labels_of(examples: Examples) -> list[Label]:
    if isinstance(examples, Dataset):
        return examples.labels.at(examples.y)
    return list(map(itemgetter(1), examples))


def as_set(label: Label) -> frozenset[Label]:
    """Several labels, or a lone one, as a set."""
    return frozenset(label if isinstance(label, SEVERAL) else [label])


def label_numbers(examples: Examples) -> Array:
    """Each example's label, numbered in order of first appearance."""
    return examples.y if isinstance(examples, Dataset) else number(labels_of(examples))[0]


def per_example(option: str, source: PerExample, examples: Examples) -> tuple[Array, list[Any]]:
    """Each example's group, domain or fold as a number, and what the numbers stand for."""
    if isinstance(source, str):
        values = [_from_info(option, source, one, index) for index, one in enumerate(examples)]
    elif callable(source):
        values = list(map(source, examples))
    elif isinstance(source, Iterable) and not isinstance(source, (Mapping, set, frozenset)):
        values = source.tolist() if isinstance(source, np.ndarray) else list(source)
    else:
        raise TypeError(
            f"{option}= takes a list with a value per example, a function of the example, "
            f"or a key of the examples' info; got {brief(source)}."
        )
    if len(values) != len(examples):
        raise ValueError(
            f"{option}= has {len(values):,} values, but there are {len(examples):,} examples. "
            "Give one value per example, in their order."
        )
    try:
        numbers, table = number(values)
    except TypeError:
        raise TypeError(
            f"{option}= gave a list, a dict or another unhashable value. "
            "Use strings, numbers or tuples."
        ) from None
    if any(value != value for value in table):
        raise ValueError(f"{option}= gave NaN. Give every example a value.")
    return numbers, list(table)


def group_numbers(groups: PerExample | None, examples: Examples) -> Array | None:
    """Each example's group as a number, if there are groups."""
    return None if groups is None else per_example("groups", groups, examples)[0]


def _from_info(option: str, key: str, example: Any, index: int) -> Any:
    info = getattr(example, "info", {})
    if key not in info:
        has = f"only {brief(list(info))}" if info else "no info"
        raise ValueError(
            f"{option}={key!r} names a key of each example's info, but example {index} has {has}. "
            "Pass one of its keys, a list with a value per example, or a function of the example."
        )
    return info[key]
