"""Which row of a spreadsheet, if any, names its columns."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import zip_longest
from math import prod
from statistics import median

from nltkclf.core.errors import brief
from nltkclf.data.cells import BLANKS_AMONG_NUMBERS, are_numbers, is_number
from nltkclf.data.columns import count_words, is_usual_name
from nltkclf.data.table import spread

_MOST_TITLE_ROWS = 20
_DIGIT = re.compile(r"\d")
_MADE_UP_NAME = re.compile(r"(?:v|x|col|column|field|var|unnamed:)[ _]?\d+")
# Other usual names, such as "name" and "language", are labels too in a file of intents.
_NEVER_LABELS = {"label", "labels", "category", "sentiment", "polarity", "intent"}


def find_header(
    rows: list[list[str]], header: bool | None, expected_names: Collection[str]
) -> int | None:
    """The header's position among the rows, or None. Any rows above it are a title.

    >>> find_header([["My survey"], ["answer", "mark"], ["fine", "4"], ["dull", "2"]], None, [])
    1
    >>> find_header([["good", "pos"], ["dull", "neg"], ["fine", "pos"]], None, [])
    """
    if header is False:
        return None
    sample = spread(rows[_MOST_TITLE_ROWS:], max(50, min(2000, 50_000 // len(rows[-1]))))
    body = [[c.strip()[:400].lower() for c in row] for row in [*rows[:_MOST_TITLE_ROWS], *sample]]
    sure = _NEVER_LABELS | {name.strip().lower() for name in expected_names}
    least = max(2, median(sum(map(bool, row)) for row in body) - 1)
    full = [at for at, row in enumerate(body[:_MOST_TITLE_ROWS]) if sum(map(bool, row)) >= least]
    if not full:
        return 0 if header else None
    first = next((at for at in full if not re.match("# |.*:$", body[at][0])), full[0])
    names: dict[int, list[str]] = {}
    for at in full:
        pairs = _above_columns(body, at)
        new = [cell for cell, cells in pairs if cell not in cells]
        known = [c for c, _ in pairs if c in sure or is_usual_name(c) or _MADE_UP_NAME.fullmatch(c)]
        names[at] = known if set(known).intersection(new) else []
        if len(new) < len(pairs) and at >= first:
            break  # a value repeats, so the examples have begun
    # One name may be an example's label: it takes more to show that the rows above are a title.
    best = max(names, key=lambda at: len(names[at]))
    if len(names[best]) > 1 or sure.intersection(names[best]):
        return best
    verdict = header or _is_header(_above_columns(body, first), bool(names[first]))
    if verdict is None:
        raise ValueError(
            f"It is not evident whether {brief(rows[first])} names the columns or is an example. "
            "Pass header=True or header=False."
        )
    return first if verdict else None


def _above_columns(body: list[list[str]], at: int) -> list[tuple[str, list[str]]]:
    """Each filled cell of a row, with those below it. Joined files repeat their header."""
    below = zip_longest(body[at], *(row[:5000] for row in body[at + 1 :] if row != body[at]))
    return [(cell, list(filter(None, cells))) for cell, *cells in below if cell]


def _is_header(pairs: list[tuple[str, list[str]]], has_a_name: bool) -> bool | None:
    """Judge a row by each of its cells beside the cells below. None where that does not say."""
    pairs = [(cell, cells) for cell, cells in pairs if cells]
    if not pairs:
        return has_a_name
    if [cell for cell, _ in pairs] == [str(number) for number in range(len(pairs))]:
        return True  # as pandas numbers them
    usual, words = max((median(map(count_words, spread(c, 50))), count_words(x)) for x, c in pairs)
    is_phrase = words >= 2 and usual >= 2
    over_numbers = [
        is_number(cell)
        for cell, cells in pairs
        if cell not in BLANKS_AMONG_NUMBERS and are_numbers(spread(cells, 50))
    ]
    if over_numbers:
        if 2 * sum(over_numbers) > len(over_numbers):
            return False
        return None if is_phrase and words > 2 and len(over_numbers) == 1 else True
    if has_a_name and not is_phrase:
        return True
    if any(cell in cells for cell, cells in pairs):
        return False
    # Good and Turing: a new value turns up about as often as values were seen just once.
    chance = prod((list(Counter(c).values()).count(1) + 1) / (len(c) + 1) for _, c in pairs)
    is_sentence = usual >= 3 and any(cell.endswith((".", "!")) for cell, _ in pairs)
    if is_sentence or (is_phrase and (2 * words >= usual or words >= 3 or has_a_name)):
        # A form's export has questions for names, beside one over its dates or codes.
        coded = any(all(map(_DIGIT.search, c)) and not _DIGIT.search(x) for x, c in pairs)
        if coded and len(pairs) > 2 and chance <= 0.01:
            return True
        return False if chance > 0.01 and not has_a_name else None
    return True if chance < (0.25 if usual >= 3 else 0.05) else None
