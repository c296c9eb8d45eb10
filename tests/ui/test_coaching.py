import pygame
import pytest

from freecell.notation import write_board
from freecell.play.game import Help, Result
from freecell.rules import deal, legal_moves, take_turn
from freecell.stats.summary import summary_of
from freecell.ui.screens.game.coach_state import Light
from freecell.ui.screens.requests import ReviewGame
from freecell.ui.table.layout import Grip
from freecell.ui.table.marks import Marks, Notes
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Form
from freecell.ui.toolkit.theme import THEMES
from tests.coach.coaching import game_from
from tests.coach.test_review import LAST_CELL
from tests.solver.support import needs_kernel
from tests.ui.scenes import LOSING_LINE, play_turns, winning_turns, written_solution
from tests.ui.test_board import reviewed


def ask_for_hint(window):
    window.key("f6")
    window.until(lambda: window.message != "Thinking…")


def ask_for_move(window):
    while not window.said.next_move:
        ask_for_hint(window)
    return window.said.next_move


@pytest.fixture
def lost(open_window):
    window = open_window(deal=1)
    window.type(LOSING_LINE)
    return window


@pytest.mark.parametrize("autoplay", ["safe", "off", "eager"])
def test_following_plans_wins_and_each_plan_counts_as_one_hint(open_window, autoplay):
    window, goals = open_window((640, 480), deal=1941, autoplay=autoplay, animation="none"), 0
    while window.game.result is None:
        goals += window.said.notice is None
        ask_for_move(window)
        window.key("p")
    assert (window.game.result, window.game.help) == (Result.WON, Help.HINT)
    assert len(set(window.game.positions)) == len(window.game.positions)
    assert 0.8 * goals <= window.game.hints <= goals < window.game.cursor
    assert 0 < window.game.hints < window.game.cursor


def test_a_hint_shows_the_goal_then_a_move_then_all_and_never_plays(open_window):
    window = open_window(deal=1)
    ask_for_hint(window)
    goal, notes = window.said.notice.title, window.said.notes
    assert (notes.cards or notes.piles) and not (notes.suggestion or notes.numbered)
    window.key("p")
    window.choose("hint")
    assert window.said.notes.suggestion and window.said.notice.text.startswith("Move the ")
    for _ in range(3):
        window.choose("hint")
    turns = window.said.notes.numbered
    assert (window.game.cursor, window.game.hints, len(turns) > 1) == (0, 1, True)
    for turn in turns:
        assert window.said.notice.title == goal
        window.settle()
        window.drag_move(turn.move)
    assert (window.said.notice, window.message, window.game.hints) == (None, "Goal reached", 1)


def test_leaving_a_plan_takes_it_off_the_table(open_window):
    window = open_window(deal=1)
    hinted = ask_for_move(window)
    window.drag_move(next(m for m in legal_moves(window.position) if m.source != hinted.source))
    assert (window.notice(), window.said.next_move) == ("", None)


@pytest.mark.parametrize("large_print", [False, True])
def test_no_arrow_or_number_hides_a_rank(open_window, large_print):
    window = open_window((800, 600), deal=617, animation="none", large_print=large_print)
    view, blank = window.app.view, window.app.display.surface.copy()

    def ranks(notes, share=1, read=ink):
        canvas = Canvas(blank, 1, THEMES["green"], Form())
        view.draw(canvas, canvas.rect, window.position, Marks(notes=notes))
        places = view.layout.places(window.position).values()
        rects = [view.layout.rank_rect(*place[2:]).inflate(0, -6) for place in places]
        parts = [blank.subsurface(rect.x, rect.y, rect.w * share, rect.h) for rect in rects]
        return list(map(read, parts))

    turns = winning_turns(window.position)
    for at, turn in enumerate(turns[:8]):
        ranks(Notes())
        view.update(1), view.update(1)
        plain = ranks(Notes())
        for move in legal_moves(window.position):
            assert all(map(stays_legible, plain, ranks(Notes(move)))), (at, move)
        # In a crowded strip a number may reach the suit.
        numbered = Notes(numbered=turns[at : at + 5])
        assert ranks(numbered, 0.55, pixels) == ranks(Notes(), 0.55, pixels), at
        window.game.play_turn(turn)
        view.show(window.game.position)


def pixels(picture):
    return pygame.image.tobytes(picture, "RGB")


