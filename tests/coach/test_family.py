"""Hints, reviews, ratings and random deals in the other games."""

from itertools import islice
from random import Random

import pytest

from freecell.coach import deal_supply
from freecell.coach import worker as workers
from freecell.coach.deal_analysis import analyse_deal, sample_share
from freecell.coach.deal_supply import DealSupply
from freecell.coach.goals import read_goal
from freecell.coach.plans import Planner
from freecell.coach.questions import run_now
from freecell.coach.review import review
from freecell.rules import Rules, deal
from freecell.rules.autoplay import split_into_turns
from freecell.solver import Answer, Verdict, solve
from freecell.solver.playouts import CASUAL, play_out
from freecell.training.mining import mine, simulated_game
from freecell.training.puzzles import disguised, read_puzzle, write_puzzle
from tests.coach.coaching import needs_chances, wait
from tests.coach.test_plans import follow
from tests.support import table
from tests.training.proofs import assert_sound

RELATIVES = [
    *map(Rules.named, ("bakers-game", "eight-off", "seahaven", "forecell")),
    Rules(columns=7),
]
each_relative = pytest.mark.parametrize("rules", RELATIVES, ids=str)


@needs_chances
@each_relative
def test_hints_alone_win(rules):
    assert follow(deal(2, rules), rules)[-1].end.is_decided


@needs_chances
@each_relative
def test_a_review_finds_the_move_that_lost(rules):
    start = deal(2, rules)
    for seed in range(50):
        turns = split_into_turns(start, play_out(start, rules, CASUAL, seed).moves, rules)
        if moment := run_now(review(Planner(rules), start, turns)).losing_move:
            break
    after = moment.position
    for move in moment.played.moves:
        after = after.after(move)
    assert solve(moment.position, rules).verdict is Verdict.WINNABLE
    assert solve(after, rules).verdict is Verdict.UNWINNABLE


def test_goals_follow_how_the_game_builds():
    bakers = Rules.named("bakers-game")
    assert read_goal("build 8H 9H", bakers).is_reached(table("9H 8H"))
    with pytest.raises(ValueError, match="not a goal of this game"):
        read_goal("build 8D 9S", bakers)


@needs_chances
def test_cells_that_the_deal_fills_do_not_make_it_hard():
    facts = [run_now(analyse_deal(number, Rules.named("eight-off"))) for number in range(1, 5)]
    assert all(each.fewest_cells >= 4 and each.cells_needed is None for each in facts)
    assert min(each.rating for each in facts) < 4


@needs_chances
@pytest.mark.parametrize("rules", [*RELATIVES, Rules(columns=5)], ids=str)
def test_random_deals_can_be_won(worker, rules):
    deals = DealSupply(worker, Random(3))
    for _ in range(6):
        draw = wait(deals.take, rules)
        assert draw.is_winnable and solve(deal(draw.number, rules), rules).moves


def test_the_search_ends_even_if_no_deal_is_ever_decided(worker, monkeypatch):
    monkeypatch.setattr(workers, "answer", lambda *_: Answer(Verdict.UNKNOWN))
    monkeypatch.setattr("sys.frozen", True, raising=False)
    monkeypatch.setattr(deal_supply, "_MOST_SECONDS", 0)
    draw = wait(DealSupply(worker).take, Rules(columns=6))
    assert not draw.is_winnable and "10 random deals" in draw.note


@needs_chances
def test_a_sample_gives_the_share_of_winnable_deals():
    assert run_now(sample_share(Rules(columns=4))).wins == 0
    wins, unknown, deals = run_now(sample_share(Rules.named("bakers-game")))
    assert wins <= 150 <= wins + unknown < 160 and deals == 200


@needs_chances
@each_relative
def test_puzzles_are_mined_and_keep_their_proofs_in_disguise(rules):
    puzzles = list(islice(mine(simulated_game(number, rules) for number in range(1, 40)), 3))
    assert len(puzzles) == 3
    for puzzle in puzzles:
        assert read_puzzle(write_puzzle(puzzle)) == puzzle
        assert_sound(disguised(puzzle, Random(1)))
