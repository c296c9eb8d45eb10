"""Where a player stands, in words that claim no more than the games show."""

from math import sqrt
from typing import NamedTuple

from freecell.languages.formats import win_percent
from freecell.languages.wording import phrase, tr, trn
from freecell.stats.figures import RECENT, Figures, Rate

ENOUGH_GAMES = 20


class Level(NamedTuple):
    """A win rate that players can expect of standard FreeCell."""

    name: str
    low: float
    high: float
    span: str


BEGINNER = Level(phrase("First 50 games"), 0.40, 0.60, phrase("40–60%"))
PRACTISED = Level(phrase("After 200 games"), 0.80, 0.95, phrase("80% and more"))
EXPERT = Level(phrase("Patient experts"), 0.95, 0.99, phrase("95–99%"))
LEVELS = (BEGINNER, PRACTISED, EXPERT)


def trend(recent: Rate, earlier: Rate) -> int:
    """1 or -1 for a change of over two standard errors between two full spans, else 0."""
    if recent.played < RECENT or earlier.played < RECENT:
        return 0
    pooled = (recent.won + earlier.won) / (2 * RECENT)
    change = (recent.won - earlier.won) / RECENT
    if abs(change) <= 2 * sqrt(2 * pooled * (1 - pooled) / RECENT):
        return 0
    return 1 if change > 0 else -1


def standing(figures: Figures) -> str:
    recent, rules = figures.recent, figures.selection.rules
    if recent.share is None:
        if figures.selection.since:
            return tr("No games in this period.")
        return tr("Finish a game, and your win rate over time starts here.")
    if recent.played < ENOUGH_GAMES:
        return trn(
            "You have won {won} of {count} game: too few to judge by. "
            "A fair picture takes about {enough}.",
            "You have won {won} of {count} games: too few to judge by. "
            "A fair picture takes about {enough}.",
            recent.played,
            won=recent.won,
            enough=ENOUGH_GAMES,
        )
    opening = phrase("You won {rate} of your last {count} games.")
    if rules and rules.is_standard:
        opening = _with_level(recent.share)
    opening = tr(opening, rate=win_percent(recent.share), count=recent.played)
    return f"{opening} {_change(recent, figures.earlier)}"


def _with_level(share: float) -> str:
    if share >= EXPERT.low:
        return phrase("You won {rate} of your last {count} games: the level of patient experts.")
    if share >= PRACTISED.low:
        return phrase("You won {rate} of your last {count} games: the level of a practised player.")
    if share > BEGINNER.high:
        return phrase(
            "You won {rate} of your last {count} games: "
            "past the beginner's range, on the way to 80%."
        )
    if share >= BEGINNER.low:
        return phrase(
            "You won {rate} of your last {count} games: the range in which most players start."
        )
    return phrase("You won {rate} of your last {count} games: below the usual start of 40–60%.")


def _change(recent: Rate, earlier: Rate) -> str:
    if earlier.played < RECENT:
        return trn("A trend takes {count} game.", "A trend takes {count} games.", 2 * RECENT)
    if recent.won == earlier.won:
        return tr("That is the same as in the {count} before.", count=RECENT)
    verdict = {
        1: phrase("That is a real rise from {rate} in the {count} before."),
        -1: phrase("That is a real fall from {rate} in the {count} before."),
        0: phrase("Against {rate} in the {count} before, the change could be luck."),
    }[trend(recent, earlier)]
    return tr(verdict, rate=win_percent(earlier.share), count=RECENT)
