"""Each figure in words that say what it covers."""

from typing import NamedTuple

from freecell.languages.formats import (
    NOTHING,
    duration,
    long_duration,
    number,
    signed,
    win_percent,
)
from freecell.languages.wording import tr, trn
from freecell.stats.figures import RECENT, Figures, Rate, Typical
from freecell.stats.progress import CLASSIC


class Labelled(NamedTuple):
    label: str
    value: str
    note: str = ""

    def __str__(self) -> str:
        value = tr("none yet") if self.value == NOTHING else self.value
        return f"{self.label}: {value}" + (f" ({self.note})" if self.note else "")


def labelled(figures: Figures) -> dict[str, Labelled]:
    """In the order of printing."""
    summary, streak = figures.summary, figures.summary.current_streak
    lost = summary.played - summary.won
    extras = [tr("{count} undated", count=summary.undated)] * bool(summary.undated)
    extras += [tr("plus {count} void", count=figures.void)] * bool(figures.void)
    run = _wins(streak) if streak > 0 else trn("{count} loss", "{count} losses", -streak)
    waiting = ""
    if figures.set_aside:
        waiting = trn("{count} game set aside", "{count} games set aside", figures.set_aside)
    best_unaided = tr("best {best}", best=summary.best_unaided_streak)
    beyond = tr("of the first {all}", all=len(CLASSIC))
    if figures.deals_won_beyond:
        beyond = tr("of {all}; {more} more beyond", all=len(CLASSIC), more=figures.deals_won_beyond)
    games = figures.games
    timed = len(games) - games.seconds.count(None)

    def of_wins(label: str, value: str, known: Typical) -> Labelled:
        return Labelled(label, value, wins_covered(known.wins, summary.won))

    return {
        "win_rate": rate(tr("Win rate"), Rate(summary.won, summary.played)),
        "unaided": _unaided(figures.unaided),
        "played": Labelled(tr("Played"), number(summary.played), ", ".join(extras)),
        "won": Labelled(
            tr("Won##a count of games"),
            number(summary.won),
            tr("{count} lost", count=lost) if lost else "",
        ),
        "streak": Labelled(tr("Current streak"), run if streak else NOTHING, waiting),
        "best_streak": Labelled(tr("Best streak"), _wins(summary.best_streak)),
        "daily": Labelled(
            tr("Daily deal streak"),
            trn("{count} day", "{count} days", summary.daily_streak),
            tr("best {best}", best=summary.best_daily_streak) if summary.best_daily_streak else "",
        ),
        "best_time": Labelled(tr("Best time of wins"), duration(summary.best_seconds)),
        "median_time": of_wins(
            tr("Median time of wins"), duration(figures.seconds.median), figures.seconds
        ),
        "best_moves": Labelled(tr("Fewest moves of wins"), number(summary.best_moves)),
        "median_moves": of_wins(
            tr("Median moves of wins"), number(figures.moves.median), figures.moves
        ),
        "over_par": of_wins(
            tr("Median over par of wins"), signed(figures.over_par.median), figures.over_par
        ),
        "time_played": Labelled(
            tr("Time played"),
            long_duration(figures.seconds_played),
            coverage(timed, summary.played),
        ),
        "unaided_streak": Labelled(
            tr("Unaided streak"),
            _wins(summary.unaided_streak),
            best_unaided if summary.best_unaided_streak else "",
        ),
        "unaided_time": Labelled(tr("Fastest unaided win"), duration(summary.best_unaided_seconds)),
        "unaided_moves": Labelled(tr("Shortest unaided win"), _moves(summary.best_unaided_moves)),
        "deals_won": Labelled(tr("Deals won"), number(figures.deals_won), beyond),
        "first_unwon": Labelled(
            tr("First deal not yet won"), tr("#{deal:d}", deal=figures.first_unwon)
        ),
        "set_aside": Labelled(tr("Games set aside"), number(figures.set_aside)),
        "recent": rate(trn("Last {count} game", "Last {count} games", RECENT), figures.recent),
    }


def coverage(known: int, games: int) -> str:
    """How large a part of the games a figure is from, unless that is all or none."""
    words = trn("from {known} of {count} game", "from {known} of {count} games", games, known=known)
    return words if 0 < known < games else ""


def wins_covered(known: int, wins: int) -> str:
    words = trn("from {known} of {count} win", "from {known} of {count} wins", wins, known=known)
    return words if 0 < known < wins else ""


def _unaided(firsts: Rate) -> Labelled:
    note = trn(
        "{won} of {count} first attempt",
        "{won} of {count} first attempts",
        firsts.played,
        won=firsts.won,
    )
    return Labelled(tr("Unaided win rate"), win_percent(firsts.share), note * bool(firsts.played))


def _wins(count: int) -> str:
    return trn("{count} win", "{count} wins", count)


def _moves(count: int | None) -> str:
    return NOTHING if count is None else trn("{count} move", "{count} moves", count)


def rate(label: str, of: Rate) -> Labelled:
    note = tr("{won} of {played}", won=of.won, played=of.played) if of.played else ""
    return Labelled(label, win_percent(of.share), note)
