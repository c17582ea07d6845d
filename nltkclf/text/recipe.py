"""Which n-grams to count. The choice follows the shape of the training texts, and nothing else."""

from typing import Literal, NamedTuple

import numpy as np

from nltkclf.core.errors import check_number
from nltkclf.text.counting import Corpus
from nltkclf.text.extractors import Lengths, lengths_of

NgramOption = Lengths | Literal["auto"] | None

# Mean lengths of a text, in tokens.
ONE_WORD, PHRASE, LONG = 1.5, 3, 100
# With more tokens than this, n-grams seen in one text only cost much and add nothing.
LARGE = 300_000


class Recipe(NamedTuple):
    """The lengths of the n-grams, and how the two kinds share a text's vector."""

    word_lengths: range
    char_lengths: range
    min_count: int
    shares: list[float]


def choose(
    corpus: Corpus,
    word_ngrams: NgramOption,
    char_ngrams: NgramOption,
    min_count: int | None,
    *,
    own_model: bool,
) -> Recipe:
    """Fill in the options that were left open. Other trainers get characters only for names."""
    uses = np.bincount(corpus.numbers)
    tokens = len(corpus.numbers) - uses[0]
    length = tokens / (uses[0] - 1)
    letters = np.array([len(word) < 3 and word >= "\u0e00" for word in corpus.words])
    words: Lengths | None = (1, 2)
    chars: Lengths | None = (2, 5)
    shares = [0.5, 0.5]
    if uses[letters].sum() > tokens / 2:
        # In a script without spaces a token is a character, and a word is two or three of them.
        words = (1, 3)
    elif length < ONE_WORD:
        words, chars = None, (1, 5)
    elif length > LONG:
        chars, shares = 4, [0.64, 0.36]
    if not own_model and length > PHRASE:
        chars = None
    if words is None and (char_ngrams != "auto" or not own_model):
        words = 1
    word_lengths = _lengths("word_ngrams", words if word_ngrams == "auto" else word_ngrams)
    char_lengths = _lengths("char_ngrams", chars if char_ngrams == "auto" else char_ngrams)
    if word_ngrams is None and char_ngrams == "auto":
        char_lengths = char_lengths or range(2, 6)
    if not (word_lengths or char_lengths):
        raise ValueError("word_ngrams= and char_ngrams= are both None, which leaves no features.")
    if min_count is None:
        min_count = 2 if tokens > LARGE and uses[0] > 100 else 1
    check_number("min_count", min_count, at_least=1, whole=True)
    shares = shares if word_lengths and char_lengths else [1.0, 1.0]
    return Recipe(word_lengths, char_lengths, min_count, np.sqrt(shares).tolist())


def _lengths(option: str, n: Lengths | None) -> range:
    return range(1, 1) if n is None else lengths_of(option, n)
