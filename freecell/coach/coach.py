"""The coach of a game in progress: the verdict, plans, rewind and the solution."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from freecell.coach.briefing import Point, briefing
from freecell.coach.lines import CardMove, moves_in, singles, steps_along
from freecell.coach.moments import Moment
from freecell.coach.plans import Outlook, Plan, Planner
from freecell.coach.questions import SolverWork, T
from freecell.coach.review import TurningPoints, find_turning_points
from freecell.coach.slips import find_slip
from freecell.coach.worker import Job, Priority, Worker
from freecell.play.game import Game
from freecell.rules import Autoplay, Move, Position, Turn, take_turn
from freecell.rules.autoplay import split_into_turns
from freecell.rules.position import shape
from freecell.solver import Verdict
from freecell.solver.ladder import Level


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
        self._planner = Planner(game.rules)
        self._given: dict[object, tuple[Plan, tuple[CardMove, ...]]] = {}
        """The last plan and what is left of it, by the shape of each position that it passes."""
        self._history: list[Position] = []
        self._jobs: dict[str, Job[Any]] = {}

    def verdict(self) -> Verdict | None:
        verdicts, position = self._planner.verdicts, self.game.position
        return self._known_verdict() or self._ask("verdict", lambda: verdicts.verdict(position))

    def hint(self, autoplay: Autoplay = Autoplay.SAFE) -> Outlook | None:
        if self._known_verdict() is Verdict.UNWINNABLE:
            return Outlook(Verdict.UNWINNABLE)
        if not self.plan_in_hand(autoplay):
            position = self.game.position
            outlook = self._ask("hint", lambda: self._planner.outlook(position))
            if not (outlook and outlook.plans):
                return outlook
            steps = singles(outlook.plans[0].line)
            rests = (tuple(each.card_move for each in steps[at:]) for at in range(len(steps)))
            self._given = {
                shape(step.before): (outlook.plans[0], rest)
                for step, rest in zip(steps, rests, strict=True)
            }
        return Outlook(Verdict.WINNABLE, tuple(filter(None, [self.plan_in_hand(autoplay)])))

    def plan_in_hand(self, autoplay: Autoplay) -> Plan | None:
        """The rest of the last plan, if it has been followed to here by any empty piles."""
        position = self.game.position
        if shape(position) not in self._given:
            return None
        plan, rest = self._given[shape(position)]
        turns = split_into_turns(position, moves_in(position, rest), plan.rules, autoplay)
        line = tuple(steps_along(position, turns))
        # A player who moves a whole column can leave the goal's column behind.
        is_on_course = plan.goal.is_reached(line[-1].after)
        return replace(plan, line=line) if is_on_course else None

    def turn_for(self, move: Move, autoplay: Autoplay) -> Turn:
        """Autoplay holds back rather than spoil a plan. Raises IllegalMoveError."""
        self.stop()
        position, rules = self.game.position, self.game.rules
        turn, _ = take_turn(position, move, rules, autoplay)
        if shape(position) in self._given:
            _, (first, *rest) = self._given[shape(position)]
            if shape(position.after(move)) == shape(position.after(first.move_in(position))):
                moves = move, *moves_in(position.after(move), rest)
                return split_into_turns(position, moves, rules, autoplay)[0]
        return turn

    def rewind(self, level: Level = Level.STANDARD) -> TurningPoints | None:
        """Where the line so far went wrong, as its review would say. It changes nothing."""

        def search() -> SolverWork[TurningPoints]:
            game = self.game
            planner = self._planner if level is self._planner.level else Planner(game.rules, level)
            return find_turning_points(planner, game.start, game.turns[: game.cursor])

        return self._ask("rewind", search)

    def briefing(self) -> tuple[Point, ...] | None:
        return self._ask("briefing", lambda: briefing(self._planner, self.game.position))

    def slip(self, since: int) -> tuple[Moment, ...] | None:
        """Where to go back to, if the moves after this many have cost the player."""
        start, turns = self.game.positions[since], self.game.turns[since : self.game.cursor]
        found = self._ask("slip", lambda: find_slip(self._planner, start, turns))
        return found and tuple(each._replace(cursor=since + each.cursor) for each in found)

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
        verdicts, position = self._planner.verdicts, self.game.position
        if self.game.cursor and verdicts.known(self._history[-2]) is Verdict.UNWINNABLE:
            verdicts.note(position, Verdict.UNWINNABLE)
        return verdicts.known(position)

    def _find_solution(self, history: list[Position]) -> SolverWork[Solution]:
        cursor = (yield from self._planner.verdicts.boundary(history)).last_winnable
        if cursor is None:
            return Solution(None)
        answer = yield from self._planner.verdicts.par_answer(history[cursor])
        if answer.moves is None:
            return Solution(None)
        return Solution(
            cursor, tuple(split_into_turns(history[cursor], answer.moves, self.game.rules))
        )
