"""`freecell export`."""

import io
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from freecell.cli.history import add_player_flag, open_history
from freecell.exchange.exporting import export_file, write_csv
from freecell.languages.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="standard output if left out"
    )
    add_player_flag(parser)


def run(arguments: Namespace) -> int:
    with open_history(arguments.player) as store:
        if arguments.file == "-":
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", newline="")
            write_csv(store, sys.stdout)
        else:
            path = Path(arguments.file).absolute()
            games = export_file(store, path, _tell_of_kept_file)
            print(f"Wrote {counted(games, 'game')} to {path}")
    return 0


def _tell_of_kept_file(kept: Path) -> None:
    print(
        f"freecell: the file that was there holds what this history does not, "
        f'so it is kept as {kept}. To bring it in: freecell import "{kept}"',
        file=sys.stderr,
    )
