"""NLTK's corpora and users' files as labelled examples."""
