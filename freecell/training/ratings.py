"""Ratings on one scale, for the player and for puzzles.

The player's follows Glicko's formulas, with each attempt as a period of its own. A puzzle's comes
from how three model players fare with it.
"""

from math import hypot, log, log2, log10, pi, sqrt
from random import Random
from typing import NamedTuple

from freecell.coach.goals import Goal
from freecell.coach.lines import steps_along
from freecell.rules import Move, Position
from freecell.rules.autoplay import split_into_turns
from freecell.solver.playouts import CAREFUL, CASUAL, STRONG, play_out, tally
from freecell.solver.weights import Player
from freecell.training.finding import TRAP_POSITIONS, cards_in_the_way
from freecell.training.lookahead import QuickSearch, room
from freecell.training.openings import imagine
from freecell.training.puzzles import Puzzle, PuzzleKind

_Q = log(10) / 400
_WIDEST, _NARROWEST, _SETTLED = 300.0, 60.0, 110.0
# A settled rating is as unsure as a new one after about three years away.
_DRIFT_A_DAY = 9.0
# A puzzle's rating is a model's, so it is never taken as exact.
_PUZZLE_DEVIATION = 120.0
_WEIGHT = 1 / sqrt(1 + 3 * (_Q * _PUZZLE_DEVIATION / pi) ** 2)
_WANTED_SCORE = 0.75

_TRIES, _LINES_AFTER_A_TRAP = 16, 2
_RATINGS = range(400, 2801, 10)


def expected_score(rating: float, puzzle_rating: float, weight: float = 1.0) -> float:
    return float(1 / (1 + 10 ** (weight * (puzzle_rating - rating) / 400)))


class PlayerRating(NamedTuple):
    """
    >>> player = PlayerRating().after(1200, solved=True)
    >>> round(player.rating), round(player.deviation), player.is_provisional
    (1347, 233, True)
    """

    rating: float = 1200.0
    deviation: float = _WIDEST

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _SETTLED

    @property
    def target(self) -> float:
        """The rating of a puzzle that is solved three times in four."""
        return self.rating - 400 * log10(_WANTED_SCORE / (1 - _WANTED_SCORE)) / _WEIGHT

    def after(self, puzzle_rating: float, *, solved: bool, days_away: float = 0) -> "PlayerRating":
        deviation = min(_WIDEST, hypot(self.deviation, _DRIFT_A_DAY * sqrt(max(0, days_away))))
        expected = expected_score(self.rating, puzzle_rating, _WEIGHT)
        variance = 1 / (deviation**-2 + (_Q * _WEIGHT) ** 2 * expected * (1 - expected))
        rating = self.rating + _Q * variance * _WEIGHT * (solved - expected)
        return PlayerRating(rating, max(_NARROWEST, sqrt(variance)))


class ModelPlayer(NamedTuple):
    rating: int
    """These three numbers set the scale."""
    player: Player
    """Who plays its endings."""
    sight: int
    """About how many positions it can hold in mind to see that a move leads nowhere."""
    lines: int
    """How many lines it imagines in search of a goal."""


MODEL_PLAYERS = (
    ModelPlayer(1100, CASUAL, 1, 2),
    ModelPlayer(1500, CAREFUL, 6, 8),
    ModelPlayer(1900, STRONG, 36, 32),
)


def attempt(search: QuickSearch, puzzle: Puzzle, model: ModelPlayer, chooser: Random) -> list[Move]:
    """The moves that the model player makes."""
    if puzzle.kind is PuzzleKind.TRAP:
        return _try_trap(search, puzzle, model, chooser)[0]
    if puzzle.kind.is_open_ended:
        tries = [imagine(search, puzzle, chooser) for _ in range(model.lines)]
        return [step.turn.move for step in max(tries, key=lambda each: each[1])[0]]
    if puzzle.goal:
        return _try_for_goal(search, puzzle, puzzle.goal, model, chooser)[0]
    game = play_out(puzzle.position, puzzle.rules, model.player, chooser.getrandbits(32))
    return [turn.move for turn in split_into_turns(puzzle.position, game.moves, puzzle.rules)]


