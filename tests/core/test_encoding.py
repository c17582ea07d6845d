from collections import Counter, OrderedDict
from types import MappingProxyType

import numpy as np
import pytest
from nltk import FreqDist

from nltkclf import Dataset
from nltkclf.core import lookup, walk
from nltkclf.core.encoder import encode
from nltkclf.core.lookup import Lookup
from nltkclf.core.readings import read, read_amounts
from tests.samples import mixed

SEEDS = range(60)


def decoded(encoded):
    """The featuresets back from the matrix."""
    encoded = encoded.explicit()
    vocabulary, matrix = encoded.vocabulary, encoded.matrix
    rows = []
    for start, stop in zip(matrix.indptr, matrix.indptr[1:]):
        row = {}
        for column, amount in zip(matrix.indices[start:stop], matrix.data[start:stop]):
            name, value = vocabulary.feature(column)
            assert name not in row
            row[name] = amount if vocabulary.is_quantity[column] else value
        rows.append(row)
    return rows


def columns(encoded):
    vocabulary = encoded.vocabulary
    return {
        (vocabulary.feature(at), vocabulary.is_quantity[at], encoded.implied[at])
        for at in range(len(vocabulary))
    }


def without_nan(rows):
    return [{name: value for name, value in row.items() if value == value} for row in rows]


@pytest.mark.parametrize("floats", [False, True])
@pytest.mark.parametrize("numeric", [None, True, False, ["a", 7]])
def test_no_reading_loses_anything(floats, numeric):
    for seed in SEEDS:
        rows = [row for row, _ in mixed(seed, floats=floats)]
        assert decoded(read(encode(rows), numeric)) == without_nan(rows)


@pytest.mark.parametrize("floats", [False, True])
def test_a_subset_is_encoded_as_if_alone(floats):
    for seed in SEEDS:
        examples = mixed(seed, floats=floats)
        part, alone = Dataset(examples)[3:9][::2], Dataset(examples[3:9:2])
        assert columns(part.encoded) == columns(alone.encoded)
        assert set(part.encoded.vocabulary.names) == set(alone.encoded.vocabulary.names)
        assert decoded(part.encoded) == decoded(alone.encoded)
        assert part.labels == alone.labels
        assert list(part) == examples[3:9:2]


@pytest.mark.parametrize("numeric", [None, True, False])
@pytest.mark.parametrize("largest_table", [0, 1000])
def test_every_way_to_look_up_a_feature_agrees(numeric, largest_table, monkeypatch):
    monkeypatch.setattr(lookup, "_LARGEST_TABLE", largest_table)
    for seed in SEEDS:
        vocabulary = read(Dataset(mixed(seed, 6, floats=seed % 2)).encoded, numeric).vocabulary
        test = Dataset(mixed(seed + 1000, floats=seed % 4 > 1))
        expected = np.zeros((len(test), vocabulary.slots))
        for row, featureset in enumerate(test.featuresets):
            for slot, amount in (
                Lookup(vocabulary).find(*feature) for feature in featureset.items()
            ):
                if slot >= 0:
                    expected[row, slot] = amount
        for featuresets in (test.featuresets, list(test.featuresets)):
            assert (
                Lookup(vocabulary).matrix(featuresets, vocabulary.slots).toarray() == expected
            ).all()


def test_counts_include_implied_columns():
    for seed in SEEDS:
        data = Dataset(mixed(seed))
        vocabulary, counts = data.encoded.vocabulary, data.encoded.counts(data.targets).tocoo()
        found = {
            (vocabulary.feature(column), data.labels[label]): count
            for column, label, count in zip(counts.row, counts.col, counts.data)
        }
        assert found == Counter((feature, label) for row, label in data for feature in row.items())


def test_amounts_drop_zeros_and_keep_categories():
    rows = [{"a": True, "b": False, "c": "x", "d": 0.0}, {"a": 3, "b": False, "c": 0.5, "d": 0}]
    encoded = read_amounts(encode(rows))
    assert decoded(encoded) == [{"a": 1, "c": "x"}, {"a": 3, "c": 0.5}]
    assert encoded.vocabulary.names == ["a", "c"]


def test_counters_hold_quantities_and_dicts_hold_categories():
    assert read(encode([Counter(a=2)]), None).vocabulary.is_quantity.all()
    assert not read(encode([{"a": 2}]), None).vocabulary.is_quantity.any()


def test_booleans_and_integers_come_back_as_given():
    for extra in ({}, {"word": "x"}):
        rows = decoded(encode([{"flag": True, "count": 1, **extra}, {"flag": False, "count": 0}]))
        assert [type(row[name]) for row in rows for name in ("flag", "count")] == [bool, int] * 2


@pytest.mark.parametrize("kind", [FreqDist, OrderedDict, MappingProxyType])
def test_any_mapping_is_a_featureset(kind):
    assert decoded(encode([kind({"rare": 1, "common": 5})])) == [{"rare": 1, "common": 5}]


def test_runs_of_different_shapes_join_up(monkeypatch):
    monkeypatch.setattr(walk, "_RUN", 20)
    rows = [row for seed in range(30) for row, _ in mixed(seed, 20, floats=seed % 2)] + [{}] * 30
    assert decoded(encode(rows)) == without_nan(rows)


def test_a_generator_may_reuse_one_dict():
    def examples():
        row = {}
        for value in "xy":
            row["a"] = value
            yield row, value

    assert decoded(Dataset(examples()).encoded) == [{"a": "x"}, {"a": "y"}]
