"""Classifiers that plug into NLTK.

>>> from nltkclf import NaiveBayesClassifier, corpora
>>> classifier = NaiveBayesClassifier.train(corpora.weather(), alpha=0)
>>> day = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": True}
>>> classifier.classify(day)
'no'
>>> round(classifier.prob_classify(day).prob("no"), 4)
0.7954
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_HOMES = {
    "core.dataset": "Dataset",
    "core.example": "Example",
    "core.errors": "DataWarning ConvergenceWarning",
    "models.majority": "MajorityClassifier",
    "models.bayes.categorical": "NaiveBayesClassifier",
    "models.bayes.multinomial": "MultinomialNaiveBayesClassifier",
    "models.bayes.bernoulli": "BernoulliNaiveBayesClassifier",
    "models.bayes.positive": "PositiveNaiveBayesClassifier",
    "models.bayes.em": "EMNaiveBayesClassifier",
    "models.trees.stump": "DecisionStumpClassifier",
    "models.trees.tree": "DecisionTreeClassifier",
    "models.trees.boosting": "BoostedStumpsClassifier",
    "models.binning": "BinnedClassifier Bins binned",
    "models.rules": "RuleClassifier Rule",
    "models.linear.lexicon": "LexiconClassifier",
    "models.linear.perceptron": "PerceptronClassifier",
    "models.linear.maxent": "MaxentClassifier",
    "models.linear.svm": "SVMClassifier",
    "models.linear.nbsvm": "NBSVMClassifier",
    "models.neural": "NeuralNetClassifier",
    "models.vote": "VoteClassifier",
    "models.one_vs_rest": "OneVsRestClassifier",
    "models.calibration": "calibrate",
    "evaluation": "Comparison Evaluation ablate accuracy binomial_test compare cross_validate domain_table evaluate fold_ids learning_curve log_likelihood mcnemar paired_bootstrap rank_features select_features split tune tuned",
    "text.classifier": "TextClassifier",
    "data.files": "read_examples",
    "storage": "save load ModelFileError",
}
_MODULE_OF = {name: module for module, names in _HOMES.items() for name in names.split()}


def __getattr__(name: str) -> Any:
    if name in ("corpora", "features", "plots"):
        return import_module(f"nltkclf.{name}")
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'nltkclf' has no attribute {name!r}")
    return getattr(import_module(f"nltkclf.{_MODULE_OF[name]}"), name)
