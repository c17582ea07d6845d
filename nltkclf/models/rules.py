r"""Rules written by hand: the first whose conditions all hold gives the label.

The lecture's rule, Date -> Month DayOfMonth Year:

>>> date = Rule(
...     "date",
...     ("month", "in", ["January", "February", "March"]),
...     ("day", ">=", 1),
...     ("day", "<=", 31),
...     ("year", "matches", r"\d{4}"),
... )
>>> classifier = RuleClassifier([date], default="other")
>>> classifier.classify_many([{"month": "March", "day": day, "year": "2018"} for day in (14, 41)])
['date', 'other']
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from nltk.classify import ClassifierI

from nltkclf.core import checks
from nltkclf.core.classifier import Classifier
from nltkclf.core.dataset import Dataset, check_trainable
from nltkclf.core.errors import brief
from nltkclf.core.explanation import Explanation
from nltkclf.core.informative import UNSET, Evidence, InformativeFeature
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Array, Featureset, Label, LabeledFeaturesets, Name, Trainer
from nltkclf.display.blocks import Block, Line, Table
from nltkclf.display.text import printable
from nltkclf.models.trees.trained.conditions import Condition, all_of

_SHOWN_RULES = 50


class Rule(Persistent):
    """Gives ``label`` when all the conditions hold.

    A condition is ``(name, operator, value)``, with one of ``== != < <= > >=``, "in", "not in",
    "matches" (a regular expression, on the whole value) or "contains" (on any part). A dict
    stands for an equality per item, or a match where the value is a compiled pattern.

    >>> Rule("female", {"last": "a"}, ("length", ">", 3))
    if last = 'a' and length > 3 then female
    """

    def __init__(self, label: Label, *conditions: Any, name: str = "") -> None:
        if isinstance(label, Mapping):
            raise TypeError(f"A rule's label comes first: Rule(label, {brief(label)}).")
        checks.check_label(label, "The rule")
        self.label, self.name = label, name
        self.conditions = tuple(one for given in conditions for one in _conditions(given))

    def holds(self, featureset: Featureset) -> bool:
        """Whether the featureset meets every condition."""
        return all(condition.holds(featureset) for condition in self.conditions)

    def __repr__(self) -> str:
        text = f"if {all_of(self.conditions) or 'always'} then {self.label}"
        return printable(f"{self.name}: {text}" if self.name else text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self._state() == other._state()

    def __hash__(self) -> int:
        return hash((self.label, self.conditions))

    def _state(self) -> dict[str, Any]:
        return {"label": self.label, "conditions": self.conditions, "name": self.name}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "Rule":
        return cls(state["label"], *state["conditions"], name=state["name"])


class RuleClassifier(Classifier):
    """Ordered ``rules``. When none fires, the label is ``default``, or else ``backoff``'s."""

    has_probabilities = False

    def __init__(
        self, rules: Iterable[Rule], default: Label = UNSET, *, backoff: Any = None
    ) -> None:
        self.rules, self._default, self._backoff = _checked(rules), default, backoff
        if (default is UNSET) == (backoff is None):
            raise ValueError("Give either default= or backoff=, for inputs that no rule covers.")
        if isinstance(default, ClassifierI):
            raise TypeError("default= takes a label. Pass a classifier as backoff=.")
        if backoff is not None and (isinstance(backoff, type) or not hasattr(backoff, "classify")):
            raise TypeError(f"backoff= takes a trained classifier; got {brief(backoff)}.")
        checks.check_label(default, "default=")
        others = [default] if backoff is None else backoff.labels()
        super().__init__(dict.fromkeys([*(rule.label for rule in self.rules), *others]))
        self._counts: Array | None = None  # per rule, the training labels where it fired

    @classmethod
    def train(
        cls,
        labeled_featuresets: LabeledFeaturesets,
        *,
        rules: Iterable[Rule] = (),
        backoff: Trainer | None = None,
    ) -> "RuleClassifier":
        """Count how often each rule is right, and learn what to do when none fires.

        That is the commonest label of the examples left over, or a classifier that the
        ``backoff`` trainer makes from all the examples.
        """
        data, rules = Dataset.of(labeled_featuresets), _checked(rules)
        check_trainable(data.labels, has_features=True)
        if backoff is not None and not callable(backoff):
            raise TypeError(
                f"Here backoff= takes a trainer, such as X.train; got {brief(backoff)}."
            )
        labels = list(dict.fromkeys([*data.labels, *(rule.label for rule in rules)]))
        counts = np.zeros((len(rules) + 1, len(labels)), int)
        np.add.at(counts, (np.array([_first(rules, one) for one in data.featuresets]), data.y), 1)
        left = counts[-1, : len(data.labels)] if counts[-1].any() else data.label_counts
        default = [] if backoff else [data.labels.winner(left)]
        state = {"rules": rules, "default": default, "backoff": backoff and backoff(data)}
        trained = cls._from_state({**state, "labels": labels, "counts": counts[:-1]})
        return trained._trained_on(data.featuresets)

    def fired(self, featureset: Featureset) -> Rule | None:
        """The rule that gives the label, or ``None`` if the default or the backoff does."""
        self._check(featureset, "The input")
        place = _first(self.rules, featureset)
        return self.rules[place] if place < len(self.rules) else None

    def __str__(self) -> str:
        return "\n".join([*map(repr, self.rules), printable(f"otherwise {self._otherwise()}")])

    def _otherwise(self) -> str:
        backoff = self._backoff
        return str(self._default) if backoff is None else f"ask the {type(backoff).__name__}"

    def _label(self, featureset: Featureset) -> Label:
        if not isinstance(featureset, (dict, Mapping)):
            raise TypeError("A featureset must be a mapping.")
        place = _first(self.rules, featureset)
        if place < len(self.rules):
            return self.rules[place].label
        return self._default if self._backoff is None else self._backoff.classify(featureset)

    def _scores(self, featureset: Featureset) -> Sequence[float]:
        scores = [0.0] * len(self._labels)
        scores[self._labels.position[self._label(featureset)]] = 1.0
        return scores

    def _explain(self, featureset: Featureset) -> Explanation:
        place, rule = _first(self.rules, featureset), self.fired(featureset)
        failed = [
            (one, next(test for test in one.conditions if not test.holds(featureset)))
            for one in self.rules[:place]
        ]
        asked = {test.name for one in self.rules[: place + 1] for test in one.conditions}
        ignored = [feature for feature in featureset.items() if feature[0] not in asked]
        backoff = None
        if rule is None and self._backoff is not None:
            if hasattr(self._backoff, "explain"):
                backoff = self._backoff.explain(featureset)
            unused = [] if backoff is None else backoff.ignored
            ignored = [feature for feature in unused if feature[0] not in asked]
        label = self._label(featureset)
        return RuleExplanation(label, ignored, rule, failed, self._otherwise(), backoff)

    def _find_evidence(self) -> Evidence:
        """Each condition, by its rule's precision in training; before that, in the rules' order."""
        labels, records = self._labels, []
        for place, rule in enumerate(self.rules):
            own = labels.position[rule.label]
            counts = np.zeros(len(labels), int) if self._counts is None else self._counts[place]
            strength = counts[own] / max(counts.sum(), 1)
            if self._counts is None:
                strength = len(self.rules) - place
            against = labels.winner(np.where(np.arange(len(labels)) == own, -1, counts))
            for test in rule.conditions:
                value, shown = (test.value, "") if test.operator == "==" else (True, test.test)
                facts = rule.label, against, float(strength), labels.named(counts), shown
                records.append(InformativeFeature(test.name, value, *facts))
        return Evidence.of("priority" if self._counts is None else "precision", records, labels)

    def _overview(self) -> Iterable[Block]:
        rows = [[all_of(rule.conditions), rule.label] for rule in self.rules[:_SHOWN_RULES]]
        if len(self.rules) > _SHOWN_RULES:
            rows.append([f"({len(self.rules) - _SHOWN_RULES:,} more rules)", ""])
        return [Table(["if", "then"], [*rows, ["otherwise", self._otherwise()]], "<")]

    def _state(self) -> dict[str, Any]:
        default = [] if self._default is UNSET else [self._default]
        own = {"rules": self.rules, "default": default, "backoff": self._backoff}
        return {**own, "labels": list(self._labels), "counts": self._counts}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> "RuleClassifier":
        classifier = cls(state["rules"], *state["default"], backoff=state["backoff"])
        Classifier.__init__(classifier, state["labels"])
        classifier._counts = state["counts"]
        return classifier


