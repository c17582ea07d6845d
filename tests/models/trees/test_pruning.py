import random

import numpy as np
import pytest
from scipy.stats import binom

from nltkclf import DecisionTreeClassifier
from nltkclf.models.trees.pruning import pessimistic_errors
from tests.models.trees.tables import noisy, table, truth_table

train = DecisionTreeClassifier.train


@pytest.mark.parametrize(
    "options",
    [{}, {"prune": "pessimistic"}, {"development": noisy(2, 300)}, {"support_cutoff": 200}],
)
def test_each_way_gives_a_smaller_better_tree(options):
    examples, clean = noisy(0, 500), noisy(1, 500, noise=0)
    whole, small = train(examples, prune=None), train(examples, **options)
    assert small.size() < whole.size() / 3
    assert small.error(clean) < whole.error(clean) / 2


def test_a_small_table_keeps_rules_that_rest_on_few_examples():
    parity = truth_table(lambda *bits: sum(bits) % 2, "pqrstu")
    assert train(parity).error(parity) == 0
    assert train(parity, prune="leave_one_out").size() == 1


def test_a_small_table_loses_the_questions_that_chase_one_stray_example():
    examples = truth_table(lambda p, *others: p or all(others), "pqrstu")
    assert train(examples, prune=None).depth() == 6
    assert train(examples).depth() == 1


def test_the_pessimistic_rate_makes_the_errors_seen_unlikely():
    examples, errors = np.array([16, 40, 7]), np.array([1, 13, 3])
    rate = pessimistic_errors(examples, errors, 0.1) / examples
    assert binom.cdf(errors, examples, rate) == pytest.approx(0.1)


def test_quinlans_example_is_pruned():
    votes = [({"spending": "n"}, "d")] * 6 + [({"spending": "y"}, "d")] * 9
    votes.append(({"spending": "u"}, "r"))
    assert train(votes, prune="pessimistic").size() == 1
    assert train(votes, prune="pessimistic", confidence=0.9).size() == 4


def fewest_errors(tree, examples, depth=0):
    """Of any pruning, by recursion over the examples' paths."""
    paths = [tree.path(featureset) for featureset, _ in examples]
    as_leaf = sum(label != paths[0][depth].label for _, label in examples)
    parts, errors = {}, 0
    for example, path in zip(examples, paths):
        if len(path) > depth + 1:
            parts.setdefault(path[depth + 1].condition, []).append(example)
        else:
            errors += example[1] != path[depth].label
    return min(as_leaf, errors + sum(fewest_errors(tree, p, depth + 1) for p in parts.values()))


@pytest.mark.parametrize("seed", range(5))
def test_a_development_set_gets_the_best_pruning(seed):
    examples = table(seed, 90)
    tree, development = train(examples[:60], prune=None), examples[60:]
    size = tree.size()
    assert tree.pruned(development).error(development) == fewest_errors(tree, development) / 30
    assert tree.size() == size


@pytest.mark.parametrize("criterion", ["agreement", "gain_ratio", "accuracy", "information_gain"])
def test_stray_examples_do_not_hide_what_comes_after_them(criterion):
    strays = [({f"stray{n}": True}, f"label{n}") for n in range(12)]
    examples = noisy(0, 100, noise=0)
    assert train(strays + examples, criterion=criterion).error(examples) == 0


def test_a_wide_split_that_helps_a_rare_label_survives():
    examples = [({"word": n}, "name" if n % 10 == 0 else "other") for n in range(300)] * 2
    random.Random(0).shuffle(examples)
    assert train(examples).error(examples) == 0
