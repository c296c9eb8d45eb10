"""Which deals have been won, for the map and for playing in order."""

import re
from collections.abc import Container, Iterator
from enum import IntEnum
from typing import NamedTuple

from freecell.history import queries
from freecell.history.store import Store
from freecell.languages.wording import tr
from freecell.play.game import Result
from freecell.rules import MAX_DEAL, STANDARD, Rules
from freecell.rules.deals import UNWINNABLE_DEALS, parse_deal_number

CLASSIC = range(1, 32_001)


class DealMark(IntEnum):
    """A higher one outranks a lower."""

    UNPLAYED = 0
    LOST = 1
    IMPOSSIBLE = 2
    WON = 3


_MARKS = {Result.LOST: DealMark.LOST, Result.VOID: DealMark.IMPOSSIBLE, Result.WON: DealMark.WON}
_RAISED_TO = {mark: bytes(max(mark, old) for old in range(256)) for mark in DealMark}


def span_of(number: int, size: int = len(CLASSIC)) -> range:
    """The deals of the block that holds this one.

    >>> span_of(32_000), span_of(617, 100)
    (range(1, 32001), range(601, 701))
    """
    first = (number - 1) // size * size + 1
    return range(first, min(first + size, MAX_DEAL + 1))


def deal_marks(store: Store, rules: Rules | None, span: range) -> bytearray:
    """A `DealMark` for each deal of the span, from games and past progress. None is any rules."""
    marks, first = bytearray(len(span)), span.start

    def raise_marks(*, is_typed: bool) -> None:
        for low, high, result in queries.past_runs(store, rules, span, is_typed=is_typed):
            part = slice(max(0, low - first), max(0, high + 1 - first))
            marks[part] = marks[part].translate(_RAISED_TO[_MARKS[Result(result)]])

    raise_marks(is_typed=True)
    # Whoever types 1-32000 means all that can be won.
    for number in UNWINNABLE_DEALS if (rules or STANDARD).is_standard else ():
        if number in span:
            marks[number - first] = DealMark.IMPOSSIBLE
    for result, mark in _MARKS.items():
        for number in queries.deals_with(store, result, rules, span):
            marks[number - first] = max(mark, marks[number - first])
    raise_marks(is_typed=False)
    return marks


def still_to_win(marks: bytes | bytearray, span: range) -> Iterator[int]:
    return (span[found.start()] for found in re.finditer(b"[\0\1]", marks))


def is_done(marks: bytes) -> bool:
    return DealMark.WON in marks and DealMark.UNPLAYED not in marks and DealMark.LOST not in marks


class Milestone(NamedTuple):
    label: str
    done: int
    whole: int

    def __str__(self) -> str:
        return tr("{label}: {done} of {whole}", **self._asdict())


def milestones(marks: bytes, span: range) -> list[Milestone]:
    """The hundred in hand first, since it is the one that an evening can move."""
    found = []
    if unwon := next(still_to_win(marks, span), None):
        hundred = span_of(unwon, 100)
        part = marks[hundred.start - span.start : hundred.stop - span.start]
        label = tr("#{first:d} to #{last:d}", first=hundred[0], last=hundred[-1])
        winnable = len(part) - part.count(DealMark.IMPOSSIBLE)
        found.append(Milestone(label, part.count(DealMark.WON), winnable))
    for label, size in ((tr("Hundreds done"), 100), (tr("Thousands done"), 1000)):
        parts = [marks[at : at + size] for at in range(0, len(marks), size)]
        found.append(Milestone(label, sum(map(is_done, parts)), len(parts)))
    return found


def first_unwon(
    store: Store, rules: Rules | None, passing: Container[int | None] = (), start: int = 1
) -> int:
    """It passes over deals that cannot be won, and those in `passing`."""
    while start <= MAX_DEAL:
        span = range(start, min(start + len(CLASSIC), MAX_DEAL + 1))
        for number in still_to_win(deal_marks(store, rules, span), span):
            if number not in passing:
                return number
        # A typed range may cover billions of deals.
        start = max(span.stop, queries.won_through(store, span.stop, rules) + 1)
    return MAX_DEAL


def read_ranges(text: str) -> list[range]:
    """Raises ValueError with a sentence for the player.

    >>> read_ranges("1-1200, 1305 #7 – 9")
    [range(1, 1201), range(1305, 1306), range(7, 10)]
    """
    if found := re.search(r"(?<!\d)\d{1,3},\d{3}(?!\d)", text):
        raise ValueError(
            tr(
                "“{text}” could be one deal or two. Leave out the comma, or put a space after it.",
                text=found[0],
            )
        )
    ranges = []
    for word in re.findall(r"[^\s,;]+", re.sub(r"\s*(?:[-–—]|\.\.)\s*", "-", text)):
        try:
            low, high = map(parse_deal_number, word.split("-") if "-" in word else [word, word])
        except ValueError:
            words = tr("“{text}” is not a deal or a range such as 1-1200.", text=word[:30])
            raise ValueError(words) from None
        if low > high:
            raise ValueError(tr("The range “{text}” runs backwards.", text=word))
        ranges.append(range(low, high + 1))
    if not ranges:
        raise ValueError(tr("Type deals or ranges, such as 1-1200, 1305."))
    return ranges
