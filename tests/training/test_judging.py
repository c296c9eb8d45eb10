"""Any line that works is accepted, and one that does not is told why."""

from itertools import islice
from random import Random

import pytest

from freecell.coach.plans import Planner
from freecell.coach.questions import run_now
from freecell.rules import dead_end, legal_moves
from freecell.solver import Answer, Verdict, solve
from freecell.training.judging import Mark, planner_for, rule_on
from freecell.training.lookahead import Lookahead
from freecell.training.puzzles import PuzzleKind, turns_of
from tests.solver.support import needs_kernel
from tests.training.players import guesses_through, shipped_puzzles
from tests.training.proofs import replayed


@pytest.fixture(scope="module")
def by_kind():
    sample = shipped_puzzles(step=37)
    return {kind: [each for each in sample if each.kind is kind] for kind in PuzzleKind}


def ruling(puzzle, turns):
    return run_now(rule_on(planner_for(puzzle), puzzle, turns))


def test_each_solution_is_accepted_and_only_at_its_end(by_kind):
    for puzzle in (each for puzzles in by_kind.values() for each in puzzles):
        assert ruling(puzzle, puzzle.plan.turns).mark is Mark.SOLVED
        assert ruling(puzzle, puzzle.plan.turns[:-1]).mark is Mark.ONWARD


@needs_kernel
def test_in_a_trap_every_move_that_keeps_the_win_is_accepted(by_kind):
    others = 0
    for puzzle in by_kind[PuzzleKind.TRAP]:
        for change in map(puzzle.change, legal_moves(puzzle.position, puzzle.rules)):
            wins = solve(change.after, puzzle.rules).verdict is Verdict.WINNABLE
            assert (ruling(puzzle, [change.turn]).mark is Mark.ONWARD) == wins
            others += wins and change.move not in puzzle.choices
    assert others


@pytest.mark.parametrize("engine", ["kernel", "python"])
def test_a_trap_gets_its_reason_and_a_line_that_runs_out(by_kind, engine, monkeypatch):
    monkeypatch.setenv("FREECELL_ENGINE", engine)
    for puzzle in by_kind[PuzzleKind.TRAP][::3]:
        trap = puzzle.change(puzzle.trap)
        said = ruling(puzzle, [trap.turn])
        assert (said.mark, said.wrong_turn, said.reason.theme) == (Mark.MISSED, 0, puzzle.theme)
        assert said.run_out or dead_end(trap.after, puzzle.rules)
        assert not replayed(trap.after, said.run_out, puzzle.rules).is_won


@needs_kernel
def test_a_goal_takes_every_way_there_that_can_still_be_won_and_no_other(by_kind):
    marks = set()
    for puzzle in [each for each in by_kind[PuzzleKind.GOAL] if each.length == 3][:2]:
        (level,) = islice(Lookahead(puzzle.rules).levels(puzzle.position, 10_000), 2, 3)
        reaching = [path for path in level if puzzle.goal.is_reached(path[-1].after)]
        for path in {*reaching, *level[::4]}:
            works = (
                path in reaching and solve(path[-1].after, puzzle.rules).verdict is Verdict.WINNABLE
            )
            said = ruling(puzzle, [change.turn for change in path])
            assert (said.mark is Mark.SOLVED) == works
            marks.add(said.title)
            if said.title == "Out of moves":
                after, left = path[said.wrong_turn].after, 2 - said.wrong_turn
                assert Lookahead(puzzle.rules).misses(puzzle.goal, after, left, 10_000)
    assert marks == {"Goal reached", "Out of moves", "That loses the game"}


@needs_kernel
def test_an_ending_blames_the_move_that_lost_it_and_not_a_later_one(by_kind):
    blamed = 0
    for puzzle in by_kind[PuzzleKind.FINISH]:
        ahead, position = (
            Lookahead(puzzle.rules),
            replayed(puzzle.position, puzzle.win[:1], puzzle.rules),
        )
        for change in ahead.changes(position):
            later = ahead.changes(change.after)
            if later and solve(change.after, puzzle.rules).verdict is Verdict.UNWINNABLE:
                moves = puzzle.win[0].move, change.move, later[0].move
                assert (
                    ruling(puzzle, turns_of(puzzle.position, moves, puzzle.rules)).wrong_turn == 1
                )
                blamed += 1
                break
    assert blamed


def test_a_move_that_the_solver_cannot_decide_is_neither_right_nor_wrong(by_kind):
    puzzle = by_kind[PuzzleKind.TRAP][0]
    work = rule_on(Planner(puzzle.rules), puzzle, puzzle.plan.turns)
    next(work)
    with pytest.raises(StopIteration) as end:
        while True:
            work.send(Answer(Verdict.UNKNOWN))
    assert end.value.value.mark is Mark.UNDECIDED


@needs_kernel
def test_guessing_gets_through_few_traps(by_kind):
    chooser = Random(1)
    tries = [guesses_through(each, chooser) for each in by_kind[PuzzleKind.TRAP] * 3]
    assert sum(tries) < len(tries) / 4
