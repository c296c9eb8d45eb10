"""Both engines on other layouts, and on games that build by suit."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell.rules import MAX_DEAL, GroupMoves, Rules, deal, play
from freecell.rules.variant import GAMES
from freecell.solver import Limit, Verdict, plain, solve, weights
from freecell.solver.packed import UNLIMITED, FoundationMode, pack
from freecell.solver.playouts import play_out
from freecell.solver.search import task_for, verdict_of
from freecell.solver.weights import Attempt
from tests.solver.support import (
    assert_wins,
    fewest_player_moves,
    needs_kernel,
    random_case,
)
from tests.support import any_rules


@pytest.mark.parametrize("group_moves", GroupMoves)
@pytest.mark.parametrize("name", GAMES)
def test_a_deal_of_each_game_is_won(engine, name, group_moves):
    rules = replace(Rules.named(name), group_moves=group_moves)
    assert_wins(deal(2, rules), rules, solve(deal(2, rules), rules))


@needs_kernel
@pytest.mark.parametrize(
    ("by_suit", "pruning"),
    [(True, {"whole_runs": True}), (False, {"relaxed_ranks": 13}), (False, {"relaxed_ranks": 9})],
)
def test_a_pruning_changes_no_verdict(by_suit, pruning):
    from freecell.solver import kernel

    exact, pruned = (
        kernel.Schedule([Attempt(weights.QUICK[0], UNLIMITED, **each)], weights.SHORTENING)
        for each in ({}, pruning)
    )
    compared = Counter()
    for seed in range(1200):
        position, rules = random_case(seed, family=True, most_cells=8, by_suit=by_suit)
        board, task = pack(position, rules), task_for(rules, Limit(positions=3000))
        if rules.take_back and not by_suit:
            task = task._replace(homes=FoundationMode.TAKE_BACK)
        verdicts = {verdict_of(kernel.search(board, task, plan)) for plan in (exact, pruned)}
        if Verdict.UNKNOWN not in verdicts:
            assert len(verdicts) == 1, seed
            compared.update(verdicts)
    assert min(compared[Verdict.WINNABLE], compared[Verdict.UNWINNABLE]) >= 150


@needs_kernel
def test_a_hasty_attempt_proves_nothing():
    from freecell.solver import kernel

    rules = Rules(cells=0)
    question = pack(deal(1, rules), rules), task_for(rules, Limit())
    hasty = kernel.Schedule([Attempt(weights.QUICK[0], UNLIMITED, hasty=True)], weights.SHORTENING)
    assert verdict_of(kernel.search(*question, hasty)) is Verdict.UNKNOWN
    assert verdict_of(kernel.search(*question)) is Verdict.UNWINNABLE


def test_a_shortest_win_by_suit_is_the_shortest(engine):
    checked = 0
    for seed in range(25):
        position, rules = random_case(
            seed, family=True, most_cells=2, ranks_home=(10, 10), by_suit=True, take_back=False
        )
        answer = solve(position, rules, shortest=True)
        if answer.moves and answer.player_moves <= 4:
            assert answer.player_moves == fewest_player_moves(position, rules), seed
            checked += 1
    assert checked >= 5


@needs_kernel
@given(st.integers(1, MAX_DEAL), any_rules)
def test_the_kernel_deals_every_layout_as_the_rules_do(number, rules):
    from freecell.solver import kernel

    assert kernel.deal_board(number, rules) == plain.deal_board(number, rules)


@needs_kernel
@given(st.integers(1, 1000), any_rules)
def test_the_simulated_player_keeps_the_rules_of_any_game(number, rules):
    position = deal(number, rules)
    game = play_out(position, rules, seed=number)
    for move in game.moves:
        position = play(position, move, rules)
    assert position.is_won == game.is_won


def test_the_verdicts_that_fc_solve_reached(engine, reference_data):
    rows = [row.split("\t") for row in (reference_data / "family.tsv").read_text().splitlines()[1:]]
    for name, number, verdict in rows:
        if int(number) <= (40 if engine == "kernel" else 2):
            rules = Rules.named(name)
            assert solve(deal(int(number), rules), rules).verdict == verdict, (name, number)
