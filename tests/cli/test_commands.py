import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import nltkclf
from nltkclf.cli.main import main
from nltkclf.cli.models import MODEL_NAMES

FRUIT = ["apple", "pear", "plum", "cherry", "melon", "grape"]
TOOLS = ["hammer", "saw", "drill", "chisel", "spanner", "pliers"]
COMMAND = [sys.executable, "-m", "nltkclf"]


def rows(fruit="fruit", tool="tool"):
    eaten = [f"we ate a ripe {a} and a {b},{fruit}" for a in FRUIT for b in FRUIT[:3]]
    return eaten + [f"he fixed it with a {a} and a {b},{tool}" for a in TOOLS for b in TOOLS[:3]]


def run(*arguments, input=None, code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    path = tmp_path_factory.mktemp("cli") / "things.csv"
    path.write_text("\n".join(["text,label", *rows()]))
    return path


@pytest.fixture(scope="module")
def model(data):
    path = data.with_name("things.model")
    run("train", data, "-o", path, "--no-score")
    return path


def test_train_says_what_it_read_and_scores_unseen_examples(data, tmp_path):
    result = run("train", data, "-o", tmp_path / "m")
    assert "text from 'text', label from 'label'" in result.stderr
    assert "cross-validation.\nAccuracy 1.000" in result.stdout
    run("train", data, "-o", tmp_path / "m", "--no-score")  # a model may replace a model
    assert nltkclf.load(tmp_path / "m").classify("a ripe plum") == "fruit"


def test_copies_of_a_text_do_not_inflate_the_score(tmp_path):
    noise = [f"item w{n * 7919 % 1000}x here,{'ab'[n * n % 7 % 2]}" for n in range(60)]
    (tmp_path / "noise.csv").write_text("\n".join(["text,label", *noise * 5]))
    result = run("train", tmp_path / "noise.csv", "-o", tmp_path / "m", "--json")
    assert json.loads(result.stdout)["score"]["accuracy"] < 0.8


@pytest.mark.parametrize("name", MODEL_NAMES)
def test_every_model_trains_saves_and_explains(name, data, tmp_path):
    run("train", data, "-o", tmp_path / "m", "--model", name, "--no-score")
    text = "he fixed it with a saw and a drill"
    assert json.loads(run("explain", tmp_path / "m", text, "--json").stdout)["label"] == "tool"
    listed = json.loads(run("features", tmp_path / "m", "-n", 2, "--json").stdout)["features"]
    assert bool(listed) == (name != "majority")


def test_test_follows_the_models_spelling_of_labels(model, tmp_path):
    (tmp_path / "test.csv").write_text("\n".join(["text,label", *rows("FRUIT", "Tool ")]))
    assert json.loads(run("test", model, tmp_path / "test.csv", "--json").stdout)["accuracy"] == 1


def test_predict_gives_a_line_for_each_line(model, tmp_path):
    texts = "\ufeffa ripe pear\r\n\r\nfixed with a saw"
    assert run("predict", model, input=texts.encode()).stdout == "fruit\n\ntool\n"
    (tmp_path / "texts.txt").write_bytes(texts[1:].encode("utf-16"))
    assert run("predict", model, tmp_path / "texts.txt").stdout == "fruit\n\ntool\n"
    assert run("predict", model, "-p", input="a ripe pear").stdout.startswith("fruit\tfruit=0.")
    answer = json.loads(run("predict", model, "-p", "--json", input="a ripe pear").stdout)
    assert sum(answer["probabilities"].values()) == pytest.approx(1)


def test_predict_answers_at_once_and_ends_quietly_on_a_closed_pipe(model):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "predict", model], bufsize=0, **pipes) as process:
        process.stdin.write(b"a ripe pear\n")
        assert process.stdout.readline() == b"fruit\n"
        process.stdout.close()
        process.stdin.write(b"a saw\n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_table_model_takes_json(tmp_path):
    run("train", "weather", "-o", tmp_path / "m", "--model", "naive-bayes")
    day = '{"outlook": "sunny", "humidity": "high"}'
    assert run("predict", tmp_path / "m", input=day).stdout == "no\n"
    assert "P(no | features)" in run("explain", tmp_path / "m", day).stdout
    assert (
        "Line 2 is 'sunny'"
        in run("predict", tmp_path / "m", input=f"{day}\nsunny\n", code=1).stderr
    )


def test_several_labels(tmp_path):
    lines = [f"__label__food __label__{a} we ate a {a} {b}" for a in FRUIT[:2] for b in FRUIT]
    (tmp_path / "tags.txt").write_text("\n".join([*lines, *["__label__diy a new saw"] * 4]))
    run("train", tmp_path / "tags.txt", "-o", tmp_path / "m")
    assert run("predict", tmp_path / "m", input="we ate a pear plum").stdout == "food,pear\n"
    assert "micro F" in run("compare", tmp_path / "tags.txt", "--folds", 2).stdout


def test_compare_ranks_every_model_and_writes_a_page(data, tmp_path):
    result = run("compare", data, "--folds", 2, "--report", tmp_path / "page.html")
    assert all(f"\n{name} " in result.stdout for name in MODEL_NAMES)
    assert "Most Informative Features" in result.stdout
    assert "Worst errors" in (tmp_path / "page.html").read_text()


def test_compare_names_needs_no_download():
    arguments = ["names", "--model", "stump", "--model", "naive-bayes", "--json"]
    ranked = json.loads(run("compare", *arguments).stdout)["rows"]
    assert [row["name"] for row in ranked] == ["naive-bayes", "stump", "majority"]


def test_control_characters_never_reach_the_terminal(tmp_path):
    (tmp_path / "odd.csv").write_text("\n".join(["text,label", *rows("\x9b2J\x07fruit")]), "utf-8")
    model = tmp_path / "m"
    for result in (
        run("train", tmp_path / "odd.csv", "-o", model),
        run("test", model, tmp_path / "odd.csv"),
        run("predict", model, "-p", input="a ripe pear"),
        run("explain", model, "a ripe \x07 pear"),
        run("features", model),
        run("features", model, "--label", "\x07", code=1),
    ):
        assert not {"\x07", "\x9b"} & set(result.stdout + result.stderr)


def test_errors_are_one_line_with_the_fix(data, model, tmp_path):
    unclear = tmp_path / "unclear.csv"
    unclear.write_text(
        "\n".join(["text,p,q", *(f"{row},{'xy'[n % 2]}" for n, row in enumerate(rows()))])
    )
    before = data.read_bytes()
    for arguments, message in [
        (["train", unclear, "-o", tmp_path / "m"], "--label"),
        (["train", "no_such_thing", "-o", tmp_path / "m"], "No file or folder"),
        (["train", data, "-o", data], "exists and is not a model"),
        (["compare", data, "--report", data], "exists and is not a page"),
        (["train", data, "-o", tmp_path / "none" / "m"], "make the folder"),
        (["test", data, model], "is not an nltkclf model"),
        (["test", model, "weather"], "was trained on texts"),
        (["predict", tmp_path / "missing"], "No such file"),
        (["compare", data, "--folds", 99], "--folds"),
    ]:
        result = run(*arguments, code=1)
        assert (result.stdout, result.stderr.splitlines()[-1][:7]) == ("", "Error: ")
        assert message in result.stderr.splitlines()[-1]
    assert data.read_bytes() == before
    assert "not UTF-8" in run("predict", model, input=b"caf\xe9 \n", code=1).stderr


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "nltkclf", "train", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--output" in result.stdout
    assert "numpy" not in result.stderr
