"""Users' text made safe to show, and measured as a terminal would."""

import html
import unicodedata

# Controls, surrogates and line separators; and the marks that reorder a line.
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {*range(0x202A, 0x202F), *range(0x2066, 0x206A)}


def printable(thing: object) -> str:
    r"""``str(thing)`` on one line, with control characters spelled out.

    >>> print(printable("a\x1b[2Jb"))
    a\x1b[2Jb
    """
    text = str(thing)
    if text.isprintable():
        return text
    return "".join(repr(char)[1:-1] if _is_unsafe(char) else char for char in text)


def _is_unsafe(char: str) -> bool:
    return unicodedata.category(char) in _UNSAFE_CATEGORIES or ord(char) in _REORDERING


def escaped(thing: object) -> str:
    """``thing`` as text inside HTML. A notebook would read a bare ``$`` as mathematics."""
    return html.escape(printable(thing)).replace("$", "<span>$</span>")


def shortened(thing: object, limit: int) -> str:
    """``thing`` cut to ``limit`` characters, with the cut marked."""
    text = str(thing)
    return text if len(text) <= limit else text[: limit - 3] + "..."


def width(text: str) -> int:
    """How many terminal cells ``text`` takes: two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    spacing = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def padded(text: str, cells: int, align: str = "<") -> str:
    """``text`` filled to ``cells``, at the left (``<``) or the right (``>``)."""
    fill = " " * (cells - width(text))
    return text + fill if align == "<" else fill + text
