"""Trees built by hand, from NLTK's constructor arguments."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from nltk.classify import ClassifierI

from nltkclf.core.checks import check_label
from nltkclf.core.dataset import Dataset
from nltkclf.core.errors import brief, check_number
from nltkclf.core.labels import Labels
from nltkclf.core.types import Label, Name, Value
from nltkclf.models.trees.search.questions import ABOVE, AT_MOST, EQUAL, NO_NUMBER, OTHER
from nltkclf.models.trees.trained.model import TreeModel
from nltkclf.models.trees.trained.nodes import Nodes


@dataclass(eq=False, repr=False)
class Flowchart:
    """A label, and the branches below it as ``(name, kind, value, flowchart)``."""

    label: Label
    branches: list[tuple[Name, int, Value, "Flowchart"]]

    @classmethod
    def written(
        cls, label: Label, name: Name, decisions: Any, default: Any, above: float | None
    ) -> "Flowchart":
        """From what a user typed."""
        if isinstance(label, (list, Dataset)):
            raise TypeError("To learn a tree from examples, call DecisionTreeClassifier.train.")
        check_label(label, "The tree")
        if name is None:
            if decisions or default is not None or above is not None:
                raise ValueError("A tree with branches needs feature_name, the feature to ask for.")
            return cls(label, [])
        if not isinstance(decisions, Mapping):
            raise TypeError(
                f"decisions must be a dict from each value of {brief(name)} to a tree or a "
                f"label; got {brief(decisions)}."
            )
        if above is None:
            ways = [(EQUAL, value, child) for value, child in decisions.items()]
            ways += [] if default is None else [(OTHER, None, default)]
        else:
            check_number("above", above)
            if set(decisions) != {False, True}:
                raise ValueError(
                    f"With above=, decisions needs the keys True and False; got {brief(decisions)}."
                )
            ways = [(AT_MOST, above, decisions[False]), (ABOVE, above, decisions[True])]
            ways += [] if default is None else [(NO_NUMBER, above, default)]
        return cls(label, [(name, kind, value, cls._of(child)) for kind, value, child in ways])

    @classmethod
    def _of(cls, child: Any) -> "Flowchart":
        if isinstance(child, TreeModel):
            return getattr(child, "_flowchart", None) or cls._copy(child._nodes, child._labels)
        if isinstance(child, ClassifierI):
            raise TypeError(f"A branch must be a label or an nltkclf tree; got {brief(child)}.")
        check_label(child, "A branch")
        return cls(child, [])

    @classmethod
    def _copy(cls, nodes: Nodes, labels: Labels) -> "Flowchart":
        charts = [cls(label, []) for label in labels.at(nodes.label)]
        for node in range(1, len(nodes)):
            branch = nodes.names[node], nodes.kinds[node], nodes.values[node], charts[node]
            charts[nodes.parent[node]].branches.append(branch)
        return charts[0]

    def flattened(self) -> tuple[Labels, Nodes]:
        rows: list[tuple[Any, ...]] = [(0, None, OTHER, None, self)]
        for node, (*_, chart) in enumerate(rows):  # the list grows as it is walked
            rows += [(node, *branch) for branch in chart.branches]
        parent, names, kinds, values, charts = map(list, zip(*rows))
        labels = Labels(dict.fromkeys(chart.label for chart in charts))
        label = np.array([labels.position[chart.label] for chart in charts])
        return labels, Nodes(np.array(parent), names, np.array(kinds), values, label, None)
