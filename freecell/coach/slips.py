"""For a teaching game: whether the latest moves have really cost the player."""

from collections.abc import Sequence
from itertools import accumulate

from freecell.coach.lines import after_turn
from freecell.coach.moments import Grade, Moment
from freecell.coach.plans import Planner
from freecell.coach.questions import SolverWork
from freecell.coach.review import find_turning_points
from freecell.rules import Position, Turn
from freecell.solver import Verdict

_LEAST_FALL, _LEAST_PLAN_GAP = 0.25, 0.15
# So many moves must pass, since the middle of a combination looks like a mistake.
_PATIENCE = 3


def find_slip(
    planner: Planner, start: Position, turns: Sequence[Turn]
) -> SolverWork[tuple[Moment, ...]]:
    """The moment to go back to, or none. A fall that some plan would still mend is no slip."""
    positions = list(accumulate(turns, after_turn, initial=start))
    is_lost = (yield from planner.verdict(positions[-1])) is Verdict.UNWINNABLE
    if not is_lost:
        curve = []
        for position in positions:
            curve.append((yield from planner.chances.estimate(position)) or 0)
        if max(curve[:-_PATIENCE], default=0) - max(curve[-_PATIENCE:]) < _LEAST_FALL:
            return ()
    moment = (yield from find_turning_points(planner, start, turns)).turning_point
    if moment is None or is_lost:
        return (moment,) if moment else ()
    if moment.grade is Grade.MISSED or len(turns) - moment.cursor < _PATIENCE:
        return ()
    mended = yield from planner.plan(positions[-1])
    gap = (moment.plan.chances or 0) - ((mended.chances or 0) if mended else 0)
    return (moment,) if gap >= _LEAST_PLAN_GAP else ()
