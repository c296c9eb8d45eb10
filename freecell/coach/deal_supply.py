"""Random deals that can be won, found before the player asks."""

from math import inf
from random import Random
from time import monotonic
from typing import NamedTuple

from freecell.coach.questions import SolverWork
from freecell.coach.worker import Job, Priority, Worker
from freecell.languages.wording import tr, trn
from freecell.play.difficulty import Difficulty
from freecell.rules import Rules
from freecell.rules.deals import RANDOM_DEALS, UNWINNABLE_DEALS, keeps_standard_wins

_SEARCH_SECONDS = 3.0
# With fewer tries than this, a deal could be missed by bad luck on a slow machine.
_FEWEST_TRIES = 1000
# Where each try runs out of time, the search ends here instead.
_MOST_SECONDS, _FEWEST_TRIES_AT_ALL = 15.0, 10
# The same two limits, once there is a winnable deal of another difficulty to fall back on.
_SECONDS_WITH_SPARE, _FEWEST_TRIES_WITH_SPARE = 1.0, 100


class RandomDeal(NamedTuple):
    number: int
    note: str | None = None
    """A sentence for the player, when the deal is not what was asked for."""
    is_winnable: bool = True
    """False if the search found none, so that this is just any deal."""


class DealSupply:
    """Call `prepare` once the window is up and when the settings change; `take` for a new game."""

    def __init__(self, worker: Worker, chooser: Random | None = None) -> None:
        self._worker = worker
        self._chooser = chooser or Random()
        self._wanted: tuple[Rules, Difficulty | None] | None = None
        self._job: Job[RandomDeal] | None = None

    def prepare(self, rules: Rules, difficulty: Difficulty | None = None) -> None:
        if self._wanted == (rules, difficulty):
            return
        if self._job:
            self._worker.cancel(self._job)
        self._wanted, self._job = (rules, difficulty), None
        if difficulty or not keeps_standard_wins(rules):
            self._job = self._worker.submit(self._search(rules, difficulty), Priority.PREFETCH)

    def take(self, rules: Rules, difficulty: Difficulty | None = None) -> RandomDeal | None:
        """A deal, or None while it is still being looked for: ask again on the next frame.

        With no difficulty, and rules no harder than the standard ones, it is never None.
        """
        self.prepare(rules, difficulty)
        if self._job is None:
            return self.any_deal()
        draw = self._job.result
        if draw is None:
            self._worker.hurry(self._job)
        else:
            self._wanted = None
            self.prepare(rules, difficulty)
        return draw

    def any_deal(self) -> RandomDeal:
        """At once, and winnable under the standard rules."""
        return RandomDeal(self._random_deal())

    def _random_deal(self) -> int:
        while (number := self._chooser.randint(1, RANDOM_DEALS)) in UNWINNABLE_DEALS:
            pass
        return number

    def _search(self, rules: Rules, difficulty: Difficulty | None) -> SolverWork[RandomDeal]:
        from freecell.coach.deal_analysis import is_plainly_winnable, quick_rating

        began, tries, winnable = monotonic(), 0, list[int]()
        ratings: dict[int, float] = {}
        while not _has_looked_enough(tries, len(winnable), monotonic() - began):
            number, tries = self._random_deal(), tries + 1
            if not (yield from is_plainly_winnable(number, rules)):
                continue
            if difficulty is None:
                return RandomDeal(number)
            winnable.append(number)
            if rating := (yield from quick_rating(number, rules)):
                if Difficulty.from_rating(rating) is difficulty:
                    return RandomDeal(number)
                ratings[number] = rating
        if difficulty and winnable:
            wanted = difficulty.levels[0]
            nearest = min(winnable, key=lambda number: abs(ratings.get(number, inf) - wanted))
            note = tr("No deal of that difficulty was found, so this is the nearest winnable one")
            return RandomDeal(nearest, note)
        note = trn(
            "No win was found in {count} random deal with these rules: {rules}.",
            "No win was found in {count} random deals with these rules: {rules}.",
            tries,
            rules=rules,
        )
        return RandomDeal(self._random_deal(), note, is_winnable=False)


def _has_looked_enough(tries: int, winnable: int, seconds: float) -> bool:
    if seconds >= _MOST_SECONDS and tries >= _FEWEST_TRIES_AT_ALL:
        return True
    if winnable:
        return tries >= _FEWEST_TRIES_WITH_SPARE and seconds >= _SECONDS_WITH_SPARE
    return tries >= _FEWEST_TRIES and seconds >= _SEARCH_SECONDS
