import json
import os

import pytest

from nltkclf.core.errors import DataWarning
from nltkclf.data.decoding import read_text
from nltkclf.data.files import read_examples
from tests.data.conftest import write_tree

PAIRS = [("a fine film", "pos"), ("dull\u2028and slow", "neg"), ("see it", "pos")]
RECORDS = [{"text": text, "label": label} for text, label in PAIRS]
TEXTS, LABELS = zip(*PAIRS)

ARFF = """\
% a remark
@RELATION 'two days'
@attribute 'sky, seen' {sunny, 'light rain', '?'}
@ATTRIBUTE heat\tREAL % degrees
@attribute windy{TRUE,FALSE}
@attribute floor {1, 2}
@attribute play {yes, no}

@DATA
'light rain' , 20.5, TRUE, 2, 'no' % wet
% another
?,?,FALSE,1,yes
{0 '?', 4 no}
"""


@pytest.mark.parametrize(
    "document",
    [
        RECORDS,
        PAIRS,
        [pair[::-1] for pair in PAIRS],
        {"version": 1, "data": RECORDS},
        {"text": TEXTS, "label": LABELS},
        {"text": dict(enumerate(TEXTS)), "label": dict(enumerate(LABELS))},
        {"columns": ["text", "label"], "index": [0, 1, 2], "data": PAIRS},
        dict(zip("abc", RECORDS)),
        {"pos": [TEXTS[0], TEXTS[2]], "neg": [TEXTS[1]]},
    ],
)
@pytest.mark.parametrize("name", ["data.json", "data"])
def test_json_documents(read, document, name):
    assert sorted(read(json.dumps(document, indent=1), name)) == sorted(PAIRS)


@pytest.mark.parametrize("name", ["data.jsonl", "data.txt"])
@pytest.mark.parametrize("records", [RECORDS, PAIRS, RECORDS[:1], PAIRS[:1]])
def test_json_lines(read, records, name):
    content = "\n\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    assert read(content, name) == PAIRS[: len(records)]


def test_json_keeps_its_types(read):
    def first(*records):
        return read(json.dumps(records), "data.json")[0]

    assert first({"text": "hi", "label": 1}, {"text": 42, "label": "1"}) == ("hi", 1)
    tagged = first({"tokens": ["a", "b"], "tags": ["x", "y"], "by": {"who": 1}})
    assert (tagged, tagged.text, tagged.info) == (
        (["a", "b"], {"x", "y"}),
        "a b",
        {"by.who": 1},
    )
    assert repr(first([{"n": 2, "last": None}, "x"])) == "({'n': 2, 'last': None}, 'x')"
    row = {"n": 2, "zip": "7", "wet": True, "gone": None, "class": "x"}
    assert repr(first(row, row)) == "({'n': 2.0, 'zip': '7', 'wet': True}, 'x')"


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('{"text": "cut', "is not valid JSON"),
        ('{"text": "no label"}', "has no label"),
        ('{"text": "x", "label": NaN}', "has no label"),
        ('{"text": {"a": 1}, "label": "pos"}', "has .* where a text belongs"),
        ("7", "is not an object"),
    ],
)
def test_a_bad_json_line(read, line, fault):
    with pytest.raises(ValueError, match=f"line 4 {fault}"):
        read("\n".join([*map(json.dumps, RECORDS), line]), "data.jsonl")


def test_a_nested_text(read):
    records = [{"data": {"text": text, "n": 1}, "label": label} for text, label in PAIRS]
    examples = read(json.dumps(records), "data.json")
    assert (examples, examples.text_columns) == (PAIRS, ["data.text"])
    saved_whole = [{"features": {"text": "hi"}, "label": "a"}]
    assert read(json.dumps(saved_whole), "data.json") == [({"text": "hi"}, "a")]


def test_labels_with_usual_names_and_as_many_texts_each(read):
    intents = {"name": ["who are you", "your name"], "language": ["in French", "speak Dutch"]}
    expected = [(text, label) for label, texts in intents.items() for text in texts]
    assert read(json.dumps(intents), "data.json") == expected
    with pytest.raises(ValueError, match=r"whether .* are columns or labels"):
        read(json.dumps({"text": TEXTS[:2], "sentiment": LABELS[:2]}), "data.json")
    with pytest.raises(ValueError, match="differ in length"):
        read(json.dumps({"text": TEXTS, "label": LABELS[:2]}), "data.json")


def test_a_bad_json_document(read):
    with pytest.raises(ValueError, match="Line 3, column 1 is not valid JSON"):
        read('[\n{"text": "a", "label": 1},\n}', "data.json")
    with pytest.raises(ValueError, match="nested too deeply"):
        read("[" * 200_000, "data.json")
    with pytest.raises(ValueError, match="several lists"):
        read(json.dumps({"train": RECORDS, "test": RECORDS}), "data.json")


def test_fasttext(read):
    one = read("__label__oven how hot, roughly?\n\nis it done __label__Oven\n", "data.train")
    assert one == [("how hot, roughly?", "oven"), ("is it done", "oven")]
    assert (one.format, one[1].id) == ("fasttext", "data.train:3")
    several = read("__label__a __label__b\tx\n__label__a y__label__z", "data.txt")
    assert several == [("x", frozenset("ab")), ("y__label__z", frozenset("a"))]
    with pytest.raises(ValueError, match="line 2 has no label"):
        read("__label__a x\ny\n__label__b z", "data.txt")


