"""Games and histories for the tests of the statistics."""

import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from freecell.history import edits, schema
from freecell.history.kinds import GAMES
from freecell.history.store import Store
from freecell.play.game import Game, Result
from freecell.rules import STANDARD
from tests.support import random_game


def begun(number=1, rules=STANDARD, turns=3):
    return random_game(number, rules, turns=turns)


def ended(result, number=1, rules=STANDARD, **changes):
    """A short game that is given this result, since the store takes a game's word for it."""
    game = begun(number, rules)
    game.result, game.ended_at = Result(result), game.started_at
    for name, value in changes.items():
        setattr(game, name, value)
    return game


def opened(folder):
    return closing(Store(folder))


def save_all(folder, *games: Game):
    with opened(folder) as store:
        for game in games:
            store.save(game)


def connected(folder):
    Store(folder).close()
    return closing(schema.connect(folder / schema.FILE_NAME))


def all_records(folder):
    with opened(folder) as store:
        return store.rows(GAMES, "ORDER BY sequence, id")


def fill(folder, records):
    with opened(folder) as store:
        store.add(map(GAMES.fact, records))


@contextmanager
def holding(records, *totals):
    """A history of these, which do not arrive in their order."""
    with tempfile.TemporaryDirectory() as folder, opened(Path(folder)) as store:
        store.add(map(GAMES.fact, records[1::2] + records[::2]))
        for each in totals:
            edits.set_totals(store, each)
        yield store
