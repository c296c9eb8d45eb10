"""`freecell sync`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from freecell.cli.arguments import UsageError
from freecell.cli.history import open_history, open_players
from freecell.history.sync import Sync
from freecell.history.syncing import SyncJob, outcome_sentences
from freecell.languages.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "folder",
        nargs="?",
        metavar="FOLDER",
        help="one that your computers share; it is remembered",
    )
    which.add_argument("--off", action="store_true", help="forget the folder")


def run(arguments: Namespace) -> int:
    with open_players() as players:
        if arguments.off:
            players.remember(sync_folder="")
            print("Sync is off. Your history and the folder stay as they are.")
            return 0
        if not (folder := arguments.folder or players.computer.sync_folder):
            raise UsageError("no folder has been chosen yet: freecell sync FOLDER")
        folder = os.path.abspath(os.path.expanduser(folder))
        for player in players.present():
            with open_history(player.name):
                pass
        outcome = SyncJob(players, Path(folder), Sync.run).result()
        if folder != players.computer.sync_folder:
            players.remember(sync_folder=folder)
    print(f"Synced with {folder}: {counted(max(0, outcome.games), 'game')} added.")
    if outcome.games < 0:
        print(f"Took out {counted(-outcome.games, 'game')} that another computer had removed.")
    for name in outcome.new_players:
        print(f"{name} is a new player here.")
    heard, *troubles = outcome_sentences(outcome)
    print(heard)
    for trouble in troubles:
        print(f"freecell: {trouble}", file=sys.stderr)
    return 0
