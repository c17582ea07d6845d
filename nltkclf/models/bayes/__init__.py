"""Naive Bayes: count, smooth, multiply."""
