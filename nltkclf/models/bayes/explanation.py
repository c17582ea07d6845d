"""Naive Bayes' arithmetic, as the lecture tabulates it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from nltkclf.core.distribution import log_softmax
from nltkclf.core.explanation import SHOWN_TERMS, Explanation
from nltkclf.core.types import Label, Name
from nltkclf.display.blocks import Block, Gap, Line, Table

_SHOWN_LABELS = 4
_LARGEST_DENOMINATOR = 1000
_LONGEST_PRODUCT = 10


@dataclass(frozen=True)
class Factor:
    """One line of the table: a probability per label, multiplied in ``times`` times."""

    description: str
    logs: dict[Label, float]  # natural
    fractions: dict[Label, tuple[float, float]] | None = None
    times: float = 1
    names: tuple[Name, ...] = ()  # the feature of the input that it stands for, if one does

    def term(self, label: Label) -> float:
        return self.times * self.logs[label]

    def written(self, label: Label) -> str:
        """As a fraction where that is easy to read."""
        text = _decimal(self.logs[label])
        if self.fractions and self.fractions[label][1] < _LARGEST_DENOMINATOR:
            numerator, denominator = self.fractions[label]
            if round(numerator, 2) == numerator and round(denominator, 2) == denominator:
                text = f"{numerator:g}/{denominator:g}"
        return text if self.times == 1 else f"({text})^{self.times:g}"


@dataclass(frozen=True, repr=False)
class BayesExplanation(Explanation):
    """Each ``P(value | label)`` and the prior, their product, and its share of all products."""

    factors: list[Factor]
    prior: Factor

    def totals(self) -> dict[Label, float]:
        """The log of each label's product."""
        every = [*self.factors, self.prior]
        return {label: math.fsum(one.term(label) for one in every) for label in self.prior.logs}

    def probabilities(self) -> dict[Label, float]:
        totals = self.totals()
        return dict(zip(totals, np.exp(log_softmax(np.array(list(totals.values())))).tolist()))

    def pushes(self) -> dict[Name, float]:
        rival = self._ranked()[:2][-1]
        return {name: self._lead(one, rival) for one in self.factors for name in one.names}

    def _ranked(self) -> list[Label]:
        totals = self.totals()
        return sorted(totals, key=lambda label: (label != self.label, -totals[label]))

    def _lead(self, factor: Factor, rival: Label) -> float:
        ours, theirs = factor.term(self.label), factor.term(rival)
        return 0.0 if ours == theirs else ours - theirs

    def _shown_factors(self, labels: list[Label]) -> list[Factor]:
        if len(self.factors) <= SHOWN_TERMS:
            return [*self.factors, self.prior]
        ranked = sorted(self.factors, key=lambda one: -abs(self._lead(one, labels[:2][-1])))
        rest = ranked[SHOWN_TERMS:]
        logs = {label: math.fsum(one.term(label) for one in rest) for label in labels}
        return [*ranked[:SHOWN_TERMS], Factor(f"({len(rest):,} more features)", logs), self.prior]

    def working(self) -> Iterator[Block]:
        ranked, totals, probabilities = self._ranked(), self.totals(), self.probabilities()
        labels = ranked[:_SHOWN_LABELS]
        factors = self._shown_factors(labels)
        rows = [[one.description, *map(one.written, labels)] for one in factors]
        rows.append(["product", *(_decimal(totals[label]) for label in labels)])
        yield Table(["P(feature | label)", *labels], rows)
        yield Gap()
        for label in labels if len(factors) <= _LONGEST_PRODUCT else []:
            product = " x ".join(one.written(label) for one in factors)
            yield Line(f"{label}: {product} = {_decimal(totals[label])}")
        everything = float(np.logaddexp.reduce(list(totals.values())))
        if everything == -math.inf:
            yield Line("Every product is zero, so all labels count as equally likely.")
            return
        # Four significant digits, so that a calculator gets the same shares.
        precise = partial(_decimal, form=".4g")
        summed = " + ".join(precise(totals[label]) for label in labels)
        more = f" + ({len(ranked) - len(labels)} more labels)" if ranked != labels else ""
        yield Line(f"sum: {summed}{more} = {precise(everything)}")
        for label in labels:
            share = f"{precise(totals[label])} / {precise(everything)}"
            yield Line(f"P({label} | features) = {share} = {probabilities[label]:.4f}")


def _decimal(log: float, form: str = ".4f") -> str:
    """``exp(log)`` in print, even where a float could not hold it."""
    if log == -math.inf:
        return "0"
    if math.log(1e-3) <= log < math.log(1e4):
        return format(math.exp(log), form)
    if abs(log) > 1e9:
        return f"exp({log:.4g})"
    exponent, mantissa = divmod(log / math.log(10), 1)
    return f"{10**mantissa:.3f}e{exponent:.0f}"
