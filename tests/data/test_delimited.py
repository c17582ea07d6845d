import csv
import io
import pickle
import unicodedata

import pytest

from nltkclf import corpora, read_examples
from nltkclf.core.errors import DataWarning

MESSAGES = [
    ("Café closed, sorry; see you at 5", "ham"),
    ('Win a "prize" of £100 now', "spam"),
    ("It's two lines,\nand this is the second", "ham"),
    ("Call now | free entry", "spam"),
    ("Thanks for the lift", "ham"),
]
HEADER = [("text", "label")]


def saved(rows, **options):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n", **options}).writerows(rows)
    return file.getvalue()


CLEAN = saved(HEADER + MESSAGES)
QUOTED = [[f'"{cell.replace(chr(34), chr(34) * 2)}"' for cell in row] for row in HEADER + MESSAGES]
RESAVED = {
    "clean": CLEAN,
    "no header": saved(MESSAGES),
    "label first": saved(row[::-1] for row in MESSAGES),
    "other names": saved([("Nachricht", "Art"), *MESSAGES]),
    "a name that is a label": saved([("text", "spam"), *MESSAGES]),
    "numbered columns": saved([(0, 1), *MESSAGES]),
    "index column": saved([("", "v1", "v2")] + [(n, *row) for n, row in enumerate(MESSAGES)]),
    "tabs": saved(HEADER + MESSAGES, delimiter="\t"),
    "semicolons": saved(HEADER + MESSAGES, delimiter=";"),
    "bars": saved(HEADER + MESSAGES, delimiter="|"),
    "sep line": "sep=;\n" + saved(HEADER + MESSAGES, delimiter=";"),
    "all quoted": saved(HEADER + MESSAGES, quoting=csv.QUOTE_ALL),
    "single quotes": saved(HEADER + MESSAGES, quotechar="'", delimiter=";"),
    "backslashes": saved(HEADER + MESSAGES, doublequote=False, escapechar="\\", quoting=1),
    "spaces in cells": saved([f" {cell} " for cell in row] for row in HEADER + MESSAGES),
    "spaces after commas": "\n".join(", ".join(row) for row in QUOTED),
    "spaces around quotes": "\n".join(" " + " , ".join(row) + " " for row in QUOTED),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "separate accents": unicodedata.normalize("NFD", CLEAN),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "nul padding": CLEAN.replace("lift", "lift\0"),
    "blank rows": "\n" + CLEAN.replace("spam\n", "spam\n\n  \n,\n") + "\n\n",
    "title": "Inbox, May\n\n" + CLEAN,
    "padded title": "Inbox,\n,\n" + CLEAN,
    "export details": "Title,Inbox\nExported:,2024-05-01\n" + CLEAN,
    "empty last columns": saved([*row, "", ""] for row in HEADER + MESSAGES),
    "joined files": saved(HEADER + MESSAGES[:2] + HEADER + MESSAGES[2:]),
    "joined files with boms": "".join(
        "\ufeff" + saved(HEADER + part, quoting=1) for part in (MESSAGES[:2], MESSAGES[2:])
    ),
    "title above a name that is a label": "Inbox, May\n" + saved([("text", "spam"), *MESSAGES]),
    "label spellings": CLEAN.replace("lift,ham", "lift,HAM "),
}


@pytest.mark.parametrize("form", RESAVED)
def test_a_file_as_people_save_it(read, form):
    assert read(RESAVED[form]) == MESSAGES


def test_the_result_says_what_was_taken(read):
    examples = read(
        "Survey\nid,topic,Review,Label\n7,dvd,Fine film,Pos\n8,cd,Dull,neg\n9,cd,Ok,pos"
    )
    assert examples == [("Fine film", "Pos"), ("Dull", "neg"), ("Ok", "Pos")]
    assert (examples[0].id, examples[0].info) == ("data.csv:3", {"id": "7", "topic": "dvd"})
    described = pickle.loads(pickle.dumps(examples)).describe()
    for fact in ("3 examples", "text from 'Review'", "from 'Label'", "title", "'pos' as 'Pos'"):
        assert fact in described


def test_quotes_that_are_only_text(read):
    rows = [('"An unclosed start', "0"), ("next\x85line", "1"), ('"Fine" is the word', "1")] * 3
    assert read("".join(f"{text}\t{label}\n" for text, label in rows), "data.txt") == rows


def test_quotes_that_first_appear_after_the_sample(read):
    plain = [(f"plain message number {n} " + "la " * 5 + "end", "ham") for n in range(150)]
    assert read(saved(plain + MESSAGES)) == plain + MESSAGES


