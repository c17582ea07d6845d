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
    top = [_folded(row) for row in rows[:_MOST_TITLE_ROWS]]
    sample = spread(rows[_MOST_TITLE_ROWS:], max(50, min(2000, 50_000 // len(rows[-1]))))
    body = _Body([*top, *map(_folded, sample)])
    expected = {name.strip().lower() for name in expected_names}

    def names_in(row: list[str]) -> int:
        return sum(
            body.counts(column)[cell] < 2
            and (cell in expected or is_usual_name(cell) or bool(_MADE_UP_NAME.fullmatch(cell)))
            for column, cell in enumerate(row)
        )

    full = [at for at, row in enumerate(top) if body.could_be_named_by(row)]
    first_data = next((at for at in full if body.repeats(top[at])), len(top))
    # The first full row may be a header although it repeats, as "text,spam" does.
    candidates = [at for at in full if at < first_data] or full[:1]
    if not candidates:
        return 0 if header else None
    best = max(candidates, key=lambda at: (names_in(top[at]), -at))
    if header or names_in(top[best]) or top[best] == [str(n) for n in range(len(top[best]))]:
        return best
    verdict = _Body([row for row in body.rows if row != top[best]]).is_headed_by(top[best])
    if verdict is None:
        raise ValueError(
            f"It is not evident whether {brief(rows[best])} names the columns or is an example. "
            "Pass header=True or header=False."
        )
    return best if verdict else None


def _folded(row: list[str]) -> list[str]:
    return [cell.strip()[:400].lower() for cell in row]


class _Body:
    """A sample of a table's rows, to hold a possible header against."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.rows = rows
        self._columns = [
            list(filter(None, cells)) for cells in zip_longest(*(row[:5000] for row in rows))
        ]
        self._counts = list(map(Counter, self._columns))
        self._filled = median(sum(map(bool, row)) for row in rows) if rows else 0

    def counts(self, column: int) -> Counter[str]:
        return self._counts[column] if column < len(self._counts) else Counter()

    def could_be_named_by(self, row: list[str]) -> bool:
        """Not a title, a comment or a line such as "Exported:,Monday"."""
        is_remark = row[0].startswith("# ") or row[0].endswith(":")
        filled = sum(map(bool, row))
        has_names = any(map(is_usual_name, row))
        return filled >= max(2, self._filled - 1) and (has_names or not is_remark)

    def repeats(self, row: list[str]) -> bool:
        """Whether another row has one of this row's cells in the same column."""
        copies = self.rows.count(row) if any(map(is_usual_name, row)) else 1
        return any(self.counts(column)[cell] > copies for column, cell in enumerate(row))

    def is_headed_by(self, row: list[str]) -> bool | None:
        """None where the evidence does not say."""
        pairs = [(cell, cells) for cell, cells in zip(row, self._columns) if cell and cells]
        if not pairs:
            return False if any(is_number(cell) or count_words(cell) > 1 for cell in row) else None
        usual, words = max(
            (median(map(count_words, spread(cells, 50))), count_words(cell))
            for cell, cells in pairs
        )
        reads_like_the_rest = words >= 2 and usual >= 2 and (2 * words >= usual or words >= 3)
        over_numbers = [
            cell
            for cell, cells in pairs
            if cell not in BLANKS_AMONG_NUMBERS and are_numbers(spread(cells, 50))
        ]
        if over_numbers:
            if 2 * sum(map(is_number, over_numbers)) > len(over_numbers):
                return False
            return None if reads_like_the_rest and len(over_numbers) == 1 else True
        if any(cell in cells for cell, cells in pairs):
            return False
        # Good and Turing: a new value turns up about as often as values were seen just once.
        chance = prod(
            (list(Counter(cells).values()).count(1) + 1) / (len(cells) + 1) for _, cells in pairs
        )
        if reads_like_the_rest:
            # A form's export has questions for names, beside one over its dates or codes.
            over_digits = any(
                all(map(_DIGIT.search, cells)) and not _DIGIT.search(cell) for cell, cells in pairs
            )
            return False if chance > 0.01 else over_digits or None
        if any(cell.endswith((".", "!")) for cell in row) and usual >= 3:
            return False if chance > 0.01 else None
        if words == 1 and usual >= 5 and all(re.fullmatch(r"\w*", cell) for cell in row):
            return True  # single bare words, above sentences
        return True if chance < (0.25 if usual >= 3 else 0.05) else None
