"""`freecell` with no command: open the window."""

import gc
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter

from freecell import __version__
from freecell.cli.arguments import UsageError, add_rule_flags, deal_number, given_rule_flags
from freecell.cli.inputs import read_any_file
from freecell.rules import Autoplay


def add_arguments(parser: ArgumentParser) -> None:
    parser.description = "Open the window, on the unfinished game or else a new deal."
    parser.formatter_class = RawDescriptionHelpFormatter
    parser.add_argument("--version", action="store_true", help="print the version and the solver")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--deal", type=deal_number, metavar="N", help="play this deal")
    start.add_argument("--daily", action="store_true", help="play today's deal")
    start.add_argument("file", nargs="?", metavar="FILE", help="a board or a game to open")
    parser.add_argument(
        "--autoplay",
        choices=[mode.value for mode in Autoplay],
        help="which cards go home by themselves",
    )
    parser.add_argument("--player", metavar="NAME", help="whose table; else the last player's")
    add_rule_flags(parser)


def _load_window() -> None:
    # Modules last for good, so looking for garbage among them only slows the start.
    gc.disable()
    try:
        from freecell.ui.loading import load_window

        load_window()
    finally:
        gc.freeze()
        gc.enable()


def run(arguments: Namespace) -> int:
    if arguments.version:
        from freecell.solver import engine_name

        engine = "compiled kernel" if engine_name() == "kernel" else "plain Python"
        print(f"freecell {__version__} (solver: {engine})")
        return 0
    _load_window()
    from freecell.history.errors import HistoryError
    from freecell.history.folders import data_folder
    from freecell.history.players import Players
    from freecell.ui.launch import Launch
    from freecell.ui.run import run as run_window
    from freecell.ui.settings import load_settings, settings_path
    from freecell.ui.toolkit.display import NoDisplayError

    overrides = given_rule_flags(arguments)
    if arguments.autoplay:
        overrides["autoplay"] = arguments.autoplay
    players = Players(data_folder())
    try:
        player = None if arguments.player is None else players.named(arguments.player).id
    except HistoryError as error:
        raise UsageError(str(error)) from None
    records = []
    if arguments.file is not None:
        records = read_any_file(
            arguments.file,
            arguments,
            load_settings(settings_path(player or players.computer.last_player)).rules,
        )
    launch = Launch(
        deal=arguments.deal,
        daily=arguments.daily,
        records=records,
        overrides=overrides,
        player=player,
    )
    try:
        return run_window(launch)
    except NoDisplayError as error:
        raise UsageError(str(error)) from None