def test_two_stray_quotes_do_not_merge_rows_silently(read):
    content = 'text,label\nplain one,ham\n"opens here,spam\nin between,ham\ncloses here",spam\n'
    with pytest.raises(ValueError, match=r"line 3 opens a quote.*quote=''"):
        read(content, quote='"')
    assert len(read(content, quote="")) == 4


@pytest.mark.parametrize("joint", [" ", "\n"])
@pytest.mark.parametrize("delimiter", ",;")
def test_very_long_cells(read, joint, delimiter):
    rows = [(joint.join(['well, "so"; it goes'] * 9000), label) for label in ("ham", "spam")]
    assert read(saved(HEADER + rows + MESSAGES, delimiter=delimiter)) == rows + MESSAGES


def test_text_spilling_into_unnamed_columns(read):
    content = "v1,v2,,,\nham,See you there,,,\nspam,Win £5, PO Box 4,now,\nham,On my way,,,\n"
    expected = [("See you there", "ham"), ("Win £5, PO Box 4,now", "spam"), ("On my way", "ham")]
    assert read(content.encode("cp1252")) == expected


def test_a_label_pushed_into_an_unnamed_column(read):
    with pytest.raises(ValueError, match="line 3 has cells beyond"):
        read("text,label,\nSee you,ham,\nWin, now,spam\nOn my way,ham,\n")


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("no label here", "has 1 cell where"),
        ("too, many,spam", "has 3 cells where"),
        ("an empty label,", "has no label"),
        ("a failed lookup,#N/A", "has no label"),
        ("Total,5", "is a row of totals"),
    ],
)
def test_a_bad_row_is_reported_with_its_line(read, row, fault):
    with pytest.raises(ValueError, match=rf"data\.csv: line 8 {fault}.*skip_bad_rows"):
        read(CLEAN + row)
    with pytest.warns(DataWarning, match=f"line 8 {fault}"):
        assert read(CLEAN + row, skip_bad_rows=True) == MESSAGES


def test_an_empty_text_is_kept_with_a_warning(read):
    with pytest.warns(DataWarning, match=r"empty text, at line \[8\]"):
        assert read(CLEAN + ",spam") == [*MESSAGES, ("", "spam")]


def test_a_first_row_that_could_be_either(read):
    content = "Bo,male\nAda,female\nEve,female\nIda,female\nUma,female\n"
    with pytest.raises(ValueError, match="header=True or header=False"):
        read(content)
    assert read(content, header=False)[0] == ("Bo", "male")
    assert read(content, header=True)[0] == ("Ada", "female")


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("name,gender\nBo,male\nAda,female\nEve,female", ("Bo", "male")),
        ("非常好用的东西,1\n质量太差了不要买,0\n还不错可以买,1", ("非常好用的东西", "1")),
        (
            "tweet_id,airline_sentiment,airline,text\n1,bad,A,so late\n2,ok,A,on time",
            ("so late", "bad"),
        ),
        ("text,label,label_text\nso late,0,bad\non time,1,good", ("so late", "0")),
        ("asin,overall,reviewText\nB1,5,Works well\nB2,1,Broke\nB3,5,Fine", ("Works well", "5")),
        ("label,text\n1.0,so late\n0.0,on time", ("so late", "1")),
        ("label,text\n1.10,so late\n1.1,on time", ("so late", "1.10")),
        ("label,text\nNA,in Ohio\nEU,in Rome", ("in Ohio", "NA")),
        ("text,label\n[draft] hello there,a\n{x},b", ("[draft] hello there", "a")),
    ],
)
def test_evident_columns(read, content, first):
    assert read(content)[0] == first


def test_a_forms_export(read):
    rows = [(f"1 May {n}", f"It was a fine day {n}", ["good", "bad"][n % 2]) for n in range(120)]
    examples = read(saved([("Sent", "What did you think of it?", "Verdict"), *rows]))
    assert examples == [row[1:] for row in rows]


def test_a_short_first_text_with_a_label_of_its_own_is_no_header(read):
    assert read(saved([("Thanks!", "polite"), *MESSAGES]))[0] == ("Thanks!", "polite")


