"""What is a Reuters story about? There are 90 topics, and a story may have several."""

import argparse
import random
from collections import Counter

import nltkclf
from nltkclf import corpora

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("size", nargs="?", type=int, help="use only this many of the 10,788 stories")
size = parser.parse_args().size

stories = corpora.load("reuters", tokens=False)
random.Random(0).shuffle(stories)
# The corpus has its own split, by date: learn from the past, and test on what came after.
train = [story for story in stories[:size] if story.info["split"] == "train"]
test = [story for story in stories[:size] if story.info["split"] == "test"]

# Each label is a set of topics, so the classifier asks of each topic whether it holds.
classifier = nltkclf.TextClassifier.train(train)
result = nltkclf.evaluate(classifier, test)
print(result)

[(commonest, _)] = Counter(topic for _, topics in train for topic in topics).most_common(1)
hits = sum(commonest in topics for _, topics in test)
baseline = 2 * hits / (len(test) + sum(len(topics) for _, topics in test))
print(f"\nMicro F counts each decision once: {result.micro.f:.3f}")
print(f"Macro F counts each topic once, however rare: {result.macro.f:.3f}")
print(f"Always answering {commonest!r} has a micro F of {baseline:.3f}")

headline = "Port strike delays wheat and corn shipments"
print(f"\n{headline}:", *sorted(classifier.classify(headline)))
