"""Every figure that the screen and `freecell stats` show."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from freecell.history import queries
from freecell.history.queries import Selection
from freecell.history.records import Totals
from freecell.history.store import Store
from freecell.play.difficulty import Difficulty
from freecell.stats.progress import CLASSIC, DealMark, deal_marks, first_unwon, still_to_win
from freecell.stats.results import Results
from freecell.stats.summary import Summary, summarise

RECENT = 50


class Rate(NamedTuple):
    won: int
    played: int

    @classmethod
    def of(cls, won: Sequence[int]) -> "Rate":
        return cls(sum(won), len(won))

    @property
    def share(self) -> float | None:
        return self.won / self.played if self.played else None


class Typical(NamedTuple):
    """Of the wins for which it is known."""

    median: float | None
    wins: int

    @classmethod
    def of(cls, values: Sequence[float]) -> "Typical":
        return cls(median(values), len(values))


@dataclass(frozen=True, slots=True)
class Figures:
    selection: Selection
    summary: Summary
    games: Results
    lifetime: Results
    """The games under the selected rules in every period."""
    totals: list[Totals]
    void: int
    unaided: Rate
    """Wins without help, out of the first attempts whose help is known."""
    seconds: Typical
    moves: Typical
    over_par: Typical
    seconds_played: float
    recent: Rate
    earlier: Rate
    by_cells: dict[Difficulty, Rate]
    deals_won: int
    """Different deals among the classic ones. It and those below cover every period."""
    first_unwon: int
    set_aside: int
    deals_won_beyond: int


def figures(store: Store, selection: Selection) -> Figures:
    ever = selection._replace(since=None)
    outcomes, columns = queries.outcomes_and_columns(store, ever)
    lifetime = Results.of(outcomes.letters, columns)
    if selection.since:
        outcomes = queries.outcomes(store, selection)
    games = lifetime.since(selection.since)
    void, void_seconds = queries.void_games(store, selection)
    marks = deal_marks(store, selection.rules, CLASSIC)
    unwon = next(still_to_win(marks, CLASSIC), None)
    return Figures(
        selection=selection,
        summary=summarise(store, selection, outcomes),
        games=games,
        lifetime=lifetime,
        totals=queries.totals(store, selection),
        void=void,
        unaided=Rate(outcomes.letters.count("U"), sum(map(outcomes.letters.count, "UDAB"))),
        seconds=Typical.of(games.of_wins(games.seconds)),
        moves=Typical.of(games.of_wins(games.moves)),
        over_par=Typical.of(games.of_wins(games.over_par)),
        seconds_played=sum(filter(None, games.seconds)) + void_seconds,
        recent=Rate.of(games.won[-RECENT:]),
        earlier=Rate.of(games.won[-2 * RECENT : -RECENT]),
        by_cells=_by_cells(games),
        deals_won=marks.count(DealMark.WON),
        first_unwon=unwon or first_unwon(store, selection.rules, start=CLASSIC.stop),
        deals_won_beyond=queries.deals_won_above(store, selection.rules, CLASSIC[-1]),
        set_aside=queries.set_aside(store, selection.rules),
    )


def median(values: Sequence[float]) -> float | None:
    """Unlike the standard library's, it takes no values, and needs no slow imports."""
    ordered, middle = sorted(values), len(values) // 2
    return (ordered[middle] + ordered[~middle]) / 2 if ordered else None


def _by_cells(games: Results) -> dict[Difficulty, Rate]:
    played, won = Counter(games.cells_needed), Counter(compress(games.cells_needed, games.won))
    rates = dict.fromkeys(Difficulty, Rate(0, 0))
    for cells in played:
        if cells is not None:
            grade = Difficulty.from_cells(cells)
            rates[grade] = Rate(rates[grade].won + won[cells], rates[grade].played + played[cells])
    return rates
