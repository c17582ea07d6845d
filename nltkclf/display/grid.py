"""A square table with the same names along both sides, shaded in HTML."""

from collections.abc import Sequence
from dataclasses import dataclass

from nltkclf.display.blocks import RULE, Table
from nltkclf.display.text import escaped, printable, width

_SCREEN = 100


@dataclass(frozen=True)
class Grid:
    """``shades`` go from 0 to 1. Where names would make it too wide, the columns are numbered."""

    corner: str
    names: Sequence[object]
    cells: Sequence[Sequence[str]]
    shades: Sequence[Sequence[float]]

    def _headings(self) -> tuple[list[str], list[str]]:
        """Those of the rows, and those of the columns."""
        names = [printable(name) for name in self.names]
        widths = [width(name) for name in names]
        cell = max(len(cell) for row in self.cells for cell in row)
        if max(len(self.corner), *widths) + sum(max(one, cell) + 2 for one in widths) <= _SCREEN:
            return names, names
        numbers = [str(number) for number in range(1, len(names) + 1)]
        return [f"{n:>2} {abridged(name, 40)}" for n, name in zip(numbers, names)], numbers

    def text(self) -> str:
        rows, columns = self._headings()
        lines = [[name, *cells] for name, cells in zip(rows, self.cells)]
        return Table([self.corner, *columns], lines).text()

    def html(self) -> str:
        rows, columns = self._headings()
        rule = f"border-bottom:{RULE}"
        head = _cell("th", self.corner, f"{rule};text-align:left")
        head += "".join(_cell("th", name, rule) for name in columns)
        body = "".join(
            f"<tr>{_cell('td', name, 'text-align:left')}{''.join(map(_shaded, cells, shades))}</tr>"
            for name, cells, shades in zip(rows, self.cells, self.shades)
        )
        return (
            '<div style="overflow-x:auto"><table style="border-collapse:collapse;color:inherit;'
            f'font-variant-numeric:tabular-nums"><tr>{head}</tr>{body}</table></div>'
        )


def abridged(thing: object, limit: int) -> str:
    """``thing`` with its middle cut out, as long labels often differ only at their ends.

    >>> abridged("billing/refund/late", 15)
    'billin...d/late'
    """
    text, kept = str(thing), (limit - 3) // 2
    return text if len(text) <= limit else f"{text[:kept]}...{text[-kept:]}"


def _shaded(content: str, shade: float) -> str:
    # Translucent, so that the page's own text colour stays readable on it.
    return _cell("td", content, f"background:rgba(42,120,214,{0.55 * shade:.2f})")


def _cell(tag: str, content: str, style: str) -> str:
    style = f"padding:.25em .6em;text-align:right;white-space:nowrap;{style}"
    return f'<{tag} style="{style}">{escaped(content)}</{tag}>'
