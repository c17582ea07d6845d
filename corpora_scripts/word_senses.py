"""Which sense of a word is meant? Senseval's "interest", "line", "hard" or "serve" in context."""

import argparse
import random

import nltkclf
from nltkclf import corpora

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("size", nargs="?", type=int, help="use only this many occurrences")
parser.add_argument("--word", choices=["interest", "line", "hard", "serve"], default="interest")
arguments = parser.parse_args()


def example(instance):
    # A few items of the corpus are bare strings in place of (word, tag) pairs.
    context = [item if isinstance(item, tuple) else (item, "") for item in instance.context]
    featureset = {f"has({word.lower()})": True for word, _ in context}
    for offset in (-2, -1, 0, 1, 2):
        if 0 <= instance.position + offset < len(context):
            word, tag = context[instance.position + offset]
            featureset[f"word{offset:+}"], featureset[f"tag{offset:+}"] = word.lower(), tag
    text = " ".join(word for word, _ in context)
    return nltkclf.Example(featureset, instance.senses[0], text=text)


def sentence(example):
    return example.text


# The files are sorted by sense, so their first lines would be no fair sample.
instances = list(corpora.reader("senseval").instances(f"{arguments.word}.pos"))
random.Random(0).shuffle(instances)
examples = [example(instance) for instance in instances[: arguments.size]]

trainers = {
    "commonest sense": nltkclf.MajorityClassifier.train,
    "multinomial Naive Bayes": nltkclf.MultinomialNaiveBayesClassifier.train,
    "SVM": nltkclf.SVMClassifier.train,
}
table = nltkclf.compare(trainers, examples, groups=sentence)
print(table, table["SVM"].confusion, sep="\n\n")

print("\nWhich matters more: the neighbours, or the rest of the sentence?")
names = {name for featureset, _ in examples for name in featureset}
bag = {name for name in names if name.startswith("has(")}
parts = {"the bag of words": bag, "the neighbours": names - bag}
ablation = nltkclf.ablate(nltkclf.SVMClassifier.train, examples, parts, groups=sentence)
print(ablation)
