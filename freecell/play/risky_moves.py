"""The moves that a strict game asks about. Only the table is consulted, never the solver."""

from enum import Enum, auto

from freecell.rules import Area, Move, Position, Rules, Turn, dead_end, refusal
from freecell.rules.autoplay import would_autoplay


class Risk(Enum):
    DEAD_END = auto()
    HOME_EARLY = auto()
    LAST_SPACE = auto()


def risk_of(position: Position, turn: Turn, rules: Rules, *, dragged: bool) -> Risk | None:
    """A drag names both ends of its move, so it is questioned only if it ends the game."""
    move, after = turn.move, position
    for each in turn.moves:
        after = after.after(each)
    if after.is_decided:
        return None
    if dead_end(after, rules):
        return Risk.DEAD_END
    if dragged or _can_be_reversed(position, move, rules):
        return None
    if move.target.area is Area.FOUNDATION:
        return None if would_autoplay(position, move, rules) else Risk.HOME_EARLY
    return Risk.LAST_SPACE if _has_space(position) and not _has_space(after) else None


def _can_be_reversed(position: Position, move: Move, rules: Rules) -> bool:
    return refusal(position.after(move), Move(move.target, move.source, move.size), rules) is None


def _has_space(position: Position) -> bool:
    return position.empty_cells > 0 or not all(position.columns)
