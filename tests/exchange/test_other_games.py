import os
import pickle
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace

import pytest

from freecell.exchange.exporting import write_csv
from freecell.exchange.files import looks_like_history
from freecell.exchange.importing import import_file, unimported_records
from freecell.history.errors import HistoryError
from freecell.history.queries import rules_played
from freecell.rules.variant import GAMES
from freecell.stats.summary import summary_of
from tests.stats.support import all_records, opened


@pytest.mark.parametrize(
    ("name", "undated", "best"),
    [("kpatrc", 2, (None, 129)), ("aisleriot", 2, (65, None)), ("statistics.dat", 0, (None, None))],
)
def test_each_program_brings_one_win_in_two_games(reference_data, data_dir, name, undated, best):
    path = reference_data / "other-games" / name
    assert looks_like_history(path)
    with opened(data_dir) as store:
        assert (import_file(store, path).added, import_file(store, path).added) == (2, 0)
        summary = summary_of(store)
    assert (summary.played, summary.won, summary.undated) == (2, 1, undated)
    assert (summary.best_seconds, summary.best_moves) == best
    listed = [(record.deal, record.result) for record in all_records(data_dir)]
    assert listed == ([] if undated else [(1, "won"), (None, "lost")])


def test_a_record_is_offered_while_it_has_games_to_add(data_dir):
    path = Path.home() / ".config" / "kpatrc"
    path.parent.mkdir(parents=True)
    with opened(data_dir) as store:
        for played, new in ((10, 10), (14, 4)):
            path.write_text(f"[Scores]\ntotal0=99\ntotal30={played}\nwon30=7\nminmoves30=-1\n")
            assert unimported_records(store) == {"KPatience": (path, new)}
            assert import_file(store, path).added == new
            assert unimported_records(store) == {}
        assert (summary_of(store).played, summary_of(store).won) == (14, 7)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[freecell.scm]\nStatistic=5;2;0;0;\n", "5 wins are more than the games played"),
        ("[Aisleriot Config]\n[klondike.scm]\nStatistic=1;2;3;4;\n", "no games of FreeCell"),
        ("[Scores]\ntotal30=many\n", "“total30” must be a whole number"),
    ],
)
def test_an_unsound_record_is_refused(data_dir, tmp_path, text, message):
    (tmp_path / "record").write_text(text)
    with opened(data_dir) as store, pytest.raises(HistoryError, match=message):
        import_file(store, tmp_path / "record")


def test_a_pickle_that_is_not_pysols_runs_nothing(data_dir, tmp_path):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    path = tmp_path / "statistics.dat"
    whole = pickle.dumps(MakesAFolder())
    for data in (whole, whole[:9], pickle.dumps([1]), b"\x80\x02]r\xff\xff\xff\x7f."):
        path.write_bytes(data)
        with opened(data_dir) as store, pytest.raises(HistoryError, match="not PySolFC's"):
            import_file(store, path)
    assert not (tmp_path / "made").exists()


def figures_by_game(store):
    summaries = {name: summary_of(store, game.rules) for name, game in GAMES.items()}
    return {name: (each.won, each.played) for name, each in summaries.items() if each.played}


def pysol_statistics(monkeypatch):
    module = ModuleType("pysollib")
    module.Statistics = type("Statistics", (SimpleNamespace,), {"__module__": "pysollib"})
    monkeypatch.setitem(sys.modules, "pysollib", module)
    log = [(9, "ms11982", 0, 1.7e9), (258, "ms2", 1, 1.7e9 + 99), (2, "ms3", 1, 1.7e9 + 200)]
    counts = {
        9: module.Statistics(num_won=2, num_perfect=0, num_lost=1),
        46: module.Statistics(num_won=0, num_perfect=1, num_lost=4),
    }
    return pickle.dumps(module.Statistics(prev_games={"A": log}, games_stats={"A": counts}))


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (
            b"[Scores]\ntotal31=9\nwon31=4\ntotal32=5\nwon32=5\ntotal33=2\ntotal34=3\nwon34=1\n",
            {"bakers-game": (4, 9), "eight-off": (5, 5), "seahaven": (1, 3), "forecell": (0, 2)},
        ),
        (
            b"[freecell.scm]\nStatistic=1;2;9;9;\n[eight_off.scm]\nStatistic=3;4;60;90;\n",
            {"freecell": (1, 2), "eight-off": (3, 4)},
        ),
        (None, {"eight-off": (1, 1), "seahaven": (2, 3), "forecell": (1, 5)}),
    ],
    ids=["KPatience", "Aisleriot", "PySolFC"],
)
def test_the_relatives_keep_their_own_figures_through_an_export(
    data_dir, tmp_path, monkeypatch, data, expected
):
    record, export = tmp_path / "record", tmp_path / "export.csv"
    record.write_bytes(data or pysol_statistics(monkeypatch))
    with opened(data_dir) as store, export.open("w", newline="") as stream:
        import_file(store, record)
        assert (figures_by_game(store), import_file(store, record).added) == (expected, 0)
        offered = {rules.game.name for rules in rules_played(store)}
        assert offered == expected.keys() - {"freecell"}
        write_csv(store, stream)
    with opened(tmp_path / "elsewhere") as store:
        import_file(store, export)
        assert figures_by_game(store) == expected
