import re

import pygame
import pytest

from freecell.notation import write_move
from freecell.play.game import Result
from freecell.rules import Area, Rules
from tests.support import cards, table
from tests.ui.scenes import winning_turns


def test_typed_moves_are_played_even_while_cards_are_flying(open_window):
    window = open_window()
    window.key("f3", "1", "return")
    for letter in "3a327b":
        window.post(pygame.KEYDOWN, key=ord(letter), mod=0, unicode=letter)
        window.post(pygame.KEYUP, key=ord(letter), mod=0)
    window.step()
    assert window.app.view.is_moving
    assert window.position.cells[:2] == cards("2H 8C")


def test_a_typed_move_to_an_empty_column_takes_the_longest_run_unless_shortened(open_window):
    window = open_window()
    window.set_up(table("2C 9S 8H 7S"))
    window.type("12")
    assert window.position.columns[1] == cards("9S 8H 7S")
    window.key("ctrl+z", "1", "down", "2")
    assert window.position.columns[1] == cards("8H 7S")


def test_a_typed_move_that_is_refused_says_why(open_window):
    window = open_window(deal=1)
    window.type("1h")
    assert window.message == "The foundation needs the ace of spades first"
    window.type("1e")
    assert window.message == "This variant has no cell 5"


@pytest.mark.parametrize("keys", ["hc1", "h1"])
def test_take_back_is_typed_with_or_without_its_suit(open_window, keys):
    window = open_window()
    window.set_up(table("3H", "2H KS", home=(2, 0, 0, 1)), Rules(take_back=True))
    window.type(keys)
    assert window.position.columns[0] == cards("3H 2C")


def steer_to(window, pile):
    keyboard = window.app.parts.screen.gestures.keyboard
    window.key("right", "down" if pile.area is Area.COLUMN else "up")
    for _ in range(12):
        if keyboard.cursor == pile:
            return
        window.key("left")
    raise AssertionError(f"the cursor never reached {pile.name}")


def test_arrows_and_space_win_a_whole_game(open_window):
    window = open_window((640, 480), deal=617, animation="none")
    window.key("right")
    for turn in winning_turns(window.position):
        move, run = turn.move, window.position.run_length(turn.move.source)
        steer_to(window, move.source)
        assert window.app.parts.screen.gestures.marks().cursor == move.source
        window.key("space", *["down"] * (run - move.size))
        steer_to(window, move.target)
        window.key("space")
        assert window.game.turns[-1].move == move, write_move(window.position, move)
    assert window.game.result is Result.WON


def test_enter_sends_the_card_under_the_cursor_to_its_best_place(open_window):
    window = open_window(autoplay="off")
    window.set_up(table("KS 2C AH"))
    window.key("return", "return")
    assert window.position.foundations == (0, 0, 1, 0)


@pytest.mark.parametrize("opener", ["f1", "f2", "f3", "f4", "f5", "f10", "ctrl+o", "ctrl+l"])
def test_tab_reaches_every_control_of_a_dialog_and_escape_closes_it(open_window, opener):
    window = open_window((640, 480), deal=1)
    window.type("3a")
    window.key(opener)
    form = window.top.form
    assert window.screen != "GameScreen"
    stops = {control.key for control in form.controls if control.spoken}
    visited = set()
    for _ in stops:
        window.key("tab")
        visited.add(form.focus)
    assert visited == stops
    window.key("escape")
    assert (window.screen, window.game.result) == ("GameScreen", None)


def test_tab_reaches_the_toolbar_and_a_click_does_not_take_the_keys(open_window):
    window = open_window(deal=1)
    window.type("3a")
    window.key(*["tab"] * 6, "space")
    assert window.game.cursor == 0
    window.choose("redo")
    window.key("space", "space")
    assert window.app.parts.screen.gestures.hand.grip is not None


def test_a_held_key_repeats_undo_but_not_new_game(open_window):
    window = open_window(deal=1)
    window.type("3a 1b")
    for _ in range(2):
        window.send(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_CTRL | pygame.KMOD_GUI)
    assert window.game.cursor == 0
    window.key("f2")
    window.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    window.send(pygame.KEYDOWN, key=pygame.K_F2, mod=0)
    dealt = window.game
    window.send(pygame.KEYDOWN, key=pygame.K_F2, mod=0)
    assert window.game is dealt


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("9", "9"),
        ("left 9", "9617"),
        ("right 9", "6179"),
        ("end left left 9 8", "69817"),
        ("home delete right backspace", "7"),
        ("home backspace end delete", "617"),
        ("home ctrl+a delete", ""),
    ],
)
def test_a_field_is_edited_at_its_caret(open_window, keys, text):
    window = open_window(deal=617)
    window.key("f3", *keys.split())
    assert window.control("number").spoken.endswith(f", {text or 'empty'}")


def test_a_click_puts_the_caret_where_it_points_even_in_text_that_has_scrolled(open_window):
    window = open_window((640, 480), deal=617)
    window.key("ctrl+o")
    window.click(window.control_point("path"))
    window.key("ctrl+a")
    window.send(pygame.TEXTINPUT, text="a" * 150 + "b" * 150)
    left = window.control("path").rect.move(3, 0).midleft
    window.click(left)
    window.key("x", "home", "right", "y")
    window.click(left)
    window.key("z")
    assert re.search(", zaya{149}b+xb+$", window.control("path").spoken)
