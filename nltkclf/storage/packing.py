"""Python objects as JSON, with their types kept.

``None``, booleans, integers, finite floats, strings and lists stand for themselves. Anything else
is ``{tag: contents}``. Arrays and the library's own objects are listed once and referred to by
number, so a part that several models share is stored once.
"""

import dataclasses
import datetime
import enum
import math
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from nltkclf.core.errors import brief
from nltkclf.core.labels import Labels
from nltkclf.core.persistent import Persistent
from nltkclf.storage.registry import find, saved_name

_PLAIN = {type(None), bool, int, str}
_COLLECTIONS = {kind.__name__: kind for kind in (tuple, set, frozenset, Labels)}
# How to write a value as text, and how to read it back.
_AS_TEXT: dict[type, tuple[Callable[[Any], str], Callable[[str], Any]]] = {
    float: (repr, float),
    complex: (repr, complex),
    bytes: (bytes.hex, bytes.fromhex),
    Decimal: (str, Decimal),
    Fraction: (str, lambda text: Fraction(*map(int, text.split("/")))),
    datetime.date: (datetime.date.isoformat, datetime.date.fromisoformat),
    datetime.datetime: (datetime.datetime.isoformat, datetime.datetime.fromisoformat),
}
_FROM_TEXT = {kind.__name__: read for kind, (_, read) in _AS_TEXT.items()}
_NUMERIC = "biuf"


class Packer:
    """Turns a model into JSON, collecting ``objects`` and ``arrays`` on the way."""

    def __init__(self) -> None:
        self.objects: list[Any] = []
        self.arrays: list[bytes] = []
        self._listed: dict[int, tuple[int, Any]] = {}  # holds each object, so its id is not reused

    def pack(self, thing: Any) -> Any:
        kind = type(thing)
        if kind in _PLAIN or (kind is float and math.isfinite(thing)):
            return thing
        if kind is list:
            return self._pack_all(thing)
        if _COLLECTIONS.get(kind.__name__) is kind:
            return {kind.__name__: self._pack_all(list(thing))}
        if kind is dict:
            return {"dict": [self._pack_all(list(part)) for part in (thing, thing.values())]}
        if kind in _AS_TEXT:
            return {kind.__name__: _AS_TEXT[kind][0](thing)}
        if isinstance(thing, np.generic) and thing.dtype.kind in _NUMERIC + "U":
            return {"scalar": [thing.dtype.char, self.pack(thing.item())]}
        if kind is re.Pattern:
            return {"pattern": [self.pack(thing.pattern), thing.flags]}
        if kind is partial:
            return {"partial": self._pack_all([thing.func, thing.args, thing.keywords])}
        if id(thing) not in self._listed:
            self.objects.append(self._describe(thing))
            self._listed[id(thing)] = len(self.objects) - 1, thing
        return {"ref": self._listed[id(thing)][0]}

    def _pack_all(self, things: list[Any]) -> list[Any]:
        return things if set(map(type, things)) <= _PLAIN else list(map(self.pack, things))

    def _describe(self, thing: Any) -> Any:
        if isinstance(thing, np.ndarray) and thing.dtype.kind in _NUMERIC:
            dtype = thing.dtype.newbyteorder("<")
            self.arrays.append(thing.astype(dtype, copy=False).tobytes())
            return {"array": [len(self.arrays) - 1, dtype.str, thing.shape]}
        if isinstance(thing, sparse.csr_array):
            parts = [thing.data, thing.indices, thing.indptr, tuple(map(int, thing.shape))]
            return {"csr": self._pack_all(parts)}
        if name := saved_name(type(thing)):
            if isinstance(thing, enum.Enum):
                return {"member": [name, thing.name]}
            state = thing._state() if isinstance(thing, Persistent) else _fields(thing)
            return {"object": [name, {key: self.pack(value) for key, value in state.items()}]}
        if name := saved_name(thing):
            return {"function": name}
        raise _refusal(thing)


class Unpacker:
    """Builds a model again. It can make only the types that ``registry`` and this file list."""

    def __init__(self, objects: list[Any], read_array: Callable[[int], bytes]) -> None:
        self._read_array = read_array
        self._objects: list[Any] = []
        for described in objects:
            self._objects.append(self.unpack(described))

    def unpack(self, packed: Any) -> Any:
        if isinstance(packed, list):
            return (
                list(map(self.unpack, packed)) if {dict, list} & set(map(type, packed)) else packed
            )
        if not isinstance(packed, dict):
            return packed
        [(tag, contents)] = packed.items()
        if tag in _COLLECTIONS:
            return _COLLECTIONS[tag](self.unpack(contents))
        if tag in _FROM_TEXT:
            return _FROM_TEXT[tag](contents)
        match tag, self.unpack(contents) if tag != "object" else contents:
            case "ref", int(number):
                return self._objects[number]
            case "dict", [keys, values]:
                return dict(zip(keys, values, strict=True))
            case "scalar", [code, value] if np.dtype(code).kind in _NUMERIC + "U":
                return np.dtype(code).type(value)
            case "pattern", [pattern, flags]:
                return re.compile(pattern, flags)
            case "partial", [function, arguments, keywords]:
                return partial(function, *arguments, **keywords)
            case "array", [number, dtype, shape] if np.dtype(dtype).kind in _NUMERIC:
                return np.frombuffer(self._read_array(number), dtype).reshape(shape).copy()
            case "csr", [data, indices, indptr, shape]:
                matrix = sparse.csr_array((data, indices, indptr), shape=shape)
                matrix.check_format(full_check=True)
                return matrix
            case "member", [name, member]:
                return find(name)[member]
            case "function", name:
                return find(name)
            case "object", [name, state]:
                return _build(find(name), {key: self.unpack(x) for key, x in state.items()})
        raise ValueError(f"unknown entry {tag}")


def _fields(record: Any) -> dict[str, Any]:
    return {
        field.name: getattr(record, field.name)
        for field in dataclasses.fields(record)
        if field.init
    }


def _build(kind: Any, state: dict[str, Any]) -> Any:
    if issubclass(kind, Persistent):
        return kind._from_state(state)
    return kind(**state)


def _refusal(thing: Any) -> TypeError:
    if callable(thing):
        name = getattr(thing, "__qualname__", type(thing).__qualname__)
        what, fix = f"your own function, {name}", "Use one from nltkclf.features"
    else:
        what = f"a {type(thing).__module__}.{type(thing).__qualname__}, {brief(thing)}"
        fix = "Use nltkclf's models, with strings, numbers or tuples as names, values and labels"
    return TypeError(
        f"This model cannot be saved: it holds {what}, and a model file never holds code. "
        f"{fix}; or use pickle, for a file that only you will open."
    )
