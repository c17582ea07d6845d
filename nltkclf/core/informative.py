"""The features that say most about the label, as data."""

import enum
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from nltkclf.core.errors import check_number
from nltkclf.core.labels import Labels
from nltkclf.core.types import Array, Label, Name, Value
from nltkclf.core.vocabulary import spelling
from nltkclf.display.blocks import Block, Displayable, Line, Table
from nltkclf.display.text import padded, printable, width


class Unset(enum.Enum):
    """The default of an option for which ``None`` is a possible value."""

    UNSET = "unset"


UNSET = Unset.UNSET


@dataclass(frozen=True)
class InformativeFeature:
    """``name = value`` speaks for ``label`` and most against ``against``, by ``strength``."""

    name: Name
    value: Value
    label: Label
    against: Label
    strength: float
    counts: dict[Label, float] = field(default_factory=dict)  # in training, per label
    condition: str = ""  # how to read it, where "= value" would not do: "> 5", "(per unit)"

    @property
    def count(self) -> float:
        return sum(self.counts.values())

    @property
    def test(self) -> str:
        """What follows the name."""
        return self.condition or ("= absent" if self.value is None else f"= {self.value!r}")


@dataclass(frozen=True, repr=False)
class InformativeFeatures(Displayable, Sequence[InformativeFeature]):
    """Features from the strongest down. ``measure`` says what strength is: "ratio", "weight"..."""

    features: list[InformativeFeature]
    measure: str

    def __len__(self) -> int:
        return len(self.features)

    def __getitem__(self, index: Any) -> Any:
        return self.features[index]

    def blocks(self) -> Iterator[Block]:
        yield Line("Most Informative Features", strong=True)
        if self.features:
            yield _FamiliarLines(self)


@dataclass(frozen=True)
class _FamiliarLines:
    """NLTK's layout, with columns that widen where NLTK would cut a label."""

    table: InformativeFeatures

    def _strength(self, feature: InformativeFeature, unit: str = "") -> str:
        if self.table.measure != "ratio":
            return f"{feature.strength:8.3f} {unit}".rstrip()
        return f"{feature.strength:8.1f} : 1.0".replace("inf", "INF")

    def text(self) -> str:
        parts = [(one.name, one.test, one.label, one.against) for one in self.table]
        rows = [list(map(printable, row)) for row in parts]
        widths = [
            max(least, *map(width, cells)) for least, cells in zip((24, 16, 6, 6), zip(*rows))
        ]
        return "\n".join(
            "{} {} {} : {} = {}".format(
                *map(padded, row, widths, "><><"), self._strength(feature, self.table.measure)
            )
            for row, feature in zip(rows, self.table)
        )

    def html(self) -> str:
        rows = [
            [f"{f.name} {f.test}", f.label, f.against, self._strength(f), f"{f.count:,.0f}"]
            for f in self.table
        ]
        return Table(["feature", "for", "against", self.table.measure, "seen"], rows, "<<<>").html()


@dataclass(frozen=True)
class Evidence:
    """All of a model's candidate features as arrays; a record is made only for those asked for."""

    measure: str
    strength: Array
    favoured: Array  # a position in the labels, or -1 to leave the candidate out
    support: Array  # how often it was seen in training
    feature: Callable[[int], tuple[Name, Value]]
    record: Callable[[int], InformativeFeature]
    last: Array | None = None  # marks candidates that rank after all others

    @classmethod
    def of(cls, measure: str, records: Sequence[InformativeFeature], labels: Labels) -> "Evidence":
        """From a short list of finished records."""
        return cls(
            measure,
            np.array([record.strength for record in records], float),
            np.array([labels.position[record.label] for record in records], int),
            np.array([record.count for record in records], float),
            lambda at: (records[at].name, records[at].value),
            records.__getitem__,
        )

    def __add__(self, other: "Evidence") -> "Evidence":
        """Both lists of candidates, end to end."""
        cut, both = len(self.strength), (self, other)
        last = [np.zeros(len(one.strength), bool) if one.last is None else one.last for one in both]
        return Evidence(
            self.measure,
            np.concatenate([self.strength, other.strength]),
            np.concatenate([self.favoured, other.favoured]),
            np.concatenate([self.support, other.support]),
            lambda at: self.feature(at) if at < cut else other.feature(at - cut),
            lambda at: self.record(at) if at < cut else other.record(at - cut),
            np.concatenate(last),
        )

    def top(self, n: int | None, label: int | None, min_count: float) -> InformativeFeatures:
        """The ``n`` strongest that favour ``label`` and were seen ``min_count`` times."""
        if n is not None:
            check_number("n", n, at_least=0, whole=True)
        check_number("min_count", min_count, at_least=0)
        wanted = self.favoured >= 0 if label is None else self.favoured == label
        wanted &= self.support >= min_count
        tiers = [wanted] if self.last is None else [wanted & ~self.last, wanted & self.last]
        chosen: list[int] = []
        for tier in tiers:
            room = len(wanted) if n is None else n - len(chosen)
            chosen += self._strongest(np.flatnonzero(tier), room)
        return InformativeFeatures(list(map(self.record, chosen)), self.measure)

    def _strongest(self, candidates: Array, n: int) -> list[int]:
        if not n:
            return []
        # Single precision makes ties of strengths that differ only by rounding.
        with np.errstate(over="ignore"):
            strength = self.strength[candidates].astype(np.float32)
        if n < len(candidates):
            in_reach = strength >= np.partition(strength, -n)[-n]
            candidates, strength = candidates[in_reach], strength[in_reach]

        def rank(candidate: tuple[int, float, float]) -> tuple[Any, ...]:
            at, strength, support = candidate
            name, value = self.feature(at)
            is_absence = value is None or value is False
            return -strength, is_absence, -support, spelling(name), spelling(value)

        rows = zip(candidates.tolist(), strength.tolist(), self.support[candidates].tolist())
        return [at for at, _, _ in sorted(rows, key=rank)[:n]]
