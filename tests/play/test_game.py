import pytest

from freecell.play.game import Game, Result, TooLongError
from freecell.rules import Move, Pile, Turn
from freecell.rules.moves import MOST_MOVES
from tests.history.support import long_game, shuttle
from tests.support import table


def test_a_game_at_the_limit_refuses_a_move_but_can_be_undone_and_left():
    game, turns = long_game(MOST_MOVES - 1), shuttle(MOST_MOVES + 1)
    game.play_turn(turns[-2])
    with pytest.raises(TooLongError, match=r"^A game can have at most 10,000 moves\. "):
        game.play_turn(turns[-1])
    assert (game.cursor, game.branches) == (MOST_MOVES, [])
    game.undo()
    game.play(Move(Pile.column(1), Pile.cell(3), 1))
    game.abandon()
    assert (game.result, len(game.branches)) == (Result.LOST, 1)


def test_a_decided_game_at_the_limit_is_still_won(monkeypatch):
    monkeypatch.setattr("freecell.play.game.MOST_MOVES", 1)
    game = Game(table("KS QS", home=(13, 13, 13, 11)))
    game.play_turn(Turn(Move(Pile.column(0), Pile.cell(0), 1)))
    game.abandon()
    assert game.result is Result.WON
