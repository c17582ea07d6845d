"""The commands that use a saved model: ``test``, ``predict``, ``features`` and ``explain``."""

import codecs
import io
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from nltkclf.cli.console import json_line, note
from nltkclf.cli.task import Task
from nltkclf.core.dataset import batches
from nltkclf.core.errors import brief
from nltkclf.core.types import Label
from nltkclf.data.decoding import read_text
from nltkclf.display.text import printable
from nltkclf.evaluation import evaluate
from nltkclf.storage import load
from nltkclf.text.classifier import TextClassifier

_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".arff")


def test(model: str, as_json: bool, **reading: Any) -> None:
    classifier = load(model)
    task = Task.read(known_labels=classifier.labels(), **reading)
    if task.is_table == isinstance(classifier, TextClassifier):
        kinds = ("texts", "attributes") if task.is_table else ("attributes", "texts")
        raise ValueError(
            f"{model} was trained on {kinds[0]}, but the data was read as {kinds[1]}. "
            "Name its columns with --text or --attributes."
        )
    result = evaluate(classifier, task.test or task.train)
    click.echo(json_line(result.to_dict()) if as_json else str(result))


def predict(model: str, file: str, probabilities: bool, as_json: bool) -> None:
    classifier, done = load(model), 0
    if probabilities and not classifier.has_probabilities:
        raise ValueError(
            f"{model} has scores but no probabilities. Train it with --model default or maxent."
        )
    if isinstance(classifier, TextClassifier) and Path(file).suffix.lower() in _TABLES:
        note(f"Warning: each whole line of {file} is taken as one text, a header too.")
    labels = classifier.labels()
    for lines in _standard_input() if file == "-" else _lines_of(file):
        # A blank line gets a blank answer, so that the output lines up with the input.
        filled = [at for at, line in enumerate(lines) if line.strip()]
        inputs = [_input(classifier, lines[at], f"Line {done + at + 1}") for at in filled]
        if probabilities:
            guesses = [
                (one.max(), {label: one.prob(label) for label in labels})
                for one in classifier.prob_classify_many(inputs)
            ]
        else:
            guesses = [(label, {}) for label in classifier.classify_many(inputs)]
        answers = ["null" if as_json else ""] * len(lines)
        for at, (label, chances) in zip(filled, guesses):
            answers[at] = _answer(label, chances, as_json)
        click.echo("\n".join(answers))
        done += len(lines)


def _answer(label: Label, chances: dict[Label, float], as_json: bool) -> str:
    if as_json:
        return json_line({"label": label, **({"probabilities": chances} if chances else {})})
    shown = ",".join(sorted(map(str, label))) if isinstance(label, frozenset) else label
    ranked = sorted(chances.items(), key=lambda item: -item[1])
    return "\t".join([printable(shown), *(f"{printable(key)}={p:.4f}" for key, p in ranked)])


def _lines_of(file: str) -> Iterator[Sequence[str]]:
    text = read_text(Path(file).expanduser())
    return batches(text.removesuffix("\n").split("\n") if text else [], 10_000)


def _standard_input() -> Iterator[Sequence[str]]:
    """The lines that have arrived so far, so that a slow writer gets each answer at once."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8-sig")(), True)
    stream: Any = sys.stdin.buffer
    unfinished: list[str] = []
    try:
        while received := stream.read1(2**20):
            *lines, rest = decoder.decode(received).split("\n")
            if lines:
                yield ["".join([*unfinished, lines[0]]), *lines[1:]]
                unfinished = []
            unfinished.append(rest)
        if last := "".join([*unfinished, decoder.decode(b"", final=True)]):
            yield [last.removesuffix("\n")]
    except UnicodeDecodeError:
        raise ValueError(
            "Standard input is not UTF-8. Give the file's name instead of piping it in."
        ) from None


def _input(classifier: Any, line: str, place: str) -> Any:
    if isinstance(classifier, TextClassifier):
        return line
    try:
        featureset = json.loads(line)
    except (ValueError, RecursionError):
        featureset = None
    if not isinstance(featureset, dict):
        raise ValueError(
            f"{place} is {brief(line)}, but this model takes attributes. "
            'Write them as a JSON object: {"outlook": "sunny", "humidity": 80}'
        )
    classifier._check(featureset, place)
    return featureset


def features(model: str, top: int, label: str | None, as_json: bool) -> None:
    classifier = load(model)
    by_text = {str(known): known for known in classifier.labels()}
    filters = {} if label is None else {"label": by_text.get(label, label)}
    table = classifier.informative_features(top, **filters)
    listed = {"measure": table.measure, "features": list(map(asdict, table))}
    click.echo(json_line(listed) if as_json else str(table))


def explain(model: str, text: str, as_json: bool) -> None:
    classifier = load(model)
    explanation = classifier.explain(_input(classifier, text, "TEXT"))
    if not as_json:
        click.echo(str(explanation))
        return
    pushes = [{"feature": name, "push": push} for name, push in explanation.pushes().items()]
    ignored = [name for name, _ in explanation.ignored]
    summary = {"label": explanation.label, "scores": explanation.totals()}
    click.echo(json_line({**summary, "pushes": pushes, "ignored": ignored}))
