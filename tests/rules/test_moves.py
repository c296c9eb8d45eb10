from itertools import product

import pytest

from freecell.rules import (
    GroupMoves,
    IllegalMoveError,
    Move,
    Pile,
    Rules,
    Suit,
    TooManyCards,
    move_between,
    play,
    refusal,
    single_moves,
)
from tests.support import cards, table

RUN = ["KS", "QH", "JC", "TD", "9S", "8H", "7C", "6D", "5S", "4H", "3C", "2D", "AS"]
OTHER_RUN = ["KC", "QD", "JS", "TH", "9C", "8D", "7S", "6H", "5C", "4D", "3S", "2H", "AC"]
FILLERS = ["KH", "KD", "QS", "QC", "JH", "JD", "TS", "TC", "9H", "9D", "8S", "8C"]
column, cell = Pile.column, Pile.cell


def spacious(empty_cells, empty_columns, target):
    """A whole run in column 1, `target` in column 2, and this much room elsewhere."""
    held = ["-"] * empty_cells + FILLERS[: 6 - empty_cells]
    return table(" ".join(RUN), target, *FILLERS[6 : 12 - empty_columns], cells=" ".join(held))


def expected_limit(rule, kings_only, cells, columns):
    if rule is GroupMoves.SINGLE:
        return 1
    if kings_only:
        return 1 + cells
    return 1 + cells + columns if rule is GroupMoves.ADDITIVE else (1 + cells) * 2**columns


@pytest.mark.parametrize(("rule", "kings_only"), list(product(GroupMoves, (False, True))))
def test_the_limit_is_accepted_and_one_card_more_is_refused(rule, kings_only):
    rules = Rules(cells=6, group_moves=rule, kings_only=kings_only)
    for cells, columns, size, to_empty in product(range(7), range(7), range(1, 14), (False, True)):
        if (to_empty and kings_only and size != 13) or (size == 13 and not to_empty):
            continue
        position = spacious(cells, columns, "" if to_empty else OTHER_RUN[-size - 1])
        move, limit = (
            Move(column(0), column(1), size),
            expected_limit(rule, kings_only, cells, columns),
        )
        reason = refusal(position, move, rules)
        if size > limit:
            assert isinstance(reason, TooManyCards)
            assert (reason.wanted, reason.limit) == (size, limit)
            continue
        assert reason is None
        stepped = position
        for step in single_moves(position, move, rules):
            assert step.size == 1
            stepped = play(stepped, step, rules)
        assert stepped == position.after(move)


def test_too_many_cards_names_the_room():
    reason = refusal(spacious(1, 1, "6H"), Move(column(0), column(1), 5), Rules(cells=6))
    assert str(reason) == "Only 4 cards can move: 1 free cell, 1 empty column"


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (Move(column(0), column(1)), "Only a red nine can go on the ten of spades"),
        (Move(column(0), column(2)), "Nothing can go on an ace"),
        (Move(column(0), cell(0)), "That free cell is taken"),
        (Move(column(0), cell(4)), "This variant has no cell 5"),
        (Move(column(0), Pile.foundation(Suit.CLUBS)), "needs the three of clubs first"),
        (Move(column(2), Pile.foundation(Suit.CLUBS)), "belongs on the hearts foundation"),
        (Move(column(0), column(3), 2), "run down in alternating colours"),
        (Move(column(1), cell(1), 2), "Only one card at a time"),
        (Move(column(3), cell(1)), "Column 4 is empty"),
        (Move(column(0), column(3), 3), "Column 1 has only 2 cards"),
        (Move(column(0), column(0)), "another pile"),
        (Move(Pile.foundation(Suit.CLUBS), cell(1)), "take-back is off"),
    ],
)
def test_a_refusal_says_why(move, words):
    position = table("5D 9C", "JH TS", "AH", cells="KD - - -", home=(2, 0, 0, 0))
    with pytest.raises(IllegalMoveError, match=words):
        play(position, move)


def test_a_card_may_move_from_one_free_cell_to_another():
    assert play(table(cells="KD - - -"), Move(cell(0), cell(3))).cells[3:] == cards("KD")


def test_take_back_returns_the_top_card_to_a_column_or_a_cell():
    position, rules = table("3H", home=(2, 0, 0, 0)), Rules(take_back=True)
    clubs = Pile.foundation(Suit.CLUBS)
    assert play(position, Move(clubs, column(0)), rules).columns[0] == cards("3H 2C")
    assert play(position, Move(clubs, cell(0)), rules).foundations == (1, 0, 0, 0)


def test_with_kings_only_nothing_else_fills_an_empty_column():
    position, rules = table("2C KS QH"), Rules(kings_only=True)
    assert "Only a king" in str(refusal(position, Move(column(0), column(1)), rules))
    assert move_between(position, column(0), column(1), rules).size == 2


def test_two_piles_name_as_much_of_the_run_as_fits():
    position = spacious(2, 0, "4D")
    assert move_between(position, column(0), column(1)).size == 3
    assert move_between(spacious(1, 1, ""), column(0), column(1)).size == 4
