import os

import pytest

from nltkclf import DataWarning, NaiveBayesClassifier
from nltkclf import evaluation as ev
from tests.evaluation.canned import Spy
from tests.samples import documents

BAYES = NaiveBayesClassifier.train


def experiments(**options):
    examples = documents(0, length=3, words=10)
    trainers = {"all": lambda train: BAYES(train), "few": ev.select_features(BAYES, 3)}
    return [
        ev.cross_validate(BAYES, examples, 5, **options).to_dict(),
        [one.predictions for one in ev.compare(trainers, examples, 3, **options).values()],
        ev.tune(BAYES, examples, {"alpha": [1, 9]}, 2, **options).to_dict(),
        ev.learning_curve(BAYES, examples, [6, 20], 2, **options).to_dict(),
        ev.domain_table(BAYES, examples, [0] * 20 + [1] * 20, 2, **options).to_dict(),
        ev.ablate(BAYES, examples, {"one": ["w1"]}, 2, **options).scores,
    ]


def process_reporter(examples):
    return Spy()([(None, os.getpid())])


def test_other_processes_give_the_serial_results_and_warnings():
    assert experiments(n_jobs=2) == experiments()
    assert (
        os.getpid() not in ev.cross_validate(process_reporter, documents(0), n_jobs=2).predictions
    )
    with pytest.warns(DataWarning, match="training example has one label"):
        ev.cross_validate(BAYES, documents(0), [0, 1] * 20, n_jobs=2)


def test_a_dask_cluster_gives_the_serial_results(request):
    serial = experiments()
    cluster = request.getfixturevalue("dask_cluster")
    assert experiments() == serial
    assert all(worker.state.executed_count for worker in cluster.workers.values())


@pytest.mark.parametrize("n_jobs", [0, 1.5, "all"])
def test_a_bad_number_of_jobs_is_refused(n_jobs):
    with pytest.raises((TypeError, ValueError), match="n_jobs="):
        ev.cross_validate(BAYES, documents(0), n_jobs=n_jobs)
