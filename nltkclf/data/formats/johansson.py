"""The lines of Johansson's review collection: ``music neg 241.txt i bought this album ...``"""

import re

from nltkclf.data.decoding import numbered_lines
from nltkclf.data.table import Table, columns_of

_LINE = re.compile(r"[\w&-]+[ \xa0]+(?:[\w-]+\s+[\w-]+\.txt|(?i:pos|neg)\s+[\w.-]*\d[\w.-]*)(?!\S)")


def recognises(line: str) -> bool:
    return bool(_LINE.match(line))


def read(text: str) -> Table:
    """
    >>> read("books pos 1.txt a fine read").columns
    {'topic': ['books'], 'polarity': ['pos'], 'id': ['1.txt'], 'text': ['a fine read']}
    """
    lines = numbered_lines(text)
    # Where ids have the usual form, a line without one has lost or gained a field.
    usual_ids = 2 * sum(recognises(line) for _, line in lines[:50]) > len(lines[:50])
    rows, places, problems = [], [], {}
    for number, line in lines:
        fields = line.split(None, 3)
        if len(fields) < 3 or (usual_ids and not recognises(line)):
            problems[number] = "does not start with a topic, a polarity and an id"
        else:
            rows.append(fields if len(fields) == 4 else [*fields, ""])
            places.append(number)
    columns = columns_of(["topic", "polarity", "id", "text"], rows)
    return Table(columns, places, text="text", label="polarity", problems=problems)
