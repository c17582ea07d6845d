"""CSV, TSV and their kin."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from nltkclf.data.formats.header import find_header
from nltkclf.data.table import Table, columns_of, spread

DELIMITERS = {",": "commas", "\t": "tabs", ";": "semicolons", "|": "bars"}

Row = tuple[int, list[str]]  # a line number, and the cells that start on that line


def read(
    text: str,
    suffix: str = ".csv",
    delimiter: str | None = None,
    quote: str | None = None,
    header: bool | None = None,
    expected_names: Collection[str] = (),
) -> Table:
    """
    >>> read('My reviews\\n\\ntext;label\\n"good; cheap";pos\\n').columns
    {'text': ['good; cheap'], 'label': ['pos']}
    """
    lines = text.split("\n")
    if for_excel := re.fullmatch(r'"?sep=(.)"?\s*', lines[0]):
        delimiter, lines[0] = delimiter or for_excel[1], ""
    dialect = _dialect(lines, suffix, delimiter, quote)
    rows = list(_rows(lines, dialect))
    if not any(len(cells) > 1 for _, cells in spread(rows)):
        raise ValueError(
            "The file does not have two columns, for the text and the label. "
            "If it has, pass delimiter= the character between them."
        )
    at = find_header([cells for _, cells in rows], header, expected_names)
    notes = []
    if at is None:
        [(width, _)] = Counter(len(cells) for _, cells in rows).most_common(1)
        names = [""] * width
    else:
        names = [cell.strip() for cell in rows[at][1]]
        if at:
            notes.append(f"Took what is above the header on line {rows[at][0]} for a title.")
        # Files that were joined repeat their header.
        heading = rows[at][1]
        rows = [row for row in rows[at + 1 :] if row[1] != heading]
    table = _table(names, rows, dialect["delimiter"])
    table.notes = notes
    if rows and _is_total(rows):
        table.problems[rows[-1][0]] = "is a row of totals"
    if dialect["quoting"] != csv.QUOTE_NONE and len(rows) < len(lines):
        _find_swallowed_rows(table, dialect["delimiter"])
    return table


def _dialect(
    lines: list[str], suffix: str, delimiter: str | None, quote: str | None
) -> dict[str, Any]:
    from clevercsv import Detector

    sample = _sample(lines)
    found = Detector().detect("\n".join(sample), delimiters=delimiter or DELIMITERS)
    delimiter = delimiter or (found and found.delimiter) or ("\t" if suffix == ".tsv" else ",")
    if quote is None:
        quote = found.quotechar if found else '"'
        # A sample in which no cell starts with a quote says nothing about later cells.
        if not quote and not any(f'{delimiter}"' in delimiter + line for line in sample):
            quote = '"'
    return {
        "delimiter": delimiter,
        "quotechar": quote or None,
        "quoting": csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        "escapechar": "\\" if found and found.escapechar == "\\" else None,
        "skipinitialspace": all(f"{delimiter} " in line for line in sample if delimiter in line),
        "strict": True,
    }


def _sample(lines: list[str], size: int = 30_000) -> list[str]:
    """The first lines, without the middle of very long ones: detection is slow."""
    sample = []
    for line in filter(str.strip, lines):
        sample.append(line if len(line) < 2000 else line[:1000] + line[-1000:])
        size -= len(sample[-1])
        if size < 0:
            break
    return sample


def _rows(lines: list[str], dialect: dict[str, Any]) -> Iterator[Row]:
    """The rows that are not blank. A line whose quotes do not enclose a cell keeps them as text."""
    csv.field_size_limit(2**31 - 1)
    delimiter, quote, escape = dialect["delimiter"], dialect["quotechar"], dialect["escapechar"]
    blank = delimiter + " \t\xa0\x1a" + (quote or "")
    done = 0
    while done < len(lines):
        line, number = lines[done], done + 1
        done = number
        if (quote and quote in line) or (escape and escape in line):
            onward = (lines[index] + "\n" for index in range(number - 1, len(lines)))
            reader = csv.reader(onward, **dialect)
            try:
                cells = next(reader)
                done += reader.line_num - 1
            except csv.Error:
                cells = line.split(delimiter)
            if "".join(cells).strip():
                yield number, cells
        elif line.strip(blank):
            yield number, line.split(delimiter)


def _table(names: list[str], rows: list[Row], delimiter: str) -> Table:
    # Unnamed last columns that many rows leave empty are no columns of their own.
    sample = [cells for _, cells in spread(rows)]
    width = len(names)
    while width > 2 and not names[width - 1]:
        filled = sum(len(cells) >= width and bool(cells[width - 1].strip()) for cells in sample)
        if filled > (0.9 if any(names) else 0.25) * len(sample):
            break
        width -= 1

    kept, places, problems, spill = [], [], {}, {}
    for number, cells in rows:
        if len(cells) != width:
            if len(cells) < width or "".join(cells[len(names) :]).strip():
                problems[number] = (
                    f"has {len(cells)} cell{'s' * (len(cells) > 1)} where the table has {width} columns"
                    + f" (put quotes around a text that holds {delimiter!r})" * (len(cells) > width)
                )
                continue
            if "".join(cells[width:]).strip():
                spill[len(kept)] = (
                    delimiter.join(cells[width - 1 :]).rstrip(delimiter + " ").strip()
                )
        kept.append(cells)
        places.append(number)
    columns = columns_of(names[:width], kept)
    for name, column in columns.items():
        columns[name] = list(map(str.strip, column))
    return Table(columns, places, spill=spill, problems=problems)


def _is_total(rows: list[Row]) -> bool:
    """Whether the last row is a spreadsheet's sum: "Total", and nothing else that a row has."""
    first, *rest = (cell.strip().lower() for cell in rows[-1][1])
    if first.rstrip(":") not in ("total", "totals", "grand total", "sum"):
        return False
    above = {cell.strip().lower() for _, cells in spread(rows[:-1]) for cell in cells}
    return first not in above and not any(cell and cell in above for cell in rest)


def _find_swallowed_rows(table: Table, delimiter: str) -> None:
    """Report a cell that holds other rows, as when two stray quotes pair up across lines."""
    first, *_, last = table.columns.values()
    for cells in table.columns.values():
        spanning = [(place, cell) for place, cell in zip(table.places, cells) if "\n" in cell]
        if not spanning:
            continue
        starts, ends = set(first) - {""}, set(last) - {""}
        for place, cell in spanning:
            inner = cell.split("\n")
            if all(_edge(line.rpartition(delimiter), 2) in ends for line in inner[:-1]) or all(
                _edge(line.partition(delimiter), 0) in starts for line in inner[1:]
            ):
                fault = "opens a quote that takes in the next rows (pass quote='' if it is text)"
                table.problems.setdefault(place, fault)


def _edge(parts: tuple[str, str, str], side: int) -> str:
    return parts[side].strip() if parts[1] else ""