def test_columns_that_are_not_evident(read):
    pairs = "premise,hypothesis,label\nA dog runs by,A pet is moving,yes\nHe sat down,He ran far,no"
    with pytest.raises(ValueError, match=r"no evident text.*1\. 'premise'.*3\. 'label'.*text="):
        read(pairs)
    assert read(pairs, text=["Premise", 2])[1] == ("He sat down\nHe ran far", "no")
    marks = "text,topic,sentiment\nFine film,dvd,pos\nDull song,cd,neg"
    with pytest.raises(ValueError, match=r"no evident label.*'topic'.*label="):
        read(marks)
    assert read(marks, label="2")[0].info == {"sentiment": "pos"}
    with pytest.raises(ValueError, match=r"no column 'mood'.*'sentiment'"):
        read(marks, label="mood")
    with pytest.raises(ValueError, match="both the text and the label"):
        read(marks, label=1, text="text")


def test_labels_follow_known_spellings(read):
    assert read("text,label\none,SPAM\ntwo,1", known_labels=["spam", 1]) == [
        ("one", "spam"),
        ("two", 1),
    ]


def test_doubtful_labels_are_pointed_out(read):
    with pytest.warns(DataWarning, match=r"'ham\.' and 'ham'"):
        read(CLEAN + "one more,ham.")
    with pytest.raises(ValueError, match="line 2 has the label 'unsure', where the others are"):
        read("text,label\na,unsure\nb,1\nc,0\nd,1\ne,0")


def test_several_labels_in_a_cell(read):
    examples = read("text,tags\nBake it,oven/ Cake\nIce it,Cake\nHello,", label_separator="/")
    assert [label for _, label in examples] == [{"oven", "Cake"}, {"Cake"}, frozenset()]


@pytest.mark.parametrize("numeric", [False, True])
def test_a_table_of_attributes(read, numeric):
    days = corpora.weather(numeric)
    rows = [[n, *day.values(), play] for n, (day, play) in enumerate(days)]
    examples = read(saved([["id", *days[0][0], "play"], *rows]))
    assert examples == days
    assert [type(value) for value in examples[0][0].values()] == list(
        map(type, days[0][0].values())
    )
    assert (examples.label_column, examples[3].info) == ("play", {"id": "3"})


def test_a_label_that_may_be_first_or_last(read):
    content = saved([play, *reversed(day.values())] for day, play in corpora.weather())
    with pytest.raises(ValueError, match="no evident label"):
        read(content)
    assert read(content, label=1, ignore=[2, 3, 4])[0] == ({"column 5": "sunny"}, "no")


def test_names_among_attributes_are_not_taken_for_the_text(read):
    content = "survived,who,age,deck,fare,port\n1,Miss Ann Lee,4,A,9,S\n0,Mr Tom Ray,,B,7,S"
    with pytest.raises(ValueError, match="False for a table of attributes"):
        read(content)
    assert read(content, ignore="who")[1] == ({"deck": "B", "fare": 7, "port": "S"}, "0")
    assert read(content, text=False)[1][0]["who"] == "Mr Tom Ray"


@pytest.mark.parametrize(
    "cells",
    [
        ["1234.5", "-2.25", ""],
        ["1,234.5", "-2.25", "NA"],
        ["1234,5", "-2,25", "?"],
        ["1.234,5", "−2,25", "#DIV/0!"],
        ["1\xa0234,5", "-2,25", "NaN"],
        ["1.2345E+03", "-225e-2", "n/a"],
    ],
)
def test_numbers_as_people_write_them(read, cells):
    content = saved([("mass", "class"), *zip(cells, "aba")], delimiter=";")
    assert read(content) == [({"mass": 1234.5}, "a"), ({"mass": -2.25}, "b"), ({}, "a")]


def test_a_number_that_can_be_read_two_ways(read):
    content = "mass;class\n1,234;a\n5;b\n"
    with pytest.raises(ValueError, match=r"line 2 has '1,234' under 'mass'.*decimal="):
        read(content)
    assert [read(content, decimal=mark)[0][0]["mass"] for mark in ",."] == [1.234, 1234]
    assert read("mass;size;class\n1.234;0,5;a\n5;1;b\n")[0][0] == {"mass": 1234, "size": 0.5}


@pytest.mark.parametrize("slip", ["inf", "1e999"])
def test_an_infinity_among_numbers(read, slip):
    with pytest.raises(ValueError, match=f"line 4 has '{slip}' under 'mass'"):
        read(f"mass,class\n1,a\n2,b\n{slip},a\n")


def test_a_rare_word_among_numbers_is_pointed_out(read):
    with pytest.warns(DataWarning, match="'about 3' at line 4 as a category.*'mass'"):
        assert read("mass,class\n1,a\n2,b\nabout 3,a\n")[2][0] == {"mass": "about 3"}


