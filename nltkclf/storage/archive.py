"""Writing and opening a model's file."""

import json
import os
import secrets
import shutil
import zipfile
from pathlib import Path
from typing import Any, BinaryIO

from nltk.classify import ClassifierI, MultiClassifierI

from nltkclf.core.errors import brief, check_number
from nltkclf.storage.packing import Packer, Unpacker

FORMAT = "nltkclf model"
VERSION = 1
MAX_BYTES = 2**30
_CONTENTS = "model.json"


class ModelFileError(ValueError):
    """A file that does not hold a model which this version can open."""


def save(classifier: Any, path: str | os.PathLike[str]) -> None:
    """Write ``classifier`` to ``path``. A file that is there stays whole until the new one is."""
    if not isinstance(classifier, (ClassifierI, MultiClassifierI)):
        raise TypeError(f"Expected save(classifier, path), but got {brief(classifier)} first.")
    packer = Packer()
    model = packer.pack(classifier)
    contents = {"format": FORMAT, "version": VERSION, "objects": packer.objects, "model": model}
    members = {_CONTENTS: json.dumps(contents, separators=(",", ":")).encode()}
    members.update((f"arrays/{number}", data) for number, data in enumerate(packer.arrays))

    target = check_destination(path)
    draft = target.with_name(f".{secrets.token_hex(8)}.nltkclf.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            with zipfile.ZipFile(file, "w") as archive:
                for name, data in members.items():
                    archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def check_destination(path: str | os.PathLike[str]) -> Path:
    """The file that ``path`` leads to, if one can be put there."""
    target = Path(path).expanduser().resolve()
    if target.exists() and not target.is_file():
        raise OSError(f"Cannot write to {path}: it is a folder or a device. Name a file.")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"Cannot write to {path}: make the folder {target.parent} first.")
    return target


def load(path: str | os.PathLike[str], *, max_bytes: int = MAX_BYTES) -> Any:
    """The classifier that ``save`` wrote. A file that unpacks beyond ``max_bytes`` is refused."""
    check_number("max_bytes", max_bytes, at_least=0)
    with Path(path).expanduser().open("rb") as file:
        try:
            return _read(file, max_bytes)
        except ModelFileError as error:
            raise ModelFileError(f"{path} {error}") from None
        # Damage can surface as nearly any error, in zipfile, json, NumPy or a model.
        except Exception as error:
            raise ModelFileError(
                f"{path} is damaged ({type(error).__name__}: {brief(str(error))}). "
                "Copy it again, or train and save the model again."
            ) from error


def _read(file: BinaryIO, max_bytes: int) -> Any:
    foreign = ModelFileError(
        "is not an nltkclf model. Give a file written by nltkclf.save or `nltkclf train`; "
        "pickles are never opened."
    )
    if file.read(2) != b"PK":
        raise foreign
    if not zipfile.is_zipfile(file):
        raise ModelFileError("is cut short. Copy it again, or train and save the model again.")
    with zipfile.ZipFile(file) as archive:
        members = archive.infolist()
        # zipfile bounds what it unpacks only for the method that save uses.
        is_deflated = all(member.compress_type <= zipfile.ZIP_DEFLATED for member in members)
        if _CONTENTS not in archive.namelist() or not is_deflated:
            raise foreign
        size = sum(member.file_size for member in members)
        if size > max_bytes:
            raise ModelFileError(
                f"would unpack to {size:,} bytes, over the limit of {max_bytes:,}. "
                "If you trust it, raise the limit with nltkclf.load(path, max_bytes=...)."
            )
        unread = {member.filename: member for member in members}

        def read(name: str) -> bytes:
            member = unread.pop(name)  # once each, or the limit would mean nothing
            with archive.open(member) as stream:
                return stream.read(member.file_size)

        contents = json.loads(read(_CONTENTS))
        if not isinstance(contents, dict) or contents.get("format") != FORMAT:
            raise foreign
        if contents["version"] > VERSION:
            raise ModelFileError(
                f"has format version {contents['version']}, but this nltkclf reads up to "
                f"{VERSION}. Upgrade it: pip install --upgrade nltkclf"
            )
        unpacker = Unpacker(contents["objects"], lambda number: read(f"arrays/{number}"))
        model = unpacker.unpack(contents["model"])
    if not isinstance(model, (ClassifierI, MultiClassifierI)):
        raise foreign
    return model
