"""One way to cut text into tokens, for any script, with nothing to download."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import filterfalse
from typing import Any

from nltkclf.core.errors import brief

_SHORT, _MANY_MARKS = 100, 60
_ASCII_TOKEN = re.compile(r"\w+(?:'\w+)*|\S")
_ASCII_MARKS = [char for char in map(chr, range(128)) if re.fullmatch(r"[^\w\s']", char)]
_QUOTE = re.compile(r"'(?:(?!\w)|(?<!\w'))")
# Other tokenizers leave "do n't" or "don ' t".
_LOOSE_ENDING = re.compile(r" (?<=\w )(?:' ?(?:[dmst]|re|ve|ll)|n't)\b(?!')", re.IGNORECASE)
# What only shapes a text is no part of a word: soft hyphens, Arabic's stretching stroke, zero-width
# spaces, direction marks, an emoji's choice of style, and byte-order marks.
_SHAPING = re.compile("[\xad\u0640\u200b\u200e\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff]")


def tokenize(text: str, *, lowercase: bool = True) -> list[str]:
    """The words and the single punctuation marks of ``text``.

    In a script written without spaces, such as Chinese or Thai, each character is a token.

    >>> tokenize("Don't miss it, José!")
    ["don't", 'miss', 'it', ',', 'josé', '!']
    >>> tokenize("我爱Python")
    ['我', '爱', 'python']
    """
    check_text(text)
    return split(normalized(text, lowercase))


def normalized(text: str, lowercase: bool) -> str:
    """``text`` with one spelling for each accent, apostrophe and full-width letter."""
    if not text.isascii():
        text = _SHAPING.sub("", text).replace("\u2019", "'").replace("\xb4", "'")
        text = unicodedata.normalize("NFKC", text)
    if " '" in text or " n't" in text:
        text = _LOOSE_ENDING.sub(lambda ending: ending[0].replace(" ", ""), text)
    return text.lower() if lowercase else text


def split(text: str) -> list[str]:
    """The tokens of a normalized text."""
    if len(text) < _SHORT:
        return (_ASCII_TOKEN if text.isascii() else _any_token()).findall(text)
    # The same tokens, several times as fast: put spaces around each mark, and split at spaces.
    if text.isascii():
        marks = list(filter(text.__contains__, _ASCII_MARKS))
    else:
        marks = list(filterfalse(_needs_no_spaces, set(text)))
        if len(marks) > _MANY_MARKS or not all(map(_stands_alone, marks)):
            return _any_token().findall(text)
    for mark in marks:
        text = text.replace(mark, f" {mark} ")
    return _QUOTE.sub(" ' ", text).split()


@cache
def _needs_no_spaces(char: str) -> bool:
    is_plain_letter = (char.isalnum() or char == "_") and _any_token().fullmatch(f"a{char}a")
    return bool(is_plain_letter) or char.isspace() or char == "'"


@cache
def _stands_alone(char: str) -> bool:
    return not char.isalnum() and _any_token().findall(f"a{char}.{char}")[1::2] == [char, char]


@cache
def _any_token() -> Any:
    # To ``re`` a vowel sign is no letter, so it would cut every Hindi word into pieces.
    import regex

    unspaced = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
    word = rf"[[\w\p{{N}}]--[{unspaced}]]+"
    return regex.compile(rf"{word}(?:'{word})*|[^\s\x1c-\x1f]\p{{M}}*", regex.V1)


def check_text(text: Any) -> None:
    """Refuse anything but a string."""
    if not isinstance(text, str):
        fix = "Decode it first." if isinstance(text, bytes) else "Join tokens with ' '.join."
        raise TypeError(f"Expected a string, but got {brief(text)}. {fix}")


def check_tokens(tokens: Any) -> None:
    """Refuse what would pass for tokens and give nonsense, above all a bare string."""
    if isinstance(tokens, (str, bytes)):
        raise TypeError(
            f"Expected a list of tokens, but got the string {brief(tokens)}, whose letters would "
            "be taken for words. Split it first: nltkclf.features.tokenize(text)."
        )
    if isinstance(tokens, Mapping) or not (
        isinstance(tokens, Iterable) or hasattr(tokens, "__getitem__")
    ):
        raise TypeError(f"Expected a list of tokens, but got {brief(tokens)}.")
    if isinstance(tokens, tuple) and len(tokens) == 2 and isinstance(tokens[0], list):
        raise TypeError(
            f"Expected a list of tokens, but got a (tokens, label) pair: {brief(tokens)}. "
            "Pass the tokens alone."
        )
