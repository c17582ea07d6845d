import json
import os
import pickle
import subprocess
import sys
import unicodedata
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

import nltk
import numpy as np
import pytest

import nltkclf
from corpora_scripts.text_accuracy import calibration_error
from nltkclf import DataWarning, TextClassifier, corpora, features
from tests.text.samples import stories, texts

BAYES = nltkclf.NaiveBayesClassifier.train
THREE = ("neg", 1, ("<script>", 2))
SET_UPS = {
    "two labels": (texts(), {}),
    "three labels": (texts(labels=THREE), {}),
    "long texts": (texts(rows=30, length=120), {}),
    "sets": (stories(), {}),
    "options": (texts(), {"stem": True, "negation": True, "stop_words": ["w3"], "idf": False}),
    "trainer": (texts(), {"trainer": BAYES}),
    "tf-idf": (texts(), {"trainer": nltkclf.MaxentClassifier.train, "idf": True}),
    "extractor": (texts(), {"extractor": partial(features.word_ngrams, n=(1, 2))}),
    "book": (texts(), {"extractor": features.ContainsWords(["w0", "w1", "w2"]), "trainer": BAYES}),
    "sets, trainer": (stories(), {"trainer": BAYES}),
    "sets, extractor": (stories(), {"extractor": features.presence}),
}
UNSEEN = [text for text, _ in texts(1, 6) + stories(1, 6)] + ["", " \n", "<script> w1 \x1b\ud800"]
every_set_up = pytest.mark.parametrize("name", SET_UPS)


@cache
def model_of(name):
    examples, options = SET_UPS[name]
    return TextClassifier.train(iter(examples), **options)


@every_set_up
def test_single_batch_and_tokens_agree(name):
    model = model_of(name)
    labels = list(map(model.classify, UNSEEN))
    assert labels == model.classify_many(iter(UNSEEN))
    assert labels == model.classify_many(map(features.tokenize, UNSEEN))
    assert labels == [answer.max() for answer in model.prob_classify_many(UNSEEN)]
    singly = [list(map(model.prob_classify(text).prob, model.labels())) for text in UNSEEN]
    assert model.probability_table(UNSEEN) == pytest.approx(np.array(singly))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pickle.loads(pickle.dumps(model)).classify, UNSEEN)) == labels
    assert model.classify_many([]) == []


@every_set_up
def test_a_loaded_model_is_the_same(name, tmp_path):
    model = model_of(name)
    nltkclf.save(model, tmp_path / "model")
    loaded = nltkclf.load(tmp_path / "model")
    assert type(loaded) is type(model)
    assert (loaded.probability_table(UNSEEN) == model.probability_table(UNSEEN)).all()
    assert str(loaded.informative_features()) == str(model.informative_features())
    assert len(model.informative_features(3)) == 3


@every_set_up
def test_explanations_are_safe_to_show(name):
    model = model_of(name)
    for text in UNSEEN:
        explanation = model.explain(text)
        assert explanation.label == model.classify(text)
        assert "\x1b" not in str(explanation)
        assert "<script>" not in explanation._repr_html_() + model._repr_html_()


@pytest.mark.parametrize("name", ["two labels", "three labels", "long texts", "extractor"])
def test_the_words_pushes_add_up_to_the_log_odds(name):
    model, text = model_of(name), "W1, w4  w7 w1 w2 zzz w10"
    explanation = model.explain(text)
    reason, answer = explanation.reason, model.prob_classify(text)
    odds = answer.prob(reason.label) / answer.prob(reason.runner_up)
    assert reason.bias + sum(push for _, push in explanation.words()) == pytest.approx(np.log(odds))
    assert reason.margin == pytest.approx(np.log(odds))
    assert "".join(piece for piece, _ in explanation.pieces) == text
    assert ("zzz", 1) in explanation.ignored


def test_the_telling_word_is_marked():
    explanation = model_of("sets").explain("Prices of Wheat fell")
    assert "Prices of [++Wheat] fell" in str(explanation)
    assert ">Wheat</span>" in explanation._repr_html_()
    assert model_of("sets").most_informative_features(1, label="OIL") == [("oil", True)]


def test_sets_of_labels():
    model = model_of("sets")
    assert isinstance(model, nltk.classify.MultiClassifierI)
    assert nltkclf.evaluate(model, stories(1)).micro.f > 0.97
    assert len(model.classify("nothing known")) == 1


def test_the_file_holds_no_training_text(tmp_path):
    nltkclf.save(TextClassifier.train([("zebra yak xerus", 0), ("wasp vole", 1)]), tmp_path / "m")
    with zipfile.ZipFile(tmp_path / "m") as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert content.index(b"xerus") < content.index(b"yak") < content.index(b"zebra")
    assert b"zebra yak" not in content


