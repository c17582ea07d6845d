"""The only classes and functions that a model file may name.

A name here is part of the format: when its class moves, change the module and keep the name.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "core.vocabulary": "Vocabulary Marker",
    "core.scorer": "LinearScorer",
    "models.majority": "MajorityClassifier",
    "models.binning": "BinnedClassifier Bins",
    "models.bayes.tally": "Tally",
    "models.bayes.gaussian": "Moments",
    "models.bayes.mixture": "Iteration",
    "models.bayes.categorical": "NaiveBayesClassifier",
    "models.bayes.multinomial": "MultinomialNaiveBayesClassifier",
    "models.bayes.bernoulli": "BernoulliNaiveBayesClassifier",
    "models.bayes.positive": "PositiveNaiveBayesClassifier",
    "models.bayes.em": "EMNaiveBayesClassifier",
    "models.trees.trained.conditions": "Condition",
    "models.trees.trained.nodes": "Nodes",
    "models.trees.showing.records": "Branch Stump Step Steps",
    "models.trees.showing.rivals": "Rivals",
    "models.trees.stump": "DecisionStumpClassifier",
    "models.trees.tree": "DecisionTreeClassifier",
    "models.trees.boosting": "BoostedStumpsClassifier",
    "models.rules": "RuleClassifier Rule",
    "models.linear.lexicon": "LexiconClassifier",
    "models.linear.perceptron": "PerceptronClassifier",
    "models.linear.updates": "Updates Update Change",
    "models.linear.maxent": "MaxentClassifier",
    "models.linear.svm": "SVMClassifier",
    "models.linear.nbsvm": "NBSVMClassifier",
    "models.linear.scaling": "Scaling ScaledScorer",
    "models.neural.classifier": "NeuralNetClassifier SharedRows",
    "models.neural.training": "History Epoch",
    "models.combined.vote": "VoteClassifier",
    "models.combined.calibration": "CalibratedClassifier CalibratedMultiLabel",
    "models.combined.one_vs_rest": "OneVsRestClassifier TfidfOneVsRest",
    "models.combined.temperature": "Curve",
    "models.tfidf.term_weights": "TermWeights",
    "models.tfidf.scorer": "TfidfScorer FeatureCounts",
    "text.extractors": (
        "bag_of_words presence word_ngrams char_ngrams name_features ContainsWords"
    ),
    "text.tokens": "tokenize",
    "text.preprocessing": "Preprocessor",
    "text.ngrams": "NgramIndex",
    "text.counting": "NgramCounts",
    "text.pipeline": "NgramClassifier NgramOneVsRest NgramFeatures OnTokens",
    "text.classifier": "TextClassifier MultiLabelTextClassifier",
}
_MODULE_OF = {name: module for module, names in _HOMES.items() for name in names.split()}


def find(name: str) -> Any:
    """The class or function that is saved under ``name``."""
    return getattr(import_module(f"nltkclf.{_MODULE_OF[name]}"), name)


def saved_name(thing: Any) -> str | None:
    """The name under which a class or function is saved, if it is one of ours."""
    name = getattr(thing, "__name__", None)
    return name if name in _MODULE_OF and find(name) is thing else None
