import datetime
import json
import os
import pickle
import pkgutil
import random
import zipfile
from decimal import Decimal
from fractions import Fraction
from importlib import import_module

import nltk
import numpy as np
import pytest

import nltkclf
from nltkclf import ModelFileError, NaiveBayesClassifier, TextClassifier, corpora, load, save
from nltkclf.core.classifier import Classifier
from nltkclf.storage import registry

TEXTS = [("the secret plan is good", "pos"), ("a dull old story", "neg")] * 3


@pytest.fixture
def path(tmp_path):
    save(NaiveBayesClassifier.train(corpora.weather(numeric=True)), tmp_path / "model")
    return tmp_path / "model"


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["model.json"] = change(members["model.json"].decode())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def test_names_values_and_labels_keep_their_types(tmp_path):
    things = [
        *(None, True, 2, 2.5, 10**30, "2", "\ud800", b"2", (2, ("x", None)), frozenset([3]), 2j),
        *(Decimal("1.10"), Fraction(1, 3), datetime.date(2018, 10, 1), np.int64(7), np.str_("s")),
    ]
    model = NaiveBayesClassifier.train([({x: x}, x) for x in things], numeric=False)
    save(model, tmp_path / "model")
    loaded = load(tmp_path / "model")
    assert [(x, type(x)) for x in loaded.labels()] == [(x, type(x)) for x in things]
    assert loaded.classify_many([{x: x} for x in things[1:]]) == things[1:]


def test_a_loaded_model_goes_on_learning(path):
    days = corpora.weather(numeric=True)
    expected = NaiveBayesClassifier.train(days + days[:5]).scores(days[0][0])
    assert load(path).update(days[:5]).scores(days[0][0]) == pytest.approx(expected)


def test_no_training_text_is_in_the_file(tmp_path):
    save(TextClassifier.train(TEXTS), tmp_path / "model")
    with zipfile.ZipFile(tmp_path / "model") as archive:
        assert not any(b"secret plan" in archive.read(name) for name in archive.namelist())


def test_what_cannot_be_saved_is_named_and_the_old_file_stays(path):
    def my_features(text):
        return {"length": len(text)}

    before = path.read_bytes()
    with pytest.raises(TypeError, match=r"your own function, .*my_features"):
        save(TextClassifier.train(TEXTS, extractor=my_features), path)
    with pytest.raises(TypeError, match=r"nltk\.classify\.naivebayes"):
        save(nltk.NaiveBayesClassifier.train(corpora.weather()), path)
    with pytest.raises(TypeError, match=r"save\(classifier, path\)"):
        save(path, load(path))
    assert path.read_bytes() == before


def test_an_interrupted_save_leaves_the_old_file_and_nothing_else(path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        save(NaiveBayesClassifier.train(corpora.weather()), path)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [before]


@pytest.mark.skipif(os.name != "posix", reason="needs Unix permissions")
def test_a_private_file_stays_private(path):
    path.chmod(0o600)
    save(load(path), path)
    assert path.stat().st_mode & 0o777 == 0o600


def test_foreign_and_truncated_files(path):
    whole = path.read_bytes()
    for content, message in [
        (b"", "not an nltkclf model"),
        (pickle.dumps(load(path)), "pickles are never opened"),
        (whole[: len(whole) // 2], "cut short"),
    ]:
        path.write_bytes(content)
        with pytest.raises(ModelFileError, match=message):
            load(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("notes.txt", "hello")
    with pytest.raises(ModelFileError, match="not an nltkclf model"):
        load(path)


def test_a_newer_file(path):
    rewrite(path, lambda text: json.dumps({**json.loads(text), "version": 99}))
    with pytest.raises(ModelFileError, match=r"version 99.*Upgrade"):
        load(path)


def test_a_file_that_unpacks_beyond_the_limit(path):
    rewrite(path, lambda text: text + " " * 2_000_000)
    assert path.stat().st_size < 10_000
    with pytest.raises(ModelFileError, match="over the limit of 1,000,000"):
        load(path, max_bytes=1_000_000)


def test_a_file_can_name_only_our_classes(path):
    rewrite(path, lambda text: text.replace('"Tally"', '"pathlib.Path"'))
    with pytest.raises(ModelFileError, match="damaged"):
        load(path)


def test_a_damaged_file_gives_the_same_model_or_an_error(path):
    whole, rng, day = path.read_bytes(), random.Random(0), corpora.weather(numeric=True)[0][0]
    expected, refused = load(path).scores(day), 0
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[rng.randrange(len(whole))] ^= 1 << rng.randrange(8)
        path.write_bytes(damaged)
        try:
            assert load(path).scores(day) == expected
        except ModelFileError:
            refused += 1
    assert refused > 100


def test_every_classifier_is_registered():
    for module in pkgutil.walk_packages(nltkclf.__path__, "nltkclf."):
        import_module(module.name)

    def leaves(kind):
        children = [one for one in kind.__subclasses__() if one.__module__.startswith("nltkclf")]
        return [leaf for child in children for leaf in leaves(child)] or [kind]

    unsaved = {kind.__name__ for kind in leaves(Classifier) if not registry.saved_name(kind)}
    assert unsaved == {"Foreign"}  # the adapter around NLTK's own models
    assert all(registry.find(name) for name in registry._MODULE_OF)
