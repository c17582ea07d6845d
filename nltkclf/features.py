"""Ready-made feature extractors.

>>> from nltkclf import features
>>> features.presence(features.tokenize("Good, good fun"))
{'good': True, ',': True, 'fun': True}
"""

from nltkclf.text.extractors import (
    ContainsWords,
    bag_of_words,
    char_ngrams,
    extract,
    name_features,
    presence,
    word_ngrams,
)
from nltkclf.text.tokens import tokenize

__all__ = [
    "ContainsWords",
    "bag_of_words",
    "char_ngrams",
    "extract",
    "name_features",
    "presence",
    "tokenize",
    "word_ngrams",
]
