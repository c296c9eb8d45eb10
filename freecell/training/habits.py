"""Which themes cost the player the most games. Nothing is claimed from too few."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from math import sqrt
from typing import NamedTuple

from freecell.history import queries
from freecell.history.queries import Case, Selection
from freecell.history.store import Store
from freecell.languages.wording import phrase
from freecell.solver import engine_name
from freecell.training.texts import HABIT_TEXTS

HORIZON = 300
"""Only this many of the latest games with moves are looked at, however long the history."""
FEWEST_GAMES = 20
FEWEST_CASES = 3
_FEWEST_FOR_TREND = 40
OPENING_TURNS, _ENDING_CARDS = 10, 13


class Phase(StrEnum):
    OPENING = "opening"
    MIDDLE = "middle"
    ENDING = "ending"

    @classmethod
    def of(cls, case: Case) -> "Phase":
        return cls.at(case.cursor or 0, case.cards_home)

    @classmethod
    def at(cls, cursor: int, cards_home: int) -> "Phase":
        if cards_home >= _ENDING_CARDS:
            return cls.ENDING
        return cls.OPENING if cursor < OPENING_TURNS else cls.MIDDLE


PHASE_NAMES = {
    Phase.OPENING: phrase("First ten moves"),
    Phase.MIDDLE: phrase("Middle game"),
    Phase.ENDING: phrase("Ending"),
}


class Drift(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    LEVEL = "level"
    """No change beyond chance."""


class Habit(NamedTuple):
    theme: str
    cases: Sequence[Case]
    """The games whose turning point it was, the newest first."""
    earlier: float
    recent: float
    """The shares of the older and the newer half of the games."""
    drift: Drift | None
    """None with too few games."""

    @property
    def lost(self) -> int:
        """The other games were won all the same, or by taking moves back."""
        return sum(case.is_lost for case in self.cases)

    @property
    def phases(self) -> Counter[Phase]:
        return Counter(map(Phase.of, self.cases))

    @property
    def phase(self) -> Phase | None:
        """Where more than half of them were."""
        phase, count = self.phases.most_common(1)[0]
        return phase if 2 * count > len(self.cases) else None


class HabitReport(NamedTuple):
    games: int
    """How many it rests on."""
    pending: int
    gone_wrong: int
    """Games with a fault or a missed chance, whether or not it has a theme."""
    habits: Sequence[Habit]
    """The costliest first."""
    phases: Counter[Phase]
    """Where the turning points were."""


def cases(store: Store, selection: Selection) -> list[Case]:
    return queries.cases(store, selection, HORIZON, wants_chances=engine_name() == "kernel")


def find_habits(store: Store, selection: Selection) -> HabitReport:
    every = cases(store, selection)
    pending = sum(case.is_pending for case in every)
    every = [case for case in every if not case.is_pending]
    habits = list(_costliest_first(every)) if len(every) >= FEWEST_GAMES else []
    phases = Counter(Phase.of(case) for case in every if case.cursor is not None)
    return HabitReport(len(every), pending, phases.total(), habits, phases)


def _costliest_first(every: Sequence[Case]) -> Iterator[Habit]:
    for theme, count in Counter(case.theme for case in every).most_common():
        if theme in HABIT_TEXTS and count >= FEWEST_CASES:
            yield _habit(theme, [case for case in every if case.theme == theme], every)


def _habit(theme: str, own: Sequence[Case], every: Sequence[Case]) -> Habit:
    half, drift = len(every) // 2, None
    recent, earlier = (len({*own} & {*part}) / half for part in (every[:half], every[-half:]))
    if len(every) >= _FEWEST_FOR_TREND:
        pooled, drift = (recent + earlier) / 2, Drift.LEVEL
        if abs(recent - earlier) > 2 * sqrt(2 * pooled * (1 - pooled) / half):
            drift = Drift.BETTER if recent < earlier else Drift.WORSE
    return Habit(theme, own, earlier, recent, drift)
