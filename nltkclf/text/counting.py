"""Texts as counts of their word n-grams, and of the character n-grams within their words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, compress, count, islice, repeat
from typing import Any, NamedTuple

import numpy as np
from nltk.collections import LazyMap
from scipy import sparse

from nltkclf.core.matrices import csr
from nltkclf.core.numbering import Numbering, numbers_in
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Array, Sparse
from nltkclf.core.vocabulary import ONE, RESERVED_VALUES, Vocabulary
from nltkclf.models.tfidf.scorer import Features
from nltkclf.text.ngrams import NgramIndex, Stream
from nltkclf.text.preprocessing import Preprocessor, Text

# The word between two texts, and the character between two words.
EDGE, SPACE = "", " "
START, END = "<start>", "<end>"
# Longer tokens are no words, and give only the character n-grams of their beginning.
LONGEST_WORD = 64
# Up to this many words, a text is counted faster without sparse matrices.
_SHORT = 2000


class Corpus(NamedTuple):
    """Texts end to end as numbers: positions in ``words``, with ``EDGE`` (0) around each text."""

    numbers: Array
    words: list[str]

    @classmethod
    def of(cls, documents: Iterable[list[str]]) -> "Corpus":
        edged = chain.from_iterable(chain.from_iterable(zip(documents, repeat([EDGE]))))
        # A batch at a time: all the tokens at once, as strings, would fill the memory.
        numbering, batches = Numbering(), iter(lambda: list(islice(edged, 2**14)), [])
        numbers = np.concatenate(list(map(numbering, chain([[EDGE]], batches))))
        return cls(numbers, list(numbering.finished()))

    def alphabetical(self) -> "Corpus":
        """With the words sorted, so that their order tells nothing of the texts."""
        order = sorted(range(len(self.words)), key=self.words.__getitem__)
        return Corpus(np.argsort(order).take(self.numbers), sorted(self.words))

    def endings(self) -> "Corpus":
        """Only the last fifth of each text."""
        edges = np.flatnonzero(self.numbers == 0)
        spans = np.diff(edges)
        firsts = np.repeat(edges[:-1] + 1 + ending_start(spans - 1), spans)
        keep = np.append(True, np.arange(1, len(self.numbers)) >= firsts)
        return Corpus(self.numbers[keep], self.words)

    def word_counts(self) -> Sparse:
        """A row per text, and a column for each of ``words[1:]``."""
        return Stream(self.numbers, 0).tally([self.numbers - 1], len(self.words) - 1)


class Kinds(NamedTuple):
    """What to count: word n-grams, the words of a text's ending once more, character n-grams."""

    words: range
    ending: bool
    chars: range


def ending_start(length: Any) -> Any:
    """The position of the first word of a text's ending."""
    return length * 4 // 5


def ending_feature(word: str) -> str:
    return f"ending({word})"


