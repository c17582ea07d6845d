"""The perceptron's first updates, as a record to follow by hand."""

from collections.abc import Iterator
from dataclasses import dataclass

from nltkclf.core.types import Label, Name, Value
from nltkclf.display.blocks import Block, Line, Listing, Table
from nltkclf.models.linear.weighted import shown

_SHOWN_CHANGES = 4


@dataclass(frozen=True)
class Change:
    """One feature's weight before and after an update."""

    name: Name
    value: Value
    before: float
    after: float


@dataclass(frozen=True)
class Update:
    """A mistake or a narrow win. The weights for ``guess`` fall as those for ``label`` rise."""

    epoch: int
    example: int  # its position in the training data
    label: Label
    guess: Label
    label_score: float
    guess_score: float
    weights_for: Label  # whose changes are listed: the right label's, or the one table of two
    changes: list[Change]  # the bias is last, named "(bias)"


class Updates(Listing[Update]):
    """Updates in the order they were made."""

    def blocks(self) -> Iterator[Block]:
        if not self:
            yield Line("No updates were recorded. Train with record=10 to keep the first ten.")
            return
        header = ["epoch", "example", "guess: score", "label: score", "for", "weights"]
        yield Table(header, [row for update in self for row in _rows(update)], ">><")


def _rows(update: Update) -> Iterator[list[object]]:
    lines = [
        f"{shown(one.name, one.value)}: {one.before:g} -> {one.after:g}"
        for one in update.changes[:_SHOWN_CHANGES]
    ]
    if len(update.changes) > _SHOWN_CHANGES:
        lines.append(f"and {len(update.changes) - _SHOWN_CHANGES:,} more")
    guess = f"{update.guess}: {update.guess_score:g}"
    first = [update.epoch, update.example, guess, f"{update.label}: {update.label_score:g}"]
    first.append(update.weights_for)
    for line in lines or ["none"]:
        yield [*first, line]
        first = [""] * len(first)
