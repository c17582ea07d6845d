"""Stumps, trees and boosting, on one search for the best split."""
