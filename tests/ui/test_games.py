"""What is counted, what is resumed, and the clock, through the window."""

import random

import pygame
import pytest

from freecell.history import queries
from freecell.play.difficulty import Difficulty
from freecell.play.game import Help, Result
from freecell.rules import Rules, deal
from freecell.rules.deals import UNWINNABLE_DEALS
from freecell.stats.summary import summary_of
from tests.support import table
from tests.ui.scenes import LOSING_LINE, play_turns, winning_turns


def record(window):
    summary = summary_of(window.app.parts.records.store)
    return summary.played, summary.won


def win(window):
    play_turns(window, winning_turns(window.position))
    assert window.game.result is Result.WON


def test_the_first_start_in_an_empty_home_folder_saves_and_resumes(open_window, monkeypatch):
    monkeypatch.delenv("FREECELL_DATA_DIR")
    first = open_window()
    assert 1 <= first.game.number <= 1_000_000
    assert first.game.number not in UNWINNABLE_DEALS
    first.type("1a 2b 3c")
    first.wait(3)
    first.key("ctrl+z")
    first.close()
    second = open_window()
    assert second.screen == "GameScreen"
    assert (second.game.positions, second.game.cursor) == (first.game.positions, 2)
    assert second.game.clock.seconds == pytest.approx(first.game.clock.seconds, abs=0.2)
    assert f"#{first.game.number}" in second.app.display.window.title
    assert record(second) == (0, 0)


def test_one_undo_takes_back_a_move_and_its_autoplay_for_good(open_window):
    window = open_window(deal=1)
    window.type("6a")
    before = window.position
    window.type("6b")
    assert len(window.game.turns[-1].automatic) == 3
    window.key("ctrl+z")
    window.wait(2)
    assert window.position == window.game.position == before


def test_a_win_counts_once_even_if_the_window_closes_during_the_cascade(open_window):
    first = open_window(deal=617)
    win(first)
    assert first.app.view.is_moving
    first.close()
    second = open_window()
    assert (record(second), second.game.has_begun) == ((1, 1), False)


def test_wins_never_exceed_games_over_restarts_and_undos(open_window):
    window, chance = open_window((640, 480), deal=617, animation="none"), random.Random(1)
    turns = winning_turns(window.position)
    for games in (1, 2, 3):
        for _ in range(3):
            play_turns(window, turns[window.game.cursor : chance.randrange(len(turns))])
            window.key(chance.choice(["ctrl+r", "ctrl+z"]))
        play_turns(window, turns[window.game.cursor :])
        window.key("escape", "escape", "ctrl+z", "ctrl+r", "ctrl+y")
        assert (record(window), window.position.is_won) == ((games, games), True)
        window.key("f3", "return")


def test_leaving_asks_first_and_the_game_never_comes_back(open_window):
    first = open_window(deal=1)
    first.type("3a")
    first.key("f2", "escape")
    assert (first.game.number, record(first)) == (1, (0, 0))
    first.key("f2", "l")
    assert record(first) == (1, 0)
    assert "Deal #1 was lost" in first.notice()
    first.close()
    assert not open_window().game.has_begun


def test_a_deal_with_no_move_is_left_without_a_question_or_a_loss(open_window):
    window = open_window(deal=1_000_001)
    window.key("f2")
    assert (window.screen, record(window)) == ("GameScreen", (0, 0))
    assert window.game.number != 1_000_001


def test_a_deal_on_the_command_line_keeps_the_unfinished_game(open_window):
    first = open_window(deal=1)
    first.type("3a")
    first.close()
    second = open_window(deal=2)
    assert (second.game.number, record(second)) == (2, (0, 0))
    second.close()
    assert open_window(deal=1).game.cursor == 1


def test_an_unwinnable_deal_plays_and_is_void(open_window):
    window = open_window(deal=11982)
    window.type("1a")
    window.key("f2", "l")
    store = window.app.parts.records.store
    window.until(lambda: queries.games_of_deal(store, 11982)[0].result is Result.VOID)
    assert record(window) == (0, 0)


