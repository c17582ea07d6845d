from collections import Counter

import nltk
import numpy as np
import pytest

import nltkclf
from nltkclf import MajorityClassifier, NaiveBayesClassifier, SVMClassifier, VoteClassifier
from tests.samples import documents

LABELS = ("a", "b", "c")
TRAIN, TEST = (
    [(dict.fromkeys(x, True), y) for x, y in documents(s, 40, LABELS, length=3)] for s in (0, 1)
)
INPUTS = [featureset for featureset, _ in TEST]


def always(label):
    return MajorityClassifier([label], np.ones(1))


def test_a_hard_vote_counts_the_members_choices():
    trainers = [
        nltk.NaiveBayesClassifier.train,
        nltk.DecisionTreeClassifier.train,
        SVMClassifier.train,
    ]
    vote = VoteClassifier.train(iter(TRAIN), trainers)
    for featureset, label in zip(INPUTS, vote.classify_many(INPUTS)):
        votes = Counter(member.classify(featureset) for member in vote.classifiers)
        assert label == vote.classify(featureset) == max(votes, key=lambda x: (votes[x], x))
        assert vote.confidence(featureset) == pytest.approx(votes[label] / 3)
        assert vote.explain(featureset).totals() == pytest.approx({x: votes[x] / 3 for x in LABELS})


def test_a_soft_vote_is_the_weighted_mean_over_all_members_labels():
    first = nltk.NaiveBayesClassifier.train(TRAIN)
    second = NaiveBayesClassifier.train([(x, "d" if y == "a" else y) for x, y in TRAIN[::-1]])
    vote = VoteClassifier(first, second, voting="soft", weights=[3, 1])
    expected = [
        [
            0.75 * first.prob_classify(x).prob(y) + 0.25 * second.prob_classify(x).prob(y)
            for y in "abcd"
        ]
        for x in INPUTS
    ]
    assert vote.probability_table(INPUTS) == pytest.approx(np.array(expected))
    assert vote.prob_classify(INPUTS[0]).prob("d") == pytest.approx(expected[0][3])


def test_ties_and_weights():
    assert VoteClassifier([always("b"), always("a")]).classify({}) == "b"
    assert VoteClassifier(always("b"), always("a"), weights=[1, 2]).classify({}) == "a"


def test_members_share_one_encoding():
    given = []
    VoteClassifier.train(TRAIN, [lambda data: given.append(data) or always("a")] * 2)
    assert isinstance(given[0], nltkclf.Dataset)
    assert given[0] is given[1]


def test_informative_features_follow_the_members_ranks():
    member = NaiveBayesClassifier.train(TRAIN)
    vote = VoteClassifier(member, nltk.NaiveBayesClassifier.train(TRAIN))
    assert vote.most_informative_features(5) == member.most_informative_features(5)


def test_bad_members_and_options():
    for arguments, options, message in [
        ([], {}, "at least one member"),
        ([NaiveBayesClassifier], {}, "Member 0 must be a trained classifier"),
        ([SVMClassifier.train(TRAIN)], {"voting": "soft"}, "calibrate"),
        ([nltk.DecisionTreeClassifier.train(TRAIN)], {"voting": "soft"}, "calibrate"),
        ([nltkclf.OneVsRestClassifier.train(TRAIN)], {}, "sets of labels"),
        ([always("a")], {"weights": [1, 2]}, "each of 1 members"),
        ([always("a")], {"weights": [-1]}, "above 0"),
        ([always("a")], {"voting": "loud"}, "'hard', 'soft'"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            VoteClassifier(*arguments, **options)
