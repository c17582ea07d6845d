"""CSV, TSV and their kin."""

import re
from collections import Counter
from collections.abc import Collection

from nltkclf.data.formats.dialect import Row, dialect_of, rows_of
from nltkclf.data.formats.header import find_header
from nltkclf.data.table import Table, columns_of, spread


def read(
    text: str,
    delimiter: str | None = None,
    quote: str | None = None,
    header: bool | None = None,
    expected_names: Collection[str] = (),
) -> Table:
    """
    >>> read('My reviews\\n\\ntext;label\\n"good; cheap";pos\\n').columns
    {'text': ['good; cheap'], 'label': ['pos']}
    """
    if for_excel := re.match(r'"?sep=(.)"? *(?=\n)', text):
        delimiter, text = delimiter or for_excel[1], text[for_excel.end() :]
    found_delimiter, found_quote = dialect_of(text)
    delimiter, quote = delimiter or found_delimiter, found_quote if quote is None else quote
    rows = list(rows_of(text, delimiter, quote))
    if not rows:
        raise ValueError("There are no examples.")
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
    if len(names) < 2:
        raise ValueError(
            "The file does not have two columns, for the text and the label. "
            "If it has, pass delimiter= the character between them."
        )
    table = _table(names, rows, delimiter, text)
    table.notes = notes
    if rows and _is_total(rows):
        table.problems[rows[-1][0]] = "is a row of totals"
    _find_swallowed_rows(table, delimiter)
    return table


def _table(names: list[str], rows: list[Row], delimiter: str, text: str) -> Table:
    # Unnamed last columns that many rows leave empty are no columns of their own.
    sample = [cells for _, cells in spread(rows)]
    width = len(names)
    while width > 2 and not names[width - 1]:
        filled = sum(len(cells) >= width and bool(cells[width - 1].strip()) for cells in sample)
        if filled > (0.9 if any(names) else 0.25) * len(sample):
            break
        width -= 1

    lines = text.split("\n") if width < len(names) else []
    kept: list[list[str]] = []
    places, problems, spill = [], {}, {}
    for number, cells in rows:
        if len(cells) != width:
            if len(cells) < width or "".join(cells[len(names) :]).strip():
                problems[number] = _wrong_width(len(cells), width, delimiter)
                continue
            if "".join(cells[width:]).strip():
                spill[len(kept)] = _rejoined(cells[width - 1 :], delimiter, lines[number - 1])
        kept.append(cells)
        places.append(number)
    columns = columns_of(names[:width], kept)
    for name, column in columns.items():
        columns[name] = list(map(str.strip, column))
    return Table(columns, places, spill=spill, problems=problems)


def _rejoined(cells: list[str], delimiter: str, line: str) -> str:
    """A text that was cut at its delimiters, with the spaces that followed them in its line."""
    rest = [" " * (f"{delimiter} {cell}" in line) + cell for cell in cells[1:]]
    return delimiter.join([cells[0], *rest]).rstrip(delimiter + " ").strip()


def _wrong_width(cells: int, width: int, delimiter: str) -> str:
    fault = f"has {cells} cell{'s' * (cells > 1)} where the table has {width} columns"
    return (
        fault if cells < width else f"{fault} (put quotes around a text with {delimiter!r} in it)"
    )


def _is_total(rows: list[Row]) -> bool:
    """Whether the last row is a spreadsheet's sum: "Total", and nothing else that a row has."""
    first, *rest = (cell.strip().lower() for cell in rows[-1][1])
    if first.rstrip(":") not in ("total", "totals", "grand total", "sum"):
        return False
    above = {cell.strip().lower() for _, cells in spread(rows[:-1]) for cell in cells}
    return first not in above and not any(cell and cell in above for cell in rest)


def _find_swallowed_rows(table: Table, delimiter: str) -> None:
    """Report a cell that holds other rows, as when two stray quotes pair up across lines."""
    columns = list(table.columns.values())
    for cells in columns:
        if "\n" not in "".join(cells):
            continue
        starts, ends = set(columns[0]) - {""}, set(columns[-1]) - {""}
        for place, cell in zip(table.places, cells):
            inner = [line.split(delimiter) for line in cell.split("\n")] if "\n" in cell else []
            if inner and (
                all(len(row) > 1 and row[-1].strip() in ends for row in inner[:-1])
                or all(len(row) > 1 and row[0].strip() in starts for row in inner[1:])
                or (len(columns) > 3 and cell.count("\t") == (len(columns) - 1) * (len(inner) - 1))
            ):
                fault = "opens a quote that takes in the next rows (pass quote='' if it is text)"
                table.problems.setdefault(place, fault)
