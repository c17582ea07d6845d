"""NLTK's corpora, the weather table and published lexicons, ready for a classifier.

Each loader gives a list of ``(input, label)`` examples that also have an id, a text and info.

>>> from nltkclf import corpora
>>> name, gender = example = corpora.names()[0]
>>> name, gender, example.id
('Aamir', 'male', 'male.txt:1')
"""

from nltkclf.data.download import download
from nltkclf.data.installed import MissingCorpusError, reader
from nltkclf.data.lexicons import opinion_lexicon, read_afinn, read_mpqa
from nltkclf.data.readers import from_reader
from nltkclf.data.standard import load, movie_reviews, names, pang_lee_folds, qc, weather

__all__ = [
    "MissingCorpusError",
    "download",
    "from_reader",
    "load",
    "movie_reviews",
    "names",
    "opinion_lexicon",
    "pang_lee_folds",
    "qc",
    "read_afinn",
    "read_mpqa",
    "reader",
    "weather",
]
