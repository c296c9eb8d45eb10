"""Three players' evenings, and the rest of what regulars use, all through real events."""

import json
from datetime import date, timedelta

import pygame
import pytest

from freecell.cli import main
from freecell.history.queries import Selection
from freecell.history.records import Record
from freecell.play.daily import daily_deal
from freecell.play.game import Help, Result
from freecell.stats.figures import figures
from freecell.stats.results import Limit
from freecell.ui.screens.lesson.chapters import CHAPTERS
from freecell.ui.screens.statistics.win_rate_chart import Along, WinRateChart
from tests.stats.support import all_records, fill
from tests.stats.test_figures import holding
from tests.ui.scenes import LOSING_LINE, winning_turns


@pytest.fixture
def start(open_window):
    return lambda size=(800, 600), **more: open_window(size, animation="none", sound=False, **more)


@pytest.fixture
def stats(capsys):
    def read(*keys):
        assert not main(["stats", "--json"])
        found = json.loads(capsys.readouterr().out)
        return tuple(found[key] for key in keys)

    return read


def win(window):
    for turn in winning_turns(window.game.position):
        window.drag_move(turn.move)
    window.step()
    assert window.screen == "WinPanel"


def write(window, text):
    window.send(pygame.TEXTINPUT, text=text)


def click_on_map(window, index):
    window.wait(0.1)
    place = window.top.view._places[index]
    window.click(pygame.Vector2(place.center) * window.app.display.scale)


def test_the_evening_of_a_player_who_takes_the_deals_in_order(start, stats):
    window = start(deal=617)
    window.key("ctrl+g")
    window.choose("past")
    write(window, "1-1,200")
    window.key("return")
    assert stats("deals_won") == (0,)
    window.key("ctrl+a")
    write(window, "1-1200, 1202")
    window.key("return", "escape")
    assert window.control("won").spoken.startswith("1,201 of 32,000")
    assert stats("deals_won", "first_unwon", "played") == (1201, 1201, 0)

    window.key("escape", "f3")
    window.choose("deal_order.unwon")
    window.choose("play")
    assert window.game.number == 1201
    win(window)
    assert window.control("new").spoken.startswith("On to #1203")
    window.key("return")
    window.type("1a")
    window.key("ctrl+s")
    assert window.game.number == 1204
    assert stats("set_aside", "played", "deals_won") == (1, 1, 1202)

    window.key("ctrl+g")
    click_on_map(window, 1)
    click_on_map(window, 2)
    window.key("home")
    assert "#1201. Earlier games: 1 won" in window.control("map").spoken
    click_on_map(window, 49)
    assert (window.screen, window.game.number) == ("GameScreen", 1250)

    window.key("ctrl+shift+s", "return")
    assert (window.game.number, window.game.cursor) == (1203, 1)
    win(window)
    window.key("f3", "return")
    assert (window.game.number, window.game.seen_before) == (1203, True)
    window.close()
    assert start().game.number == 1204
    assert stats("set_aside", "unaided_streak") == (0, 2)


def test_the_evening_of_a_player_who_guards_a_streak(start, stats):
    window = start(deal=2)
    window.key("f4")
    window.choose("page.data")
    window.choose("totals")
    for field, value in (("played", "900"), ("won", "880"), ("current", "40")):
        window.choose(field)
        window.type(value)
    window.key("return")
    window.until(lambda: window.screen == "StatisticsScreen")
    window.key("escape", "f5")
    window.choose("page.play")
    window.choose("show_streak")
    window.key("escape", "f3")
    window.choose("strict")
    window.key("escape")
    win(window)
    window.key("f3", "3", "return")
    assert window.app.parts.screen.badges.streak == "Streak 41, unaided 1"

    game = window.game
    window.type("1a 2b 3c")
    for key in ("ctrl+z", "ctrl+r", "f6", "f7", "f8", "ctrl+l", "ctrl+s"):
        window.key("escape", key)
        assert "strict game" in window.message, key
    window.click(window.pile_point("4"), button=3)
    assert (game.cursor, game.help) == (3, Help.NONE)
    assert "last free space" in window.notice()
    window.key("escape", "f2")
    assert "streak of 41 wins" in window.top.introduction
    window.key("s", "return")
    assert (window.screen, window.game) == ("GameScreen", game)
    window.type("4d")
    window.key("return")
    assert game.cursor == 4
    window.close()

    window = start(deal=9)
    assert (window.screen, window.game.id) == ("LeaveDialog", game.id)
    window.key("l")
    assert window.game.number == 9
    keys = "current_streak", "best_streak", "unaided_streak", "best_unaided_streak"
    assert stats(*keys) == (-1, 41, 0, 1)


