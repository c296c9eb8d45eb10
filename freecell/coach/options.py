"""How each single move fares."""

from collections.abc import Iterable
from typing import NamedTuple

from freecell.coach.plans import Planner
from freecell.coach.questions import SolverWork
from freecell.rules import Move, Position, take_turn
from freecell.rules.position import shape
from freecell.solver import Verdict


class Fate(NamedTuple):
    """Of the position after the move and its safe autoplay."""

    move: Move
    verdict: Verdict
    chances: float | None


def weigh_moves(
    planner: Planner, position: Position, moves: Iterable[Move], *, distinct: bool = False
) -> SolverWork[list[Fate]]:
    """With `distinct`, only the first to each other position, whatever the order of its piles."""
    fates, seen = [], {shape(position)}
    is_lost = (yield from planner.verdict(position)) is Verdict.UNWINNABLE
    for move in moves:
        _, after = take_turn(position, move, planner.rules)
        if not (distinct and shape(after) in seen):
            seen.add(shape(after))
            verdict = Verdict.UNWINNABLE if is_lost else (yield from planner.verdict(after))
            fates.append(Fate(move, verdict, (yield from planner.chances.estimate(after))))
    return fates
