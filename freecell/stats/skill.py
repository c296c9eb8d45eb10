"""The share of ordinary deals that the player would win at the first try without help."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from freecell.history import queries
from freecell.history.kinds import ORDINARY_DEALS
from freecell.history.queries import Trial
from freecell.history.records import Basis
from freecell.history.store import Store
from freecell.rules import Rules
from freecell.stats import skill_model
from freecell.stats.skill_model import Ability, Ease, Estimate, Evidence, Fit, log_odds

HORIZON = 3000
"""Only this many of the latest games are looked at, however long the history."""
FEWEST_GAMES, FEWEST_FOR_TREND = 20, 60
OPENING_MOVES = 5

# As `scripts/bench_skill.py deals` measures them. Those of other rules are sampled when needed.
ORDINARY = {
    "freecell": Ease(-0.26, 1.81),
    "bakers-game": Ease(-2.09, 2.45),
    "eight-off": Ease(1.56, 2.56),
    "seahaven": Ease(-0.91, 3.05),
    "forecell": Ease(-1.22, 2.53),
}
_BY_CELLS = (Ease(3.1, 1.0), Ease(1.4, 1.4), Ease(-0.2, 1.4), Ease(-2.0, 1.5), Ease(-3.9, 1.2))
# Help is taken where things look worse than they did at the deal.
_TROUBLE = 2.0
# Where more games than this had help at an unknown move, the others are no fair sample either.
_MOST_UNPLACED, _NEIGHBOURS = 0.25, 12
_LEAST_CHANGE = 0.02
_AT_MY_LEVEL = 0.7

Judged = tuple[Trial, Evidence]


class Trend(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    LEVEL = "level"


class Curve(NamedTuple):
    trials: Sequence[Trial]
    """The games that it rests on, the oldest first."""
    fit: Fit
    short_of_trend: int
    """About how many more games a trend takes."""

    @property
    def is_help_known(self) -> bool:
        return bool(self.trials[0].is_help_known)

    @property
    def today(self) -> Estimate:
        return self.fit.knots[-1][1]

    @property
    def trend(self) -> Trend | None:
        change = self.fit.change * (self.today.share - self.at(self.fit.since).share)
        if change >= _LEAST_CHANGE:
            return Trend.BETTER if self.fit.change > 0 else Trend.WORSE
        return None if self.short_of_trend else Trend.LEVEL

    def at(self, index: int) -> Estimate:
        knots = self.fit.knots
        after = max(1, bisect_left(knots, index, key=lambda knot: knot[0]))
        (first, early), (last, late) = knots[after - 1 : after + 1]
        part = (index - first) / (last - first)
        return Estimate(*(a + part * (b - a) for a, b in zip(early, late, strict=True)))

    def before(self, games_after: int) -> Estimate | None:
        """As it stood with this many games still to come, if the curve reaches there."""
        if not self.trials[-1].games_after <= games_after <= self.trials[0].games_after:
            return None
        return self.at(bisect_left(self.trials, -games_after, key=lambda each: -each.games_after))


class Skill(NamedTuple):
    own: Curve | None = None
    imported: Curve | None = None
    """From the games whose help is not known. Nothing is compared across the two."""
    needed: int = FEWEST_GAMES
    """About how many more games `own` takes."""
    pending: int = 0
    left_out: int = 0
    """Games that cannot be judged, as help was common then and its place was not noted."""
    has_chances: bool = True
    judged: Sequence[Judged] = ()
    """Those of the curve that speaks."""

    @property
    def curve(self) -> Curve | None:
        return self.own or self.imported

    @property
    def is_coming(self) -> bool:
        """There is no curve yet, but there are games enough that wait to be judged."""
        return not self.curve and self.pending >= self.needed

    def chance_of(self, chances: float) -> float | None:
        """That the player wins a deal with these chances, unaided."""
        ease = log_odds(min(max(chances, 0.01), 0.99))
        return self.own.fit.now.chance(Ease(ease)) if self.own else None

    @property
    def fitting_chances(self) -> float:
        """Of the deals at the player's level. Until that is known, they are on the easy side."""
        strength, weight = self.own.fit.now if self.own else Ability(0.0, 1.0)
        chances = skill_model.logistic((log_odds(_AT_MY_LEVEL) - strength) / max(weight, 0.3))
        return round(min(max(chances, 0.02), 0.97), 2)


def ordinary_ease(store: Store, rules: Rules) -> Ease | None:
    if rules.game and rules.game.rules.key == rules.key:
        return ORDINARY[rules.game.name]
    sampled = store.get(ORDINARY_DEALS, rules.key)
    return Ease(sampled.mean, sampled.spread) if sampled else None


def skill_of(store: Store, rules: Rules) -> Skill:
    return skill_from(queries.trials(store, rules, HORIZON), rules, ordinary_ease(store, rules))


def skill_from(every: Sequence[Trial], rules: Rules, ordinary: Ease | None) -> Skill:
    graded = [each for each in every if each.basis is not None]
    if ordinary is None:
        # Where no deal has chances, every deal is ordinary, and any ease will do.
        graded, ordinary = [each for each in graded if not each.has_chances], ORDINARY["freecell"]
    useful = [each for each in graded if each.basis != Basis.NOTHING]
    known = [each for each in useful if each.is_help_known]
    own, imported = (
        [(each, _evidence(each, rules, ordinary)) for each in trials]
        for trials in (_fair_sample(known), (each for each in useful if not each.is_help_known))
    )
    (own_curve, needed), (imported_curve, _) = _curve(own, ordinary), _curve(imported, ordinary)
    judged = imported if imported_curve and not own_curve else own
    has_chances = all(each.has_chances for each, _ in judged)
    counts = needed, len(every) - len(graded), len(known) - len(own)
    return Skill(own_curve, imported_curve, *counts, has_chances, judged)


def _fair_sample(trials: Sequence[Trial]) -> Iterator[Trial]:
    unplaced = (each.basis == Basis.UNPLACED or each.reached is None for each in trials)
    counts = [0, *accumulate(unplaced)]
    for at, trial in enumerate(trials):
        first, last = max(0, at - _NEIGHBOURS), min(len(trials), at + _NEIGHBOURS + 1)
        if counts[last] - counts[first] <= _MOST_UNPLACED * (last - first):
            yield trial


def _evidence(trial: Trial, rules: Rules, ordinary: Ease) -> Evidence:
    deal = ordinary
    if trial.deal is not None:
        deal = Ease(log_odds(min(trial.deal, 0.995)))
    elif trial.cells_needed is not None and rules.is_standard:
        deal = _BY_CELLS[min(trial.cells_needed, len(_BY_CELLS) - 1)]
    reached = deal.mean - _TROUBLE if trial.reached is None else log_odds(trial.reached)
    return Evidence(deal, reached)


def _curve(judged: Sequence[Judged], ordinary: Ease) -> tuple[Curve | None, int]:
    """And about how many more games it takes."""
    games = [evidence for _, evidence in judged]
    steady = skill_model.steady_ability(games)
    whole = skill_model.whole_games(games, steady)

    def short_of(enough: int) -> int:
        # Games that end in early help add little, but the next ones may add more.
        pace = max(whole / len(games), 0.25) if games else 1.0
        return max(0, ceil((enough - whole) / pace - 1e-6))

    if needed := short_of(FEWEST_GAMES):
        return None, needed
    fit = skill_model.fit(games, steady, ordinary)
    return Curve([trial for trial, _ in judged], fit, short_of(FEWEST_FOR_TREND)), 0
