import pickle
import random
import re
import unicodedata
from collections import Counter

import nltk
import pytest

from nltkclf import Example, features
from nltkclf.features import ContainsWords, tokenize
from nltkclf.text.preprocessing import Preprocessor
from nltkclf.text.tokens import split


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("", []),
        ("'Tis Bob's, isn’t it?!", ["'", "tis", "bob's", ",", "isn't", "it", "?", "!"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("日本語のtext", ["日", "本", "語", "の", "text"]),
        ("ดีมาก", ["ดี", "ม", "า", "ก"]),
        ("\ufeffＦｕｌｌ\xa0Sil\xadben ﬁn", ["full", "silben", "fin"]),
        ("don´t ❤\ufe0f جمـــيل", ["don't", "❤", "جميل"]),
        ("Привет, мир😀", ["привет", ",", "мир", "😀"]),
    ],
)
def test_tokens_in_any_script(text, tokens):
    assert tokenize(text) == tokens


def test_both_unicode_forms_give_the_same_tokens():
    text = "Él comió crème brûlée 한국어"
    assert tokenize(unicodedata.normalize("NFD", text)) == text.lower().split()


def test_every_path_through_the_tokenizer_agrees():
    rng = random.Random(0)
    alphabet = "ab1_'' " * 8 + "".join(map(chr, range(128)))
    for _ in range(200):
        text = "".join(rng.choices(alphabet, k=rng.choice([30, 200])))
        expected = re.findall(r"\w+(?:'\w+)*|\S", text)
        assert split(text) == expected
        assert split(text + " é") == [*expected, "é"]
        text += "".join(rng.choices(["a", "'", *map(chr, rng.sample(range(128, 0x3100), 3))], k=9))
        assert split(text + " 中") == [*split(text), "中"]


def test_other_tokenizers_output_reads_as_the_raw_text():
    text = "I don't think it's Ann's (really), they've said."
    for tokenizer in (nltk.wordpunct_tokenize, nltk.NLTKWordTokenizer().tokenize, str.split):
        assert Preprocessor()(tokenizer(text)) == tokenize(text)


def test_ngrams():
    assert features.word_ngrams(["a", "b", "a", "b"], 2) == Counter({"a b": 2, "b a": 1})
    assert features.word_ngrams(iter(["a"]), (1, 10**9)) == Counter(["a"])
    assert features.char_ngrams("aa", (1, 2)) == Counter(["<", "a", "a", ">", "<a", "aa", "a>"])
    with pytest.raises(ValueError, match="at least 3"):
        features.word_ngrams(["a"], (3, 2))


def test_presence_of_counted_things():
    assert features.presence(Counter({"a b": 2, "c": 0})) == {"a b": True}


def test_contains_words_is_the_books_extractor():
    documents = [(["b", "a", "b", "c"], "x"), (["d", "a", "b"], "y")]
    common = list(nltk.FreqDist(word for words, _ in documents for word in words))[:3]
    extractor = pickle.loads(pickle.dumps(ContainsWords.most_frequent(documents, 3)))
    for words in (["c", "z"], [], ["b"]):
        assert list(extractor(words).items()) == [(f"contains({w})", w in words) for w in common]


@pytest.mark.parametrize(
    "extractor",
    [features.bag_of_words, features.presence, features.word_ngrams, ContainsWords(["a"])],
)
def test_a_bare_string_is_no_list_of_tokens(extractor):
    with pytest.raises(TypeError, match="tokenize"):
        extractor("a good film")


def test_texts_are_no_token_lists_for_choosing_words():
    with pytest.raises(TypeError, match="tokenize"):
        ContainsWords.most_frequent([("a good film", "pos")])


def test_extract_keeps_what_error_analysis_needs():
    source = Example(["a"], "x", id="f:1", text="A", info={"fold": 3})
    [kept, plain] = features.extract(features.presence, iter([source, (["b"], "y")]))
    assert (kept, kept.id, kept.text, kept.info) == (({"a": True}, "x"), "f:1", "A", {"fold": 3})
    assert plain == ({"b": True}, "y")
    with pytest.raises(TypeError, match=r"extract\(extractor, examples\)"):
        features.extract([source], features.presence)


def test_an_empty_name_has_features():
    assert features.name_features(" ")["length"] == 0
