"""Why a net gave a label. Its features don't add up, so each is judged by leaving it out."""

from collections.abc import Iterator
from dataclasses import dataclass

from nltkclf.core.explanation import SHOWN_TERMS, Explanation, Push, describe
from nltkclf.core.types import Label, Name
from nltkclf.display.blocks import Block, Line, Table


@dataclass(frozen=True, repr=False)
class RemovalExplanation(Explanation):
    """The winner's lead over the runner-up, and how much of it goes when a feature is removed."""

    runner_up: Label
    bias: float
    units: list[float]  # what each unit of the last hidden layer adds to the lead
    effects: list[Push]  # the largest first

    @property
    def margin(self) -> float:
        """The log of how many times more probable ``label`` is than ``runner_up``."""
        return self.bias + sum(self.units)

    def totals(self) -> dict[Label, float]:
        return {self.runner_up: 0.0, self.label: self.margin}

    def pushes(self) -> dict[Name, float]:
        return {effect.name: effect.push for effect in self.effects}

    def working(self) -> Iterator[Block]:
        yield Line(
            f"Margin over {self.runner_up}: {sum(self.units):+.4f} from the hidden units "
            f"{self.bias:+.4f} bias = {self.margin:+.4f}"
        )
        rows = [
            (describe(one.name, one.value), f"{self.margin - one.push:+.4f}", f"{one.push:+.4f}")
            for one in self.effects[:SHOWN_TERMS]
        ]
        yield Table(["feature", "margin without it", "effect"], rows)
        if len(self.effects) > SHOWN_TERMS:
            yield Line(f"{len(self.effects) - SHOWN_TERMS:,} more features have smaller effects.")
