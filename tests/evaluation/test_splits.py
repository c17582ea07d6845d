import random
from collections import Counter

import numpy as np
import pytest

from nltkclf import Dataset, Example, corpora
from nltkclf.evaluation import fold_ids, split
from tests.samples import documents


def numbered(labels):
    return list(enumerate(labels))


@pytest.mark.parametrize(
    ("options", "sizes"),
    [({}, [80, 20]), ({"test": 1}, [99, 1]), ({"test": 10, "dev": 0.25}, [65, 25, 10])],
)
def test_parts_have_their_sizes_and_every_example_once(options, sizes):
    examples = numbered("a" * 80 + "b" * 20)
    parts = split(iter(examples), **options)
    assert list(map(len, parts)) == sizes
    assert sorted(example for part in parts for example in part) == examples
    for part in parts:
        assert abs(sum(label == "b" for _, label in part) - len(part) / 5) <= 1


def test_the_seed_alone_decides():
    examples = numbered("ab" * 20)
    state = random.getstate()
    assert split(examples, seed=1) == split(examples, seed=1) != split(examples, seed=2)
    assert random.getstate() == state


def test_sorted_data_comes_back_shuffled():
    train, _ = split(numbered("a" * 50 + "b" * 50))
    assert {label for _, label in train[:20]} == {"a", "b"}


def test_contiguous_parts_keep_the_order():
    examples = numbered("aaaaabbbbb")
    assert split(examples, 2, 3, contiguous=True) == (examples[:5], examples[5:8], examples[8:])
    assert fold_ids(examples, 3, contiguous=True) == [0] * 4 + [1] * 3 + [2] * 3


def test_stratifying_can_be_turned_off():
    examples = numbered("ab" * 20)
    tests = (split(examples, seed=seed, stratified=False)[1] for seed in range(10))
    assert len({sum(label == "a" for _, label in test) for test in tests}) > 1


def test_a_dataset_is_cut_into_datasets():
    assert all(isinstance(part, Dataset) for part in split(Dataset(documents(0))))


@pytest.mark.parametrize("seed", range(10))
def test_folds_share_out_every_label_however_rare(seed):
    rng = random.Random(seed)
    labels = [int(rng.paretovariate(0.8)) for _ in range(rng.randint(7, 200))]
    folds = fold_ids(numbered(labels), 7, seed)
    assert np.ptp(np.bincount(folds, minlength=7)) <= 1
    counts = Counter(zip(labels, folds))
    assert all(np.ptp([counts[label, fold] for fold in range(7)]) <= 1 for label in set(labels))


@pytest.mark.parametrize("contiguous", [False, True])
def test_groups_stay_whole_and_no_part_is_empty(contiguous):
    rng = random.Random(0)
    for seed in range(150):
        sizes = [rng.choice([1, 1, 2, 3, 40]) for _ in range(rng.randint(3, 9))] + [3]
        groups = [group for group, size in enumerate(sizes) for _ in range(size)]
        examples = [(group, rng.choice("abc")) for group in groups]
        count, options = rng.randint(2, len(sizes)), {"groups": groups, "contiguous": contiguous}
        folds = fold_ids(examples, count, seed, **options)
        assert len(set(zip(groups, folds))) == len(sizes)
        assert len(set(folds)) == count
        parts = [{g for g, _ in part} for part in split(examples, 0.1, 0.1, seed=seed, **options)]
        assert all(parts)
        assert sum(map(len, parts)) == len(sizes)


def test_grouped_parts_are_still_stratified():
    examples = [(row // 4, "a" if row < 320 else "b") for row in range(400)]
    _, test = split(examples, groups=lambda example: example[0])
    assert Counter(label for _, label in test) == {"a": 64, "b": 16}


def test_a_name_in_both_lists_stays_on_one_side():
    def shared(**options):
        train, test = split(corpora.names(), **options)
        return {name for name, _ in train} & {name for name, _ in test}

    assert shared()
    assert not shared(groups=lambda example: example[0])


def test_groups_and_folds_come_in_three_forms():
    examples = [Example(row, row % 2, info={"doc": f"d{row // 3}"}) for row in range(12)]
    docs = [example.info["doc"] for example in examples]
    for source in ("doc", docs, np.array(docs), lambda example: example.info["doc"]):
        assert fold_ids(examples, source) == docs
        assert fold_ids(examples, 2, groups=source) == fold_ids(examples, 2, groups=docs)
    assert fold_ids(examples, "leave-one-out") == list(range(12))
    assert fold_ids(examples, "leave-one-out", groups="doc") == [row // 3 for row in range(12)]


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (fold_ids, {}, "10 folds need at least 10 examples, but there are only 4"),
        (fold_ids, {"folds": 1}, "at least 2"),
        (fold_ids, {"folds": 0.5}, "whole number"),
        (fold_ids, {"folds": [0, 1]}, "2 values, but there are 4 examples"),
        (fold_ids, {"folds": [0] * 4}, "at least two folds"),
        (fold_ids, {"folds": "loo"}, "leave-one-out"),
        (fold_ids, {"folds": 3, "groups": [1, 1, 2, 2]}, "at least 3 groups"),
        (fold_ids, {"folds": [0, 1, 0, 1], "groups": [1, 1, 2, 2]}, "different folds"),
        (split, {"groups": "doc"}, "example 0 has no info"),
        (split, {"groups": [[1]] * 4}, "unhashable"),
        (split, {"groups": [1, 2, 3, float("nan")]}, "NaN"),
        (split, {"test": 0.5, "dev": 2}, "none of the 4 examples is left"),
        (split, {"test": 20.0}, "at most 1"),
        (split, {"seed": None}, "seed="),
    ],
)
def test_impossible_requests_are_explained(function, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        function(numbered("abab"), **options)
