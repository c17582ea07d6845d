"""fastText's lines: ``__label__sauce __label__cheese how do I thicken it?``"""

import re

from nltkclf.data.decoding import numbered_lines
from nltkclf.data.table import Table

_LABEL = re.compile(r"__label__(?<!\S__label__)(\S*)\s*")


def recognises(line: str) -> bool:
    # In "__label__spam,Buy now" the mark is only part of a table's cell.
    return bool(re.search(r"(?:^|\s)__label__[^\s,;|]+(?:\s|$)", line))


def read(text: str) -> Table:
    """Labels may stand anywhere in a line.

    >>> read("__label__a one\\ntwo __label__a __label__b").columns
    {'label': [['a'], ['a', 'b']], 'text': ['one', 'two']}
    """
    lines = numbered_lines(text)
    labels, texts = [], []
    for _, line in lines:
        pieces = _LABEL.split(line)
        labels.append(pieces[1::2] or [""])
        texts.append("".join(pieces[::2]).rstrip())
    several = any(len(found) > 1 for found in labels)
    return Table(
        {"label": labels if several else [found[0] for found in labels], "text": texts},
        [number for number, _ in lines],
        text="text",
        label="label",
    )
