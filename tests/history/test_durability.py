import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from freecell.history import edits, journal, schema
from freecell.history.errors import DamagedError, HistoryError
from freecell.history.facts import VERSION
from freecell.history.kinds import GAMES
from freecell.history.records import Totals
from freecell.history.store import checked_store
from freecell.rules import legal_moves
from freecell.stats.summary import summary_of
from scripts import kill_writer
from scripts.sample_history import sample_records, write_sample
from tests.stats.support import all_records, begun, connected, ended, opened, save_all

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits or renames")


def put_away(folder):
    return [path.read_bytes() for path in sorted(folder.glob("damaged-*/history*.sqlite"))]


def test_no_kill_loses_a_committed_move_or_result(tmp_path):
    tally = kill_writer.run(tmp_path / "data", kills=16, seed=1)
    assert tally["moves"] > 0


def test_windows_that_start_together_count_every_result_once(data_dir):
    code = (
        "from tests.stats.support import *; from freecell.history.folders import data_folder;"
        "save_all(data_folder(), *[ended('won', n) for n in range(1, 41)])"
    )
    root = Path(__file__).parents[2]
    windows = [subprocess.Popen([sys.executable, "-c", code], cwd=root) for _ in range(3)]
    assert [window.wait() for window in windows] == [0, 0, 0]
    assert len(all_records(data_dir)) == 120
    assert put_away(data_dir) == []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: b"not a database" * 99,
        lambda data: bytes(len(data)),
        lambda data: data[: len(data) // 2],
    ],
)
def test_a_damaged_file_is_set_aside_and_made_again_from_the_journal(data_dir, spoil):
    save_all(data_dir, ended("won"), ended("lost"))
    path = data_dir / schema.FILE_NAME
    path.write_bytes(damaged := spoil(path.read_bytes()))
    with opened(data_dir) as store:
        assert (summary_of(store).played, store.warning) == (2, None)
        (notice,) = store.notices.take()
    assert "damaged" in notice and "restored, with 2 games" in notice and "damaged-" in notice
    assert put_away(data_dir) == [damaged]


def test_earlier_damage_is_kept(data_dir):
    save_all(data_dir, ended("won"))
    for junk in (b"one", b"two"):
        (data_dir / schema.FILE_NAME).write_bytes(junk)
        assert [record.result for record in all_records(data_dir)] == ["won"]
    assert sorted(put_away(data_dir)) == [b"one", b"two"]


def test_without_the_journal_the_player_is_told_and_readable_games_are_rescued(data_dir):
    write_sample(data_dir, 400)
    save_all(data_dir, game := begun())
    shutil.rmtree(data_dir / "journal")
    path = data_dir / schema.FILE_NAME
    data = bytearray(path.read_bytes())
    page = data.find(GAMES.fact(sample_records(400)[200]).line[:60]) // 4096 * 4096
    data[page : page + 4096] = bytes(4096)
    path.write_bytes(data)
    with opened(data_dir) as store:
        deadline = time.monotonic() + 30
        while not (notices := store.notices.take()) and time.monotonic() < deadline:
            store.poll()
            time.sleep(0.01)
        assert "was damaged" in notices[0]
        assert 380 < summary_of(store).played <= 400
        assert store.resume().id == game.id


@pytest.mark.parametrize("field", ["moves", "id"])
def test_a_garbled_game_is_replaced_from_the_journal(data_dir, field):
    save_all(data_dir, ended("won"))
    (sound,) = all_records(data_dir)
    path, text = data_dir / schema.FILE_NAME, getattr(sound, field).encode()
    path.write_bytes(path.read_bytes().replace(text, b"\xff" + text[1:], 1))
    with checked_store(data_dir) as store:
        assert "was damaged" in store.notices.take()[0]
    assert all_records(data_dir) == [sound]


def test_a_game_that_has_ended_does_not_come_back_from_its_old_saves(data_dir):
    save_all(data_dir, game := begun(), ended("won"))
    game.abandon()
    save_all(data_dir, game)
    (data_dir / schema.FILE_NAME).unlink()
    with opened(data_dir) as store:
        assert "missing" in store.notices.take()[0]
        assert (summary_of(store).played, store.resume()) == (2, None)


