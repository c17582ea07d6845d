import pytest

from nltkclf.display.blocks import Line, Table
from nltkclf.display.text import printable


@pytest.mark.parametrize("char", ["\x1b", "\x9b", "\r", "\n", "\u202e", "\u2028", "\ud800"])
def test_what_would_disturb_a_terminal_is_spelled_out(char):
    assert printable(f"a{char}é") == f"a{ascii(char)[1:-1]}é"


def test_joiners_that_scripts_need_are_kept():
    assert printable("می\u200cروم") == "می\u200cروم"


def test_wide_characters_and_accents_line_up():
    lines = Table(["word", "n"], [["日本語", 1], ["e\u0301", 22]]).text().splitlines()
    assert lines == ["word     n", "------  --", "日本語   1", "e\u0301       22"]


def test_html_is_escaped():
    html = Table(["<b>"], [['"><script>$x$']]).html() + Line("<i>").html()
    assert not any(raw in html for raw in ("<b>", "<script>", "<i>", "$x$"))
    assert "&lt;script&gt;" in html
