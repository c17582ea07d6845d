"""The classifiers, one family a folder."""
