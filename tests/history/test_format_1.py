"""Data folders as release 1.0.0 left them."""

import importlib
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from freecell.exchange.files import looks_like_history, open_stream, read_file
from freecell.exchange.importing import import_batch, import_file
from freecell.history import edits, schema
from freecell.history.errors import HistoryError
from freecell.history.kinds import GAMES, TOTALS, UNFINISHED
from freecell.play.game import TooLongError
from freecell.rules import Rules, legal_moves
from freecell.stats.summary import summary_of
from tests.history.support import deals, figures_of, next_start, version_1
from tests.stats.support import all_records, ended, opened, save_all


def test_games_that_a_kill_left_in_the_log_are_upgraded(data_dir):
    games, totals, notices = next_start(version_1("killed", data_dir))
    assert ([game.deal for game in games], notices) == ([1, 2, 3, 4], [])
    assert figures_of(totals) == [("Old", 10, 6)]
    with opened(data_dir) as store:
        assert (store.resume().number, store.resume()) == (5, None)
    (kept,) = data_dir.glob("backups/upgrade-*")
    with closing(schema.connect(kept)) as connection:
        assert (
            schema.version(connection),
            len(connection.execute("SELECT * FROM games").fetchall()),
        ) == (1, 4)


def test_a_history_that_had_lost_its_log_is_made_whole_from_its_backups(data_dir):
    (version_1("killed", data_dir) / "history.sqlite-wal").unlink()
    games, totals, notices = next_start(data_dir)
    assert ([game.deal for game in games], len(totals)) == ([1, 2, 3], 1)
    assert ["lacked 13 games" in notice for notice in notices] == [True]


def test_what_was_reset_or_removed_stays_out_until_it_is_restored(data_dir):
    (game,), totals, notices = next_start(version_1("reset", data_dir))
    assert (game.rules, totals, notices) == (Rules(cells=2, kings_only=True), [], [])
    (data_dir / schema.FILE_NAME).unlink()
    assert next_start(data_dir)[:2] == ([game], [])
    (backup,) = data_dir.glob("backups/*-reset-*")
    with opened(data_dir) as store:
        assert [each.games for each in edits.resets(store)] == [12]
        assert import_file(store, backup).added == 12
    (data_dir / schema.FILE_NAME).unlink()
    assert deals(data_dir) == [1, 2, 3]


def test_a_game_longer_than_the_limit_still_opens(data_dir, tmp_path):
    with opened(version_1("long", data_dir)) as store:
        game = store.resume()
        assert len(game.turns) == len(store.last_game().turns) == 12_000
        with pytest.raises(TooLongError):
            game.play(next(iter(legal_moves(game.position, game.rules))))
        game.undo()
        game.abandon()
        store.save(game)
    with opened(tmp_path / "elsewhere") as store:
        assert import_file(store, data_dir / "export.csv").added == 1
    assert [record.undone for record in all_records(data_dir)] == [0, 1]
    assert all_records(tmp_path / "elsewhere") == all_records(data_dir)[:1]


def test_the_upgrade_waits_for_an_older_window_to_close(data_dir):
    with closing(sqlite3.connect(version_1("killed", data_dir) / schema.FILE_NAME)) as older:
        older.execute("SELECT cells FROM games").fetchall()
        with opened(data_dir) as store:
            store.save(ended("won", 6))
            assert summary_of(store).played == 15
        assert len(older.execute("SELECT cells FROM games").fetchall()) == 4
    assert deals(data_dir) == [1, 2, 3, 4, 6]


@contextmanager
def read_only(folder):
    """Root may write anywhere, so it acts as nobody meanwhile."""
    paths, user = [folder, *folder.rglob("*")], os.geteuid()
    for path in paths:
        path.chmod(0o555)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        for path in paths:
            path.chmod(0o755)


@pytest.fixture(params=["clean", "log without memory", "old", "old log without memory"])
def medium(request):
    """A history of 14 games, in a folder that anyone may enter."""
    if sys.platform == "win32":
        pytest.skip("needs POSIX permissions")
    with tempfile.TemporaryDirectory() as scratch:
        os.chmod(scratch, 0o755)
        folder = version_1("killed", Path(scratch, "medium"))
        if request.param == "old":
            with closing(sqlite3.connect(folder / schema.FILE_NAME)) as connection:
                connection.execute("PRAGMA wal_checkpoint")
        elif request.param == "clean":
            save_all(folder)
        elif request.param == "log without memory":
            with opened(Path(scratch, "live")) as store:
                import_file(store, folder / schema.FILE_NAME)
                shutil.rmtree(folder)
                shutil.copytree(store.folder, folder)
        (folder / "history.sqlite-shm").unlink(missing_ok=True)
        yield folder


def test_a_read_only_history_shows_its_games_and_can_be_imported(medium):
    # Nobody may be unable to read the program itself, so all of it is loaded first.
    importlib.import_module("freecell.history.audit")
    with read_only(medium):
        with opened(medium) as store:
            assert (summary_of(store).played, bool(store.warning)) == (14, True)
        batch = read_file(medium / schema.FILE_NAME)
    assert [len(batch.copies[kind]) for kind in (GAMES, TOTALS, UNFINISHED)] == [4, 1, 1]


def test_a_history_is_known_by_its_content_whatever_its_name(data_dir, tmp_path):
    save_all(tmp_path / "other", ended("won"))
    path = (tmp_path / "other" / schema.FILE_NAME).rename(tmp_path / "old.db")
    assert looks_like_history(path)
    with opened(data_dir) as store, path.open("rb") as stream:
        assert (
            import_file(store, path).added
            == import_batch(store, open_stream(stream), None).skipped
            == 1
        )
        assert not list(tmp_path.glob("old.db-*"))
        with closing(sqlite3.connect(tmp_path / "places.db")) as foreign:
            foreign.execute("CREATE TABLE games (name)")
        with pytest.raises(HistoryError, match="not a history"):
            import_file(store, tmp_path / "places.db")
