"""Which positions of a game can be won, and where that stopped being so."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from freecell.coach.questions import Question, SolverWork
from freecell.rules import Position, Rules
from freecell.rules.position import shape
from freecell.solver import Answer, Verdict

# Each one costs a full search, and its neighbours are seldom easier.
_MOST_UNKNOWNS = 3
_PAR_POSITIONS = 100_000


class Boundary(NamedTuple):
    """Cursors into a game. The positions between the two are unknown."""

    last_winnable: int | None
    first_lost: int | None

    @property
    def losing_turn(self) -> int | None:
        """The index of the turn that lost the game, where that is proven."""
        if self.last_winnable is None or self.first_lost != self.last_winnable + 1:
            return None
        return self.last_winnable

    def verdict(self, cursor: int) -> Verdict:
        if self.last_winnable is not None and cursor <= self.last_winnable:
            return Verdict.WINNABLE
        if self.first_lost is not None and cursor >= self.first_lost:
            return Verdict.UNWINNABLE
        return Verdict.UNKNOWN


class Verdicts:
    """Asks the solver about one game, and remembers what it said."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._answers: dict[Position, Answer] = {}
        self._short_answers: dict[tuple[Position, int], Answer] = {}
        self._verdicts: dict[object, Verdict] = {}

    def known(self, position: Position) -> Verdict | None:
        return Verdict.WINNABLE if position.is_won else self._verdicts.get(shape(position))

    def note(self, position: Position, verdict: Verdict) -> None:
        if self.known(position) in (None, Verdict.UNKNOWN):
            self._verdicts[shape(position)] = verdict

    def answer(self, position: Position) -> SolverWork[Answer]:
        if position not in self._answers:
            self._answers[position] = yield Question(position, self._rules)
            self.note(position, self._answers[position].verdict)
        return self._answers[position]

    def verdict(self, position: Position) -> SolverWork[Verdict]:
        return self.known(position) or (yield from self.answer(position)).verdict

    def steady_answer(self, position: Position, positions: int) -> SolverWork[Answer]:
        """Decide the position, then spend `positions` on a shorter win. Every run agrees."""
        first = yield from self.answer(position)
        if not first.player_moves:
            return first
        if (position, positions) not in self._short_answers:
            second = yield Question(position, self._rules, inf, True, positions)
            is_shorter = 0 < (second.player_moves or 0) < first.player_moves
            self._short_answers[position, positions] = second if is_shorter else first
        return self._short_answers[position, positions]

    def par_answer(self, start: Position) -> SolverWork[Answer]:
        """Its `player_moves` is par."""
        return self.steady_answer(start, _PAR_POSITIONS)

    def boundary(self, positions: Sequence[Position]) -> SolverWork[Boundary]:
        """Bisect: all before a winnable position is winnable, and all after a lost one is lost."""
        last_winnable = first_lost = None
        undecided, unknowns = list(range(len(positions))), 0
        at = len(undecided) - 1
        while undecided and unknowns < _MOST_UNKNOWNS:
            verdict = yield from self.verdict(positions[undecided[at]])
            if verdict is Verdict.WINNABLE:
                last_winnable, undecided = undecided[at], undecided[at + 1 :]
            elif verdict is Verdict.UNWINNABLE:
                first_lost, undecided = undecided[at], undecided[:at]
            else:
                unknowns += 1
                del undecided[at]
            at = len(undecided) // 2
        return Boundary(last_winnable, first_lost)
