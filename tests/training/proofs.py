"""Checks a puzzle with the rules alone: no solver, no autoplay in a search, and nothing pruned."""

from freecell.rules import play
from freecell.rules.autoplay import autoplay_moves
from freecell.training.puzzles import PuzzleKind
from tests.solver.support import unpruned_levels

MOST_POSITIONS = 100_000


def is_lost(position, rules, most_positions=MOST_POSITIONS):
    """Raises OverflowError if that cannot be told."""
    levels = unpruned_levels(position, rules, most_positions)
    return not any(each.is_won for level in levels for each in level)


def replayed(position, turns, rules):
    for turn in turns:
        for move in turn.moves:
            position = play(position, move, rules)
    return position


def assert_sound(puzzle):
    start, rules = puzzle.position, puzzle.rules
    assert not autoplay_moves(start, rules)
    assert replayed(start, puzzle.win, rules).is_won
    end = replayed(start, puzzle.solution, rules)
    if puzzle.kind is PuzzleKind.TRAP:
        wrong = [move for move in puzzle.choices if move != puzzle.win[0].move]
        assert puzzle.trap in wrong
        assert len(wrong) == len(puzzle.choices) - 1
        assert all(is_lost(play(start, move, rules), rules) for move in wrong)
        assert puzzle.is_proved(puzzle.plan.end, len(puzzle.plan.line))
    elif puzzle.kind.is_open_ended:
        assert puzzle.length <= 8
    elif puzzle.kind is PuzzleKind.GOAL:
        assert puzzle.goal.is_reached(end)
        assert not puzzle.goal.is_reached(start)
    else:
        assert end.is_won
