"""Verdicts that others reached."""

import pytest

from freecell.notation import read_board
from freecell.rules import STANDARD, Rules
from freecell.solver import Limit, Verdict, solve
from freecell.solver.search import Searcher, verdict_of
from tests.solver.support import assert_wins


def board(text):
    return read_board(text.replace("/", "\n"))


def test_positions_before_and_after_a_losing_move(engine, reference_data):
    rows = (reference_data / "positions.tsv").read_text().splitlines()[1:]
    for row in rows if engine == "kernel" else rows[:8]:
        verdict, text = row.split("\t")
        assert solve(board(text)).verdict == verdict, text


def test_positions_that_only_take_back_wins(engine, reference_data):
    rules = Rules(take_back=True)
    lines = (reference_data / "take-back.txt").read_text().splitlines()
    for text in lines if engine == "kernel" else lines[:3]:
        assert solve(board(text), STANDARD).verdict is Verdict.UNWINNABLE
        assert_wins(board(text), rules, solve(board(text), rules))


@pytest.mark.parametrize("cells", range(4))
def test_the_fewest_cells_that_win_each_deal(engine, reference_data, cells):
    rows = (reference_data / "min-free-cells.txt").read_text().splitlines()
    searcher = Searcher(Rules(cells=cells), Limit())
    for row in rows[:80] if engine == "kernel" else rows[3:5]:
        number, fewest = map(int, row.split())
        expected = Verdict.WINNABLE if cells >= fewest else Verdict.UNWINNABLE
        assert verdict_of(searcher.search_deal(number)) is expected, number
