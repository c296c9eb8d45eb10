import pygame
import pytest
from pygame import Vector2

from freecell.rules import Card, Pile, Rules
from freecell.ui.table.layout import Grip
from tests.support import cards, table

BUSY = ("KH 9H", "2C TS", "3C TC", "QD 4D 8S 7D", "KS AH", "5S 9D", "6S", "JS")


@pytest.fixture
def window(open_window):
    window = open_window(autoplay="off")
    window.set_up(table(*BUSY))
    return window


def marks(window):
    return window.app.parts.screen.gestures.marks()


def across(window, start, widths):
    """A point this many card widths to the right of `start`."""
    return start + Vector2(widths * window.layout.card[0], 0)


def test_a_run_is_dragged_as_one_and_the_landing_pile_lights_up(window):
    window.press(window.card_point("8S"))
    window.move_to(window.pile_point("6"))
    assert [s.card for s in window.app.view.sprites.bottom_to_top()[-2:]] == list(cards("8S 7D"))
    assert marks(window).landing == Pile.column(5)
    window.release(window.pile_point("6"))
    assert window.position.columns[5] == cards("5S 9D 8S 7D")


def test_a_drop_that_only_overlaps_a_legal_pile_lands_there(window):
    window.drag(window.card_point("8S"), across(window, window.pile_point("6"), 0.9))
    assert window.position.columns[5] == cards("5S 9D 8S 7D")


@pytest.mark.parametrize(("offset", "column"), [(0.5, 1), (0.8, 2)])
def test_of_two_legal_piles_the_larger_overlap_wins(window, offset, column):
    window.drag(window.card_point("9H"), across(window, window.pile_point("2"), offset))
    assert window.position.columns[column][-1] == Card.parse("9H")


def test_a_near_miss_that_touches_nothing_lands(window):
    window.resize((1500, 700))
    slot = window.layout.slots[Pile.cell(3)]
    window.drag(window.card_point("JS"), (slot.centerx + slot.w + 4, slot.top - 4))
    assert window.position.cells[3] == Card.parse("JS")


def test_a_card_put_back_where_it_was_stays(window):
    start = window.card_point("9H")
    window.press(start)
    window.move_to(start + Vector2(200, 0))
    window.release(across(window, start, 0.28))
    assert (window.game.cursor, window.message) == (0, "")


def test_a_refused_drop_glides_back_with_the_reason(window):
    home = window.card_point("JS")
    window.drag(home, window.pile_point("7"))
    assert window.message == "Only a red five can go on the six of spades"
    sprite = window.app.view.sprites.by_card[Card.parse("JS")]
    assert sprite.at != sprite.target
    window.settle()
    assert (sprite.at, window.game.cursor) == (sprite.target, 0)


def test_a_drop_anywhere_on_the_foundations_finds_the_suit(window):
    window.drag(window.card_point("AH"), window.pile_point("hd"))
    assert window.position.foundations == (0, 0, 1, 0)


def test_click_a_card_and_then_a_pile(window):
    window.click(window.card_point("7D"))
    assert marks(window).selected == Grip(Pile.column(3), 1)
    window.click(window.card_point("9D"))
    assert window.position.columns[5] == cards("5S 9D 8S 7D")


def test_a_slow_second_click_puts_the_card_back(window):
    window.click(window.card_point("JS"))
    window.wait(1)
    window.click(window.card_point("JS"))
    assert (marks(window).selected, window.game.cursor) == (None, 0)


@pytest.mark.parametrize("buttons", [(1, 1), (3,)], ids=["double", "right"])
@pytest.mark.parametrize(("card", "area"), [("AH", "foundation"), ("9D", "column"), ("JS", "cell")])
def test_a_card_is_sent_to_its_best_place(window, buttons, card, area):
    point = window.card_point(card)
    for button in buttons:
        window.click(point, button)
    assert [turn.move.target.area for turn in window.game.turns] == [area]


def test_single_click_moves_do_not_move_twice_for_a_double_click(window):
    window.app.preferences.change(single_click=True)
    point = window.card_point("AH")
    window.click(point)
    window.click(point)
    assert window.position.columns[4] == cards("KS")


