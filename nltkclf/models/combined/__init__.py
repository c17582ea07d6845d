"""Classifiers built from others: votes, one against the rest, and calibration."""
