import subprocess
import sys
from datetime import date, timedelta
from random import Random

import pytest

from freecell.coach import deal_supply
from freecell.coach.deal_analysis import (
    DealAnalysis,
    analyse_deal,
    fewest_cells,
    is_plainly_winnable,
    rating_from,
)
from freecell.coach.deal_supply import UNWINNABLE_DEALS, DealSupply
from freecell.coach.questions import run_now
from freecell.coach.worker import Priority
from freecell.play.daily import daily_deal
from freecell.play.difficulty import Difficulty
from freecell.play.game import Game, Result
from freecell.rules import STANDARD, Rules, deal, legal_moves
from freecell.solver import Verdict, engine_name, solve
from tests.coach.coaching import wait

needs_kernel = pytest.mark.skipif(engine_name() != "kernel", reason="slow without the kernel")


def is_winnable(number, rules):
    return solve(deal(number, rules), rules).verdict is Verdict.WINNABLE


def test_an_ordinary_deal_comes_at_once_without_the_solver():
    script = (
        "import sys, threading, freecell.play.daily; from freecell.coach.deal_supply import *;"
        "assert DealSupply(Worker()).take(Rules()).number; assert threading.active_count() == 1;"
        "assert 'freecell.solver' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_unwinnable_deals_are_skipped(worker):
    chooser, numbers = Random(), iter([*UNWINNABLE_DEALS, 617])
    chooser.randint = lambda low, high: next(numbers)
    assert DealSupply(worker, chooser).take(STANDARD) == (617, None, True)


def test_random_deals_are_unplayed_ones_of_the_map_until_those_run_out(worker):
    played = bytearray([1, 0, 1, 0, 1, 1])
    supply = DealSupply(worker, Random(1), lambda rules: played)
    assert {supply.take(STANDARD).number for _ in range(30)} == {2, 4}
    played[1] = played[3] = 1
    assert supply.take(STANDARD).number > len(played)


@needs_kernel
@pytest.mark.parametrize("chances", [0.1, 0.8])
def test_a_deal_has_about_the_chances_that_were_asked_for(worker, chances):
    number, note, _ = wait(DealSupply(worker, Random(2)).take, STANDARD, chances)
    assert note is None and abs(run_now(analyse_deal(number, STANDARD)).chances - chances) < 0.13


@pytest.mark.parametrize("rules", [Rules(cells=0), Rules(cells=1), Rules(cells=2, kings_only=True)])
def test_a_deal_is_winnable_under_harder_rules(worker, rules):
    draw = wait(DealSupply(worker, Random(1)).take, rules)
    assert draw.note is None and is_winnable(draw.number, rules)


@needs_kernel
@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_deal_has_the_difficulty_that_was_asked_for(worker, difficulty):
    number, note, _ = wait(DealSupply(worker, Random(2)).take, STANDARD, difficulty)
    rating = run_now(analyse_deal(number, STANDARD)).rating
    assert (Difficulty.from_rating(rating), note) == (difficulty, None)


def test_a_prepared_deal_is_there_at_the_first_asking(worker):
    deals = DealSupply(worker, Random(1))
    deals.prepare(STANDARD, Difficulty.EASY)
    numbers = set()
    for _ in range(2):
        behind = worker.submit(is_plainly_winnable(15, STANDARD), Priority.OLD_RECORDS)
        wait(getattr, behind, "is_done")
        numbers.add(deals.take(STANDARD, Difficulty.EASY).number)
    assert len(numbers) == 2


@needs_kernel
def test_a_difficulty_that_is_not_found_gives_the_nearest(worker, monkeypatch):
    monkeypatch.setattr(deal_supply, "_SECONDS_WITH_SPARE", 0)
    rules = Rules(cells=1)
    number, note, _ = wait(DealSupply(worker, Random(1)).take, rules, Difficulty.EASY)
    assert is_winnable(number, rules) and "nearest" in note


def test_cells_alone_give_the_same_word_as_in_the_statistics():
    for cells in range(7):
        assert Difficulty.from_rating(rating_from(None, cells)) is Difficulty.from_cells(cells)


def test_the_search_gives_up_where_hardly_any_deal_can_be_won(worker, monkeypatch):
    monkeypatch.setattr(deal_supply, "_SEARCH_SECONDS", 0)
    draw = wait(DealSupply(worker, Random(1)).take, Rules(cells=0, kings_only=True))
    assert not draw.is_winnable and "No win was found in 1,000 random deals" in draw.note


def test_the_daily_deal_never_changes():
    days = [date(2000, 1, 1), date(2027, 1, 1), date(2027, 1, 2), date(2100, 2, 28)]
    assert list(map(daily_deal, days)) == [525789, 567235, 185268, 27028]


def test_no_daily_deal_is_unwinnable():
    numbers = {daily_deal(date(2000, 1, 1) + timedelta(days)) for days in range(1_000_000)}
    assert numbers == set(range(1, 1_000_001)) - UNWINNABLE_DEALS


def test_facts_give_the_difficulty_and_par():
    game = Game.from_deal(2)
    run_now(analyse_deal(2, STANDARD)).apply_to(game)
    assert (game.unwinnable, game.cells_needed) == (False, 1)
    assert 20 < game.par <= solve(game.start).player_moves
    DealAnalysis(Verdict.WINNABLE).apply_to(game)
    assert game.cells_needed == 1 and game.par


def test_an_unwinnable_deal_is_void():
    game = Game.from_deal(15, Rules(cells=0))
    game.play(next(legal_moves(game.start, game.rules)))
    run_now(analyse_deal(15, game.rules)).apply_to(game)
    game.abandon()
    assert (game.result, game.cells_needed, game.par) == (Result.VOID, None, None)


@needs_kernel
def test_grades_agree_with_the_published_table(reference_data):
    for line in (reference_data / "min-free-cells.txt").read_text().splitlines()[:60]:
        number, cells = map(int, line.split())
        assert run_now(fewest_cells(number, STANDARD)) == cells
