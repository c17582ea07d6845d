"""The commands that train: ``train`` and ``compare``."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from nltkclf.cli.console import json_line, note
from nltkclf.cli.report import report_page
from nltkclf.cli.task import Task, check_output
from nltkclf.core.types import Trainer
from nltkclf.display.text import printable
from nltkclf.evaluation import Evaluation, compare, cross_validate, evaluate, split
from nltkclf.storage import save

# With fewer examples, one held-out fifth is too small to trust, and five folds are cheap.
_ENOUGH_TO_HOLD_OUT = 1500


def train(
    data: str, output: str, model: str, no_score: bool, seed: int, as_json: bool, **reading: Any
) -> None:
    check_output(output, "a model", b"model.json")
    task = Task.read(data, **reading)
    trainer = task.trainer(model)
    classifier = trainer(task.train)
    save(classifier, output)
    note(f"Saved {output}: {len(classifier.labels()):,} labels, from {len(task.train):,} examples.")
    method, result = (None, None) if no_score else _score(task, trainer, classifier, seed)
    if as_json:
        trained = {"model": output, "examples": len(task.train), "labels": classifier.labels()}
        click.echo(json_line({**trained, "method": method, "score": result and result.to_dict()}))
    elif method:
        click.echo(printable(method))
        for block in result.summary() if result else []:
            click.echo(block.text())


def _score(
    task: Task, trainer: Trainer, classifier: Any, seed: int
) -> tuple[str, Evaluation | None]:
    """How well such a model does on examples that it has not seen."""
    if task.test:
        return "Tested on the corpus's own test set.", evaluate(classifier, task.test)
    distinct = len(set(task.groups or range(len(task.train))))
    if distinct < 10:
        return "Not scored: that takes ten different examples.", None
    if distinct < _ENOUGH_TO_HOLD_OUT:
        result = cross_validate(trainer, task.train, 5, seed, groups=task.groups)
        return "Scored by five-fold cross-validation.", result
    most, held_out = split(task.train, test=0.2, seed=seed, groups=task.groups)
    method = "Scored by training a second model without a fifth of the examples."
    return method, evaluate(trainer(most), held_out)


def compare_models(
    data: str,
    models: tuple[str, ...],
    folds: int | None,
    report: str | None,
    jobs: int | None,
    seed: int,
    as_json: bool,
    **reading: Any,
) -> None:
    if report:
        check_output(report, "a page", b"<!doctype html")
    task = Task.read(data, **reading)
    if folds:
        task = Task(task.train + task.test, [])
    baseline = [] if task.is_multi_label else ["majority"]
    names = [*models, *baseline] if models else task.model_names()
    trainers: dict[str, Any] = {
        name: task.trainer(name)
        if name == "default"
        else (task.featureset_trainer(name), task.featuresets)
        for name in names
    }
    if task.test:
        plan: dict[str, Any] = {"test": len(task.test), "contiguous": True}
    elif "fold" in task.train[0].info and not folds and not Path(data).exists():
        plan = {"folds": "fold"}
    else:
        plan = {"folds": folds or 10, "groups": task.groups}
    comparison = compare(trainers, task.train + task.test, seed=seed, n_jobs=jobs, **plan)

    # Naive Bayes' ratios are the easiest to read, once the flukes of rare features are left out.
    shown, least = "naive-bayes" if "naive-bayes" in names else names[0], len(task.train) // 100
    if shown == "default":
        model = task.trainer(shown)(task.train)
    else:
        model = task.featureset_trainer(shown)(task.featuresets[: len(task.train)])
    informative = model.informative_features(min_count=least)
    if as_json:
        listed = {"model": shown, "features": list(map(asdict, informative))}
        click.echo(json_line({**comparison.to_dict(), "informative": listed}))
    else:
        among = f", among features seen {least:,} times or more" if least > 1 else ""
        click.echo(f"{comparison}\n\nFrom {shown}{among}:\n{informative}")
    if report:
        best = task.trainer(comparison.best)(task.train)
        page = report_page(comparison, best, f"Classifiers compared on {Path(data).name}")
        Path(report).expanduser().write_text(page, encoding="utf-8")
        note(f"Wrote {report}.")