def test_the_clock_runs_only_while_the_game_is_being_played(open_window):
    window = open_window(deal=1)

    def counted(seconds):
        before = window.game.clock.seconds
        window.wait(seconds)
        return round(window.game.clock.seconds - before)

    assert counted(2) == 0
    window.type("3a")
    assert counted(2) == 2
    window.send(pygame.WINDOWFOCUSLOST)
    assert counted(2) == 0
    window.send(pygame.WINDOWFOCUSGAINED)
    window.key("f5")
    assert counted(2) == 0
    window.key("escape")
    window.step(3600)
    assert window.game.clock.seconds < 3


@pytest.mark.parametrize("shown", [True, False])
def test_the_clock_can_be_hidden(open_window, shown):
    window = open_window(deal=1, show_clock=shown)
    window.type("3a")
    window.settle()
    before = pygame.image.tobytes(window.app.display.surface, "RGB")
    window.wait(2)
    assert (pygame.image.tobytes(window.app.display.surface, "RGB") != before) == shown


def test_new_rules_apply_from_the_next_game(open_window):
    window = open_window(deal=1)
    window.type("3a")
    window.key("shift+f3")
    window.choose("custom")
    window.choose("cells.6")
    window.choose("play")
    window.key("escape")
    assert window.game.rules == Rules()
    window.key("f2", "l")
    assert (window.game.rules, len(window.position.cells)) == (Rules(cells=6), 6)


def test_a_dead_end_is_named_and_its_notice_leaves_every_rank_in_view(open_window):
    window = open_window((640, 480), deal=1)
    window.type(LOSING_LINE)
    window.settle()
    assert "No moves left" in window.notice()
    layout = window.layout
    assert max(place.y for place in layout.places(window.position).values()) + 15 <= layout.floor
    window.choose("notice.restart")
    assert (window.position, window.notice()) == (deal(1), "")
    assert window.game.help == Help.RESTART


def test_with_autoplay_off_a_decided_game_offers_to_finish(open_window):
    window = open_window(autoplay="off")
    window.set_up(table("KS QH", "KH QS", "KD QD", "KC QC", home=(11, 11, 11, 11)))
    window.key("ctrl+l")
    window.choose("notice.finish")
    assert window.position.is_won


def test_the_win_panel_follows_the_celebration_and_any_key_skips_to_it(open_window):
    window = open_window(deal=617)
    win(window)
    window.settle()
    window.step()
    assert window.app.view.cards_hidden
    assert not window.top.form.controls
    window.key("x")
    assert not window.app.view.cards_hidden
    assert "Win rate 100%" in window.top.introduction
    window.key("return")
    assert (window.screen, window.game.has_begun) == ("GameScreen", False)


def test_a_group_move_can_be_shown_card_by_card_through_the_cells(open_window):
    window = open_window(card_by_card=True)
    window.set_up(table("2C 9S 8H 7S", "3C TD"))
    window.type("12")
    areas = set()
    while window.app.view.is_moving:
        areas |= {sprite.place.pile.area for sprite in window.app.view.sprites.by_card.values()}
        window.step()
    assert (areas, window.game.cursor) == ({"column", "cell"}, 1)


def test_the_daily_deal_is_standard_and_has_its_own_streak(open_window):
    window = open_window(daily=True, cells=2)
    assert window.game.rules == Rules()
    win(window)
    assert summary_of(window.app.parts.records.store).daily_streak == 1


def test_a_new_game_is_drawn_by_cells(open_window):
    window = open_window(deal=1)
    window.key("f3")
    window.choose("difficulty.hard")
    window.key("return")
    window.until(lambda: window.game.number != 1)
    window.type("1a")
    window.until(lambda: window.game.rating is not None)
    assert Difficulty.from_rating(window.game.rating) is Difficulty.HARD


def test_choosing_the_deal_of_a_kept_game_resumes_it(open_window):
    first = open_window(deal=1)
    first.type("3a")
    first.close()
    second = open_window(deal=2)
    second.key("f3", "1", "return")
    assert (second.game.id, second.game.cursor) == (first.game.id, 1)


def test_a_deal_with_no_move_takes_new_rules_at_once(open_window):
    window = open_window(deal=1)
    window.key("shift+f3")
    window.choose("custom")
    window.choose("cells.5")
    window.choose("play")
    assert window.position == deal(1, Rules(cells=5))


def test_the_toolbar_works_under_the_win_panel(open_window):
    window = open_window(deal=617, animation="none")
    point = window.control_point("statistics")
    win(window)
    window.click(point)
    assert window.screen == "StatisticsScreen"
