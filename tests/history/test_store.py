import pkgutil
import sys
import time
from datetime import date, timedelta
from typing import Annotated, NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell.exchange.exporting import export_file
from freecell.exchange.importing import import_file
from freecell.history import queries, schema
from freecell.history.kinds import GAMES, KINDS, UNFINISHED, Kind
from freecell.history.records import between
from freecell.play.game import Game, Help, Result
from freecell.rules import Autoplay, Rules, legal_moves
from freecell.stats.summary import summary_of
from tests.history.support import long_game, shuttle
from tests.stats.support import all_records, begun, connected, ended, opened, save_all
from tests.support import any_rules, random_game


def test_the_first_start_in_an_empty_home_saves_and_resumes(tmp_path):
    folder = tmp_path / ("Zoë's 100% #1" + "?" * (sys.platform != "win32")) / "share" / "freecell"
    game = begun(617, turns=6)
    game.undo()
    game.clock.seconds = 41.5
    save_all(folder, game)
    with opened(folder) as store:
        again = store.resume()
        assert (store.notices.take(), store.warning) == ([], None)
        assert summary_of(store).played == 0
    assert (again.id, again.number, again.cursor, again.turns) == (game.id, 617, 5, game.turns)
    assert (again.clock.seconds, again.help, again.started_at) == (41.5, Help.UNDO, game.started_at)


@settings(max_examples=25)
@given(any_rules, st.sampled_from(Autoplay), st.lists(st.integers(-12, 20), max_size=40))
def test_any_mix_of_moves_and_undos_resumes_exactly(tmp_path_factory, rules, autoplay, steps):
    folder = tmp_path_factory.mktemp("store")
    game = Game.from_deal(25, rules)
    with opened(folder) as store:
        for step in steps:
            moves = list(legal_moves(game.position, rules))
            if step == -1:
                game.hints += 1
            elif step == -2:
                game.redo()
            elif step < 0 or not moves:
                game.undo()
            else:
                game.play(moves[step % len(moves)], autoplay)
            if step % 3:
                store.save(game)
        store.save(game)
    with opened(folder) as store:
        again = store.resume()
    if game.has_begun:
        assert (again.positions, again.cursor, again.rules) == (game.positions, game.cursor, rules)
        assert (again.branches, again.hints) == (game.branches, game.hints)
    else:
        assert again is None


def test_a_result_counts_once_and_the_game_never_comes_back(data_dir):
    game = begun()
    with opened(data_dir) as store:
        store.save(game)
        game.abandon()
        store.save(game)
        store.save(game)
    save_all(data_dir, game)
    with opened(data_dir) as store:
        assert store.resume() is None
        assert (summary_of(store).played, summary_of(store).current_streak) == (1, -1)
    assert all_records(data_dir)[0].to_game().positions == game.positions
    assert not list((data_dir / "locks").glob(game.id))


def test_saving_a_finished_game_again_only_adds_what_the_solver_found(data_dir):
    game = ended("lost", par=50)
    with opened(data_dir) as store:
        store.save(game)
        game.clock.seconds, game.par, game.cells_needed, game.unwinnable = 99, 60, 3, True
        store.save(game)
        (record,) = queries.games_of_deal(store, 1)
        assert (record.seconds, record.par, record.cells_needed) == (0, 50, 3)
        assert record.result is Result.VOID
        assert summary_of(store).played == 0


def test_two_windows_resume_different_games_and_both_results_count(data_dir):
    save_all(data_dir, begun(1), begun(2))
    with opened(data_dir) as first, opened(data_dir) as second, opened(data_dir) as third:
        games = first.resume(), second.resume()
        assert [game.number for game in games] == [2, 1]
        assert third.resume() is None
        for store, game in zip((first, second), games, strict=True):
            game.abandon()
            store.save(game)
        assert summary_of(third).played == 2


def test_a_released_game_can_be_resumed_elsewhere(data_dir):
    game = begun()
    with opened(data_dir) as first, opened(data_dir) as second:
        first.save(game)
        assert second.resume() is None
        first.release(game)
        assert second.resume().id == game.id


def test_practice_from_a_board_resumes_but_never_counts(data_dir):
    rules = Rules(cells=3)
    game = Game(random_game(9, rules, turns=12).position, rules)
    game.play(next(iter(legal_moves(game.position, rules))))
    save_all(data_dir, game, ended("won", practice=True))
    with opened(data_dir) as store:
        again = store.resume()
        assert (again.positions, again.practice) == (game.positions, True)
        store.release(again)
        assert store.resume() is None
    assert all_records(data_dir) == []


@pytest.mark.parametrize(
    "text", ["{", "[]", "{}", '{"id": "a", "deal": 1, "result": null, "moves": "1h"}']
)
def test_a_game_that_no_longer_replays_is_reported_once_and_passed_over(data_dir, text):
    older, broken = begun(2), begun(1)
    save_all(data_dir, older, broken)
    with opened(data_dir) as store:
        store.add([UNFINISHED.fact(store.get(UNFINISHED, broken.id)._replace(game=text, steps=9))])
    for told in ([True], []):
        with opened(data_dir) as store:
            assert store.resume().id == older.id
            assert ["could not be resumed" in each for each in store.notices.take()] == told
    assert len(list(data_dir.glob("damaged-*/unfinished-*.txt"))) == 1


