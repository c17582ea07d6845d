"""A model's explanation, traced back to the words of the text."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from nltkclf.core.explanation import Explanation, MarginExplanation, Push
from nltkclf.core.types import Label, Name
from nltkclf.display.blocks import Block, Gap, Line
from nltkclf.display.highlight import Highlight
from nltkclf.models.combined.multilabel import SetExplanation
from nltkclf.text.counting import END, START, as_spelled, char_feature, ending_feature, ending_start
from nltkclf.text.preprocessing import Preprocessor, Text

# Only this many tokens of a text are shown.
SHOWN_TOKENS = 3000
_LONGEST_PHRASE, _LONGEST_CHARS, _LARGEST_PUSH = 5, 8, 1e6


@dataclass(frozen=True, repr=False)
class TextExplanation(Explanation):
    """The text in pieces, each with its share of the pushes; then the model's own ``reason``."""

    pieces: list[tuple[str, float]]
    reason: Explanation
    is_cut: bool = False

    @classmethod
    def of(
        cls, reason: Explanation, preprocessor: Preprocessor, text: Text, length: int
    ) -> "TextExplanation":
        """``reason``, traced back to ``text``, which has ``length`` words."""
        located = preprocessor.located(text, SHOWN_TOKENS)
        words = [word for _, word in located if word]
        pushes = iter(word_pushes(words, reason.pushes(), length))
        pieces = [(piece, next(pushes) if word else 0.0) for piece, word in located]
        if len(words) > 1:
            reason = _by_word(reason, words)
        return cls(reason.label, reason.ignored, pieces, reason, length > len(words))

    def totals(self) -> dict[Label, float]:
        return self.reason.totals()

    def pushes(self) -> dict[Name, float]:
        return self.reason.pushes()

    def words(self) -> list[tuple[str, float]]:
        """The words that played a part, as written and in order, each with its push."""
        return [(piece, push) for piece, push in self.pieces if push]

    def working(self) -> Iterator[Block]:
        yield from self._highlight()
        yield from self.reason.working()

    def blocks(self) -> Iterator[Block]:
        heading, *rest = self.reason.blocks()
        yield from (heading, *self._highlight(), *rest)

    def _highlight(self) -> Iterator[Block]:
        if self.words():
            is_set = isinstance(self.label, frozenset)
            label = ", ".join(sorted(map(str, self.label))) if is_set else self.label
            yield Highlight(self.pieces, label)
            if self.is_cut:
                yield Line(f"(Only the first {SHOWN_TOKENS:,} tokens are shown.)")
            yield Gap()


def _by_word(reason: Explanation, words: Sequence[str]) -> Explanation:
    """With each word's many character n-grams summed into one term, ``letters(word)``."""
    if isinstance(reason, SetExplanation):
        reasons = {label: one and _by_word(one, words) for label, one in reason.reasons.items()}
        return replace(reason, reasons=reasons)
    if not isinstance(reason, MarginExplanation):
        return reason
    terms = {term.name: term for term in reason.terms}
    uses, owners = Counter(words), defaultdict(list)
    for word in uses:
        for name in filter(terms.__contains__, _char_features(word)):
            owners[name].append(word)
    pushes: dict[str, float] = defaultdict(float)
    for name, some in owners.items():
        each = terms.pop(name).push / sum(map(uses.__getitem__, some))
        for word in some:
            pushes[word] += each * uses[word]
    letters = [Push(f"letters({word})", uses[word], push) for word, push in pushes.items()]
    ranked = sorted([*terms.values(), *letters], key=lambda term: -abs(term.push))
    return replace(reason, terms=ranked)


def word_pushes(words: Sequence[str], pushes: Mapping[Name, float], length: int) -> list[float]:
    """Share each feature's push equally among the words in which it occurs.

    ``words`` are the first of a text of ``length`` words.

    >>> word_pushes(["not", "bad"], {"not bad": 3.0, "bad": -1.0, "chars(' no')": -0.5}, 2)
    [1.0, 0.5]
    """
    places: dict[Name, list[int]] = defaultdict(list)
    for name, positions in _possible_features(words, length):
        if name in pushes:
            places[name] += positions
    shares = [0.0] * len(words)
    for name, positions in places.items():
        push = max(-_LARGEST_PUSH, min(pushes[name], _LARGEST_PUSH))
        for position in positions:
            shares[position] += push / len(positions)
    return shares


def _possible_features(words: Sequence[str], length: int) -> Iterator[tuple[Name, list[int]]]:
    """The names that our extractors and the usual hand-written ones give, with their words."""
    edged = [START, *words, END]
    for start in range(len(edged)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(edged)) + 1):
            positions = list(range(max(start - 1, 0), min(end - 1, len(words))))
            yield " ".join(edged[start:end]), positions
            yield tuple(edged[start:end]), positions
    for position, word in enumerate(words):
        yield f"contains({word})", [position]
        if position >= ending_start(length):
            yield ending_feature(word), [position]
        for name in _char_features(word):
            yield name, [position]


def _char_features(word: str) -> Iterator[str]:
    padded = f" {as_spelled(word)} "
    for start in range(len(padded)):
        for end in range(start + 1, min(start + _LONGEST_CHARS, len(padded)) + 1):
            yield char_feature(padded[start:end])
