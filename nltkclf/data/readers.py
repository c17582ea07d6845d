"""Examples from any of NLTK's categorized corpus readers."""

import re
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import nltk
from nltk.corpus import reader as readers
from nltk.corpus.reader.util import read_blankline_block
from nltk.corpus.util import LazyCorpusLoader
from nltk.data import FileSystemPathPointer, SeekableUnicodeStreamReader, ZipFilePathPointer
from nltk.tokenize import WhitespaceTokenizer, WordPunctTokenizer

from nltkclf.core.errors import brief
from nltkclf.core.example import Example
from nltkclf.data.installed import explained_failures

# A file, line or sentence: its id, its text, and its tokens unless they were not asked for.
Piece = tuple[str, str, list[str] | None]

_SPLIT_IN_FILE_ID = re.compile(r"(train|test|dev)(?:ing)?[/.]")
# WordPunctTokenizer's rule, twice as fast where every version of NLTK agrees on what a space is.
_ASCII_WORD_OR_PUNCTUATION = re.compile(r"\w+|[^\w\s]+", re.ASCII)
_CONTROL = re.compile("[\x1c-\x1f]")
_LINE_END = re.compile(r"\r\n|\r|\n")


def from_reader(reader: Any, *, tokens: bool = True) -> list[Example]:
    """An example for each document of a categorized reader, or each sentence of a sentence corpus.

    The input is the list of tokens that the reader gives or, with ``tokens=False``, the text.
    If any document has several categories, every label is a frozenset.
    """
    if not isinstance(reader, LazyCorpusLoader | readers.CorpusReader):
        raise TypeError(
            f"from_reader takes an NLTK corpus reader; got {brief(reader)}. "
            "Use corpora.load(name) for a corpus's name, or read_examples(path) for a path."
        )
    with explained_failures(getattr(reader, "__name__", "NAME")):
        reader.ensure_loaded()
        if isinstance(reader, readers.StringCategoryCorpusReader):
            return list(_labelled_lines(reader, tokens))
        if isinstance(reader, readers.CategorizedCorpusReader):
            return list(_categorized_files(reader, tokens))
    raise ValueError(
        f"This corpus has no categories to use as labels: its reader is a {type(reader).__name__}. "
        "Build (input, label) pairs from the reader's own methods."
    )


def _categorized_files(reader: Any, tokens: bool) -> Iterator[Example]:
    categories = {file: reader.categories(file) for file in reader.fileids()}
    several = any(len(found) > 1 for found in categories.values())
    pieces = _way_to_read(reader)
    for (file, found), raw in zip(categories.items(), _raw_texts(reader, list(categories))):
        if not found and not several:
            raise ValueError(f"The reader gives {file!r} no category. Leave it out of fileids.")
        label, info = frozenset(found) if several else found[0], _split_of(file)
        for id, text, words in pieces(reader, file, raw, tokens):
            yield Example(words if tokens else text, label, id, text, dict(info))


def _raw_texts(reader: Any, files: list[str]) -> Iterator[str]:
    """``reader.raw`` of each file, which would open and check a zip anew for every one."""
    root = reader.root
    is_nltks_own = type(reader).__module__.startswith("nltk.corpus.reader.")
    plain = all(reader.encoding(file) and not file.endswith(".gz") for file in files)
    if not (is_nltks_own and plain and isinstance(root, ZipFilePathPointer)):
        yield from map(reader.raw, files)
        return
    # NLTK's pointer checks the archive as it opens it, and NLTK's ZipFile checks each member.
    checked_zip = getattr(nltk.data, "ZipFile", ZipFile)
    with (
        FileSystemPathPointer(root.zipfile.filename).open() as stream,
        checked_zip(stream) as archive,
    ):
        for file in files:
            member = BytesIO(archive.read(root.join(file).entry))
            yield SeekableUnicodeStreamReader(member, reader.encoding(file)).read()


def _labelled_lines(reader: Any, tokens: bool) -> Iterator[Example]:
    for file in reader.fileids():
        info = _split_of(file)
        for number, line in enumerate(_LINE_END.split(reader.raw(file)), 1):
            if line := line.strip():
                label, _, text = line.partition(reader._delimiter)
                id = f"{file}:{number}"
                yield Example(text.split() if tokens else text, label, id, text, dict(info))


def _split_of(file: str) -> dict[str, str]:
    match = _SPLIT_IN_FILE_ID.match(file)
    return {"split": match[1]} if match else {}


def _way_to_read(reader: Any) -> Callable[[Any, str, str, bool], Iterator[Piece]]:
    """NLTK's own readers are read a whole file at a time; a subclass may read in its own way."""
    kind, tokenizer = type(reader), type(getattr(reader, "_word_tokenizer", None))
    by_line = kind is readers.CategorizedSentencesCorpusReader and not reader._sent_tokenizer
    if by_line and tokenizer is WhitespaceTokenizer:
        return _sentence_a_line
    if isinstance(reader, readers.CategorizedSentencesCorpusReader | readers.ProsConsCorpusReader):
        return _any_sentences
    if isinstance(reader, readers.PlaintextCorpusReader):
        return _plain_document
    if (
        kind is readers.CategorizedTaggedCorpusReader
        and tokenizer is WhitespaceTokenizer
        and reader._para_block_reader is read_blankline_block
    ):
        return _tagged_document
    return _any_document


def _plain_document(reader: Any, file: str, raw: str, tokens: bool) -> Iterator[Piece]:
    if not tokens:
        yield file, raw, None
    elif type(reader) is readers.CategorizedPlaintextCorpusReader and (
        type(reader._word_tokenizer) in (WordPunctTokenizer, WhitespaceTokenizer)
    ):
        # No token of theirs spans lines, so the whole text gives what line after line would.
        yield file, raw, _tokens(reader._word_tokenizer, raw)
    else:
        yield file, raw, list(reader.words(file))


def _tokens(tokenizer: Any, text: str) -> list[str]:
    if type(tokenizer) is WordPunctTokenizer and text.isascii() and not _CONTROL.search(text):
        return _ASCII_WORD_OR_PUNCTUATION.findall(text)
    return tokenizer.tokenize(text)


def _tagged_document(reader: Any, file: str, raw: str, tokens: bool) -> Iterator[Piece]:
    separator = reader._sep
    words = [token.rsplit(separator, 1)[0] for token in raw.split()]
    yield file, " ".join(words), words


def _any_document(reader: Any, file: str, raw: str, tokens: bool) -> Iterator[Piece]:
    words = list(reader.words(file))
    yield file, " ".join(words), words


def _sentence_a_line(reader: Any, file: str, raw: str, tokens: bool) -> Iterator[Piece]:
    # NLTK's streams end lines wherever str.splitlines does.
    for number, line in enumerate(raw.splitlines(), 1):
        if text := line.strip():
            yield f"{file}:{number}", text, text.split() if tokens else None


def _any_sentences(reader: Any, file: str, raw: str, tokens: bool) -> Iterator[Piece]:
    for number, words in enumerate(reader.sents(file), 1):
        if words:
            yield f"{file}:{number}", " ".join(words), words