def test_a_cell_means_the_same_whatever_is_beside_it(read):
    plain = "doors,wet,class\n2,TRUE,a\n4,false,b\n"
    mixed = read(plain + "5more,maybe,a\n5more,maybe,b\n")
    assert repr(mixed[:2]) == repr(read(plain)[:])
    assert repr(mixed[0][0]) == "{'doors': 2.0, 'wet': True}"
    assert mixed[2][0] == {"doors": "5more", "wet": "maybe"}


def test_backslashes_are_only_text(read):
    rows = [("saved in C:\\temp", "pos"), ('he said \\"hi\\" ok', "neg"), ("oh no, bad :\\", "neg")]
    assert read(saved(HEADER + rows)) == read(saved(HEADER + rows, quoting=1)) == rows


def test_texts_in_apostrophes_in_a_standard_file(read):
    rows = [(f"'number {n} is so good'", "ham") for n in range(9)] + [("well, no", "spam")]
    assert read(saved(HEADER + rows)) == rows


def test_stray_quotes_in_a_middle_column(read):
    content = 'id\ttext\tlabel\tby\n1\t"opens\ta\tAl\n2\tcloses"\tb\tBo\n3\tplain\ta\tCy\n'
    with pytest.raises(ValueError, match="line 2 opens a quote"):
        read(content)


INTENTS = [(f"please do thing {n} for me", f"intent_{n % 5}") for n in range(40)]


@pytest.mark.parametrize("rare", [("what is your name", "name"), ("change language", "language")])
def test_a_rare_label_that_is_a_usual_name(read, rare):
    rows = [("hello there my friend", "greeting"), ("see you later on", "bye"), rare, *INTENTS]
    assert read(saved(rows)) == rows
    with pytest.raises(ValueError, match="header=True or header=False"):
        read(saved([rare, *INTENTS]))
    assert read(saved([rare, *INTENTS, ("say it again", rare[1])]))[0] == rare


@pytest.mark.parametrize("name", ["comment", "notes"])
def test_a_column_that_most_rows_leave_empty(read, name):
    notes = [f"look at number {n} again later" * (n % 5 == 0) for n in range(40)]
    rows = [(*pair, note) for pair, note in zip(INTENTS, notes)]
    assert read(saved([("said", "label", name), *rows])) == INTENTS
    rows = [(n, n / 2, "ab"[n % 2], note) for n, note in enumerate(notes)]
    examples = read(saved([("a", "b", "class", name), *rows]))
    assert (examples[5][0], examples[5].info) == ({"a": 5, "b": 2.5}, {name: notes[5]})
    assert f"Left out ['{name}']" in examples.describe()


def test_a_last_column_is_not_the_label_just_for_being_last(read):
    rows = [(f"c{n}", "ny"[n % 2], n * 3, ["month", "year"][n % 3 > 0]) for n in range(30)]
    with pytest.raises(ValueError, match=r"no evident label.*'churn'.*label="):
        read(saved([("customerID", "churn", "tenure", "contract"), *rows]))


@pytest.mark.parametrize("third", ["origin", "count"])
def test_names_are_not_taken_for_categories(read, third):
    rows = [(f"Ann{'a' * n}", "fm"[n % 2], n if third == "count" else n % 3) for n in range(30)]
    content = saved([("name", "gender", third), *rows])
    with pytest.raises(ValueError, match=r"no evident text.*'name'.*text="):
        read(content)
    assert read(content, text="name", label="gender")[1] == ("Anna", "m")


def test_a_column_called_text_is_the_text(read):
    rows = [(f"2024-01-{n + 10}", ["hi", "bye"][n % 2], "ab"[n % 2]) for n in range(12)]
    assert read(saved([("date", "text", "label"), *rows])) == [row[1:] for row in rows]


def test_the_encoding_is_named(read):
    assert "in UTF-8;" in read(CLEAN).describe()
    assert "in UTF-16;" in read(CLEAN.encode("utf-16")).describe()
    assert "in Windows-1252;" in read(CLEAN.encode() + b"caf\xe9,ham").describe()


def test_a_copy_of_the_label_is_no_attribute(tmp_path):
    rows = [f"{n / 7},{n % 2},{'ab'[n % 2]},{'xyz'[n % 3]}" for n in range(20)]
    (tmp_path / "table.csv").write_text("\n".join(["size,label,label_name,label_colour", *rows]))
    examples = read_examples(tmp_path / "table.csv")
    assert examples.attribute_columns == ["size", "label_colour"]
    assert examples[0].info == {"label_name": "a"}
