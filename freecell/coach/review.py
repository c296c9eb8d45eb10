"""The review of one line of a game: its chances, its turning point, and what each mark teaches."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from freecell.coach.contrast import contrast
from freecell.coach.lines import steps_along
from freecell.coach.moments import Findings, Grade, Moment
from freecell.coach.plans import LONGEST_PLAN, Planner, plan_of
from freecell.coach.questions import SolverWork
from freecell.coach.reasons import Reason
from freecell.coach.verdicts import Boundary
from freecell.coach.worker import Priority, Worker
from freecell.languages.wording import tr
from freecell.rules import Position, Turn
from freecell.rules.autoplay import split_into_turns, would_autoplay
from freecell.rules.position import shape
from freecell.solver import Verdict
from freecell.solver.playouts import can_play_out

_MOST_FAULTS, _MOST_SUSPECTS, _MOST_SCANNED = 3, 4, 36
# By how much a plan must beat the best that the player's own next moves reach. A hard game has
# little to give up, so its turning point may be small.
_LEAST_TURNING_GAP, _LEAST_GAP = 0.08, 0.25
# A line that was won is given the benefit of the doubt.
_LEAST_WINNING_GAP, _LEAST_RISK = 0.4, 0.25
_INACCURACY, _MISTAKE, _BLUNDER = 0.15, 0.25, 0.4
_LEAST_RISE = 0.15
_SAFE_CHANCES = 0.9
_SHORTEST_STRETCH = _APART = 3


class TurningPoints(NamedTuple):
    """Where a line went wrong. A moment's `cursor` is the position to go back to."""

    boundary: Boundary
    turning_point: Moment | None
    losing_move: Moment | None


class Review:
    """Reviews a line in the background.

    Read `findings` on every frame: it is a new object whenever there is more to draw.
    """

    def __init__(
        self, planner: Planner, start: Position, turns: Sequence[Turn], worker: Worker
    ) -> None:
        self._worker = worker
        self._findings = _nothing_yet(turns)
        work = review(planner, start, tuple(turns), self._publish)
        self._job = worker.submit(work, Priority.REVIEW)

    @property
    def findings(self) -> Findings:
        return self._job.result or self._findings

    def stop(self) -> None:
        self._worker.cancel(self._job)

    def _publish(self, findings: Findings) -> None:
        self._findings = findings


def review(
    planner: Planner,
    start: Position,
    turns: Sequence[Turn],
    publish: Callable[[Findings], None] = lambda findings: None,
) -> SolverWork[Findings]:
    line = _Reviewer(planner, start, turns, publish)
    yield from line.find_turning_points(_MOST_FAULTS)
    yield from line.find_best_stretch()
    yield from line.find_par()
    return replace(line.findings, is_complete=True)


def find_turning_points(
    planner: Planner, start: Position, turns: Sequence[Turn]
) -> SolverWork[TurningPoints]:
    """The first part of a review alone, for Rewind and the command. It agrees with the whole."""
    line = _Reviewer(planner, start, turns, lambda findings: None)
    boundary = yield from line.find_turning_points(1)
    return TurningPoints(boundary, line.findings.turning_point, line.findings.losing_move)


def _nothing_yet(turns: Sequence[Turn]) -> Findings:
    unknown = (None,) * (len(turns) + 1)
    return Findings(unknown, unknown, can_play_out())


