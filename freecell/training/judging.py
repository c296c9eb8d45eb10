"""What a player's moves come to in a puzzle. The solver decides, so any line that works will do."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from freecell.coach.goals import Goal
from freecell.coach.lines import after_turn, steps_along
from freecell.coach.moments import Grade, Moment
from freecell.coach.payoff import Payoff
from freecell.coach.plans import Planner, plan_of
from freecell.coach.questions import SolverWork
from freecell.coach.reasons import Change, Reason
from freecell.coach.retries import judge
from freecell.coach.themes import explain
from freecell.languages.wording import tr, trn
from freecell.rules import Position, Turn, dead_end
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
    figures: str = ""
    ends: Moment | None = None
    """The player's moves, to set beside the coach's."""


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
    if puzzle.kind is PuzzleKind.TRAP and puzzle.is_proved(end, turns):
        return True
    if puzzle.kind.is_open_ended and dead_end(end, puzzle.rules):
        return True
    return turns >= puzzle.moves_allowed or bool(puzzle.goal and puzzle.goal.is_reached(end))


def rule_on(
    planner: Planner, puzzle: Puzzle, turns: Sequence[Turn], *, is_final: bool = False
) -> SolverWork[Ruling]:
    """With `is_final`, the player will make no more moves."""
    positions = list(accumulate(turns, after_turn, initial=puzzle.position))
    is_final = is_final or is_complete(puzzle, positions[-1], len(turns))
    if puzzle.kind.is_open_ended:
        return (yield from _by_its_end(planner, puzzle, turns, is_final=is_final))
    boundary = yield from planner.verdicts.boundary(positions)
    verdict = boundary.verdict(len(turns))
    if verdict is Verdict.UNWINNABLE:
        if (at := boundary.losing_turn) is None:
            return Ruling(Mark.MISSED, tr("No win is left"), tr("One of those moves lost it."))
        return (yield from _lost(planner, puzzle, positions[at], turns[at], at))
    if not is_final:
        return Ruling(Mark.ONWARD)
    is_done = positions[-1].is_won or bool(puzzle.goal)
    if not (is_done or (puzzle.trap and puzzle.is_proved(positions[-1], len(turns)))):
        text = tr("The game can still be won, but these moves do not get there.")
        return Ruling(Mark.MISSED, tr("Out of moves"), text)
    if puzzle.goal and not puzzle.goal.is_reached(positions[-1]):
        return _out_of_moves(puzzle, puzzle.goal, positions)
    if verdict is Verdict.UNKNOWN:
        text = tr("No win was found after that, though there may be one. Try another way.")
        return Ruling(Mark.UNDECIDED, tr("Too hard to call"), text)
    return _solved(puzzle, turns)


def _by_its_end(
    planner: Planner, puzzle: Puzzle, turns: Sequence[Turn], *, is_final: bool
) -> SolverWork[Ruling]:
    """Nothing is said before the end, or a player could try moves until one passed."""
    tried = tuple(steps_along(puzzle.position, turns))
    is_final = is_final or shape(tried[-1].after) == shape(puzzle.plan.end)
    found = (yield from judge(planner, tried, puzzle.plan)) if is_final else None
    if found is None:
        return Ruling(Mark.ONWARD)
    reason = found.reason or Reason(None, "", "")
    mark, grade, text = Mark.MISSED, Grade.MISSED, reason.veiled().text
    if found.is_good:
        mark, grade, text = Mark.SOLVED, Grade.GOOD, f"{reason.title} {reason.text}"
    ends = Moment(0, grade, tried, found.plan, reason, chances_reached=found.chances)
    return Ruling(mark, found.text, text, figures=found.figures, ends=ends)


def _solved(puzzle: Puzzle, turns: Sequence[Turn]) -> Ruling:
    if puzzle.goal:
        line = tuple(steps_along(puzzle.position, turns))
        parts = idea(puzzle, turns), Payoff(line, puzzle.rules).why(puzzle.goal)
        return Ruling(Mark.SOLVED, tr("Goal reached"), " ".join(filter(None, parts)))
    if puzzle.kind is PuzzleKind.FINISH:
        title = trn("Won in {count} move", "Won in {count} moves", len(turns))
        return Ruling(Mark.SOLVED, title, idea(puzzle, turns))
    plan = plan_of(tuple(steps_along(puzzle.position, turns)), puzzle.rules)
    is_same = turns[0].move.source == puzzle.win[0].move.source
    return Ruling(Mark.SOLVED, tr("You are through"), idea(puzzle) if is_same else plan.why)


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
    ahead, wrong = Lookahead(puzzle.rules), len(positions) - 2
    while wrong and ahead.misses(goal, positions[wrong], puzzle.length - wrong, GOAL_POSITIONS):
        wrong -= 1
    late = tr("After move {number}, no way was quick enough.", number=wrong + 1)
    return Ruling(Mark.MISSED, tr("Out of moves"), f"{text} {late}", wrong)
