"""The names that signatures use."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, TypeAlias

from numpy.typing import NDArray

# Any hashable. Spelled Any so that callers get their own types back without a cast.
Label: TypeAlias = Any
Name: TypeAlias = Any
Value: TypeAlias = Any

Featureset: TypeAlias = Mapping[Name, Value]
LabeledFeaturesets: TypeAlias = Iterable[tuple[Featureset, Label]]
Trainer: TypeAlias = Callable[[Any], Any]

# Which numbers are quantities: the model's default, all or none, or those of these names.
Numeric: TypeAlias = bool | Collection[Name] | None

Array: TypeAlias = NDArray[Any]
Sparse: TypeAlias = Any  # a scipy.sparse.csr_array; SciPy ships no types
