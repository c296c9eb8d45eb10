"""Every screen, the lesson, and what a screen reader is told."""

import sys

from freecell.rules import deal
from freecell.ui.screens.lesson.chapters import CHAPTERS
from freecell.ui.table import spoken
from tests.support import table
from tests.ui.scenes import scenes


def statements_of_a_frame(window):
    connection, statements = window.app.parts.records.store._connection, []
    connection.set_trace_callback(statements.append)
    window.app.feedback.redraw()
    window.app.frames.paint()
    connection.set_trace_callback(None)
    return statements


def test_every_screen_draws_without_the_database_and_its_controls_are_spoken_and_fit(open_window):
    window = open_window((640, 480), deal=617, lesson_offered=False)
    for name in scenes(window):
        assert statements_of_a_frame(window) == [], name
        controls = window.top.form.controls
        stops = [control.key for control in controls if control.spoken]
        assert stops, name
        assert len(set(stops)) == len(stops), name
        for control in controls:
            group = control.key.partition(".")[0]
            assert control.spoken or not control.activate or group in [*stops, "outside"], name
            assert -1 <= control.rect.left <= control.rect.right <= 641, (name, control.key)


def test_toolbar_buttons_have_tooltips_with_their_keys(open_window):
    window = open_window()
    assert all("(" in control.tooltip for control in window.top.form.controls)
    window.move_to(window.control_point("statistics"))
    below = (round(window.control_point("statistics").x), 50)
    window.wait(1)
    assert window.app.display.surface.get_at(below)[:3] == window.app.frames.theme.text


def test_the_first_start_deals_at_once_and_offers_the_lesson_only_once(open_window):
    first = open_window(lesson_offered=None)
    assert (first.screen, first.position) == ("GameScreen", deal(first.game.number))
    assert "Welcome" in first.notice()
    first.choose("notice.dismiss")
    first.close()
    assert open_window(lesson_offered=None).notice() == ""


def test_the_lesson_is_played_to_its_end_and_counts_for_nothing(open_window):
    window = open_window(deal=617, lesson_offered=False)
    window.choose("notice.lesson")
    lesson = window.top
    window.type("1a")
    assert lesson.position == CHAPTERS[0].position
    for step in CHAPTERS:
        assert lesson.position == step.position
        for _ in step.exercises:
            if lesson.awaits_undo:
                window.choose("notice.undo")
            window.drag_move(lesson.expected)
        window.key("return")
    assert (window.screen, window.position) == ("GameScreen", deal(617))
    assert not window.game.has_begun


def test_piles_moves_refusals_and_controls_are_spoken(open_window, heard):
    window = open_window(deal=1, speech=True)
    window.key("right")
    assert heard[-1].startswith("Column 1, 7 cards: six of spades, on six of diamonds, three of")
    window.type("6a")
    assert heard[-2:] == ["Three of diamonds picked up.", "Three of diamonds to free cell A."]
    window.type("1h")
    assert heard[-1] == "The foundation needs the ace of spades first"
    window.key("f5", "tab", "left")
    assert heard[-2:] == ["Table: Green, 1 of 5", "Table: High contrast, 5 of 5"]


def test_every_pile_has_a_spoken_description():
    position = table("KS", cells="4D - - -", home=(2, 0, 0, 0))
    words = [spoken.pile(position, pile) for pile in position.piles]
    assert len(set(words)) == 16
    assert {
        "Column 1: king of spades.",
        "Column 2, empty.",
        "Free cell A: four of diamonds.",
        "The clubs foundation: two of clubs.",
    } < set(words)


def test_speech_is_silent_until_switched_on_and_explains_a_missing_extra(open_window, monkeypatch):
    monkeypatch.setitem(sys.modules, "prism", None)
    window = open_window()
    window.key("f5")
    window.choose("page.desktop")
    window.choose("speech")
    assert "not installed" in window.top.text
    assert not window.app.preferences.now.speech
