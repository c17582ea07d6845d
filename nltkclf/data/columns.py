"""Which column is the text, and which the label."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from statistics import fmean
from typing import Any, Literal, TypeAlias

from nltkclf.core.errors import brief
from nltkclf.data.cells import are_numbers
from nltkclf.data.table import Column, Table, spread

TextColumns: TypeAlias = Column | Sequence[Column] | Literal[False] | None

# Usual names. A name in an earlier set beats one in a later set.
_LABEL_NAMES = [
    {"label", "labels"},
    {"class", "classes", "target", "gold", "classification"},
    {"outcome", "species", "survived", "diagnosis"},
]
# In a table of attributes, these are as often features.
_LABEL_OF_TEXT_NAMES = [
    {"category", "categories", "sentiment", "polarity", "intent", "topic", "topics", "emotion"}
    | {"tag", "tags", "genre", "stance", "spam", "liked"},
    {"rating", "stars", "score"},
]
FEATURESET_NAMES = {"features", "featureset"}
_TEXT_NAMES = [
    {"text", "texts", *FEATURESET_NAMES},
    {"sentence", "review", "message", "content", "body", "document", "tweet", "comment", "tokens"}
    | {"question", "utterance", "query", "phrase", "article", "abstract", "sms", "description"}
    | {"feedback", "email"},
]
_ID_NAME = re.compile(r"(?:.* )?(?:id|idx|uuid)|index|row|unnamed 0")
_FIRST_ROW_NUMBERS = (["0", "1", "2"], ["1", "2", "3"])
_USUAL_NAMES = set().union(*_LABEL_NAMES, *_LABEL_OF_TEXT_NAMES, *_TEXT_NAMES)
_USUAL_NAMES |= {"id", "name", "gender", "word", "language", "title", "author", "input", "output"}


def is_usual_name(cell: str) -> bool:
    """Whether a cell reads as the name of a column."""
    return cell.lower() in _USUAL_NAMES


@dataclass(frozen=True)
class Roles:
    """The columns that make an example. The rest go to its info."""

    label: str
    text: list[str]
    attributes: list[str]


def choose_roles(
    table: Table, text: TextColumns, label: Column | None, ignore: Column | Sequence[Column]
) -> Roles:
    """Take the columns asked for, and find the others where they are evident."""
    ignored = _find_all(table, ignore, "ignore")
    label_name = table.label if label is None else _find(table, label, "label")
    texts = None if text is None else _find_all(table, [] if text is False else text, "text")
    if texts and label_name in texts:
        raise ValueError(f"{brief(label_name)} cannot be both the text and the label.")
    taken = {label_name, *ignored, *(texts or [])}
    free = [_Profile(name, cells) for name, cells in table.columns.items() if name not in taken]
    free = [column for column in free if column.filled and not column.is_id]

    if texts is None:
        texts = [table.text] if table.text else _text_columns(table, free, label_name is not None)
    free = [column for column in free if column.name not in texts]
    if label_name is None:
        label_name = _label_column(table, free, of_text=bool(texts))
    attributes = [] if texts else [c.name for c in free if c.name != label_name and not c.nested]
    if text is None and (remarks := [c.name for c in free if c.is_remark and c.name in attributes]):
        attributes = [name for name in attributes if name not in remarks]
        table.notes.append(f"Left out {brief(remarks)}, which most rows leave empty.")
    if copies := [name for name in attributes if _restates(table, name, label_name)]:
        attributes = [name for name in attributes if name not in copies]
        table.notes.append(f"Left out {brief(copies)}, which is the label in other words.")
    if not texts and not attributes:
        raise _unclear(table, "has no column to learn from", "text= and label=")
    return Roles(label_name, texts, attributes)


def _restates(table: Table, name: str, label: str) -> bool:
    """Whether a column, like "label_name" beside "label", would give the answer away."""
    shorter, longer = sorted([name.lower(), label.lower()], key=len)
    if not re.search(rf"(?<![^\W_]){re.escape(shorter)}(?![^\W_])", longer):
        return False
    own, labels = (list(map(str, table.columns[column])) for column in (name, label))
    return len(set(zip(own, labels))) == len(set(own)) == len(set(labels))


class _Profile:
    """What a sample of a column's cells looks like."""

    def __init__(self, name: str, cells: Sequence[Any]) -> None:
        self.name = name
        # "airline_sentiment" and "reviewText" are named by their last word.
        self.name_words = re.sub("(?<=[a-z])(?=[A-Z])|[\\W_]+", " ", name).lower().split() or [""]
        every = spread(cells, 500)
        sample = [cell for cell in every if cell not in (None, "")]
        self.sparse = 2 * len(sample) < len(every)
        sample = sample or [cell for cell in cells if cell not in (None, "")][:500]
        strings = list(map(str, sample))
        few = spread(strings, 60)
        self.filled = bool(sample)
        self.nested = not {list, dict}.isdisjoint(map(type, sample))
        self.distinct = len(set(strings))
        self.constant = self.distinct == 1 < len(sample)
        self.unique = self.distinct == len(sample)
        self.varied = 2 * self.distinct > len(sample)
        self.numeric = are_numbers(few)
        self.scattered = self.varied and self.distinct > 10
        self.words = 0.0 if self.numeric or not few else fmean(map(count_words, few))
        self.is_remark = self.sparse and self.varied and self.words >= 2
        named_id = bool(_ID_NAME.fullmatch(" ".join(self.name_words)))
        counts_rows = name == "column 1" and list(cells[:3]) in _FIRST_ROW_NUMBERS
        self.is_id = self.unique and bool(named_id or counts_rows) and self.words < 3


