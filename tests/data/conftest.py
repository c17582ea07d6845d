import zipfile

import nltk
import pytest

from nltkclf.data.files import read_examples

REVIEWS = {
    "neg/cv000_1.txt": "a dull , over-long film . \nit's 3/10 at best... \n",
    "neg/cv150_2.txt": "the plot sinks ; so does the cast_list !\n\nthe end",
    "pos/cv000_3.txt": 'warm , funny and " true " . \n',
    "pos/cv999_4.txt": "see it\x1ctwice ( really ) ?!\n",
}
LAZY_CORPORA = ["names", "movie_reviews", "qc", "opinion_lexicon"]


def write_tree(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(mode=0o755, parents=True, exist_ok=True)
        path.touch(mode=0o644)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    for folder in root.rglob("*/"):
        folder.chmod(0o755)
    root.chmod(0o755)
    return root


def write_zip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(f"{path.stem}/{name}", content)
    path.chmod(0o644)
    return path


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The corpora folder of an empty NLTK data path, which is the only one."""

    def forget_readers():
        for name in LAZY_CORPORA:
            getattr(nltk.corpus, name)._unload()

    corpora = tmp_path / "nltk_data" / "corpora"
    corpora.parent.mkdir(mode=0o755)
    corpora.mkdir(mode=0o755)
    monkeypatch.setattr(nltk.data, "path", [str(corpora.parent)])
    forget_readers()
    yield corpora
    forget_readers()


@pytest.fixture
def read(tmp_path):
    """Save text or bytes as a file, and read its examples."""

    def save_and_read(content, name="data.csv", **options):
        write_tree(tmp_path, {name: content})
        return read_examples(tmp_path / name, **options)

    return save_and_read