class _Reviewer:
    def __init__(
        self,
        planner: Planner,
        start: Position,
        turns: Sequence[Turn],
        publish: Callable[[Findings], None],
    ) -> None:
        self.findings = _nothing_yet(turns)
        self._planner, self._publish = planner, publish
        self._line = tuple(steps_along(start, turns))
        self._positions = [start, *(step.after for step in self._line)]
        self._is_won = self._positions[-1].is_won
        self._curve: list[float] = []

    def find_turning_points(self, most_faults: int) -> SolverWork[Boundary]:
        """The turning point is the worst fault, and else the losing move."""
        boundary = yield from self._planner.verdicts.boundary(self._positions)
        verdicts = tuple(map(boundary.verdict, range(len(self._positions))))
        self._show(replace(self.findings, verdicts=verdicts))
        yield from self._trace_chances()
        lost_at = boundary.losing_turn
        losing = None if lost_at is None else (yield from self._fault(lost_at, Grade.LOSING))
        self.findings = replace(self.findings, losing_move=losing)
        self._mark(losing)
        faults: list[Moment] = []
        for cursor in (yield from self._suspects()):
            if len(faults) < most_faults and all(abs(cursor - e.cursor) >= _APART for e in faults):
                moment = losing if cursor == lost_at else (yield from self._fault(cursor))
                if moment and (not faults or self._gap(moment) >= _LEAST_GAP):
                    faults.append(moment)
                    is_turning = boundary.first_lost is not None or moment.grade is not Grade.MISSED
                    if len(faults) == 1 and is_turning:
                        self.findings = replace(self.findings, turning_point=moment)
                    self._mark(moment)
        self._show(replace(self.findings, turning_point=self.findings.turning_point or losing))
        return boundary

    def _ahead(self, cursor: int) -> int:
        """The best position that the player's next moves reach. A dip before it is no fault."""
        following = range(cursor + 1, min(len(self._curve), cursor + LONGEST_PLAN + 1))
        return max(following, key=self._curve.__getitem__)

    def _gap(self, moment: Moment) -> float:
        return (moment.plan.chances or 0) - self._curve[self._ahead(moment.cursor)]

    def _suspects(self) -> SolverWork[list[int]]:
        """The costliest first: by the chances that fell for good, and the plans that were lost."""
        curve, verdicts = self._curve, self.findings.verdicts
        least = _LEAST_WINNING_GAP if self._is_won else _LEAST_TURNING_GAP
        ahead = {at: curve[self._ahead(at)] for at in range(len(curve) - 1)}
        open_turns = [
            at for at in ahead if verdicts[at] is Verdict.WINNABLE and ahead[at] <= 1 - least
        ]
        scanned = sorted(open_turns, key=lambda at: ahead[at] - curve[at])[:_MOST_SCANNED]
        reach = [max(chances, ahead.get(at, 0)) for at, chances in enumerate(curve)]
        for at in scanned:
            if curve[at] < _SAFE_CHANCES:
                reach[at] = max(reach[at], (yield from self._planner.reach(self._positions[at])))
        costs = {}
        for at in scanned:
            before, turn, _ = self._line[at]
            lost, gap = reach[at] - max(reach[at + 1 : at + 3]), reach[at] - ahead[at]
            if gap >= least and not would_autoplay(before, turn.move, self._planner.rules):
                fall = curve[at] - max(curve[at + 1], ahead[at])
                costs[at] = 3 * max(fall, -0.03) + 0.6 * lost + 0.4 * gap
        return sorted(costs, key=lambda at: -costs[at])[:_MOST_SUSPECTS]

    def _fault(self, cursor: int, grade: Grade | None = None) -> SolverWork[Moment | None]:
        """None unless a plan begins with another move, and is better beyond doubt."""
        planner, curve = self._planner, self._curve
        plan = yield from planner.plan(self._positions[cursor])
        if plan is None or shape(plan.line[0].after) == shape(self._positions[cursor + 1]):
            return None
        if grade is None:
            best = self._ahead(cursor)
            least = _LEAST_WINNING_GAP if self._is_won else _LEAST_TURNING_GAP
            if (plan.chances or 0) - curve[best] < least:
                return None
            if not (yield from planner.chances.is_better(plan.end, self._positions[best])):
                return None
            grade = self._grade(curve[cursor] - curve[best])
        stretch = self._line[cursor : cursor + max(_SHORTEST_STRETCH, len(plan.line))]
        figures = (self.findings.chances[cursor + on] for on in (0, 1, len(stretch)))
        return Moment(cursor, grade, stretch, plan, contrast(stretch, plan), *figures)

    def _grade(self, fall: float) -> Grade:
        if self._is_won:
            return Grade.RISK if fall >= _LEAST_RISK else Grade.MISSED
        limits = {Grade.BLUNDER: _BLUNDER, Grade.MISTAKE: _MISTAKE, Grade.INACCURACY: _INACCURACY}
        return next((grade for grade, least in limits.items() if fall >= least), Grade.MISSED)

    def find_best_stretch(self) -> SolverWork[None]:
        """The one that gained the most. Its last moves must add to that, and it must be kept."""
        curve, marked = self._curve, {moment.cursor for moment in self.findings.moments}
        rises = {
            (first, last): curve[last] - max(curve[max(0, first - 2) : first + 1])
            for first in range(len(curve))
            for last in range(first + 1, min(len(curve), first + LONGEST_PLAN + 1))
            if marked.isdisjoint(range(first, last))
        }
        if not rises:
            return
        first, last = best = max(rises, key=lambda s: rises[s] - 0.02 * (s[1] - s[0]))
        start, end = self._positions[first], self._positions[last]
        if rises[best] >= _LEAST_RISE and (yield from self._planner.chances.is_better(end, start)):
            plan = plan_of(self._line[first:last], self._planner.rules, curve[last])
            text = f"{plan.goal.sentence} {plan.why}".strip()
            reason = Reason(None, tr("Your best stretch"), text, plan.cards, plan.goal.piles, False)
            figures = curve[first], curve[first + 1], curve[last]
            self._mark(Moment(first, Grade.GOOD, plan.line, plan, reason, *figures))

    def find_par(self) -> SolverWork[None]:
        answer = yield from self._planner.verdicts.par_answer(self._positions[0])
        line = tuple(split_into_turns(self._positions[0], answer.moves or (), self._planner.rules))
        self._show(replace(self.findings, par=answer.player_moves, par_line=line))

    def _trace_chances(self) -> SolverWork[None]:
        if not self.findings.has_chances:
            return
        curve = list(self.findings.chances)
        for cursor, position in enumerate(self._positions):
            if self.findings.verdicts[cursor] is Verdict.UNWINNABLE:
                curve[cursor] = 0.0
            else:
                curve[cursor] = yield from self._planner.chances.estimate(position)
                self._show(replace(self.findings, chances=tuple(curve)))
        self._curve = [each or 0.0 for each in curve]
        self._show(replace(self.findings, chances=tuple(curve)))

    def _mark(self, new: Moment | None) -> None:
        by_cursor = {each.cursor: each for each in (*self.findings.moments, new) if each}
        self._show(
            replace(self.findings, moments=tuple(map(by_cursor.__getitem__, sorted(by_cursor))))
        )

    def _show(self, findings: Findings) -> None:
        self.findings = findings
        self._publish(findings)
