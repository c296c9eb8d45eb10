"""What a review finds. All of it is immutable, so one thread can draw it while another works."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from freecell.coach.lines import Line
from freecell.coach.plans import Plan
from freecell.coach.reasons import Reason
from freecell.rules import Position, Turn
from freecell.solver import Verdict


class Grade(StrEnum):
    GOOD = "good"
    """The stretch that gained the most."""
    MISSED = "missed"
    """It gave up little, but a plan would have gained much."""
    RISK = "risk"
    """It gave up chances in a line that was won all the same."""
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    LOSING = "losing"
    """Proven: no win was left after it."""


class Moment(NamedTuple):
    """A marked stretch of the player's, which begins after `cursor` turns."""

    cursor: int
    grade: Grade
    stretch: Line
    plan: Plan
    """What was better, or the stretch itself if it is praised."""
    reason: Reason
    chances_before: float | None = None
    chances_after: float | None = None
    """After the first move."""
    chances_reached: float | None = None
    """At the end of the stretch."""

    @property
    def position(self) -> Position:
        return self.stretch[0].before

    @property
    def played(self) -> Turn:
        return self.stretch[0].turn


@dataclass(frozen=True)
class Findings:
    """What is known so far. The first two have an item for each position; None is not known."""

    verdicts: tuple[Verdict | None, ...]
    chances: tuple[float | None, ...]
    has_chances: bool
    """False without the kernel: `chances` then stays None throughout."""
    moments: tuple[Moment, ...] = ()
    """In the order of play, at most one for a turn. The next two are among them."""
    turning_point: Moment | None = None
    losing_move: Moment | None = None
    par: int | None = None
    par_line: tuple[Turn, ...] = ()
    is_complete: bool = False