def ink(picture):
    """Red and black both have little green."""
    return pygame.mask.from_threshold(picture, (128, 0, 128), (255, 70, 255, 255))


def stays_legible(plain, marked):
    """No ink is lost, and no more is added than the edges of an arrow."""
    width, height = plain.get_size()
    is_whole = marked.overlap_area(plain, (0, 0)) == plain.count()
    return is_whole and marked.count() - plain.count() < 0.15 * width * height


def test_a_hint_marks_the_card_and_its_destination_and_covers_neither_rank(open_window):
    window = open_window(deal=617)
    surface = window.app.display.surface
    for _ in range(12):
        move = ask_for_move(window)
        window.settle()
        marked, coach = surface.copy(), window.app.parts.coach.view
        coach._said = coach.said._replace(notes=coach.said.notes._replace(suggestion=None))
        window.send(pygame.WINDOWEXPOSED)
        for grip in (Grip(move.source, move.size), Grip(move.target, 1)):
            rect = window.layout.rect(window.position, grip).clip(0, 0, 1280, window.layout.floor)
            face = window.layout.rank_rect(rect.x, rect.y, 20)
            assert stays_legible(ink(surface.subsurface(face)), ink(marked.subsurface(face)))
            assert (
                marked.get_at((rect.left - 1, rect.top + 20))[:3] == window.app.frames.theme.accent
            )
        window.key("p")


def test_a_hint_for_an_earlier_position_is_never_shown(open_window):
    window = open_window(deal=617)
    window.key("f6")
    window.type("1a")
    window.until(lambda: not window.app.parts.play.worker.busy)
    window.step()
    assert (window.said.notice, window.message) == (None, "")


def test_in_a_lost_position_the_hint_offers_rewind_and_is_not_help(lost):
    lost.key("ctrl+z")
    ask_for_hint(lost)
    assert "cannot be won" in lost.notice()
    assert Help.HINT not in lost.game.help
    lost.choose("notice.rewind")
    lost.until(lambda: lost.screen == "RewindDialog")
    lost.choose("losing")
    assert (lost.game.cursor, lost.said.notes.mistake) == (9, lost.game.turns[9].move)
    assert "Move 10 lost the game" in lost.notice()


def test_rewind_offers_the_turning_point_first_and_shows_its_reason(lost):
    lost.key("f8")
    lost.until(lambda: lost.screen == "RewindDialog")
    lost.key("return")
    assert lost.game.cursor < 9
    assert f"Move {lost.game.cursor + 1} was the turning point" in lost.notice()
    assert (lost.game.help, bool(lost.said.notes.cards)) == (Help.REWIND, True)


def test_rewind_in_a_sound_position_says_so_and_stays(open_window):
    window = open_window(deal=1)
    window.type("8a")
    window.key("f8")
    window.until(lambda: window.message == "This position can still be won")
    assert (window.game.cursor, window.game.help) == (1, Help.REWIND)


def test_the_light_is_off_until_asked_for_and_follows_the_position(lost):
    coaching = lost.app.parts.screen
    assert (coaching.light, lost.game.help) == (None, Help.NONE)
    lost.key("f7")
    lost.until(lambda: coaching.light is not Light.THINKING)
    assert (coaching.light, lost.game.help) == (Light.LOST, Help.LIGHT)
    lost.key("ctrl+r")
    assert coaching.light is not Light.LOST
    lost.until(lambda: coaching.light is Light.WINNABLE)


def test_watching_the_solution_names_the_streak_and_enter_keeps_the_game(open_window):
    window = open_window(deal=1, animation="none")
    play_turns(window, winning_turns(window.position))
    window.key("escape", "f3", "2", "return", "1", "a", "ctrl+l")
    assert "This ends your streak of 1 win." in window.top.introduction
    window.key("return")
    assert (window.screen, window.game.result) == ("GameScreen", None)


@needs_kernel
def test_a_reason_keeps_the_better_card_back_until_the_move_is_shown(open_window):
    window = open_window(animation="none")
    window.app.open(ReviewGame(game_from(LAST_CELL)))
    review = reviewed(window)
    window.choose("mark.12")
    assert "The card to dig for is in another column." in review.comment().text
    window.key("b")
    assert "The card to dig for is the four of diamonds in column 1" in review.comment().text


