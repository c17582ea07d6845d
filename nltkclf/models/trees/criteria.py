"""How good a test is. Stumps, trees and boosting all choose by these few formulas.

With ``n`` examples in a branch, ``c`` of which have a given label,

    n x entropy = n log n - sum of c log c over the labels

so every criterion needs only sums over the labels in each branch, which ``Tests`` supplies.
Gain and gain ratio are from Quinlan, "Induction of decision trees" (1986).
"""

import numpy as np

from nltkclf.core.types import Array
from nltkclf.models.trees.search.questions import Tests

# Criteria that count examples tie often. This much of Gini's purity settles it.
_TIE_BREAK = 1e-7
# The agreement of a test that leaves every example alone: below any that can be checked.
_LAST_RESORT = -1.0


def accuracy(tests: Tests) -> Array:
    """The share of examples that have the commonest label of their branch."""
    squares = tests.sum_over_labels(lambda count, _: count * count)
    right = tests.commonest() + _TIE_BREAK * squares / np.maximum(tests.sizes, 1e-9)
    return tests.sum_over_branches(right) / tests.level.sizes[tests.node]


def information_gain(tests: Tests) -> Array:
    """The node's entropy, less the weighted mean of its branches' entropies."""
    level = tests.level
    before = x_log_x(level.sizes) - level.per_node(x_log_x(level.totals))
    after = x_log_x(tests.sizes) - tests.sum_over_labels(lambda count, _: x_log_x(count))
    return (before[tests.node] - tests.sum_over_branches(after)) / level.sizes[tests.node]


def gain_ratio(tests: Tests) -> Array:
    """The gain, divided by the entropy of the branches' sizes.

    A threshold first pays the bits that it takes to name it, or the ratio would favour cutting
    off a sliver (Quinlan, "Improved use of continuous attributes in C4.5", 1996).
    """
    sizes = tests.level.sizes[tests.node]
    gain = information_gain(tests) - np.log2(tests.alternatives()) / sizes
    split = (x_log_x(sizes) - tests.sum_over_branches(x_log_x(tests.sizes))) / sizes
    return gain / np.maximum(split, 1e-9)


def agreement(tests: Tests) -> Array:
    """The rise in the chance that an example shares its label with *another* in its branch.

    In a branch that chance is ``sum of c (c - 1) / n (n - 1)``: Gini's purity without the luck
    of an example agreeing with itself. An example alone in its branch gains nothing, so a
    feature cannot win just by having many values.
    """
    level, n, size = tests.level, tests.sizes, tests.level.sizes[tests.node]
    couples = np.maximum(level.sizes * (level.sizes - 1), 1)
    before = level.per_node(level.totals * (level.totals - 1)) / couples
    squares = tests.sum_over_labels(lambda count, _: count * count)
    agreeing = tests.sum_over_branches(
        (squares - n) / np.maximum(n - 1, 1) + _TIE_BREAK * squares / np.maximum(n, 1)
    )
    in_company = size - tests.sum_over_branches(n == 1)
    rise = (agreeing - in_company * before[tests.node]) / size
    rise[in_company == 0] = _LAST_RESORT
    return rise


def x_log_x(x: Array) -> Array:
    """In bits, and zero at zero."""
    return x * np.log2(np.maximum(x, 1e-300))


CRITERIA = {one.__name__: one for one in (agreement, accuracy, information_gain, gain_ratio)}


def merits(tests: Tests, criterion: str, more_to_ask: bool) -> Array:
    """Each test's merit. One that sends every example the same way has ``-inf``."""
    merit = CRITERIA[criterion](tests)
    merit[tests.branches < 2] = -np.inf
    if more_to_ask and criterion == "agreement":
        # Many branches leave few examples for each next question, so they are discounted.
        wide = np.flatnonzero((tests.branches > 4) & (merit > 0))
        merit[wide] /= np.sqrt(np.log2(tests.branches[wide]) / 2)
    return merit
