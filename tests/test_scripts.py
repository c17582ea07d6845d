"""Every script in corpora_scripts runs, on a small sample, and shows what it sets out to show."""

import random
import re
import runpy
import sys
from pathlib import Path

import pytest

from nltkclf import corpora

SCRIPTS = Path(__file__).parent.parent / "corpora_scripts"
FILE_SCRIPTS = ["spam", "johansson_classifiers", "johansson_statistics", "johansson_domains"]


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a script as from the shell. Give its variables, and what it printed as "output"."""

    def run(script, *arguments):
        path = str(SCRIPTS / f"{script}.py")
        monkeypatch.setattr(sys, "argv", [path, *map(str, arguments)])
        return {**runpy.run_path(path, run_name="__main__"), "output": capsys.readouterr().out}

    return run


@pytest.fixture
def reviews_file(tmp_path):
    """Made-up reviews in which "small" is praise for a camera and a complaint about a hotel."""
    chance = random.Random(0)
    opinions = {
        ("camera", "pos"): ["small", "sharp"],
        ("camera", "neg"): ["huge", "blurry"],
        ("hotel", "pos"): ["huge", "quiet"],
        ("hotel", "neg"): ["small", "noisy"],
    }
    filler = ["it", "was", "very", "so", "and", "rather", "we", "found", "this", "one"]
    lines = [
        " ".join([topic, label, f"{number}.txt", topic, *words, *chance.choices(filler, k=6)])
        for number in range(50)
        for (topic, label), words in opinions.items()
    ]
    path = tmp_path / "reviews.txt"
    path.write_text("\n".join(lines))
    return path


def test_every_script_is_listed_and_tested():
    readme = (SCRIPTS / "README.md").read_text(encoding="utf-8")
    tests = Path(__file__).read_text(encoding="utf-8")
    for script in SCRIPTS.glob("[a-z]*.py"):
        assert script.stem in readme
        assert f'run("{script.stem}"' in tests


@pytest.mark.parametrize("script", FILE_SCRIPTS)
@pytest.mark.parametrize(("arguments", "cause"), [([], "required: file"), (["no.txt"], "no.txt")])
def test_a_script_without_its_file_gives_a_usage_line(run, capsys, script, arguments, cause):
    with pytest.raises(SystemExit, match="2"):
        run(script, *arguments)
    message = capsys.readouterr().err
    assert message.startswith("usage:")
    assert cause in message


def test_weather_by_hand_and_by_the_library(run):
    output = run("weather_by_hand")["output"]
    assert "yes 1/189, no 18/875, so P(no | features) = 0.7954" in output
    assert output.count("= 0.7954") == 2
    assert "outlook 0.247, temperature 0.029, humidity 0.152, windy 0.048" in output


def test_gender_from_names(run):
    found = run("gender_from_names")
    train, dev, test = ({name for name, _ in found[part]} for part in ("train", "dev", "test"))
    assert len(train | dev | test) == len(train) + len(dev) + len(test)
    accuracy = {row.name: row.score for row in found["on_test"].rows}
    assert accuracy.pop("majority") == pytest.approx(0.63, abs=0.01)
    assert min(accuracy.values()) > 0.74
    assert accuracy["Naive Bayes with the last two letters"] > accuracy["Naive Bayes"]


@pytest.mark.corpus("movie_reviews", "opinion_lexicon")
def test_review_sentiment(run):
    table = run("review_sentiment", 100)["table"]
    assert len(table["lexicon"].gold) == 100
    for name in ("lexicon", "multinomial Naive Bayes", "NBSVM"):
        assert table[name].accuracy > table["majority"].accuracy + 0.05


def test_johansson_classifiers(run, reviews_file):
    found = run("johansson_classifiers", reviews_file)
    assert found["agreed"] == len(found["dev"]) == 20
    for bag, label in found["dev"]:
        assert found["log_joint"](bag, label) == pytest.approx(found["bayes"].log_joint(bag, label))
    assert found["table"]["Naive Bayes"].accuracy > 0.9


def test_johansson_statistics(run, reviews_file):
    found = run("johansson_statistics", reviews_file)
    assert found["above_target"].significant
    assert found["folded"].interval[0] > found["held_out"].interval[0]
    assert "McNemar" in found["output"]


def test_johansson_domains(run, reviews_file, tmp_path):
    found = run("johansson_domains", reviews_file, "--plot", tmp_path / "domains.png")
    assert found["at_home"] > 0.9
    assert found["abroad"] < 0.1
    assert (tmp_path / "domains.png").read_bytes().startswith(b"\x89PNG")


def test_spam(run, tmp_path):
    chance = random.Random(0)
    words = {
        "spam": ["win", "cash", "prize", "free", "claim", "now", "today", "your"],
        "ham": ["lunch", "meeting", "home", "later", "mum", "now", "today", "your"],
    }
    messages = [(label, " ".join(chance.sample(words[label], 5))) for label in [*words, "ham"] * 20]
    rows = [f"{label},{text} {number}" for label, text in messages for number in (100, 250)]
    (tmp_path / "sms.csv").write_text("\n".join(["v1,v2", *rows]))
    found = run("spam", tmp_path / "sms.csv")
    assert found["result"].per_label["spam"].f > 0.9
    learned, tested = ({text[:-4] for text, _ in found[part]} for part in ("train", "test"))
    assert not learned & tested


def test_spam_asks_for_text_when_given_a_table_of_numbers(run, tmp_path, capsys):
    (tmp_path / "counts.csv").write_text("links,capitals,label\n3,9,spam\n0,1,ham\n1,2,ham\n")
    with pytest.raises(SystemExit, match="2"):
        run("spam", tmp_path / "counts.csv")
    assert "name it with --text" in capsys.readouterr().err


@pytest.mark.corpus("senseval")
def test_word_senses(run):
    found = run("word_senses", 300)
    assert found["table"]["SVM"].accuracy > found["table"]["commonest sense"].accuracy + 0.2
    assert found["ablation"].rows[-1].name == "without the neighbours"


@pytest.mark.corpus("brown")
def test_parts_of_speech(run):
    baseline, *learned = run("parts_of_speech", 3)["accuracies"].values()
    assert min(learned) > baseline + 0.05


@pytest.mark.corpus("conll2002")
def test_named_entities(run):
    baseline, *learned = [x.f_measure() for x in run("named_entities", 200)["scores"].values()]
    assert min(learned) > baseline + 0.05


@pytest.mark.corpus("reuters")
def test_news_topics(run):
    found = run("news_topics", 400)
    assert found["result"].micro.f > found["baseline"] + 0.2
    assert any(len(topics) > 1 for topics in found["result"].predictions)


@pytest.mark.corpus("treebank")
def test_grammatical_relations(run):
    found = run("grammatical_relations", 15)
    table = found["table"]
    assert table["maxent"].accuracy > table["position alone"].accuracy > table["majority"].accuracy
    assert {"subject", "object", "time"} < set(table["maxent"].gold)
    for featureset, _ in found["examples"]:
        assert not re.search(r"-(SBJ|PRD|TMP|LOC|LGS|NONE)", str(featureset))


@pytest.mark.corpus("brown")
def test_discourse_relations(run):
    found = run("discourse_relations", 60)
    table = found["table"]
    assert table["multinomial Naive Bayes"].accuracy > table["majority"].accuracy + 0.05
    for featureset, _ in found["examples"]:
        assert not {name.split()[-1] for name in featureset} & found["RELATIONS"].keys()


@pytest.mark.corpus("brown", "treebank", "stopwords")
def test_generative_stories(run):
    output = run("generative_stories", 4)["output"]
    bayes, mixture, hmm, pcfg = (re.findall("(?m)^  (.*)", part) for part in output.split("\n\n"))
    assert [len(samples) for samples in (bayes, mixture, hmm, pcfg)] == [4] * 4
    assert all(re.fullmatch(r"(government|romance):( [a-z]+){10}", line) for line in bayes)
    assert all(re.fullmatch(r"topic [01]:( [a-z]+){10}", line) for line in mixture)
    assert all(re.fullmatch(r"(\S+/\S+ ?){1,10}", line) for line in hmm)
    assert all(5 <= len(line.split()) <= 14 and "*" not in line for line in pcfg)


@pytest.fixture
def small_corpora(monkeypatch):
    """For the scripts that measure whole corpora, and take no size."""

    def sampled(load):
        return lambda *args, **options: random.Random(0).sample(load(*args, **options), 400)

    for name in ("load", "movie_reviews"):
        monkeypatch.setattr(corpora, name, sampled(getattr(corpora, name)))


@pytest.mark.corpus("reuters", "movie_reviews", "stopwords")
@pytest.mark.usefixtures("small_corpora")
def test_unlabelled_documents(run):
    output = run("unlabelled_documents")["output"]
    alone, with_em = re.search(r"topics: (\S+) from 18 labels, (\S+) with EM", output).groups()
    assert float(with_em) > float(alone)


@pytest.mark.corpus("qc")
def test_text_accuracy(run, capsys):
    with pytest.raises(SystemExit, match="0"):
        run("text_accuracy", "qc")
    assert float(re.search(r"qc +accuracy (\S+)%", capsys.readouterr().out)[1]) > 85


@pytest.mark.corpus("treebank", "senseval", "nps_chat", "sentence_polarity", "movie_reviews")
def test_tree_defaults(run):
    _, *rows = [line.split() for line in run("tree_defaults", 60)["output"].splitlines()]
    assert len({tuple(row[:2]) for row in rows}) == 12
    assert all(float(row[-1].rstrip("%")) > 45 for row in rows)


@pytest.mark.corpus("sentence_polarity")
def test_wang_manning(run):
    output = run("wang_manning", 1000, "--corpus", "sentence_polarity")["output"]
    accuracies = [float(line.split()[3]) for line in output.splitlines()[1:]]
    assert len(accuracies) == 6
    assert min(accuracies) > 58
