"""Checking and correcting a sheet before it is imported."""

import pygame
import pytest

from tests.exchange.workbooks import ods
from tests.stats.support import all_records
from tests.ui.statistics.test_transfers import finish

SHEET = "Date,Deal,Result,Score,Duration\n2024-01-05,617,won,1941,300\n2024-01-06,618,lost,77,90\n"


@pytest.fixture
def preview(open_window, tmp_path):
    def drop(content):
        path = tmp_path / "mine.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        window = open_window(deal=1)
        window.send(pygame.DROPFILE, file=str(path))
        finish(window)
        return window

    return drop


def ready(window):
    window.until(lambda: "unavailable" not in window.control("import").spoken)


def tab_to(window, key):
    for _ in range(30):
        if window.top.form.focus != key:
            window.key("tab")
    assert window.top.form.focus == key


def test_it_says_what_it_understood_and_imports_nothing_yet(preview, data_dir):
    window = preview(SHEET)
    for words in ("2 games, with 1 won", "Deal is read from “Deal”", "not used: 'Score'"):
        assert words in window.top.introduction
    assert window.control("row.0").spoken == "Line 2. 5 Jan 2024. #617. Won. 5:00"
    assert window.control("column.3").spoken == "The column Score: Left out, list button"
    window.key("escape")
    assert all_records(data_dir) == []


def test_a_column_and_a_unit_are_corrected_with_the_mouse(preview, data_dir):
    window = preview(SHEET)
    for picker, value in (("column.3", "deal"), ("unit", "minutes")):
        window.choose(picker)
        window.choose(f"pick.{value}")
        ready(window)
    assert "Left out" in window.control("column.1").spoken
    window.choose("import")
    finish(window)
    assert [(each.deal, each.seconds) for each in all_records(data_dir)] == [
        (1941, 18000),
        (77, 5400),
    ]


def test_a_column_of_games_is_shown_and_can_be_left_out(preview, data_dir):
    window = preview("Date,Game,Deal,Result\n2024-01-05,Eight Off,617,won\n")
    assert window.control("row.0").spoken == "Line 2. 5 Jan 2024. Eight Off. #617. Won"
    window.choose("column.1")
    window.choose("pick.None")
    ready(window)
    window.choose("import")
    finish(window)
    assert [each.rules_key for each in all_records(data_dir)] == ["freecell"]


def test_a_column_is_left_out_with_the_keyboard(preview, data_dir):
    window = preview(SHEET)
    tab_to(window, "column.4")
    window.key("space", "down", "down", "down", "down", "return")
    ready(window)
    tab_to(window, "import")
    window.key("return")
    finish(window)
    assert [each.seconds for each in all_records(data_dir)] == [None, None]


def test_unknown_words_are_asked_about_one_by_one(preview, data_dir):
    window = preview(SHEET.replace("won", "voitto").replace("lost", "tappio"))
    window.key("return")
    window.until(lambda: "tappio" in window.top.introduction)
    window.choose("answer.1")
    ready(window)
    window.key("return")
    finish(window)
    assert [each.result for each in all_records(data_dir)] == ["won", "lost"]


def test_another_tab_and_far_columns_can_be_reached(preview):
    wide = [["Deal", "Result", *"abcdefghijklmn"], [5, "won", *range(14)], [9, "won", *range(14)]]
    window = preview(ods({"Old": [["Deal", "Result"], [1, "won"]], "New": wide}))
    window.choose("tab")
    window.choose("pick.New")
    ready(window)
    assert window.control("import").spoken.startswith("Import 2 games")
    window.choose("columns.left")
    assert "The column n" in window.control("column.15").spoken


def test_the_chooser_names_another_programs_number(open_window):
    window = open_window(deal=1)
    said = []
    window.app.stage.feedback.voice.say = lambda words, **_: said.append(words)
    window.key("f3")
    window.send(pygame.TEXTINPUT, text="12345-5")
    window.step()
    assert any("freecell.net" in words for words in said)