def scores():
    return [model_of(name).score_table(UNSEEN).tolist() for name in ("three labels", "sets")]


def test_another_process_gets_the_same_model():
    script = "import tests.text.test_classifier as t; print(t.scores())"
    settings = {"env": {**os.environ, "PYTHONHASHSEED": "7"}, "cwd": Path(__file__).parents[2]}
    assert (
        json.loads(subprocess.check_output([sys.executable, "-c", script], **settings)) == scores()
    )


def names_of(text, **options):
    model = TextClassifier.train([(text, "a"), (text, "b"), ("z z z z z z", "b")], BAYES, **options)
    return set(model.extractor(text))


def test_each_option_has_its_effect():
    words = partial(names_of, "The cats don't purr, Sir", word_ngrams=1)
    assert words() == {"the", "cats", "don't", "purr", ",", "sir"}
    assert "Sir" in words(lowercase=False)
    assert words() - words(stop_words=["THE"]) == {"the"}
    assert words(stem=True) - words() == {"cat"}
    assert words(negation=True) - words() == {"purr_NEG"}
    assert "purr," in words(tokenizer=str.split)
    assert "chars('ts ')" in words(char_ngrams=3)
    assert words(min_count=2) == words()
    assert "the cats don't" in names_of("The cats don't", word_ngrams=(1, 3))
    assert TextClassifier.train(texts(), BAYES, min_count=20).extractor("w0 w1").keys() <= {
        "w0",
        "w1",
    }
    for option in ({"idf": False}, {"seed": 1}):
        other = TextClassifier.train(texts(), **option)
        assert other.scores("w1 w2 w3") != model_of("two labels").scores("w1 w2 w3")


@pytest.mark.corpus("stopwords")
def test_stop_words_by_language():
    assert names_of("the dog und", word_ngrams=1, stop_words="german") == {"the", "dog"}
    with pytest.raises(ValueError, match="english"):
        names_of("a", stop_words="klingon")


def test_own_extractors_and_nltks_trainers(tmp_path):
    def last_letter(name):
        return {"last": name[-1]}

    names = [("Ada", "f"), ("Eva", "f"), ("Mark", "m"), ("Rick", "m")]
    for trainer in (nltk.NaiveBayesClassifier.train, nltk.DecisionTreeClassifier.train, None):
        model = TextClassifier.train(names, trainer, extractor=last_letter)
        assert model.classify_many(["Nick", "Pia"]) == ["m", "f"]
        assert nltkclf.VoteClassifier(model).classify_many(["Nick", "Pia"]) == ["m", "f"]
    with pytest.raises(TypeError, match="last_letter"):
        nltkclf.save(model, tmp_path / "model")


def test_an_extractor_trained_on_tokens_is_given_tokens():
    def extractor(words):
        return dict.fromkeys(words, True)

    model = TextClassifier.train([(["Good", "one"], 1), (["Bad", "one"], 0)], extractor=extractor)
    assert model.classify_many(["Bad, really", "Good, really"]) == [0, 1]
    with pytest.warns(DataWarning, match="tokenizer="):
        TextClassifier.train(texts(), extractor=extractor)


def test_scripts_without_spaces_and_accents():
    chinese = [
        ("这部电影很好看", 1),
        ("非常好看的故事", 1),
        ("这部电影很难看", 0),
        ("难看的故事", 0),
    ]
    assert TextClassifier.train(chinese).classify_many(["真好看", "太难看了"]) == [1, 0]
    model = TextClassifier.train([("très réussi", 1), ("très raté", 0)])
    assert model.scores(unicodedata.normalize("NFD", "raté")) == model.scores("raté")


def test_tiny_and_lopsided_training_sets():
    assert TextClassifier.train([("good", 1), ("bad", 0)]).classify_many(["bad", "good"]) == [0, 1]
    for usual in (["pos"], ["neg", "pos"]):
        model = TextClassifier.train(
            [*texts(labels=usual), ("a lonely example", "rare"), ("", "pos")]
        )
        assert model.classify("a lonely example") == "rare"
    with pytest.warns(DataWarning, match="one label"):
        assert TextClassifier.train(texts(labels=["x"])).prob_classify("w1").prob("x") == 1
    with pytest.warns(DataWarning, match="commonest"):
        assert TextClassifier.train([("", "a")] * 30 + [(" ", "b")] * 9).classify("new") == "a"