def count_words(text: str) -> float:
    """Roughly how many words a cell has, in scripts with spaces or without.

    >>> count_words("It works well."), count_words("2024-01-31 10:00"), count_words("非常好用")
    (3.0, 0.0, 2.0)
    """
    start = text[:400]
    spaced = sum(any(map(str.isalpha, word)) for word in start.split())
    return max(float(spaced), len(_UNSPACED_SCRIPT.findall(start)) / 2)


_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")


def _text_columns(table: Table, free: list[_Profile], label_known: bool) -> list[str]:
    """The text's column, or none in a table of attributes."""
    exact = [column.name for column in free if column.name.lower() in _TEXT_NAMES[0]]
    if len(exact) == 1:
        return exact
    # Notes that most rows leave empty are no rivals to the columns that all rows fill.
    solid = [column for column in free if not column.sparse]
    free = solid if len(solid) > (not label_known) else free
    others = sum(not column.constant for column in free) - (not label_known)
    wordy = [column for column in free if not column.numeric]
    # Among many attributes, a column called "description" may hold a few set phrases.
    named = _best_named([c for c in wordy if c.varied or c.words >= 3 or others <= 1], _TEXT_NAMES)
    found = named or [column for column in wordy if column.words >= 3 and column.varied]
    if not found and others <= 1:  # names, or other short texts, beside their labels
        found = [c for c in wordy if c.varied or c.words >= 3]
        found = [c for c in found if not _best_named([c], _LABEL_NAMES + _LABEL_OF_TEXT_NAMES)]
        found = [c for c in found if c.unique] or found
        found = [c for c in found if c.words == max(rival.words for rival in found)]
    if len(named) > 1:  # "review_text" beside "label_text"
        found = [column for column in named if column.words >= 3] or named
    # A few words among many columns may be a person's name in a table of attributes;
    # and words that hardly repeat are useless as categories, but need not be the text.
    may_be_a_name = found and not named and others > 3 and found[0].words < 7
    may_be_text = not found and any(c.scattered and c.words >= 1 for c in wordy)
    if len(found) > 1 or may_be_a_name or may_be_text:
        fix = "text= a column, a list of columns to join, or False for a table of attributes"
        raise _unclear(table, "has no evident text column", fix)
    return [column.name for column in found]


def _label_column(table: Table, free: list[_Profile], of_text: bool) -> str:
    found = _best_named(free, _LABEL_NAMES + (_LABEL_OF_TEXT_NAMES if of_text else []))
    free = [column for column in free if not column.sparse] or free
    repeating = [c for c in free if not c.constant and not c.unique and not c.scattered]
    if not found and not of_text and free and free[-1] in repeating:
        found = free[-1:] if _last_is_the_label(repeating) else repeating
    elif not found and (of_text or not free or free[-1].numeric):
        found = free if len(free) == 1 else repeating
    if len(found) != 1:
        raise _unclear(table, "has no evident label column", "label= a column's name or number")
    return found[0].name


def _last_is_the_label(candidates: list[_Profile]) -> bool:
    """Labels stand last or first, and have few values. With no header, last is the custom."""
    first, last = candidates[0], candidates[-1]
    if last.name.startswith("column "):
        return last.distinct <= first.distinct or first.name != "column 1"
    return first.distinct > last.distinct == min(column.distinct for column in candidates)


def _best_named(columns: list[_Profile], ranked_names: list[set[str]]) -> list[_Profile]:
    for start, names in product([0, -1], ranked_names):  # the whole name, and then its last word
        if found := [c for c in columns if " ".join(c.name_words[start:]) in names]:
            return found
    return []


def _find_all(table: Table, columns: Column | Iterable[Column], option: str) -> list[str]:
    several = columns if isinstance(columns, list | tuple | set | frozenset) else [columns]
    return [_find(table, column, option) for column in several]


def _find(table: Table, column: object, option: str) -> str:
    """A column by its name, by its name in another case, or by its number."""
    names = list(table.columns)
    wanted = str(column).strip()
    if isinstance(column, str):
        for same in (str, str.casefold):
            if found := [name for name in names if same(name) == same(wanted)]:
                return found[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise _unclear(table, f"has no column {brief(column)}", f"{option}= a name or a number from 1")


def _unclear(table: Table, fault: str, fix: str) -> ValueError:
    shown = [
        f"{number}. {brief(name)} (e.g. {brief(cells[0])})"
        for number, (name, cells) in enumerate(list(table.columns.items())[:40], 1)
    ]
    more = len(table.columns) - len(shown)
    listed = ", ".join(shown) + (f" and {more} more" if more else "")
    return ValueError(f"The table {fault}. Its columns are {listed}. Pass {fix}.")
