"""The perceptron (Rosenblatt, 1958), averaged as Collins (2002) has it.

    for each example:
        guess = the label with the highest w[label] · x
        if the guess is wrong:  w[right label] += x;  w[guess] -= x

The last weights owe too much to the last few mistakes, so the model is the mean of the weights
after every example. With two labels one table of weights is enough, as in Johansson's lecture.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from scipy import sparse

from nltkclf.core.errors import brief, check_number
from nltkclf.core.labels import Labels
from nltkclf.core.matrices import totals_by_label
from nltkclf.core.readings import column_numbers
from nltkclf.core.scorer import LinearScorer
from nltkclf.core.types import Array, Label, LabeledFeaturesets, Name, Numeric, Sparse
from nltkclf.display.progress import progress
from nltkclf.models.linear.columns import widened, with_ones
from nltkclf.models.linear.design import Design, check_switches
from nltkclf.models.linear.lexicon import LexiconClassifier
from nltkclf.models.linear.passes import Learner, ShortLearner
from nltkclf.models.linear.updates import Change, Update, Updates
from nltkclf.models.linear.weighted import WeightedClassifier

Lexicon = LexiconClassifier | Mapping[Name, float]


class PerceptronClassifier(WeightedClassifier):
    """Learns from its mistakes. It has scores, not probabilities.

    >>> reviews = [({"dull": True, "film": True}, "neg"), ({"good": True, "film": True}, "pos")]
    >>> lecture = dict(epochs=1, shuffle=False, average=False, bias=False)
    >>> PerceptronClassifier.train(reviews, **lecture).strongest_weights()
    feature  weight for pos
    -------  --------------
    good                  1
    dull                 -1
    """

    has_probabilities = False

    def __init__(
        self,
        labels: Iterable[Label],
        scorer: LinearScorer,
        counts: Sparse,
        mistakes: list[int],
        updates: Updates,
    ) -> None:
        super().__init__(labels, scorer, counts)
        self.mistakes = mistakes  # how many in each epoch
        self.updates = updates

    @classmethod
    def train(
        cls,
        labeled_featuresets: LabeledFeaturesets,
        *,
        epochs: int | None = None,
        average: bool = True,
        shuffle: bool = True,
        bias: bool = True,
        margin: float | None = None,
        start: Lexicon | None = None,
        record: int = 0,
        rescale: bool | None = None,
        numeric: Numeric = None,
        seed: int = 0,
    ) -> "PerceptronClassifier":
        """Make ``epochs`` passes; by default, as many as clearly reduce the mistakes.

        The right label must win by ``margin`` to escape an update. With ``average`` that defaults
        to the number of features in an example, and without it to 0.
        ``start`` gives the first weights, as a lexicon or a dict. The first ``record`` updates are
        kept in ``.updates``. Quantities are rescaled, except without ``average`` or with ``start``.
        """
        check_switches(average=average, shuffle=shuffle, bias=bias)
        if epochs is not None:
            check_number("epochs", epochs, at_least=1, whole=True)
        if margin is not None:
            check_number("margin", margin, at_least=0)
        check_number("record", record, at_least=0, whole=True)
        check_number("seed", seed, at_least=0, whole=True)
        rescale = (average and start is None) if rescale is None else rescale
        if start is not None and rescale:
            raise ValueError("start= weighs the counts as they are, so leave out rescale=True.")
        design = Design(labeled_featuresets, numeric, rescale=rescale)
        design.check_memory(per_feature=32)
        lexicon = None if start is None else _as_lexicon(start, design.labels)
        if lexicon is not None:
            design.add_names(lexicon.weights())

        matrix = with_ones(design.matrix, float) if bias else widened(design.matrix, 1)
        first = np.zeros((matrix.shape[1], len(design.labels)))
        if lexicon is not None:
            first[:-1] = _first_weights(lexicon, design)
        if margin is None:
            margin = design.row_length if average else 0
        rng = np.random.default_rng(seed) if shuffle else None
        log = _run(design, matrix, first, margin, epochs, rng)

        weights = _as_kept(first + _total_change(design, matrix, log, average), design.labels)
        updates = Updates(list(_replay(design, matrix, first, log, record)))
        scorer = design.scorer(weights[:-1], weights[-1])
        model = cls(design.labels, scorer, design.counts, log.per_epoch, updates)
        return model._trained_on(design.data.featuresets)


class _Log(NamedTuple):
    """Every update of a run. The weights follow from these."""

    steps: Array  # how many examples had been seen before it
    rows: Array
    guesses: Array
    per_epoch: list[int]  # wrong guesses only, without the narrow wins


def _run(
    design: Design,
    matrix: Sparse,
    first: Array,
    margin: float,
    epochs: int | None,
    rng: np.random.Generator | None,
) -> _Log:
    size, preference = len(design.y), design.labels.preference
    kind = ShortLearner if ShortLearner.suits(matrix, len(preference)) else Learner
    learner = kind(matrix, np.argsort(preference)[design.y], first.take(preference, axis=1), margin)
    parts, per_epoch = [], []
    for epoch in progress(count() if epochs is None else range(epochs), "Training"):
        order = np.arange(size) if rng is None else rng.permutation(size)
        mistakes = np.fromiter(chain.from_iterable(learner.run(order.tolist())), np.intp)
        steps, guesses, was_wrong = mistakes.reshape(-1, 3).T
        parts.append((epoch * size + steps, order[steps], preference[guesses]))
        per_epoch.append(int(was_wrong.sum()))
        if epochs is None and _has_settled(per_epoch, size):
            break
    steps, rows, guesses = map(np.concatenate, zip(*parts))
    return _Log(steps, rows, guesses, per_epoch)


def _total_change(design: Design, matrix: Sparse, log: _Log, average: bool) -> Array:
    """The sum of the updates. In the mean, each counts for the share of the run that followed."""
    steps = len(design.y) * len(log.per_epoch)
    times = (steps - log.steps) if average else np.ones(len(log.steps))
    shape = (len(design.y), len(design.labels))
    pushes = sparse.csr_array((times, (log.rows, design.y[log.rows])), shape, float)
    pushes -= sparse.csr_array((times, (log.rows, log.guesses)), shape, float)
    return totals_by_label(matrix, pushes).toarray() / (steps if average else 1)


def _as_lexicon(start: Lexicon, labels: Labels) -> LexiconClassifier:
    """``start`` as a lexicon of these labels. A dict speaks for the one that wins ties."""
    if len(labels) != 2:
        raise ValueError(f"start= needs examples of two labels; these have {brief(list(labels))}.")
    if not isinstance(start, LexiconClassifier):
        return LexiconClassifier(start, *labels.at(labels.preference))
    if set(start.labels()) != set(labels):
        raise ValueError(
            f"The lexicon's labels are {brief(start.labels())}, but the examples' are "
            f"{brief(list(labels))}. Make it with positive= and negative= to match."
        )
    return start


def _first_weights(lexicon: LexiconClassifier, design: Design) -> Array:
    """For each column, what the lexicon would add for it."""
    vocabulary, known = design.vocabulary, lexicon.weights()
    per_name = np.array([known.get(name, 0.0) for name in vocabulary.names])
    weights = per_name[vocabulary.name_of] * np.nan_to_num(column_numbers(vocabulary), posinf=0)
    return np.outer(weights, [1 if label == lexicon.positive else -1 for label in design.labels])


def _has_settled(mistakes: list[int], size: int) -> bool:
    """Whether another pass is not worth making. A few examples' mistakes vary by chance."""
    if len(mistakes) < 2 or len(mistakes) * size < 2000:
        return len(mistakes) >= 200 or (len(mistakes) >= 30 and not any(mistakes[-15:]))
    return mistakes[-2] - mistakes[-1] <= 0.02 * size


