"""Experiments that can be trusted. They take any trainer, and import no model."""

from nltkclf.evaluation.ablation import ablate
from nltkclf.evaluation.comparison import Comparison, compare
from nltkclf.evaluation.curves import learning_curve
from nltkclf.evaluation.domains import domain_table
from nltkclf.evaluation.report import Evaluation
from nltkclf.evaluation.selection import rank_features, select_features
from nltkclf.evaluation.significance import binomial_test, mcnemar, paired_bootstrap
from nltkclf.evaluation.splits import fold_ids, split
from nltkclf.evaluation.tuning import tune, tuned
from nltkclf.evaluation.validation import accuracy, cross_validate, evaluate, log_likelihood

__all__ = [
    "Comparison",
    "Evaluation",
    "ablate",
    "accuracy",
    "binomial_test",
    "compare",
    "cross_validate",
    "domain_table",
    "evaluate",
    "fold_ids",
    "learning_curve",
    "log_likelihood",
    "mcnemar",
    "paired_bootstrap",
    "rank_features",
    "select_features",
    "split",
    "tune",
    "tuned",
]
