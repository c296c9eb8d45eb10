"""The coach of a game in progress: the verdict, plans, rewind and the solution."""

from collections.abc import Callable
from typing import Any, NamedTuple

from freecell.coach.analyser import MoveAnalyser
from freecell.coach.plans import Outlook, Plan, Planner
from freecell.coach.questions import SolverWork, T
from freecell.coach.review import TurningPoints, find_turning_points
from freecell.coach.worker import Job, Priority, Worker
from freecell.play.game import Game
from freecell.rules import Autoplay, Move, Position, Turn
from freecell.rules.autoplay import split_into_turns
from freecell.solver import Verdict


class Solution(NamedTuple):
    cursor: int | None
    """The position of the game that the turns start from; None if no win is known."""
    turns: tuple[Turn, ...] = ()


class Coach:
    """Ask on every frame for what is wanted: each question returns None until it is answered.

    An answer is always about the position that the game is in at that moment.
    """

    def __init__(self, game: Game, worker: Worker) -> None:
        self.game = game
        self._worker = worker
        self._analyser = MoveAnalyser(game.rules)
        self._planner = Planner(game.rules, self._analyser.verdicts)
        self._history: list[Position] = []
        self._jobs: dict[str, Job[Any]] = {}

    def verdict(self) -> Verdict | None:
        verdicts, position = self._analyser.verdicts, self.game.position
        return self._known_verdict() or self._ask("verdict", lambda: verdicts.verdict(position))

    def hint(self, autoplay: Autoplay = Autoplay.SAFE) -> Outlook | None:
        if self._known_verdict() is Verdict.UNWINNABLE:
            return Outlook(Verdict.UNWINNABLE)
        if plan := self.plan_in_hand(autoplay):
            return Outlook(Verdict.WINNABLE, plan)
        return self._ask("hint", lambda: self._planner.outlook(self.game.position, autoplay))

    def plan_in_hand(self, autoplay: Autoplay) -> Plan | None:
        return self._planner.plan_in_hand(self.game.position, autoplay)

    def turn_for(self, move: Move, autoplay: Autoplay) -> Turn:
        """Autoplay holds back rather than spoil a plan. Raises IllegalMoveError."""
        self.stop()
        return self._planner.turn_for(self.game.position, move, autoplay)

    def rewind(self) -> TurningPoints | None:
        """Where the line so far went wrong. It changes nothing."""
        game = self.game
        return self._ask(
            "rewind",
            lambda: find_turning_points(self._analyser, game.start, game.turns[: game.cursor]),
        )

    def solution(self) -> Solution | None:
        """A win from here, or else from the last position that had one. It changes nothing."""
        return self._ask("solution", lambda: self._find_solution(self._history))

    def stop(self) -> None:
        """Drop unanswered questions: the game is being left, or nobody is waiting any more."""
        for job in self._jobs.values():
            self._worker.cancel(job)
        self._jobs.clear()

    def _catch_up(self) -> None:
        history = self.game.positions[: self.game.cursor + 1]
        if history != self._history:
            self.stop()
            self._history = history

    def _ask(self, name: str, make_work: Callable[[], SolverWork[T]]) -> T | None:
        self._catch_up()
        if name not in self._jobs:
            self._jobs[name] = self._worker.submit(make_work(), Priority.PLAYER)
        job: Job[T] = self._jobs[name]
        return job.result

    def _known_verdict(self) -> Verdict | None:
        self._catch_up()
        verdicts, position = self._analyser.verdicts, self.game.position
        if self.game.cursor and verdicts.known(self._history[-2]) is Verdict.UNWINNABLE:
            verdicts.note(position, Verdict.UNWINNABLE)
        return verdicts.known(position)

    def _find_solution(self, history: list[Position]) -> SolverWork[Solution]:
        cursor = (yield from self._analyser.verdicts.boundary(history)).last_winnable
        if cursor is None:
            return Solution(None)
        answer = yield from self._analyser.verdicts.par_answer(history[cursor])
        if answer.moves is None:
            return Solution(None)
        return Solution(
            cursor, tuple(split_into_turns(history[cursor], answer.moves, self.game.rules))
        )
