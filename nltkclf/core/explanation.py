"""Why a model gave a label, as data."""

from collections.abc import Iterator
from dataclasses import dataclass

from nltkclf.core.types import Label, Name, Value
from nltkclf.display.blocks import Block, Displayable, Line, Table
from nltkclf.display.text import shortened

# Longer tables show their largest terms and sum the rest. The record keeps them all.
SHOWN_TERMS = 20


@dataclass(frozen=True, repr=False)
class Explanation(Displayable):
    """What every explanation has. Each kind of model adds its own arithmetic."""

    label: Label
    ignored: list[tuple[Name, Value]]  # features that played no part

    def totals(self) -> dict[Label, float]:
        """The labels' scores, worked out from this record's own numbers. ``label``'s is highest."""
        raise NotImplementedError

    def pushes(self) -> dict[Name, float]:
        """How far each feature speaks for ``label`` (above zero) or against it (below)."""
        raise NotImplementedError

    def working(self) -> Iterator[Block]:
        """The arithmetic, for display."""
        raise NotImplementedError

    def blocks(self) -> Iterator[Block]:
        yield Line(f"Label: {self.label}", strong=True)
        yield from self.working()
        if self.ignored:
            listed = [describe(*feature) for feature in self.ignored[:8]]
            more = f" and {len(self.ignored) - 8:,} more" if len(self.ignored) > 8 else ""
            yield Line(f"Ignored: {', '.join(listed)}{more}")


@dataclass(frozen=True)
class Push:
    """One feature's part in the winner's lead."""

    name: Name
    value: Value
    push: float


@dataclass(frozen=True, repr=False)
class MarginExplanation(Explanation):
    """The winner's lead over the runner-up: the bias plus a push from each feature."""

    runner_up: Label
    bias: float
    terms: list[Push]  # the largest first

    @property
    def margin(self) -> float:
        return self.bias + sum(term.push for term in self.terms)

    def totals(self) -> dict[Label, float]:
        return {self.runner_up: 0.0, self.label: self.margin}

    def pushes(self) -> dict[Name, float]:
        return {term.name: term.push for term in self.terms}

    def working(self) -> Iterator[Block]:
        shown, rest = self.terms[:SHOWN_TERMS], self.terms[SHOWN_TERMS:]
        rows = [(describe(term.name, term.value), term.push) for term in shown]
        if rest:
            rows.append((f"({len(rest):,} more features)", sum(term.push for term in rest)))
        rows += [("(bias)", self.bias), ("margin", self.margin)]
        header = ["feature", f"push for {self.label} against {self.runner_up}"]
        yield Table(header, [(what, f"{push + 0:+.4f}") for what, push in rows])


def describe(name: Name, value: Value) -> str:
    """A feature as it reads in a table."""
    shown = f"{value:.6g}" if isinstance(value, float) else repr(value)
    return f"{shortened(name, 60)} = {shortened(shown, 40)}"
