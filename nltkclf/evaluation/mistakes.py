"""The examples that a classifier got wrong, for error analysis."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from nltkclf.core.types import Label
from nltkclf.display.blocks import Block, Line, Listing, Table
from nltkclf.display.grid import abridged
from nltkclf.display.text import shortened
from nltkclf.evaluation.metrics import label_text, plain

SHOWN = 20


@dataclass(frozen=True)
class Mistake:
    """One wrong answer. ``id`` is the example's own, or else its position."""

    position: int
    id: Any
    text: str | None
    input: Any
    gold: Label
    predicted: Label
    confidence: float | None  # the predicted label's probability, or its lead in score

    def excerpt(self, limit: int) -> str:
        """The start of the text or, without one, of the tokens or the features."""
        text, input = self.text, self.input
        if text is None and isinstance(input, Mapping):
            present = ((name, value) for name, value in input.items() if value is not False)
            parts = (str(n) if v is True else f"{n}={v}" for n, v in islice(present, limit))
            text = ", ".join(parts)
        elif text is None:
            text = " ".join(map(str, input[:limit] if isinstance(input, list) else [input]))
        words = text.split(maxsplit=limit)[:limit]
        return shortened(" ".join(map(_fitted, words)), limit)

    def to_dict(self) -> dict[str, Any]:
        labels = {"gold": plain(self.gold), "predicted": plain(self.predicted)}
        where = {"position": self.position, "id": self.id}
        return {**where, **labels, "confidence": self.confidence, "text": self.text}


@dataclass(frozen=True, repr=False)
class Mistakes(Listing[Mistake]):
    """Mistakes, the most confident first. It prints the first twenty; a slice prints others."""

    total: int  # before they were cut to ``n``
    measure: str  # what confidence is: "probability" or "margin"

    def blocks(self) -> Iterator[Block]:
        shown = self.items[:SHOWN]
        if not shown:
            yield Line("No mistakes")
            return
        ranked = ", the most confident first" if shown[0].confidence is not None else ""
        yield Line(f"{len(shown)} of {self.total:,} mistakes{ranked}", strong=True)
        yield _Lines(shown, self.measure)


@dataclass(frozen=True)
class _Lines:
    """A page has room for more of each text than a terminal has."""

    mistakes: list[Mistake]
    measure: str

    def _table(self, label_room: int, text_room: int) -> Table:
        rows = [
            [
                abridged(one.id, 40),
                *(abridged(label_text(label), label_room) for label in (one.gold, one.predicted)),
                "" if one.confidence is None else f"{one.confidence:.3f}",
                one.excerpt(text_room),
            ]
            for one in self.mistakes
        ]
        return Table(["id", "gold", "predicted", self.measure, "text"], rows, "<<<><")

    def text(self) -> str:
        return self._table(20, 100).text()

    def html(self) -> str:
        return self._table(26, 200).html()


def _fitted(word: str) -> str:
    """A long address cannot wrap, and would push its table off the page. Chinese can."""
    return abridged(word, 36) if word.isascii() else word
