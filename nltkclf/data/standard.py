"""The corpora that courses use, by name."""

import re
from collections.abc import Iterable

from nltkclf.core.example import Example
from nltkclf.data.installed import explained_failures, reader
from nltkclf.data.readers import from_reader

# Witten and Frank, Data Mining, tables 1.2 and 1.3: outlook, temperature in words and in
# degrees, humidity in words and in percent, windy, play.
_WEATHER = [
    ("sunny", "hot", 85.0, "high", 85.0, False, "no"),
    ("sunny", "hot", 80.0, "high", 90.0, True, "no"),
    ("overcast", "hot", 83.0, "high", 86.0, False, "yes"),
    ("rainy", "mild", 70.0, "high", 96.0, False, "yes"),
    ("rainy", "cool", 68.0, "normal", 80.0, False, "yes"),
    ("rainy", "cool", 65.0, "normal", 70.0, True, "no"),
    ("overcast", "cool", 64.0, "normal", 65.0, True, "yes"),
    ("sunny", "mild", 72.0, "high", 95.0, False, "no"),
    ("sunny", "cool", 69.0, "normal", 70.0, False, "yes"),
    ("rainy", "mild", 75.0, "normal", 80.0, False, "yes"),
    ("sunny", "mild", 75.0, "normal", 70.0, True, "yes"),
    ("overcast", "mild", 72.0, "high", 90.0, True, "yes"),
    ("overcast", "hot", 81.0, "normal", 75.0, False, "yes"),
    ("rainy", "mild", 71.0, "high", 91.0, True, "no"),
]


def load(name: str, *, tokens: bool = True) -> list[Example]:
    """The examples of ``names``, ``weather`` or any categorized NLTK corpus.

    With ``tokens=False`` a document's input is its text. Names are strings and days are
    featuresets either way.

    >>> len(load("names")), len(load("weather"))
    (7944, 14)
    """
    if name == "names":
        return names()
    if name == "weather":
        return weather()
    if name == "movie_reviews":
        return movie_reviews(tokens=tokens)
    if name == "qc":
        return qc(tokens=tokens)
    return from_reader(reader(name), tokens=tokens)


def names() -> list[Example]:
    """Kantrowitz and Ross's first names, male before female, as in the NLTK book.

    >>> names()[0]
    ('Aamir', 'male')
    """
    lists = reader("names")
    with explained_failures("names"):
        return [
            Example(name, gender, f"{gender}.txt:{number}")
            for gender in ("male", "female")
            for number, name in enumerate(lists.words(f"{gender}.txt"), 1)
        ]


def weather(numeric: bool = False) -> list[Example]:
    """Fourteen days, and whether a game was played.

    >>> weather(numeric=True)[0]
    ({'outlook': 'sunny', 'temperature': 85.0, 'humidity': 85.0, 'windy': False}, 'no')
    """
    days: list[Example] = []
    for outlook, warmth, degrees, dampness, percent, windy, play in _WEATHER:
        day = {
            "outlook": outlook,
            "temperature": degrees if numeric else warmth,
            "humidity": percent if numeric else dampness,
            "windy": windy,
        }
        text = ", ".join(f"{name}={value}" for name, value in day.items())
        days.append(Example(day, play, f"day {len(days) + 1}", text))
    return days


def movie_reviews(*, tokens: bool = True) -> list[Example]:
    """Pang and Lee's reviews, neg before pos, each with its fold (0 to 9) in ``info["fold"]``."""
    reviews = from_reader(reader("movie_reviews"), tokens=tokens)
    for review, fold in zip(reviews, pang_lee_folds(reviews)):
        review.info = {"fold": fold}
    return reviews


def pang_lee_folds(examples: Iterable[Example]) -> list[int]:
    """Each review's fold, for ``cross_validate(folds=...)``: cv000 to cv099 is fold 0.

    >>> pang_lee_folds([Example("dull", "neg", id="neg/cv314_16095.txt")])
    [3]
    """
    folds = []
    for position, example in enumerate(examples):
        match = re.search(r"\bcv(\d)\d\d", str(getattr(example, "id", "")))
        if not match:
            raise ValueError(
                f"Example {position} has no id like 'neg/cv000_29416.txt'. Take the folds from "
                "the examples of corpora.movie_reviews(), before making plain pairs of them."
            )
        folds.append(int(match[1]))
    return folds


def qc(*, tokens: bool = True, fine: bool = False) -> list[Example]:
    """Li and Roth's questions under their 6 coarse labels or, with ``fine=True``, all 50."""
    questions = []
    for question in from_reader(reader("qc"), tokens=tokens):
        input, fine_label = question
        label = fine_label if fine else fine_label.partition(":")[0]
        info = {**question.info, "fine": fine_label}
        questions.append(Example(input, label, question.id, question.text, info))
    return questions
