"""Whole games on a real store, with no window."""

import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest

from freecell.history.store import Store
from freecell.notation import read_move
from freecell.play.daily import daily_game
from freecell.play.events import AtStake, Refused, Returned, Started, WentBack
from freecell.play.game import Game, Help, Result
from freecell.play.session import Session
from freecell.rules import Autoplay, DeadEnd, Rules, deal, take_turn
from freecell.rules.autoplay import split_into_turns
from freecell.solver import solve
from freecell.stats.summary import summary_of


@pytest.fixture
def store(data_dir):
    with closing(Store(data_dir)) as store:
        yield store


@pytest.fixture
def session(store):
    session = Session(store)
    session.choose(Game.from_deal(1))
    return session


def play(session, words):
    for word in words.split():
        move = read_move(session.position, word)
        report = session.play(take_turn(session.position, move, session.game.rules)[0])
    return report


def winning_turns(session, autoplay=Autoplay.SAFE):
    return split_into_turns(
        session.position, solve(session.position).moves, session.game.rules, autoplay
    )


def record(store):
    summary = summary_of(store)
    return summary.played, summary.won


def test_the_session_needs_no_pygame():
    code = "import sys, tests.play.test_session; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_win_is_reported_and_counted_once(session, store):
    reports = [session.play(turn) for turn in winning_turns(session)]
    assert [report.has_won for report in reports] == [False] * (len(reports) - 1) + [True]
    assert (reports[0].before, session.game.help) == (deal(1), Help.NONE)
    assert session.play(reports[0].turn) == Refused("This game is over")
    assert isinstance(session.choose(Game.from_deal(2)), Started)
    assert record(store) == (1, 1)


def test_leaving_needs_agreement_and_is_a_loss(session, store):
    play(session, "3a")
    first, second = session.game, Game.from_deal(2)
    assert (session.choose(second), session.game) == (AtStake(first), first)
    assert session.choose(second, agreed=True) == Started(second)
    assert (session.last_finished, first.result, record(store)) == (first, Result.LOST, (1, 0))


def test_choosing_the_deal_in_progress_goes_on_with_it(session, store):
    play(session, "3a")
    assert session.choose(Game.from_deal(1)) == Returned(session.game, from_practice=False)
    assert (session.game.cursor, record(store)) == (1, (0, 0))


def test_leaving_a_game_that_is_already_decided_wins_it_without_a_question(session, store):
    for turn in winning_turns(session, Autoplay.OFF):
        if not session.game.can_finish:
            session.play(turn)
    assert session.game.in_progress
    assert isinstance(session.choose(Game.from_deal(2)), Started)
    assert record(store) == (1, 1)


def test_the_game_waits_through_practice_and_is_then_won(session, store):
    play(session, "3a")
    counted = session.game
    session.choose(Game(deal(5)))
    assert [session.play(turn) for turn in winning_turns(session)][-1].has_won
    assert (session.parked, record(store)) == (counted, (0, 0))
    assert session.choose(Game.from_deal(1)) == Returned(counted, from_practice=True)
    for turn in winning_turns(session):
        session.play(turn)
    assert (counted.help, session.parked, record(store)) == (Help.NONE, None, (1, 1))


def test_a_new_deal_from_practice_puts_the_waiting_game_at_stake(session, store):
    play(session, "3a")
    counted = session.game
    session.choose(Game(deal(5)))
    assert session.choose(Game.from_deal(2)) == AtStake(counted)
    session.choose(Game.from_deal(2), agreed=True)
    assert record(store) == (1, 0)


def test_after_a_restart_the_game_still_waits_behind_practice(session, store, data_dir):
    play(session, "3a")
    session.choose(Game(deal(5)))
    play(session, "1a")
    store.close()
    with closing(Store(data_dir)) as reopened:
        later = Session(reopened)
        assert later.resume().game.practice
        assert (later.parked.number, later.parked.cursor) == (1, 1)


def test_a_game_set_aside_is_no_loss_and_comes_back_with_its_deal(session, store):
    play(session, "3a 4b")
    first = session.game
    assert session.set_aside_for(Game.from_deal(2)).set_aside.id == first.id
    play(session, "1a")
    assert session.set_aside_for(Game.from_deal(1)).set_aside.number == 2
    assert (session.game.id, session.position, record(store)) == (first.id, first.position, (0, 0))


def test_each_way_back_is_its_own_kind_of_help(session):
    play(session, "8a 5b 87 52 82 5c 5d 51 17 42 65 65 38")
    assert session.dead_end is DeadEnd.NO_MOVES
    reports = [session.undo(), session.rewind(5), session.restart()]
    assert reports == [WentBack(Help.UNDO), WentBack(Help.REWIND), WentBack(Help.RESTART)]
    assert (session.game.help, session.dead_end) == (Help.UNDO | Help.REWIND | Help.RESTART, None)


def test_practising_a_position_of_the_game_is_help_with_it(session):
    play(session, "3a")
    counted = session.game
    session.choose(Game(counted.position))
    assert counted.help == Help.HINT


def test_conceding_loses_a_counted_game_and_leaves_practice_open(session, store):
    session.concede()
    assert (session.game.help, record(store)) == (Help.SOLVER, (1, 0))
    session.choose(Game(deal(5)))
    assert session.concede().game.result is None


def test_the_daily_deal_is_standard_whatever_the_settings():
    assert daily_game(date(2026, 1, 1), Rules(cells=2, kings_only=True)).rules == Rules()


def test_a_move_past_the_limit_is_refused_and_the_game_can_still_be_left(
    session, store, monkeypatch
):
    monkeypatch.setattr("freecell.play.game.MOST_MOVES", 3)
    assert "at most 3 moves" in play(session, "3a ab ba ab").reason
    session.choose(Game.from_deal(2), agreed=True)
    assert record(store) == (1, 0)
