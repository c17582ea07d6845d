"""Pictures of models and results. They need matplotlib: ``pip install "nltkclf[plots]"``.

Each function draws into ``ax`` or a new figure, and returns the axes: ``.figure.savefig(path)``.
Colours follow matplotlib's current style, light or dark.
"""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from nltkclf.core.errors import brief, check_number
from nltkclf.core.informative import InformativeFeatures
from nltkclf.core.types import Array
from nltkclf.display.grid import abridged
from nltkclf.display.text import printable, width
from nltkclf.evaluation.comparison import Comparison
from nltkclf.evaluation.confusion import Confusion
from nltkclf.evaluation.curves import LearningCurve
from nltkclf.evaluation.domains import DomainTable
from nltkclf.evaluation.metrics import metric_name

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#0072b2", "#999999")
_BLUE = "#2a78d6"
_CHARACTER = 0.085  # inches
_MOST_NODES = 300
# Users' text is never read as mathematics or as TeX.
_LITERAL: dict[str, Any] = {"parse_math": False, "usetex": False}


def informative_features(
    model: Any, n: int = 15, *, ax: "Axes | None" = None, **filters: Any
) -> "Axes":
    """A bar for each of the model's strongest features, marked with the label it speaks for."""
    if not isinstance(model, InformativeFeatures):
        _require(hasattr(model, "informative_features"), "an nltkclf classifier", model)
        model = model.informative_features(n, **filters)
    if not model:
        raise ValueError("This model has no informative features to plot.")
    names = [f"{_short(one.name)} {_short(one.test, 24)}" for one in model]
    labels = list(dict.fromkeys(one.label for one in model))
    ax = _axes(ax, 5.5 + _inches(names) + _inches(labels), 1 + 0.27 * len(model))
    strengths = np.array([one.strength for one in model])
    longest = strengths[np.isfinite(strengths)].max(initial=0) or 1
    lengths = np.minimum(strengths, longest * 1.1)  # an infinite ratio goes just beyond the rest
    # Colours that came round again would pair up unrelated labels.
    colours = [_COLOURS[labels.index(one.label) if len(labels) <= 7 else 0] for one in model]
    bars = ax.barh(range(len(model)), lengths, 0.7, color=colours)
    marks = [_short(one.label) + " (infinite)" * math.isinf(one.strength) for one in model]
    ax.bar_label(bars, marks, padding=4, **_LITERAL)
    ax.set_yticks(range(len(model)), names, **_LITERAL)
    ax.set_ylim(len(model) - 0.4, -0.6)
    ax.set_xlabel(f"{model.measure}, and the label that the feature speaks for")
    ax.set_xlim(0, lengths.max() * (1 + (0.2 + _inches(marks)) / 5) or 1)
    return ax


def tree(model: Any, depth: int = 3, branches: int = 4, *, ax: "Axes | None" = None) -> "Axes":
    """A tree or a stump, from left to right, cut at ``depth`` and at ``branches`` per node."""
    _require(hasattr(model, "diagram"), "an nltkclf decision tree or stump", model)
    diagram = model.diagram(depth=depth, branches=branches)
    if len(diagram.boxes) > _MOST_NODES:
        raise ValueError(
            f"The picture would have {len(diagram.boxes):,} nodes, and at most {_MOST_NODES} can "
            "be drawn. Pass a smaller depth= or branches=."
        )
    across, down = diagram.width + 2, diagram.height
    natural = across * _CHARACTER, down * 0.18
    # Axes that were given may be too small for full-sized text.
    scale = 1 if ax is None else min(1, *np.divide(ax.bbox.size, natural) / ax.figure.dpi)
    ax = _axes(ax, natural[0] + 0.1, natural[1] + 0.1)
    ax.set(xlim=(-1, across - 1), ylim=(down, 0))
    ax.set_axis_off()
    font = {"family": "monospace", "size": 9.5 * scale, **_LITERAL}
    for box in diagram.boxes:
        if corners := diagram.line(box):
            ax.plot(*zip(*corners), color="gray", linewidth=1)
            ax.text(box.edge_x, box.y - 0.3, box.edge, **font)
        tint = "none" if box.shade is None else _COLOURS[box.shade % len(_COLOURS)] + "55"
        ax.barh(box.y, box.width, box.height, box.x, color=tint, edgecolor="gray")
        ax.text(box.x + 1, box.y + (-0.2 if box.detail else 0.3), box.title, weight="bold", **font)
        ax.text(box.x + 1, box.y + 0.8, box.detail, **font)
    return ax


def confusion_matrix(result: Any, max_labels: int = 25, *, ax: "Axes | None" = None) -> "Axes":
    """The counts, shaded by their share of the gold label; of many labels, the most confused."""
    check_number("max_labels", max_labels, at_least=1, whole=True)
    confusion = getattr(result, "confusion", result)
    _require(isinstance(confusion, Confusion), "a result of evaluate or cross_validate", result)
    labels = confusion.most_confused(max_labels)
    cells = [[f"{n:,}" if n else "" for n in row] for row in confusion.matrix(labels).tolist()]
    ax = _heat_map(ax, labels, cells, confusion.shares(labels))
    ax.set(xlabel="predicted", ylabel="gold")
    if len(labels) < len(confusion.labels):
        ax.set_title(f"The {len(labels)} most confused of {len(confusion.labels):,} labels")
    return ax


