"""A finished tree: its nodes, and the walk from a featureset to a label."""
