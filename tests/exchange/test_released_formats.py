"""Files as version 1 wrote them. They are never made again: every later version must read them."""

import shutil
from pathlib import Path

from freecell.exchange.importing import import_file
from freecell.history import schema
from freecell.history.facts import VERSION
from freecell.play.game import Help
from freecell.rules import Rules
from freecell.stats.summary import summary_of
from tests.stats.support import all_records, connected, opened

VERSION_1 = Path(__file__).parent / "fixtures" / "v1"


def test_a_version_1_history_opens_with_its_games(data_dir):
    shutil.copytree(VERSION_1, data_dir)
    with opened(data_dir) as store:
        summary, counted, practice = summary_of(store), store.resume(), store.resume()
        assert (store.notices.take(), store.warning) == ([], None)
    assert (summary.played, summary.won, summary.current_streak) == (13, 8, 1)
    assert (summary.best_streak, summary.best_seconds) == (4, 200)
    assert (counted.number, counted.cursor, len(counted.turns)) == (24, 5, 6)
    assert (counted.clock.seconds, counted.help) == (41.5, Help.UNDO)
    assert (practice.number, practice.practice, practice.cursor) == (None, True, 1)
    daily, lost, void, odd, waiting = all_records(data_dir)
    assert (daily.deal, daily.daily, daily.par, daily.seconds) == (617, "2026-05-28", 36, 312.5)
    assert daily.ended.isoformat() == "2026-05-28T21:31:52+01:00"
    assert daily.to_game().position.is_won and waiting.to_game().position.is_won
    assert (lost.result, lost.to_game().cursor, void.result) == ("lost", 7, "void")
    assert odd.to_game().rules == Rules(
        cells=6, take_back=True, kings_only=True, group_moves="single"
    )


def test_a_version_1_export_holds_the_same_games(data_dir, tmp_path):
    shutil.copytree(VERSION_1, data_dir)
    with opened(tmp_path / "new") as store:
        assert import_file(store, VERSION_1 / "export.csv").added == 14
    assert all_records(tmp_path / "new") == all_records(data_dir)[:-1]


def test_an_upgraded_history_has_the_tables_of_a_new_one(data_dir, tmp_path):
    shutil.copytree(VERSION_1, data_dir)
    query = "SELECT name, sql FROM sqlite_master ORDER BY name"
    with connected(data_dir) as old, connected(tmp_path / "new") as new:
        assert schema.version(old) == VERSION
        assert old.execute(query).fetchall() == new.execute(query).fetchall()
