import pytest

from nltkclf import corpora
from tests.data.conftest import write_tree, write_zip

CLUES = """\
type=strongsubj len=1 word1=superb pos1=adj stemmed1=n priorpolarity=positive
type=weaksubj len=1 len=1 word1=soggy pos1=adj stemmed1=n m priorpolarity=negative
type=weaksubj len=1 word1=fine pos1=noun stemmed1=n priorpolarity=negative
type=weaksubj len=1 word1=fine pos1=adj stemmed1=n polarity=negative priorpolarity=positive

type=strongsubj len=1 word1=ponder pos1=verb stemmed1=y priorpolarity=neutral
type=strongsubj len=1 word1=vile pos1=adj stemmed1=n priorpolarity=negative mpqapolarity=x
"""


def test_mpqa(tmp_path):
    write_tree(tmp_path, {"clues": CLUES.replace("\n", "\r\n")})
    weights = corpora.read_mpqa(tmp_path / "clues")
    assert weights == {"superb": 2, "soggy": -1, "fine": 1, "ponder": 0, "vile": -2}
    assert {type(weight) for weight in weights.values()} == {float}


def test_afinn(tmp_path):
    write_tree(tmp_path, {"list": "naïve\t-2\nno fun\t-3\nyay\t2".encode("cp1252")})
    assert corpora.read_afinn(tmp_path / "list") == {"naïve": -2, "no fun": -3, "yay": 2}


@pytest.mark.parametrize("read", [corpora.read_afinn, corpora.read_mpqa])
@pytest.mark.parametrize(
    ("content", "fault"), [("\nword", "line 2"), ("word\tnan", "line 1"), (" \n", "is empty")]
)
def test_another_kind_of_file(tmp_path, read, content, fault):
    with pytest.raises(ValueError, match=fault):
        read(write_tree(tmp_path, {"list": content}) / "list")


def test_opinion_words(installed):
    lists = {
        "positive-words.txt": ";;;\r\n; notice\r\n\r\nnice\r\nenvious\r\n",
        "negative-words.txt": "; notice\n\nenvious\nvile\nvile\n",
    }
    write_zip(installed / "opinion_lexicon.zip", lists)
    assert corpora.opinion_lexicon() == {"nice": 1, "envious": 0, "vile": -1}


@pytest.mark.corpus("opinion_lexicon")
def test_the_real_opinion_words_are_those_of_nltks_reader():
    assert corpora.opinion_lexicon().keys() == set(corpora.reader("opinion_lexicon").words())
