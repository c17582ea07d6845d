"""The pieces that results are shown with. Each renders as text and as HTML.

The HTML sets no text or background colour of its own, so it suits light and dark pages.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Protocol, TypeVar

from nltkclf.display.text import escaped, padded, printable, width

T = TypeVar("T")
RULE = "1px solid rgba(128,128,128,.45)"


class Block(Protocol):
    """Anything that can be part of a shown result."""

    def text(self) -> str: ...

    def html(self) -> str: ...


@dataclass(frozen=True)
class Line:
    """A sentence, or with ``strong`` a heading."""

    content: object
    strong: bool = False

    def text(self) -> str:
        return printable(self.content)

    def html(self) -> str:
        weight = ";font-weight:600" if self.strong else ""
        return f'<div style="margin:.4em 0{weight}">{escaped(self.content)}</div>'


@dataclass(frozen=True)
class Gap:
    """An empty line between two parts."""

    def text(self) -> str:
        return ""

    def html(self) -> str:
        return '<div style="height:.6em"></div>'


@dataclass(frozen=True)
class Table:
    """Rows under a header. ``align`` has a ``<`` or ``>`` per column; its last one repeats.

    >>> print(Table(["model", "accuracy"], [["stump", "0.76"]]).text())
    model  accuracy
    -----  --------
    stump      0.76
    """

    header: Sequence[object]
    rows: Sequence[Sequence[object]]
    align: str = "<>"

    def _sides(self) -> str:
        return self.align.ljust(len(self.header), self.align[-1])

    def text(self) -> str:
        lines = [list(map(printable, row)) for row in chain([self.header], self.rows)]
        widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * cells for cells in widths])
        sides = self._sides()
        return "\n".join("  ".join(map(padded, line, widths, sides)).rstrip() for line in lines)

    def html(self) -> str:
        head = self._html_row("th", self.header, f";border-bottom:{RULE}")
        body = "".join(self._html_row("td", row) for row in self.rows)
        return (
            '<div style="overflow-x:auto"><table style="border-collapse:collapse;color:inherit;'
            f'font-variant-numeric:tabular-nums"><thead>{head}</thead><tbody>{body}</tbody>'
            "</table></div>"
        )

    def _html_row(self, tag: str, row: Sequence[object], extra: str = "") -> str:
        styles = {"<": "text-align:left", ">": "text-align:right;white-space:nowrap"}
        cells = (
            f'<{tag} style="padding:.15em .6em;{styles[side]}{extra}">{escaped(cell)}</{tag}>'
            for cell, side in zip(row, self._sides())
        )
        return f"<tr>{''.join(cells)}</tr>"


class Displayable:
    """A result that prints as text, and shows as HTML in a notebook, from one list of blocks.

    Declare a dataclass that extends it with ``repr=False``.
    """

    def blocks(self) -> Iterable[Block]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(block.text() for block in self.blocks())

    def _repr_html_(self) -> str:
        return as_html(self.blocks())


@dataclass(frozen=True, repr=False)
class Listing(Displayable, Sequence[T]):
    """Records that print together. So does a slice of them."""

    items: list[T]

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: Any) -> Any:
        chosen = self.items[index]
        return replace(self, items=chosen) if isinstance(chosen, list) else chosen


def as_html(blocks: Iterable[Block]) -> str:
    """The blocks as one HTML fragment."""
    return f'<div class="nltkclf">{"".join(block.html() for block in blocks)}</div>'