def rating_of(search: QuickSearch, puzzle: Puzzle) -> int:
    """The rating at which the model players would be expected to solve it as often as they do."""
    chooser = Random(0)
    solved: float
    if puzzle.kind.is_open_ended:
        # The models differ only in how many lines they imagine, so one sample serves them all.
        found = (0.3 + sum(imagine(search, puzzle, chooser)[1] for _ in range(_TRIES))) / (
            _TRIES + 1
        )
        solved = sum(_TRIES * (1 - (1 - found) ** model.lines) for model in MODEL_PLAYERS)
    else:
        solved = sum(_successes(search, puzzle, model, chooser) for model in MODEL_PLAYERS)
    # Half a try each way, since a clean sweep has no finite rating.
    share = (solved + 0.5) / (_TRIES * len(MODEL_PLAYERS) + 1)

    def error(rating: int) -> float:
        scores = [expected_score(model.rating, rating) for model in MODEL_PLAYERS]
        return abs(sum(scores) / len(scores) - share)

    return min(_RATINGS, key=error)


def _successes(search: QuickSearch, puzzle: Puzzle, model: ModelPlayer, chooser: Random) -> int:
    if puzzle.kind is PuzzleKind.TRAP:
        return sum(_try_trap(search, puzzle, model, chooser)[1] for _ in range(_TRIES))
    if goal := puzzle.goal:
        ends = [_try_for_goal(search, puzzle, goal, model, chooser)[1] for _ in range(_TRIES)]
        good = {
            end for end in set(ends) if goal.is_reached(end) and not search.is_plainly_lost(end)
        }
        return sum(end in good for end in ends)
    return tally(puzzle.position, puzzle.rules, range(_TRIES), model.player).wins


def _try_trap(
    search: QuickSearch, puzzle: Puzzle, model: ModelPlayer, chooser: Random
) -> tuple[list[Move], bool]:
    """Its choice, the better of a few lines from there, and whether that gets through."""
    first = puzzle.change(_choose(search, puzzle, model, chooser))
    moves = [first.move]
    for _ in range(_LINES_AFTER_A_TRAP * (first.move == puzzle.win[0].move)):
        game = play_out(first.after, puzzle.rules, model.player, chooser.getrandbits(32))
        turns = split_into_turns(first.after, game.moves, puzzle.rules)[: puzzle.moves_allowed - 1]
        moves, end = [first.move], first.after
        for step in steps_along(first.after, turns):
            moves.append(step.turn.move)
            if puzzle.is_proved(end := step.after, len(moves)):
                break
        if puzzle.is_proved(end, len(moves)) and not search.is_plainly_lost(end):
            return moves, True
    return moves, False


def _choose(search: QuickSearch, puzzle: Puzzle, model: ModelPlayer, chooser: Random) -> Move:
    """By impulse, among the moves that it does not see through."""
    moves, weights = [], []
    for change in map(puzzle.change, puzzle.choices):
        is_sound = change.move == puzzle.win[0].move
        extent = None if is_sound else search.extent(change.after, TRAP_POSITIONS)
        if extent is None or log2(1 + extent[0]) > chooser.gauss(log2(model.sight), 1.5):
            moves.append(change.move)
            weights.append(0.1 + search.appeal(change.before, change.after))
    return chooser.choices(moves, weights)[0]


def _try_for_goal(
    search: QuickSearch, puzzle: Puzzle, goal: Goal, model: ModelPlayer, chooser: Random
) -> tuple[list[Move], Position]:
    """The first imagined line that reaches the goal, else the last. It likes progress and room."""
    for _ in range(model.lines):
        position, moves = puzzle.position, list[Move]()
        while len(moves) < puzzle.length and (changes := search.changes(position)):
            weights = [
                3.0 ** (room(c.after) - 2 * cards_in_the_way(goal, c.after)) for c in changes
            ]
            change = chooser.choices(changes, weights)[0]
            position = change.after
            moves.append(change.move)
            if goal.is_reached(position):
                return moves, position
    return moves, position
