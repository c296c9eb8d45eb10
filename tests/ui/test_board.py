"""The review and the analysis board."""

import pygame
import pytest

from freecell.exchange.exporting import export_file
from freecell.exchange.importing import import_file
from freecell.history.kinds import VARIATIONS
from freecell.notation import write_board
from freecell.play.game import Help
from freecell.rules import DECK, STANDARD, Card, Suit, deal
from freecell.solver.ladder import Level, nearest_level
from scripts.sample_history import write_sample
from tests.coach.coaching import needs_chances
from tests.stats.support import opened
from tests.ui.scenes import LOSING_LINE, play_turns, winning_turns

pytestmark = needs_chances


def reviewed(window):
    window.until(lambda: window.top.review.ends and window.top.review.findings.is_complete)
    window.settle()
    return window.top


@pytest.fixture
def board(open_window):
    """The review of a lost game."""
    window = open_window(deal=1, animation="none")
    window.type(LOSING_LINE)
    window.key("f2", "l", "f9")
    reviewed(window)
    window.key("down")
    return window


def copied(window):
    window.key("ctrl+c")
    return " ".join(pygame.scrap.get_text().split())


def write_note(window, text):
    window.key("f2")
    window.send(pygame.TEXTINPUT, text=text)
    window.key("return")


def test_the_turning_point_shows_the_plan_only_when_asked(board):
    screen = board.top
    moment = screen.moment
    assert moment is screen.review.findings.turning_point and not screen.comment().advice
    board.key("b")
    assert screen.comment().advice.startswith(moment.plan.goal.sentence)
    board.key("b")
    assert "After your" in board.control("own end").spoken
    assert "After the plan" in board.control("plan end").spoken
    board.key("r", "end")
    assert board.position == moment.plan.end
    board.key("escape")
    assert (board.top, board.position) == (screen, moment.position)


def test_the_par_line_wins(board):
    board.key("p")
    assert board.position == deal(1)
    board.key("end")
    assert board.position.is_won


def test_try_again_is_judged_at_its_end_and_kept_as_a_variation(board):
    screen = board.top
    moment = screen.moment
    board.key("t")
    board.drag_move(moment.played.move)
    board.wait(0.3)
    board.key("j")
    board.until(lambda: board.top.ruling)
    assert not board.top.ruling.is_good
    board.key("return")
    for turn in moment.plan.turns:
        board.settle()
        board.drag_move(turn.move)
    board.until(lambda: board.top.ruling)
    assert board.top.ruling.is_good
    board.key("return")
    assert board.top is screen and screen.comment().advice
    assert screen.node.children[-1].is_kept


def test_try_again_works_from_a_move_that_is_not_marked(board):
    board.key("end", "left", "left", "left", "left", "left")
    while board.top.moment:
        board.key("left")
    start = board.position
    board.key("t", "t")
    assert (board.top.is_analysing, board.position) == (True, start)


def test_moving_a_card_starts_a_variation_and_one_key_returns_to_the_game(board):
    board.key("home", "right")
    fork = board.position
    board.drag(board.card_point("6S"), board.pile_point("d"))
    board.until(lambda: board.top.coach.plans)
    assert "Chances" in board.top.comment().title and board.position != fork
    board.choose("plan.0")
    assert board.top.node.number > 2
    board.key("escape")
    assert (board.top.is_analysing, board.position) == (False, fork)


def test_a_card_in_hand_shows_how_each_place_fares(board, heard):
    board.key("home", "return")
    board.type("6")
    board.until(lambda: board.top.coach.fates)
    assert [words[-1] for _, words, _ in board.top.coach.labels()] == ["%"] * 4


def test_variations_and_notes_are_kept_copied_and_exported(board, open_window, data_dir, tmp_path):
    board.key("home", "return")
    board.type("1a 2b")
    write_note(board, "=my idea")
    text = copied(board)
    assert text.startswith("#1") and "1. 8a (1. 1a 2. 2b {=my idea}) 2. 5b" in text
    board.close()
    with opened(data_dir) as store, opened(tmp_path / "other") as other:
        export_file(store, tmp_path / "all.csv")
        import_file(other, tmp_path / "all.csv")
        assert other.rows(VARIATIONS) == store.rows(VARIATIONS) != []
    window = open_window(animation="none")
    window.key("f9")
    assert copied(window) == text
    window.key("l", "down", "return", "return", "delete", "escape", "escape", "f9")
    assert "(1." not in copied(window)


def test_undone_lines_are_variations_and_a_win_leads_to_its_dead_end(open_window):
    window = open_window(deal=1, animation="none")
    window.type(LOSING_LINE)
    window.key("ctrl+r")
    play_turns(window, winning_turns(window.position))
    window.key("f9")
    screen = reviewed(window)
    window.key("down")
    assert screen.review.findings.losing_move.cursor == 9 and screen.moment
    assert ". 38)" in copied(window)
    window.key("l")
    window.choose("line.0")
    assert reviewed(window).comment().title == "A win"
    assert "Your best stretch" in screen.comment().text
    window.key("end")
    assert window.position.is_won


def test_analysing_a_game_under_way_is_help_and_a_strict_game_refuses(open_window):
    window = open_window(deal=1, animation="none")
    window.type("6a")
    window.key("shift+f9")
    assert window.screen == "StudyDialog"
    window.key("s")
    assert (window.top.is_analysing, window.position) == (True, window.game.position)
    assert window.game.helps == [(Help.HINT, 0, 1)]
    window.close()
    window = open_window(deal=2, strict=True)
    window.type("1a")
    window.key("shift+f9")
    assert (window.screen, window.game.help) == ("GameScreen", Help.NONE)


def test_a_pasted_board_can_be_analysed_and_rearranged(open_window):
    window = open_window(deal=2, animation="none")
    window.send(pygame.DROPTEXT, text=write_board(deal(1)))
    window.until(lambda: window.game.practice)
    window.key("shift+f9", "u")
    window.drag(window.card_point("3S"), window.pile_point("h"))
    window.settle()
    window.type("12")
    window.key("f9")
    position = window.position
    assert position.foundations[Suit.SPADES] == 3 and position.columns[1][-1] == Card.parse("6S")
    assert sorted(card for pile in position.piles for card in position.cards(pile)) == list(DECK)
    window.until(lambda: window.top.coach.plans)


def test_the_chances_are_those_of_the_player_nearest_in_skill(open_window, data_dir):
    write_sample(data_dir, 200)
    window = open_window(deal=1, animation="none")
    window.type(LOSING_LINE)
    window.key("f2", "l", "f9")
    skill = window.app.parts.skills.skill(STANDARD).own.today.share
    assert window.top.planner.level is nearest_level(skill, STANDARD) is not Level.STANDARD
    before = reviewed(window).review.findings.chances[0]
    window.key("v")
    window.choose("level.beginner")
    assert reviewed(window).review.findings.chances[0] < before


def test_rewind_finds_the_turning_point_that_the_review_finds(open_window, data_dir):
    write_sample(data_dir, 400)
    window = open_window(deal=1, animation="none")
    window.type(LOSING_LINE)
    window.key("f9")
    assert window.top.planner.level is Level.EXPERT
    turning_point = reviewed(window).review.findings.turning_point
    window.key("escape", "f8")
    window.until(lambda: window.screen == "RewindDialog" or window.game.cursor < 13)
    if window.screen == "RewindDialog":
        window.choose("turning")
    assert window.game.cursor == turning_point.cursor
