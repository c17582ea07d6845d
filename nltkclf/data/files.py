"""Labelled examples from a user's own file or folder."""

import gc
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nltkclf.core.errors import brief, check_choice, warn
from nltkclf.core.example import Example
from nltkclf.core.types import Label
from nltkclf.data.assembly import examples_of, listed_problems
from nltkclf.data.columns import TextColumns, choose_roles
from nltkclf.data.decoding import decode, looks_binary, numbered_lines
from nltkclf.data.formats import arff, delimited, fasttext, folder, johansson, json_records
from nltkclf.data.table import Column, Table
from nltkclf.display.text import printable

FORMATS = ("csv", "json", "arff", "fasttext", "johansson", "folder")

_READERS = {
    "json": json_records.read,
    "arff": arff.read,
    "fasttext": fasttext.read,
    "johansson": johansson.read,
}
_FORMAT_OF_SUFFIX = {".json": "json", ".jsonl": "json", ".ndjson": "json", ".arff": "arff"}
_NOT_TEXT = {
    "is a spreadsheet or a binary table. Save it as CSV": ".xlsx .xls .ods .numbers .parquet",
    "is an archive. Unpack it first": ".zip .gz .bz2 .xz .tar .tgz .7z",
}


class FileExamples(list[Example]):
    """A list of examples that says how its file was read."""

    source: str
    format: str
    encoding: str
    label_column: str
    text_columns: list[str]  # empty for a table of attributes
    attribute_columns: list[str]  # empty for texts
    notes: list[str]  # titles passed over, labels respelled, bad rows skipped

    def describe(self) -> str:
        """One line for a person to check, safe to print."""
        inputs = f"{len(self.attribute_columns):,} attributes"
        if self.text_columns:
            inputs = "text from " + " and ".join(map(repr, self.text_columns))
        taken = f"{self.format} in {self.encoding}; {inputs}, label from {self.label_column!r}"
        summary = f"Read {len(self):,} examples from {self.source} ({taken})."
        return printable(" ".join([summary, *self.notes]))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Rows make no cycles, and searching them for some again and again doubles the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def read_examples(
    path: str | os.PathLike[str],
    *,
    text: TextColumns = None,
    label: Column | None = None,
    ignore: Column | Sequence[Column] = (),
    format: str | None = None,
    header: bool | None = None,
    delimiter: str | None = None,
    quote: str | None = None,
    decimal: str | None = None,
    label_separator: str | None = None,
    known_labels: Iterable[Label] = (),
    skip_bad_rows: bool = False,
) -> FileExamples:
    """The ``(text, label)`` or ``(featureset, label)`` pairs of a file or a folder.

    It reads a folder with a sub-folder for each label, CSV and TSV, JSON and JSON Lines, ARFF,
    fastText's lines and Johansson's lines. What is evident needs no option; what is not gets an
    error that names the option. A column is given by its name, or its number from 1.

    :param text: the text's column, several to join, or False for a table of attributes.
    :param label: the label's column.
    :param ignore: columns to keep out of the input. Like all unused ones, they go to ``info``.
    :param format: "csv" (any delimiter), "json", "arff", "fasttext", "johansson" or "folder".
    :param header: whether a CSV file has a row of column names.
    :param delimiter: the character between a CSV file's cells.
    :param quote: the character around a CSV file's cells, or "" if quotes are only text.
    :param decimal: "." or ",", the decimal mark of a CSV file's numbers.
    :param label_separator: what stands between several labels in one cell.
    :param known_labels: labels whose spelling to follow, such as those of a trained model.
    :param skip_bad_rows: leave bad rows out with a warning, instead of raising an error.
    """
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"read_examples takes the path of a file or a folder; got {brief(path)}.")
    check_choice("format", format, (None, *FORMATS))
    check_choice("header", header, (None, True, False))
    check_choice("quote", quote, (None, '"', "'", ""))
    check_choice("decimal", decimal, (None, ".", ","))
    if delimiter is not None and (len(delimiter) != 1 or delimiter in "\"'\\\r\n"):
        raise ValueError(f"delimiter= must be one character, such as ';'; got {brief(delimiter)}.")
    source = Path(path).expanduser()
    content, encoding = ("", "") if source.is_dir() else _content(source)
    format = format or _format_of(source, content, is_table=bool(delimiter))
    csv_options: dict[str, Any] = {"header": header, "delimiter": delimiter, "quote": quote}
    for option, value in {**csv_options, "decimal": decimal}.items():
        if value is not None and format != "csv":
            raise ValueError(f"{option}= is for CSV files, and {source} is read as {format}.")

    try:
        with _collector_paused():
            if format == "csv":
                names = _names_among(text, label)
                table = delimited.read(content, expected_names=names, **csv_options)
            elif format == "folder":
                table, encoding = folder.read(source)
            else:
                table = _READERS[format](content)
            if not table.places:
                raise ValueError(f"There are no examples. {listed_problems(table)}".strip())
            roles = choose_roles(table, text, label, ignore)
            if label_separator:
                _split_labels(table, roles.label, label_separator)
            examples = FileExamples(examples_of(table, roles, source.name, decimal, known_labels))
        if table.problems and not (skip_bad_rows and examples):
            fix = "Correct that, or pass skip_bad_rows=True." if examples else "No row is usable."
            raise ValueError(f"{listed_problems(table)}. {fix}")
    except ValueError as error:
        raise ValueError(printable(f"{source}: {error}")) from None

    if table.problems:
        table.notes.append(f"Skipped {len(table.problems):,} bad rows: {listed_problems(table)}.")
        warn(printable(f"{source}: {table.notes[-1]}"))
    examples.source, examples.format, examples.notes = str(source), format, table.notes
    examples.encoding, examples.label_column = encoding, roles.label
    examples.text_columns, examples.attribute_columns = roles.text, roles.attributes
    return examples


def _content(source: Path) -> tuple[str, str]:
    if not source.exists():
        raise FileNotFoundError(f"There is no file or folder {str(source)!r}.")
    for fault, suffixes in _NOT_TEXT.items():
        if source.suffix.lower() in suffixes.split():
            raise ValueError(f"{source} {fault}.")
    content, encoding = decode(source)
    if looks_binary(content):
        raise ValueError(f"{source} is not plain text. Save it as CSV in UTF-8.")
    content = content.replace("\0", "")  # the padding of fixed-width exports
    if not content or content.isspace():
        raise ValueError(f"{source} is empty.")
    return content, encoding


def _format_of(source: Path, content: str, is_table: bool) -> str:
    if source.is_dir():
        return "folder"
    if is_table:
        return "csv"
    if source.suffix.lower() in _FORMAT_OF_SUFFIX:
        return _FORMAT_OF_SUFFIX[source.suffix.lower()]
    start = content[:200_000]
    if arff.recognises(start):
        return "arff"
    if json_records.recognises(start):
        return "json"
    lines = [line for _, line in numbered_lines(start)[:20]]
    for format, module in {"fasttext": fasttext, "johansson": johansson}.items():
        if lines and 2 * sum(map(module.recognises, lines)) >= len(lines):
            return format
    return "csv"


def _names_among(text: TextColumns, label: Column | None) -> list[str]:
    """The columns asked for by name: a row that has them is the header."""
    asked = [label, *(text if isinstance(text, list | tuple) else [text])]
    return [name for name in asked if isinstance(name, str) and not name.isdecimal()]


def _split_labels(table: Table, name: str, separator: str) -> None:
    table.columns[name] = [
        list(filter(str.strip, cell.split(separator))) if isinstance(cell, str) else cell
        for cell in table.columns[name]
    ]
