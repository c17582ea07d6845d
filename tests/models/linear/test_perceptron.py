from collections import Counter

import numpy as np
import pytest

from nltkclf import LexiconClassifier, PerceptronClassifier, accuracy, load, save
from tests.samples import documents

LECTURE = {"epochs": 1, "shuffle": False, "average": False, "bias": False}


def by_errors(examples, weights=()):
    """The lecture's algorithm, word by word."""
    weights = Counter(dict(weights))
    for counts, label in examples:
        is_positive = sum(weights[word] for word in counts.elements()) >= 0
        if is_positive != (label == "pos"):
            for word in counts.elements():
                weights[word] += 1 if label == "pos" else -1
    return {(word, True): weight for word, weight in weights.items() if weight}


def averaged(examples, labels, epochs, margin, seed):
    """Every label's mean weights over all steps, and the wrong guesses in each epoch."""
    weights, totals = ({label: Counter() for label in labels} for _ in range(2))
    rng, mistakes = np.random.default_rng(seed), [0] * epochs
    for epoch in range(epochs):
        for position in rng.permutation(len(examples)):
            counts, gold = examples[position]
            words = [*counts.elements(), "bias"]
            scores = {label: sum(weights[label][word] for word in words) for label in labels}
            mistakes[epoch] += max(labels, key=lambda label: (scores[label], label)) != gold
            scores[gold] -= margin
            guess = max(labels, key=lambda label: (scores[label], label))
            weights[gold].update(words)
            weights[guess].subtract(words)
            for label in labels:
                totals[label].update(weights[label])
    steps = epochs * len(examples)
    return {k: {w: total / steps for w, total in totals[k].items()} for k in labels}, mistakes


def as_presence(examples):
    return [(Counter(set(counts)), label) for counts, label in examples]


@pytest.mark.parametrize("shape", [list, as_presence])
@pytest.mark.parametrize("seed", range(3))
def test_it_equals_the_lecture_weight_for_weight(seed, shape):
    examples = shape(documents(seed, rows=60, length=5))
    assert PerceptronClassifier.train(examples, **LECTURE).feature_weights() == by_errors(examples)


@pytest.mark.parametrize("margin", [0, 4])
@pytest.mark.parametrize("shape", [list, as_presence])
@pytest.mark.parametrize("labels", ["ab", "cadb"])
def test_it_equals_the_literal_averaged_perceptron(labels, shape, margin):
    examples = shape(documents(1, labels=labels, length=4))
    model = PerceptronClassifier.train(examples, epochs=3, margin=margin, rescale=False, seed=5)
    expected, mistakes = averaged(examples, labels, 3, margin, 5)
    assert model.mistakes == mistakes
    for label in labels if len(labels) > 2 else "b":
        assert model.bias[label] == pytest.approx(expected[label].pop("bias"))
        weights = {(word, True): weight for word, weight in expected[label].items() if weight}
        assert model.feature_weights(label) == pytest.approx(weights)


@pytest.mark.parametrize("wrap", [dict, LexiconClassifier])
def test_it_starts_from_a_lexicon_and_keeps_words_that_it_never_saw(wrap):
    examples, lexicon = documents(0, length=5), {"w0": -2, "w1": 3, "w2": 5, "superb": 2}
    model = PerceptronClassifier.train(examples, start=wrap(lexicon), **LECTURE)
    assert model.feature_weights() == by_errors(examples, lexicon)
    assert model.scores({"superb": 2})["pos"] == 4
    assert model.informative_features(None, min_count=0)


def test_a_lexicons_own_labels_are_followed():
    examples = [({"rain": True}, "sad"), ({"sun": True}, "happy")]
    lexicon = LexiconClassifier({"cake": 3, "rain": -1}, "happy", "sad")
    assert PerceptronClassifier.train(examples, start=lexicon).classify({"cake": 1}) == "happy"


def test_it_stops_by_itself_having_learned_separable_data():
    examples = documents(0, rows=400)
    model = PerceptronClassifier.train(examples)
    assert len(model.mistakes) < 10
    assert model.mistakes[-1] < model.mistakes[0]
    assert accuracy(model, documents(1, rows=200)) > 0.95


def test_the_updates_replay_the_training(tmp_path):
    examples = documents(0, labels="abc", length=3)
    options = {**LECTURE, "epochs": 2, "bias": True, "record": 1000}
    save(PerceptronClassifier.train(examples, **options), tmp_path / "model")
    model = load(tmp_path / "model")
    assert [sum(u.epoch == epoch for u in model.updates) for epoch in (1, 2)] == model.mistakes
    weights = {label: Counter() for label in "abc"}
    for update in model.updates:
        counts, label = examples[update.example]
        amounts = {**counts, "(bias)": 1}
        for own, score in (label, update.label_score), (update.guess, update.guess_score):
            assert score == sum(weights[own][word] * n for word, n in amounts.items())
        assert {c.name: c.before for c in update.changes} == {w: weights[label][w] for w in amounts}
        weights[label].update(amounts)
        weights[update.guess].subtract(amounts)
        assert all(change.after == weights[label][change.name] for change in update.changes)
    assert model.bias == {label: weights[label]["(bias)"] for label in "abc"}


def test_records_show_users_text_as_text():
    examples = [({"<script>": True}, "<b>"), ({"x": True}, "pos")]
    model = PerceptronClassifier.train(examples, record=2)
    for record in model.updates, model.strongest_weights():
        assert "&lt;script&gt;" in record._repr_html_()
        assert "<b>" not in record._repr_html_()
    assert "record=" in str(PerceptronClassifier.train(examples).updates)


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        ("ab", {"epochs": 0}, "epochs= must be"),
        ("ab", {"margin": -1}, "margin= must be"),
        ("ab", {"start": LexiconClassifier({"w0": 1})}, "positive= and negative="),
        ("ab", {"start": {"w0": 1}, "rescale": True}, "leave out rescale"),
        ("abc", {"start": {"w0": 1}}, "two labels"),
    ],
)
def test_bad_options_are_named(labels, options, message):
    with pytest.raises(ValueError, match=message):
        PerceptronClassifier.train(documents(0, labels=labels), **options)


def test_two_labels_updates_show_the_lectures_one_table():
    (update,) = PerceptronClassifier.train(
        [({"dirty": True}, "neg"), ({"clean": True}, "pos")], record=5, **LECTURE
    ).updates
    assert (update.guess, update.weights_for) == ("pos", "pos")
    assert [(c.name, c.before, c.after) for c in update.changes] == [("dirty", 0, -1)]
