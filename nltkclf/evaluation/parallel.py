"""Jobs on several cores or machines, with the results and warnings of a serial run."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from nltkclf.core.errors import check_number, warn
from nltkclf.display.progress import progress

Work = Callable[[Sequence[Any]], Iterator[Any]]


def run(work: Work, jobs: Sequence[Any], n_jobs: int | None, description: str) -> list[Any]:
    """The results that ``work(jobs)`` yields, one per job. Workers each take a run of the jobs.

    With ``n_jobs=None``, ``joblib.parallel_config`` decides, and so can hand the work to Dask.
    """
    import joblib

    if n_jobs is not None:
        check_number("n_jobs", n_jobs, whole=True)
    if n_jobs == 0:
        raise ValueError("n_jobs= must be a number of processes, or -1 for one per core; got 0.")
    workers = joblib.effective_n_jobs(n_jobs)
    if workers == 1:
        return list(progress(work(jobs), description, len(jobs)))
    # Each run carries the examples to its worker, so there are few runs.
    count = min(len(jobs), 2 * workers)
    runs = [jobs[at * len(jobs) // count : (at + 1) * len(jobs) // count] for at in range(count)]
    parallel = joblib.Parallel(n_jobs, return_as="generator", batch_size=1, max_nbytes=None)
    results = []
    with progress(None, description, len(jobs)) as bar:
        for done, caught in parallel(joblib.delayed(_run)(work, one, os.getpid()) for one in runs):
            results += done
            bar.update(len(done))
            for message, category in caught:
                warn(message, category)
    return results


def _run(work: Work, jobs: Sequence[Any], parent: int) -> tuple[list[Any], list[Any]]:
    if os.getpid() == parent:  # a thread's warnings reach the user by themselves
        return list(work(jobs)), []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        done = list(work(jobs))
    return done, list(dict.fromkeys((str(one.message), one.category) for one in caught))
