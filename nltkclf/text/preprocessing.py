"""From a text or its tokens to the words that a model sees."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from nltk.stem import SnowballStemmer

from nltkclf.core.errors import brief, check_choice
from nltkclf.core.example import Example
from nltkclf.core.persistent import Persistent
from nltkclf.data.installed import explained_failures, reader
from nltkclf.text.tokens import normalized, split

Text = str | Sequence[str]
Tokenizer = Callable[[str], Iterable[str]]
StopWords = bool | str | Iterable[str] | None

_NEGATOR = re.compile(r"not?|never|nothing|nowhere|none|nobody|neither|nor|cannot|\w*n't")
_CLAUSE_ENDS = frozenset(".,:;!?")
# Only this many characters for each token that is shown are searched.
_ROOM_PER_TOKEN = 100


class Words(list[str]):
    """A text that has been through its ``Preprocessor``, which will leave it as it is."""


class Preprocessor(Persistent):
    """Cuts a text into tokens, then marks negation, drops stop words and stems, as asked.

    Tokens are joined and cut again, so that a model trained on another tokenizer's output can
    read raw text; with ``keep_tokens`` they are taken as they are.

    >>> Preprocessor(stem="english", negation=True)("I never liked films, really")
    ['i', 'never', 'like_NEG', 'film_NEG', ',', 'realli']
    """

    def __init__(
        self,
        lowercase: bool = True,
        stop_words: StopWords = None,
        stem: bool | str = False,
        negation: bool = False,
        tokenizer: Tokenizer | None = None,
        keep_tokens: bool = False,
    ) -> None:
        check_choice("lowercase", lowercase, [True, False])
        check_choice("negation", negation, [True, False])
        check_choice("stem", stem, [True, False, *SnowballStemmer.languages])
        if tokenizer is not None and not callable(tokenizer):
            raise TypeError(
                f"tokenizer= must be a function from a text to its tokens; got {brief(tokenizer)}."
            )
        self.lowercase, self.stem, self.negation = lowercase, stem, negation
        self.stop_words = sorted({normalized(word, True) for word in _listed(stop_words)})
        self.tokenizer, self.keep_tokens = tokenizer, keep_tokens
        self._rewrites = bool(self.stop_words or stem or negation)

    def __call__(self, text: Text) -> list[str]:
        if isinstance(text, Words):
            return text
        tokens = self._tokens(text, self.lowercase)
        return list(filter(None, self._rewritten(tokens))) if self._rewrites else tokens

    def located(self, text: Text, limit: int) -> list[tuple[str, str]]:
        """The first ``limit`` tokens and what lies between, each with its word or ``""``."""
        text = text[: limit * _ROOM_PER_TOKEN]
        tokens = self._tokens(text, lowercase=False)[:limit]
        words = self._rewritten([token.lower() for token in tokens] if self.lowercase else tokens)
        shown, done = normalized(text if isinstance(text, str) else " ".join(text), False), 0
        pieces = []
        for token, word in zip(tokens, words):
            start = shown.find(token, done, done + len(token) + 200)
            # A tokenizer of the user's may rewrite a token, which is then shown as rewritten.
            pieces += [(shown[done:start] if start >= 0 else " ", ""), (token, word)]
            done = start + len(token) if start >= 0 else done
        return [piece for piece in pieces if piece[0]]

    def _tokens(self, text: Text, lowercase: bool) -> list[str]:
        if isinstance(text, str):
            if self.tokenizer is None:
                return split(normalized(text, lowercase))
            text = list(self.tokenizer(text))
        elif not self.keep_tokens and self.tokenizer is None:
            return split(normalized(" ".join(text), lowercase))
        return list(filter(None, map(str.lower, text) if lowercase else text))

    def _rewritten(self, tokens: list[str]) -> Iterator[str]:
        """A word for each token; an empty one for a stop word."""
        negated = False
        for token in tokens:
            word, is_negator = self._rewrite(token)
            negated = negated and token not in _CLAUSE_ENDS
            yield f"{word}_NEG" if word and negated else word
            negated = negated or is_negator

    @cached_property
    def _rewrite(self) -> Callable[[str], tuple[str, bool]]:
        language = "english" if self.stem is True else self.stem
        stem = SnowballStemmer(language).stem if language else str
        stop_words, negation = frozenset(self.stop_words), self.negation

        @lru_cache(2**16)
        def rewrite(token: str) -> tuple[str, bool]:
            word = "" if token.lower() in stop_words else stem(token)
            return word, negation and bool(_NEGATOR.fullmatch(token.lower()))

        return rewrite


def _listed(stop_words: StopWords) -> Iterable[str]:
    """The words that ``stop_words=`` stands for."""
    if stop_words is None or stop_words is False:
        return []
    if stop_words is True or isinstance(stop_words, str):
        language, lists = "english" if stop_words is True else stop_words, reader("stopwords")
        with explained_failures("stopwords"):
            check_choice("stop_words", language, lists.fileids())
            return lists.words(language)
    words = list(stop_words) if isinstance(stop_words, Iterable) else [None]
    if not all(isinstance(word, str) for word in words):
        raise TypeError(
            f"stop_words= takes a language or a list of words; got {brief(stop_words)}."
        )
    return [str(word) for word in words]


def as_text(input: Any, place: str) -> Text:
    """``input`` as a string or a list of strings, or an error that names the slip."""
    if isinstance(input, (str, Words)):
        return input
    if isinstance(getattr(input, "raw", None), str):  # a TextBlob, which iterates over letters
        return input.raw
    has_items = isinstance(input, Iterable) or hasattr(input, "__getitem__")
    if isinstance(input, Mapping):
        slip, fix = "a featureset", "Give those to another model, such as MaxentClassifier."
    elif isinstance(input, bytes):
        slip, fix = "bytes", "Decode them first."
    elif isinstance(input, Example):
        slip, fix = "a (text, label) pair", "Pass the text alone, without its label."
    elif not has_items or getattr(input, "shape", None) == ():
        slip, fix = f"a value of type {type(input).__name__}", 'Write a missing text as "".'
    else:
        tokens = input if type(input) is list else list(input)
        if not all(issubclass(kind, str) for kind in set(map(type, tokens))):
            slip = "items that are not strings"
            fix = "Pass one text or its tokens; score a test set with nltkclf.accuracy."
        elif len(tokens) > 1 and all(" " in token for token in tokens):
            slip, fix = "several texts", "Pass one, or give them all to classify_many."
        elif isinstance(input, tuple) and len(tokens) == 2 and " " in tokens[0]:
            slip, fix = "a (text, label) pair", "Pass the text alone, without its label."
        else:
            return tokens
    raise TypeError(
        f"{place} has {slip} where a text (a string, or a list of tokens) belongs: "
        f"{brief(input)}. {fix}"
    ) from None
