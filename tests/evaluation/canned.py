"""Classifiers and trainers whose answers are known in advance."""

from nltkclf.evaluation import evaluate


class Canned:
    """Gives ``predictions[i]`` for the input ``i``."""

    def __init__(self, predictions):
        self.classify = list(predictions).__getitem__


def result_of(gold, predictions, **options):
    return evaluate(Canned(predictions), list(enumerate(gold)), **options)


def result_with(correct, **options):
    """A result that is right exactly where ``correct`` is true."""
    gold = [position % 2 for position in range(len(correct))]
    return result_of(gold, [g if right else 1 - g for g, right in zip(gold, correct)], **options)


class Spy:
    """A trainer that notes what it trains on, and what each of its models is asked."""

    def __init__(self):
        self.trained, self.tested = [], []

    def __call__(self, examples, **options):
        self.trained.append([input for input, _ in examples])
        self.tested.append([])
        self.label = examples[0][1]
        return self

    def classify(self, input):
        self.tested[-1].append(input)
        return self.label
