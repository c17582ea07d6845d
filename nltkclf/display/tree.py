"""A tree laid out from left to right, and drawn as SVG.

Positions are in text units, so any renderer can use them: x counts monospace characters and
y counts lines, downwards. Every leaf has a row of its own, so long names never collide.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nltkclf.display.text import escaped, printable, shortened, width

_LONGEST_TEXT = 40
_BOX_HEIGHT, _ROW_HEIGHT = 2.4, 2.9
_FONT, _CHARACTER, _LINE = 13, 7.9, 16  # pixels
# Okabe and Ito's colours, as tints under the page's own text colour.
_TINTS = ("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#0072b2", "#d55e00")


@dataclass
class Box:
    """A node: two lines of text, and the text on the line from its parent (-1 for the root)."""

    parent: int
    edge: str
    title: str
    detail: str = ""
    shade: int | None = None  # boxes with the same number get the same colour
    # Set by the layout: the left edge, the vertical middle, and where the edge's text starts.
    x: float = 0
    y: float = 0
    edge_x: float = 0
    height: float = _BOX_HEIGHT

    def __post_init__(self) -> None:
        texts = (self.edge, self.title, self.detail)
        self.edge, self.title, self.detail = (shortened(printable(t), _LONGEST_TEXT) for t in texts)

    @property
    def width(self) -> float:
        return max(width(self.title), width(self.detail)) + 2


class Diagram:
    """Places ``boxes``, which come in reading order: each parent, then its subtrees in turn.

    >>> Diagram([Box(-1, "", "windy?"), Box(0, "False", "play"), Box(0, "True", "stay in")])
    windy?
      False: play
      True: stay in
    """

    def __init__(self, boxes: Sequence[Box]) -> None:
        self.boxes = list(boxes)
        children: list[list[Box]] = [[] for _ in boxes]
        for box in boxes[1:]:
            children[box.parent].append(box)
        rows = 0
        for box, own in zip(boxes, children):
            room = max((width(child.edge) for child in own), default=0)
            for child in own:
                child.edge_x = box.x + box.width + 3
                child.x = child.edge_x + room + 1
            if not own:
                box.y, rows = (rows + 0.5) * _ROW_HEIGHT, rows + 1
        for box, own in zip(reversed(boxes), reversed(children)):
            if own:
                box.y = (own[0].y + own[-1].y) / 2
        self.width = max(box.x + box.width for box in boxes)
        self.height = rows * _ROW_HEIGHT

    def line(self, box: Box) -> list[tuple[float, float]]:
        """The corners of the line from a box's parent to it. The root has none."""
        if box.parent < 0:
            return []
        parent, bend = self.boxes[box.parent], box.edge_x - 1
        return [
            (parent.x + parent.width, parent.y),
            (bend, parent.y),
            (bend, box.y),
            (box.x, box.y),
        ]

    def text(self) -> str:
        depths: list[int] = []
        lines = []
        for box in self.boxes:
            depths.append(depths[box.parent] + 1 if depths else 0)
            edge, detail = box.edge and f"{box.edge}: ", box.detail and f" ({box.detail})"
            lines.append(f"{'  ' * depths[-1]}{edge}{box.title}{detail}")
        return "\n".join(lines)

    def svg(self) -> str:
        """A whole SVG image, in the text colour of the page that holds it."""
        across, down = self.width * _CHARACTER + 2, self.height * _LINE
        shapes = "".join(shape for box in self.boxes for shape in self._shapes(box))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="A tree" '
            f'width="{across:.0f}" height="{down:.0f}" viewBox="-1 0 {across:.0f} {down:.0f}" '
            f'font-family="monospace" font-size="{_FONT}" fill="currentColor" '
            f'style="max-width:none">{shapes}</svg>'
        )

    def html(self) -> str:
        return f'<div style="overflow-x:auto">{self.svg()}</div>'

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.html()

    def _shapes(self, box: Box) -> Iterator[str]:
        if corners := self.line(box):
            points = " ".join(f"{x * _CHARACTER:.0f},{y * _LINE:.0f}" for x, y in corners)
            yield f'<polyline points="{points}" fill="none" stroke="gray"/>'
            yield _text(box.edge, box.edge_x, box.y - 0.3)
        tint = "none" if box.shade is None else _TINTS[box.shade % len(_TINTS)]
        yield (
            f'<rect x="{box.x * _CHARACTER:.0f}" y="{(box.y - box.height / 2) * _LINE:.0f}" '
            f'width="{box.width * _CHARACTER:.0f}" height="{box.height * _LINE:.0f}" rx="5" '
            f'fill="{tint}" fill-opacity=".3" stroke="gray"/>'
        )
        yield _text(box.title, box.x + 1, box.y + (-0.2 if box.detail else 0.3), "bold")
        yield _text(box.detail, box.x + 1, box.y + 0.8)


def _text(text: str, x: float, y: float, weight: str = "normal") -> str:
    content = escaped(text).replace("span>", "tspan>")  # an HTML span would end the image
    place = f'x="{x * _CHARACTER:.0f}" y="{y * _LINE:.0f}"'
    return text and f'<text {place} font-weight="{weight}">{content}</text>'
