"""Installing corpora where NLTK will read them."""

import io
import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from nltk.downloader import Downloader

from nltkclf.core.errors import brief


def download(names: str | Iterable[str], source: str | os.PathLike[str] | None = None) -> Path:
    """Install corpora with NLTK's downloader or, given ``source``, from that folder.

    ``source`` holds each corpus as ``NAME.zip`` or ``NAME/``, directly or under ``corpora/``.
    Returns the data folder that they went to: the first writable one of ``nltk.data.path``.
    """
    wanted = [names] if isinstance(names, str) else list(names)
    for name in wanted:
        if not isinstance(name, str) or not re.fullmatch(r"\w[\w.-]*", name):
            raise ValueError(f"{brief(name)} is not the name of a corpus, such as movie_reviews.")
    downloader = Downloader()
    root = Path(downloader.default_download_dir())
    originals = [_find(name, Path(source).expanduser()) for name in wanted] if source else []
    for folder in (root, root / "corpora"):
        folder.mkdir(mode=0o755, parents=True, exist_ok=True)
    for original in originals:
        _install(original, root / "corpora")
    if not source:
        for name in wanted:
            _fetch(downloader, name, root)
    return root


def _fetch(downloader: Downloader, name: str, root: Path) -> None:
    try:
        downloader.download(
            name, str(root), quiet=True, raise_on_error=True, print_error_to=io.StringIO()
        )
    except (ValueError, OSError) as error:
        raise OSError(
            f"NLTK could not download {name!r}: {' '.join(str(error).split())}. "
            f"Without a network, install it from a folder: nltkclf download {name} --from DIR"
        ) from None


def _find(name: str, source: Path) -> Path:
    for folder in (source, source / "corpora"):
        if (folder / name).is_dir():
            return folder / name
        if (archive := folder / f"{name}.zip").is_file():
            _check_zip(archive, name)
            return archive
    raise FileNotFoundError(f"There is no {name}.zip and no folder {name} in {source}.")


def _check_zip(archive: Path, name: str) -> None:
    try:
        with zipfile.ZipFile(archive) as opened:
            members = opened.namelist()
    except zipfile.BadZipFile:
        raise ValueError(f"{archive} is damaged or is not a zip. Get it again.") from None
    if not any(member.startswith(f"{name}/") for member in members):
        raise ValueError(f"{archive} has no folder {name}/ inside, which NLTK needs.")


def _install(original: Path, corpora: Path) -> None:
    """Copy first and then swap, so that an interruption leaves no half corpus."""
    with tempfile.TemporaryDirectory(dir=corpora, prefix=".installing-") as staging:
        if original.is_file() and (corpora / original.stem).is_dir():
            # NLTK prefers a folder to a zip, so the old folder would hide the new copy.
            shutil.unpack_archive(original, Path(staging, "unpacked"))
            original = Path(staging, "unpacked", original.stem)
        copy, target = Path(staging, "new"), corpora / original.name
        _plain_copy(original, copy)
        if target.is_dir():
            target.rename(Path(staging, "old"))
        copy.replace(target)


def _plain_copy(original: Path, copy: Path) -> None:
    """The content alone: NLTK refuses links, and files that a group may write to."""
    if original.is_dir():
        copy.mkdir(mode=0o755)
        for child in original.iterdir():
            _plain_copy(child, copy / child.name)
    else:
        copy.touch(mode=0o644)
        shutil.copyfile(original, copy)
