"""Chooses a command, runs it, and turns its failures into an exit status."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from freecell.cli.arguments import Parser, UsageError
from freecell.languages.wording import capitalised

# Each module has `add_arguments(parser)` and `run(arguments) -> int`. Only the one
# that is asked for is imported, which keeps every start quick.
COMMANDS = {
    "deal": ("deal", "print a deal, one line for each column"),
    "solve": ("solve", "find a win, or prove that there is none"),
    "replay": ("replay", "check the moves of each game in a file"),
    "review": ("review", "find where each game in a file was lost"),
    "rate": ("rate", "say how hard each deal or board is"),
    "hint": ("hint", "give the coach's plan for a deal or a board"),
    "analyse": ("analyse", "give the best plans, and judge every move"),
    "puzzles": ("puzzles", "mine puzzles from deals, or from the games in a file"),
    "stats": ("stats", "print your figures"),
    "export": ("export_history", "write your history as CSV"),
    "import": ("import_history", "add games from a file to your history"),
    "players": ("players", "list the players, or add one"),
    "sync": ("sync", "exchange every player's history with a folder"),
    "install-launcher": ("install_launcher", "add the game to the desktop's menu"),
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = run(words)
        if sys.stdout is not None:
            sys.stdout.flush()
    except UsageError as error:
        print(f"freecell: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Python flushes once more at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _is_closed_pipe(error):
            return 141
        print(f"freecell: {error.filename or 'output'}: {error.strerror or error}", file=sys.stderr)
        return 2
    return status


def run(words: list[str]) -> int:
    if words and words[0] in COMMANDS:
        name, *words = words
        module_name, summary = COMMANDS[name]
        parser = Parser(prog=f"freecell {name}", description=f"{capitalised(summary)}.")
    else:
        _refuse_misplaced_command(words)
        module_name = "window"
        listing = "".join(f"\n  {name:<18}{summary}" for name, (_, summary) in COMMANDS.items())
        parser = Parser(prog="freecell", epilog=f"commands:{listing}")
    command = import_module(f"freecell.cli.{module_name}")
    command.add_arguments(parser)
    status: int = command.run(parser.parse_args(words))
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument, as it does a bad file name."""
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_way


def _refuse_misplaced_command(words: list[str]) -> None:
    for before, word in zip(["", *words], words, strict=False):
        if word in COMMANDS and before != "--player":
            raise UsageError(f"the command must come first: freecell {word} ...")
    first = words[0] if words else ""
    if first.isdecimal() and not os.path.exists(first):
        raise UsageError(f"{first} is not a file: to play that deal, use --deal {first}")
    if first and not first.startswith("-") and not os.path.exists(first):
        raise UsageError(f"{first!r} is neither a command nor a file: see freecell --help")
