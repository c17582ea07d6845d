"""The decision stump: the one test that best predicts the label.

    gain = entropy(all examples) - sum over the branches of (their share x their entropy)

>>> from nltkclf import corpora
>>> stump = DecisionStumpClassifier.train(corpora.weather(), criterion="information_gain")
>>> for rival in stump.informative_features():
...     print(f"{rival.name:12}{rival.stump.gain:.3f}")
outlook     0.247
humidity    0.152
windy       0.048
temperature 0.029
"""

from collections.abc import Iterable
from functools import cached_property

from nltkclf.core.dataset import Dataset, training_data
from nltkclf.core.errors import brief
from nltkclf.core.informative import UNSET, Evidence
from nltkclf.core.types import Featureset, Label, LabeledFeaturesets, Name, Numeric, Value
from nltkclf.display.blocks import Block
from nltkclf.models.trees.search.best import Search
from nltkclf.models.trees.showing.explanations import StumpExplanation
from nltkclf.models.trees.showing.records import Stump
from nltkclf.models.trees.showing.rivals import Rivals, RivalStumps
from nltkclf.models.trees.trained.model import TreeModel


class DecisionStumpClassifier(TreeModel):
    """A tree of one question, which remembers the rival questions that it beat."""

    def __init__(self, labels: Iterable[Label], criterion: str, rivals: Rivals) -> None:
        super().__init__(labels)
        self._criterion, self._rivals = criterion, rivals
        self._nodes = rivals.nodes(self._labels, rivals.best)

    @classmethod
    def train(
        cls,
        labeled_featuresets: LabeledFeaturesets,
        *,
        criterion: str = "agreement",
        binary: bool = False,
        feature: Name = UNSET,
        value: Value = UNSET,
        numeric: Numeric = None,
    ) -> "DecisionStumpClassifier":
        """Try every stump, and keep the best by ``criterion``.

        The criteria are "accuracy", "information_gain", "gain_ratio" and "agreement", which a
        feature with many values cannot fool. A category gets a branch per value, or with
        ``binary`` one yes/no test; a quantity gets a threshold. ``feature`` chooses the name to
        test, and ``value`` makes that the yes/no test for this value.
        """
        data = training_data(labeled_featuresets)
        if feature is UNSET:
            if value is not UNSET:
                raise ValueError("value= needs feature=, the name that is tested for that value.")
            search = Search(data, criterion, binary, numeric, skip_ids=criterion == "agreement")
        else:
            search = search_feature(data, feature, value, criterion, binary, numeric)
        return cls(data.labels, criterion, Rivals.found(search))._trained_on(data.featuresets)

    @cached_property
    def stump(self) -> Stump:
        """The chosen test, with its branches' counts and its accuracy, entropy and gain."""
        return Stump.at(self._nodes, self._labels)

    def informative_features(
        self, n: int | None = 10, *, label: Label = UNSET, min_count: float = 0
    ) -> RivalStumps:
        """The ``n`` best stumps. A record is a stump's most telling branch, with ``.stump``."""
        found = super().informative_features(n, label=label, min_count=min_count)
        return RivalStumps(**vars(found))

    def _find_evidence(self) -> Evidence:
        return self._rivals.evidence(self._labels, self._criterion)

    def _explain(self, featureset: Featureset) -> StumpExplanation:
        return StumpExplanation(**vars(super()._explain(featureset)), stump=self.stump)

    def _overview(self) -> Iterable[Block]:
        return [*super()._overview(), *self.informative_features(5).blocks()]


def search_feature(
    data: Dataset, feature: Name, value: Value, criterion: str, binary: bool, numeric: Numeric
) -> Search:
    """A search that may ask only about ``feature``; or only whether it has ``value``."""
    names = data.encoded.vocabulary.names
    if feature not in names:
        raise ValueError(f"No example has the feature {brief(feature)}. They have {brief(names)}.")
    if value is UNSET:
        return Search(data, criterion, binary, numeric, names=[feature])
    search = Search(data, criterion, True, False, feature_values={feature: [value]})
    if not search.sorts:
        raise ValueError(f"No example has the value {brief(value)} for {brief(feature)}.")
    return search
