import operator
import pickle
import random

import nltk
import pytest
from nltk.tag import ClassifierBasedPOSTagger
from textblob import classifiers as textblob

import nltkclf
from nltkclf import DataWarning, DecisionTreeClassifier, corpora
from tests.models.trees.tables import noisy, table, truth_table, with_ids

train = DecisionTreeClassifier.train
WEATHER = corpora.weather()


@pytest.mark.parametrize("criterion", ["agreement", "information_gain", "gain_ratio"])
@pytest.mark.parametrize("numeric", [False, True])
@pytest.mark.parametrize("prune", ["auto", "pessimistic"])
def test_the_weather_tree(criterion, numeric, prune):
    tree = train(corpora.weather(numeric), criterion=criterion, prune=prune)
    dry, damp = ("<= 77.5", "> 77.5") if numeric else ("= 'normal'", "= 'high'")
    assert set(map(str, tree.rules().rules)) >= {
        "if outlook = 'overcast' then yes",
        "if outlook = 'rainy' and windy = False then yes",
        "if outlook = 'rainy' and windy = True then no",
        f"if outlook = 'sunny' and humidity {dry} then yes",
        f"if outlook = 'sunny' and humidity {damp} then no",
    }
    assert (tree.size(), tree.leaf_count(), tree.depth()) == (8, 5, 2)


def test_the_gains_add_up_to_the_entropy_of_the_weather():
    gains = {one.name: one.strength for one in train(WEATHER).informative_features()}
    expected = {"humidity": 5 / 14 * 0.970951, "windy": 5 / 14 * 0.970951, "outlook": 0.24675}
    assert gains == pytest.approx(expected, abs=1e-6)


def test_an_unseen_value_gets_the_majority():
    tree = train([({"sky": "sun"}, "a")] * 9 + [({"sky": "fog"}, "b")])
    assert tree.classify_many([{"sky": "hail"}, {}, {"sky": "fog"}]) == ["a", "a", "b"]
    assert tree.explain({"sky": "hail"}).dead_end == ("sky", "hail")


def test_values_seen_once_teach_what_to_do_with_unseen_ones():
    common = [({"word": w, "capital": c}, w) for w in ("the", "of") for c in (False, True)] * 15
    rare = [({"word": n, "capital": n % 2 == 0}, ["name", "noun"][n % 2]) for n in range(10, 30)]
    tree = train(common + rare)
    new = [{"word": "zebra", "capital": capital} for capital in (True, False)]
    assert tree.classify_many(new) == ["name", "noun"]


def test_absent_none_and_nan_are_all_missing():
    missing = [{}, {"x": None}, {"x": float("nan")}]
    for low, high in [(1.0, 2.0), ("a", "b")]:
        examples = [({"x": low}, "low")] * 4 + [({"x": high}, "high")] * 4
        tree = train(examples + [(one, "missing") for one in missing])
        assert tree.classify_many([*missing, {"x": high}]) == ["missing"] * 3 + ["high"]


def test_false_counts_as_absent_for_a_bag_of_words():
    tree = train([({"win": True}, "spam")] * 3 + [({}, "ham")] * 2)
    assert tree.classify({"win": False}) == "ham"


@pytest.mark.parametrize("function", [operator.and_, operator.xor])
@pytest.mark.parametrize("copies", [1, 2, 9, 100])
@pytest.mark.parametrize("binary", [False, True])
def test_it_learns_logic_with_its_defaults(function, copies, binary):
    examples = truth_table(function)
    assert train(with_ids(examples * copies), binary=binary).error(examples) == 0


@pytest.mark.parametrize("criterion", ["agreement", "accuracy", "information_gain", "gain_ratio"])
@pytest.mark.parametrize("rows", [12, 300])
def test_it_never_asks_for_a_row_id(rows, criterion):
    code = train(with_ids(noisy(0, rows)), criterion=criterion).pseudocode(depth=None)
    assert code.startswith("if")
    assert "id" not in code