def test_johansson(read):
    content = "music neg 241.txt so , so \x1a dull\nbooks pos 7.txt a joy , truly\n"
    examples = read(content, "all.txt")
    assert examples == [("so , so \x1a dull", "neg"), ("a joy , truly", "pos")]
    assert examples[1].info == {"topic": "books", "id": "7.txt"}
    assert read(content, "all.txt", label="topic")[1] == ("a joy , truly", "books")
    with pytest.raises(ValueError, match="line 3 does not start with a topic"):
        read(content + "the rest of a broken line\n", "all.txt")


@pytest.mark.parametrize("name", ["days.arff", "days.txt"])
def test_arff(read, name):
    examples = read(ARFF, name)
    assert examples == [
        ({"sky, seen": "light rain", "heat": 20.5, "windy": True, "floor": "2"}, "no"),
        ({"windy": False, "floor": "1"}, "yes"),
        ({"sky, seen": "?", "heat": 0.0, "windy": True, "floor": "1"}, "no"),
    ]
    assert examples[1].id == f"{name}:12"


def test_arff_with_a_text(read):
    content = "@relation r\n@attribute @@class@@ {a,b}\n@attribute doc string\n@data\n"
    examples = read(content + "a,'it\\'s 5%,\\nok'\nb,\"no\"\n", "texts.arff")
    assert examples == [("it's 5%,\nok", "a"), ("no", "b")]


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("sunny,1,TRUE,yes", "does not have one value"),
        ("{9 sunny}", "does not have one value"),
        ("foggy,1,TRUE,1,yes", "has 'foggy', which is not a declared"),
        ("sunny,hot,TRUE,1,yes", "has 'hot' under 'heat'"),
        ("sunny,1,TRUE,1,?", "has no label"),
    ],
)
def test_a_bad_arff_row(read, row, fault):
    with pytest.raises(ValueError, match=f"line 14 {fault}"):
        read(ARFF + row, "days.arff")


def test_a_folder_anywhere_with_links_and_litter(tmp_path):
    litter = [".DS_Store", "pos/._1.txt", "pos/Thumbs.db", "pos/1.txt~", ".git/HEAD", "README"]
    files = {"pos/1.txt": "très bon\r\n".encode("cp1252"), "pos/old/2": "bon".encode("utf-16")}
    root = write_tree(tmp_path / "own", {**files, **dict.fromkeys(litter, "litter")})
    (root / "neg").symlink_to(write_tree(tmp_path / "elsewhere", {"3.txt": "nul"}))
    (root / "pos" / "loop").symlink_to(root)
    os.link(root / "pos" / "1.txt", tmp_path / "link")
    examples = read_examples(str(root))
    assert examples == [("nul", "neg"), ("très bon", "pos"), ("bon", "pos")]
    assert [example.id for example in examples] == ["neg/3.txt", "pos/1.txt", "pos/old/2"]
    assert "README" in examples.describe()
    assert examples.encoding == "UTF-16 and UTF-8 and Windows-1252"


def test_nothing_in_a_folder_vanishes_silently(tmp_path):
    root = write_tree(tmp_path, {"pos/1.txt": "fine", "pos/2.pdf": "%PDF-1.4", "neg/.keep": ""})
    (root / "moved").symlink_to(root / "nowhere")
    with (
        pytest.warns(DataWarning, match="'neg' is not among the labels"),
        pytest.raises(ValueError, match=r"moved is a link to nothing; file pos/2\.pdf is not"),
    ):
        read_examples(root)


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ({"1.txt": "x"}, "no sub-folders.*pos/1.txt"),
        ({"train/a/1": "x", "test/a/2": "y"}, "not labels"),
    ],
)
def test_a_folder_in_another_layout(tmp_path, files, fault):
    with pytest.raises(ValueError, match=fault):
        read_examples(write_tree(tmp_path, files))


@pytest.mark.parametrize(
    ("content", "name", "options", "fault"),
    [
        (" \n", "a.csv", {}, "is empty"),
        ("text,label\n", "a.csv", {}, "no examples"),
        ("just some prose\nand some more\n", "a.txt", {}, "two columns"),
        ("PK", "a.xlsx", {}, "Save it as CSV"),
        (b"\x89PNG\x81\x8d", "a", {}, "Save it as UTF-8"),
        ("text,label\na,b".encode("utf-16-le"), "a.csv", {}, "in UTF-8"),
        ("@relation r\n", "a.arff", {}, "@attribute"),
        ("[]", "a.json", {"header": True}, "header= is for CSV"),
        ("a,b", "a.csv", {"format": "xml"}, "format= must be one of"),
        ("a,b", "a.csv", {"format": "folder"}, "is not a folder"),
        ("a,b", "a.csv", {"delimiter": "::"}, "one character"),
    ],
)
def test_what_cannot_be_read(read, content, name, options, fault):
    with pytest.raises(ValueError, match=fault):
        read(content, name, **options)


def test_what_is_no_path(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file or folder"):
        read_examples(tmp_path / "gone.csv")
    with pytest.raises(TypeError, match="takes the path"):
        read_examples(PAIRS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "£5", "½ ¾ €€€", "\x1b[31mé", "charset=windows-1252 é"])
def test_short_and_messy_texts_decode(text, encoding):
    assert read_text(text.encode(encoding)) == text
