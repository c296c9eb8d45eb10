"""The three places, Classic, the left-handed table, finding a card, and a picture of one's own."""

from itertools import product

import pygame
import pytest

from freecell.play.game import Game, Help
from freecell.rules import Card, Pile, Rules, Suit, deal
from freecell.ui.settings import picture_path
from freecell.ui.table.art.own_picture import read_picture
from freecell.ui.table.art.style import DeckStyle
from freecell.ui.table.layout import Layout
from tests.ui.scenes import LOSING_LINE, play_turns, winning_turns


def test_the_three_places_are_in_sight_of_each_other_and_never_pile_up(open_window):
    window = open_window((640, 480))
    visits = ("train", "TrainScreen"), ("statistics", "StatisticsScreen"), ("table", "GameScreen")
    for key, screen in (*visits, *visits[::-1]):
        window.choose(key)
        assert (window.screen, len(window.app.stage.screens) <= 2) == (screen, True)
    window.key("f4")
    assert window.screen == "StatisticsScreen"


def test_a_number_that_was_typed_is_dealt_whatever_else_is_touched(open_window):
    window = open_window(deal=5)
    window.key("f3")
    window.type("617")
    window.choose("difficulty.easy")
    window.choose("deal_order.next")
    assert "#617" in window.control("play").spoken
    window.key("return")
    assert window.game.number == 617
    window.key("f3")
    window.type("617")
    assert window.top._note == "This deal is on the table now."
    window.type("x")
    window.key("return")
    assert (window.screen, window.game.number) == ("DealDialog", 617)


@pytest.mark.parametrize("size", [(640, 480), (1366, 768)])
def test_no_card_moves_for_a_notice_or_is_hidden_by_one(open_window, size):
    window = open_window(size, deal=1)
    layout = window.layout
    window.type(LOSING_LINE)
    assert window.notice() and window.layout == layout
    buttons = [each for each in window.top.form.controls if each.key.startswith("notice.")]
    assert min(each.rect.top for each in buttons) * window.app.display.scale >= layout.floor


def test_classic_is_offered_at_the_first_start_and_plays_as_on_windows(open_window):
    window = open_window(deal=1, lesson_offered=None)
    window.choose("notice.classic")
    spot = window.card_point("6S")
    window.click(spot, button=3)
    assert window.game.cursor == 0
    window.click(spot)
    window.click(spot)
    assert window.position.cells[0] == Card.parse("6S")
    assert window.top.form.find("notice.large print")
    window.key("ctrl+r")
    assert (window.top.title, window.game.cursor) == ("Restart this game?", 1)
    window.key("return")
    assert window.game.cursor == 0


def test_classic_deals_end_at_32000(open_window):
    window = open_window(deal=32_000, classic=True, deal_order="next")
    window.key("f2")
    assert window.game.number == 1


def test_large_print_enlarges_the_words_and_keeps_nine_cards_on_the_table(open_window):
    window = open_window((1366, 768), deal=1)
    usual = window.app.display.scale
    window.app.preferences.change(large_print=True)
    window.settle()
    layout = window.layout
    foot = layout.slots[Pile.column(0)].bottom + 8 * layout.step(9)
    assert window.app.display.scale > usual and foot <= layout.floor


def test_the_left_handed_table_swaps_sides_and_keeps_each_groups_order():
    for columns, cells in product(range(4, 11), range(1, 9)):
        layout = Layout((0, 0, 1366, 700), columns, cells, DeckStyle(), left_handed=True)
        zones = list(map(layout.zone, layout.slots))
        assert all(zone.collidelistall(zones) == [n] for n, zone in enumerate(zones))
        assert layout.slots[Pile.foundation(Suit.SPADES)].x < layout.slots[Pile.cell(0)].x
        lefts = [layout.slots[pile].x for pile in layout.column_row]
        assert lefts == sorted(lefts)


def test_a_game_is_won_by_dragging_on_the_left_handed_table(open_window):
    window = open_window((640, 480), deal=617, left_handed=True, animation="none", autoplay="off")
    for turn in winning_turns(window.position)[:25]:
        for move in turn.moves:
            window.drag_move(move)
    assert sum(window.position.foundations) > 0


