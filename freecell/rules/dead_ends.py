"""Positions that are plainly over, without asking the solver."""

from enum import StrEnum

from freecell.rules.legality import legal_moves
from freecell.rules.position import Position, shape
from freecell.rules.variant import STANDARD, Rules

# Enough for three cards that each rock between two places; more is for the solver to judge.
_MOST_SHUTTLE_POSITIONS = 8


class DeadEnd(StrEnum):
    NO_MOVES = "no moves"
    SHUTTLE = "shuttle"


def dead_end(position: Position, rules: Rules = STANDARD) -> DeadEnd | None:
    """NO_MOVES with no legal move; SHUTTLE when the only moves go back and forth."""
    if position.is_won:
        return None
    if next(legal_moves(position, rules), None) is None:
        return DeadEnd.NO_MOVES
    seen = {shape(position)}
    waiting = [position]
    while waiting:
        current = waiting.pop()
        for move in legal_moves(current, rules):
            reached = current.after(move)
            if shape(reached) in seen:
                continue
            seen.add(shape(reached))
            progress = sum(reached.foundations) > sum(position.foundations)
            if progress or len(seen) > _MOST_SHUTTLE_POSITIONS:
                return None
            waiting.append(reached)
    return DeadEnd.SHUTTLE