def test_equally_good_features_are_taken_alphabetically():
    examples = [(dict.fromkeys("zam", flag), flag) for flag in (True, False)]
    assert train(examples).most_informative_features() == [("a", True)]


@pytest.mark.parametrize("each", [1, 3])
def test_hundreds_of_labels_with_a_word_each(each):
    examples = [({f"word{label}": True}, label) for label in range(120)]
    assert train(examples * each).error(examples) == 0


def test_a_chain_1500_deep():
    examples = [({"x": float(x)}, x % 2) for x in range(1501)]
    tree = train(examples, 0, 2000, 0, criterion="information_gain")
    copy = pickle.loads(pickle.dumps(tree, 2))
    assert copy.depth() == 1500
    assert copy.error(examples[::50]) == 0
    assert copy.pretty_format(depth=None).count("\n") == 3000
    assert copy.pseudocode(depth=None).count("return") == 1501
    assert len(copy.diagram(depth=None).boxes) == 3001


def test_the_cutoffs_mean_what_they_do_in_nltk():
    rng = random.Random(3)
    rows = [{name: rng.choice("abc") for name in "pqr"} for _ in range(300)]
    examples = [(one, one["p"] == "a" or (one["p"] == "b" and one["q"] > "a")) for one in rows]
    for cutoffs in [(0.05, 100, 10), (0.05, 1, 10), (0.05, 100, 300), (0.05, 100, 299), (1, 9, 0)]:
        theirs = nltk.DecisionTreeClassifier.train(examples, *cutoffs)
        ours = train(examples, *cutoffs, criterion="accuracy")
        assert ours.pseudocode() == theirs.pseudocode()


def test_feature_values_limit_the_tests():
    tree = train(WEATHER, binary=True, feature_values={"outlook": ["sunny"], "windy": [False]})
    asked = {(c.name, c.value) for rule in tree.rules().rules for c in rule.conditions}
    assert asked == {("outlook", "sunny"), ("windy", False)}


def test_nltks_helpers():
    tree, names = DecisionTreeClassifier, ["temperature", "humidity", "windy"]
    assert tree.leaf(WEATHER).pseudocode() == "return 'yes'\n"
    assert tree.stump("windy", WEATHER).error(WEATHER) == 5 / 14
    assert tree.best_stump(names, WEATHER).pseudocode().startswith("if humidity")
    assert "!= 'sunny'" in tree.binary_stump("outlook", "sunny", WEATHER).pseudocode()
    values = {"temperature": ["hot"], "humidity": ["high"], "outlook": ["sunny"]}
    assert "!= 'high'" in tree.best_binary_stump(names, WEATHER, values).pseudocode()


def test_the_best_stump_is_a_leaf_when_none_saves_an_error():
    theirs = nltk.DecisionTreeClassifier.best_stump(["windy"], WEATHER)
    assert DecisionTreeClassifier.best_stump(["windy"], WEATHER).pseudocode() == theirs.pseudocode()


def test_values_print_in_nltks_order():
    ours, theirs = (
        tree("x", "f", {value: tree("y") for value in [0, 1, 2, 10, None, "a", "B"]}, tree("z"))
        for tree in (DecisionTreeClassifier, nltk.DecisionTreeClassifier)
    )
    assert ours.pretty_format() == theirs.pretty_format()
    assert ours.pseudocode() == theirs.pseudocode()


def test_labels_are_a_copy_with_those_at_no_leaf():
    tree = train([({"a": 1}, "x")] * 3 + [({"a": 1}, "rare"), ({"a": 2}, "y")])
    tree.labels().clear()
    assert tree.labels() == ["x", "rare", "y"]


def test_probabilities_are_smoothed_and_agree_with_the_label():
    assert train(WEATHER).prob_classify({"outlook": "overcast"}).prob("no") == pytest.approx(1 / 14)
    for seed in range(5):
        tree = train(table(seed, 60), depth_cutoff=2)
        for featureset, _ in table(seed + 5):
            shares = tree.prob_classify(featureset)
            assert shares.max() == tree.classify(featureset)
            expected = {label: shares.prob(label) for label in tree.labels()}
            assert tree.explain(featureset).totals() == pytest.approx(expected)


