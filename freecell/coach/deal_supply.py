"""Random deals that can be won, found before the player asks."""

from collections.abc import Callable, Sequence
from itertools import count
from random import Random
from time import monotonic
from typing import NamedTuple

from freecell.coach.questions import SolverWork
from freecell.coach.worker import Job, Priority, Worker
from freecell.languages.wording import tr, trn
from freecell.play.difficulty import Difficulty
from freecell.rules import Rules
from freecell.rules.deals import RANDOM_DEALS, UNWINNABLE_DEALS, keeps_standard_wins

_PREFERRED_TRIES, _TRIES_FOR_A_NEW_ONE = 50, 20_000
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


Aim = Difficulty | float | None
"""A difficulty, the simulated player's chances, or any deal."""


class DealSupply:
    """Call `prepare` once the window is up and when the settings change; `take` for a new game."""

    def __init__(
        self,
        worker: Worker,
        chooser: Random | None = None,
        played: Callable[[Rules], Sequence[int]] = lambda rules: (),
        last: Callable[[], int] = lambda: RANDOM_DEALS,
    ) -> None:
        """`played` has an entry for each deal from 1 on, which is 0 if it is to be preferred."""
        self._worker, self._played, self._last = worker, played, last
        self._chooser = chooser or Random()
        self._wanted: tuple[Rules, Aim] | None = None
        self._job: Job[RandomDeal] | None = None

    def prepare(self, rules: Rules, aim: Aim = None) -> None:
        if self._wanted == (rules, aim):
            return
        if self._job:
            self._worker.cancel(self._job)
        self._wanted, self._job = (rules, aim), None
        if aim or not keeps_standard_wins(rules):
            work = self._search(rules, aim, self._played(rules))
            self._job = self._worker.submit(work, Priority.PREFETCH)

    def take(self, rules: Rules, aim: Aim = None) -> RandomDeal | None:
        """A deal, or None while it is still being looked for: ask again on the next frame.

        With no aim, and rules no harder than the standard ones, it is never None.
        """
        self.prepare(rules, aim)
        if self._job is None:
            return self.any_deal(rules)
        draw = self._job.result
        if draw is None:
            self._worker.hurry(self._job)
        else:
            self._wanted = None
            self.prepare(rules, aim)
        return draw

    def any_deal(self, rules: Rules) -> RandomDeal:
        """At once, and winnable under the standard rules."""
        return RandomDeal(self._random_deal(self._played(rules)))

    def _random_deal(self, played: Sequence[int]) -> int:
        """As the preferred deals run out, more and more come from beyond them."""
        for tries in count():
            is_preferred = bool(played) and tries < _PREFERRED_TRIES
            last = len(played) if is_preferred else min(RANDOM_DEALS, self._last())
            number = self._chooser.randint(1, last)
            is_new = not any(played[number - 1 : number]) or tries > _TRIES_FOR_A_NEW_ONE
            if number not in UNWINNABLE_DEALS and is_new:
                break
        return number

    def _search(self, rules: Rules, aim: Aim, played: Sequence[int]) -> SolverWork[RandomDeal]:
        from freecell.coach.deal_analysis import is_plainly_winnable, miss

        began, tries, misses = monotonic(), 0, dict[int, float]()
        while not _has_looked_enough(tries, len(misses), monotonic() - began):
            number, tries = self._random_deal(played), tries + 1
            if (yield from is_plainly_winnable(number, rules)):
                misses[number] = (yield from miss(number, rules, aim)) if aim else 0
                if not misses[number]:
                    return RandomDeal(number)
        if misses:
            note = tr("No deal of that difficulty was found, so this is the nearest winnable one")
            return RandomDeal(min(misses, key=misses.__getitem__), note)
        note = trn(
            "No win was found in {count} random deal with these rules: {rules}.",
            "No win was found in {count} random deals with these rules: {rules}.",
            tries,
            rules=rules,
        )
        return RandomDeal(self._random_deal(played), note, is_winnable=False)


def _has_looked_enough(tries: int, winnable: int, seconds: float) -> bool:
    if seconds >= _MOST_SECONDS and tries >= _FEWEST_TRIES_AT_ALL:
        return True
    if winnable:
        return tries >= _FEWEST_TRIES_WITH_SPARE and seconds >= _SECONDS_WITH_SPARE
    return tries >= _FEWEST_TRIES and seconds >= _SEARCH_SECONDS
