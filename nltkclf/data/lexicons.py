"""Published sentiment lexicons as ``{word: weight}``."""

import math
import os
import re

from nltkclf.core.errors import brief
from nltkclf.data.decoding import numbered_lines, read_text
from nltkclf.data.installed import explained_failures, reader

_STRENGTH = {"strongsubj": 2.0, "weaksubj": 1.0}
_SIGN = {"positive": 1, "negative": -1, "weakneg": -1}


def read_mpqa(path: str | os.PathLike[str]) -> dict[str, float]:
    """Wilson, Wiebe and Hoffmann's subjectivity clues: 2 if strong, 1 if weak, signed.

    A word has an entry for each part of speech; it takes the last. A neutral word, or one that
    can be both positive and negative, weighs 0.
    """
    weights: dict[str, float] = {}
    for where, line in _lines(path):
        fields = dict(re.findall(r"(\w+)=(\S*)", line))
        word, polarity = fields.get("word1"), fields.get("priorpolarity")
        if not word or not polarity or fields.get("type") not in _STRENGTH:
            raise ValueError(
                f"{where} is not an MPQA clue such as 'type=weaksubj word1=able "
                f"priorpolarity=positive': {brief(line)}."
            )
        weights[word] = _STRENGTH[fields["type"]] * _SIGN.get(polarity, 0)
    return weights


def read_afinn(path: str | os.PathLike[str]) -> dict[str, float]:
    """Nielsen's AFINN list: a word or phrase and then its weight, on each line."""
    weights = {}
    for where, line in _lines(path):
        try:
            phrase, number = line.rsplit(None, 1)
            weight = float(number)
        except ValueError:
            weight = math.nan
        if not math.isfinite(weight):
            raise ValueError(f"{where} is not a word, a tab and a number: {brief(line)}.")
        weights[phrase] = weight
    return weights


def opinion_lexicon() -> dict[str, float]:
    """Hu and Liu's opinion words from NLTK: 1 if positive, -1 if negative, 0 if listed as both."""
    lists = reader("opinion_lexicon")
    weights: dict[str, float] = {}
    with explained_failures("opinion_lexicon"):
        for sign, file in [(1.0, "positive-words.txt"), (-1.0, "negative-words.txt")]:
            for word in dict.fromkeys(map(str.strip, lists.raw(file).split("\n"))):
                if word and not word.startswith(";"):
                    weights[word] = weights.get(word, 0.0) + sign
    return weights


def _lines(path: str | os.PathLike[str]) -> list[tuple[str, str]]:
    numbered = numbered_lines(read_text(path))
    lines = [(f"{os.fspath(path)}, line {number}", line) for number, line in numbered]
    if not lines:
        raise ValueError(f"{os.fspath(path)} is empty.")
    return lines
