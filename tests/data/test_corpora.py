import os
import pickle
from collections import Counter

import nltk
import pytest
from nltk.corpus import reader as readers
from nltk.tokenize import LineTokenizer, RegexpTokenizer

from nltkclf import corpora
from tests.data.conftest import REVIEWS, write_tree, write_zip

checks_paths = pytest.mark.skipif(
    not hasattr(getattr(nltk, "pathsec", None), "is_private_dir") or os.name != "posix",
    reason="this NLTK reads any file",
)


@pytest.mark.parametrize("umask", [0o000, 0o002, 0o077])
def test_names_are_bundled(installed, umask):
    before = os.umask(umask)
    try:
        names = corpora.names()
    finally:
        os.umask(before)
    assert [gender for _, gender in names] == ["male"] * 2943 + ["female"] * 5001
    assert ("Gale ", "female") in names
    assert (names[-1].id, names[-1].text) == ("female.txt:5001", "Zuzana")
    assert nltk.data.path == [str(installed.parent)]


def test_bundled_names_come_with_their_notice_and_leave_no_copy(installed):
    lists = corpora.reader("names")
    copy = lists.root.path
    assert isinstance(lists, readers.WordListCorpusReader)
    assert "Mark Kantrowitz" in lists.readme()
    del lists
    assert not os.path.exists(copy)


def test_installed_names_win(installed):
    write_tree(installed, {"names/male.txt": "Bo\n", "names/female.txt": "Ada\n"})
    assert corpora.load("names") == [("Bo", "male"), ("Ada", "female")]


def test_weather():
    days, numeric = corpora.weather(), corpora.weather(numeric=True)
    assert Counter(play for _, play in days) == {"yes": 9, "no": 5}
    assert Counter(day["humidity"] for day, _ in days) == {"high": 7, "normal": 7}
    assert [type(value) for value in numeric[0][0].values()] == [str, float, float, bool]
    warmth = [day["temperature"] for day, play in numeric if play == "yes"]
    assert sum(warmth) / len(warmth) == 73
    days[0][0].clear()
    assert corpora.load("weather")[0][0]["outlook"] == "sunny"


@pytest.mark.parametrize("zipped", [False, True])
def test_reviews_through_the_real_reader(installed, zipped):
    if zipped:
        write_zip(installed / "movie_reviews.zip", REVIEWS)
    else:
        write_tree(installed / "movie_reviews", REVIEWS)
    reviews = corpora.movie_reviews()
    words = nltk.corpus.movie_reviews.words
    assert reviews == [(list(words(file)), file[:3]) for file in REVIEWS]
    assert [(review.id, review.text) for review in reviews] == list(REVIEWS.items())
    assert [review.info["fold"] for review in reviews] == [0, 1, 0, 9]
    assert corpora.pang_lee_folds(pickle.loads(pickle.dumps(reviews))) == [0, 1, 0, 9]
    texts = corpora.load("movie_reviews", tokens=False)
    assert [text for text, _ in texts] == list(REVIEWS.values())


def test_folds_need_ids():
    with pytest.raises(ValueError, match="Example 0 has no id"):
        corpora.pang_lee_folds([(["fine"], "pos")])


@pytest.mark.parametrize("options", [{}, {"word_tokenizer": RegexpTokenizer(r"[^,]+")}])
def test_plain_text_tokens_are_the_readers(installed, options):
    write_tree(installed, {"own/a/1": "nai\u0308ve, café\n“x”\u2028y", "own/b/2": ""})
    reader = readers.CategorizedPlaintextCorpusReader(
        str(installed / "own"), r"[ab]/\d", cat_pattern="(.)/", **options
    )
    assert corpora.from_reader(reader) == [(list(reader.words("a/1")), "a"), ([], "b")]


def test_several_categories_and_a_split(installed):
    files = {"training/1": "oil up", "test/2": "gas", "cats": "training/1 oil gas\ntest/2 gas\n"}
    reader = readers.CategorizedPlaintextCorpusReader(
        str(write_tree(installed / "own", files)), r"t\w+/\d", cat_file="cats"
    )
    examples = corpora.from_reader(reader, tokens=False)
    assert examples == [("gas", frozenset({"gas"})), ("oil up", frozenset({"oil", "gas"}))]
    assert [example.info["split"] for example in examples] == ["test", "train"]


