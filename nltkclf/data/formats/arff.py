"""Weka's ARFF tables, dense or sparse."""

import re
from dataclasses import dataclass

from nltkclf.core.errors import brief
from nltkclf.data.cells import TRUTH, values
from nltkclf.data.decoding import numbered_lines
from nltkclf.data.table import Table, columns_of

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(
    rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(?:\{{(.*)\}}|(numeric|real|integer|string|date)\b)",
    re.I,
)
_CELL = re.compile(rf"\s*((?:\d+\s+)?(?:{_QUOTED})\s*|[^,%]*)(?:(,)|%.*|$)")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


@dataclass
class _Attribute:
    name: str
    kind: str  # "nominal", "numeric", "string" or "date"
    values: list[str]  # those of a nominal attribute


def recognises(text: str) -> bool:
    return bool(re.match(r"(?:\s*%.*\n)*\s*@(?:relation|attribute)\s", text, re.I))


def read(text: str) -> Table:
    """The label is the attribute called class, or else the last one.

    >>> read("@attribute heat real\\n@attribute play {yes, no}\\n@data\\n20, yes\\n?, no").columns
    {'heat': [20.0, None], 'play': ['yes', 'no']}
    """
    lines = [(number, line) for number, line in numbered_lines(text) if line[0] != "%"]
    start = next((i for i, (_, line) in enumerate(lines) if line.lower().startswith("@data")), 0)
    declared = [pair for pair in lines[:start] if not pair[1].lower().startswith("@relation")]
    if not declared:
        raise ValueError("An ARFF file needs @attribute lines and then @data.")
    attributes = [_attribute(number, line) for number, line in declared]

    rows, places, problems = [], [], {}
    for number, line in lines[start + 1 :]:
        row = _sparse_row(line, attributes) if line[0] == "{" else _cells(line)
        if len(row) == len(attributes):
            rows.append(row)
            places.append(number)
        else:
            problems[number] = f"does not have one value for each of {len(attributes)} attributes"
    columns = columns_of([attribute.name for attribute in attributes], rows)
    table = Table(columns, places, typed=True, problems=problems)

    named = [name for name in columns if name.lower().strip("@") in ("class", "label")]
    table.label = (named or list(columns))[-1]
    if len(columns) == 2:
        strings = [name for name, each in zip(columns, attributes) if each.kind == "string"]
        table.text = next((name for name in strings if name != table.label), None)
    for name, attribute in zip(columns, attributes):
        _convert(table, name, attribute)
    return table


def _attribute(number: int, line: str) -> _Attribute:
    match = _ATTRIBUTE.match(line)
    if not match:
        raise ValueError(
            f"Line {number} is not '@attribute NAME' and then numeric, string, date or "
            f"{{values}}: {brief(line)}."
        )
    name, listed, kind = match.groups()
    if kind is None:
        return _Attribute(_unquoted(name), "nominal", list(map(_unquoted, _cells(listed))))
    kind = kind.lower()
    return _Attribute(_unquoted(name), kind if kind in ("string", "date") else "numeric", [])


def _cells(line: str) -> list[str]:
    """A line's cells, still quoted: a bare ? is missing, and '?' is a value."""
    if '"' not in line and "'" not in line and "%" not in line:
        return list(map(str.strip, line.split(",")))
    cells = []
    for match in _CELL.finditer(line):
        cells.append(match[1].strip())
        if not match[2]:
            break
    return cells


def _sparse_row(line: str, attributes: list[_Attribute]) -> list[str]:
    """``{1 sunny, 3 2.5}``: what is not listed is 0, or the attribute's first value."""
    row = [each.values[0] if each.values else "0" for each in attributes]
    if not line.endswith("}"):
        return []
    for cell in filter(None, _cells(line[1:-1])):
        entry = re.fullmatch(r"([0-9]{1,9})\s+(.+)", cell)
        if not entry or int(entry[1]) >= len(row):
            return []
        row[int(entry[1])] = entry[2]
    return row


def _unquoted(cell: str) -> str:
    if len(cell) < 2 or cell[0] not in "'\"" or cell[-1] != cell[0]:
        return cell
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), cell[1:-1]).strip()


def _convert(table: Table, name: str, attribute: _Attribute) -> None:
    meaning = {cell: "" if cell == "?" else _unquoted(cell) for cell in set(table.columns[name])}
    cells = table.columns[name] = list(map(meaning.__getitem__, table.columns[name]))
    if attribute.kind == "numeric":
        table.columns[name] = values(table, name, ".", words=False)
    elif attribute.kind == "nominal":
        allowed = {"", *map(str.casefold, attribute.values)}
        if strays := {cell for cell in meaning.values() if cell.casefold() not in allowed}:
            for place, cell in zip(table.places, cells):
                if cell in strays:
                    fault = f"has {brief(cell)}, which is not a declared value of {brief(name)}"
                    table.problems.setdefault(place, fault)
        if name != table.label:
            table.columns[name] = [TRUTH.get(cell.lower(), cell or None) for cell in cells]
    else:
        table.columns[name] = [cell or None for cell in cells]