@pytest.mark.parametrize("binary", [False, True])
def test_its_rules_decide_as_it_does(binary):
    for seed in range(10):
        tree = train(table(seed), binary=binary)
        unseen = [featureset for featureset, _ in table(seed + 5) + table(seed + 6)]
        assert tree.rules().classify_many(unseen) == list(map(tree.classify, unseen))


def test_training_step_by_step(capsys):
    steps = train(WEATHER, criterion="information_gain", record=True, verbose=True).steps
    assert [step.stumps[0].name for step in steps] == ["outlook", "windy", "humidity"]
    assert [round(stump.gain, 3) for stump in steps[2].stumps] == [0.971, 0.571, 0.02]
    assert "Where outlook = 'sunny' (3 no, 2 yes): ask humidity" in str(steps)
    assert "  outlook = 'sunny' (3 no, 2 yes): ask humidity" in capsys.readouterr().out
    with pytest.raises(AttributeError, match="record=True"):
        _ = train(WEATHER).steps


def test_steps_rules_and_flowcharts_are_saved(tmp_path):
    learned = train(corpora.weather(numeric=True), record=True)
    chart = DecisionTreeClassifier("no", "hour", {False: "no", True: learned}, above=7)
    for model in (chart, learned.rules(), learned):
        nltkclf.save(model, tmp_path / "model")
        copy = nltkclf.load(tmp_path / "model")
        assert str(copy) == str(model)
    assert copy.steps == learned.steps


def test_steps_say_what_was_pruned():
    tree = train(noisy(0, 60), record=True)
    assert sum(not step.pruned for step in tree.steps) == tree.size() - tree.leaf_count()
    assert any(step.pruned for step in tree.steps)


def test_it_warns_of_another_extractor():
    with pytest.warns(DataWarning, match="never seen"):
        train(WEATHER).classify_many([{"word": n} for n in range(9)])


@pytest.mark.parametrize("value", [float("inf"), [1]])
def test_a_bad_value_is_named(value):
    for days in (WEATHER, corpora.weather(numeric=True)):
        with pytest.raises((ValueError, TypeError), match="humidity"):
            train(days).classify({"outlook": "sunny", "humidity": value})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"depth_cutoff": -1}, "depth_cutoff="),
        ({"prune": "hard"}, "prune="),
        ({"confidence": 0.1}, "needs prune="),
        ({"feature_values": {"windy": [True]}}, "needs binary=True"),
        ({"feature_values": {"outlook": "sunny"}, "binary": True}, "takes a dict"),
        ({"development": []}, "no examples"),
        ({"development": [({}, "YES")]}, "Unknown label 'YES'"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        train(WEATHER, **options)


def test_inside_textblob():
    class Wrapper(textblob.DecisionTreeClassifier):
        nltk_class = DecisionTreeClassifier

    texts = [("a good film", "pos"), ("good fun", "pos"), ("a bad film", "neg"), ("so dull", "neg")]
    wrapper = Wrapper([(text.split(), label) for text, label in texts])
    assert wrapper.classify(["good", "book"]) == "pos"
    assert "contains(good)=True?" in wrapper.pretty_format(width=60)
    assert "if contains(good) == False: return 'neg'" in wrapper.pseudocode()


@pytest.mark.corpus("brown")
def test_inside_nltks_tagger():
    sentences = list(corpora.reader("brown").tagged_sents(["ca01", "ca02", "ca03", "ca04"]))
    known, new = sentences[:-30], sentences[-30:]
    tagger = ClassifierBasedPOSTagger(train=known, classifier_builder=train)
    assert tagger.accuracy(new) > nltk.UnigramTagger(known).accuracy(new) + 0.05
    wary = ClassifierBasedPOSTagger(classifier=tagger.classifier(), cutoff_prob=0.6)
    tags = [tag for sentence in new for _, tag in wary.tag(nltk.untag(sentence))]
    assert 0 < tags.count(None) < len(tags) / 2
