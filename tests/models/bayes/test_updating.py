import tracemalloc
from functools import partial

import pytest

from nltkclf import (
    BernoulliNaiveBayesClassifier,
    MultinomialNaiveBayesClassifier,
    NaiveBayesClassifier,
    evaluate,
)
from nltkclf.models.bayes import tally
from tests.samples import documents, mixed

pytestmark = pytest.mark.filterwarnings("ignore::nltkclf.DataWarning")


def varied(seed):
    """Parts that differ in labels, names and in which numbers are floats."""
    return [mixed(seed + n, 15, "abcd"[: n + 2], floats=n == seed % 3) for n in range(3)]


def wordy(seed):
    return [documents(seed + n, 15, "abcd"[: n + 2], words=10 + 20 * n) for n in range(3)]


def assert_same(model, expected, examples):
    featuresets = [featureset for featureset, _ in examples]
    assert model.labels() == expected.labels()
    assert model.score_table(featuresets) == pytest.approx(expected.score_table(featuresets))


@pytest.mark.parametrize(
    ("kind", "options", "parts"),
    [
        (NaiveBayesClassifier, {}, varied),
        (NaiveBayesClassifier, {"numeric": True}, varied),
        (NaiveBayesClassifier, {"numeric": False}, varied),
        (MultinomialNaiveBayesClassifier, {"binary": True}, wordy),
        (MultinomialNaiveBayesClassifier, {"complement": True}, wordy),
        (BernoulliNaiveBayesClassifier, {}, wordy),
    ],
)
def test_parts_add_up_to_the_whole(kind, options, parts, monkeypatch):
    monkeypatch.setattr(tally, "_CHUNK", 50)
    train = partial(kind.train, **options)
    for seed in range(12):
        first, second, third = parts(seed)
        everything = first + second + third
        whole = train(everything)
        assert_same(train(first).merge(train(second), train(third)), whole, everything)
        assert_same(kind.train_shards([first, second, third], **options), whole, everything)
        assert_same(train(iter(everything * 4)), train(everything * 4), everything)
        model = train(first)
        model.classify(first[0][0])  # what it remembers must not outlive the update
        model.update(second).update(iter(third)).update([])
        assert_same(model, whole, everything)
        assert model.scores(first[0][0]) == pytest.approx(whole.scores(first[0][0]))


def test_a_failed_update_leaves_the_model_whole():
    model = NaiveBayesClassifier.train(mixed(1))
    before = model.scores({"a": True})
    with pytest.raises(TypeError, match="Example 150 has a string"):
        model.update(iter([*mixed(2, 150), ("text", "pos")]))
    assert model.scores({"a": True}) == before


def test_only_like_models_merge():
    with pytest.raises(ValueError, match="same options"):
        NaiveBayesClassifier.train(mixed(1)).merge(NaiveBayesClassifier.train(mixed(1), alpha=1))


def test_a_stream_is_not_kept(monkeypatch):
    monkeypatch.setattr(tally, "_CHUNK", 5000)

    def peak(rows):
        tracemalloc.start()
        NaiveBayesClassifier.train(({"a": n % 50, "b": n % 7}, n % 3) for n in range(rows))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(40_000) < 1.5 * peak(4_000)


def test_shards_are_counted_on_a_dask_cluster(dask_cluster):
    shards = wordy(0)
    model = MultinomialNaiveBayesClassifier.train_shards(shards, n_jobs=2)
    assert any(worker.state.executed_count for worker in dask_cluster.workers.values())
    everything = [example for shard in shards for example in shard]
    assert_same(model, MultinomialNaiveBayesClassifier.train(everything), everything)


def test_later_examples_count_as_trained_on():
    first, later = documents(0), documents(1)
    train = MultinomialNaiveBayesClassifier.train
    for model in (train(first).update(later), train(first).merge(train(later))):
        assert "was trained on" in evaluate(model, later).warnings[0]
