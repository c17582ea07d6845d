"""``X @ W + b``, for every model whose score is a sum over features."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np

from nltkclf.core.errors import brief
from nltkclf.core.lookup import Lookup
from nltkclf.core.matrices import csr, keep_entries, with_amounts
from nltkclf.core.numbering import distinct
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Array, Featureset, Name, Sparse, Value
from nltkclf.core.vocabulary import UNKNOWN, Vocabulary
from nltkclf.core.walk import plain_dicts

# The most numbers that a dense temporary table holds.
CELLS = 2**21
# Up to this many features, remembered terms beat the overhead of arrays.
_SHORT = 48

# What a quantity may be: anything, a count (not negative), or merely there (1) or not (0).
Amounts = Literal["any", "counts", "presence"]


class Weights(Protocol):
    """A row per slot and a column per label: an array, or a formula that gives rows on demand."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    def __getitem__(self, slots: Array, /) -> Array: ...


class Terms(NamedTuple):
    """One featureset's score, taken apart."""

    features: list[tuple[Name, Value]]
    slots: Array
    amounts: Array
    terms: Array  # a row per feature and a column per label
    ignored: list[tuple[Name, Value]]


class LinearScorer(Persistent):
    """Scores featuresets: for each label, its bias plus a weight per feature times its amount."""

    def __init__(
        self, vocabulary: Vocabulary, weights: Weights, bias: Array, amounts: Amounts = "any"
    ) -> None:
        self.vocabulary, self.weights, self.bias, self.amounts = vocabulary, weights, bias, amounts
        self.lookup = Lookup(vocabulary)

    def table(self, featuresets: Sequence[Featureset]) -> Array:
        """A row of scores per featureset."""
        scores = self._product(self.matrix(featuresets))
        scores += self.bias
        return scores

    def matrix(self, featuresets: Sequence[Featureset]) -> Sparse:
        """``X``, as this model reads the featuresets."""
        matrix = self.lookup.matrix(featuresets, self.weights.shape[0])
        if self.amounts == "any" or (matrix.data == 1).all():
            return matrix
        matrix = keep_entries(matrix, matrix.data != 0)
        return with_amounts(matrix, self._read(matrix.indices, matrix.data))

    def _product(self, matrix: Sparse) -> Array:
        if isinstance(self.weights, np.ndarray):
            return matrix @ self.weights
        # Work out only the rows of W that are needed, a bounded number at a time.
        slots, columns = distinct(matrix.indices, matrix.shape[1])
        matrix = csr(matrix.data, columns, matrix.indptr, len(slots))
        step = max(1, CELLS // len(self.bias))
        if len(slots) <= step:
            return matrix @ self.weights[slots]
        matrix, scores = matrix.tocsc(), np.zeros((matrix.shape[0], len(self.bias)))
        for start in range(0, len(slots), step):
            scores += matrix[:, start : start + step] @ self.weights[slots[start : start + step]]
        return scores

    def one(self, featureset: Featureset) -> Sequence[float] | Array:
        """The scores of one featureset. Taggers call this for every token, so it is kept lean."""
        if len(featureset) > _SHORT:
            _, slots, amounts = self._entries(featureset)
            return np.ones(len(slots)) @ self._terms(slots, amounts) + self.bias
        memo = self._memo
        total = sum(map(memo.__getitem__, featureset.items()), memo.bias)
        return (total.real, total.imag) if type(total) is complex else total

    def terms(self, featureset: Featureset) -> Terms:
        """What each feature adds to each label's score."""
        used, slots, amounts = self._entries(featureset)
        marked = list(zip(featureset.items(), used.tolist()))
        features = [feature for feature, is_used in marked if is_used]
        ignored = [feature for feature, is_used in marked if not is_used]
        return Terms(features, slots, amounts, self._terms(slots, amounts), ignored)

    def _entries(self, featureset: Featureset) -> tuple[Array, Array, Array]:
        """Which of the features count, and their slots and amounts."""
        row = featureset if type(featureset) is dict else plain_dicts([featureset])[0][0]
        slots, amounts = self.lookup.slots(row, list(row.values()))
        used = (slots != UNKNOWN) & (slots < self.weights.shape[0])
        if self.amounts != "any":
            used &= amounts != 0
        slots = slots[used]
        return used, slots, self._read(slots, amounts[used])

    def _read(self, slots: Array, amounts: Array) -> Array:
        if self.amounts == "counts":
            check_counts(self.vocabulary, slots, amounts)
        return np.ones(len(amounts)) if self.amounts == "presence" else amounts

    def _terms(self, slots: Array, amounts: Array) -> Array:
        return self._rows(slots) * amounts[:, None]

    def _rows(self, slots: Array) -> Array:
        table = self._whole_table
        return self.weights[slots] if table is None else table.take(slots, axis=0)

    @cached_property
    def _whole_table(self) -> Array | None:
        """``W`` written out, where that is affordable."""
        if isinstance(self.weights, np.ndarray):
            return self.weights
        slots, labels = self.weights.shape
        return self.weights[np.arange(slots)] if slots * labels <= CELLS // 2 else None

    def _term(self, slot: int, amount: float) -> Array:
        table = self._whole_table
        if table is not None and (amount == 1 or self.amounts == "any"):
            return table[slot] if amount == 1 else table[slot] * amount
        slots = np.array([slot])
        return self._terms(slots, self._read(slots, np.array([amount])))[0]

    @cached_property
    def _memo(self) -> "_Memo":
        return _Memo(self)


class _Memo(dict[tuple[Name, Value], Any]):
    """Each ``(name, value)``'s term, worked out when it is first met.

    Two labels' terms are packed in a complex number, which Python adds far faster than an array.
    """

    def __init__(self, scorer: LinearScorer) -> None:
        self.scorer, self.width = scorer, scorer.weights.shape[0]
        self.paired = len(scorer.bias) == 2
        self.bias: Any = complex(*scorer.bias) if self.paired else scorer.bias
        self.room = CELLS // (len(scorer.bias) + 16)

    def __missing__(self, feature: tuple[Name, Value]) -> Any:
        scorer = self.scorer
        slot, amount = scorer.lookup.find(*feature)
        term: Any = 0
        if 0 <= slot < self.width and (amount or scorer.amounts == "any"):
            term = scorer._term(slot, amount)
            if self.paired:
                term = complex(*term.tolist())
        if len(self) >= self.room:
            self.clear()
        self[feature] = term
        return term


def check_counts(vocabulary: Vocabulary, columns: Array, amounts: Array) -> None:
    """Refuse a negative count."""
    if amounts.min(initial=0) < 0:
        entry = amounts.argmin()
        raise ValueError(
            f"Feature {brief(vocabulary.feature(columns[entry])[0])} is {amounts[entry]:g}, but "
            "this model reads numbers as counts, which cannot be negative. For signed "
            "quantities, use NaiveBayesClassifier or MaxentClassifier."
        )
