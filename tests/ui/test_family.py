"""Choosing and playing the other games in the window."""

from dataclasses import replace

import pytest

from freecell.coach import deal_supply
from freecell.coach.deal_supply import DealSupply
from freecell.notation.moves import pile_key
from freecell.play.game import Game
from freecell.rules import STANDARD, Area, Pile, Rules, deal
from freecell.rules.variant import GAMES
from freecell.solver import solve
from freecell.stats.summary import summary_of
from freecell.ui.screens.help import text as help_text
from tests.support import table
from tests.ui.scenes import winning_turns

EIGHT_OFF, SEAHAVEN = Rules.named("eight-off"), Rules.named("seahaven")


def pick(window, name):
    window.key("shift+f3")
    window.choose(name)


def test_a_picked_game_is_dealt_winnable_and_kept_for_next_time(open_window):
    window = open_window(deal=1)
    window.app.preferences.change(group_moves="single")
    pick(window, "seahaven")
    rules = replace(SEAHAVEN, group_moves="single")
    window.until(lambda: window.game.rules == rules)
    assert window.screen == "GameScreen" and solve(window.position, rules).moves
    window.close()
    assert open_window().game.rules == rules


def test_picking_the_game_in_progress_changes_nothing_and_another_asks_first(open_window):
    window = open_window(deal=1)
    window.type("1a")
    game = window.game
    pick(window, "freecell")
    assert (window.screen, window.game) == ("GameScreen", game)
    pick(window, "forecell")
    assert (window.screen, window.game) == ("LeaveDialog", game)


def test_a_custom_game_is_made_by_keys_alone(open_window):
    window = open_window((640, 480), deal=1)
    window.key("shift+f3", *["down"] * len(GAMES), "return", "right", "tab", "right", "return")
    window.until(lambda: window.game.rules == Rules(columns=9, cells=5))
    assert (window.screen, window.layout.columns) == ("GameScreen", 9)


def test_where_no_deal_can_be_won_the_player_chooses(open_window, monkeypatch):
    monkeypatch.setattr(deal_supply, "_MOST_SECONDS", 0)
    window = open_window()
    pick(window, "custom")
    for key in ("columns.4", "cells.0", "play"):
        window.choose(key)
    for answer in ("again", "anyway"):
        window.until(lambda: window.screen == "Message")
        window.step()
        assert "No win was found" in window.top.text and window.game.rules == STANDARD
        window.choose(answer)
    assert (window.screen, window.game.rules) == ("GameScreen", Rules(columns=4, cells=0))


def test_fewer_cells_are_stored_with_fewer_filled(open_window):
    window = open_window(deal=1)
    pick(window, "forecell")
    for cells in (2, 4):
        window.app.preferences.change(cells=cells)
    rules = window.app.preferences.now.rules
    window.close()
    assert open_window().game.rules == rules


@pytest.mark.parametrize("rules", [EIGHT_OFF, Rules(columns=6, cells=7)], ids=str)
def test_a_game_with_trays_is_won_by_dragging_and_counted_apart(open_window, rules):
    window = open_window((640, 480), animation="none", deal=1)
    window.start(Game.from_deal(2, rules))
    window.settle()
    for turn in winning_turns(window.position, rules):
        if not window.game.result:
            window.drag_move(turn.move)
            window.settle()
    assert [summary_of(window.app.parts.records.store, each).won for each in (rules, STANDARD)] == [
        1,
        0,
    ]


def test_seahaven_is_won_by_typing_and_resumes_half_way(open_window):
    def type_turns(window, turns):
        for turn in turns:
            names = map(pile_key, turn.move[:2])
            if not window.game.result:
                window.key(*names)

    window = open_window(animation="none", deal=2, **SEAHAVEN.layout)
    turns = winning_turns(window.position, SEAHAVEN)
    assert any(Pile.column(9) in turn.move for turn in turns)
    type_turns(window, turns[:8])
    position = window.game.position
    window.close()
    window = open_window(animation="none")
    assert (window.game.rules, window.position) == (SEAHAVEN, position)
    type_turns(window, turns[8:])
    assert window.game.result == "won"


def test_the_last_two_cells_are_g_and_k(open_window):
    window = open_window(deal=1, **EIGHT_OFF.layout)
    start = deal(1, EIGHT_OFF)
    window.type("1k gb")
    assert (window.position.cells[7], window.position.cells[1]) == (
        start.columns[0][-1],
        start.cells[6],
    )
    assert Pile.cell(7).name == "free cell K"


def test_the_keyboard_picks_up_a_run_in_one_suit(open_window):
    window = open_window(deal=1)
    window.set_up(table("9D 8S 7S", "9S"), Rules.named("bakers-game"))
    window.key("right", "return")
    assert [len(column) for column in window.position.columns[:2]] == [1, 3]


def test_the_daily_deal_stays_standard(open_window):
    window = open_window(daily=True, **SEAHAVEN.layout)
    assert window.game.rules == STANDARD
    assert sum(pile.area is Area.COLUMN for pile in window.layout.slots) == 8


def test_the_help_tells_the_rules_of_the_game():
    topics = (*help_text.rules(SEAHAVEN, "safe"), *help_text.strategy(SEAHAVEN))
    words = " ".join(f"{topic.heading}. {topic.text}" for topic in topics)
    assert all(
        each in words for each in ("Seahaven Towers", "10 columns", "last 2 cards", "same suit")
    )
    assert "colour" not in words and "almost every deal" not in words


def test_a_move_on_the_deal_that_stands_in_at_the_start_is_told_so(open_window, monkeypatch):
    monkeypatch.setattr(DealSupply, "take", lambda *_: None)
    window = open_window()
    assert window.message.startswith("Looking for a deal")
    window.type("1a")
    assert window.message == "This deal is not known to be winnable"
