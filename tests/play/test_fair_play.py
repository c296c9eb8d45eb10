"""What may earn an unaided record, strict games, and games set aside. No window is needed."""

import time
from contextlib import closing, contextmanager
from datetime import date, timedelta

import pytest

from freecell.history.queries import Selection
from freecell.history.store import Store
from freecell.notation import read_move
from freecell.play.daily import daily_game
from freecell.play.events import AtStake, Refused
from freecell.play.game import Game, Help
from freecell.play.risky_moves import Risk, risk_of
from freecell.play.session import Session
from freecell.rules import STANDARD, Rules, deal, take_turn
from freecell.stats.figures import figures
from tests.play.test_session import play, winning_turns
from tests.stats.support import all_records
from tests.support import table


@pytest.fixture
def run(data_dir):
    """Each use is one run of the program."""

    @contextmanager
    def running(*, strict=False):
        with closing(Store(data_dir)) as store:
            session = Session(store)
            session.prefer_strict(strict)
            yield session

    return running


@pytest.fixture
def standing(data_dir):
    def read():
        with closing(Store(data_dir)) as store:
            return figures(store, Selection())

    return read


def win(session, game=None):
    if game:
        session.choose(game, agreed=True)
    for turn in winning_turns(session):
        session.play(turn)


SHOWINGS = {
    "a hint before the first move": lambda session: session.note_plan("goal"),
    "the light before the first move": lambda session: session.note_help(Help.LIGHT),
    "the solution": lambda session: session.concede(),
    "a review of a pasted solution": lambda session: session.note_study_of(Game(deal(2))),
    "practice on the pasted board": lambda session: session.choose(Game(deal(2))),
    "practice with more cells": lambda session: session.choose(
        Game.from_deal(2, Rules(cells=6), practice=True)
    ),
}


@pytest.mark.parametrize("show", SHOWINGS.values(), ids=SHOWINGS)
def test_what_was_shown_in_an_earlier_run_earns_no_unaided_record(run, standing, show):
    with run() as session:
        session.choose(Game.from_deal(2))
        show(session)
    with run() as session:
        win(session, Game.from_deal(2))
    found = standing()
    assert (found.summary.current_streak, found.unaided.won) == (1, 0)
    assert (found.summary.best_unaided_streak, found.summary.best_unaided_seconds) == (0, None)


def test_a_replay_neither_adds_to_the_unaided_streak_nor_ends_it(run, standing):
    with run() as session:
        win(session, Game.from_deal(1))
        session.note_study_of(session.game)
        win(session, Game.from_deal(1))
        session.choose(Game.from_deal(1))
        play(session, "1a")
        win(session, Game.from_deal(2))
        assert (standing().summary.current_streak, standing().summary.unaided_streak) == (1, 2)
        session.choose(Game.from_deal(3))
        session.note_plan("goal")
        win(session)
    assert (standing().summary.unaided_streak, standing().summary.best_unaided_streak) == (0, 2)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_practising_a_position_of_a_game_is_help_wherever_that_game_is(run, elsewhere):
    with run() as session, run() as other:
        session.choose(Game.from_deal(1))
        play(session, "6a")
        game_id, board = session.game.id, Game(session.position)
        if elsewhere:
            other.choose(board)
        else:
            session.set_aside_for(Game.from_deal(2))
            session.choose(board)
            session.choose(Game.from_deal(1))
        win(session)
        assert (session.game.id, session.game.help) == (game_id, Help.HINT)


@pytest.mark.parametrize("is_replay", [False, True])
@pytest.mark.parametrize("is_won", [False, True])
def test_a_strict_game_that_is_coached_in_another_window_is_strict_no_more(
    run, data_dir, is_replay, is_won
):
    with run(strict=True) as session, run() as other:
        if is_replay:
            session.note_study_of(Game(deal(1)))
            time.sleep(1.1)  # A board is noted once a second at most.
        session.choose(Game.from_deal(1))
        play(session, "6a")
        time.sleep(0.005)
        other.choose(Game.from_deal(1))
        other.note_plan("goal")
        win(session) if is_won else session.choose(Game.from_deal(2), agreed=True)
    (record,) = all_records(data_dir)
    assert (record.strict, record.help, record.seen_before) == (False, Help.HINT.value, is_replay)


def test_a_replay_that_is_not_coached_again_stays_strict(run):
    with run(strict=True) as session:
        session.note_study_of(Game(deal(1)))
        win(session, Game.from_deal(1))
        assert (session.game.strict, session.game.seen_before) == (True, True)


