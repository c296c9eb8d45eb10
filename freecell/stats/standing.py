"""Skill in words that claim no more than the games show."""

from datetime import date
from typing import NamedTuple

from freecell.languages.formats import NOTHING, long_month, percent, short_date
from freecell.languages.wording import phrase, tr, trn
from freecell.stats.labels import Labelled
from freecell.stats.skill import Curve, Skill, Trend


class Level(NamedTuple):
    """What other people win of standard FreeCell."""

    name: str
    low: float
    high: float
    span: str


LEVELS = (
    Level(phrase("Beginners"), 0.40, 0.60, phrase("40–60%")),
    Level(phrase("Practised"), 0.80, 0.95, phrase("80% and more")),
    Level(phrase("Experts"), 0.95, 0.99, phrase("95–99%")),
)
_UNAIDED = {
    None: phrase("You win about {now} of ordinary deals unaided."),
    Trend.LEVEL: phrase(
        "You win about {now} of ordinary deals unaided, with no clear change so far."
    ),
    Trend.BETTER: phrase("You win about {now} of ordinary deals unaided, up from {then} {when}."),
    Trend.WORSE: phrase("You win about {now} of ordinary deals unaided, down from {then} {when}."),
}
_IMPORTED = {
    None: phrase("By your imported games you win about {now} of ordinary deals."),
    Trend.LEVEL: phrase(
        "By your imported games you win about {now} of ordinary deals, with no clear change."
    ),
    Trend.BETTER: phrase(
        "By your imported games you win about {now} of ordinary deals, up from {then} {when}."
    ),
    Trend.WORSE: phrase(
        "By your imported games you win about {now} of ordinary deals, down from {then} {when}."
    ),
}
_RECENT_DAYS, _THIS_YEAR_DAYS = 45, 330


def skill_figure(skill: Skill | None) -> Labelled:
    if not (curve := skill and skill.curve):
        return Labelled(tr("Skill"), NOTHING)
    share, low, high = map(percent, curve.today)
    label = tr("Skill") if curve.is_help_known else tr("Skill, with any help")
    return Labelled(label, share, tr("{low} to {high}", low=low, high=high))


def standing(skill: Skill | None) -> str:
    """None is for the figures of all rules together."""
    if skill is None:
        return tr("Each variant has its own skill. Choose one to see it.")
    if curve := skill.curve:
        words = (_UNAIDED if curve.is_help_known else _IMPORTED)[curve.trend]
        then = percent(curve.at(curve.fit.since).share)
        return tr(words, now=percent(curve.today.share), then=then, when=_when(curve))
    if skill.is_coming:
        return tr("Your games are being judged.")
    return trn(
        "Your skill shows after about {count} more game on a new deal.",
        "Your skill shows after about {count} more games on new deals.",
        skill.needed - skill.pending,
    )


def grounds(skill: Skill | None, played: int) -> str:
    """What the figure rests on, and what it lacks. `played` counts the games that have dates."""
    if skill is None:
        return ""
    curve, sentences = skill.curve, []
    if curve:
        games = len(curve.trials)
        words = trn("It rests on {count} game.", "It rests on {count} games.", games)
        if games < played:
            words = trn(
                "It rests on {used} of your {count} game.",
                "It rests on {used} of your {count} games.",
                played,
                used=games,
            )
        sentences.append(words)
        if not curve.is_help_known:
            sentences.append(tr("What help they had is not known."))
        elif curve.trend is None:
            sentences.append(
                trn(
                    "A trend takes about {count} more game.",
                    "A trend takes about {count} more games.",
                    curve.short_of_trend,
                )
            )
        if not skill.has_chances:
            sentences.append(
                tr("Without the compiled solver, it goes by what is already known of each deal.")
            )
    if skill.left_out:
        sentences.append(
            trn(
                "{count} game is left out, as it is not known where hints were taken.",
                "{count} games are left out, as it is not known where hints were taken.",
                skill.left_out,
            )
        )
    if skill.pending:
        sentences.append(
            trn(
                "{count} game is not judged yet.",
                "{count} games are not judged yet.",
                skill.pending,
            )
        )
    return " ".join(sentences)


def worth(skill: Skill, chances: float) -> str:
    """What a deal with these chances was worth to the player, if that is known."""
    chance = skill.chance_of(chances)
    if chance is None:
        return ""
    if (times := round(10 * chance)) == 10:
        return tr("At your level this deal is won nearly every time.")
    if times == 0:
        return tr("At your level this deal is hardly ever won.")
    return trn(
        "At your level this deal is won {count} time in 10.",
        "At your level this deal is won {count} times in 10.",
        times,
    )


def _when(curve: Curve) -> str:
    day = date.fromordinal(curve.trials[curve.fit.since].day)
    if abs(age := (date.today() - day).days) < _RECENT_DAYS:
        return tr("on {date}", date=short_date(day, year=False))
    if 0 < age < _THIS_YEAR_DAYS:
        return tr("in {month}", month=long_month(day.month))
    return tr("in {month} {year:d}", month=long_month(day.month), year=day.year)
