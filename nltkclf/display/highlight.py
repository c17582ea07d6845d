"""A text with the words marked that speak for a label, and those that speak against it."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from nltkclf.display.text import escaped, printable, shortened

# Blue and orange stay apart for the colour-blind, and being translucent suit any background.
_FOR, _AGAINST = "46,134,222", "235,120,20"
# Shares of the largest push from which a word is marked, and marked twice.
_FAINT, _MARKED, _STRONG = 0.02, 0.2, 0.6
_WIDTH, _LONGEST_PIECE = 88, 200


@dataclass(frozen=True)
class Highlight:
    """``pieces`` are the parts of a text in order, each with its push (0 for none).

    >>> print(Highlight([("Slow", -1), (" but ", 0), ("great", 3)], "pos").text())
    [-Slow] but [++great]
    ([+] speaks for pos, [-] against)
    """

    pieces: Sequence[tuple[str, float]]
    label: object

    def _shares(self) -> list[tuple[str, float, float]]:
        largest = max((abs(push) for _, push in self.pieces), default=0) or 1
        return [
            (shortened(re.sub(r"\s+", " ", piece), _LONGEST_PIECE), push, abs(push) / largest)
            for piece, push in self.pieces
        ]

    def text(self) -> str:
        marked = "".join(
            f"[{('+' if push > 0 else '-') * (1 + (share >= _STRONG))}{piece}]"
            if share >= _MARKED
            else piece
            for piece, push, share in self._shares()
        )
        lines = textwrap.wrap(printable(marked.strip()), _WIDTH, break_on_hyphens=False)
        return "\n".join([*lines, f"([+] speaks for {printable(self.label)}, [-] against)"])

    def html(self) -> str:
        body = "".join(
            _mark(piece, push, share, f' title="{push:+.4f}"')
            if share >= _FAINT
            else escaped(piece)
            for piece, push, share in self._shares()
        )
        legend = f"{_mark(f'for {self.label}', 1, 0.7)} {_mark('against', -1, 0.7)}"
        return (
            '<div dir="auto" style="margin:.4em 0;line-height:1.7;max-width:60em;'
            f'overflow-wrap:anywhere">{body}</div>'
            f'<div style="margin:.4em 0;font-size:.85em">{legend}</div>'
        )


def _mark(piece: str, push: float, share: float, title: str = "") -> str:
    colour = f"rgba({_FOR if push > 0 else _AGAINST},{0.6 * share:.2f})"
    line = ";text-decoration:underline dotted" if push < 0 and share >= _MARKED else ""
    style = f"background:{colour};border-radius:3px{line}"
    return f'<span style="{style}"{title}>{escaped(piece)}</span>'