def test_where_help_was_taken_and_the_time_of_each_move_outlast_the_run(run, data_dir):
    with run() as session:
        session.choose(Game.from_deal(1))
        for seconds, move in ((1.5, "1a"), (0.3, "2b")):
            session.tick(seconds)
            play(session, move)
        session.undo()
        play(session, "3b")
        session.note_plan("goal")
        assert session.game.clock.seconds == 0.3
    with run() as session:
        game = session.resume().game
        assert (game.helps, game.times) == ([(Help.UNDO, 0, 2), (Help.HINT, 1, 2)], [15, 3, 0])
        session.restart()
        session.resign()
    (record,) = all_records(data_dir)
    assert (record.helps, record.times) == ("undo:0:2 hint:1:2 restart:1:2", "15 3 0")


def test_a_game_at_a_dead_end_cannot_be_set_aside(run):
    with run() as session:
        session.choose(Game.from_deal(1))
        play(session, "8a 5b 87 52 82 5c 5d 51 17 42 65 65 38")
        assert session.set_aside_for(Game.from_deal(2)) == AtStake(session.game)
    with run() as session:
        assert isinstance(session.set_aside_for(Game.from_deal(2)), AtStake)


def test_a_strict_game_stays_strict_and_cannot_be_dodged(run, standing):
    with run(strict=True) as session:
        session.choose(Game.from_deal(1))
        play(session, "1a")
        session.prefer_strict(False)
        answers = [session.undo(), session.restart(), session.rewind(0), session.concede()]
        answers.append(session.choose(Game(session.position)))
        assert {type(answer) for answer in answers} == {Refused}
        assert session.set_aside_for(Game.from_deal(2)) == AtStake(session.game)
    with run() as session:
        assert session.set_aside_for(Game.from_deal(2)) == AtStake(session.game)
        game = session.game
        assert (game.number, game.strict, game.cursor, game.help) == (1, True, 1, Help.NONE)
    assert (standing().set_aside, standing().summary.played) == (0, 0)


def test_a_deal_that_the_coach_has_spoken_about_does_not_turn_strict(run):
    with run() as session:
        session.choose(Game.from_deal(1))
        session.note_plan("goal")
        session.prefer_strict(True)
        assert not session.game.strict


def test_only_games_that_were_set_aside_count_as_waiting(run, standing):
    with run() as session:
        session.choose(Game.from_deal(1))
        play(session, "1a")
    assert standing().set_aside == 0
    with run() as session:
        session.set_aside_for(Game.from_deal(2))
        assert standing().set_aside == 1
        play(session, "1a")
        session.set_aside_for(Game.from_deal(3))
        assert [game.number for game in session.waiting_games()] == [2, 1]
        session.choose(Game.from_deal(1, Rules(group_moves="single")))
        assert (session.game.cursor, standing().set_aside) == (1, 1)
    assert standing().summary.played == 0


def test_a_missed_day_does_not_mend_the_daily_streak(run, standing):
    with run() as session:
        for ago in (0, 1):
            win(session, daily_game(date.today() - timedelta(days=ago), STANDARD))
    assert (standing().summary.won, standing().summary.best_daily_streak) == (2, 1)


@pytest.mark.parametrize(
    ("number", "line", "dragged", "risk"),
    [
        (4, "1a", False, None),
        (4, "1a 2b 3c 4d", False, Risk.LAST_SPACE),
        (4, "1a 2b 3c 4d", True, None),
        (1, "8a 5b 87 52 82 5c 5d 51 17 42 65 65 38", True, Risk.DEAD_END),
    ],
)
def test_which_moves_need_care(number, line, dragged, risk):
    position = deal(number)
    for word in line.split():
        before = position
        turn, position = take_turn(before, read_move(before, word))
    assert risk_of(before, turn, STANDARD, dragged=dragged) is risk


def test_a_card_that_may_be_needed_does_not_go_home_unasked():
    position = table("KS 3H", "2S KD", "5C 9D", home=(0, 0, 2, 0))
    turn, _ = take_turn(position, read_move(position, "1h"))
    assert risk_of(position, turn, STANDARD, dragged=False) is Risk.HOME_EARLY


@pytest.mark.parametrize(
    ("first", "counts"), [(Rules(take_back=True), 0), (Rules(cells=6), 0), (Rules(by_suit=True), 1)]
)
def test_a_deal_rehearsed_under_kindred_rules_is_no_first_attempt(run, standing, first, counts):
    with run() as session:
        session.choose(Game.from_deal(1, first))
        play(session, "1a")
        win(session, Game.from_deal(1))
    assert standing().summary.unaided_streak == counts
