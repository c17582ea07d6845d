"""What DATA names, and which trainers suit it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import nltkclf
from nltkclf import corpora, features
from nltkclf.cli.console import note
from nltkclf.cli.models import CLASSES, FOR_WORDS, MODEL_NAMES
from nltkclf.core.example import Example
from nltkclf.core.types import Trainer
from nltkclf.data.files import read_examples
from nltkclf.models.combined.one_vs_rest import OneVsRestClassifier
from nltkclf.storage.archive import check_destination
from nltkclf.text.classifier import TextClassifier


@dataclass
class Task:
    """Labelled examples. ``test`` is empty unless a corpus comes with a test set of its own."""

    train: list[Example]
    test: list[Example]

    @classmethod
    def read(cls, data: str, text: tuple[str, ...], attributes: bool, **options: Any) -> "Task":
        """A file or folder if ``data`` is one or looks like one; otherwise a corpus."""
        if Path(data).expanduser().exists() or not data.isidentifier():
            if options["delimiter"] == r"\t":
                options["delimiter"] = "\t"
            examples = read_examples(
                data, text=False if attributes else list(text) or None, **options
            )
            note(examples.describe())
            return cls(examples, [])
        options.pop("known_labels", None)
        if text or attributes or any(options.values()):
            raise ValueError(f"Column options are for files, and there is no file {data!r}.")
        every = corpora.load(data, tokens=False)
        test = [example for example in every if example.info.get("split") == "test"]
        train = [example for example in every if example.info.get("split") != "test"]
        own_split = f", {len(test):,} of them in its test set" if test else ""
        note(f"Read {len(every):,} examples from the corpus {data}{own_split}.")
        return cls(train, test)

    @property
    def is_table(self) -> bool:
        return isinstance(self.train[0][0], Mapping)

    @property
    def is_multi_label(self) -> bool:
        return isinstance(self.train[0][1], frozenset)

    @cached_property
    def groups(self) -> list[str] | None:
        """Copies of a text stay on one side of every split."""
        texts = [] if self.is_table else [text for text, _ in self.train]
        copies = len(texts) - len(set(texts))
        if not copies:
            return None
        note(f"Repeated texts ({copies:,}) stay on one side of each split.")
        return texts

    @cached_property
    def is_single_words(self) -> bool:
        """Whether the texts are names or the like, which are told apart by their letters."""
        return sum(_is_one_word(text) for text, _ in self.train) > 0.9 * len(self.train)

    @cached_property
    def featuresets(self) -> Any:
        """All the examples as the models other than the default take them."""
        every = self.train + self.test
        if self.is_table:
            return every
        if self.is_single_words:
            return features.extract(features.name_features, every)
        return features.extract(lambda text: features.presence(features.tokenize(text)), every)

    def model_names(self) -> list[str]:
        """The models worth comparing."""
        if self.is_multi_label:
            return ["default", "multinomial", "svm"]
        unfit = ("default", *FOR_WORDS) if self.is_table else ()
        return [name for name in MODEL_NAMES if name not in unfit]

    def featureset_trainer(self, name: str) -> Trainer:
        trainer = getattr(nltkclf, CLASSES["maxent" if name == "default" else name]).train
        return (
            partial(OneVsRestClassifier.train, trainer=trainer) if self.is_multi_label else trainer
        )

    def trainer(self, name: str) -> Trainer:
        """A trainer for the examples as they were read."""
        if self.is_table:
            return self.featureset_trainer(name)
        if name == "default":
            return TextClassifier.train
        trainer = getattr(nltkclf, CLASSES[name]).train
        extractor = features.name_features if self.is_single_words else features.presence
        return partial(TextClassifier.train, trainer=trainer, extractor=extractor)


def _is_one_word(text: str) -> bool:
    # Some scripts put no spaces between words, and only the tokenizer knows which.
    is_short = len(text) < 30 and " " not in text
    return is_short and (text.isascii() or len(features.tokenize(text)) <= 3)


def check_output(output: str, kind: str, signature: bytes) -> None:
    """Refuse, before any work, to replace a file whose start lacks this kind's signature."""
    target = check_destination(output)
    if target.exists() and target.stat().st_size:
        with target.open("rb") as file:
            if signature not in file.read(64).lower():
                raise ValueError(f"{output} exists and is not {kind}. Choose another name.")
