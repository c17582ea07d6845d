"""Timing rivals in turns."""

import gc
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass, field


def timed(job, collect=True):
    """The processor seconds that ``job()`` takes, and its result."""
    if collect:
        gc.collect()
    start = time.process_time()
    result = job()
    return time.process_time() - start, result


def race(jobs, rounds=3, patience=1.0):
    """Each job's best time, and its last result. One slower than ``patience`` runs only once."""
    seconds, results = {}, {}
    for _ in range(rounds):
        for name, job in jobs.items():
            if seconds.get(name, 0) <= patience:
                taken, results[name] = timed(job)
                seconds[name] = min(taken, seconds.get(name, taken))
    return seconds, results


@dataclass
class Contest:
    """One of our trainers against its peers, each of which runs on the workloads listed for it."""

    model: str
    ours: Callable
    peers: dict[str, tuple[Callable, tuple[str, ...]]]
    # (peer, workload) pairs that take over 20 seconds, and so run only with --full
    slow: set[tuple[str, str]] = field(default_factory=set)


@dataclass
class Measurement:
    """A job outside the contests: our figure beside a peer's, in seconds unless ``unit`` says."""

    job: str
    ours: float
    peer: str
    theirs: float
    note: str = ""
    unit: str = "s"


def peak_megabytes(job):
    """The most memory that ``job()`` adds at any moment, in Python objects and arrays."""
    gc.collect()
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def versus(job, ours, peers, note="", rounds=3):
    """``ours()`` against the fastest of ``peers``, a dict of jobs."""
    seconds, _ = race({**peers, "ours": ours}, rounds, patience=2)
    own = seconds.pop("ours")
    fastest = min(seconds, key=seconds.get)
    return Measurement(job, own, fastest, seconds[fastest], note)
