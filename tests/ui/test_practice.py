"""Reading the deal, openings, thinking first, the teaching game and the day's practice."""

import pytest

from freecell.coach.lines import steps_along
from freecell.history import queries
from freecell.notation import write_move
from freecell.play.game import Game, Help, Result
from freecell.stats.summary import summary_of
from freecell.training.judging import Mark
from freecell.training.today import Task, Today
from freecell.ui.table.layout import Grip
from tests.solver.support import needs_kernel
from tests.ui.scenes import LOSING_LINE, play_turns, winning_turns
from tests.ui.test_training import play, track


def store_of(window):
    return window.app.parts.records.store


def solve_it(window):
    return play(window, window.top.trial.puzzle.plan.turns)


@needs_kernel
def test_the_deal_is_read_point_by_point_as_help_and_only_before_the_first_move(open_window, heard):
    window = open_window(deal=700004, speech=True)
    window.key("r")
    window.until(lambda: window.said.notice)
    points = []
    for _ in range(5):
        points.append(window.said.notice.text)
        assert window.said.notes.cards or window.said.notes.piles
        assert points[-1] in heard[-1]
        window.key("r")
    assert len(set(points)) == 4 and points[3].startswith("Begin here")
    window.type("1a")
    window.key("r")
    assert (window.game.help, window.notice()) == (Help.HINT, "")


@needs_kernel
def test_after_the_game_the_reading_is_free_and_opens_the_review(open_window):
    window = open_window(deal=1)
    window.type(LOSING_LINE)
    lost = window.game
    window.key("f2", "l", "f9")
    window.until(lambda: window.top.review.point and window.top.review.findings.is_complete)
    assert window.top.comment().title.startswith("Reading the deal: 1 of")
    window.choose("point")
    assert window.top.comment().title.startswith("Reading the deal: 2 of")
    window.choose("turning")
    assert window.top.moment is window.top.review.findings.turning_point
    assert lost.help == Help.NONE


@pytest.mark.parametrize("engine", ["kernel", "python"])
def test_an_opening_is_judged_only_at_its_end_beside_the_coachs(open_window, engine, monkeypatch):
    monkeypatch.setenv("FREECELL_ENGINE", engine)
    window = open_window(animation="none")
    window.key("ctrl+t")
    window.choose("openings")
    trial = window.top.trial
    tallest = max(trial.position.column_piles, key=lambda pile: trial.position.top(pile).rank)
    window.type(f"{tallest.slot + 1}a")
    window.wait(0.2)
    assert trial.ruling is None
    window.key("j")
    window.until(lambda: trial.ruling)
    assert (trial.ruling.mark, track(window).rating < 1200) == (Mark.MISSED, True)
    window.key("b")
    assert "After your 1 move" in window.control("own end").spoken
    window.key("return")
    assert solve_it(window).mark is Mark.SOLVED


def enter_by_clicks(window, step):
    for pile in step.turn.move[:2]:
        window.click(window.layout.rect(window.position, Grip(pile, 1)).center)


def enter_by_keys(window, step):
    window.type(write_move(step.before, step.turn.move)[:2])


@pytest.mark.parametrize("enter", [enter_by_clicks, enter_by_keys])
def test_thinking_first_moves_no_card_until_the_end_and_grows_longer(open_window, enter):
    window, lengths = open_window(animation="none"), []
    window.key("ctrl+t")
    window.choose("think")
    for _ in range(3):
        trial = window.top.trial
        lengths.append(trial.puzzle.length)
        line = list(steps_along(trial.position, trial.puzzle.solution))
        enter(window, line[0])
        window.key("backspace")
        for step in line:
            enter(window, step)
        assert window.position == trial.puzzle.position
        window.key("p")
        window.until(lambda: trial.ruling)  # noqa: B023
        assert trial.is_solved
        window.key("return")
    assert (lengths, track(window).rating) == ([3, 3, 4], None)


def test_a_sequence_that_stops_short_is_a_miss(open_window):
    window = open_window(animation="none")
    window.key("ctrl+t")
    window.choose("think")
    trial = window.top.trial
    enter_by_keys(window, trial.puzzle.plan.line[0])
    window.key("p")
    window.until(lambda: trial.ruling)
    assert window.top.results == [False]