@dataclass(frozen=True, repr=False)
class RuleExplanation(Explanation):
    """The rule that fired, if any, and for each rule before it the condition that failed."""

    rule: Rule | None
    failed: list[tuple[Rule, Condition]]
    otherwise: str
    backoff: Explanation | None  # the backoff classifier's own, if it was asked and has one

    def totals(self) -> dict[Label, float]:
        return {self.label: 1.0} if self.backoff is None else self.backoff.totals()

    def pushes(self) -> dict[Name, float]:
        if self.rule is not None:
            return {condition.name: 1.0 for condition in self.rule.conditions}
        return {} if self.backoff is None else self.backoff.pushes()

    def working(self) -> Iterator[Block]:
        rows = [[rule, f"fails at {test}"] for rule, test in self.failed[:_SHOWN_RULES]]
        if len(self.failed) > _SHOWN_RULES:
            rows.append([f"({len(self.failed) - _SHOWN_RULES:,} more rules)", "fail"])
        rows += [] if self.rule is None else [[self.rule, "fires"]]
        if rows:
            yield Table(["rule", "outcome"], rows, "<")
        if self.rule is None:
            yield Line(f"No rule fires. Otherwise: {self.otherwise}")
        if self.backoff is not None:
            yield from self.backoff.working()


def _first(rules: Sequence[Rule], featureset: Featureset) -> int:
    """The position of the first rule that holds, or the number of rules."""
    for place, rule in enumerate(rules):
        if rule.holds(featureset):
            return place
    return len(rules)


def _checked(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    listed = tuple(rules) if isinstance(rules, Iterable) else (None,)
    if not all(isinstance(rule, Rule) for rule in listed):
        raise TypeError(f"Expected a list of Rule(label, condition, ...); got {brief(rules)}.")
    return listed


def _conditions(given: Any) -> list[Condition]:
    if isinstance(given, Condition):
        return [given]
    if isinstance(given, Mapping):
        return [
            Condition.written(name, "matches" if isinstance(value, re.Pattern) else "==", value)
            for name, value in given.items()
        ]
    if not isinstance(given, (tuple, list)) or len(given) != 3:
        raise TypeError(
            f"A condition is (name, operator, value), such as ('length', '>', 5), or a dict of "
            f"equalities; got {brief(given)}. Give each condition as an argument of its own."
        )
    return [Condition.written(*given)]
