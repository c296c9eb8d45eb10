"""The counted games as columns, from which figures and charts are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date
from itertools import compress

from freecell.history import queries
from freecell.history.queries import Selection
from freecell.history.store import Store


@dataclass(frozen=True, slots=True)
class Results:
    """Each column has one entry for each game won or lost, in the order of play."""

    places: Sequence[int]
    """How many games came before this one, in any period."""
    days: Sequence[int]
    """Ordinals of dates."""
    won: Sequence[int]
    seconds: Sequence[float | None]
    moves: Sequence[int | None]
    help: Sequence[int | None]
    cells_needed: Sequence[int | None]
    par: Sequence[int | None]

    @classmethod
    def load(cls, store: Store, selection: Selection) -> "Results":
        columns = queries.result_columns(store, selection)
        return cls(range(len(columns[0])), *columns)

    def __len__(self) -> int:
        return len(self.places)

    def since(self, day: date | None) -> "Results":
        if day is None:
            return self
        first = day.toordinal()
        kept = [each >= first for each in self.days]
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
