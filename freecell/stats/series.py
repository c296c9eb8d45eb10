"""The numbers behind the charts."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from itertools import accumulate
from operator import sub, truediv
from typing import NamedTuple, TypeVar

from freecell.languages.formats import long_month, short_date
from freecell.languages.wording import capitalised, tr
from freecell.stats.figures import Rate, median
from freecell.stats.results import Results

N = TypeVar("N", int, float)


class WinRates:
    """The rolling and the all-time win rate after any of these games, by its place among all."""

    def __init__(self, lifetime: Results, shown: int) -> None:
        self._wins, self._places = [0, *accumulate(lifetime.won)], lifetime.places
        # A wider window for more games keeps the line a trend, not a scribble.
        self.window = next((w for w in (10, 20, 50, 200, 500) if shown < _MOST_GAMES[w]), 2000)

    def rolling(self, place: int) -> Rate:
        games = bisect_right(self._places, place)
        first = max(0, games - self.window)
        return Rate(self._wins[games] - self._wins[first], games - first)

    def all_time(self, place: int) -> Rate:
        games = bisect_right(self._places, place)
        return Rate(self._wins[games], games)

    def extent(self, places: Sequence[int]) -> tuple[float, float]:
        """The lowest and highest that either rate comes to, once a full window has been played."""
        wins, window = self._wins, self.window
        first, last = (bisect_right(self._places, places[at]) if places else 0 for at in (0, -1))
        first = max(window, first)
        if last - first < _FEWEST_TO_FIT:
            return 0.0, 1.0
        totals = wins[first : last + 1]
        rolling = set(map(sub, totals, wins[first - window :]))
        ever = list(map(truediv, totals, range(first, last + 1)))
        return min(min(rolling) / window, min(ever)), max(max(rolling) / window, max(ever))


_FEWEST_TO_FIT = 10
_MOST_GAMES = {10: 60, 20: 150, 50: 2500, 200: 12_000, 500: 40_000}


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"

    def index_of(self, ordinal: int) -> int:
        """Counts steps without gaps. Weeks start on Monday."""
        if self is Period.MONTH:
            day = date.fromordinal(ordinal)
            return 12 * day.year + day.month - 1
        return ordinal if self is Period.DAY else (ordinal - 1) // 7

    def start(self, index: int) -> date:
        if self is Period.MONTH:
            return date(index // 12, index % 12 + 1, 1)
        return date.fromordinal(index if self is Period.DAY else 7 * index + 1)

    def label(self, index: int) -> str:
        day = self.start(index)
        if self is Period.MONTH:
            return capitalised(tr("{month} {year:d}", month=long_month(day.month), year=day.year))
        return short_date(day) if self is Period.DAY else tr("Week of {date}", date=short_date(day))


def results_by(step: Period, games: Results) -> dict[int, Rate]:
    """By the step's index, for the steps that have games."""
    return {index: Rate.of(won) for index, won in _grouped(step, games.days, games.won).items()}


class Spread(NamedTuple):
    median: float
    best: float
    wins: int


def wins_by(step: Period, games: Results, column: Sequence[float | None]) -> dict[int, Spread]:
    """A column's values for wins, by the step's index."""
    known = [
        (day, value)
        for day, won, value in zip(games.days, games.won, column, strict=True)
        if won and value is not None
    ]
    groups = _grouped(step, [day for day, _ in known], [value for _, value in known])
    return {index: Spread(median(v) or 0, min(v), len(v)) for index, v in groups.items()}


def _grouped(step: Period, days: Sequence[int], values: Sequence[N]) -> dict[int, list[N]]:
    index_of = {day: step.index_of(day) for day in set(days)}
    groups: dict[int, list[N]] = {index: [] for index in sorted(set(index_of.values()))}
    for day, value in zip(days, values, strict=True):
        groups[index_of[day]].append(value)
    return groups