def domain_table(table: DomainTable, *, ax: "Axes | None" = None) -> "Axes":
    """The score for each training domain on each test domain."""
    _require(isinstance(table, DomainTable), "a result of domain_table", table)
    grid = table.grid()
    ax = _heat_map(ax, table.domains, grid.cells, np.array(grid.shades))
    ax.set(xlabel="tested on", ylabel="trained on")
    ax.set_title(f"Held-out {metric_name(table.metric)}", **_LITERAL)
    return ax


def learning_curve(curve: LearningCurve, *, ax: "Axes | None" = None) -> "Axes":
    """The held-out score against the training size. Accuracy has its 95% band."""
    _require(isinstance(curve, LearningCurve), "a result of learning_curve", curve)
    names = list(map(_short, curve.results))
    ax = _axes(ax, 6.5 + (_inches(names) + 0.7) * (len(names) > 1), max(4, 0.25 * len(names)))
    lines = []
    for at, (name, scores) in enumerate(curve.scores.items()):
        colour = _COLOURS[at % len(_COLOURS)]
        lines += ax.plot(curve.sizes, scores, color=colour, marker="osD^v"[at % 5])
        if curve.metric == "accuracy":
            low, high = zip(*(result.interval for result in curve.results[name]))
            ax.fill_between(curve.sizes, low, high, color=colour, alpha=0.18, linewidth=0)
    # Sizes that double are evenly spaced on a logarithmic axis.
    if curve.sizes[-1] > 12 * curve.sizes[0]:
        ax.set_xscale("log")
        ax.minorticks_off()
        ticks = [step * 10**power for power in range(10) for step in (1, 3)]
        ticks = [tick for tick in ticks if curve.sizes[0] <= tick <= curve.sizes[-1]]
        ax.set_xticks(ticks, [f"{tick:,.0f}" for tick in ticks])
    ax.set_xlabel("training examples")
    ax.set_ylabel(f"held-out {metric_name(curve.metric)}", **_LITERAL)
    ax.grid(color="gray", alpha=0.2)
    if len(names) > 1:
        legend = ax.legend(lines, "x" * len(names), loc="upper left", bbox_to_anchor=(1, 1))
        # Named afterwards, since a legend would drop a name that starts with an underscore.
        for text, name in zip(legend.get_texts(), names):
            text.set(text=name, **_LITERAL)
        legend.set_frame_on(False)
    return ax


def comparison(result: Comparison, *, ax: "Axes | None" = None) -> "Axes":
    """Each score with its 95% interval. A hollow mark is a real gap to the best."""
    _require(isinstance(result, Comparison), "a result of compare or ablate", result)
    rows = result.rows
    names = [_short(row.name) for row in rows]
    ax = _axes(ax, 5.8 + _inches(names), 1.2 + 0.32 * len(rows))
    ax.axvline(result.scores[result.reference], color="gray", linewidth=1, linestyle=":")
    for at, row in enumerate(rows):
        ax.hlines(at, *row.interval, color=_BLUE, linewidth=2)
        fill = ax.get_facecolor() if row.significant else _BLUE
        ax.plot(row.score, at, "o", color=_BLUE, markerfacecolor=fill, markersize=8)
        place = row.interval.high, at
        ax.annotate(f"{row.score:.3f}", place, (8, 0), textcoords="offset points", va="center")
    ax.set_yticks(range(len(rows)), names, **_LITERAL)
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.margins(x=0.14)
    note = f"\nhollow: a real gap to {_short(result.reference)}"
    note *= any(row.significant for row in rows)
    ax.set_xlabel(f"{metric_name(result.metric)}, with its 95% interval{note}", **_LITERAL)
    return ax


def _heat_map(ax: "Axes | None", labels: list[Any], cells: Any, shades: Array) -> "Axes":
    names = list(map(_short, labels))
    cell = max(0.2 + 0.8 * _inches(text for row in cells for text in row), 2.6 / len(names))
    is_turned, side = _inches(names) > cell, cell * len(names) + 1
    ax = _axes(ax, side + _inches(names), side + 0.75 * _inches(names) * is_turned)
    # Translucent, so that the style's own text colour stays readable on it.
    tint = np.broadcast_to([0.16, 0.47, 0.84], (*shades.shape, 3))
    ax.imshow(np.dstack([tint, 0.7 * shades]), interpolation="nearest", aspect="auto")
    for row, texts in enumerate(cells):
        for column, text in enumerate(texts):
            if text:
                size = 9 if len(names) > 6 else None
                ax.text(column, row, text, ha="center", va="center", size=size, in_layout=False)
    turn: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(len(names)), names, **_LITERAL, **(turn if is_turned else {}))
    ax.set_yticks(range(len(names)), names, **_LITERAL)
    borders = np.arange(len(names) + 1) - 0.5
    for draw in (ax.hlines, ax.vlines):
        draw(borders, borders[0], borders[-1], color="gray", alpha=0.25, linewidth=0.6)
    return ax


def _axes(ax: "Axes | None", across: float, down: float) -> "Axes":
    """``ax``, or new axes on a figure of this many inches."""
    if ax is not None:
        return ax
    try:
        from matplotlib import pyplot
    except ImportError:
        raise ImportError(
            'Plots need matplotlib. Install it with: pip install "nltkclf[plots]"'
        ) from None
    _, ax = pyplot.subplots(figsize=(across, down), layout="constrained")
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _require(condition: bool, wanted: str, given: Any) -> None:
    if not condition:
        raise TypeError(f"This plot takes {wanted}; got {brief(given)}.")


def _short(thing: Any, limit: int = 36) -> str:
    return abridged(printable(thing), limit)


def _inches(texts: Iterable[Any]) -> float:
    """About how wide the widest is."""
    return _CHARACTER * max(width(_short(text, 64)) for text in texts)
