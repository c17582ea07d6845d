"""Every classifier that learns from featuresets, for the tests that all of them must pass."""

import nltkclf


def trainer(name, **options):
    return lambda examples: getattr(nltkclf, name).train(examples, **options)


def em(examples):
    data = nltkclf.Dataset.of(examples)
    return nltkclf.EMNaiveBayesClassifier.train(data, list(data.featuresets))


def binned(examples):
    return nltkclf.binned(nltkclf.NaiveBayesClassifier.train)(examples)


TRAINERS = {
    "majority": trainer("MajorityClassifier"),
    "naive_bayes": trainer("NaiveBayesClassifier"),
    "multinomial": trainer("MultinomialNaiveBayesClassifier"),
    "complement": trainer("MultinomialNaiveBayesClassifier", complement=True, binary=True),
    "bernoulli": trainer("BernoulliNaiveBayesClassifier"),
    "em": em,
    "binned": binned,
    "stump": trainer("DecisionStumpClassifier"),
    "binary_stump": trainer("DecisionStumpClassifier", binary=True, criterion="accuracy"),
    "tree": trainer("DecisionTreeClassifier"),
    "boosting": trainer("BoostedStumpsClassifier"),
    "perceptron": trainer("PerceptronClassifier"),
    "maxent": trainer("MaxentClassifier"),
    "svm": trainer("SVMClassifier"),
    "nbsvm": trainer("NBSVMClassifier"),
    "neural": trainer("NeuralNetClassifier"),
    "vote": trainer("VoteClassifier"),
    "soft_vote": trainer("VoteClassifier", voting="soft"),
}


def positive(examples):
    featuresets = [featureset for featureset, _ in examples]
    return nltkclf.PositiveNaiveBayesClassifier.train(featuresets[::3], featuresets)


def calibrated(labelled):
    return nltkclf.calibrate(nltkclf.SVMClassifier.train(labelled[::2]), labelled[1::2])


def rules(examples):
    written = [nltkclf.Rule("written", {"a": True}, ("b", ">", 1))]
    return nltkclf.RuleClassifier.train(examples, rules=written, backoff=TRAINERS["tree"])


# With those that are built in some other way.
MODELS = {**TRAINERS, "positive": positive, "calibrated": calibrated, "rules": rules}
