"""What a player's moves come to in a puzzle. The solver decides, so any line that works will do."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from freecell.coach.goals import Goal
from freecell.coach.lines import after_turn, steps_along
from freecell.coach.payoff import Payoff
from freecell.coach.plans import Planner
from freecell.coach.questions import SolverWork
from freecell.coach.reasons import Change, Reason
from freecell.coach.themes import explain
from freecell.languages.wording import tr, trn
from freecell.rules import Position, Turn
from freecell.rules.position import shape
from freecell.solver import Verdict
from freecell.training.finding import GOAL_POSITIONS, cards_in_the_way
from freecell.training.lookahead import Lookahead
from freecell.training.puzzles import Puzzle, PuzzleKind
from freecell.training.run_outs import run_out, without_theme
from freecell.training.texts import idea


class Mark(Enum):
    ONWARD = auto()
    SOLVED = auto()
    MISSED = auto()
    UNDECIDED = auto()
    """The solver could not tell, which is no fault of the player's."""


class Ruling(NamedTuple):
    mark: Mark
    title: str = ""
    text: str = ""
    wrong_turn: int | None = None
    """The index of the turn to blame, where that is proven."""
    reason: Reason | None = None
    run_out: tuple[Turn, ...] = ()
    """From after the wrong turn."""


def planner_for(puzzle: Puzzle) -> Planner:
    """It knows what the puzzle has proven already."""
    planner = Planner(puzzle.rules)
    for position in accumulate(puzzle.win, after_turn, initial=puzzle.position):
        planner.verdicts.note(position, Verdict.WINNABLE)
    return planner


def is_complete(puzzle: Puzzle, end: Position, turns: int) -> bool:
    """Whether the player has no more moves to make."""
    if puzzle.kind is PuzzleKind.FINISH:
        return end.is_won
    return turns >= puzzle.length or bool(puzzle.goal and puzzle.goal.is_reached(end))


def rule_on(planner: Planner, puzzle: Puzzle, turns: Sequence[Turn]) -> SolverWork[Ruling]:
    positions = list(accumulate(turns, after_turn, initial=puzzle.position))
    boundary = yield from planner.verdicts.boundary(positions)
    verdict = boundary.verdict(len(turns))
    if verdict is Verdict.UNWINNABLE:
        if (at := boundary.losing_turn) is None:
            return Ruling(Mark.MISSED, tr("No win is left"), tr("One of those moves lost it."))
        return (yield from _lost(planner, puzzle, positions[at], turns[at], at))
    if not is_complete(puzzle, positions[-1], len(turns)):
        return Ruling(Mark.ONWARD)
    if puzzle.goal and not puzzle.goal.is_reached(positions[-1]):
        return _out_of_moves(puzzle, puzzle.goal, positions)
    if verdict is Verdict.UNKNOWN:
        text = tr("No win was found after that, though there may be one. Try another way.")
        return Ruling(Mark.UNDECIDED, tr("Too hard to call"), text)
    return _solved(puzzle, turns, positions[-1])


def _solved(puzzle: Puzzle, turns: Sequence[Turn], end: Position) -> Ruling:
    if puzzle.goal:
        line = tuple(steps_along(puzzle.position, turns))
        parts = idea(puzzle, turns), Payoff(line, puzzle.rules).why(puzzle.goal)
        return Ruling(Mark.SOLVED, tr("Goal reached"), " ".join(filter(None, parts)))
    if puzzle.kind is PuzzleKind.FINISH:
        title = trn("Won in {count} move", "Won in {count} moves", len(turns))
        return Ruling(Mark.SOLVED, title, idea(puzzle, turns))
    if shape(end) == shape(after_turn(puzzle.position, puzzle.win[0])):
        return Ruling(Mark.SOLVED, tr("That keeps the win"), idea(puzzle))
    text = tr("It is not one of the moves shown, but the game can still be won after it.")
    return Ruling(Mark.SOLVED, tr("That works too"), text)


def _lost(
    planner: Planner, puzzle: Puzzle, before: Position, turn: Turn, at: int
) -> SolverWork[Ruling]:
    played = Change(before, turn, after_turn(before, turn), puzzle.rules)
    plan = (yield from planner.plan(before)) if at else None
    line = yield from run_out(played.after, puzzle.rules)
    reason = explain(played, plan.turns if plan else puzzle.win) if plan or not at else None
    reason = reason or without_theme(played, line)
    return Ruling(Mark.MISSED, tr("That loses the game"), reason.text, at, reason, line)


def _out_of_moves(puzzle: Puzzle, goal: Goal, positions: Sequence[Position]) -> Ruling:
    text = trn(
        "{count} card is still in the way.",
        "{count} cards are still in the way.",
        cards_in_the_way(goal, positions[-1]),
    )
    ahead, wrong = Lookahead(puzzle.rules), puzzle.length - 1
    while wrong and ahead.misses(goal, positions[wrong], puzzle.length - wrong, GOAL_POSITIONS):
        wrong -= 1
    late = tr("After move {number}, no way was quick enough.", number=wrong + 1)
    return Ruling(Mark.MISSED, tr("Out of moves"), f"{text} {late}", wrong)
