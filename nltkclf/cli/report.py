"""The page that ``nltkclf compare --report`` writes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from nltkclf.core.informative import UNSET, InformativeFeature
from nltkclf.display.blocks import Block, Gap, Line
from nltkclf.display.grid import abridged
from nltkclf.display.intervals import Intervals
from nltkclf.display.page import page
from nltkclf.evaluation import Comparison, Evaluation
from nltkclf.evaluation.confusion import WIDEST

_FEATURES = 25
_LABELS = 500


def report_page(comparison: Comparison, model: Any, title: str = "", *, name: Any = UNSET) -> str:
    """One self-contained page: the comparison, the confusions, the features, the worst errors.

    ``model`` is the trainer ``name`` (the best by default), trained on all the examples.
    """
    name = comparison.best if name is UNSET else name
    result = comparison[name]
    intervals = [(r.name, r.interval.low, r.score, r.interval.high) for r in comparison.rows]
    return page(
        title or "Classifiers compared",
        {
            "Comparison": [*comparison.blocks(), Intervals(intervals)],
            f"Scores of {name}": result.summary(),
            "Confusions": _confusions(result),
            "Features": _features(model),
            "Worst errors": result.mistakes(20).blocks(),
            "Labels": [result.label_table(_LABELS)],
        },
    )


def _confusions(result: Evaluation) -> Iterator[Block]:
    confusion = result.confusion
    yield from confusion.blocks()
    if len(confusion.labels) > WIDEST and confusion.commonest(1):
        yield from (Gap(), Line(f"The {WIDEST} most confused of {len(confusion.labels):,} labels"))
        yield confusion.grid(confusion.most_confused(WIDEST))


def _features(model: Any) -> Iterator[Block]:
    if hasattr(model, "informative_features") and (ranked := model.informative_features(_FEATURES)):
        yield from replace(ranked, features=list(map(_narrowed, ranked))).blocks()
    else:
        yield Line("This model ranks no features.")


def _narrowed(feature: InformativeFeature) -> InformativeFeature:
    """Long names would push the figures off the page."""
    label, against = abridged(feature.label, 30), abridged(feature.against, 30)
    return replace(feature, name=abridged(feature.name, 48), label=label, against=against)