@pytest.mark.parametrize("options", [{}, {"word_tokenizer": RegexpTokenizer(r"\S+")}])
def test_tagged_text_loses_its_tags(installed, options):
    root = write_tree(installed / "own", {"news1": "\tIt/pps rose/vbd 1/2/cd\n\nbare ./.\n"})
    reader = readers.CategorizedTaggedCorpusReader(
        str(root), r"\w+", cat_pattern=r"(\D+)", **options
    )
    assert corpora.from_reader(reader) == [(list(reader.words()), "news")]
    assert corpora.from_reader(reader, tokens=False) == [("It rose 1/2 bare .", "news")]


@pytest.mark.parametrize("options", [{}, {"sent_tokenizer": LineTokenizer()}])
def test_a_sentence_corpus_gives_an_example_a_sentence(installed, options):
    root = write_tree(installed / "own", {"neg": "too long . \nflat\n", "pos": "fun !\n\n"})
    reader = readers.CategorizedSentencesCorpusReader(
        str(root), r"\w+", cat_pattern=r"(\w+)", **options
    )
    examples = corpora.from_reader(reader)
    assert examples == [(["too", "long", "."], "neg"), (["flat"], "neg"), (["fun", "!"], "pos")]
    assert (examples[1].id, examples[0].text) == ("neg:2", "too long .")


def test_questions(installed):
    files = {"train.txt": "HUM:ind Who won ?\n\nLOC:city Where ?\n", "test.txt": "HUM:gr Which ?"}
    write_zip(installed / "qc.zip", files)
    questions = corpora.load("qc")
    assert questions[0] == (["Who", "won", "?"], "HUM")
    assert [question.id for question in questions] == ["train.txt:1", "train.txt:3", "test.txt:1"]
    assert questions[2].info == {"split": "test", "fine": "HUM:gr"}
    fine = [(text, label) for label, text in nltk.corpus.qc.tuples()]
    assert corpora.qc(tokens=False, fine=True) == fine
    assert corpora.from_reader(nltk.corpus.qc, tokens=False) == fine


def test_a_missing_corpus_names_the_command(installed):
    for load in (corpora.movie_reviews, lambda: corpora.from_reader(nltk.corpus.movie_reviews)):
        with pytest.raises(LookupError, match=r"^[^\n]*nltkclf download movie_reviews$"):
            load()


def test_what_is_no_categorized_corpus(installed):
    for name in ("movie_review", "reader", None):
        with pytest.raises(ValueError, match="no corpus named"):
            corpora.load(name)
    with pytest.raises(ValueError, match="no categories"):
        corpora.from_reader(corpora.reader("names"))
    with pytest.raises(TypeError, match=r"corpora\.load"):
        corpora.from_reader("movie_reviews")


def test_a_damaged_zip(installed):
    write_tree(installed, {"movie_reviews.zip": "half a download"})
    with pytest.raises(OSError, match=r"damaged.*nltkclf download movie_reviews"):
        corpora.movie_reviews()


@checks_paths
@pytest.mark.filterwarnings("ignore:NLTK will not read")
def test_a_shared_corpus_is_refused_with_the_fix(installed):
    write_zip(installed / "movie_reviews.zip", REVIEWS).chmod(0o664)
    with pytest.raises(corpora.MissingCorpusError, match=r"chmod go-w .*movie_reviews\.zip"):
        corpora.movie_reviews()


@checks_paths
def test_a_hard_linked_corpus_is_refused_with_the_fix(installed, tmp_path):
    os.link(write_zip(installed / "movie_reviews.zip", REVIEWS), tmp_path / "link")
    with pytest.raises(PermissionError, match=r"linked.*nltkclf download movie_reviews"):
        corpora.movie_reviews()


@pytest.mark.corpus("movie_reviews")
def test_the_real_reviews():
    reviews = corpora.movie_reviews()
    assert [label for _, label in reviews] == ["neg"] * 1000 + ["pos"] * 1000
    assert Counter(corpora.pang_lee_folds(reviews)) == dict.fromkeys(range(10), 200)
    assert sum(len(tokens) for tokens, _ in reviews) == 1_583_820
    for review in reviews[::97]:
        assert review[0] == list(nltk.corpus.movie_reviews.words(review.id))


@pytest.mark.corpus("sentence_polarity", "qc")
def test_the_real_sentences_and_questions():
    assert Counter(label for _, label in corpora.load("sentence_polarity")) == {
        "neg": 5331,
        "pos": 5331,
    }
    questions = corpora.load("qc")
    assert Counter(question.info["split"] for question in questions) == {"train": 5452, "test": 500}
    assert len({label for _, label in questions}) == 6
