"""One puzzle as it is being played: the moves so far, and the solver's ruling on them."""

from itertools import accumulate

from freecell.coach.lines import after_turn
from freecell.coach.worker import Job, Priority, Worker
from freecell.rules import Move, Position, Turn, take_turn
from freecell.rules.position import shape
from freecell.training.judging import Mark, Ruling, is_complete, planner_for, rule_on
from freecell.training.puzzles import Puzzle


class Trial:
    """The next move never waits for the ruling on the last."""

    def __init__(self, puzzle: Puzzle, worker: Worker) -> None:
        self.puzzle = puzzle
        self._worker, self._planner = worker, planner_for(puzzle)
        self._job: Job[Ruling] | None = None
        self.turns: list[Turn] = []
        self.positions = [puzzle.position]
        self.ruling: Ruling | None = None
        """Only one that ends the try."""
        self.is_revealed = False

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def takes_moves(self) -> bool:
        return not (self.ruling or is_complete(self.puzzle, self.position, len(self.turns)))

    @property
    def is_solved(self) -> bool:
        return self.ruling is not None and self.ruling.mark is Mark.SOLVED

    @property
    def rest_of_solution(self) -> tuple[Turn, ...]:
        """Empty once the player has left it."""
        solution = self.puzzle.solution
        way = list(accumulate(solution, after_turn, initial=self.puzzle.position))
        return solution[way.index(self.position) :] if self.position in way else ()

    def is_idle(self, move: Move) -> bool:
        """It only swaps one empty pile for another, so it is not held against the player."""
        after, goal = self.position.after(move), self.puzzle.goal
        return shape(after) == shape(self.position) and not (goal and goal.is_reached(after))

    def play(self, move: Move) -> Turn:
        turn, after = take_turn(self.position, move, self.puzzle.rules)
        self.turns.append(turn)
        self.positions.append(after)
        self.stop()
        work = rule_on(self._planner, self.puzzle, tuple(self.turns))
        self._job = self._worker.submit(work, Priority.PLAYER)
        return turn

    def update(self) -> Ruling | None:
        """The ruling, once, when it ends the try. The table goes back to any wrong turn."""
        if not (self._job and (ruling := self._job.result)):
            return None
        self._job = None
        if ruling.mark is Mark.ONWARD:
            return None
        self.ruling = ruling
        if ruling.wrong_turn is not None:
            del self.turns[ruling.wrong_turn + 1 :], self.positions[ruling.wrong_turn + 2 :]
        return ruling

    def start_again(self) -> None:
        self.stop()
        self.turns, self.positions, self.ruling = [], [self.puzzle.position], None

    def stop(self) -> None:
        if self._job:
            self._worker.cancel(self._job)
        self._job = None
