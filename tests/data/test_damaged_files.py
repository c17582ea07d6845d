"""Whatever happens to a file, the outcome is sound examples or one clear line."""

import json
import math
import random
import traceback

import pytest

from nltkclf.data.files import read_examples
from tests.data.test_delimited import CLEAN, HEADER, saved
from tests.data.test_formats import ARFF, PAIRS, RECORDS

SAMPLES = {
    "texts.csv": CLEAN,
    "bare.tsv": saved(PAIRS * 2, delimiter="\t"),
    "numbers.csv": "mass;wet;class\n1,5;true;a\n2;false;b\n;true;a\n1.000,5;true;b\n",
    "days.arff": ARFF,
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "pairs.json": json.dumps([[{"n": 1.5, "w": "x"}, ["a", "b"]], [{"n": 2}, ["a"]]], indent=1),
    "rows.json": json.dumps({"data": [{"n": n, "w": "x", "class": n % 2} for n in range(4)]}),
    "fast.txt": "__label__a __label__b one two\n__label__a three\n",
    "reviews.txt": "dvd pos 1.txt so good\ncd neg 2.txt so bad\n",
}
JUNK = [*(bytes([byte]) for byte in b"\"',;\t\n\r\\\0\x1b\x81\xff{}[]:%@? 9"), b"NaN", b"1e999"]


def damaged(data, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randint(0, len(data))
        end = start + chance.choice([0, 0, 1, 1, 5, 20, len(data)])
        patch = chance.choice([b"", chance.choice(JUNK), chance.choice(JUNK), data[start:end] * 2])
        data = data[:start] + patch + data[end:]
    return data


def check_outcome(path, skip_bad_rows):
    try:
        examples = read_examples(path, skip_bad_rows=skip_bad_rows)
    except ValueError as error:
        assert str(path) in str(error)  # noqa: PT017
        assert str(error).isprintable() or "\xa0" in str(error)  # noqa: PT017
        # The message is one that a reader wrote, not a passing fault of Python's.
        origin = traceback.extract_tb((error.__context__ or error).__traceback__)[-1]
        assert origin.line.startswith("raise") or "json" in origin.filename, error  # noqa: PT017
        return
    assert len({example.id for example in examples}) == len(examples) > 0
    for input, label in examples:
        assert label not in ("", None)
        assert hash(label) is not None
        for value in input.values() if isinstance(input, dict) else ():
            assert not isinstance(value, float) or math.isfinite(value)


@pytest.mark.filterwarnings("ignore::nltkclf.core.errors.DataWarning")
@pytest.mark.parametrize("name", SAMPLES)
def test_damage_gives_examples_or_a_clear_error(tmp_path, name):
    chance = random.Random(name)
    for attempt in range(80):
        (tmp_path / name).write_bytes(damaged(SAMPLES[name].encode(), chance))
        check_outcome(tmp_path / name, skip_bad_rows=bool(attempt % 2))


PIECES = ["good,", "it's", '"odd"', '"', "'tis", "dogs'", "a;b", "x|y", "a\tb", "two\nlines"]
PIECES += ["C:\\temp", ":\\", '\\"', "\\n", "\\,", "\\\\", "5", "né", "😀"]


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_whatever_csv_writer_saves_comes_back_whole(read, delimiter):
    chance = random.Random(delimiter)
    for _ in range(50):
        words = ["so", "very", *chance.sample(PIECES, 5)]
        rows = [
            (" ".join(chance.choices(words, k=chance.randint(1, 9))), chance.choice(["pos", "neg"]))
            for _ in range(chance.randint(3, 20))
        ]
        content = saved(HEADER + rows, delimiter=delimiter, quoting=chance.randint(0, 1))
        assert read(content.encode(chance.choice(["utf-8", "utf-16"]))) == rows
