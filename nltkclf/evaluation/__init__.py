"""Experiments that can be trusted. They take any trainer, and import no model."""

from nltkclf.evaluation.report import Evaluation
from nltkclf.evaluation.splits import fold_ids, split
from nltkclf.evaluation.validation import accuracy, cross_validate, evaluate, log_likelihood

__all__ = [
    "Evaluation",
    "accuracy",
    "cross_validate",
    "evaluate",
    "fold_ids",
    "log_likelihood",
    "split",
]
