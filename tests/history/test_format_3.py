"""A data folder, its sync folder and its export, as release 1.2.0 left them."""

import shutil

import pytest

from freecell.exchange.importing import import_file
from freecell.history import edits, schema
from freecell.history.kinds import DIAGNOSES, VARIATIONS
from freecell.history.players import Players
from freecell.history.sync import Sync
from freecell.play.game import Help
from freecell.rules import Rules
from freecell.training.puzzles import read_puzzle
from tests.history.support import deals, figures_of, next_start, released
from tests.history.test_format_2 import everything
from tests.stats.support import opened


@pytest.fixture
def left(tmp_path):
    return released("v3/synced", tmp_path / "left")


def assert_whole(folder):
    games, totals, _ = next_start(folder)
    assert [game.deal for game in games] == [201, 202, 617, 2, 1, 11, 12]
    won = games[2]
    assert (won.starred, won.note, won.helps, won.times[:3]) == (True, "007", "undo:0:3", "8 1")
    assert won.to_game().position.is_won and games[3].rules == Rules.named("seahaven")
    assert figures_of(totals) == [("Old", 10, 6)]
    found = everything(folder)
    assert [past.deals for past in found["past_deals"]] == [range(20, 31)]
    assert [len(found[name]) for name in ("puzzle_attempts", "seen_boards")] == [4, 3]
    with opened(folder) as store:
        (line,) = store.rows(VARIATIONS)
        drills = [read_puzzle(each.puzzle) for each in store.rows(DIAGNOSES) if each.puzzle]
        waiting = {game.number: game for game in iter(store.resume, None)}
    assert (line.game, line.moves, line.note) == (games[4].id, "1a", "Schön, «très» =1+1")
    assert sorted(drill.deal for drill in drills) == [1, 11, 12]
    assert (waiting[5].is_set_aside, waiting[6].cursor, waiting[6].help) == (True, 3, Help.HINT)


def test_it_opens_whole_with_its_players_and_its_sync_folder(left):
    assert next_start(left / "data")[2] == []
    assert_whole(left / "data")
    players = Players(left / "data")
    assert deals(players.named("Zoë").folder) == [73]
    assert players.computer.sync_folder.endswith("carried")
    with opened(left / "data") as store:
        assert [each.name for each in edits.imports(store)] == ["log.csv"]


@pytest.mark.parametrize("kept", [schema.FILE_NAME, "journal"])
def test_its_database_or_its_journal_alone_is_whole(left, data_dir, kept):
    data_dir.mkdir()
    shutil.move(left / "data" / kept, data_dir / kept)
    assert_whole(data_dir)


def test_its_export_is_whole(left, data_dir):
    with opened(data_dir) as store:
        import_file(store, left / "export.csv")
    assert_whole(data_dir)


def test_its_sync_folder_gives_a_new_computer_every_player(left, data_dir):
    Sync(players := Players(data_dir), left / "carried").run()
    assert_whole(data_dir)
    assert deals(players.named("Zoë").folder) == [73]