def test_hover_shows_only_what_could_be_picked_up(window):
    window.move_to(window.card_point("8S"))
    assert marks(window).hovered == Grip(Pile.column(3), 2)
    window.move_to(window.card_point("4D"))
    assert marks(window).hovered is None


def test_holding_a_covered_card_lifts_it_into_view(window):
    window.press(window.card_point("QD"))
    window.wait(0.5)
    assert marks(window).peeked == Card.parse("QD")
    window.release(window.card_point("QD"))
    assert (marks(window).peeked, marks(window).selected) == (None, None)


def test_the_places_that_a_card_can_go_are_marked_when_asked(window):
    window.app.preferences.change(mark_targets=True)
    window.click(window.card_point("9H"))
    assert marks(window).targets == [Pile.column(1), Pile.column(2), *map(Pile.cell, range(4))]


def test_a_finger_may_wobble_in_a_tap_and_can_drag(window):
    point = window.card_point("9H")
    window.press(point, touch=True)
    window.release(point + Vector2(11, 0), touch=True)
    assert marks(window).selected == Grip(Pile.column(0), 1)
    window.drag(window.card_point("AH"), window.pile_point("hh"), touch=True)
    assert (window.position.foundations, marks(window).hovered) == ((0, 0, 1, 0), None)


def test_losing_the_focus_mid_drag_puts_the_cards_back(window):
    window.press(window.card_point("9H"))
    window.move_to(window.pile_point("2"))
    window.send(pygame.WINDOWFOCUSLOST)
    window.release(window.pile_point("2"))
    window.settle()
    assert window.game.cursor == 0
    assert all(s.at == s.target for s in window.app.view.sprites.by_card.values())


def test_a_card_is_dragged_back_from_a_foundation_only_with_take_back(open_window):
    window = open_window()
    for take_back, column in ((False, "3H"), (True, "3H 2C")):
        window.set_up(table("3H", "2H KS", home=(2, 0, 0, 0)), Rules(take_back=take_back))
        window.drag(window.card_point("2C"), window.pile_point("1"))
        assert window.position.columns[0] == cards(column)


def test_the_mouse_is_converted_from_points_on_a_dense_screen(window, monkeypatch):
    monkeypatch.setattr(type(window.app.display), "density", 2.0)
    window.app.feedback.redraw()
    window.settle()
    window.drag(window.card_point("9H") / 2, window.pile_point("2") / 2)
    assert window.position.columns[1] == cards("2C TS 9H")


@pytest.mark.parametrize("selected", ["AH", "JS"])
def test_a_double_click_sends_a_card_whatever_was_selected(window, selected):
    window.click(window.card_point(selected))
    window.wait(1)
    point = window.card_point("AH")
    window.click(point)
    window.click(point)
    assert window.position.foundations == (0, 0, 1, 0)


def test_the_right_button_shows_a_covered_card(window):
    window.press(window.card_point("QD"), 3)
    assert marks(window).peeked == Card.parse("QD")
    window.release(window.card_point("QD"), 3)
    assert marks(window).peeked is None


def test_the_wheel_works_in_a_dialog_before_the_pointer_moves(open_window):
    window = open_window((640, 480))
    window.move_to((320, 240))
    window.key("f1")
    window.send(pygame.MOUSEWHEEL, x=0, y=-1)
    assert window.top.scroll.offset > 0


@pytest.mark.parametrize("single_click", [False, True])
def test_a_slow_double_click_makes_one_move(window, single_click):
    window.app.preferences.change(single_click=single_click)
    point = window.card_point("AH")
    window.click(point)
    window.wait(0.6)
    window.click(point)
    assert (window.position.foundations, window.game.cursor) == ((0, 0, 1, 0), 1)


def test_holding_the_right_button_on_a_run_never_plays_it(open_window):
    window = open_window(deal=2)
    window.type("1h 1a 2b 62 12 64 8c ah 6h 5h 7a 74 67 62")
    window.settle()
    before, point = window.position, window.card_point("5D")
    window.press(point, 3)
    window.wait(0.5)
    assert marks(window).peeked == Card.parse("5D")
    window.move_to(across(window, point, 1))
    window.release(point, 3)
    assert (window.position, marks(window).selected) == (before, None)
    window.click(point, 3)
    assert window.position != before
