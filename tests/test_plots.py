import io
import sys

import pytest

from nltkclf import DecisionTreeClassifier, MajorityClassifier, NaiveBayesClassifier, corpora, plots
from nltkclf import evaluation as ev
from tests.evaluation.canned import result_of

pyplot = pytest.importorskip("matplotlib.pyplot")
BAYES = NaiveBayesClassifier.train
# Matplotlib would fail on this as mathematics, and leave it out of a legend.
AWKWARD = "_$^{$<script>"
EXAMPLES = [({AWKWARD: n % 2, "noise": n % 3}, AWKWARD if n % 2 else "b") for n in range(24)]


@pytest.fixture(autouse=True)
def _no_windows():
    pyplot.switch_backend("agg")
    yield
    pyplot.close("all")


def texts(labels):
    return [label.get_text() for label in labels]


@pytest.mark.parametrize(
    ("plot", "make"),
    [
        (plots.informative_features, lambda: BAYES(EXAMPLES, alpha=0)),
        (plots.tree, lambda: DecisionTreeClassifier.train(EXAMPLES)),
        (plots.confusion_matrix, lambda: ev.cross_validate(BAYES, EXAMPLES, 2)),
        (
            plots.comparison,
            lambda: ev.compare({AWKWARD: BAYES, 2: MajorityClassifier}, EXAMPLES, 2),
        ),
        (plots.learning_curve, lambda: ev.learning_curve({AWKWARD: BAYES, 2: BAYES}, EXAMPLES)),
        (plots.domain_table, lambda: ev.domain_table(BAYES, EXAMPLES, [AWKWARD, 1, 1] * 8, 2)),
    ],
)
def test_users_text_is_drawn_as_it_is(plot, make):
    image = io.StringIO()
    with pyplot.rc_context({"svg.fonttype": "none"}):
        plot(make()).figure.savefig(image, format="svg")
    assert "_$^{$&lt;script&gt;" in image.getvalue()
    with pytest.raises(TypeError, match="This plot takes"):
        plot(EXAMPLES)


def test_bars_are_the_strengths():
    model, (_, ax) = BAYES(corpora.weather()), pyplot.subplots()
    assert plots.informative_features(model, 3, label="no", ax=ax) is ax
    strengths = [one.strength for one in model.informative_features(3, label="no")]
    assert [bar.get_width() for bar in ax.patches] == strengths


def test_gold_labels_are_the_rows():
    ax = plots.confusion_matrix(result_of("aaab", "abbb"))
    assert {t.get_position(): t.get_text() for t in ax.texts} == {
        (0, 0): "1",
        (1, 0): "2",
        (1, 1): "1",
    }


def test_of_many_labels_the_most_confused_are_shown():
    gold = list(range(90))
    ax = plots.confusion_matrix(result_of([*gold, 70, 70, 5], [*gold, 80, 80, 6]), max_labels=2)
    assert texts(ax.get_yticklabels()) == ["70", "80"]
    assert "of 90 labels" in ax.get_title()


def test_a_comparison_shows_each_interval():
    table = ev.compare({"majority": MajorityClassifier, "Bayes": BAYES}, EXAMPLES, 2)
    ax = plots.comparison(table)
    assert texts(ax.get_yticklabels()) == ["Bayes", "majority"]
    drawn = [tuple(lines.get_segments()[0][:, 0]) for lines in ax.collections]
    assert drawn == [row.interval for row in table.rows]


def test_without_matplotlib_the_error_gives_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ImportError, match=r'pip install "nltkclf\[plots\]"'):
        plots.informative_features(BAYES(EXAMPLES))


def test_a_tree_too_large_to_read_is_refused():
    model = DecisionTreeClassifier.train(
        [({"x": n % 400}, n % 2) for n in range(4000)], binary=False
    )
    assert len(plots.tree(model).patches) == 6
    with pytest.raises(ValueError, match="smaller depth= or branches="):
        plots.tree(model, branches=400)
