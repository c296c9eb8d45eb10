"""Skill in the window, and the way out of a dead end."""

import pytest

from freecell.coach.deal_analysis import analyse_deal
from freecell.coach.questions import run_now
from freecell.play.game import Help
from freecell.rules import STANDARD
from freecell.solver import engine_name
from scripts.sample_history import write_sample
from tests.stats.support import all_records, ended, save_all
from tests.ui.scenes import LOSING_LINE, play_turns, winning_turns
from tests.ui.statistics.test_pages import tab_to

needs_kernel = pytest.mark.skipif(engine_name() != "kernel", reason="it needs chances")


def test_the_statistics_open_at_once_and_skill_fills_in(open_statistics, data_dir):
    save_all(data_dir, *(ended("won" if n % 3 else "lost", n) for n in range(2, 32)))
    window = open_statistics()
    assert "Your games are being judged" in window.control("win_rate").spoken
    window.until(lambda: "deals unaided" in window.control("win_rate").spoken)
    assert "It rests on 30 games." in window.control("win_rate").spoken
    tab_to(window, "chart")
    window.key("end")
    assert "Skill: " in window.control("chart").spoken


def test_charts_can_be_limited_and_say_how_much_they_show(open_statistics, data_dir):
    games = ended("won", 2), ended("won", 2), ended("won", 3, help=Help.HINT), ended("lost", 4)
    save_all(data_dir, *games)
    window = open_statistics()
    window.choose("limit")
    window.key("down", "return")
    assert "3 games. The win rate is 66.7%" in window.control("chart").spoken
    window.choose("page.trends")
    window.choose("limit")
    window.key("down", "return")
    assert "2 games in 1 day, 1 won. from 2 of 4 games" in window.control("results").spoken


@needs_kernel
def test_after_a_game_one_line_says_what_the_deal_was_worth(open_window, data_dir):
    write_sample(data_dir, 100)
    window = open_window(deal=1, animation="none")
    window.type("1a")
    window.until(lambda: window.game.rating)
    window.key("f2", "l")
    window.until(lambda: "At your level this deal is won" in window.notice())
    play_turns(window, winning_turns(window.position))
    window.until(lambda: "At your level this deal is" in window.top.introduction)


@needs_kernel
def test_deals_at_my_level_are_harder_for_a_stronger_player(open_window, data_dir):
    write_sample(data_dir, 300)
    window = open_window(deal=1, animation="none")
    window.key("f3")
    window.choose("difficulty.level")
    window.choose("play")
    window.until(lambda: window.game.number != 1)
    assert run_now(analyse_deal(window.game.number, STANDARD)).chances < 0.35
    assert window.game.number <= 32_000


@pytest.mark.parametrize("keys", ["f2", "ctrl+s"])
def test_a_dead_end_is_called_a_loss_and_cannot_be_set_aside(open_window, data_dir, keys):
    window = open_window(deal=1, animation="none")
    window.type(LOSING_LINE)
    window.key(keys)
    assert window.top.introduction.startswith("This game is lost")
    window.key("s", "r")
    assert window.screen == "BoardScreen"
    window.key("escape", keys, "l")
    assert window.game.number != 1
    assert [record.result for record in all_records(data_dir)] == ["lost"]
