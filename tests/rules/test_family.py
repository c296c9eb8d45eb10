"""The named games, and what building by suit changes."""

from dataclasses import replace

import pytest
from hypothesis import given

from freecell.rules import DECK, Move, Pile, Rules, dead_end, deal, refusal, take_turn
from freecell.rules.deals import is_known_unwinnable
from freecell.rules.variant import GAMES
from tests.support import any_rules, cards, table

BAKERS = Rules.named("bakers-game")


def test_the_keys_of_the_named_games_never_change():
    assert {name: game.rules.key for name, game in GAMES.items()} == {
        "freecell": "freecell",
        "bakers-game": "freecell,by_suit",
        "eight-off": "freecell,by_suit,cells=8,filled_cells=4,kings_only",
        "seahaven": "freecell,by_suit,columns=10,filled_cells=2,kings_only",
        "forecell": "freecell,filled_cells=4,kings_only",
    }


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (replace(Rules.named("eight-off"), take_back=True), "Eight Off, take-back"),
        (Rules(columns=6, by_suit=True), "6 columns, 4 free cells, by suit"),
        (Rules(cells=2, kings_only=True), "2 free cells, kings only"),
    ],
)
def test_a_game_is_called_by_its_name_or_its_rules(rules, words):
    assert str(rules) == words


def test_an_unknown_name_is_refused():
    with pytest.raises(ValueError, match=r"seahaven or .*, not 'spider'"):
        Rules.named("spider")


@pytest.mark.parametrize(
    ("name", "cells", "first_column"),
    [
        ("eight-off", "6S - 9C - 2H - 6H -", "JD KD 2S 4C 3S 6D"),
        ("forecell", "6S 9C 2H 6H", "JD KD 2S 4C 3S 6D"),
        ("seahaven", "- 2H 6H -", "JD 9S JS 4D 6D"),
    ],
)
def test_the_last_cards_of_a_deal_go_to_the_cells(name, cells, first_column):
    position = deal(1, Rules.named(name))
    assert " ".join(str(card or "-") for card in position.cells) == cells
    assert position.columns[0] == cards(first_column)


@given(any_rules)
def test_every_layout_deals_the_whole_deck(rules):
    position = deal(617, rules)
    assert sorted(card for pile in position.piles for card in position.cards(pile)) == sorted(DECK)
    assert (len(position.columns), len(position.cells)) == (rules.columns, rules.cells)
    assert position.empty_cells == rules.cells - rules.filled_cells


def test_by_suit_a_card_fits_only_the_next_of_its_suit():
    position = table("9H", "8H", "8S", "TH 9S 8D")
    onto_nine = [Move(Pile.column(slot), Pile.column(0)) for slot in (1, 2)]
    assert refusal(position, onto_nine[0], BAKERS) is None
    assert str(refusal(position, onto_nine[1], BAKERS)) == (
        "Only the eight of hearts can go on the nine of hearts"
    )
    assert "in one suit" in str(refusal(position, Move(Pile.column(3), Pile.column(4), 2), BAKERS))
    assert (position.run_length(Pile.column(3)), position.run_length(Pile.column(3), BAKERS)) == (
        3,
        1,
    )


def test_by_suit_every_card_that_fits_is_safe_to_send_home():
    position, move = table("5H 4H KS", home=(0, 0, 3, 0)), Move(Pile.column(0), Pile.cell(0))
    assert take_turn(position, move)[1].foundations == (0, 0, 3, 0)
    assert take_turn(position, move, BAKERS)[1].foundations == (0, 0, 5, 0)


def test_a_dead_end_depends_on_how_columns_build():
    position = table("KC 9H", "KD 8S", "3C", "3D", "3H", "3S", "JC", "JD", cells="")
    assert dead_end(position, replace(BAKERS, cells=0)) == "no moves"
    assert dead_end(position, Rules(cells=0)) != "no moves"


def test_the_famous_unwinnable_deals_say_nothing_of_other_games():
    assert [name for name, game in GAMES.items() if is_known_unwinnable(11982, game.rules)] == [
        "freecell"
    ]
    assert not is_known_unwinnable(11982, Rules(columns=9))
