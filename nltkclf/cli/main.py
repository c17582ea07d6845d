"""The commands and their options. The work is imported on use, so that ``--help`` is quick."""

from collections.abc import Callable
from typing import Any

import click

from nltkclf import __version__
from nltkclf.cli.console import Console
from nltkclf.cli.models import MODEL_NAMES

Command = Callable[..., None]
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
seed = click.option("--seed", type=click.IntRange(0), default=0, help="For the random splits.")


def data(command: Command) -> Command:
    """DATA, and the options for a file whose layout is not evident."""
    options = [
        click.argument("data"),
        click.option("--text", multiple=True, metavar="COLUMN", help="A name, or a number from 1."),
        click.option("--label", metavar="COLUMN", help="A name, or a number from 1."),
        click.option("--ignore", multiple=True, metavar="COLUMN", help="Not part of the input."),
        click.option("--skip-bad-rows", is_flag=True, help="Report bad rows, and go on."),
        # Seldom needed, and then the error names them.
        click.option("--attributes", is_flag=True, hidden=True),
        click.option("--header/--no-header", default=None, hidden=True),
        *(
            click.option(f"--{name}", hidden=True)
            for name in ("format", "delimiter", "quote", "decimal", "label-separator")
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.group(cls=Console, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="nltkclf")
def main() -> None:
    """Train, test and compare classifiers.

    DATA is an NLTK corpus (names, weather, movie_reviews...), a file (CSV, TSV, JSON, ARFF,
    fastText), or a folder with a sub-folder for each label. Try: nltkclf compare names
    """


@main.command()
@click.option("-o", "--output", required=True, metavar="MODEL", help="The file to write.")
@click.option(
    "--model",
    type=click.Choice(MODEL_NAMES),
    default="default",
    metavar="NAME",
    help=f"One of: {', '.join(MODEL_NAMES)}.",
)
@click.option("--no-score", is_flag=True, help="Skip the test on held-out examples.")
@data
@seed
@as_json
def train(**options: Any) -> None:
    """Train a model on DATA, score it and save it."""
    from nltkclf.cli import training

    training.train(**options)


@main.command()
@click.argument("model")
@data
@as_json
def test(**options: Any) -> None:
    """Score a saved MODEL on DATA."""
    from nltkclf.cli import using

    using.test(**options)


@main.command()
@click.argument("model")
@click.argument("file", default="-")
@click.option("-p", "--probabilities", is_flag=True, help="Add each label's probability.")
@as_json
def predict(**options: Any) -> None:
    """Label each line of FILE, or of standard input.

    A line is a text or, for a model of a table, a JSON object.
    """
    from nltkclf.cli import using

    using.predict(**options)


@main.command()
@click.option(
    "--model",
    "models",
    type=click.Choice(MODEL_NAMES),
    multiple=True,
    metavar="NAME",
    help=f"Only these, of: {', '.join(MODEL_NAMES)}.",
)
@click.option("--folds", type=click.IntRange(2), help="10, or the corpus's own split.")
@click.option("--report", metavar="FILE.html", help="Also write a page with the details.")
@click.option("--jobs", type=int, help="How many cores to use; -1 for all.")
@data
@seed
@as_json
def compare(**options: Any) -> None:
    """Cross-validate the models on DATA, and rank them."""
    from nltkclf.cli import training

    training.compare_models(**options)


@main.command()
@click.argument("model")
@click.option("-n", "--top", type=click.IntRange(0), default=15, help="How many to list.")
@click.option("--label", help="Only those that speak for this label.")
@as_json
def features(**options: Any) -> None:
    """List a saved MODEL's most informative features."""
    from nltkclf.cli import using

    using.features(**options)


@main.command()
@click.argument("model")
@click.argument("text")
@as_json
def explain(**options: Any) -> None:
    """Show the arithmetic behind MODEL's label for TEXT."""
    from nltkclf.cli import using

    using.explain(**options)


@main.command()
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@click.option(
    "--from", "source", metavar="DIR", help="Install from this folder of corpora or zips."
)
def download(names: tuple[str, ...], source: str | None) -> None:
    """Install NLTK corpora."""
    from nltkclf import corpora
    from nltkclf.cli.console import note

    note(f"Installed {', '.join(names)} in {corpora.download(names, source)}.")
