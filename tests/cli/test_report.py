import sys
from html.parser import HTMLParser

import nltk
import pytest

from nltkclf import Example, MajorityClassifier, NaiveBayesClassifier
from nltkclf.cli.report import report_page
from nltkclf.evaluation import compare

HOSTILE = "<script>é$"


class Reader(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(dict(attributes))

    def handle_data(self, data):
        self.text += data


def examples(labels):
    """Each label has its own feature, but every seventh example has the next label's."""
    return [
        Example(
            {f"{HOSTILE}word": (row + (row % 7 == 0)) % labels},
            f"{HOSTILE}label{row % labels}",
            f"{HOSTILE}id{row}",
            f"{HOSTILE}text{row}",
        )
        for row in range(360)
    ]


@pytest.mark.parametrize("labels", [2, 90])
def test_the_page_stands_alone_and_keeps_text_as_text(labels, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    data = examples(labels)
    table = compare({"majority": MajorityClassifier, HOSTILE: NaiveBayesClassifier}, data, 4)
    page = report_page(table, NaiveBayesClassifier.train(data), f"</title>{HOSTILE}")
    read = Reader(page)
    assert page.isascii()
    assert not read.tags & {"script", "link", "img"}
    assert not read.attributes & {"src", "href"}
    worst = table[HOSTILE].mistakes()[0]
    shown = [worst.id, worst.text, worst.gold, f"{HOSTILE}word = ", f"Scores of {HOSTILE}"]
    for text in [*shown, str(table[HOSTILE].interval), "gold \\ predicted"]:
        assert text in read.text


def test_any_of_the_compared_models_can_be_shown():
    data = examples(2)
    table = compare({"ours": NaiveBayesClassifier, "NLTK": nltk.NaiveBayesClassifier}, data, 2)
    page = report_page(table, nltk.NaiveBayesClassifier.train(data), name="NLTK")
    assert "Scores of NLTK" in page
    assert "ranks no features" in page
