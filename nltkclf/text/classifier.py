"""Raw text in, a label out."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from nltk.classify import MultiClassifierI

from nltkclf.core.classifier import Classifier
from nltkclf.core.explanation import Explanation
from nltkclf.core.types import Array, Label, Trainer
from nltkclf.core.wrapper import Wrapper
from nltkclf.display.blocks import Block
from nltkclf.models.combined.members import as_member
from nltkclf.text import training
from nltkclf.text.explanation import TextExplanation
from nltkclf.text.pipeline import Extractor, NgramFeatures
from nltkclf.text.preprocessing import Preprocessor, StopWords, Text, Tokenizer, Words, as_text
from nltkclf.text.recipe import NgramOption, Ngrams


class TextClassifier(Wrapper):
    """A feature extractor and a model in one. Every method takes a text or a list of tokens.

    >>> reviews = [("A great film", "pos"), ("Great fun!", "pos"), ("A dull film", "neg")]
    >>> classifier = TextClassifier.train([*reviews, ("So dull.", "neg")])
    >>> classifier.classify("Great acting"), classifier.classify(["rather", "dull"])
    ('pos', 'neg')

    ``classifier`` is the model, and ``extractor`` makes its featuresets. The default model has
    no extractor: it counts the n-grams itself, which is several times faster.
    """

    def __init__(
        self,
        classifier: Any,
        extractor: Extractor | None = None,
        preprocessor: Preprocessor | None = None,
    ) -> None:
        self._model = as_member(classifier, "What the trainer gives")
        super().__init__(classifier)
        self.has_probabilities = self._model.has_probabilities
        # Without a preprocessor, the extractor is given each input as it comes.
        self.extractor, self.preprocessor = extractor, preprocessor

    @staticmethod
    def train(
        labeled_texts: Iterable[tuple[Text, Label]],
        trainer: Trainer | None = None,
        *,
        extractor: Extractor | None = None,
        tokenizer: Tokenizer | None = None,
        lowercase: bool | None = None,
        stop_words: StopWords = None,
        stem: bool | str = False,
        negation: bool = False,
        word_ngrams: NgramOption = "auto",
        char_ngrams: NgramOption = "auto",
        min_count: int | None = None,
        idf: bool | None = None,
        seed: int = 0,
    ) -> "TextClassifier":
        """Learn from ``(text or tokens, label)`` pairs. A label may be a set of labels.

        trainer: any function from labelled featuresets to a classifier, ours or NLTK's.
        extractor: a function from a text to a featureset, in place of the n-grams.
        tokenizer: a function from a text to its tokens, in place of ``features.tokenize``.
        lowercase: ``False`` tells "Apple" from "apple".
        stop_words: words to drop: a list, a language of NLTK's ``stopwords``, or ``True``.
        stem: a language of NLTK's Snowball stemmers, or ``True`` for English.
        negation: mark the words from an English negation to the end of its clause.
        word_ngrams, char_ngrams: a length, ``(shortest, longest)``, or ``None`` for none.
        min_count: how many training texts must have an n-gram.
        idf: weigh n-grams by their rarity. By default only the default model does.
        seed: which examples the default model holds out to calibrate its probabilities.
        """
        steps = training.Steps(lowercase, stop_words, stem, negation, tokenizer)
        ngrams = Ngrams(word_ngrams, char_ngrams, min_count, idf)
        examples = training.LabeledTexts(labeled_texts)
        parts = training.fit(examples, trainer, extractor, steps, ngrams, seed)
        kind = MultiLabelTextClassifier if examples.multi_label else TextClassifier
        return kind(*parts)._trained_on(examples.inputs)

    if TYPE_CHECKING:  # the inherited methods, which here take texts

        def classify(self, featureset: Any) -> Label: ...
        def classify_many(self, featuresets: Iterable[Any]) -> list[Label]: ...
        def prob_classify(self, featureset: Any) -> Any: ...
        def prob_classify_many(self, featuresets: Iterable[Any]) -> list[Any]: ...
        def scores(self, featureset: Any) -> dict[Label, float]: ...
        def score_table(self, featuresets: Iterable[Any]) -> Array: ...
        def probability_table(self, featuresets: Iterable[Any]) -> Array: ...

    def _prepare(self, featureset: Any) -> Any:
        text = self._text(featureset, "The input")
        return text if self.extractor is None else self.extractor(text)

    def _prepare_many(self, featuresets: Sequence[Any]) -> Sequence[Any]:
        texts = list(featuresets)
        if set(map(type, texts)) != {str}:
            texts = [self._text(text, f"Example {index}") for index, text in enumerate(texts)]
        if isinstance(self.extractor, NgramFeatures):
            return self.extractor.many(texts)
        return texts if self.extractor is None else list(map(self.extractor, texts))

    def _text(self, input: Any, place: str) -> Any:
        return input if self.preprocessor is None else as_text(input, place)

    def _check(self, featureset: Any, place: str) -> None:
        self._text(featureset, place)

    def _scores(self, featureset: Any) -> Sequence[float] | Array:
        return self._model._checked_scores(self._prepare(featureset))

    def _score_table(self, featuresets: Sequence[Any]) -> Array:
        return self._model._score_table(self._prepare_many(featuresets))

    def explain(self, featureset: Any) -> Explanation:
        """The text with its telling words marked, and the model's arithmetic."""
        text = self._text(featureset, "The input")
        if self.preprocessor is None and not isinstance(text, str):
            return self._explain(text)
        preprocessor = self.preprocessor or Preprocessor()
        words: Any = Words(preprocessor(text))
        reason = self._explain(words if self.preprocessor else text)
        return TextExplanation.of(reason, preprocessor, text, len(words))

    def _overview(self) -> Iterable[Block]:
        return self.classifier._overview() if isinstance(self.classifier, Classifier) else []


class MultiLabelTextClassifier(TextClassifier, MultiClassifierI):
    """What ``TextClassifier.train`` gives for sets of labels: ``classify`` gives a frozenset."""

    @property
    def at_least_one(self) -> bool:
        return self.classifier.at_least_one

    def probability_table(self, featuresets: Iterable[Any]) -> Array:
        """Each label's own probability: a row per text, a column for each label."""
        self._require_probabilities()
        return self.classifier._marginals(self.score_table(featuresets))

    def _reason(self, featureset: Any, position: int) -> Explanation | None:
        return self.classifier._reason(self._prepare(featureset), position)
