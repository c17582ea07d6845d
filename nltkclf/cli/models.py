"""The models by their names on the command line."""

CLASSES = {
    "majority": "MajorityClassifier",
    "stump": "DecisionStumpClassifier",
    "tree": "DecisionTreeClassifier",
    "boosting": "BoostedStumpsClassifier",
    "naive-bayes": "NaiveBayesClassifier",
    "multinomial": "MultinomialNaiveBayesClassifier",
    "bernoulli": "BernoulliNaiveBayesClassifier",
    "perceptron": "PerceptronClassifier",
    "maxent": "MaxentClassifier",
    "svm": "SVMClassifier",
    "nbsvm": "NBSVMClassifier",
    "neural": "NeuralNetClassifier",
}
MODEL_NAMES = ("default", *CLASSES)
# These read numbers as counts of words, which a table's are not.
FOR_WORDS = ("multinomial", "bernoulli", "nbsvm")
