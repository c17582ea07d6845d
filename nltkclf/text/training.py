"""From labelled texts and options to the parts of a ``TextClassifier``."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from nltk.collections import AbstractLazySequence

from nltkclf.core import checks
from nltkclf.core.dataset import check_trainable
from nltkclf.core.errors import brief, check_number, warn
from nltkclf.core.types import Featureset, Label, Trainer
from nltkclf.models.combined.multilabel import SEVERAL, read_label_sets
from nltkclf.models.combined.one_vs_rest import OneVsRestClassifier, possible_answers
from nltkclf.models.linear.maxent import MaxentClassifier
from nltkclf.models.tfidf.svm import TfidfSVM
from nltkclf.models.tfidf.term_weights import TermWeights, idf
from nltkclf.text import pipeline, recipe
from nltkclf.text.counting import Corpus, NgramCounts
from nltkclf.text.pipeline import Extractor
from nltkclf.text.preprocessing import Preprocessor, StopWords, Text, Tokenizer, as_text
from nltkclf.text.recipe import Ngrams

# A classifier, its extractor, and the preprocessor within either.
Parts = tuple[Any, Extractor | None, Preprocessor | None]


class Steps(NamedTuple):
    """The options for the way from a text to its words."""

    lowercase: bool | None = None
    stop_words: StopWords = None
    stem: bool | str = False
    negation: bool = False
    tokenizer: Tokenizer | None = None

    def preprocessor(self, lowercase: bool = True, keep_tokens: bool = False) -> Preprocessor:
        case = lowercase if self.lowercase is None else self.lowercase
        return Preprocessor(case, *self[1:], keep_tokens)


class LabeledTexts:
    """The examples, read once and checked."""

    def __init__(self, examples: Iterable[tuple[Any, Label]]) -> None:
        checks.check_collection(examples, "(text, label) pairs")
        pairs = list(examples)
        are_tuples = all(issubclass(kind, tuple) for kind in set(map(type, pairs)))
        if not are_tuples or set(map(len, pairs)) != {2}:
            _check_pairs(pairs)
        self.inputs: list[Any] = [input for input, _ in pairs]
        self.gold: list[Any] = [label for _, label in pairs]
        if not self.gold:
            raise ValueError(
                "There are no examples to train on. Pass at least one (text, label) pair; "
                "a generator or a zip is empty once it has been read."
            )
        self._check_order()
        self.multi_label = any(issubclass(kind, SEVERAL) for kind in set(map(type, self.gold)))

    def texts(self) -> list[Text]:
        if set(map(type, self.inputs)) == {str}:
            return self.inputs
        return [as_text(input, f"Example {index}") for index, input in enumerate(self.inputs)]

    def _check_order(self) -> None:
        """Refuse (label, text), which would train a model with a label per example."""
        inputs, gold = ({*map(brief, some[:200])} for some in (self.inputs, self.gold))
        is_longer = sum(map(len, gold)) / len(gold) > sum(map(len, inputs)) / len(inputs)
        if len(gold) > max(3 * len(inputs), 0.9 * len(self.gold[:200])) and is_longer:
            raise TypeError(
                f"The examples look like (label, text): {brief((self.inputs[0], self.gold[0]))}. "
                "Swap the two: the text comes first."
            )


def _check_pairs(examples: list[Any]) -> None:
    for index, example in enumerate(examples):
        is_sequence = isinstance(example, Sized) and not isinstance(example, (str, Mapping))
        if not is_sequence or len(example) != 2:
            raise TypeError(
                f"Example {index} is not a pair: {brief(example)}. "
                "Pass (text, label) pairs, such as zip(texts, labels)."
            )


def fit(
    examples: LabeledTexts,
    trainer: Trainer | None,
    extractor: Extractor | None,
    steps: Steps,
    ngrams: Ngrams,
    seed: int,
) -> Parts:
    check_number("seed", seed, at_least=0, whole=True)
    if trainer is not None:
        trainer = checks.as_trainer(trainer)
    if seed and (trainer or extractor):
        raise ValueError("seed= is for the default model. Give your trainer a seed of its own.")
    if extractor is not None:
        return _with_extractor(examples, trainer, extractor, steps, ngrams)

    labels, truth = read_label_sets(examples.gold)
    preprocessor = steps.preprocessor()
    corpus = Corpus.of(map(preprocessor, examples.texts()))
    chosen = recipe.choose(corpus, ngrams, len(labels), own_model=trainer is None)
    finder, counts = NgramCounts.learn(preprocessor, corpus, chosen.kinds, chosen.min_count)
    ends = [finder.first_of_chars, len(finder)]
    if trainer is not None:
        frequencies = np.bincount(counts.indices, minlength=len(finder))
        weights = TermWeights(idf(frequencies, counts.shape[0]), ends, chosen.shares)
        features = pipeline.NgramFeatures(finder, weights if chosen.idf else None)
        return _train(trainer, features.of_matrix(counts), examples), features, preprocessor

    check_trainable(possible_answers(labels, truth), has_features=True)
    if not counts.nnz and len(labels) > 1:
        warn(
            "No training text has any features, so the model can only give the commonest label. "
            "Check that the texts are not empty, and that min_count= is not too high."
        )
    svm = TfidfSVM(
        counts, truth, ends, chosen.shares, examples.multi_label, chosen.idf, chosen.C, seed
    )
    scorer, seen, curve = svm.fit(finder)
    if examples.multi_label:
        always = bool(truth.any(axis=1).all())
        return pipeline.NgramOneVsRest(labels, scorer, seen, always), None, preprocessor
    return pipeline.NgramClassifier(labels, scorer, seen, curve), None, preprocessor


def _with_extractor(
    examples: LabeledTexts,
    trainer: Trainer | None,
    extractor: Extractor,
    steps: Steps,
    ngrams: Ngrams,
) -> Parts:
    if not callable(extractor):
        raise TypeError(f"extractor= must be a function that gives a dict; got {brief(extractor)}.")
    for option in _given(ngrams):
        raise ValueError(f"{option}= is for the built-in n-grams, which extractor= replaces.")
    inputs, preprocessor = examples.inputs, None
    takes_tokens = pipeline.takes_tokens(extractor)
    if takes_tokens is None:
        takes_tokens = bool(_given(steps)) or _are_tokens(inputs)
    if takes_tokens:
        inputs = examples.texts()
        # Raw text is to give the tokens that the model was trained on.
        given = set(chain.from_iterable(one for one in inputs if not isinstance(one, str)))
        preprocessor = steps.preprocessor(all(x == x.lower() for x in given), keep_tokens=True)
        extractor = pipeline.OnTokens(preprocessor, extractor)
    else:
        for option in _given(steps):
            raise ValueError(f"{option}= works on tokens, but this extractor takes a string.")
    featuresets = list(map(extractor, inputs))
    if not takes_tokens and any(_has_letters_for_words(one) for one in featuresets[:20]):
        warn(
            "The extractor was given each text as one string, and seems to take its letters for "
            "words. To give it tokens, pass tokenizer=nltkclf.features.tokenize."
        )
    return _train(trainer, featuresets, examples), extractor, preprocessor


def _train(trainer: Trainer | None, featuresets: list[Featureset], examples: LabeledTexts) -> Any:
    labeled = list(zip(featuresets, examples.gold))
    if examples.multi_label:
        is_direct = getattr(trainer, "func", trainer) is OneVsRestClassifier.train
        trainer = trainer if is_direct else partial(OneVsRestClassifier.train, trainer=trainer)
    return (trainer or MaxentClassifier.train)(labeled)


def _given(options: Steps | Ngrams) -> list[str]:
    defaults = options._field_defaults.items()
    return [name for (name, default), value in zip(defaults, options) if value != default]


def _are_tokens(inputs: Sequence[Any]) -> bool:
    return all(
        isinstance(one, (list, AbstractLazySequence)) and {*map(type, one)} <= {str}
        for one in inputs[:20]
    )


def _has_letters_for_words(featureset: Any) -> bool:
    is_spelled = isinstance(featureset, Mapping) and " " in featureset
    return is_spelled and all(isinstance(name, str) and len(name) == 1 for name in featureset)