def test_the_solvers_win_is_a_loss_and_sets_no_record(lost):
    lost.key("ctrl+l")
    assert "counts as not won" in lost.top.introduction
    lost.key("w")
    lost.until(lambda: lost.screen == "BoardScreen")
    lost.key("space")
    paused = lost.top.node.number
    lost.wait(2)
    lost.key("right")
    assert lost.top.node.number == paused + 1
    lost.key("space")
    lost.until(lambda: lost.position.is_won, pause=0)
    summary = summary_of(lost.app.parts.records.store)
    assert (summary.played, summary.won, summary.best_seconds) == (1, 0, None)


def test_the_timeline_scrubs_through_the_game(lost):
    lost.key("f2", "l", "f9")
    track = lost.control("track").rect
    lost.drag((track.left + 18, track.bottom - 3), (track.right - 2, track.bottom - 3))
    assert lost.position == lost.session.last_finished.position


def test_a_pasted_board_is_practice_and_the_game_in_progress_waits(lost):
    counted = lost.game
    lost.send(pygame.DROPTEXT, text=write_board(counted.positions[3]))
    lost.until(lambda: lost.screen == "StudyDialog")
    lost.key("s")
    assert lost.position == counted.positions[3]
    lost.choose("notice.back")
    assert (lost.game, summary_of(lost.app.parts.records.store).played) == (counted, 0)


def test_what_is_copied_can_be_pasted_back(lost):
    end = lost.position
    lost.key("ctrl+shift+c", "ctrl+v")
    lost.until(lambda: lost.screen == "WrittenGames")
    lost.key("return", "s", "end")
    assert (lost.screen, lost.position) == ("BoardScreen", end)


def test_a_dropped_solution_can_be_played_from_its_start(open_window, tmp_path):
    path = tmp_path / "solution.txt"
    path.write_text(written_solution(5), encoding="utf-16")
    window = open_window()
    window.send(pygame.DROPFILE, file=str(path))
    window.until(lambda: window.screen == "WrittenGames")
    window.choose("play")
    assert window.position == deal(5)


def test_unreadable_text_gets_the_parsers_message_and_changes_nothing(lost):
    game = lost.game
    lost.send(pygame.DROPTEXT, text=write_board(deal(617)).replace("4H", "7D"))
    lost.until(lambda: lost.screen == "Message")
    assert "7D" in lost.top.text
    assert (lost.game, game.result) == (game, None)


def test_practice_at_a_dead_end_still_leads_back_to_the_waiting_game(lost):
    lost.key("ctrl+c", "f3", "2", "return", "l")
    lost.type("1a")
    lost.key("ctrl+v")
    lost.until(lambda: lost.game.practice)
    lost.choose("notice.back")
    assert (lost.game.number, lost.game.cursor, lost.game.help) == (2, 1, Help.NONE)


def test_studying_a_copy_of_the_game_in_progress_is_help_so_it_is_asked_about(lost):
    counted = lost.game
    lost.key("ctrl+shift+c", "ctrl+v")
    lost.until(lambda: lost.screen == "WrittenGames")
    lost.choose("continue")
    assert "count as aided" in lost.top.introduction
    lost.key("return")
    assert (lost.game, counted.help) == (counted, Help.NONE)
    lost.choose("continue")
    lost.choose("study")
    assert (lost.game.practice, lost.position, counted.help) == (True, counted.position, Help.HINT)


def test_after_reopening_the_review_finds_a_losing_move_that_was_undone(lost, open_window):
    lost.key(*["ctrl+z"] * 6, "f2", "l")
    lost.close()
    window = open_window()
    window.key("f9")
    window.until(lambda: window.top.review.findings.is_complete)
    assert window.top.review.findings.losing_move.cursor == 9


def test_a_hint_is_played_with_the_autoplay_that_is_now_in_force(open_window):
    window = open_window(deal=1)
    window.type("6a")
    while not take_turn(window.position, ask_for_move(window))[0].automatic:
        window.key("p")
    played = window.game.cursor
    window.app.preferences.change(autoplay="off")
    window.key("p")
    assert [turn.automatic for turn in window.game.turns[played:]] == [()]


def test_an_unwinnable_deal_offers_neither_rewind_nor_a_solution(open_window):
    window = open_window(deal=11982)
    window.type("1a")
    window.until(lambda: window.game.unwinnable)
    ask_for_hint(window)
    assert window.notice() == "This game could never be won. Leaving it is no loss."
    window.key("ctrl+l")
    assert (window.screen, window.game.result) == ("GameScreen", None)
