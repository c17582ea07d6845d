"""Bytes to text."""

import math
import os
import unicodedata
from pathlib import Path

_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}


def read_text(source: bytes | str | os.PathLike[str]) -> str:
    r"""The text of a file or of bytes in UTF-8, UTF-16 or Windows-1252.

    Lines end in ``\n`` and accents are composed, whichever system saved them.

    >>> read_text("naïve\r\n".encode("utf-16"))
    'naïve\n'
    """
    return decode(source)[0]


def decode(source: bytes | str | os.PathLike[str]) -> tuple[str, str]:
    """The text, and the name of the encoding that was taken."""
    from charset_normalizer import from_bytes

    match = from_bytes(
        source if isinstance(source, bytes) else Path(source).read_bytes(),
        cp_isolation=list(_ENCODINGS),
        # Judge by the bytes alone: a short or messy text is still text, whatever it says of itself.
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        name = "The input" if isinstance(source, bytes) else os.fspath(source)
        raise ValueError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    text = unicodedata.normalize("NFC", str(match)).replace("\r\n", "\n").replace("\r", "\n")
    # Files that were joined have a byte-order mark at each seam.
    return text.replace("\n\ufeff", "\n"), _ENCODINGS[match.encoding]


def numbered_lines(text: str) -> list[tuple[int, str]]:
    r"""The lines that are not blank, stripped. Only ``\n`` ends one, as in an editor.

    >>> numbered_lines("one\n\n two\x85three \n")
    [(1, 'one'), (3, 'two\x85three')]
    """
    return [pair for pair in enumerate(map(str.strip, text.split("\n")), 1) if pair[1]]


def looks_binary(text: str) -> bool:
    """Whether this is a PDF, an archive or a picture whose bytes happen to be characters."""
    return text.startswith(("%PDF-", "PK\x03\x04")) or text.count("\0", 0, 200) > 3
