"""The vectorised search against the literal algorithm, on random tables."""

import random
from collections import Counter

import pytest

from nltkclf import DecisionStumpClassifier, DecisionTreeClassifier
from tests import samples
from tests.models.trees import literal
from tests.models.trees.tables import table

CRITERIA = ["agreement", "accuracy", "information_gain", "gain_ratio"]


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_tree_is_the_recursive_one(criterion, binary):
    for seed in range(10):
        examples = table(seed)
        tree = DecisionTreeClassifier.train(examples, binary=binary, criterion=criterion)
        paths = {id(example): tree.path(example[0]) for example in examples}

        def as_the_tree_did(tied, depth, paths=paths):
            for parts in tied:
                ways = [{paths[id(one)][depth + 1].condition for one in part} for part in parts]
                if sum(map(len, ways)) == len(set.union(*ways)) == len(parts):
                    return parts
            pytest.fail("The tree did not make one of the best tests.")

        kinds = literal.kinds_of(examples)
        leaves = literal.grow(examples, criterion, binary, kinds, as_the_tree_did)
        assert tree.leaf_count() == len(leaves)
        for leaf in leaves:
            counts = Counter(label for _, label in leaf)
            assert paths[id(leaf[0])][-1].counts == counts
            assert counts[tree.classify(leaf[0][0])] == max(counts.values())


@pytest.mark.parametrize("criterion", CRITERIA)
def test_every_rival_has_its_features_best_merit(criterion):
    for seed in range(15):
        examples, best = table(seed), {}
        for merit, name, _ in literal.splits(
            examples, criterion, False, literal.kinds_of(examples)
        ):
            best[name] = max(merit, best.get(name, merit))
        stump = DecisionStumpClassifier.train(examples, criterion=criterion)
        rivals = stump.informative_features(None)
        assert {one.name: one.strength for one in rivals} == pytest.approx(best, abs=1e-6)
        assert rivals[0].stump == stump.stump
        assert all(one.stump.counts == Counter(y for _, y in examples) for one in rivals)


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("numeric", [None, True, False])
def test_classifying_sends_examples_where_training_did(numeric, binary):
    for seed in range(12):
        examples = samples.mixed(seed, floats=seed % 2)
        tree = DecisionTreeClassifier.train(examples, binary=binary, numeric=numeric)
        arrived, expected = {}, {}
        for featureset, label in examples:
            path = tree.path(featureset)
            way = tuple(branch.condition for branch in path[1:])
            assert all(condition.holds(featureset) for condition in way)
            arrived.setdefault(way, Counter())[label] += 1
            expected[way] = path[-1].counts
        assert arrived == expected


@pytest.mark.parametrize("binary", [False, True])
def test_the_order_of_keys_and_examples_does_not_matter(binary):
    for seed in range(10):
        examples, rng = table(seed), random.Random(seed)
        shuffled = [
            (type(one)(dict(rng.sample(list(one.items()), len(one)))), label)
            for one, label in rng.sample(examples, len(examples))
        ]
        one, other = (DecisionTreeClassifier.train(e, binary=binary) for e in (examples, shuffled))
        assert one.pseudocode(depth=None) == other.pseudocode(depth=None)
        assert one.most_informative_features() == other.most_informative_features()


@pytest.mark.parametrize("binary", [False, True])
def test_a_sparse_product_counts_as_sorting_does(binary, monkeypatch):
    def trees():
        grown = (DecisionTreeClassifier.train(table(seed, 60), binary=binary) for seed in range(6))
        return [tree.diagram(None, None).text() for tree in grown]

    by_sorting = trees()
    monkeypatch.setattr("nltkclf.models.trees.search.level._MANY_ENTRIES", 0)
    assert trees() == by_sorting
