"""Epochs of minibatches, until the loss on held-out examples stops falling."""

import math
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nltkclf.core.matrices import csr, starts_of
from nltkclf.core.types import Array, Sparse
from nltkclf.display.blocks import Block, Listing, Table
from nltkclf.display.progress import progress
from nltkclf.models.neural.network import Adam, Layer, forward, losses

# The loss on fewer held-out examples than this is mostly chance.
_FEWEST_HELD_OUT = 30
# The least that one epoch of patience amounts to.
_FEWEST_STEPS = 20


@dataclass(frozen=True)
class Epoch:
    """The mean ``-log P(label)`` in one epoch, and on the held-out examples after it."""

    number: int
    loss: float
    held_out_loss: float | None = None
    held_out_accuracy: float | None = None


@dataclass(frozen=True, repr=False)
class History(Listing[Epoch]):
    """How training went. The model comes from epoch number ``best``, counted from 1."""

    best: int

    def blocks(self) -> Iterator[Block]:
        rows = []
        for epoch in self:
            figures = epoch.loss, epoch.held_out_loss, epoch.held_out_accuracy
            cells = ["-" if figure is None else f"{figure:.4f}" for figure in figures]
            rows.append([epoch.number, *cells, "kept" if epoch.number == self.best else ""])
        yield Table(["epoch", "loss", "held-out loss", "held-out accuracy", ""], rows, ">")


def fit_network(
    adam: Adam,
    matrix: Sparse,
    y: Array,
    rng: np.random.Generator,
    *,
    epochs: int | None,
    batch_size: int,
    held_out: float,
    patience: int,
) -> tuple[list[Layer], History]:
    """Train for ``epochs``, or if that is ``None``, until ``patience`` epochs gain nothing."""
    is_held = _held_out(y, held_out if epochs is None else 0, rng)
    held, used = np.flatnonzero(is_held), np.flatnonzero(~is_held)
    history: list[Epoch] = []
    kept, best, lowest = adam, 0, np.inf
    # Patience is also counted in steps, since an epoch of a few examples is only one.
    patience *= max(1, round(_FEWEST_STEPS / math.ceil(len(used) / batch_size)))
    for number in progress(range(1, (epochs or 1000) + 1), "Training"):
        loss = _one_epoch(adam, matrix, y, rng.permutation(used), batch_size)
        judged = _judged(adam.layers, matrix, y, held)
        history.append(Epoch(number, loss, *judged))
        watched = judged[0] if judged else loss
        if epochs or watched < lowest - 0.001:
            best, lowest = number, watched
            if len(held):
                kept = deepcopy(adam)
        is_learned = not judged and loss < 0.01
        if epochs is None and (is_learned or number - best >= patience):
            break
    if len(held):
        # The held-out examples have shown when to stop, so a last pass can learn from them too.
        _one_epoch(kept, matrix, y, rng.permutation(len(y)), batch_size)
    return kept.layers, History(history, best if len(held) else len(history))


def _held_out(y: Array, share: float, rng: np.random.Generator) -> Array:
    """A random share of each label's examples, rounded down."""
    order, sizes = np.lexsort((rng.random(len(y)), y)), np.bincount(y)
    is_held = np.empty(len(y), bool)
    is_held[order] = np.arange(len(y)) - starts_of(sizes)[y[order]] + 1 <= share * sizes[y[order]]
    return is_held & (is_held.sum() >= _FEWEST_HELD_OUT)


def _batches(matrix: Sparse, y: Array, rows: Array, size: int) -> Iterator[tuple[Sparse, Array]]:
    matrix, y = matrix[rows], y[rows]
    # Equal shares, so that no last batch of one example gets a whole step to itself.
    cuts = np.linspace(0, len(y), math.ceil(len(y) / size) + 1, dtype=int)
    for start, end in pairwise(cuts.tolist()):
        starts = matrix.indptr[start : end + 1]
        entries = slice(starts[0], starts[-1])
        amounts, columns = matrix.data[entries], matrix.indices[entries]
        yield csr(amounts, columns, starts - starts[0], matrix.shape[1]), y[start:end]


def _one_epoch(adam: Adam, matrix: Sparse, y: Array, rows: Array, size: int) -> float:
    batches = _batches(matrix, y, rows, size)
    return sum(adam.step(batch, gold) * len(gold) for batch, gold in batches) / len(rows)


def _judged(layers: list[Layer], matrix: Sparse, y: Array, rows: Array) -> list[float]:
    """The mean loss and the accuracy on these rows, if there are any."""
    if not len(rows):
        return []
    totals = np.zeros(2)
    for batch, gold in _batches(matrix, y, rows, 4096):
        _, scores = forward(batch @ layers[0].weights + layers[0].bias, layers[1:])
        totals += losses(scores, gold)[0].sum(), np.sum(scores.argmax(axis=1) == gold)
    return (totals / len(rows)).tolist()
