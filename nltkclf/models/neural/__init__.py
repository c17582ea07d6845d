"""A feed-forward neural net."""

from nltkclf.models.neural.classifier import NeuralNetClassifier

__all__ = ["NeuralNetClassifier"]
