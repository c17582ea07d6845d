"""A folder with a sub-folder of text files for each label.

The user names the folder, so it is read with plain file calls, wherever it is and through links.
"""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from nltkclf.core.errors import brief, warn
from nltkclf.data.decoding import decode, looks_binary
from nltkclf.data.table import Table

_LEFT_BY_PROGRAMS = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__", "icon\r"}
_SPLITS = {"train", "training", "test", "testing", "dev", "val", "valid", "validation"}


def read(root: Path) -> tuple[Table, str]:
    """The files as rows, and the encodings that were taken."""
    if not root.is_dir():
        raise ValueError("It is not a folder.")
    entries = _visible(root)
    folders = [entry for entry in entries if entry.is_dir()]
    if not folders:
        raise ValueError(
            "The folder has no sub-folders. A folder of examples has a sub-folder of text files "
            "for each label, as in pos/1.txt and neg/2.txt. Arrange it so, or name one file."
        )
    if all(folder.name.lower() in _SPLITS for folder in folders):
        raise ValueError(
            "The sub-folders are the parts of a split, not labels. "
            f"Read one at a time, such as {folders[-1].path}."
        )
    labels, texts, places, problems = [], [], [], {}
    encodings = set()
    for folder in folders:
        files = list(_files(folder.path, folder.name, (root.resolve(),)))
        if not files:
            warn(f"{folder.path} has no files, so {brief(folder.name)} is not among the labels.")
        for place, path in files:
            try:
                text, encoding = _document(path)
            except OSError as error:
                problems[place] = f"cannot be read ({error.strerror})"
            except ValueError:
                problems[place] = "is not a plain text file"
            else:
                texts.append(text)
                encodings.add(encoding)
                labels.append(folder.name)
                places.append(place)
    table = Table({"label": labels, "text": texts}, places, "file", "text", "label")
    table.problems = problems
    for entry in entries:
        if entry.is_symlink() and not os.path.exists(entry.path):
            problems[entry.name] = "is a link to nothing"
    if loose := [entry.name for entry in entries if entry.is_file()]:
        table.notes.append(f"Left out what is in no label's folder: {brief(loose)}.")
    return table, " and ".join(sorted(encodings))


def _visible(folder: str | Path) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return sorted((e for e in entries if not _is_hidden(e.name)), key=lambda entry: entry.name)


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _LEFT_BY_PROGRAMS


def _files(folder: str, place: str, above: tuple[Path, ...]) -> Iterator[tuple[str, str]]:
    """The place and path of each file at any depth, without going round a loop of links."""
    real = Path(folder).resolve()
    if real in above:
        return
    for entry in _visible(folder):
        if entry.is_dir():
            yield from _files(entry.path, f"{place}/{entry.name}", (*above, real))
        else:
            yield f"{place}/{entry.name}", entry.path


def _document(path: str) -> tuple[str, str]:
    if not stat.S_ISREG(os.stat(path).st_mode):
        raise ValueError("Reading a pipe or a device may never end.")
    text, encoding = decode(path)
    if looks_binary(text):
        raise ValueError("A picture, an archive or a word processor's file.")
    return text.strip(), encoding
