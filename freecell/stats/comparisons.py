"""Results beside those expected of the player's skill: by difficulty, and by time taken."""

from collections.abc import Sequence
from datetime import date
from math import inf, sqrt
from typing import NamedTuple

from freecell.languages.formats import duration, percent
from freecell.languages.wording import phrase, tr, trn
from freecell.play.difficulty import Difficulty
from freecell.stats.figures import median
from freecell.stats.labels import Labelled
from freecell.stats.skill import FEWEST_GAMES, OPENING_MOVES, Judged, Skill
from freecell.stats.skill_model import Ability, steady_ability

# Standard errors. The first is higher because four groups each get a chance to pass it.
_CLEAR_OF_FOUR, _CLEAR = 2.5, 2.0
_FEWEST_TIMED = 30
# Standard deals fall into these in the same shares as into the words of their rating.
_LEAST_EASE = dict(zip(Difficulty, (1.15, -0.35, -2.0, -inf), strict=True))
_DEALS = {
    Difficulty.EASY: phrase("Easy deals"),
    Difficulty.MEDIUM: phrase("Medium deals"),
    Difficulty.HARD: phrase("Hard deals"),
    Difficulty.EXPERT: phrase("Expert deals"),
}


class Group(NamedTuple):
    label: str
    games: int
    won: float
    """A game with help adds the chance that it had there."""
    expected: float
    variance: float

    @classmethod
    def of(cls, label: str, judged: Sequence[Judged], ability: Ability) -> "Group":
        scores = [ability.score(evidence) for _, evidence in judged]
        return cls(label, len(scores), *(sum(each[at] for each in scores) for at in range(3)))

    @property
    def surprise(self) -> float:
        """In standard errors."""
        return (self.won - self.expected) / sqrt(self.variance + 1)

    @property
    def figure(self) -> Labelled:
        if not self.games:
            return Labelled(self.label, percent(None))
        note = trn(
            "{expected} expected, {count} game",
            "{expected} expected, {count} games",
            self.games,
            expected=percent(self.expected / self.games),
        )
        return Labelled(self.label, percent(self.won / self.games), note)


class Comparison(NamedTuple):
    title: str
    groups: Sequence[Group]
    finding: str


def by_difficulty(skill: Skill | None, since: date | None) -> Comparison:
    title, groups = tr("Results against those expected"), {each: list[Judged]() for each in _DEALS}
    for each in _since(skill, since):
        trial, evidence = each
        if trial.deal is not None or trial.cells_needed is not None:
            groups[
                next(k for k, least in _LEAST_EASE.items() if evidence.deal.mean >= least)
            ].append(each)
    judged = [each for group in groups.values() for each in group]
    if len(judged) < FEWEST_GAMES:
        return Comparison(title, (), _why_not(FEWEST_GAMES - len(judged), skill))
    ability = _typical(judged)
    found = [Group.of(tr(_DEALS[grade]), games, ability) for grade, games in groups.items()]
    finding = tr("No kind of deal goes clearly worse than your skill would have it.")
    if (worst := min(found, key=lambda group: group.surprise)).surprise < -_CLEAR_OF_FOUR:
        finding = tr("{deals} go worse than your skill would have it.", deals=worst.label)
    return Comparison(title, found, finding)


def by_opening_time(skill: Skill | None, since: date | None) -> Comparison:
    title = tr("Time on the first {count} moves", count=OPENING_MOVES)
    timed = [(each, seconds) for each in _since(skill, since) if (seconds := each[0].opening)]
    if len(timed) < _FEWEST_TIMED:
        return Comparison(title, (), _why_not(_FEWEST_TIMED - len(timed), skill))
    middle = round(median([seconds for _, seconds in timed]) or 0)
    ability = _typical([each for each, _ in timed])
    quick, slow = (
        Group.of(tr(label, time=duration(middle)), games, ability)
        for label, games in (
            (phrase("Up to {time}"), [each for each, seconds in timed if seconds <= middle]),
            (phrase("Over {time}"), [each for each, seconds in timed if seconds > middle]),
        )
    )
    gain = (slow.surprise - quick.surprise) / sqrt(2)
    finding = tr("Taking longer over the first moves makes no clear difference so far.")
    if gain > _CLEAR:
        finding = tr("You do better in the games where you take longer over the first moves.")
    elif gain < -_CLEAR:
        finding = tr("You do better in the games that you start quickly.")
    return Comparison(title, (quick, slow), finding)


def _since(skill: Skill | None, day: date | None) -> list[Judged]:
    first = day.toordinal() if day else 0
    return [each for each in skill.judged if each[0].day >= first] if skill else []


def _typical(judged: Sequence[Judged]) -> Ability:
    """A player as strong, whose results fall off with difficulty in the usual way."""
    return steady_ability([evidence for _, evidence in judged], weight_doubt=0.01)


def _why_not(missing: int, skill: Skill | None) -> str:
    if skill is None:
        return tr("Each variant has its own skill. Choose one to see it.")
    return tr("Your games are being judged.") if skill.is_coming else too_few(missing)


def too_few(missing: int) -> str:
    return trn(
        "This shows after about {count} more game.",
        "This shows after about {count} more games.",
        missing,
    )
