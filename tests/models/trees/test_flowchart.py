"""Trees built by hand, and the forms that any tree is shown in."""

import pickle

import nltk
import pytest

from nltkclf import DecisionTreeClassifier as Tree
from nltkclf import corpora

WEATHER = corpora.weather()


def chart(tree):
    first = tree("male", "first", {"A": tree("female")}, tree("male"))
    return tree("male", "last", {"a": tree("female"), "e": first, "k": tree("male")})


def test_it_classifies_and_prints_as_nltks():
    ours, theirs = chart(Tree), chart(nltk.DecisionTreeClassifier)
    inputs = [{"last": last, "first": first} for last in "aekz" for first in "AB"]
    assert ours.classify_many(inputs) == theirs.classify_many(inputs)
    assert (str(ours), ours.pseudocode()) == (str(theirs), theirs.pseudocode())
    assert str(Tree("male")) == str(nltk.DecisionTreeClassifier("male"))
    assert str(pickle.loads(pickle.dumps(ours, 2))) == str(ours)
    assert sorted(ours.labels()) == ["female", "male"]


def test_it_explains_but_makes_up_no_probabilities():
    explanation = chart(Tree).explain({"last": "e", "first": "B"})
    assert [branch.question for branch in explanation.path[1:]] == ["last = 'e'", "first != 'A'"]
    assert "first != 'A'" in str(explanation)
    with pytest.raises(NotImplementedError, match="calibrate"):
        chart(Tree).prob_classify({})


def test_thresholds_and_learned_subtrees():
    tree = Tree("?", "hour", {False: "no", True: Tree.train(WEATHER)}, "unknown", above=7)
    inputs = [{"hour": hour, "outlook": "overcast"} for hour in (7, 7.5, None)]
    assert tree.classify_many(inputs) == ["no", "yes", "unknown"]


def test_a_chain_1500_deep():
    tree = Tree("end")
    for step in range(1500):
        tree = Tree("stop", step, {True: tree})
    assert pickle.loads(pickle.dumps(tree)).classify(dict.fromkeys(range(1500), True)) == "end"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((WEATHER,), "DecisionTreeClassifier.train"),
        (("a", None, {1: "b"}), "needs feature_name"),
        (("a", "x", ["b"]), "must be a dict"),
        (("a", "x", {1: nltk.DecisionTreeClassifier("b")}), "nltkclf tree"),
    ],
)
def test_slips(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Tree(*arguments)


def test_a_cut_is_marked_and_claims_no_label():
    tree = Tree.train(WEATHER)
    assert tree.pretty_format(depth=1).splitlines()[2].endswith("[cut: 2 more nodes]")
    assert tree.pseudocode(depth=1).splitlines()[2].endswith("...  # cut: 2 more nodes")
    assert tree.to_nltk_tree(1).leaves() == ["yes", *["[cut: 2 more nodes]"] * 2]
    assert tree.diagram(1).boxes[-1].title == "[cut: 2 more nodes]"


def test_as_an_nltk_tree():
    tree = Tree.train(WEATHER).to_nltk_tree()
    assert tree.label() == "outlook"
    assert tree[1, 1] == nltk.Tree("windy = True", ["no"])


def test_a_diagram_keeps_the_largest_branches():
    boxes = Tree.train(WEATHER).diagram(depth=1, branches=2).boxes
    assert [box.edge for box in boxes] == ["", "'rainy'", "'sunny'", ""]
    assert boxes[-1].title == "[1 more branches]"


def test_users_text_stays_text():
    examples = [({"<script>": "<b>\x1b"}, "<i>"), ({"<script>": "\n"}, "<u>")]
    tree = Tree.train(examples, record=True)
    for shown in (tree, tree.steps, tree.rules(), tree.explain(examples[0][0])):
        assert "&lt;script&gt;" in shown._repr_html_()
        assert not any(tag in shown._repr_html_() for tag in ("<script>", "<b>", "<i>", "<u>"))
        assert "\x1b" not in str(shown)
    assert str(tree).count("\n") == 2
