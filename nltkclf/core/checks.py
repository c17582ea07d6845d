"""Errors for bad input that name the example, the slip and the fix.

The fast paths check nothing. When one fails, these functions go over the input to find out why.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain, islice
from numbers import Real
from typing import Any

import numpy as np

from nltkclf.core.errors import brief
from nltkclf.core.types import Trainer

NUMBERS: tuple[Any, ...] = (float, int, np.bool_, Real, Decimal)
FLOATS = (float, np.floating)
# Squares and sums of such quantities stay finite.
LARGEST_QUANTITY = 1e100
# What a fast path raises when its input is not what it assumes.
SLIPS = (TypeError, ValueError, AttributeError, OverflowError)


def check_collection(items: Any, wanted: str) -> None:
    """Refuse what cannot be a collection of ``wanted``."""
    if isinstance(items, (str, bytes, os.PathLike)):
        raise TypeError(
            f"Expected {wanted}, but got the text or path {brief(items)}. To use a file or "
            "a folder, read it first with nltkclf.read_examples(path)."
        )
    if isinstance(items, Mapping):
        raise TypeError(
            f"Expected {wanted}, but got one dict, {brief(items)}. Pass a list of them."
        )
    if not isinstance(items, Iterable) and not hasattr(items, "__getitem__"):
        raise TypeError(f"Expected {wanted}, but got {brief(items)}. Pass a list of them.")


def as_trainer(trainer: Any) -> Trainer:
    """A trainer; a class stands for its ``train``."""
    if isinstance(trainer, type) and hasattr(trainer, "train"):
        return trainer.train
    if not callable(trainer):
        raise TypeError(
            "Expected a trainer, which is a function such as NaiveBayesClassifier.train (not "
            f"called), but got {brief(trainer)}. To test a trained classifier, use evaluate."
        )
    return trainer


def check_pair(example: Any, place: str) -> None:
    """Refuse an example that is not two things."""
    if isinstance(example, Mapping):
        raise TypeError(
            f"{place} is a featureset without a label: {brief(example)}. "
            "Pass (featureset, label) pairs, such as zip(featuresets, labels)."
        ) from None
    if isinstance(example, str) or not hasattr(example, "__len__") or len(example) != 2:
        raise TypeError(
            f"{place} is not a pair: {brief(example)}. Pass a list of (featureset, label) pairs."
        ) from None


def check_examples(examples: Iterable[Any], start: int = 0) -> None:
    """Raise for the first example that is not a sound ``(featureset, label)`` pair."""
    for index, example in enumerate(examples, start):
        place = f"Example {index}"
        check_pair(example, place)
        featureset, label = example
        if isinstance(label, Mapping) and not isinstance(featureset, Mapping):
            raise TypeError(
                f"{place} is (label, featureset): {brief(example)}. "
                "Swap the two: the featureset comes first."
            ) from None
        check_featureset(featureset, place)
        check_label(label, place)


def check_label(label: Any, place: str) -> None:
    """Refuse a label that cannot be told from another."""
    if not _is_hashable(label):
        raise TypeError(
            f"{place} has the unhashable label {brief(label)}. Use a string, a number or a "
            "tuple; for several labels per example, use OneVsRestClassifier."
        ) from None
    if label != label:
        raise ValueError(
            f"{place} has NaN as its label. Give it a label, or leave it out."
        ) from None


def check_featuresets(featuresets: Iterable[Any], start: int = 0) -> None:
    """Raise for the first unsound featureset."""
    for index, featureset in enumerate(featuresets, start):
        check_featureset(featureset, f"Example {index}")


def check_featureset(featureset: Any, place: str = "The input") -> None:
    """Raise unless ``featureset`` maps names to hashable values and finite quantities."""
    if not isinstance(featureset, Mapping):
        slip, fix = _slip(featureset)
        raise TypeError(
            f"{place} has {slip} where a featureset (a dict) belongs: {brief(featureset)}. {fix}"
        ) from None
    for name, value in featureset.items():
        if not _is_hashable(value):
            raise TypeError(
                f"{place}: feature {brief(name)} has an unhashable {type(value).__name__} as its "
                f"value, {brief(value)}. Use a tuple, or give each item a feature of its own."
            ) from None
        if isinstance(value, FLOATS) and abs(float(value)) > LARGEST_QUANTITY:
            raise too_large(f"{place}: feature {brief(name)}", value) from None


def foreign_features(known: Any, featuresets: Sequence[Any]) -> str | None:
    """A warning if the featuresets have none of the ``known`` names."""
    # A few short texts may well have only new words.
    if not known or len(featuresets) < 5 or not any(featuresets):
        return None
    # The first few names nearly always settle it, and ``known`` need not be hashed for them.
    for most in (200, None):
        if not set(islice(chain.from_iterable(featuresets), most)).isdisjoint(known):
            return None
    name = next(chain.from_iterable(featuresets))
    return (
        f"The model has never seen any feature of these examples, such as {brief(name)}, "
        "so all get the same label. Use the feature extractor that was used in training."
    )


def too_large(place: str, value: Any) -> ValueError:
    """The error for infinity, or a quantity that is nearly as bad."""
    return ValueError(
        f"{place} is {brief(value)}, but a quantity must be finite, within "
        f"±{LARGEST_QUANTITY:g}. Rescale it, or use NaN for a missing value."
    )


def _slip(thing: Any) -> tuple[str, str]:
    """What was passed instead of a featureset, and what to do."""
    if isinstance(thing, (str, bytes)):
        return "a string", "Apply your feature extractor to it, or use TextClassifier for raw text."
    if _is_labelled(thing):
        return "a (featureset, label) pair", "Pass the featureset alone, without its label."
    if not isinstance(thing, Iterable):
        return f"a value of type {type(thing).__name__}", "Pass a dict of names and values."
    first = next(iter(thing), None)
    if _is_labelled(first):
        return "a whole test set", "Score it with nltkclf.accuracy(classifier, test_set)."
    if isinstance(first, Mapping):
        return "several featuresets", "Pass one, or give them all to classify_many."
    if isinstance(first, str):
        return "a list of tokens", "Make a dict of it with nltkclf.features.presence(tokens)."
    return f"a value of type {type(thing).__name__}", "Make a dict of it: dict(enumerate(values))."


def _is_labelled(thing: Any) -> bool:
    return isinstance(thing, (tuple, list)) and (
        len(thing) == 2 and isinstance(thing[0], Mapping) and not isinstance(thing[1], Mapping)
    )


def _is_hashable(thing: Any) -> bool:
    try:
        hash(thing)
    except TypeError:
        return False
    return True
