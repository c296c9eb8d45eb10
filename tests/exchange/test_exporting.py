import csv
import time
from datetime import date

import pytest

from freecell.exchange.exporting import export_file
from freecell.exchange.importing import import_file
from freecell.history import edits, queries
from freecell.history.errors import HistoryError
from freecell.history.records import Totals
from freecell.play.game import Help
from freecell.rules import Rules, legal_moves
from tests.stats.support import all_records, begun, ended, opened, save_all


def export(folder, path):
    with opened(folder) as store:
        export_file(store, path)
    return path


def bring(folder, path):
    with opened(folder) as store:
        return import_file(store, path)


def test_an_import_elsewhere_restores_every_game_and_its_moves(data_dir, tmp_path):
    odd = begun(8_589_934_591, Rules(cells=6, take_back=True, group_moves="single"), turns=30)
    for back in (1, 3, 2):
        odd.rewind(odd.cursor - back)
        odd.play(list(legal_moves(odd.position, odd.rules))[-back])
    odd.hints = 2
    odd.undo()
    odd.clock.seconds = 12.3456
    odd.abandon()
    won = ended("won", daily=date(2026, 1, 2), par=41, cells_needed=0, help=Help.HINT | Help.LIGHT)
    save_all(data_dir, odd, won, ended("void", 11982), begun(5))
    elsewhere, path = tmp_path / "elsewhere", export(data_dir, tmp_path / "out.csv")
    assert bring(elsewhere, path).added == 3
    assert all_records(elsewhere) == all_records(data_dir)
    again = all_records(elsewhere)[0].to_game()
    assert (again.positions, again.cursor) == (odd.positions, odd.cursor)
    assert (again.branches, again.hints, len(odd.branches)) == (odd.branches, 2, 3)
    assert (bring(elsewhere, path).added, bring(data_dir, path).skipped) == (0, 3)


def test_two_computers_combine_in_order_of_play(tmp_path):
    one, two, now = tmp_path / "one", tmp_path / "two", time.time()
    save_all(one, ended("won", 1, ended_at=now), ended("won", 3, ended_at=now + 20))
    save_all(two, ended("lost", 2, ended_at=now + 10))
    bring(two, export(one, tmp_path / "one.csv"))
    bring(one, two / "history.sqlite")
    assert [record.deal for record in all_records(one)] == [1, 2, 3]
    assert all_records(one) == all_records(two)


@pytest.mark.parametrize(
    "name", ["=1+1", "+x", "-x", "@x", " =x", "'x", "x'); DROP TABLE games;--"]
)
def test_names_stay_text(data_dir, tmp_path, name):
    totals = Totals(name, 10, 6, 3, 65.0, 40)
    save_all(data_dir, ended("won"))
    with opened(data_dir) as store:
        edits.set_totals(store, totals)
    path = export(data_dir, tmp_path / "out.csv")
    with path.open(encoding="utf-8-sig") as file:
        assert not [
            c for row in csv.reader(file) for c in row if c.strip().startswith(tuple("=+-@"))
        ]
    bring(tmp_path / "elsewhere", path)
    with opened(tmp_path / "elsewhere") as store:
        assert queries.totals(store) == [totals.identified()]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs to set the time zone")
def test_zones_and_daylight_saving_move_no_game(data_dir, tmp_path, monkeypatch):
    def travel(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    clocks_go_back = 1730613600
    try:
        travel("EST5EDT,M3.2.0,M11.1.0")
        before, after = clocks_go_back - 600, clocks_go_back + 600
        save_all(data_dir, ended("won", 1, ended_at=before), ended("won", 2, ended_at=after))
        travel("NZST-12")
        bring(tmp_path / "away", export(data_dir, tmp_path / "out.csv"))
        times = [(r.deal, f"{r.ended:%d %H:%M}") for r in all_records(tmp_path / "away")]
    finally:
        monkeypatch.undo()
        time.tzset()
    assert times == [(1, "03 01:50"), (2, "03 01:10")]


def test_an_export_from_a_newer_version_is_refused(data_dir, tmp_path):
    path = tmp_path / "new.csv"
    path.write_text("date,deal,result,freecell_format\n2030-01-01,1,won,4\n")
    with pytest.raises(HistoryError, match=r"line 2. .* newer version"):
        bring(data_dir, path)


@pytest.mark.parametrize("name", ["missing/out.csv", "history.sqlite", "locks"])
def test_an_export_that_cannot_be_written_says_so_and_harms_nothing(data_dir, name):
    save_all(data_dir, ended("won"))
    with pytest.raises(HistoryError, match="Cannot write"):
        export(data_dir, data_dir / name)
    assert len(all_records(data_dir)) == 1
