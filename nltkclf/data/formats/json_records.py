"""JSON and JSON Lines."""

import json
import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

from nltkclf.core.errors import brief
from nltkclf.data.columns import FEATURESET_NAMES, is_usual_name
from nltkclf.data.decoding import numbered_lines
from nltkclf.data.table import Table, columns_of, spread

# Not strict, so that a tab typed inside a string is kept.
_DECODER = json.JSONDecoder(strict=False)


def recognises(text: str) -> bool:
    return bool(re.match(r'\s*(?:\{\s*"|\[\s*[\[{]|\["[^\n]*\]\s*(?:\n|$))', text))


def read(text: str) -> Table:
    """Records are objects or ``[input, label]`` pairs, one a line or all in one document.

    >>> read('{"text": "hi", "label": 1}\\n{"label": 0, "text": "bye"}').columns
    {'text': ['hi', 'bye'], 'label': [1, 0]}
    >>> read('{"greeting": ["hi", "hello"], "parting": ["bye"]}').columns
    {'text': ['hi', 'hello', 'bye'], 'label': ['greeting', 'greeting', 'parting']}
    """
    lines = numbered_lines(text)
    try:
        document = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data" and not _has_a_record_a_line(lines):
            raise ValueError(
                f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}."
            ) from None
        return _read_lines(lines)
    except RecursionError:
        raise ValueError("The JSON is nested too deeply.") from None
    records = _records_in(document)
    return _table(records, range(1, len(records) + 1), "record", {})


def _has_a_record_a_line(lines: list[tuple[int, str]]) -> bool:
    first = [line for _, line in lines[:20]]
    whole = sum(line[0] + line[-1] in ("{}", "[]") for line in first)
    return len(first) > 1 and 2 * whole > len(first)


def _read_lines(lines: list[tuple[int, str]]) -> Table:
    records, places, problems = [], [], {}
    for number, line in lines:
        try:
            records.append(_DECODER.decode(line))
            places.append(number)
        except json.JSONDecodeError as error:
            problems[number] = f"is not valid JSON at column {error.colno} ({error.msg})"
        except (ValueError, RecursionError):
            problems[number] = "has too long a number or too deep a nesting"
    return _table(records, places, "line", problems)


def _records_in(document: Any) -> list[Any]:
    if isinstance(document, list):
        is_one_pair = len(document) == 2 and not isinstance(document[1], list | dict)
        return [document] if is_one_pair else document
    if not isinstance(document, dict):
        return [document]
    lists = {key: value for key, value in document.items() if isinstance(value, list) and value}
    nested = [key for key, value in lists.items() if isinstance(value[0], list | dict)]
    values = list(document.values())
    if {"columns", "data"} <= lists.keys() and all(isinstance(r, list) for r in lists["data"]):
        return [dict(zip(map(str, lists["columns"]), row)) for row in lists["data"]]
    if 1 < len(lists) == len(values) and _are_columns(lists):
        return [dict(zip(document, row)) for row in zip(*values)]
    if len(nested) == 1:  # {"version": 1, "data": [...]}
        return lists[nested[0]]
    if nested:
        raise ValueError(
            f"The JSON has several lists of records: {brief(nested)}. Save each in its own file."
        )
    if values and all(isinstance(value, dict) for value in values):
        if not any(map(is_usual_name, document)):  # records by their ids
            return [{"id": key, **record} for key, record in document.items()]
        rows = dict.fromkeys(chain.from_iterable(values))  # columns, as pandas writes them
        return [{name: column.get(row) for name, column in document.items()} for row in rows]
    if values and all(isinstance(value, list) for value in values):
        return [[text, label] for label, texts in document.items() for text in texts]
    return [document]


def _are_columns(lists: dict[str, list[Any]]) -> bool:
    """Whether these are a table's columns, rather than each label's texts."""
    if len(set(map(len, lists.values()))) > 1:
        if {"text", "label"} <= lists.keys():
            raise ValueError("The columns 'text' and 'label' differ in length.")
        return False
    distinct = [set(map(str, cells)) for cells in lists.values()]
    repeat_as_labels_do = 3 * min(map(len, distinct)) <= 2 * len(next(iter(lists.values())))
    if repeat_as_labels_do or {"label", "labels"} & lists.keys():
        return True
    if all(map(is_usual_name, lists)) and not all(" " in "".join(cells) for cells in distinct):
        raise ValueError(
            f"It is not evident whether {brief(list(lists))} are columns or labels. "
            'Call the column of labels "label", or save [text, label] pairs.'
        )
    return False


def _table(records: list[Any], places: Sequence[int], unit: str, problems: dict[int, str]) -> Table:
    objects = 2 * sum(isinstance(record, dict) for record in records) >= len(records)
    kept, kept_places = [], []
    for place, record in zip(places, records):
        if isinstance(record, dict) if objects else isinstance(record, list) and len(record) == 2:
            kept.append(record)
            kept_places.append(place)
        else:
            problems[place] = "is not an object" if objects else "is not a [text, label] pair"
    if objects:
        columns = _columns(kept)
    else:
        columns = columns_of(["text", "label"], kept)
        if _variety(columns["label"]) > 2 * _variety(columns["text"]):  # [label, text] pairs
            columns = columns_of(["label", "text"], kept)
    return Table(
        columns, kept_places, unit, None if objects else "text", typed=True, problems=problems
    )


def _columns(records: list[Any], prefix: str = "") -> dict[str, Sequence[Any]]:
    """A column for each key. Those of a nested object are called ``outer.inner``."""
    names = dict.fromkeys(chain.from_iterable(records))
    if len(names) * len(records) > 10_000_000 + 100 * sum(map(len, records)):
        raise ValueError(
            f"The records have {len(names):,} different keys. Put each record's features "
            'under one key: {"features": {...}, "label": ...}.'
        )
    columns: dict[str, Sequence[Any]] = {}
    for name in names:
        cells = [record.get(name) for record in records]
        is_nested = set(map(type, cells)) - {type(None)} == {dict}
        if is_nested and name.lower() not in FEATURESET_NAMES and prefix.count(".") < 20:
            columns |= _columns([cell or {} for cell in cells], f"{prefix}{name}.")
        else:
            columns[prefix + name] = cells
    return columns


def _variety(cells: Sequence[Any]) -> int:
    """How much different material a column has: texts have more than their labels."""
    return sum(map(len, set(map(str, spread(cells)))))
