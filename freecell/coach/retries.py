"""Second attempts: a stretch tried in place of the one played, and the lines that a game left."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from freecell.coach.chances import NOISE
from freecell.coach.contrast import contrast
from freecell.coach.lines import Line, after_turn
from freecell.coach.payoff import Payoff
from freecell.coach.plans import Plan, Planner, plan_of
from freecell.coach.questions import SolverWork
from freecell.coach.reasons import Reason
from freecell.coach.verdicts import Verdicts
from freecell.languages.wording import tr
from freecell.rules import Position, Turn
from freecell.rules.position import shape
from freecell.solver import Verdict

# An attempt passes within this of the coach's plan, and if it gains this share of what that does.
_NEAR, _LEAST_SHARE = 3 * NOISE, 2 / 3


class Ruling(NamedTuple):
    is_good: bool
    text: str
    plan: Plan
    """The coach's."""
    chances: float | None
    """At the end of the attempt."""
    reason: Reason | None = None


class LineEnd(NamedTuple):
    verdict: Verdict
    """Of the line's last position."""
    is_dead_end: bool
    """It was lost by a move that no earlier line counts, and that was not undone at once."""


def judge(planner: Planner, tried: Line) -> SolverWork[Ruling | None]:
    """By where it ends, beside the coach's plan. None if no win is known from its start."""
    start, end = tried[0].before, tried[-1].after
    if (plan := (yield from planner.plan(start))) is None:
        return None
    verdict, chances = (yield from planner.verdict(end)), (yield from planner.chances.estimate(end))
    before = yield from planner.chances.estimate(start)
    if shape(end) == shape(plan.end):
        return Ruling(True, tr("Yes, that is the coach’s plan."), plan, chances, _merit(plan))
    if verdict is Verdict.UNKNOWN:
        return Ruling(
            False, tr("No win was found after that, though there may be one."), plan, chances
        )
    if verdict is Verdict.UNWINNABLE:
        return Ruling(False, tr("That loses the game."), plan, chances, contrast(tried, plan))
    if not Payoff(tried, planner.rules).gains_anything:
        return Ruling(False, tr("That only moves cards about."), plan, chances)
    best = plan.chances or 0
    needed = max(best - _NEAR, min(best - NOISE, _between(before or 0, best, _LEAST_SHARE)))
    if chances is None or chances >= needed:
        own = _merit(plan_of(tried, planner.rules))
        return Ruling(True, tr("Yes, that works too."), plan, chances, own)
    words = tr("That can still be won, but a better plan keeps more chances.")
    return Ruling(False, words, plan, chances, contrast(tried, plan))


def _between(low: float, high: float, share: float) -> float:
    return low + share * (high - low)


def _merit(plan: Plan) -> Reason:
    return Reason(None, plan.goal.sentence, plan.why, plan.cards)


def find_line_ends(
    verdicts: Verdicts, start: Position, lines: Sequence[Sequence[Turn]]
) -> SolverWork[tuple[LineEnd, ...]]:
    """One for each of `Game.lines()`. A deal that was lost from the start has no dead ends."""
    ends, counted = [], set()
    for index, line in enumerate(lines):
        positions = list(accumulate(line, after_turn, initial=start))
        boundary = yield from verdicts.boundary(positions)
        lost_at, is_dead_end = boundary.first_lost, False
        if lost_at and not (lost_at == len(line) and _is_undone_at_once(lines, index)):
            is_dead_end = shape(positions[lost_at]) not in counted
            counted.add(shape(positions[lost_at]))
        ends.append(LineEnd(boundary.verdict(len(line)), is_dead_end))
    return tuple(ends)


def _is_undone_at_once(lines: Sequence[Sequence[Turn]], index: int) -> bool:
    """The next line replaces only this one's last move."""
    kept = tuple(lines[index][:-1])
    return index + 1 < len(lines) and tuple(lines[index + 1][: len(kept)]) == kept
