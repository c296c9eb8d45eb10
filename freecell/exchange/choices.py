"""What the player can say about a sheet, and the questions that a sheet can leave open."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from freecell.history.errors import HistoryError
from freecell.play.game import Result


class Role(StrEnum):
    """What a column holds."""

    DATE = "date"
    VARIANT = "variant"
    """The game's name. It comes before the deal, as a column headed "Game" may hold either."""
    DEAL = "deal"
    RESULT = "result"
    DURATION = "duration"
    MOVES = "moves"
    CELLS = "cells"
    TIME_OF_DAY = "time-of-day"


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    YEAR_FIRST = "year-first"


class TimeUnit(StrEnum):
    SECONDS = "seconds"
    MINUTES = "minutes"
    TENTHS = "tenths"
    HUNDREDTHS = "hundredths"
    MILLISECONDS = "milliseconds"
    HOURS = "hours"
    DAYS = "days"
    MINUTES_AS_HOURS = "minutes-as-hours"
    """A spreadsheet took 5:12 for five hours, and saved 05:12:00 or that part of a day."""


@dataclass(frozen=True)
class Choices:
    """Whatever is left open is worked out from the sheet."""

    columns: Mapping[Role, int | str | None] = field(default_factory=dict)
    """A column's index or its name. None says that no column holds this."""
    order: DateOrder | None = None
    unit: TimeUnit | None = None
    results: Mapping[str, Result] = field(default_factory=dict)
    """The sheet's own words, in lower case."""
    has_thousands: bool | None = None
    """Whether an unquoted 11,982 is one deal."""
    carries_dates: bool | None = None
    """Whether a row with no date has that of the row above, or else none."""
    tab: str | None = None
    game: str | None = None
    """That of the rows which name none, as `Rules.named` takes it."""

    def updated(self, later: "Choices") -> "Choices":
        given = {name: value for name, value in vars(later).items() if value is not None}
        given["columns"] = {**self.columns, **later.columns}
        given["results"] = {**self.results, **later.results}
        return replace(self, **given)


NO_CHOICES = Choices()


class Alternative(NamedTuple):
    label: str
    choices: Choices


class DoubtError(HistoryError):
    """The sheet can be read in several ways, so the player must choose."""

    def __init__(self, question: object, *answers: Alternative) -> None:
        super().__init__(str(question))
        self.answers = answers
