"""Feature extractors: each turns one document, word or name into a feature dict."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from nltkclf.core import checks
from nltkclf.core.errors import brief, check_number
from nltkclf.core.example import Example, with_input
from nltkclf.core.persistent import Persistent
from nltkclf.core.types import Featureset, Label
from nltkclf.text.tokens import check_text, check_tokens, normalized

# One length of n-gram, or the shortest and the longest.
Lengths = int | Sequence[int]


def bag_of_words(tokens: Iterable[str]) -> Counter[str]:
    """How often each token occurs.

    >>> bag_of_words(["so", "so", "good"])
    Counter({'so': 2, 'good': 1})
    """
    check_tokens(tokens)
    return Counter(tokens)


def presence(tokens: Iterable[str]) -> dict[str, bool]:
    """Which tokens occur, or which keys of a ``Counter`` or other dict have a count.

    >>> presence(["so", "so", "good"])
    {'so': True, 'good': True}
    """
    if isinstance(tokens, Mapping):
        tokens = [token for token, count in tokens.items() if count]
    check_tokens(tokens)
    return dict.fromkeys(tokens, True)


def word_ngrams(tokens: Iterable[str], n: Lengths = (1, 2)) -> Counter[str]:
    """How often each run of ``n`` tokens occurs. ``n=(1, 2)`` means from one to two.

    >>> list(word_ngrams(["not", "so", "good"]))
    ['not', 'so', 'good', 'not so', 'so good']
    """
    check_tokens(tokens)
    return _count_runs(list(tokens), " ", lengths_of("n", n))


def char_ngrams(text: str, n: Lengths = (1, 3)) -> Counter[str]:
    """How often each run of ``n`` characters occurs. ``<`` and ``>`` mark the two ends.

    >>> list(char_ngrams("Ada", 2))
    ['<A', 'Ad', 'da', 'a>']
    """
    check_text(text)
    return _count_runs(f"<{normalized(text, lowercase=False)}>", "", lengths_of("n", n))


def _count_runs(items: Sequence[str], separator: str, lengths: range) -> Counter[str]:
    counts: Counter[str] = Counter()
    for length in lengths[: len(items)]:
        runs = zip(*(items[start:] for start in range(length)))
        counts.update(items if length == 1 else map(separator.join, runs))
    return counts


def name_features(name: str) -> dict[str, Any]:
    """The ends and the length of a name.

    >>> name_features("Trinity")
    {'first_letter': 't', 'last_letter': 'y', 'last_two': 'ty', 'last_three': 'ity', 'length': 7}
    """
    check_text(name)
    name = normalized(name, lowercase=True).strip()
    return {
        "first_letter": name[:1],
        "last_letter": name[-1:],
        "last_two": name[-2:],
        "last_three": name[-3:],
        "length": len(name),
    }


class ContainsWords(Persistent):
    """The NLTK book's extractor: ``contains(word)``, true or false, for each of ``words``.

    >>> contains = ContainsWords.most_frequent([["so", "so", "good"], ["not", "good"]], n=2)
    >>> contains(["very", "good"])
    {'contains(so)': False, 'contains(good)': True}
    """

    def __init__(self, words: Iterable[str]) -> None:
        check_tokens(words)
        self.words = list(words)
        self._names = {word: f"contains({word})" for word in self.words}
        self._all_false = dict.fromkeys(self._names.values(), False)

    @classmethod
    def most_frequent(cls, documents: Iterable[Any], n: int = 2000) -> "ContainsWords":
        """Over the ``n`` commonest words of these token lists or ``(tokens, label)`` pairs."""
        check_number("n", n, at_least=1, whole=True)
        checks.check_collection(documents, "documents, each a list of tokens")
        counts = Counter(chain.from_iterable(map(_tokens_of, documents)))
        return cls(word for word, _ in counts.most_common(n))

    def __call__(self, tokens: Iterable[str]) -> dict[str, bool]:
        check_tokens(tokens)
        # Copying a dict is many times faster than building one.
        features = self._all_false.copy()
        features.update(dict.fromkeys(filter(None, map(self._names.get, tokens)), True))
        return features

    def __repr__(self) -> str:
        return f"ContainsWords({brief(self.words)})"


def _tokens_of(document: Any) -> Iterable[str]:
    is_pair = isinstance(document, tuple) and len(document) == 2
    tokens = document[0] if is_pair else document
    check_tokens(tokens)
    return tokens


def extract(
    extractor: Callable[[Any], Featureset], examples: Iterable[tuple[Any, Label]]
) -> list[Example]:
    """``(featureset, label)`` for each example, keeping its id and text for error analysis.

    >>> [example] = extract(name_features, [("Ada", "female")])
    >>> example[0]["last_two"], example[1], example.text
    ('da', 'female', 'Ada')
    """
    if not callable(extractor):
        raise TypeError(
            f"Expected a feature extractor (a function), but got {brief(extractor)}. "
            "The call is extract(extractor, examples)."
        )
    checks.check_collection(examples, "(input, label) pairs")
    extracted = []
    for index, example in enumerate(examples):
        checks.check_pair(example, f"Example {index}")
        extracted.append(with_input(example, extractor(example[0])))
    return extracted


def lengths_of(option: str, n: Any) -> range:
    """The n-gram lengths that an option stands for."""
    shortest, longest = n if isinstance(n, (tuple, list)) and len(n) == 2 else (n, n)
    check_number(option, shortest, at_least=1, whole=True)
    check_number(option, longest, at_least=shortest, whole=True)
    return range(shortest, longest + 1)
