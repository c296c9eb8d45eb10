"""Used data folders, and ways to look into them."""

import shutil
import sqlite3
import time
import zipfile
from contextlib import suppress
from pathlib import Path

from freecell.history import queries, schema, tables
from freecell.history.kinds import GAMES
from freecell.history.store import checked_store
from freecell.play.game import Game
from freecell.rules import Move, Pile, Turn


def released(name, folder):
    """A data folder that a release wrote. These files are never made again."""
    with zipfile.ZipFile(Path(__file__).parent / "fixtures" / f"{name}.zip") as archive:
        archive.extractall(folder)
    return folder


def version_1(name, folder):
    return released(f"v1/{name}", folder)


def next_start(folder):
    """The games, totals and notices of a start that has finished its audit."""
    with checked_store(folder) as store:
        assert store.warning is None, store.warning
        games = store.rows(GAMES, "ORDER BY sequence, id")
        return games, queries.totals(store), store.notices.take()


def deals(folder):
    return [record.deal for record in next_start(folder)[0]]


def poll_until(store, condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline
        store.poll()
        time.sleep(0.005)
    return found


def games_in_file_alone(path, scratch):
    shutil.copyfile(path, scratch / "alone.sqlite")
    with suppress(sqlite3.DatabaseError), schema.opened_to_read(scratch / "alone.sqlite") as alone:
        return tables.size(alone)


def figures_of(totals):
    return [(each.source, each.played, each.won) for each in totals]


def shuttle(count):
    """Turns of deal 1 that move one card between two cells."""
    moves = [Move(Pile.cell(at % 2), Pile.cell(1 - at % 2), 1) for at in range(count - 1)]
    return [Turn(move) for move in (Move(Pile.column(0), Pile.cell(0), 1), *moves)]


def long_game(count):
    game = Game.from_deal(1)
    game.restore(shuttle(count))
    game.started_at = time.time()
    return game