def test_moves_and_results_are_safe_while_another_process_holds_the_database(data_dir):
    game, won = begun(3), ended("won")
    with connected(data_dir) as importer:
        importer.execute("BEGIN IMMEDIATE")
        with opened(data_dir) as store:
            store.save(won)
            store.save(game)
            assert (store.warning, summary_of(store).won) == (None, 1)
        with opened(data_dir) as store:
            assert store.resume().turns == game.turns
    with opened(data_dir) as store:
        assert store.resume().turns == game.turns
    assert [record.id for record in all_records(data_dir)] == [won.id]


def test_putting_the_clock_back_does_not_reorder_games(data_dir):
    now = time.time()
    save_all(data_dir, ended("lost", 1, ended_at=now), ended("won", 2, ended_at=now - 86400 * 400))
    assert [record.deal for record in all_records(data_dir)] == [1, 2]
    with opened(data_dir) as store:
        assert summary_of(store).current_streak == 1


def test_the_daily_streak_counts_days_won_and_waits_for_today(data_dir):
    days = [date.today() - timedelta(days=back) for back in range(8)]
    games = [ended("won", daily=days[back]) for back in (7, 6, 5, 2, 2, 1)]
    save_all(data_dir, *games, ended("lost", daily=days[0]), ended("lost", daily=days[3]))
    with opened(data_dir) as store:
        assert (summary_of(store).daily_streak, summary_of(store).best_daily_streak) == (2, 3)
        assert queries.daily_wins(store) & set(days[:2]) == {days[1]}


def test_a_game_is_offered_for_rating_until_it_is_rated(data_dir):
    games = ended("lost", 11982), ended("won", 5), ended("won", 6)
    save_all(data_dir, *games)
    with opened(data_dir) as store:
        assert [record.deal for record in queries.unrated(store, 20)] == [6, 5, 11982]
        store.rate(games[0].id, unwinnable=True)
        store.rate(games[1].id, cells_needed=2, par=40)
        assert [record.deal for record in queries.unrated(store, 20)] == [6]
        assert queries.games_of_deal(store, 5)[0].par == 40
        assert (summary_of(store).played, summary_of(store).win_rate) == (2, 1)


@pytest.mark.parametrize("reopen", [False, True])
def test_waiting_results_keep_the_order_in_which_they_ended(data_dir, reopen):
    first_begun, now = begun(1), time.time()
    # The clock goes back meanwhile, and a waiting result is saved again with its par.
    others = [ended("won", number, ended_at=now - number) for number in (4, 2, 5, 3)]
    with connected(data_dir) as importer, opened(data_dir) as store:
        importer.execute("BEGIN IMMEDIATE")
        for game in (first_begun, *others):
            store.save(game)
        first_begun.abandon()
        store.save(first_begun)
        others[0].par = 40
        store.save(others[0])
        assert [record.deal for record in store.rows(GAMES, "ORDER BY sequence")] == [4, 2, 5, 3, 1]
        if not reopen:
            importer.rollback()
    records = all_records(data_dir)
    assert ([record.deal for record in records], records[0].par) == ([4, 2, 5, 3, 1], 40)


def test_the_latest_waiting_game_is_resumed_first(data_dir):
    games = [begun(number) for number in (1, 2, 3)]
    with connected(data_dir) as importer:
        importer.execute("BEGIN IMMEDIATE")
        with opened(data_dir) as store:
            for game in games:
                store.save(game)
            games[0].undo()
            store.save(games[0])
    with opened(data_dir) as store:
        assert [game.number for game in iter(store.resume, None)] == [1, 3, 2]


def test_only_the_latest_save_of_a_game_is_kept_and_none_once_it_ends(data_dir):
    game = long_game(10)
    with opened(data_dir) as store:
        for length in range(11, 30):
            game.play_turn(shuttle(length)[-1])
            store.save(game)
        assert store.select("SELECT kind FROM facts") == [("unfinished",)]
        game.abandon()
        store.save(game)
        assert store.select("SELECT kind FROM facts") == [("games",)]


def test_a_new_kind_needs_only_what_the_manual_says(data_dir, tmp_path, monkeypatch):
    class Goal(NamedTuple):
        id: str
        wins: Annotated[int, between(1, 1000)]
        note: str | None = None

    goals = Kind("goals", Goal, "id wins")
    monkeypatch.setitem(KINDS, goals.name, goals)
    for listing in (
        "history.kinds.EXPORTED",
        "history.merging.EXPORTED",
        "exchange.csv_format.KINDS",
    ):
        monkeypatch.setattr(
            f"freecell.{listing}", [*pkgutil.resolve_name(f"freecell.{listing}"), goals]
        )
    kept = [Goal("a", 10, '=1+1, "so"'), Goal("b", 3)]
    with opened(data_dir) as store:
        store.put(goals, kept)
        export_file(store, tmp_path / "all.csv")
    (data_dir / schema.FILE_NAME).unlink()
    with opened(data_dir) as store, opened(tmp_path / "other") as other:
        import_file(other, tmp_path / "all.csv")
        assert store.rows(goals, "ORDER BY id") == other.rows(goals, "ORDER BY id") == kept
