"""Counting the labels in the branches of every possible test, and picking the best."""
