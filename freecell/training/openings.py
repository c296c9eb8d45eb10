"""Drills that are judged by where they end: a fresh deal, or a position from a player's game."""

from functools import reduce
from random import Random

from freecell.coach.contrast import contrast
from freecell.coach.lines import Line, steps_along
from freecell.coach.plans import LONGEST_PLAN, Plan
from freecell.coach.questions import run_now
from freecell.coach.retries import chances_needed
from freecell.rules import Position, Rules
from freecell.rules.autoplay import autoplay_moves, split_into_turns
from freecell.solver.playouts import play_out
from freecell.training.lookahead import QuickSearch
from freecell.training.puzzles import Puzzle, PuzzleKind, turns_of

_LEAST_GAIN, _LEAST_CHANCES = 0.45, 0.8
# The player's own deal comes back for less, since they have shown that it was hard for them.
_LEAST_OWN_GAIN = 0.25
_SHORTEST = 3


def settled(position: Position, rules: Rules) -> Position:
    """With no safe card left to send home."""
    return reduce(Position.after, autoplay_moves(position, rules), position)


def find_opening(search: QuickSearch, start: Position, own: Line = ()) -> Puzzle | None:
    """If the best start is far better than the natural one, or than the player's `own`."""
    position = settled(start, search.rules)
    if not own and search.glance(position) > 1 - _LEAST_GAIN:
        return None
    plan = run_now(search.planner.plan(position))
    if plan is None or len(plan.line) < _SHORTEST:
        return None
    best = plan.chances or 0
    if own:
        is_wide = best - search.chances(own[-1].after) >= _LEAST_OWN_GAIN
    else:
        is_wide = best >= max(_LEAST_CHANCES, search.chances(position) + _LEAST_GAIN)
    natural = natural_start(search, position, 0)
    theme = contrast(natural, plan).theme if natural else None
    return as_puzzle(search, PuzzleKind.OPENING, plan, theme) if is_wide else None


def as_puzzle(
    search: QuickSearch, kind: PuzzleKind, plan: Plan, theme: str | None
) -> Puzzle | None:
    start, rest = plan.line[0].before, search.win(plan.end)
    if (
        rest is None
        or turns_of(start, (each.move for each in plan.turns), plan.rules) != plan.turns
    ):
        return None
    return Puzzle(kind, search.rules, start, (*plan.turns, *rest), len(plan.line), theme)


def natural_start(search: QuickSearch, position: Position, seed: int) -> Line:
    moves = play_out(position, search.rules, seed=seed).moves
    turns = split_into_turns(position, moves, search.rules)[:LONGEST_PLAN]
    return tuple(steps_along(position, turns))


def imagine(search: QuickSearch, puzzle: Puzzle, chooser: Random) -> tuple[Line, bool]:
    """One natural line, and whether it would about pass."""
    line = natural_start(search, puzzle.position, chooser.getrandbits(32))
    best = search.chances(puzzle.plan.end)
    needed = chances_needed(search.chances(puzzle.position), best)
    return line, bool(line) and search.glance(line[-1].after) >= needed
