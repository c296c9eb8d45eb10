"""A data folder and its export, as release 1.1.0 left them."""

import shutil

import pytest

from freecell.exchange.importing import import_file
from freecell.history import edits, queries, schema
from freecell.history.kinds import EXPORTED, UNFINISHED
from freecell.history.players import Players
from freecell.history.records import Totals
from freecell.history.sync import Sync
from freecell.play.game import Help
from freecell.rules import Rules
from freecell.stats.summary import summary_of
from freecell.training.puzzles import read_puzzle
from freecell.ui.settings import load_settings
from tests.history.computers import Computer
from tests.history.support import deals, figures_of, next_start, released
from tests.stats.support import opened


@pytest.fixture
def used(tmp_path):
    return released("v2/used", tmp_path / "used")


def everything(folder):
    with opened(folder) as store:
        return {kind.name: sorted(store.rows(kind)) for kind in EXPORTED if kind is not UNFINISHED}


def test_every_table_opens_whole(used):
    games, totals, notices = next_start(used)
    assert ([game.deal for game in games], notices) == ([617, 2, 3, 15, 7], [])
    strict, seahaven, undone, *_ = games
    assert (strict.strict, strict.starred, strict.note) == (True, True, "Schön, «très» =1+1")
    assert seahaven.rules == Rules.named("seahaven")
    assert seahaven.to_game().position.is_won
    assert undone.branches == "[1] 2b"
    assert totals == [Totals("Old", 10, 6, current_streak=2).identified()]
    found = everything(used)
    assert [past.deals for past in found["past_deals"]] == [range(10, 21)]
    assert sorted(each.kind for each in found["puzzle_attempts"]) == ["finish", "goal", "trap"]
    assert len(found["seen_boards"]) == 2
    assert [read_puzzle(d.puzzle).deal for d in found["diagnoses"] if d.puzzle] == [15]


def test_its_unfinished_games_resume(used):
    with opened(used) as store:
        games = {game.number: game for game in iter(store.resume, None)}
    assert (games[5].is_set_aside, games[5].cursor, len(games[5].branches)) == (True, 2, 1)
    assert (games[6].rules, games[6].help) == (Rules.named("eight-off"), Help.HINT)
    assert games[6].position.cells[7] is not None


@pytest.mark.parametrize("name", ["export.csv", schema.FILE_NAME])
def test_its_export_and_its_file_import_whole(used, data_dir, name):
    with opened(data_dir) as store:
        import_file(store, used / name)
    assert everything(data_dir) == everything(used)


def test_its_copies_rebuild_it_without_the_removed_game(used):
    (used / schema.FILE_NAME).unlink()
    assert deals(used) == [617, 2, 3, 15, 7]
    with opened(used) as store:
        assert {game.number for game in iter(store.resume, None)} == {5, 6}


def test_its_waiting_game_is_taken_in(used, data_dir):
    shutil.copytree(used / "waiting", data_dir / "waiting")
    assert deals(data_dir) == [7]


@pytest.fixture
def killed(tmp_path):
    """After a reset, three imports, a correction and a removal; killed while its file was busy."""
    return released("v2/killed", tmp_path / "killed")


_TOTALS = [("Aisleriot", 100, 80), ("log.csv", 3, 2), ("Typed", 1200, 1000)]


def test_a_folder_that_a_kill_left_opens_whole(killed):
    games, totals, notices = next_start(killed)
    assert ([game.deal for game in games], notices) == ([201, 202, 1, 3, 5], [])
    assert figures_of(totals) == _TOTALS
    assert (load_settings(killed / "settings.json").theme, list(killed.glob("waiting/*"))) == (
        "dark",
        [],
    )
    with opened(killed) as store:
        assert [(game.number, game.cursor) for game in iter(store.resume, None)] == [(6, 4), (4, 5)]
        assert [each.name for each in edits.imports(store)] == ["aisleriot", "dated.csv", "log.csv"]


def test_the_command_does_not_guess_which_of_its_imports_was_the_latest(killed):
    said = Computer(killed.parent, killed.name).run("import", "--undo", status=2)
    assert "Data page" in said and figures_of(next_start(killed)[1]) == _TOTALS


def test_its_reset_can_be_undone_and_its_removal_stands(killed):
    with opened(killed) as store:
        (reset,) = edits.resets(store)
        assert (reset.games, edits.put_back(store, reset.cause)) == (7, 7)
    assert sorted(deals(killed)) == [1, 3, 5, 98, 99, 201, 202]


def test_its_older_export_undoes_no_correction_and_doubles_nothing(killed):
    with opened(killed) as store:
        report = import_file(store, killed / "older-export.csv")
        assert (report.added, figures_of(queries.totals(store))) == (0, _TOTALS)


def test_two_copies_that_are_upgraded_apart_sync_to_the_same_games(killed, tmp_path):
    other = shutil.copytree(killed, tmp_path / "other")
    (folder := tmp_path / "carried").mkdir()
    for each in (killed, other, killed):
        Sync(Players(each), folder).run()
    assert next_start(killed) == next_start(other)
    with opened(other) as store:
        assert summary_of(store).played == 1308


@pytest.mark.parametrize(
    "name", ["history (Ann's conflicted copy 2026-03-01)", "history.sync-conflict-20260301-ABC"]
)
def test_a_conflicted_copy_in_the_data_folder_is_taken_in(used, killed, name):
    shutil.copy(used / schema.FILE_NAME, killed / f"{name}.sqlite")
    games, totals, notices = next_start(killed)
    assert {617, 2, 3, 15} <= {game.deal for game in games}
    assert (len(totals), ["put back" in each for each in notices]) == (4, [True])
    (killed / f"{name}.sqlite").unlink()
    (killed / schema.FILE_NAME).unlink()
    assert next_start(killed)[:2] == (games, totals)
