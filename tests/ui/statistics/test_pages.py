import time

import pygame
import pytest

from freecell.rules import Rules
from scripts.sample_history import write_sample
from tests.stats.support import begun, ended, save_all

TABS = ("overview", "trends", "habits", "history", "data")


def spoken(window):
    return " ".join(control.spoken for control in window.top.form.controls)


def tab_to(window, key):
    for _ in range(40):
        if window.top.form.focus == key:
            return window.control(key)
        window.key("tab")
    raise AssertionError(f"Tab never reached {key!r}")


def picture(window):
    return pygame.image.tobytes(window.app.display.surface, "RGB")


@pytest.mark.parametrize(
    ("games", "size", "theme"),
    [(0, (640, 480), "green"), (1, (1366, 768), "wine"), (700, (640, 480), "contrast")],
)
def test_the_keyboard_reaches_every_control_and_brings_it_into_view(
    open_statistics, data_dir, games, size, theme
):
    write_sample(data_dir, games)
    window = open_statistics(size, theme=theme)
    form = window.top.form
    for tab in TABS:
        assert window.top.tab == tab
        stops = [control.key for control in form.controls if control.spoken]
        assert len(stops) == len(set(stops)) > 3
        for _ in stops:
            window.key("tab")
            assert pygame.FRect((0, 0), size).contains(form.focused.rect), form.focus
        window.key("right")
    window.key("escape")
    assert window.screen == "GameScreen"


def test_the_figures_follow_the_filters(open_statistics, data_dir):
    long_ago = time.time() - 40 * 86400
    save_all(
        data_dir,
        ended("lost", ended_at=long_ago),
        *(ended("won"), ended("void"), ended("lost", rules=Rules(cells=2))),
    )
    window = open_statistics()
    assert "Win rate: 50% (1 of 2)" in spoken(window)
    assert "Played: 2 (plus 1 void)" in spoken(window)
    window.choose("period.30")
    assert "Win rate: 100% (1 of 1)" in spoken(window)
    for rules, words in (("freecell,cells=2", "Win rate: 0% (0 of 1)"), ("all", "(1 of 2)")):
        window.choose("rules")
        window.choose(rules)
        assert words in spoken(window)


def test_it_opens_on_the_rules_that_the_player_has_picked(open_statistics, data_dir):
    save_all(data_dir, ended("lost"), ended("won", rules=Rules(cells=2)))
    window = open_statistics(cells=2, group_moves="single")
    assert "Win rate: 100% (1 of 1)" in spoken(window)


def test_the_chart_gives_values_to_the_arrows_and_the_pointer(open_statistics, data_dir):
    save_all(data_dir, *map(ended, ["won", "lost", "won", "won"]))
    window = open_statistics()
    before = picture(window)
    window.move_to(window.control_point("chart"))
    assert picture(window) != before
    assert "75% over all time" in tab_to(window, "chart").spoken
    window.key("home", "right")
    reading = window.control("chart").spoken
    assert reading.startswith("Game 2, lost") and "All time: 50% (1 of 2)" in reading
    window.choose("along.date")
    tab_to(window, "chart")
    window.key("end")
    assert "All time: 75% (3 of 4)" in window.control("chart").spoken


def test_trends_page_back_through_time(open_statistics, data_dir):
    old = ended("won", ended_at=time.time() - 100 * 86400, par=1, cells_needed=3)
    save_all(data_dir, old, ended("lost"), ended("lost"))
    window = open_statistics(tab="trends")
    assert "3 games in 2 weeks, 1 won" in spoken(window)
    assert f"median +{old.move_count - 1}" in window.control("over_par").spoken
    window.choose("group.day")
    assert "2 games in 1 day, 0 won" in spoken(window)
    window.choose("left")
    assert "1 game in 1 day, 1 won" in spoken(window)


def test_the_history_sorts_filters_and_scrolls(open_statistics, data_dir):
    save_all(data_dir, *(ended("lost", n) for n in range(1, 61)), ended("won", 60))
    window = open_statistics(tab="history")

    def selected():
        return window.control("games").spoken

    assert "Deal: #60. Result: Won" in selected() and selected().endswith("1 of 61")
    window.choose("sort.deal")
    assert "Deal: #1." in selected()
    window.choose("show.unbeaten")
    tab_to(window, "games")
    window.key("end")
    assert "Deal: #59." in selected() and selected().endswith("59 of 59")
    window.click((300, window.control("games").rect.bottom - 40))
    assert "Deal: #58." in selected()


def test_a_row_can_be_reviewed_and_its_deal_played_again(open_statistics, data_dir):
    game = begun(617, Rules(), turns=8)
    game.abandon()
    save_all(data_dir, game)
    window = open_statistics(tab="history")
    tab_to(window, "games")
    window.key("return")
    assert window.screen == "BoardScreen"
    window.key("escape")
    window.choose("again")
    assert (window.screen, window.game.number, window.game.has_begun) == ("GameScreen", 617, False)


def test_moves_that_do_not_replay_get_a_message(open_statistics, data_dir):
    write_sample(data_dir, 1)
    window = open_statistics(tab="history")
    window.choose("review")
    assert "do not replay" in window.top.text


def test_a_result_from_another_window_appears(open_statistics, data_dir):
    window = open_statistics()
    save_all(data_dir, ended("won"))
    window.until(lambda: "Win rate: 100% (1 of 1)" in spoken(window), 0)
    assert window.top.figures.summary.played == 1