def test_hundreds_of_labels():
    examples = [(f"{verb} item{n} now", n) for n in range(300) for verb in ("buy", "get")]
    model = TextClassifier.train(examples)
    assert model.classify_many(f"fetch item{n}" for n in range(300)) == list(range(300))


def test_a_long_text_is_classified_and_partly_shown():
    model, text = model_of("two labels"), "w1 w3 w5 " * 5000
    assert model.scores(text) == pytest.approx(
        dict(zip(model.labels(), model.score_table([text])[0]))
    )
    assert "first 3,000 tokens" in str(model.explain(text))


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"good": True}, "a featureset"),
        (None, "NoneType"),
        (float("nan"), "missing text"),
        (b"good", "Decode"),
        (("a good film", "pos"), "without its label"),
        (["a good film", "a bad film"], "classify_many"),
        (texts(rows=2), "accuracy"),
    ],
)
def test_slips_in_the_input(slip, message):
    model = model_of("two labels")
    for call in (model.classify, model.prob_classify, model.scores, model.explain):
        with pytest.raises(TypeError, match=message):
            call(slip)
    with pytest.raises(TypeError, match=f"Example 1 .*{message}"):
        model.classify_many(["fine", slip])
    with pytest.raises(TypeError, match=f"Example 1 .*{message}"):
        TextClassifier.train([("fine", 0), (slip, 1)])


@pytest.mark.parametrize(
    ("examples", "options", "message"),
    [
        ([], {}, "no examples"),
        ("reviews.csv", {}, "read_examples"),
        (["ok", "no"], {}, "Example 0 is not a pair"),
        ([(label, text) for text, label in texts()], {}, "Swap"),
        ([("a", 1), ("b", float("nan"))], {}, "Example 1 has NaN"),
        (texts(), {"trainer": "bayes"}, "Expected a trainer"),
        (texts(), {"word_ngrams": None, "char_ngrams": None}, "no features"),
        (texts(), {"char_ngrams": 0}, "char_ngrams= must be"),
        (texts(), {"stem": "klingon"}, "stem= must be"),
        (texts(), {"extractor": features.presence, "idf": True}, "idf= is for"),
        (texts(), {"extractor": features.name_features, "stem": True}, "stem= works on tokens"),
        (texts(), {"trainer": BAYES, "seed": 3}, "seed= is for"),
    ],
)
def test_slips_in_training(examples, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        TextClassifier.train(examples, **options)


def test_inside_textblob_votes_and_experiments():
    from textblob import TextBlob

    model = model_of("two labels")
    assert (
        TextBlob("w1 w3", classifier=model).classify() == model.classify(TextBlob("w1 w3")) == "pos"
    )
    assert nltkclf.cross_validate(TextClassifier.train, texts(), folds=3).accuracy > 0.9
    vote = nltkclf.VoteClassifier.train(texts(), [TextClassifier.train] * 2, voting="soft")
    assert vote.probability_table(UNSEEN) == pytest.approx(model.probability_table(UNSEEN))
    assert nltkclf.calibrate(model, texts(2)).classify("w1 w3") == "pos"


def assert_accurate_and_calibrated(train, test, accuracy):
    model = TextClassifier.train(train)
    table = model.probability_table([text for text, _ in test])
    is_right = np.array(model.labels())[table.argmax(axis=1)] == [label for _, label in test]
    assert is_right.mean() > accuracy
    assert calibration_error(table.max(axis=1), is_right) < 0.05


def test_copies_of_texts_do_not_make_the_model_too_sure():
    guesswork = [(text, index % 4 < 2) for index, (text, _) in enumerate(texts(rows=200))]
    table = TextClassifier.train(guesswork * 5).probability_table([x for x, _ in texts(1)])
    assert table.max(axis=1).mean() < 0.65


def test_work_in_runs_of_rows_gives_the_same_model(monkeypatch):
    examples = [*texts(labels=THREE), ("", 1), ("w1 " * 50, 1), ("", "neg")]
    whole = TextClassifier.train(examples).score_table(UNSEEN)
    monkeypatch.setattr("nltkclf.models.tfidf.term_weights.AT_ONCE", 7)
    in_runs = TextClassifier.train(examples).score_table(UNSEEN)
    assert in_runs == pytest.approx(whole, rel=1e-12)  # the last bit differs on older NumPy


def test_names():
    assert_accurate_and_calibrated(*nltkclf.split(corpora.names()), accuracy=0.82)


@pytest.mark.corpus("qc")
def test_fifty_kinds_of_question():
    assert_accurate_and_calibrated(*nltkclf.split(corpora.qc(fine=True), 0.4), accuracy=0.74)