def test_a_card_is_found_by_its_foundation_or_its_rank_at_no_cost(open_window, heard):
    window = open_window(deal=1, speech=True)
    window.move_to(window.layout.slots[Pile.foundation(Suit.HEARTS)].center)
    assert window.top.gestures.marks().found == [Card.parse("AH")]
    window.key("s", "5")
    assert {card.rank for card in window.app.parts.finder.cards} == {5}
    assert "Column 8: five of hearts, under 5 cards." in heard[-1]
    window.key("/")
    window.choose("notice.rank 13")
    assert len(window.app.parts.finder.cards) == 4
    window.type("6a")
    assert (window.app.parts.finder.cards, window.game.help) == ([], Help.NONE)


def choose_picture(window, path):
    window.key("f5")
    window.choose("picture")
    window.choose("path")
    window.key("ctrl+a")
    window.send(pygame.TEXTINPUT, text=str(path))
    window.choose("open")


def test_a_picture_of_ones_own_is_copied_shown_and_removed(open_window, tmp_path):
    (picture := pygame.Surface((300, 100))).fill((250, 0, 0))
    pygame.image.save(picture, path := tmp_path / "holiday.png")
    window = open_window(deal=1)
    choose_picture(window, path)
    window.close()
    path.unlink()
    window = open_window(deal=1)
    red, green, *_ = window.app.display.surface.get_at((2, 300))
    assert red > 100 > green
    kept = picture_path(window.app.preferences.now.picture)
    window.key("f5")
    window.choose("picture")
    window.key("escape")
    red, green, *_ = window.app.display.surface.get_at((2, 300))
    assert (red < green, kept.exists()) == (True, False)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a PNG or JPEG"),
        (b"\xff\xd8 cut off", "not a PNG or JPEG"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\xff\xff\0\0\xff\xff", "64 megapixels"),
    ],
)
def test_a_file_that_is_no_picture_is_refused_with_its_cause(open_window, tmp_path, data, cause):
    (path := tmp_path / "odd.png").write_bytes(data)
    window = open_window()
    choose_picture(window, path)
    assert cause in window.top.text
    assert window.app.preferences.now.picture == ""


def test_a_photograph_taken_upright_stands_upright(tmp_path):
    pygame.image.save(pygame.Surface((40, 20)), path := tmp_path / "phone.jpg")
    exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"
    data = path.read_bytes()
    path.write_bytes(data[:2] + b"\xff\xe1" + (len(exif) + 2).to_bytes(2) + exif + data[2:])
    assert read_picture(path).size == (20, 40)


def test_review_in_practice_is_of_the_practice(open_window):
    window = open_window(deal=1)
    window.type(LOSING_LINE)
    window.start(Game.from_deal(2))
    window.start(Game(deal(3)))
    window.type("1a")
    window.key("f9")
    assert window.top.line[0].position == deal(3)


def test_the_win_names_what_was_special_and_enter_goes_on(open_window):
    window = open_window(deal=617, animation="none")
    play_turns(window, winning_turns(window.position))
    window.wait(0.2)
    assert "Your first win" in window.top.introduction
    window.key("return")
    assert window.game.number != 617


def test_rules_are_changed_where_the_variant_is_chosen(open_window):
    window = open_window(deal=617)
    window.key("shift+f3")
    window.choose("custom")
    window.choose("take_back")
    window.choose("play")
    assert (window.game.number, window.game.rules) == (617, Rules(take_back=True))
    window.key("shift+f3")
    window.choose("freecell")
    assert (window.game.number, window.game.rules) == (617, Rules())


def test_the_deck_is_changed_at_once_and_kept(open_window):
    window = open_window(deal=617)
    before = pygame.image.tobytes(window.app.display.surface, "RGB")
    window.key("f5")
    window.choose("deck.traditional")
    window.close()
    window = open_window(deal=617)
    assert window.app.view.options.deck.design == "traditional"
    assert pygame.image.tobytes(window.app.display.surface, "RGB") != before