def spelled(words: Sequence[str]) -> Stream:
    """The words' characters, with a space around each word."""
    text = SPACE.join(["", *words, ""])
    if text.count(SPACE) != len(words) + 1 or max(map(len, words), default=0) > LONGEST_WORD:
        text = SPACE.join(["", *map(as_spelled, words), ""])
    return Stream(np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4"), ord(SPACE))


def as_spelled(word: str) -> str:
    return word[:LONGEST_WORD].replace(SPACE, "_")


def char_feature(characters: str) -> str:
    """The name of a character n-gram, which no word n-gram has."""
    return f"chars({characters!r})"


class NgramCounts(Persistent):
    """A column per word n-gram, then per word of an ending, then per character n-gram.

    A word's character n-grams are found once, however often it occurs.
    """

    def __init__(
        self,
        preprocessor: Preprocessor,
        words: list[str],
        phrases: NgramIndex,
        endings: NgramIndex,
        chars: NgramIndex,
    ) -> None:
        self.preprocessor, self.words = preprocessor, words
        self.phrases, self.endings, self.chars = phrases, endings, chars
        self.first_of_chars = len(phrases) + len(endings)

    @classmethod
    def learn(
        cls, preprocessor: Preprocessor, corpus: Corpus, kinds: Kinds, min_count: int
    ) -> tuple["NgramCounts", Sparse]:
        """The n-grams that ``min_count`` texts have, and the texts' ``matrix``."""
        corpus = corpus.alphabetical()
        chars, per_word = NgramIndex.learn(spelled(corpus.words[1:]), kinds.chars)
        every = [
            NgramIndex.learn(Stream(corpus.numbers, 0), kinds.words),
            NgramIndex.learn(Stream(corpus.endings().numbers, 0), range(1, 1 + kinds.ending)),
            (chars, corpus.word_counts() @ per_word),
        ]
        (*of_words, chars), blocks = zip(*(x.frequent(counts, min_count) for x, counts in every))

        # Words that no n-gram is left with leave no trace. The last place takes the padding.
        used = np.zeros(len(corpus.words) + 1, bool)
        used[0] = used[of_words[0].grams] = used[of_words[1].grams] = True
        renumbered = np.append(np.cumsum(used[:-1], dtype=np.int32) - 1, np.int32(-1))
        phrases, endings = (NgramIndex(renumbered[x.grams], x.shortest) for x in of_words)
        words = list(compress(corpus.words, used.tolist()))
        return cls(preprocessor, words, phrases, endings, chars), _side_by_side(blocks)

    def __len__(self) -> int:
        return self.first_of_chars + len(self.chars)

    def matrix(self, inputs: Sequence[Text]) -> Sparse:
        """A row of counts per text."""
        return self._matrix(Corpus.of(map(self.preprocessor, inputs)))

    def entries(self, input: Text) -> tuple[Array, Array]:
        """One text's counts, and their columns."""
        words = self.preprocessor(input)
        if len(words) > _SHORT:
            row = self._matrix(Corpus.of([words]))
            return row.data, row.indices
        numbers = self._numbers([EDGE, *words, EDGE])
        found = [self.phrases.found_in(Stream(numbers, 0))]
        if self.endings:
            ending = Stream(numbers[1 + ending_start(len(words)) :], 0)
            found.append(self.endings.found_in(ending) + len(self.phrases))
        if self.chars:
            found.append(self.chars.found_in(spelled(words)) + self.first_of_chars)
        columns, counts = np.unique(np.concatenate(found), return_counts=True)
        return counts.astype(float), columns

    def describe(self, input: Text, counts: Array, columns: Array) -> tuple[Features, Features]:
        """The n-grams of these ``entries``, and the words that are in none."""
        known = list(zip(map(self.name, columns.tolist()), counts.astype(int).tolist()))
        words = Counter(self.preprocessor(input))
        new = [word for word in words if word not in self._word_numbers]
        has_chars = np.diff(self.chars.count(spelled(new)).indptr)
        return known, [(word, words[word]) for word, some in zip(new, has_chars) if not some]

    def name(self, column: int) -> str:
        """A column's n-gram as people read it: ``not good``, ``<start> who``, ``chars('ing ')``."""
        if column >= self.first_of_chars:
            return char_feature("".join(map(chr, self.chars.symbols(column - self.first_of_chars))))
        if column >= len(self.phrases):
            return ending_feature(self.words[self.endings.grams[column - len(self.phrases), 0]])
        first, *rest = map(self.words.__getitem__, self.phrases.symbols(column))
        return " ".join([first or START, *(word or END for word in rest)])

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The columns as features. A name is spelled out only when it is asked for."""
        size = len(self)
        names, ones = LazyMap(self.name, range(size)), np.full(size, ONE)
        return Vocabulary(names, list(RESERVED_VALUES), np.arange(size), ones, ones == ONE)

    def _matrix(self, corpus: Corpus) -> Sparse:
        known = self._numbers(corpus.words)
        blocks = [
            self.phrases.count(Stream(known[corpus.numbers], 0)),
            self.endings.count(Stream(known[corpus.endings().numbers], 0)),
            corpus.word_counts() @ self.chars.count(spelled(corpus.words[1:])),
        ]
        return _side_by_side(blocks)

    def _numbers(self, words: Iterable[str]) -> Array:
        return numbers_in(self._word_numbers, words)

    @cached_property
    def _word_numbers(self) -> dict[str, int]:
        return dict(zip(self.words, count()))


def _side_by_side(blocks: Sequence[Sparse]) -> Sparse:
    both = sparse.hstack(blocks, format="csr")
    return csr(both.data, both.indices, both.indptr, both.shape[1])
