from freecell.rules import (
    Autoplay,
    DeadEnd,
    Move,
    Pile,
    Rules,
    Suit,
    dead_end,
    deal,
    take_turn,
)
from tests.support import table

FULL_CELLS = "KS KH KD QC"
TO_CELL = Move(Pile.column(0), Pile.cell(0))


def homes_after(position, mode, move=TO_CELL, rules=Rules()):  # noqa: B008
    return take_turn(position, move, rules, mode)[1].foundations


def test_safe_autoplay_takes_aces_twos_and_cards_whose_opposites_are_home():
    position = table("3C 2C AC KS", "3H 2H AH", "2D AD")
    assert homes_after(position, Autoplay.SAFE) == (3, 2, 2, 0)
    assert homes_after(position, Autoplay.EAGER) == (3, 2, 3, 0)
    assert homes_after(position, Autoplay.OFF) == (0, 0, 0, 0)


def test_autoplay_does_not_run_before_the_first_move():
    position = deal(2)
    assert any(column[-1].rank == 1 for column in position.columns)
    assert position.foundations == (0, 0, 0, 0)


def test_autoplay_leaves_a_card_that_was_just_taken_back():
    move = Move(Pile.foundation(Suit.CLUBS), Pile.column(0))
    position, rules = table("3H", "AD", home=(2, 0, 0, 0)), Rules(take_back=True)
    assert homes_after(position, Autoplay.EAGER, move, rules) == (1, 1, 0, 0)


def test_columns_that_descend_in_any_suits_finish_by_themselves():
    position = table("KS KH QS QH JS JH KC", "KD QD QC JC JD", home=(10, 10, 10, 10))
    assert not position.is_decided
    assert take_turn(position, TO_CELL)[1].is_won


def test_no_legal_move_is_a_dead_end():
    position = table("2S", "2C", "4S", "4C", "6S", "6C", "8S", "8C", cells=FULL_CELLS)
    assert dead_end(position) is DeadEnd.NO_MOVES


def test_a_card_that_can_only_shuttle_is_a_dead_end_of_its_own_kind():
    position = table("2S", "2C", "4S", "4C", "TS", "TC", "8S 7H", "KC 8C", cells=FULL_CELLS)
    assert dead_end(position) is DeadEnd.SHUTTLE


def test_a_shuttle_that_uncovers_an_ace_is_no_dead_end():
    position = table("2S", "2C", "4S", "4C", "TS", "TC", "AD 7H", "8C", cells=FULL_CELLS)
    assert dead_end(position) is None


def test_a_won_game_is_no_dead_end():
    assert dead_end(table(home=(13, 13, 13, 13))) is None
