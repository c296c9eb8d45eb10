"""What must hold after any legal moves, under every setting."""

from hypothesis import given
from hypothesis import strategies as st

from freecell.notation.moves import read_turns, write_turns
from freecell.play.game import Game
from freecell.rules import (
    DECK,
    MAX_DEAL,
    Autoplay,
    DeadEnd,
    Move,
    dead_end,
    legal_moves,
    play,
    refusal,
    single_moves,
)
from tests.support import any_rules, random_game

games = st.builds(
    random_game,
    st.integers(1, MAX_DEAL),
    any_rules,
    st.sampled_from(Autoplay),
    turns=st.integers(0, 60),
    seed=st.integers(),
)


@given(games)
def test_there_are_always_52_cards(game):
    for position in game.positions:
        assert sorted(c for pile in position.piles for c in position.cards(pile)) == list(DECK)


@given(games)
def test_a_group_move_equals_legal_single_moves(game):
    for position in game.positions:
        for move in legal_moves(position, game.rules):
            if move.size > 1:
                stepped = position
                for step in single_moves(position, move, game.rules):
                    stepped = play(stepped, step._replace(size=1), game.rules)
                assert stepped == position.after(move)


@given(games)
def test_the_listed_moves_are_exactly_the_legal_ones(game):
    position = game.position
    piles = position.piles
    every = (Move(a, b, size) for a in piles for b in piles for size in range(1, 8))
    legal = {move for move in every if refusal(position, move, game.rules) is None}
    assert {move for move in legal_moves(position, game.rules) if move.size < 8} == legal
    assert (dead_end(position, game.rules) is DeadEnd.NO_MOVES) == (not legal)


@given(games)
def test_undo_and_redo_restore_exactly(game):
    seen = list(game.positions)
    for earlier in seen[-2::-1]:
        game.undo()
        assert game.position == earlier
    for later in seen[1:]:
        game.redo()
        assert game.position == later


@given(games)
def test_a_save_replays_to_the_same_position(game):
    text = write_turns(game.start, game.turns)
    copy = Game.from_deal(game.number, game.rules)
    copy.restore(read_turns(copy.start, text, game.rules))
    assert (copy.turns, copy.position) == (game.turns, game.position)
