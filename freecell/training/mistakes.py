"""Where a player's game went wrong, the puzzle that teaches it, and when that comes back."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from freecell.coach.lines import Line, after_turn, steps_along
from freecell.coach.moments import Grade, Moment
from freecell.coach.plans import Planner
from freecell.coach.questions import run_now
from freecell.coach.reasons import Change
from freecell.coach.review import find_faults
from freecell.coach.themes import early_home, stranded_card
from freecell.rules import Area, Position, Rules, Turn, deal, refusal, take_turn
from freecell.rules.autoplay import autoplay_moves, would_autoplay
from freecell.solver import Verdict
from freecell.training.finding import find_goal_puzzle, find_trap
from freecell.training.habits import OPENING_TURNS
from freecell.training.lookahead import QuickSearch
from freecell.training.mining import completed
from freecell.training.openings import as_puzzle, find_opening, settled
from freecell.training.puzzles import Puzzle, PuzzleKind

_MOST_LINES, _MOST_TURNS = 30, 300
_FEWEST_HURRIED, _LEAST_HURRIED_COST = 3, 0.05
_EFFECTS = (None, "lost-place", "run-too-long", "missed-column", "wrong-column")

_HOUR = 3600
# After a miss, then after each solving in a row. A little short, so that an evening's play fits.
_WAITS = (20 * _HOUR, 68 * _HOUR, 236 * _HOUR)


def find_mistakes(start: Position, rules: Rules, lines: Sequence[Sequence[Turn]]) -> list[Moment]:
    """The costliest fault, then any other losing move, of the line that has most to teach.

    That is the last line if it was lost, else the first that was, and else the last.
    """
    planner, last = Planner(rules), lines[-1][:_MOST_TURNS]
    tried = (last, *(line[:_MOST_TURNS] for line in lines[:-1][:_MOST_LINES]))
    line = next((line for line in tried if _ends_lost(planner, start, line)), last)
    found = run_now(find_faults(planner, start, line))
    hurried = _hurrying_home(planner, tuple(steps_along(start, line)))
    return list(filter(None, dict.fromkeys((hurried, found.turning_point, *found.moments))))


def habit_of(moment: Moment, rules: Rules) -> str | None:
    """The review's theme; but where that names only an effect, what the player did to cause it."""
    played, better = (Change(*each[0], rules) for each in (moment.stretch, moment.plan.line))
    theme = moment.reason.theme
    if theme == "lost-place" and stranded_card(played) and not stranded_card(better):
        return "stranded-card"
    if theme == "wrong-card" and _deed(played) == "last-column":
        return "last-column"
    if theme in _EFFECTS and _deed(played) not in (None, _deed(better)):
        return _deed(played)
    return theme


def _hurrying_home(planner: Planner, line: Line) -> Moment | None:
    """The worst of several cards sent home early, which cost little each and much together."""
    falls, rules, chances = {}, planner.rules, planner.chances
    for cursor, (before, turn, after) in enumerate(line):
        is_chosen = turn.move.target.area is Area.FOUNDATION and not would_autoplay(
            before, turn.move, rules
        )
        if is_chosen and (reason := early_home(Change(before, turn, after, rules))):
            high, low = (run_now(chances.estimate(each)) or 0 for each in (before, after))
            falls[cursor, reason] = high - low
    if len(falls) < _FEWEST_HURRIED or sum(falls.values()) < _LEAST_HURRIED_COST:
        return None
    cursor, reason = max(falls, key=falls.__getitem__)
    plan = run_now(planner.plan(line[cursor].before))
    stretch = line[cursor : cursor + 1]
    if plan is None:
        return None
    return Moment(cursor, Grade.INACCURACY, stretch, plan, reason, earlier=line[:cursor])


def _deed(change: Change) -> str | None:
    if change.before.empty_columns and not change.after.empty_columns:
        return "last-column"
    if change.is_parked and not change.after.empty_cells:
        return "last-cell"
    is_home = change.move.target.area is Area.FOUNDATION
    return "early-home" if is_home and early_home(change) else None


def drill_from(moments: Sequence[Moment], rules: Rules, number: int | None) -> Puzzle | None:
    """The deal again if it went wrong early, else a puzzle, else the plan that was missed."""
    search, first = QuickSearch(rules), moments[0]
    if number and first.cursor < OPENING_TURNS:
        start = deal(number, rules)
        if opening := find_opening(search, start, (*first.earlier, first.stretch[0])):
            return completed(search, replace(opening, theme=first.reason.theme), number, 0)
    if puzzle := puzzle_from(moments, rules, number):
        return puzzle
    for moment in moments:
        plan = run_now(search.planner.plan(settled(moment.position, rules)))
        if plan and (puzzle := as_puzzle(search, PuzzleKind.PLAN, plan, moment.reason.theme)):
            return completed(search, puzzle, number, moment.cursor)
    return None


def puzzle_from(moments: Sequence[Moment], rules: Rules, number: int | None) -> Puzzle | None:
    """A trap with the move played in it, or else a goal that the move put out of reach."""
    search = QuickSearch(rules)
    for moment in moments:
        position, move = moment.position, moment.played.move
        # Without autoplay, a player may have left safe cards out.
        for step in autoplay_moves(position, rules):
            position = position.after(step)
        if refusal(position, move, rules) or (
            position.top(move.source) != moment.position.top(move.source)
        ):
            continue
        puzzle = find_trap(search, position, move)
        if not puzzle and not search.is_plainly_lost(position):
            played = Change(position, *take_turn(position, move, rules), rules)
            puzzle = find_goal_puzzle(search, position, Random(moment.cursor), played)
        if puzzle:
            return completed(search, puzzle, number, moment.cursor)
    return None


def _ends_lost(planner: Planner, start: Position, line: Sequence[Turn]) -> bool:
    for turn in line:
        start = after_turn(start, turn)
    return run_now(planner.verdicts.verdict(start)) is Verdict.UNWINNABLE


def next_due(attempts: Iterable[tuple[float, bool]]) -> float | None:
    """From each attempt's time and success, the oldest first. None once it has been learnt.

    >>> next_due([]), next_due([(0, False)]) / 3600, next_due([(0, False), (72000, True)]) / 3600
    (0.0, 20.0, 88.0)
    """
    due, run = 0.0, 0
    for at, solved in attempts:
        # Two computers may each have asked it on one day, which proves no more than once.
        if solved and at < due:
            continue
        run = run + 1 if solved else 0
        if run == len(_WAITS):
            return None
        due = at + _WAITS[run]
    return due
