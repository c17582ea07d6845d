"""One description of an object's state, for both ``pickle`` and ``nltkclf.save``."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

P = TypeVar("P", bound="Persistent")


class Persistent:
    """An object that is rebuilt from its constructor's arguments, so caches are never stored.

    Keep each argument ``x`` as ``self._x`` or ``self.x``, or override both methods.
    The arguments' names are part of the saved format.
    """

    def _state(self) -> dict[str, Any]:
        names = list(inspect.signature(type(self).__init__).parameters)[1:]
        return {x: getattr(self, f"_{x}" if f"_{x}" in vars(self) else x) for x in names}

    @classmethod
    def _from_state(cls: type[P], state: dict[str, Any]) -> P:
        return cls(**state)

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return self._from_state, (self._state(),)
