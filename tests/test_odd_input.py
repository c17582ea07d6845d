"""Odd but ordinary input gives every model a sound answer."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.trainers import TRAINERS

pytestmark = pytest.mark.filterwarnings(
    "ignore::nltkclf.DataWarning", "ignore::nltkclf.ConvergenceWarning"
)

FLOATS = st.sampled_from([0.0, 1.0, 0.1, -2.5, 1e-300, 5e-324, 1e100, -1e99, 1e15 + 0.5, math.nan])
VALUES = st.one_of(
    FLOATS,
    st.sampled_from([True, False, None, 0, 3, 10**20, "", "x", ("x", 1), b"x", frozenset([1])]),
    st.sampled_from([np.float32(0.5), np.int64(3), np.bool_(True), np.str_("x")]),
)
NAMES = st.sampled_from(["a", "b", 1, "1", None, ("a", "b")])
FEATURESETS = st.dictionaries(NAMES, VALUES, max_size=4) | st.dictionaries(
    NAMES, FLOATS, min_size=2
)
LABELS = st.sampled_from(["a", "b", 1, None, ("t",)])


@pytest.mark.parametrize("train", TRAINERS.values(), ids=TRAINERS)
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    examples=st.lists(st.tuples(FEATURESETS, LABELS), min_size=1, max_size=12),
    test=st.lists(FEATURESETS, min_size=1, max_size=3),
)
def test_the_answer_is_sound(train, examples, test):
    try:
        model = train(examples)
        labels = model.classify_many(test)
    except ValueError as error:
        if "cannot be negative" not in str(error):
            raise
        return
    assert set(labels) <= {label for _, label in examples}
    assert not np.isnan(model.score_table(test)).any()
    assert "nan" not in str(model.informative_features()).lower()
    for featureset in test:
        assert not any(map(math.isnan, model.explain(featureset).totals().values()))
        assert model.explain(featureset).label == model.classify(featureset)
        assert str(model.explain(featureset))
        if model.has_probabilities:
            distribution = model.prob_classify(featureset)
            assert sum(map(distribution.prob, model.labels())) == pytest.approx(1)
            assert distribution.max() == model.classify(featureset)
