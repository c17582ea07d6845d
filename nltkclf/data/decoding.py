"""Bytes to text."""

import os
from pathlib import Path


def read_text(source: bytes | str | os.PathLike[str]) -> str:
    r"""The text of a file or of bytes in UTF-8, UTF-16 or Windows-1252, with ``\n`` line ends.

    >>> read_text("naïve\r\n".encode("utf-16"))
    'naïve\n'
    """
    from charset_normalizer import from_bytes

    data = source if isinstance(source, bytes) else Path(source).read_bytes()
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        name = "The input" if isinstance(source, bytes) else os.fspath(source)
        raise ValueError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
