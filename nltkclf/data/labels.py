"""One spelling for each label."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Any

from nltkclf.core.errors import brief, warn
from nltkclf.core.types import Label
from nltkclf.data.cells import BLANKS, BLANKS_AMONG_NUMBERS, is_number
from nltkclf.data.table import Table

_WHOLE_AS_FLOAT = re.compile(r"-?\d{1,15}(\.0|\.\d*[eE]\+?\d{1,2}|[eE]\+\d{1,2})")


def read_labels(table: Table, name: str, known: Iterable[Label] = ()) -> list[Label]:
    """Each row's label: a frozenset in every row if the column holds lists.

    A row without a usable label gets a line in ``table.problems``.
    """
    cells = table.columns[name]
    several = any(isinstance(cell, list) for cell in cells)
    rows = [cell if isinstance(cell, list) else [cell] for cell in cells] if several else []
    try:
        counts = Counter(chain.from_iterable(rows) if several else cells)
    except TypeError:
        raise ValueError(
            f"{brief(name)} holds nested values, not labels. Pass label= another column."
        ) from None
    spelling = _spellings(counts, known, table.notes)
    faults = _faults(counts, table)
    if faults:
        for place, row in zip(table.places, rows or zip(cells)):
            for label in filter(faults.__contains__, row):
                table.problems.setdefault(place, faults[label])
    if several:
        return [frozenset(map(spelling.__getitem__, row)) for row in rows]
    return list(map(spelling.__getitem__, cells))


def _tidy(label: Label) -> Label:
    """Without surrounding space, and 1 where a spreadsheet wrote 1.0."""
    if not isinstance(label, str):
        return int(label) if isinstance(label, float) and label.is_integer() else label
    label = unicodedata.normalize("NFC", label.strip())
    if _WHOLE_AS_FLOAT.fullmatch(label) and float(label).is_integer():
        return str(int(float(label)))
    return label


def _folded(label: Label) -> str:
    return unicodedata.normalize("NFKC", str(label)).casefold()


def _spellings(counts: Counter[Any], known: Iterable[Label], notes: list[str]) -> dict[Any, Label]:
    """Each label as typed, to its known or else its commonest spelling.

    >>> _spellings(Counter(["Spam", "spam ", "spam", "HAM"]), ["ham"], notes=[])
    {'Spam': 'spam', 'spam ': 'spam', 'spam': 'spam', 'HAM': 'ham'}
    """
    tidy: Counter[Any] = Counter()
    for label, count in counts.items():
        tidy[_tidy(label)] += count
    best: dict[str, Label] = {}
    for label in chain(known, dict(tidy.most_common())):
        best.setdefault(_folded(label), label)
    respelled = {label: best[_folded(label)] for label in tidy}
    for folded, label in best.items():
        if folded.endswith(".") and folded[:-1] in best:
            warn(f"{brief(label)} and {brief(best[folded[:-1]])} are read as different labels.")
    changes = [
        f"{brief(old)} as {brief(new)}" for old, new in respelled.items() if str(old) != str(new)
    ]
    if changes:
        notes.append(f"Read the label {', '.join(changes[:5])}{', ...' * (len(changes) > 5)}.")
    return {label: respelled[_tidy(label)] for label in counts}


def _faults(counts: Counter[Any], table: Table) -> dict[Any, str]:
    """What is wrong with those values of the label column that are no labels."""
    words = [label for label in counts if not is_number(_tidy(label))]
    lone_words = len(words) < len(counts) and all(
        counts[word] == 1 or str(word).strip().lower() in BLANKS_AMONG_NUMBERS for word in words
    )
    faults = {}
    for label in counts:
        typed = "" if label is None else str(label).strip().lower()
        # "?" or "n/a" may name a folder or a class, where a format marks its labels as such.
        if typed in ({""} if table.label else BLANKS - {"n/a"}):
            faults[label] = "has no label"
    if lone_words and not table.label and counts.total() > 4 * len(words):
        for word in words:
            faults.setdefault(word, f"has the label {brief(word)}, where the others are numbers")
    return faults