def _replay(design: Design, matrix: Sparse, first: Array, log: _Log, n: int) -> Iterator[Update]:
    """The first ``n`` updates, with the scores and weights of the moment."""
    weights, labels = first.copy() if n else first, design.labels
    for step, row, guess in zip(log.steps[:n].tolist(), log.rows[:n].tolist(), log.guesses[:n]):
        entries, gold = slice(*matrix.indptr[row : row + 2]), design.y[row]
        columns, amounts = matrix.indices[entries], matrix.data[entries]
        before = _as_kept(weights[columns], labels)
        weights[columns, gold] += amounts
        weights[columns, guess] -= amounts
        scores = (amounts @ before + 0).tolist()
        shown = labels.preference[0] if len(labels) == 2 else gold
        moves = zip((before[:, shown] + 0).tolist(), weights[columns, shown].tolist())
        yield Update(
            epoch=step // len(design.y) + 1,
            example=row,
            label=labels[gold],
            guess=labels[guess],
            label_score=scores[gold],
            guess_score=scores[guess],
            weights_for=labels[shown],
            changes=_changes(dict(zip(columns.tolist(), moves)), design),
        )


def _changes(moves: dict[int, tuple[float, float]], design: Design) -> list[Change]:
    vocabulary, bias = design.vocabulary, design.matrix.shape[1]
    named = vocabulary.alphabetical(column for column in moves if column < len(vocabulary))
    changes = [Change(*vocabulary.feature(column), *moves[column]) for column in named]
    return [*changes, Change("(bias)", True, *moves[bias])] if bias in moves else changes


def _as_kept(weights: Array, labels: Labels) -> Array:
    """Of two labels' weights, one column only mirrors the other, and is set to zero."""
    if len(labels) == 2:
        weights[:, labels.preference[1]] = 0
    return weights
