import os
import stat

import pytest
from nltk.downloader import Downloader, ErrorMessage

from nltkclf import corpora
from tests.data.conftest import REVIEWS, write_tree, write_zip


@pytest.fixture
def offline_copy(tmp_path):
    (tmp_path / "copy").mkdir()
    return tmp_path / "copy"


def test_a_shared_linked_folder_becomes_a_private_plain_copy(installed, offline_copy):
    original = write_tree(offline_copy / "corpora" / "movie_reviews", REVIEWS)
    for number, file in enumerate(original.rglob("*.txt")):
        file.chmod(0o666)
        os.link(file, offline_copy / str(number))
    (original / "pos").rename(offline_copy / "elsewhere")
    (original / "pos").symlink_to(offline_copy / "elsewhere")
    before = os.umask(0)
    try:
        assert corpora.download("movie_reviews", offline_copy) == installed.parent
    finally:
        os.umask(before)
    assert [review.text for review in corpora.movie_reviews()] == list(REVIEWS.values())
    for path in installed.rglob("*"):
        assert not path.lstat().st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    assert os.listdir(installed) == ["movie_reviews"]


@pytest.mark.parametrize("old", [{}, {"movie_reviews/neg/cv000_9.txt": "stale"}])
def test_a_zip_is_installed_over_an_old_copy(installed, offline_copy, old):
    write_tree(installed, old)
    write_zip(offline_copy / "movie_reviews.zip", REVIEWS).chmod(0o666)
    corpora.download(["movie_reviews"], offline_copy)
    assert [review.id for review in corpora.movie_reviews()] == list(REVIEWS)


def test_installing_from_the_data_folder_itself_loses_nothing(installed):
    write_tree(installed / "movie_reviews", REVIEWS)
    corpora.download("movie_reviews", installed)
    assert len(corpora.movie_reviews()) == 4


def test_nothing_is_installed_if_one_corpus_is_wrong(installed, offline_copy):
    write_zip(offline_copy / "movie_reviews.zip", REVIEWS)
    write_zip(offline_copy / "other.zip", REVIEWS).rename(offline_copy / "brown.zip")
    write_tree(offline_copy, {"qc.zip": "half"})
    faults = {"rte": r"no rte\.zip", "qc": "damaged", "brown": "no folder", "a/b": "not the name"}
    for name, fault in faults.items():
        with pytest.raises((OSError, ValueError), match=fault):
            corpora.download(["movie_reviews", name], offline_copy)
    assert not os.listdir(installed)


def test_without_a_folder_nltk_downloads(installed, monkeypatch):
    def pretend(self, name, folder, *args, **options):
        if name == "movie_reviews":
            write_zip(type(installed)(folder, "corpora", "movie_reviews.zip"), REVIEWS)
        else:
            yield ErrorMessage(None, f"Error loading {name}: no route")

    monkeypatch.setattr(Downloader, "incr_download", pretend)
    corpora.download("movie_reviews")
    assert len(corpora.movie_reviews()) == 4
    with pytest.raises(OSError, match=r"no route.*nltkclf download qc --from DIR"):
        corpora.download("qc")