def test_the_evening_of_a_newcomer(start, stats):
    window = start((1366, 700), deal=1, lesson_offered=False)
    window.choose("notice.large print")
    assert window.app.view.options.deck.large_print
    window.choose("notice.lesson")
    lesson = window.top
    for chapter in CHAPTERS:
        for _ in chapter.exercises:
            if lesson.awaits_undo:
                window.key("ctrl+z")
                assert lesson.position == chapter.position
            window.drag_move(lesson.expected)
        moral = lesson.introduction
        window.choose("notice.next")
    assert "Undo" in moral
    assert "Hint" in moral

    window.type(LOSING_LINE)
    stuck = window.game
    window.key("f9")
    assert (window.screen, window.top.line[0].position, stuck.result) == (
        "BoardScreen",
        stuck.start,
        None,
    )
    window.key("escape", "f7", "f2", "l")
    window.wait(0.3)
    assert "would make this game aided" in window.notice()
    win(window)
    assert stats("played", "won", "unaided_streak") == (2, 1, 1)


def test_the_light_can_be_kept_on_and_the_table_then_says_aided(start):
    window = start(deal=1, winnable_light=True)
    window.choose("notice.always")
    window.key("f2")
    window.until(lambda: Help.LIGHT in window.game.help)
    assert (window.notice(), window.app.parts.screen.badges.standing) == ("", "Aided")


def test_f9_at_the_dead_end_of_a_strict_game_ends_it_and_reviews_it(start):
    window = start(deal=1, strict=True, ask_about_risks=False)
    window.type(LOSING_LINE)
    window.choose("notice.review")
    assert (window.screen, window.game.result) == ("BoardScreen", Result.LOST)


def test_the_next_deal_follows_the_last_one_played_and_passes_over_the_daily(start):
    window = start(deal=40, deal_order="next")
    window.type("1a")
    window.key("ctrl+d", "l", "f2")
    assert window.game.number == 41


def test_the_calendar_plays_a_missed_day_and_copies_its_result(start, stats):
    window, yesterday = start(deal=1), date.today() - timedelta(days=1)
    assert "daily" not in window.control("menu").spoken
    window.type("1a")
    window.key("ctrl+shift+d", "right", "left")
    assert "will not mend" in window.control("days").spoken
    window.key("return", "s")
    assert window.game.number == daily_deal(yesterday)
    win(window)
    window.key("escape", "ctrl+shift+d", "left")
    assert "Won late" in window.control("days").spoken
    window.choose("copy")
    line = pygame.scrap.get_text()
    assert f"(#{daily_deal(yesterday)}): won in " in line
    assert line.endswith("moves. Unaided. Played late.")
    window.key("escape")
    assert "daily deal is open" in window.control("menu").spoken
    assert stats("daily_streak", "set_aside") == (0, 1)


def test_games_are_found_starred_annotated_removed_and_put_back(start, data_dir):
    fill(data_dir, [Record(str(n), n, Result.WON, 1e9, sequence=n, rated=True) for n in (1, 2, 3)])
    window = start(deal=9)
    window.key("f4")
    window.choose("page.history")
    window.top.form.focus = "games"
    window.key("down", "s", "f2")
    write(window, "the one with four kings")
    window.key("return", "ctrl+f")
    write(window, "Kings")
    assert window.control("games").spoken.startswith("Starred")
    window.choose("remove")
    assert [record.deal for record in all_records(data_dir)] == [1, 3]
    window.choose("undo")
    assert [(r.deal, r.starred, r.note) for r in all_records(data_dir)][1] == (
        2,
        True,
        "the one with four kings",
    )


def test_a_whole_import_is_removed_and_put_back(start, data_dir, stats):
    mark = "1700000000000 log.csv"
    fill(data_dir, [Record(str(n), n, Result.WON, import_id=mark * (n > 1)) for n in (1, 2, 3)])
    window = start((1280, 800), deal=9)
    window.key("f4")
    window.choose("page.data")
    window.choose(f"import.{mark}")
    window.choose("remove")
    window.until(lambda: window.screen == "Undoable")
    assert stats("played") == (1,)
    window.choose("undo")
    window.until(lambda: window.screen == "StatisticsScreen")
    assert stats("played") == (3,)


def test_the_map_is_used_by_keys_alone_up_to_the_last_deal(start):
    window = start(deal=1)
    window.key("ctrl+g", "page down", "right", "return", "right", "return", "down", "return")
    assert window.game.number == 33_111
    window.key("ctrl+g")
    window.choose("find")
    window.type("8589934591")
    window.key("return", "right", "page down", "-", "-", "end", "=", "=", "return")
    assert window.game.number == 2**33 - 1


def test_the_chart_fits_a_strong_player():
    results = [Result.LOST if n % (12 if n < 600 else 33) == 5 else Result.WON for n in range(1200)]
    with holding([Record(str(n), 1, each, sequence=n) for n, each in enumerate(results)]) as held:
        chart = WinRateChart(figures(held, Selection()), None, Along.GAME, Limit.ALL)
    assert (chart._low, chart._high) == (0.88, 0.98)
