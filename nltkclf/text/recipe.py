"""Which n-grams to count. The choice follows the shape of the training texts, and nothing else."""

from typing import Any, Literal, NamedTuple

import numpy as np

from nltkclf.core.errors import check_choice, check_number
from nltkclf.text.counting import Corpus, Kinds
from nltkclf.text.extractors import Lengths, lengths_of

NgramOption = Lengths | Literal["auto"] | None

# Mean lengths of a text, in tokens.
ONE_WORD, PHRASE, LONG = 1.5, 3, 100
# With more tokens than this, n-grams seen in one text only cost much and add nothing.
LARGE = 300_000
# Training costs tokens times labels. Past this, one length of character n-gram must do.
COSTLY = 50_000_000


class Ngrams(NamedTuple):
    """The user's options for the way from words to features."""

    word_ngrams: NgramOption = "auto"
    char_ngrams: NgramOption = "auto"
    min_count: int | None = None
    idf: bool | None = None


class Recipe(NamedTuple):
    """What to count, and how to weigh it."""

    kinds: Kinds
    min_count: int
    idf: bool
    shares: list[float]  # the lengths of the words' and the characters' parts of a vector
    C: float


class _Default(NamedTuple):
    words: Lengths | None = (1, 2)
    chars: Lengths | None = (2, 5)
    ending: bool = False
    idf: bool = True
    words_share: float = 0.5
    C: float = 2.0


# Names and other single words: a word itself says nothing about the next one.
_FOR_ONE_WORD = _Default(words=None, chars=(1, 5), idf=False, C=1.0)
_FOR_SENTENCES = _Default()
# One length of character n-gram gives nearly all that they have to give; a verdict comes last.
_FOR_DOCUMENTS = _Default(chars=4, ending=True, words_share=0.64)
# NBSVM, which judges between two labels, also gains from longer phrases.
_FOR_VERDICTS = _FOR_DOCUMENTS._replace(words=(1, 3))
# In a script without spaces a token is a character, and a word is two or three of them.
_FOR_UNSPACED = _Default(words=(1, 3), chars=3)


def choose(corpus: Corpus, options: Ngrams, labels: int, *, own_model: bool) -> Recipe:
    """Fill in the options that were left open."""
    uses = np.bincount(corpus.numbers)
    texts, tokens = uses[0] - 1, uses[1:].sum()
    # One huge text is not to decide for all the others.
    length = np.minimum(np.diff(np.flatnonzero(corpus.numbers == 0)) - 1, 10 * LONG).mean()
    default = _FOR_ONE_WORD if length < ONE_WORD else _FOR_SENTENCES
    if uses[_are_letters(corpus.words)].sum() > tokens / 2:
        default = _FOR_UNSPACED
    elif length > LONG:
        default = _FOR_VERDICTS if labels == 2 and own_model else _FOR_DOCUMENTS
    elif length > PHRASE and tokens * labels > COSTLY:
        default = default._replace(chars=4)
    if not own_model:
        # Another trainer's features should read as a textbook's do.
        wants_chars = length <= PHRASE or options.word_ngrams is None
        default = _Default(default.words, default.chars if wants_chars else None, idf=False)

    chars = _lengths("char_ngrams", options.char_ngrams, default.chars)
    words = _lengths("word_ngrams", options.word_ngrams, default.words or (None if chars else 1))
    if not (words or chars):
        raise ValueError("word_ngrams= and char_ngrams= are both None, which leaves no features.")
    min_count = options.min_count
    if min_count is None:
        min_count = 2 if tokens > LARGE and texts >= 100 else 1
    check_number("min_count", min_count, at_least=1, whole=True)
    check_choice("idf", options.idf, [None, True, False])
    shares = [default.words_share, 1 - default.words_share] if words and chars else [1, 1]
    return Recipe(
        Kinds(words, default.ending and options.word_ngrams == "auto", chars),
        min_count,
        default.idf if options.idf is None else options.idf,
        np.sqrt(shares).tolist(),
        default.C,
    )


def _are_letters(words: list[str]) -> Any:
    """Which tokens are single characters of Thai or a later script."""
    return np.array([len(word) == 1 and word >= "\u0e00" for word in words])


def _lengths(option: str, given: NgramOption, default: Lengths | None) -> range:
    n: Any = default if given == "auto" else given
    return range(1, 1) if n is None else lengths_of(option, n)
