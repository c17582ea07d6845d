"""How accurate TextClassifier is with no options, and how honest its probabilities are.

python -m corpora_scripts.text_accuracy [CORPUS...] [--amazon all_sentiment_shuffled.txt]
"""

import click
import numpy as np

import nltkclf
from nltkclf import TextClassifier, corpora


def own_split(examples):
    return [[one for one in examples if one.info["split"] == part] for part in ("train", "test")]


def folds(examples, ids=None):
    ids = list(nltkclf.fold_ids(examples, 10)) if ids is None else ids
    for fold in range(10):
        yield [[x for x, i in zip(examples, ids) if (i == fold) == held] for held in (False, True)]


def splits(name):
    examples = corpora.load(name, tokens=False)
    if name in ("qc", "reuters"):
        return [own_split(examples)]
    return folds(examples, corpora.pang_lee_folds(examples) if name == "movie_reviews" else None)


def calibration_error(confidence, is_right, bins=10):
    """The mean gap between confidence and accuracy, over equally wide ranges of confidence."""
    ranges = np.minimum((confidence * bins).astype(int), bins - 1)
    return np.abs(np.bincount(ranges, confidence - is_right)).sum() / len(confidence)


def measure(name, pairs):
    confidence, guesses, gold = [], [], []
    for train, test in pairs:
        classifier = TextClassifier.train(train)
        for answer in classifier.prob_classify_many([text for text, _ in test]):
            guesses.append(answer.max())
            confidence.append(answer.prob(answer.max()))
        gold += [label for _, label in test]
    is_right = np.array([guess == label for guess, label in zip(guesses, gold)])
    error = calibration_error(np.array(confidence), is_right)
    line = f"{name:18} accuracy {is_right.mean():.2%}  calibration error {error:.3f}"
    if isinstance(gold[0], frozenset):
        shared = sum(len(guess & labels) for guess, labels in zip(guesses, gold))
        line += f"  micro-F1 {2 * shared / sum(map(len, guesses + gold)):.2%}"
    click.echo(line)


@click.command()
@click.argument("names", nargs=-1)
@click.option("--amazon", help="Johansson's file of reviews: the first half against the second.")
def main(names, amazon):
    """Ten folds (Pang and Lee's for movie_reviews), or the corpus's own split."""
    if amazon:
        reviews = nltkclf.read_examples(amazon)
        measure("amazon", [(reviews[: len(reviews) // 2], reviews[len(reviews) // 2 :])])
    for name in names or ["names", "qc", "sentence_polarity", "movie_reviews", "reuters"]:
        measure(name, splits(name))


if __name__ == "__main__":
    main()
