"""What type checkers and editors see, since ``__init__.py`` imports each name on first use."""

from nltkclf import corpora as corpora
from nltkclf import features as features
from nltkclf import plots as plots
from nltkclf.core.dataset import Dataset as Dataset
from nltkclf.core.errors import ConvergenceWarning as ConvergenceWarning
from nltkclf.core.errors import DataWarning as DataWarning
from nltkclf.core.example import Example as Example
from nltkclf.data.files import read_examples as read_examples
from nltkclf.evaluation import Comparison as Comparison
from nltkclf.evaluation import Evaluation as Evaluation
from nltkclf.evaluation import ablate as ablate
from nltkclf.evaluation import accuracy as accuracy
from nltkclf.evaluation import binomial_test as binomial_test
from nltkclf.evaluation import compare as compare
from nltkclf.evaluation import cross_validate as cross_validate
from nltkclf.evaluation import domain_table as domain_table
from nltkclf.evaluation import evaluate as evaluate
from nltkclf.evaluation import fold_ids as fold_ids
from nltkclf.evaluation import learning_curve as learning_curve
from nltkclf.evaluation import log_likelihood as log_likelihood
from nltkclf.evaluation import mcnemar as mcnemar
from nltkclf.evaluation import paired_bootstrap as paired_bootstrap
from nltkclf.evaluation import rank_features as rank_features
from nltkclf.evaluation import select_features as select_features
from nltkclf.evaluation import split as split
from nltkclf.evaluation import tune as tune
from nltkclf.evaluation import tuned as tuned
from nltkclf.models.bayes.bernoulli import (
    BernoulliNaiveBayesClassifier as BernoulliNaiveBayesClassifier,
)
from nltkclf.models.bayes.categorical import NaiveBayesClassifier as NaiveBayesClassifier
from nltkclf.models.bayes.em import EMNaiveBayesClassifier as EMNaiveBayesClassifier
from nltkclf.models.bayes.multinomial import (
    MultinomialNaiveBayesClassifier as MultinomialNaiveBayesClassifier,
)
from nltkclf.models.bayes.positive import (
    PositiveNaiveBayesClassifier as PositiveNaiveBayesClassifier,
)
from nltkclf.models.binning import BinnedClassifier as BinnedClassifier
from nltkclf.models.binning import Bins as Bins
from nltkclf.models.binning import binned as binned
from nltkclf.models.combined.calibration import calibrate as calibrate
from nltkclf.models.combined.one_vs_rest import OneVsRestClassifier as OneVsRestClassifier
from nltkclf.models.combined.vote import VoteClassifier as VoteClassifier
from nltkclf.models.linear.lexicon import LexiconClassifier as LexiconClassifier
from nltkclf.models.linear.maxent import MaxentClassifier as MaxentClassifier
from nltkclf.models.linear.nbsvm import NBSVMClassifier as NBSVMClassifier
from nltkclf.models.linear.perceptron import PerceptronClassifier as PerceptronClassifier
from nltkclf.models.linear.svm import SVMClassifier as SVMClassifier
from nltkclf.models.majority import MajorityClassifier as MajorityClassifier
from nltkclf.models.neural import NeuralNetClassifier as NeuralNetClassifier
from nltkclf.models.rules import Rule as Rule
from nltkclf.models.rules import RuleClassifier as RuleClassifier
from nltkclf.models.trees.boosting import BoostedStumpsClassifier as BoostedStumpsClassifier
from nltkclf.models.trees.stump import DecisionStumpClassifier as DecisionStumpClassifier
from nltkclf.models.trees.tree import DecisionTreeClassifier as DecisionTreeClassifier
from nltkclf.storage import ModelFileError as ModelFileError
from nltkclf.storage import load as load
from nltkclf.storage import save as save
from nltkclf.text.classifier import TextClassifier as TextClassifier

__version__: str
