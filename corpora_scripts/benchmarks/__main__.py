"""Time nltkclf beside NLTK and scikit-learn: python -m corpora_scripts.benchmarks

Each family's file lists its ``CONTESTS``, and may yield other ``measurements(full)``.
"""

import gc
import warnings
from importlib import import_module

import click
from threadpoolctl import threadpool_limits

from corpora_scripts.benchmarks import contests, workloads
from nltkclf.display.blocks import Table

FAMILIES = ("bayes", "trees", "linear", "experiments", "text", "interfaces", "growth")


@click.command()
@click.option("--family", "families", multiple=True, type=click.Choice(FAMILIES))
@click.option("--workload", "chosen", multiple=True, type=click.Choice(workloads.EVERY))
@click.option("--model", default="", help="Only models whose name contains this.")
@click.option("--full", is_flag=True, help="Include the peers that take minutes.")
@click.option("--only", type=click.Choice(["contests", "measurements"]))
def main(families, chosen, model, full, only):
    """Ratios above 1 mean that nltkclf is faster. Rows appear on standard error as they finish."""
    warnings.filterwarnings("ignore", module="sklearn")
    modules = [import_module(f"{__package__}.{family}") for family in families or FAMILIES]
    with threadpool_limits(1):
        if only != "measurements":
            entered = [c for module in modules for c in getattr(module, "CONTESTS", [])]
            show_contests([c for c in entered if model in c.model], chosen or workloads.EVERY, full)
        if only == "measurements" or not (only or chosen or model):
            show_measurements(modules, full)


def show_contests(entered, chosen, full):
    if not entered:
        return
    rows = {contest.model: [] for contest in entered}
    for workload in chosen:
        train, test = workloads.split(workload)
        gc.freeze()  # or every collection would walk the workload
        for contest in entered:
            if row := contests.run(contest, workload, train, test, full):
                rows[contest.model].append(row)
                click.echo(" | ".join(row), err=True)
        gc.unfreeze()
    every_row = [row for model_rows in rows.values() for row in model_rows]
    click.echo(Table(contests.HEADER, every_row, "<<>>>>>>>><").text() + "\n")


def show_measurements(modules, full):
    rows = []
    for module in modules:
        for one in module.measurements(full) if hasattr(module, "measurements") else []:
            ours, theirs = (f"{figure:.3g} {one.unit}" for figure in (one.ours, one.theirs))
            rows.append(
                [one.job, ours, one.peer, theirs, f"{one.theirs / one.ours:.1f}x", one.note]
            )
            click.echo(" | ".join(rows[-1]), err=True)
    click.echo(Table(["job", "nltkclf", "against", "", "ratio", "note"], rows, "<><>><").text())


if __name__ == "__main__":
    main()
