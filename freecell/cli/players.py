"""`freecell players`."""

import json
from argparse import ArgumentParser, Namespace
from contextlib import closing

from freecell.cli.history import open_players
from freecell.history import queries
from freecell.history.store import Store
from freecell.languages.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--add", metavar="NAME", help="add a player")
    parser.add_argument("--json", action="store_true", help="print a JSON object for each player")


def run(arguments: Namespace) -> int:
    with open_players() as players:
        if arguments.add is not None:
            players.add(arguments.add)
        for at, player in enumerate(players.present()):
            with closing(Store(player.folder)) as store:
                games = queries.size(store)
            if arguments.json:
                print(json.dumps({"name": player.name, "games": games, "first": at == 0}))
            else:
                print(f"{player.name}: {counted(games, 'game')}")
    return 0
