import random
from collections import Counter

import pytest

from nltkclf.text.counting import Corpus, Kinds, NgramCounts
from nltkclf.text.preprocessing import Preprocessor


def literal_counts(words, kinds):
    edged, found = ["<start>", *words, "<end>"], Counter()
    for n in kinds.words:
        grams = (edged[at : at + n] for at in range(len(edged) - n + 1))
        found.update(" ".join(gram) for gram in grams if set(gram) - {"<start>", "<end>"})
    if kinds.ending:
        found.update(f"ending({word})" for word in words[len(words) * 4 // 5 :])
    for word in words:
        for n in kinds.chars:
            grams = (f" {word} "[at : at + n] for at in range(len(word) + 3 - n))
            found.update(f"chars({gram!r})" for gram in grams if gram != " ")
    return found


def random_texts(rng, rows):
    def word():
        return "".join(rng.choices("ab\0é中", k=rng.randint(1, 3)))

    return [[word() for _ in range(rng.choice([0, 1, 2, 7]))] for _ in range(rows)]


@pytest.mark.parametrize("seed", range(24))
def test_counts_equal_literal_counts(seed):
    rng = random.Random(seed)
    lengths = [range(1, 1), range(1, 3), range(2, 3), range(1, 6), range(4, 5)]
    kinds, min_count = Kinds(rng.choice(lengths), seed % 2, rng.choice(lengths)), seed % 3 + 1
    train, test = random_texts(rng, rng.choice([1, 30])), random_texts(rng, 10)
    test.append([word for words in test for word in words] * 150)
    finder, matrix = NgramCounts.learn(
        Preprocessor(keep_tokens=True), Corpus.of(train), kinds, min_count
    )
    frequencies = Counter(name for words in train for name in literal_counts(words, kinds))
    names = [finder.name(column) for column in range(len(finder))]
    assert sorted(names) == sorted(x for x, count in frequencies.items() if count >= min_count)

    rows = [*matrix.toarray(), *finder.matrix(test).toarray()]
    for words, row in zip(train + test, rows, strict=True):
        counted = literal_counts(words, kinds)
        assert row.tolist() == [counted[name] for name in names]
        assert dict(finder.describe(words, *finder.entries(words))[0]) == {
            x: counted[x] for x in names if counted[x]
        }
