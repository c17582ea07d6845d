"""Files saved by earlier versions must open and give the scores that they gave then.

``python -m tests.storage.test_saved_files`` adds any missing file of the current format.
It never rewrites one.
"""

import json
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import nltkclf
from nltkclf import TextClassifier, features
from nltkclf.storage.archive import VERSION
from tests.test_contract import examples
from tests.trainers import MODELS

SAVED = Path(__file__).with_name("saved")
FEATURESETS = [{}, {"flag": True, "w1": True, "w4": True, "size": 2.5}, {"w0": True, "size": None}]
TEXTS = ["", "A fine, warm film", "not fine: dull"]
REVIEWS = [
    (f"{opening} {word} {thing}", label)
    for word, label in (("fine", "pos"), ("warm", "pos"), ("dull", "neg"), ("slow", "neg"))
    for opening in ("a", "not one")
    for thing in ("film", "plot", "cast")
]
TAGGED = [(text, {label, text.split()[-1]}) for text, label in REVIEWS]


def label_sets():
    return [
        (row, {str(label), "flag"} if row["flag"] else {str(label)}) for row, label in examples()
    ]


def counted_sets():
    return [({k: v for k, v in row.items() if k != "size"}, labels) for row, labels in label_sets()]


def by_hand():
    large = nltkclf.DecisionTreeClassifier("a", "size", {True: "b", False: "a"}, above=2)
    return nltkclf.DecisionTreeClassifier("a", "flag", {True: large}, default="c")


def one_vs_rest():
    return nltkclf.OneVsRestClassifier.train(label_sets(), nltkclf.SVMClassifier.train)


RULE = nltkclf.Rule("a", ("size", ">", 2), ("word", "matches", "[a-z]+"))
BUILDERS = {
    **{name: partial(build, examples()) for name, build in MODELS.items()},
    "lexicon": lambda: nltkclf.LexiconClassifier({"w1": 2, "w0": -1}),
    "clusters": lambda: nltkclf.EMNaiveBayesClassifier.cluster([row for row, _ in examples()], 2),
    "tree_by_hand": by_hand,
    "tree_with_steps": lambda: nltkclf.DecisionTreeClassifier.train(examples(), record=True),
    "perceptron_with_updates": lambda: nltkclf.PerceptronClassifier.train(examples(), record=3),
    "written_rules": lambda: nltkclf.RuleClassifier([RULE, nltkclf.Rule("b", {"w0": True})], "c"),
    "one_vs_rest": one_vs_rest,
    "one_vs_rest_default": lambda: nltkclf.OneVsRestClassifier.train(counted_sets()),
    "one_vs_rest_calibrated": lambda: nltkclf.calibrate(one_vs_rest(), label_sets()[::-1]),
    "text": lambda: TextClassifier.train(REVIEWS),
    "text_three_labels": lambda: TextClassifier.train([(t, t.split()[-1]) for t, _ in REVIEWS]),
    "text_label_sets": lambda: TextClassifier.train(TAGGED),
    "text_trainer": lambda: TextClassifier.train(
        REVIEWS, nltkclf.SVMClassifier.train, stem=True, negation=True, stop_words=["a"], idf=True
    ),
    "text_extractor": lambda: TextClassifier.train(
        REVIEWS, extractor=partial(features.word_ngrams, n=2)
    ),
    "text_contains": lambda: TextClassifier.train(
        REVIEWS, extractor=features.ContainsWords(["fine", "dull"])
    ),
}


def answers(model):
    inputs = TEXTS if isinstance(model, TextClassifier) else FEATURESETS
    model.explain(inputs[1])
    top = [str(one.name) for one in model.informative_features(2)]
    return {
        "labels": repr(model.labels()),
        "top": top,
        "scores": model.score_table(inputs).tolist(),
    }


@pytest.mark.parametrize("path", sorted(SAVED.glob("*/*.model")), ids=lambda path: path.stem)
def test_it_opens_and_answers_as_it_did(path):
    expected = json.loads(path.with_name("answers.json").read_text())[path.stem]
    found = answers(nltkclf.load(path))
    assert (found["labels"], found["top"]) == (expected["labels"], expected["top"])
    assert np.array(found["scores"]) == pytest.approx(np.array(expected["scores"]), abs=1e-6)


def test_every_model_has_a_file_in_the_current_format():
    assert {path.stem for path in SAVED.glob(f"{VERSION}/*.model")} >= set(BUILDERS)


if __name__ == "__main__":
    folder = SAVED / str(VERSION)
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / "answers.json"
    known = json.loads(record.read_text()) if record.exists() else {}
    for name in BUILDERS.keys() - known.keys():
        model = BUILDERS[name]()
        nltkclf.save(model, folder / f"{name}.model")
        known[name] = answers(model)
    lines = [f"{json.dumps(name)}: {json.dumps(known[name])}" for name in sorted(known)]
    record.write_text("{\n" + ",\n".join(lines) + "\n}\n")
