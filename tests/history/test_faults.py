"""Each file of a used data folder, harmed in each way, after a clean quit and after a kill."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from freecell.history import edits, journal, queries, schema
from freecell.history.records import Totals
from freecell.history.store import checked_store
from freecell.stats.summary import summary_of
from scripts.kill_writer import FAULTS
from scripts.sample_history import sample_records, write_sample
from tests.history.support import deals, games_in_file_alone, next_start, poll_until
from tests.stats.support import all_records, begun, connected, ended, opened, save_all

# Deals 4 and 5 are in the log and the journal, and 6 and 7 have met a busy database.
_KILLED = """
import os
from freecell.history.folders import data_folder
from tests.stats.support import *
store = Store(data_folder())
store.save(ended("won", 4))
store.save(ended("lost", 5))
other = schema.connect(store.path)
other.execute("BEGIN IMMEDIATE")
store.save(ended("won", 6))
store.save(begun(7))
os._exit(0)
"""


def unfinished(folder):
    with opened(folder) as store:
        return [(game.number, game.turns) for game in iter(store.resume, None)]


@pytest.fixture(scope="module", params=["quit", "killed"])
def used(request, tmp_path_factory):
    """A folder, and what a start would find in it."""
    folder = tmp_path_factory.mktemp(request.param) / "data"
    with opened(folder) as store:
        store.save(ended("lost", 99))
        edits.reset(store)
    write_sample(folder, 60)
    with opened(folder) as store:
        edits.set_totals(store, Totals("Old", 1000, 600))
    save_all(folder, ended("won", 1), ended("lost", 2), begun(3))
    if request.param == "killed":
        environment = os.environ | {"FREECELL_DATA_DIR": str(folder)}
        root = Path(__file__).parents[2]
        subprocess.run([sys.executable, "-c", _KILLED], env=environment, cwd=root, check=True)
        assert len(list(folder.glob("journal/waiting-*"))) == 2
        assert (folder / "history.sqlite-wal").stat().st_size
    games, totals, notices = next_start(shutil.copytree(folder, folder.with_name("unharmed")))
    assert (len(games), notices) == (65 if request.param == "killed" else 62, [])
    return folder, games, totals, unfinished(folder.with_name("unharmed"))


@pytest.mark.parametrize("fault", FAULTS)
def test_harm_to_any_one_file_loses_no_game_and_no_move(used, fault, tmp_path):
    original, games, totals, under_way = used
    names = [path.relative_to(original) for path in sorted(original.rglob("*")) if path.is_file()]
    assert len(names) >= 6
    for place, name in enumerate(names):
        folder = shutil.copytree(original, tmp_path / str(place))
        FAULTS[fault](folder / name, random.Random(place))
        *found, notices = next_start(folder)
        assert (*found, unfinished(folder)) == (games, totals, under_way), name
        assert notices or name != Path(schema.FILE_NAME) or fault == "garbled"
        # It is whole again: the history can be lost now, and nothing is told twice.
        with opened(folder) as store:
            assert store.notices.take() == [], name
        (folder / schema.FILE_NAME).unlink()
        assert next_start(folder)[0] == games, name


def test_a_game_is_soon_in_the_history_file_alone(data_dir, tmp_path):
    write_sample(data_dir, 300)
    with opened(data_dir) as store:
        store.save(ended("won"))
        poll_until(store, lambda: games_in_file_alone(store.path, tmp_path) == 301)


def test_the_history_file_alone_is_a_whole_history(data_dir, tmp_path):
    save_all(data_dir, ended("won", 1), game := begun(2))
    (tmp_path / "moved").mkdir()
    shutil.copy(data_dir / schema.FILE_NAME, tmp_path / "moved")
    assert next_start(tmp_path / "moved") == next_start(data_dir)
    (tmp_path / "moved" / schema.FILE_NAME).unlink()
    assert (deals(tmp_path / "moved"), unfinished(tmp_path / "moved")) == ([1], [(2, game.turns)])


def test_a_history_that_is_behind_is_whole_at_once_and_the_player_is_told(data_dir):
    save_all(data_dir, ended("won", 1), game := begun(2))
    earlier = (data_dir / schema.FILE_NAME).read_bytes()
    game.abandon()
    save_all(data_dir, game)
    (data_dir / schema.FILE_NAME).write_bytes(earlier)
    with opened(data_dir) as store:
        assert (summary_of(store).played, store.resume()) == (2, None)
        assert ["lacked 1 game" in notice for notice in store.notices.take()] == [True]


@pytest.mark.parametrize("name", [schema.FILE_NAME, "journal/*"])
def test_a_changed_letter_that_sqlite_cannot_see_is_put_right_by_the_window(data_dir, name):
    write_sample(data_dir, 20)
    (path,) = data_dir.glob(name)
    # Everywhere, since most builds of SQLite leave dead copies of a row in the file.
    path.write_bytes(path.read_bytes().replace(b"3a 32", b"3b 32"))
    with opened(data_dir) as store:
        assert len(poll_until(store, store.notices.take)) == 1
    assert all_records(data_dir) == sample_records(20)


@pytest.mark.parametrize("place", [16, 18, 19, 20, 21, 28, 44, 47, 56, 59, 60, 68, 100])
def test_a_garbled_header_never_stops_saving(data_dir, place):
    save_all(data_dir, ended("won", 1))
    data = bytearray((data_dir / schema.FILE_NAME).read_bytes())
    data[place] = 0x77
    (data_dir / schema.FILE_NAME).write_bytes(data)
    save_all(data_dir, ended("won", 2))
    assert deals(data_dir) == [1, 2]


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted")
@pytest.mark.parametrize("suffix", ["", "-wal", "-shm"])
def test_a_file_that_is_deleted_under_an_open_window_costs_nothing(data_dir, suffix):
    with opened(data_dir) as store:
        store.save(ended("won", 1))
        store.save(game := begun(2))
        (data_dir / f"{schema.FILE_NAME}{suffix}").unlink()
        store.save(ended("won", 3))
        store.poll()
        assert store.warning is None
    with opened(data_dir) as store:
        assert store.resume().turns == game.turns
    assert deals(data_dir) == [1, 3]


def _waiting_game_of_version_1(**changes):
    (path,) = (Path(__file__).parents[1] / "exchange/fixtures/v1/waiting").iterdir()
    state = json.loads(path.read_text())
    state["record"] |= changes
    return path.name, json.dumps(state)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("a.json", text) for text in ("", "[]", "7", "{}", "[" * 9999, '{"version": "1"}')),
        ("a.json", '{"version": 1, "record": []}'),
        *(
            _waiting_game_of_version_1(**{field: value})
            for field, value in [
                *(("cells", 9), ("deal", 0), ("deal", 2**70), ("deal", [1]), ("result", "drawn")),
                *(("id", "../x"), ("id", None), ("ended_at", "noon"), ("sequence", float("nan"))),
                *(("moves", None), ("daily", "2026-02-30"), ("source", "\ud800"), ("undone", 0.5)),
            ]
        ),
    ],
    ids=lambda value: value[:8],
)
def test_a_bad_waiting_file_is_set_aside_and_named_once(data_dir, name, text):
    (data_dir / "waiting").mkdir(parents=True)
    (data_dir / "waiting" / name).write_text(text)
    with opened(data_dir) as store:
        assert store.resume() is None
        store.save(ended("won", 5))
        assert (store.warning, store.unsaved) == (None, [])
        assert [name in notice for notice in store.notices.take()] == [True]
    assert [path.read_text() for path in data_dir.glob(f"damaged-*/{name}")] == [text]
    games, _, notices = next_start(data_dir)
    assert (len(games), notices) == (1, [])


@pytest.mark.parametrize("name", ["backups", "locks", "journal", "notices"])
def test_a_file_in_the_place_of_a_folder_is_set_aside(data_dir, name):
    data_dir.mkdir()
    (data_dir / name).write_text("mine")
    save_all(data_dir, ended("won"))
    games, _, notices = next_start(data_dir)
    assert (len(games), [name in notice for notice in notices]) == (1, [True])


def test_a_flipped_bit_in_the_journal_costs_one_line_and_is_named_once(data_dir):
    write_sample(data_dir, 20)
    (path,) = journal.paths(data_dir)
    data = bytearray(path.read_bytes())
    lines = len(list(journal.read(path)))
    data[data.index(b"moves", 2000)] ^= 4
    path.write_bytes(data)
    assert len(list(journal.read(path))) == lines - 1
    with checked_store(data_dir):
        pass
    assert [path.name in notice for notice in next_start(data_dir)[2]] == [True]
    assert next_start(data_dir)[2] == []
    (data_dir / schema.FILE_NAME).unlink()
    assert all_records(data_dir) == sample_records(20)


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted")
def test_a_journal_that_is_deleted_under_an_open_window_is_written_again(data_dir):
    with opened(data_dir) as store:
        store.save(ended("won", 1))
        shutil.rmtree(data_dir / "journal")
        store.save(ended("won", 2))
    (data_dir / schema.FILE_NAME).unlink()
    assert deals(data_dir) == [1, 2]


@pytest.mark.parametrize("sql", ["SELECT nope FROM games", "INSERT INTO games (nope) VALUES (1)"])
def test_a_mistake_in_our_own_sql_is_not_taken_for_damage(data_dir, sql):
    save_all(data_dir, ended("won"))
    with opened(data_dir) as store:
        with pytest.raises(sqlite3.OperationalError, match="nope"):
            store.select(sql)
        with pytest.raises(sqlite3.OperationalError, match="nope"), store.changing():
            store.select(sql)
        store.poll()
        assert (store.warning, store.notices.take()) == (None, [])
        assert queries.size(store) == 1
    assert not list(data_dir.glob("damaged-*"))


def test_a_garbled_column_name_is_damage(data_dir):
    save_all(data_dir, ended("won"))
    with connected(data_dir) as connection:
        connection.execute("ALTER TABLE games RENAME COLUMN par TO pxr")
    games, _, notices = next_start(data_dir)
    assert (len(games), "was damaged" in notices[0]) == (1, True)


@pytest.mark.parametrize("fault", ["deleted", "emptied", "cut short"])
def test_unfinished_games_outlive_the_history_file_and_ended_ones_stay_ended(data_dir, fault):
    aside, left, current = begun(1, turns=5), begun(2), begun(3)
    aside.is_set_aside = True
    with opened(data_dir) as store:
        for game in (aside, left):
            store.release(game)
        store.save(current)
    left.abandon()
    save_all(data_dir, left)
    FAULTS[fault](data_dir / schema.FILE_NAME, random.Random(1))
    with opened(data_dir) as store:
        found = [(game.number, game.turns, game.is_set_aside) for game in iter(store.resume, None)]
        assert not any(left.id in notice for notice in store.notices.take())
    assert found == [(3, current.turns, False), (1, aside.turns, True)]
    assert deals(data_dir) == [2]
