"""Making sure that two results are about the same examples, in the same order."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nltkclf.core.errors import brief
from nltkclf.evaluation.inputs import Examples, labels_of
from nltkclf.evaluation.report import Evaluation

_SAMPLE = 24


def check_result(result: Any) -> None:
    if not isinstance(result, Evaluation):
        raise TypeError(
            f"Expected a result of evaluate or cross_validate, but got {brief(result)}."
        )


def check_paired(a: Evaluation, b: Evaluation) -> None:
    """Refuse results from different examples. Other features of the same examples are fine."""
    check_result(a)
    check_result(b)
    if a.examples is b.examples:
        return
    if reason := difference(a.examples, b.examples) or _unlike_inputs(a.examples, b.examples):
        raise ValueError(
            f"A paired test needs results from the same examples in the same order, but {reason}. "
            "Evaluate both on one test set, or use compare."
        )


def difference(a: Examples, b: Examples) -> str | None:
    """How the two differ in length, labels, ids or texts, if they do."""
    if len(a) != len(b):
        return f"one has {len(a):,} examples and the other {len(b):,}"
    for position, (x, y) in enumerate(zip(labels_of(a), labels_of(b))):
        if x != y:
            return f"example {position} has the label {brief(x)} in one and {brief(y)} in the other"
    if not hasattr(a[0], "id") or not hasattr(b[0], "id"):
        return None
    for position, pair in enumerate(zip(a, b)):
        for field in ("id", "text"):
            x, y = (getattr(example, field, None) for example in pair)
            if x is not None and y is not None:
                if x != y:
                    return f"example {position} is {brief(x)} in one and {brief(y)} in the other"
                break
    return None


def _unlike_inputs(a: Examples, b: Examples) -> str | None:
    """Without ids, an input should have more in common with its twin than with other examples.

    Two stratified test sets of sorted data have the same labels, so labels alone cannot tell.
    """
    if all(getattr(side[0], "id", None) is not None for side in (a, b)):
        return None
    sample = range(0, len(a), len(a) // _SAMPLE + 1)
    first, second = ([_parts(side[at][0]) for at in sample] for side in (a, b))
    shared = np.array([[len(x & y) for y in second] for x in first])
    # A feature or two, such as one letter, is too little to know an example by.
    telling = (shared.max(axis=1) > shared.min(axis=1)) & [len(parts) > 2 for parts in first]
    twinned = shared.diagonal() == shared.max(axis=1)
    are_texts = isinstance(a[0][0], str) and isinstance(b[0][0], str)
    if (are_texts and not shared.any()) or (telling.sum() > 2 and twinned[telling].mean() < 0.75):
        return "their inputs do not match (if they are the same, give them ids with Example)"
    return None


def _parts(input: Any) -> set[Any]:
    try:
        if isinstance(input, Mapping):
            return set(input.items())
        return set(input.lower().split() if isinstance(input, str) else input)
    except TypeError:
        return set()