@needs_kernel
def test_the_teacher_waits_for_a_real_cost_and_gives_its_reason_only_if_asked(open_window):
    window = open_window(deal=617, animation="none")
    window.type("1a")
    window.key("ctrl+t")
    window.choose("teaching")
    window.until(lambda: window.game.is_taught)
    assert [game.number for game in window.session.waiting_games()] == [617]
    window.start(Game.from_deal(1))
    window.session.note_help(Help.TEACHER)
    for word in LOSING_LINE.split():
        window.type(word)
        window.until(lambda: not window.app.parts.play.worker.busy)
        window.step()
        if window.notice():
            break
    reached = window.game.cursor
    assert "go back" in window.notice() and 3 <= reached <= 10
    window.key("f8")
    assert window.game.cursor < reached and window.notice().startswith("Think again")
    window.choose("notice.why")
    assert window.notice().startswith(f"Move {window.game.cursor + 1} ")
    play_turns(window, winning_turns(window.position))
    summary = summary_of(store_of(window))
    assert (summary.won, summary.unaided_streak) == (1, 0)


@needs_kernel
def test_the_teacher_is_silent_while_the_coachs_own_plans_are_played(open_window):
    window = open_window(deal=700004, animation="none")
    window.session.note_help(Help.TEACHER)
    window.key("f6")
    window.until(lambda: window.said.notice)
    plan, _ = window.app.parts.coach.loaded._plan
    window.key("escape")
    for turn in plan.turns:
        window.app.parts.screen.make(turn.move)
        window.step()
        window.until(lambda: not window.app.parts.play.worker.busy)
        window.step()
        assert window.notice() == ""


@needs_kernel
def test_a_days_practice_can_be_left_and_ends_with_what_went_well(open_window, monkeypatch):
    window = open_window(deal=617, animation="none")
    window.key("ctrl+t", "return")
    solve_it(window)
    window.close()
    window = open_window(deal=617, animation="none")
    assert window.notice() == ""
    window.key("ctrl+t", "return")
    for _ in range(2):
        solve_it(window)
        window.key("return")
    window.step()
    assert window.top.today.task is Task.GAME
    window.key("return")
    window.until(lambda: window.screen == "GameScreen" and window.game.number != 617)
    game, turns = window.game, winning_turns(window.position)
    play_turns(window, turns[:1])
    window.key("ctrl+t", "return")
    assert (window.screen, window.game) == ("GameScreen", game)
    play_turns(window, turns[1:])
    assert game.result is Result.WON
    window.key("f9", "escape")
    words = window.control("plan").spoken
    assert "You solved 3 drills" in words and "won your game unaided" in words
    assert "Next in the course" in words
    window.key("escape")
    monkeypatch.setattr("freecell.training.today._mark_id", lambda name: f"tomorrow{name}")
    window.key("ctrl+t")
    assert window.top.today.task is not None


def do_the_drills(window):
    window.key("ctrl+t", "return")
    while window.screen == "PuzzleScreen":
        solve_it(window)
        window.key("return")
    window.step()


@needs_kernel
def test_a_loss_that_makes_way_for_the_days_game_is_not_that_game(open_window):
    window = open_window(deal=1, animation="none")
    window.type(LOSING_LINE)
    do_the_drills(window)
    window.key("return", "l")
    window.until(lambda: window.screen == "GameScreen" and window.game.number != 1)
    assert Today.load(store_of(window)).game is None
    play_turns(window, winning_turns(window.position))
    assert Today.load(store_of(window)).game.result is Result.WON


@needs_kernel
def test_the_days_game_is_one_that_was_dealt_for_it(open_window):
    window = open_window(deal=617, animation="none")
    do_the_drills(window)
    window.key("escape")
    window.type("4a")
    window.key("ctrl+t", "return")
    window.until(lambda: window.screen == "GameScreen" and window.game.number != 617)
    todays = window.game
    play_turns(window, winning_turns(window.position)[:1])
    window.key("ctrl+s", "ctrl+t", "return")
    assert (window.screen, window.game.id) == ("GameScreen", todays.id)
    assert [game.number for game in window.session.waiting_games()] == [617]


@needs_kernel
def test_the_day_begins_with_the_players_own_bad_opening(open_window):
    window = open_window(deal=1, animation="none")
    window.type(LOSING_LINE)
    window.start(Game.from_deal(617))
    window.key("ctrl+t")
    window.until(lambda: queries.own_puzzles(store_of(window)))
    window.step()
    window.choose("today")
    assert window.top.trial.puzzle.deal == 1
    solve_it(window)
    window.key("return")
    assert (window.screen, window.top.title) == ("PuzzleScreen", "Openings")
