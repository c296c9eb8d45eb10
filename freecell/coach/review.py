"""The review of one line of a game: its chances, its turning point, and what each mark teaches."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from freecell.coach.analyser import MoveAnalyser
from freecell.coach.grading import (
    drop,
    fault,
    find_detours,
    find_drops,
    find_rises,
    grade_of,
    praise,
)
from freecell.coach.moments import Findings, Grade, Moment
from freecell.coach.questions import SolverWork
from freecell.coach.reasons import Change
from freecell.coach.routes import after_turn
from freecell.coach.verdicts import Boundary
from freecell.coach.worker import Priority, Worker
from freecell.rules import Position, Turn
from freecell.rules.autoplay import split_into_turns
from freecell.solver import Verdict
from freecell.solver.playouts import can_play_out

_MOST_FAULTS = 4
_MOST_PRAISED, _MOST_TRIED_FOR_PRAISE = 2, 5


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
        self, analyser: MoveAnalyser, start: Position, turns: Sequence[Turn], worker: Worker
    ) -> None:
        self._worker = worker
        self._findings = _nothing_yet(turns)
        work = review(analyser, start, tuple(turns), self._publish)
        self._job = worker.submit(work, Priority.REVIEW)

    @property
    def findings(self) -> Findings:
        return self._job.result or self._findings

    def stop(self) -> None:
        self._worker.cancel(self._job)

    def _publish(self, findings: Findings) -> None:
        self._findings = findings


def review(
    analyser: MoveAnalyser,
    start: Position,
    turns: Sequence[Turn],
    publish: Callable[[Findings], None] = lambda findings: None,
) -> SolverWork[Findings]:
    line = _Reviewer(analyser, start, turns, publish)
    yield from line.find_turning_points(_MOST_FAULTS)
    yield from line.find_par()
    yield from line.find_good_moves()
    yield from line.find_detours()
    return replace(line.findings, is_complete=True)


def find_turning_points(
    analyser: MoveAnalyser, start: Position, turns: Sequence[Turn]
) -> SolverWork[TurningPoints]:
    """The first part of a review alone, for Rewind and the command. It agrees with the whole."""
    line = _Reviewer(analyser, start, turns, lambda findings: None)
    boundary = yield from line.find_turning_points(1)
    return TurningPoints(boundary, line.findings.turning_point, line.findings.losing_move)


def _nothing_yet(turns: Sequence[Turn]) -> Findings:
    unknown = (None,) * (len(turns) + 1)
    return Findings(unknown, unknown, can_play_out())


class _Reviewer:
    def __init__(
        self,
        analyser: MoveAnalyser,
        start: Position,
        turns: Sequence[Turn],
        publish: Callable[[Findings], None],
    ) -> None:
        self.findings = _nothing_yet(turns)
        self._analyser, self._publish = analyser, publish
        self._positions = list(accumulate(turns, after_turn, initial=start))
        self._changes = [
            Change(self._positions[cursor], turn, self._positions[cursor + 1], analyser.rules)
            for cursor, turn in enumerate(turns)
        ]

    def find_turning_points(self, most_faults: int) -> SolverWork[Boundary]:
        """The turning point is the first of `find_drops`, and else the losing move."""
        boundary = yield from self._analyser.verdicts.boundary(self._positions)
        verdicts = tuple(map(boundary.verdict, range(len(self._positions))))
        self._show(replace(self.findings, verdicts=verdicts))
        yield from self._trace_chances()
        curve, losing = self.findings.chances, None
        if (lost_at := boundary.losing_turn) is not None:
            losing = yield from fault(self._analyser, lost_at, self._changes[lost_at], Grade.LOSING)
        faults: list[Moment] = []
        for cursor in (yield from find_drops(self._analyser, self._changes, curve, _MOST_FAULTS)):
            moment = losing
            if cursor != lost_at:
                grade = Grade.RISK if self._positions[-1].is_won else grade_of(drop(curve, cursor))
                moment = yield from fault(self._analyser, cursor, self._changes[cursor], grade)
            faults += [moment] if moment else []
            if len(faults) == most_faults:
                break
        faults += [losing] if losing else []
        turning = faults[0] if faults else None
        self.findings = replace(self.findings, turning_point=turning, losing_move=losing)
        self._mark(faults)
        return boundary

    def find_par(self) -> SolverWork[None]:
        answer = yield from self._analyser.verdicts.par_answer(self._positions[0])
        line = tuple(split_into_turns(self._positions[0], answer.moves or (), self._analyser.rules))
        self._show(replace(self.findings, par=answer.player_moves, par_line=line))

    def find_good_moves(self) -> SolverWork[None]:
        praised = 0
        for cursor in find_rises(self._changes, self.findings.chances)[:_MOST_TRIED_FOR_PRAISE]:
            if praised < _MOST_PRAISED and (
                moment := (yield from praise(self._analyser, cursor, self._changes[cursor]))
            ):
                praised += 1
                self._mark([moment])

    def find_detours(self) -> SolverWork[None]:
        """A line that was not won has more to teach than its length."""
        if self._positions[-1].is_won:
            marked = {moment.cursor for moment in self.findings.moments}
            self._mark((yield from find_detours(self._analyser, self._changes, marked)))

    def _trace_chances(self) -> SolverWork[None]:
        if not self.findings.has_chances:
            return
        curve = list(self.findings.chances)
        for cursor, position in enumerate(self._positions):
            if self.findings.verdicts[cursor] is Verdict.UNWINNABLE:
                curve[cursor] = 0.0
            else:
                curve[cursor] = yield from self._analyser.chances.estimate(position)
                self._show(replace(self.findings, chances=tuple(curve)))
        self._show(replace(self.findings, chances=tuple(curve)))

    def _mark(self, moments: Sequence[Moment]) -> None:
        by_cursor = {moment.cursor: moment for moment in (*self.findings.moments, *moments)}
        self._show(
            replace(self.findings, moments=tuple(map(by_cursor.__getitem__, sorted(by_cursor))))
        )

    def _show(self, findings: Findings) -> None:
        self.findings = findings
        self._publish(findings)
