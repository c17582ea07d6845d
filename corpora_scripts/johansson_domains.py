"""Does a classifier of book reviews work on cameras? Train on each topic, and test on each."""

import argparse
from statistics import mean

import nltkclf
from nltkclf import features

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", help="a review on each line: topic, pos or neg, id, tokens")
parser.add_argument("--plot", metavar="PNG", help="also draw the table (needs matplotlib)")
arguments = parser.parse_args()
try:
    reviews = nltkclf.read_examples(arguments.file, format="johansson")
except (OSError, ValueError) as error:
    parser.error(str(error))

words = features.extract(lambda text: features.presence(text.split()), reviews)
bayes = nltkclf.MultinomialNaiveBayesClassifier.train
table = nltkclf.domain_table(bayes, words, "topic", groups=lambda review: review.text)
print(table)

topics = sorted({review.info["topic"] for review in reviews})
at_home = mean(table[topic, topic].accuracy for topic in topics)
abroad = mean(table[one, other].accuracy for one in topics for other in topics if one != other)
baseline = mean(table[topic, topic].baseline for topic in topics)
print(f"\nSame topic {at_home:.3f}, another topic {abroad:.3f}, majority {baseline:.3f}")

print("\nEach topic has its own telling words:")
for topic in topics:
    model = bayes(review for review in words if review.info["topic"] == topic)
    print(f"{topic}:", *(word for word, _ in model.most_informative_features(8)))

if arguments.plot:
    nltkclf.plots.domain_table(table).figure.savefig(arguments.plot)