@posix_only
def test_an_open_window_follows_a_repair_made_by_another(data_dir):
    game = begun()
    with opened(data_dir) as first:
        first.save(game)
        with opened(data_dir) as second:
            second.problem = DamagedError()
            second.poll()
        first.save(ended("won"))
        first.poll()
        assert first.warning is None
    with opened(data_dir) as store:
        assert (summary_of(store).won, store.resume().id) == (1, game.id)


def test_a_newer_file_is_left_untouched_and_games_wait_for_it(data_dir):
    path = data_dir / schema.FILE_NAME
    with connected(data_dir) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with opened(data_dir) as store:
        store.save(ended("won"))
        store.poll()
        assert ["newer version" in notice for notice in store.notices.take()] == [True]
        assert "newer version" in store.warning
        with pytest.raises(HistoryError, match="newer version"):
            edits.reset(store)
    assert path.read_bytes() == before
    connection = schema.connect(path)
    connection.execute(f"PRAGMA user_version = {VERSION}")
    connection.close()
    assert len(all_records(data_dir)) == 1


@contextmanager
def full_disk():
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@posix_only
def test_play_goes_on_under_a_warning_while_the_disk_is_full(data_dir):
    save_all(data_dir, ended("lost"))
    game = begun()
    with opened(data_dir) as store:
        with full_disk():
            store.save(ended("won"))
            game.play(next(iter(legal_moves(game.position, game.rules))))
            store.save(game)
            store.poll()
            warning, played = store.warning, summary_of(store).played
        assert (warning.startswith("Not saving"), played) == (True, 2)
        store.poll()
        assert store.warning is None
    with opened(data_dir) as store:
        assert (summary_of(store).played, store.resume().turns) == (2, game.turns)


@posix_only
def test_a_read_only_folder_still_shows_the_history_and_saves_once_it_can(data_dir):
    def allow(mode):
        for path in (data_dir, *data_dir.rglob("*")):
            path.chmod(mode)

    save_all(data_dir, ended("won"), begun(7))
    allow(0o555)
    if os.access(data_dir, os.W_OK):
        pytest.skip("this user can write anywhere")
    with opened(data_dir) as store:
        game = store.resume()
        game.abandon()
        store.save(game)
        store.poll()
        warning, played = store.warning, summary_of(store).played
        allow(0o755)
        store.poll()
        assert (warning.startswith("Not saving"), played, store.warning) == (True, 2, None)
    assert [record.deal for record in all_records(data_dir)] == [1, 7]


def test_a_folder_that_cannot_be_made_gives_a_warning_until_it_can(tmp_path):
    (tmp_path / "blocked").write_text("a file")
    with opened(tmp_path / "blocked" / "data") as store:
        store.save(ended("won"))
        assert store.resume() is None
        assert store.warning.startswith("Not saving")
        (tmp_path / "blocked").unlink()
        store.poll()
        assert store.warning is None
    assert len(all_records(tmp_path / "blocked" / "data")) == 1


def test_the_journal_of_many_evenings_stays_a_few_files_with_every_game(data_dir):
    for number in range(1, 31):
        with checked_store(data_dir) as store:
            store.save(game := begun(number))
            game.abandon()
            store.save(game)
    assert len(journal.paths(data_dir)) <= 10
    (data_dir / schema.FILE_NAME).unlink()
    assert [record.deal for record in all_records(data_dir)] == list(range(1, 31))


def test_a_reset_can_be_restored_without_losing_later_games(data_dir):
    before, game = ended("won"), begun()
    with opened(data_dir) as store:
        store.save(before)
        store.save(game)
        edits.set_totals(store, Totals("Old", 10, 5))
        reset = edits.reset(store)
        before.par = 40
        store.save(before)
        store.save(ended("lost"))
        assert (reset.games, edits.resets(store)[0].games, summary_of(store).played) == (11, 11, 1)
        assert (edits.put_back(store, reset.cause), edits.resets(store)) == (11, [])
        assert (summary_of(store).played, summary_of(store).won) == (12, 6)
    with opened(data_dir) as store:
        assert store.resume().id == game.id
