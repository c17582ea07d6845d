"""Learning from unlabelled documents: EM helps with topics, and hurts with sentiment."""

import random
from collections import Counter
from statistics import mean

from nltkclf import (
    EMNaiveBayesClassifier,
    MultinomialNaiveBayesClassifier,
    accuracy,
    corpora,
    split,
)

STOP_WORDS = set(corpora.reader("stopwords").words("english"))


def bag(tokens):
    words = Counter(token.lower() for token in tokens if token.isalpha())
    return Counter({word: count for word, count in words.items() if word not in STOP_WORDS})


def experiment(title, examples, per_label):
    """Keep the labels of a few training documents, in five draws, and hide the others'."""
    alone, with_em = [], []
    for seed in range(5):
        train, test = split(examples, test=0.25, seed=seed)
        labeled, unlabeled, kept = [], [], Counter()
        for words, label in random.Random(seed).sample(train, len(train)):
            kept[label] += 1
            if kept[label] <= per_label:
                labeled.append((words, label))
            else:
                unlabeled.append(words)
        alone.append(accuracy(MultinomialNaiveBayesClassifier.train(labeled), test))
        with_em.append(accuracy(EMNaiveBayesClassifier.train(labeled, unlabeled), test))
    print(f"{title}: {mean(alone):.3f} from {len(labeled)} labels, {mean(with_em):.3f} with EM")


stories = [story for story in corpora.load("reuters") if len(story[1]) == 1]
largest = [topic for topic, _ in Counter(story[1] for story in stories).most_common(6)]
stories = [(bag(tokens), min(topics)) for tokens, topics in stories if topics in largest]
experiment("Reuters, six topics", stories, per_label=3)

reviews = [(bag(tokens), label) for tokens, label in corpora.movie_reviews()]
experiment("Movie reviews", reviews, per_label=100)

print("\nThe same Reuters stories with no labels at all:")
clusters = EMNaiveBayesClassifier.cluster([words for words, _ in stories], classes=6)
for cluster, words in clusters.top_words(8).items():
    print(cluster, *words)
print(clusters.score_clusters(stories))
