"""The headline figures, quick enough for the moment of a win."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple, TypeVar

from freecell.history import queries
from freecell.history.queries import Outcomes, Selection
from freecell.history.store import Store
from freecell.rules import STANDARD, Rules

N = TypeVar("N", int, float)

_RESULTS = str.maketrans("UAWDBL", "wwwlll")
_FIRST_ATTEMPTS = str.maketrans("UADB", "wlll", "WLwl")


class Summary(NamedTuple):
    played: int
    won: int
    current_streak: int
    """Negative for losses."""
    best_streak: int
    best_seconds: float | None
    best_moves: int | None
    undated: int
    """How many of the games played come from totals without dates."""
    daily_streak: int
    best_daily_streak: int
    unaided_streak: int
    """First attempts in a row that were won without help. Other games neither add nor break."""
    best_unaided_streak: int
    best_unaided_seconds: float | None
    best_unaided_moves: int | None

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.played else None


def summary_of(store: Store, rules: Rules | None = STANDARD, since: date | None = None) -> Summary:
    selection = Selection(rules, since)
    return summarise(store, selection, queries.outcomes(store, selection))


def summarise(store: Store, selection: Selection, games: Outcomes) -> Summary:
    totals = queries.totals(store, selection)
    undated = sum(each.played for each in totals)
    results = games.letters.translate(_RESULTS)
    cuts = pairwise([0, *queries.removed_streak_ends(store, selection), len(results)])
    firsts = "l".join(games.letters[first:last].translate(_FIRST_ATTEMPTS) for first, last in cuts)
    carried = max(totals, key=lambda each: each.current_streak or 0, default=None)
    # A typed streak stands after imported games that are older, which cannot end it.
    is_carried = carried and carried.current_streak
    older = queries.games_before(store, selection, carried) if carried and is_carried else 0
    newer = results[older:]
    older_runs, runs, unaided_runs = (
        [*map(len, each.split("l"))] for each in (results[:older], newer, firsts)
    )
    runs[0] += (carried.current_streak or 0) if carried else 0
    daily_streak, best_daily_streak = _daily_streaks(queries.daily_wins(store))
    return Summary(
        played=len(results) + undated,
        won=results.count("w") + sum(each.won for each in totals),
        current_streak=runs[-1] or len(newer.rstrip("l")) - len(newer),
        best_streak=max([*older_runs, *runs, *(each.best_streak or 0 for each in totals)]),
        best_seconds=_least([games.best_seconds, *(each.best_seconds for each in totals)]),
        best_moves=_least([games.best_moves, *(each.best_moves for each in totals)]),
        undated=undated,
        daily_streak=daily_streak,
        best_daily_streak=best_daily_streak,
        unaided_streak=unaided_runs[-1],
        best_unaided_streak=max(unaided_runs),
        best_unaided_seconds=games.best_unaided_seconds,
        best_unaided_moves=games.best_unaided_moves,
    )


def _daily_streaks(days: set[date]) -> tuple[int, int]:
    """The streak that can still grow, since today's deal may be yet to come; and the longest."""
    one_day, today = timedelta(days=1), date.today()
    ending_on: dict[date, int] = {}
    for day in sorted(days):
        ending_on[day] = ending_on.get(day - one_day, 0) + 1
    current = ending_on.get(today) or ending_on.get(today - one_day, 0)
    return current, max(ending_on.values(), default=0)


def _least(values: Iterable[N | None]) -> N | None:
    return min((value for value in values if value is not None), default=None)
