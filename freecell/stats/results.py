"""The counted games as columns, from which figures and charts are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date
from enum import StrEnum
from itertools import compress
from typing import Any

_WON = bytes(chr(code) in "UAWw" for code in range(256))


class Limit(StrEnum):
    """Which games a chart shows."""

    ALL = "all"
    FIRST = "first"
    UNAIDED = "unaided"


_LETTERS = {Limit.FIRST: "UDABWL", Limit.UNAIDED: "UD"}


@dataclass(frozen=True, slots=True)
class Results:
    """Each column has one entry for each game won or lost, in the order of play."""

    places: Sequence[int]
    """How many games came before this one, in any period."""
    letters: Sequence[str]
    """As in `queries.Outcomes`."""
    won: Sequence[int]
    days: Sequence[int]
    """Ordinals of dates."""
    seconds: Sequence[float | None]
    moves: Sequence[int | None]
    cells_needed: Sequence[int | None]
    par: Sequence[int | None]

    @classmethod
    def of(cls, letters: str, columns: Sequence[Sequence[Any]]) -> "Results":
        return cls(range(len(letters)), letters, letters.encode().translate(_WON), *columns)

    def __len__(self) -> int:
        return len(self.places)

    def since(self, day: date | None) -> "Results":
        if day is None:
            return self
        first = day.toordinal()
        return self._only([each >= first for each in self.days])

    def limited(self, limit: Limit) -> "Results":
        if limit is Limit.ALL:
            return self
        return self._only([*map(_LETTERS[limit].__contains__, self.letters)])

    def _only(self, kept: list[bool]) -> "Results":
        return Results(*(list(compress(getattr(self, f.name), kept)) for f in fields(self)))

    @property
    def over_par(self) -> list[int | None]:
        return [
            None if par is None or moves is None else moves - par
            for moves, par in zip(self.moves, self.par, strict=True)
        ]

    def of_wins(self, column: Sequence[float | None]) -> list[float]:
        """The known values of a column, for the games that were won."""
        return [value for value in compress(column, self.won) if value is not None]
