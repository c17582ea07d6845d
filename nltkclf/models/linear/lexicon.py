"""Sentiment from a word list (Johansson, 2016): add up the words' weights.

    score = sum over words of  weight[word] * count(word)

A score of zero or more is positive.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from scipy import sparse

from nltkclf.core.checks import LARGEST_QUANTITY, NUMBERS
from nltkclf.core.errors import brief
from nltkclf.core.scorer import LinearScorer
from nltkclf.core.types import Featureset, Label, Name
from nltkclf.core.vocabulary import QUANTITY, RESERVED_VALUES, Vocabulary
from nltkclf.models.linear.weighted import WeightedClassifier


class LexiconClassifier(WeightedClassifier):
    """Needs no training: only a weight for each word, such as ``corpora.read_mpqa`` gives.

    >>> lexicon = LexiconClassifier({"great": 2, "slow": -1})
    >>> lexicon.score({"great": 1, "slow": 3}), lexicon.classify({"great": 1, "slow": 3})
    (-1.0, 'neg')
    """

    has_probabilities = False

    def __init__(
        self, weights: Mapping[Name, float], positive: Label = "pos", negative: Label = "neg"
    ) -> None:
        self._weights = _checked(weights)
        if positive == negative:
            raise ValueError(f"The two labels must differ; both are {brief(positive)}.")
        self.positive, self.negative = positive, negative
        size = len(self._weights)
        vocabulary = Vocabulary(
            names=list(self._weights),
            values=list(RESERVED_VALUES),
            name_of=np.arange(size),
            value_of=np.full(size, QUANTITY),
            is_flag=np.ones(size, bool),
        )
        table = np.column_stack([list(self._weights.values()), np.zeros(size)])
        scorer = LinearScorer(vocabulary, table, np.zeros(2))
        super().__init__([positive, negative], scorer, sparse.csr_array((size, 2)))
        self._labels.preference = np.arange(2)  # zero is positive, whatever the labels are called

    @classmethod
    def from_lists(
        cls, positive_words: Iterable[Name], negative_words: Iterable[Name], **labels: Any
    ) -> "LexiconClassifier":
        """Weigh one list's words 1 and the other's -1. A word on both lists weighs nothing."""
        weights: dict[Name, float] = {}
        for words, sign in (positive_words, 1), (negative_words, -1):
            if isinstance(words, (str, bytes)) or not isinstance(words, Iterable):
                raise TypeError(f"Expected a list of words; got {brief(words)}.")
            for word in dict.fromkeys(words):
                weights[word] = weights.get(word, 0) + sign
        return cls(weights, **labels)

    def weights(self) -> dict[Name, float]:
        """A copy of the word list."""
        return dict(self._weights)

    def score(self, featureset: Featureset) -> float:
        """The sum of the words' weights."""
        return float(self._checked_scores(featureset)[0])


def _checked(weights: Mapping[Name, float]) -> dict[Name, float]:
    """A copy of a table of word weights, or an error that names what is wrong with it."""
    if not isinstance(weights, Mapping) or not weights:
        raise (ValueError if isinstance(weights, Mapping) else TypeError)(
            f"A lexicon needs a dict of words and their weights; got {brief(weights)}. Read a file "
            "with corpora.read_mpqa or read_afinn, or use LexiconClassifier.from_lists."
        )
    for word, weight in weights.items():
        if not isinstance(weight, NUMBERS) or not _is_finite(weight):
            raise ValueError(
                f"The weight of {brief(word)} is {brief(weight)}, but must be a finite number: "
                "above zero for a positive word, below for a negative one."
            )
    return {word: float(weight) for word, weight in weights.items()}


def _is_finite(number: float) -> bool:
    # An int may be too large to make a float of.
    return abs(number if isinstance(number, int) else float(number)) <= LARGEST_QUANTITY
