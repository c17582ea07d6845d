"""Signs that a score means less than it seems to."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from operator import itemgetter
from typing import Any

import nltk

from nltkclf.core import checks
from nltkclf.core.errors import brief, warn
from nltkclf.core.types import Label, Name
from nltkclf.evaluation.inputs import as_set


def one_label(gold: list[Label]) -> list[str]:
    """A test set that can show only one label's recall."""
    if len(gold) < 2 or gold.count(gold[0]) < len(gold):
        return []
    return [
        f"Every test example has one label, {brief(gold[0])}, so the score says little. "
        "If the data is sorted by label, cut it with nltkclf.split."
    ]


def unknown_labels(classifier: Any, gold: list[Label]) -> list[str]:
    """A test set whose labels are mostly none of the model's."""
    try:
        known = dict.fromkeys(classifier.labels())
    except (AttributeError, NotImplementedError):
        return []
    # Hand-written and NLTK's trees list only the labels that they give, so a few are no sign.
    given = Counter(gold)
    unknown = [label for label in given if label not in known and as_set(label).isdisjoint(known)]
    unknown = [label for label in unknown if label != frozenset()]
    count = sum(given[label] for label in unknown)
    if len(gold) < 5 or count <= 0.9 * len(gold):
        return []
    return [
        f"{count:,} of the {len(gold):,} test examples have a label that the model cannot give: "
        f"{brief(unknown)}, where the model has {brief(list(known))}. Write them as in training."
    ]


def trained_on(training_inputs: Sequence[Any], inputs: Sequence[Any]) -> list[str]:
    """Test inputs that are the very objects that were trained on."""
    # An object that recurs comes from a cache, and Python itself shares the shortest strings.
    seen = Counter(id(one) for one in training_inputs if not _is_shared(one))
    found = Counter(filter(seen.__contains__, map(id, inputs))) if seen else {}
    if not found or max(seen.values()) > 1 or max(found.values()) > 1:
        return []
    return [
        f"The model was trained on at least {len(found):,} of these test examples, so the score "
        "is too high. Test on examples that were held out, as by nltkclf.split."
    ]


def _is_shared(input: Any) -> bool:
    return isinstance(input, int) or (isinstance(input, (str, tuple)) and len(input) < 2)


def no_features(inputs: Sequence[Any]) -> list[str]:
    """Featuresets that are all empty."""
    if len(inputs) < 5 or not isinstance(inputs[0], Mapping) or any(inputs):
        return []
    return [
        "Every test featureset is empty, so all get the same label. "
        "Check that the feature extractor returns its features."
    ]


def warned(notes: list[str]) -> list[str]:
    """Give each note as a warning, and return them for the report."""
    for note in notes:
        warn(note)
    return notes


def check_features(classifier: Any, inputs: Sequence[Any]) -> list[str]:
    """Warn of featuresets that share no name with those of training, and return the warning."""
    notes = _foreign_features(classifier, inputs)
    # Our own models give this warning as they classify.
    return notes if hasattr(classifier, "_known_names") else warned(notes)


def _foreign_features(classifier: Any, inputs: Sequence[Any]) -> list[str]:
    if len(inputs) < 5 or not isinstance(inputs[0], Mapping) or not any(inputs):
        return []
    return list(filter(None, [checks.foreign_features(_known_names(classifier), inputs)]))


def _known_names(classifier: Any) -> Collection[Name] | None:
    if isinstance(classifier, nltk.NaiveBayesClassifier):
        return set(map(itemgetter(1), classifier._feature_probdist))
    if isinstance(classifier, nltk.MaxentClassifier):
        return {name for name, _, _ in getattr(classifier._encoding, "_mapping", ())}
    return classifier._known_names() if hasattr(classifier, "_known_names") else None
