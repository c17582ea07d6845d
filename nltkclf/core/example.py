"""A labelled example that remembers where it came from."""

from collections.abc import Mapping
from typing import Any

from nltkclf.core.types import Label


class Example(tuple[Any, Label]):
    """An ``(input, label)`` pair, with its id, text and other columns for error analysis.

    >>> example = Example({"last": "a"}, "female", id="female.txt:7", text="Ada")
    >>> featureset, label = example
    >>> label, example.text
    ('female', 'Ada')
    """

    id: Any
    text: str | None
    info: Mapping[str, Any]

    def __new__(
        cls,
        input: Any,
        label: Label,
        id: Any = None,
        text: str | None = None,
        info: Mapping[str, Any] | None = None,
    ) -> "Example":
        example = super().__new__(cls, (input, label))
        example.id = id
        example.text = input if text is None and isinstance(input, str) else text
        example.info = {} if info is None else info
        return example

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)


def with_input(example: tuple[Any, Label], new_input: Any) -> Example:
    """The same example with another input, such as the features of its text."""
    source = example if isinstance(example, Example) else Example(*example)
    return Example(new_input, source[1], source.id, source.text, source.info)
