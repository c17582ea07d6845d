"""What every test and doctest shares: corpora that may be missing, and no network."""

import os
import socket

import joblib
import nltk
import pytest


def is_installed(corpus):
    for resource in (f"corpora/{corpus}", f"corpora/{corpus}.zip"):
        try:
            nltk.data.find(resource)
        except LookupError:
            continue
        return True
    return False


def pytest_runtest_setup(item):
    needed = [name for mark in item.iter_markers("corpus") for name in mark.args]
    missing = " ".join(name for name in needed if not is_installed(name))
    if missing:
        stop = pytest.fail if os.environ.get("NLTKCLF_REQUIRE_CORPORA") else pytest.skip
        stop(f"needs a corpus: nltkclf download {missing}")


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    resolve = socket.getaddrinfo

    def loopback_only(host, *args, **kwargs):
        assert host in ("127.0.0.1", "localhost", "::1"), f"a test reached for {host}"
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)


@pytest.fixture
def dask_cluster():
    """Two workers on loopback, as joblib's backend."""
    distributed = pytest.importorskip("distributed")
    # Even with no dashboard each node serves a status page, in older Dask on every interface.
    loopback = {
        "host": "127.0.0.1",
        "protocol": "tcp://",
        "dashboard_address": None,
        "worker_dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    }
    with (
        distributed.LocalCluster(n_workers=2, processes=False, **loopback) as cluster,
        distributed.Client(cluster),
        joblib.parallel_config(backend="dask"),
    ):
        yield cluster
