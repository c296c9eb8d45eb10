import json

import pytest

from freecell.cli import main
from freecell.history.edits import reset
from freecell.rules import Rules
from tests.stats.support import connected, ended, opened, save_all


@pytest.fixture
def run(capsys):
    def command(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return command


def stats(run, *flags):
    figures = json.loads(run("stats", "--json", *flags)[1])
    return [figures[key] for key in ("played", "won", "win_rate", "current_streak", "best_streak")]


def test_stats_of_no_games(run):
    assert stats(run) == [0, 0, None, 0, 0]
    assert "after about 20 more games" in run("stats")[1]


def test_stats_cover_the_standard_game_unless_a_flag_says_otherwise(run, data_dir):
    games = [ended(result) for result in ("won", "won", "lost", "void", "lost")]
    save_all(data_dir, *games, ended("won", rules=Rules(cells=2)))
    assert stats(run) == stats(run, "--group-moves", "single") == [4, 2, 0.5, -2, 2]
    assert stats(run, "--cells", "2") == [1, 1, 1, 1, 1]
    assert stats(run, "--all-rules")[0] == 5
    assert stats(run, "--since", "2999-01-01")[0] == 0
    words = " ".join(run("stats")[1].split())
    assert "Win rate 50% 2 of 4" in words and "plus 1 void" in words and "2 losses" in words


def test_export_then_import_elsewhere(run, data_dir, tmp_path, monkeypatch):
    save_all(data_dir, ended("won"), ended("lost"))
    path = tmp_path / "out.csv"
    assert run("export", path) == (0, f"Wrote 2 games to {path}\n", "")
    assert run("export")[1].splitlines() == path.read_text("utf-8-sig").splitlines()
    monkeypatch.setenv("FREECELL_DATA_DIR", str(tmp_path / "elsewhere"))
    assert run("import", path) == (0, "Added 2 games.\n", "")
    assert run("import", path)[1] == "Added 0 games; skipped 2 already in your history.\n"
    assert stats(run) == [2, 1, 0.5, -1, 1]


def test_an_ambiguous_date_says_how_to_choose(run, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("date,deal,result\n01/02/2024,1,won\n")
    status, _, error = run("import", path)
    assert (status, error.count("\n")) == (2, 1)
    assert "line 2" in error and "--day-first or --month-first" in error
    assert run("import", "--month-first", path)[0] == 0
    assert "2024-01-02" in run("export")[1]


def test_a_missing_file_is_one_line(run, tmp_path):
    status, _, error = run("import", tmp_path / "gone.csv")
    assert (status, error.count("\n"), "gone.csv" in error) == (2, 1, True)


def test_a_repair_is_told_on_standard_error(run, data_dir):
    save_all(data_dir, ended("won"))
    (data_dir / "history.sqlite").write_bytes(b"")
    status, output, error = run("stats", "--json")
    assert (status, json.loads(output)["won"], "was damaged" in error) == (0, 1, True)


@pytest.mark.parametrize("words", [["stats"], ["export"], ["import", "-"]])
def test_a_newer_history_is_never_shown_as_an_empty_one(run, data_dir, words):
    with connected(data_dir) as connection:
        connection.execute("PRAGMA user_version = 99")
    status, output, error = run(*words)
    assert (status, output, "newer version" in error) == (2, "", True)


def test_export_keeps_a_file_that_is_not_one_of_our_exports(run, data_dir, tmp_path):
    save_all(data_dir, ended("won"))
    path, sheet = tmp_path / "log.csv", "date,deal,result\n2024-01-05,617,won\n"
    path.write_text(sheet)
    status, _, error = run("export", path)
    assert (status, "log-before-export.csv" in error) == (0, True)
    assert (tmp_path / "log-before-export.csv").read_text() == sheet
    assert run("export", path)[2] == ""
    with path.open("a") as file:
        file.write("2024-01-06,618,won\n")
    assert "log-before-export-2.csv" in run("export", path)[2]
    assert len(list(tmp_path.glob("log*"))) == 3


def test_restore_puts_back_what_was_reset(run, data_dir, tmp_path):
    save_all(data_dir, ended("won"))
    run("export", tmp_path / "out.csv")
    with opened(data_dir) as store:
        reset(store)
    assert "Left out 1 game" in run("import", tmp_path / "out.csv")[1]
    assert run("import", "--restore", tmp_path / "out.csv")[1] == "Added 1 game.\n"
