"""Classifiers that plug into NLTK.

Train on ``(featureset, label)`` pairs, as in NLTK:

>>> import nltkclf
>>> days = nltkclf.corpora.weather()
>>> classifier = nltkclf.NaiveBayesClassifier.train(days, alpha=0)
>>> day = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": True}
>>> classifier.prob_classify(day)
<Distribution 'no': 0.7954, 'yes': 0.2046>

Every model can ``explain(day)`` and ``show_most_informative_features()``:

>>> nltkclf.DecisionStumpClassifier.train(days).most_informative_features(1)[0][0]
'outlook'

Raw text needs no features of your own:

>>> reviews = [("A warm, funny film", "pos"), ("A dull, tired film", "neg")]
>>> nltkclf.TextClassifier.train(reviews).classify("Funny!")
'pos'

``cross_validate`` and ``compare`` score any trainer, ``read_examples`` reads your files, and
``save`` and ``load`` keep a model.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Each name is imported on first use: NLTK alone takes over a second, and --help needs none of it.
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
    "models.combined.vote": "VoteClassifier",
    "models.combined.one_vs_rest": "OneVsRestClassifier",
    "models.combined.calibration": "calibrate",
    "evaluation": (
        "Comparison Evaluation ablate accuracy binomial_test compare cross_validate "
        "domain_table evaluate fold_ids learning_curve log_likelihood mcnemar paired_bootstrap "
        "rank_features select_features split tune tuned"
    ),
    "text.classifier": "TextClassifier",
    "data.files": "read_examples",
    "storage": "save load ModelFileError",
}
_MODULE_OF = {name: module for module, names in _HOMES.items() for name in names.split()}
_MODULES = ("corpora", "features", "plots")

__all__ = ["corpora", "features"]
__all__ += list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"nltkclf.{name}")
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'nltkclf' has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"nltkclf.{_MODULE_OF[name]}"), name)
    return found


def __dir__() -> list[str]:
    return [*_MODULE_OF, *_MODULES, "__version__"]
