"""Estimates with their intervals, on one scale. It shows in HTML only."""

from collections.abc import Sequence
from dataclasses import dataclass

from nltkclf.display.blocks import RULE
from nltkclf.display.text import escaped, shortened

_MARK = "position:absolute;top:50%;background:#2a78d6;border-radius:5px"


@dataclass(frozen=True)
class Intervals:
    """A row per ``(name, low, estimate, high)``."""

    rows: Sequence[tuple[object, float, float, float]]

    def text(self) -> str:
        return ""

    def html(self) -> str:
        least, most = min(min(r[1:]) for r in self.rows), max(max(r[1:]) for r in self.rows)
        cells = []
        for name, *figures in self.rows:
            low, at, high = (100 * (one - least) / (most - least or 1) for one in figures)
            cells.append(
                f'<div>{escaped(shortened(name, 50))}</div><div style="position:relative">'
                f'<i style="{_MARK};left:{low:.1f}%;width:{high - low:.1f}%;height:2px;'
                f'margin-top:-1px"></i><i style="{_MARK};left:{at:.1f}%;width:10px;height:10px;'
                'margin:-5px"></i></div>'
            )
        return (
            '<div style="display:grid;grid-template-columns:fit-content(50%) 1fr;gap:.2em 1.5em;'
            f'max-width:52em;margin:1em .6em">{"".join(cells)}<div></div>'
            f'<div style="display:flex;justify-content:space-between;border-top:{RULE}">'
            f"<span>{least:.3f}</span><span>{most:.3f}</span></div></div>"
        )
