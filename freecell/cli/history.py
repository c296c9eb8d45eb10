"""What the commands that use the history share."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager

from freecell.cli.arguments import UsageError
from freecell.history.errors import HistoryError, NewerVersionError
from freecell.history.folders import data_folder
from freecell.history.players import Players
from freecell.history.store import Store, checked_store


def add_player_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--player", metavar="NAME", help="whose history; else the first player's")


@contextmanager
def open_players() -> Iterator[Players]:
    """Turns a HistoryError into a UsageError."""
    try:
        yield Players(data_folder())
    except HistoryError as error:
        raise UsageError(str(error)) from None


@contextmanager
def open_history(name: str | None) -> Iterator[Store]:
    """Tells of any repair on standard error."""
    with open_players() as players, checked_store(players.named(name).folder) as store:
        notices = store.notices.take()
        if isinstance(store.problem, NewerVersionError):
            raise UsageError(" ".join(notices))
        for notice in notices:
            print(f"freecell: {notice}", file=sys.stderr)
        yield store
