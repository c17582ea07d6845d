"""scikit-learn's estimators behind NLTK's classifier interface, at their best speed."""

import numpy as np
from sklearn.base import clone
from sklearn.feature_extraction import DictVectorizer


class Scikit:
    """``Scikit(estimator)`` is a trainer: feature dicts in, a classifier out."""

    def __init__(self, estimator, dense=False):
        self.estimator, self.dense = estimator, dense

    def __call__(self, examples):
        trained = Scikit(clone(self.estimator), self.dense)
        trained.vectorizer = DictVectorizer(sparse=not self.dense, sort=False)
        matrix = trained.vectorizer.fit_transform([featureset for featureset, _ in examples])
        trained.estimator.fit(narrow(matrix), [label for _, label in examples])
        return trained

    def matrix(self, featuresets):
        return narrow(self.vectorizer.transform(featuresets))

    def classify_many(self, featuresets):
        return self.estimator.predict(self.matrix(featuresets)).tolist()

    def classify(self, featureset):
        return self.classify_many([featureset])[0]

    def prob_classify_many(self, featuresets):
        return self.estimator.predict_proba(self.matrix(featuresets))

    def prob_classify(self, featureset):
        return self.prob_classify_many([featureset])[0]


def narrow(matrix):
    """Several estimators refuse the 64-bit indices that ``DictVectorizer`` gives."""
    if not isinstance(matrix, np.ndarray):
        matrix.indices, matrix.indptr = (
            a.astype(np.int32) for a in (matrix.indices, matrix.indptr)
        )
    return matrix
