"""Splits, scores and experiments. They take any trainer and import no model."""
