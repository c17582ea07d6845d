"""Finding NLTK's reader for a corpus, and saying what to do when that fails."""

import re
import shutil
import tempfile
import weakref
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader import CorpusReader, WordListCorpusReader
from nltk.corpus.util import LazyCorpusLoader

from nltkclf.core.errors import brief


class MissingCorpusError(LookupError):
    """A corpus is not installed, or NLTK will not use the installed copy."""


def reader(name: str) -> Any:
    """NLTK's reader for the corpus of this name.

    >>> reader("names").fileids()
    ['female.txt', 'male.txt']
    """
    corpus = getattr(nltk.corpus, name, None) if isinstance(name, str) else None
    if not isinstance(corpus, LazyCorpusLoader | CorpusReader):
        raise ValueError(
            f"NLTK has no corpus named {brief(name)}. For your own files, use read_examples(path)."
        )
    try:
        with explained_failures(name):
            corpus.ensure_loaded()
    except MissingCorpusError:
        if name != "names":
            raise
        return BundledNames()
    return corpus


@contextmanager
def explained_failures(name: str) -> Iterator[None]:
    """Reword NLTK's failures to find or open a corpus as one line with the fix."""
    fix = f"nltkclf download {name}"
    try:
        yield
    except LookupError as error:
        if type(error) is not LookupError:
            raise
        refused = re.findall(r"chmod go-w .*", str(error))
        if refused:
            raise MissingCorpusError(
                f"NLTK refuses the corpus {name!r} where other accounts can write to it. "
                f"Run: {' && '.join([*refused, fix])}"
            ) from None
        raise MissingCorpusError(f"The corpus {name!r} is not installed. Run: {fix}") from None
    except PermissionError as error:
        raise PermissionError(
            f"NLTK refuses to read the corpus {name!r}: {error}. It reads only plain, private "
            f"files under nltk.data.path. Move this copy away and run: {fix} "
            "(add --from DIR to copy it from a folder). For your own files, use read_examples."
        ) from error
    except zipfile.BadZipFile as error:
        raise OSError(
            f"The zip of the corpus {name!r} is damaged. Delete it and run: {fix}"
        ) from error


class BundledNames(WordListCorpusReader):
    """NLTK's word-list reader, on a private copy of the lists that come with this package.

    NLTK refuses files outside its data path, and those that an installer left group-writable or
    hard-linked. The copy passes its checks, and is on the path only while a file is being opened.
    """

    def __init__(self) -> None:
        self._copy = tempfile.mkdtemp(prefix="nltkclf-names-")
        weakref.finalize(self, shutil.rmtree, self._copy, ignore_errors=True)
        for name in ("README", "female.txt", "male.txt"):
            copy = Path(self._copy, name)
            copy.touch(mode=0o600)
            copy.write_bytes(
                (resources.files("nltkclf.data") / "bundled/names" / name).read_bytes()
            )
        with self._on_data_path():
            super().__init__(self._copy, ["female.txt", "male.txt"], encoding="ascii")

    def open(self, file: str) -> Any:
        with self._on_data_path():
            return super().open(file)

    @contextmanager
    def _on_data_path(self) -> Iterator[None]:
        nltk.data.path.append(self._copy)
        try:
            yield
        finally:
            nltk.data.path.remove(self._copy)
