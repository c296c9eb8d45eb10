"""Boards and games from the files that a command is given. `-` is standard input."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from freecell.cli.arguments import UsageError, rules_from
from freecell.notation import GameRecord, NotationError, read_games
from freecell.notation.files import BOARD_LIMIT, GAMES_LIMIT, SizeLimit, read_file, read_stream
from freecell.notation.games import read_any, read_one_board
from freecell.rules import STANDARD, Rules


def read_board_file(name: str, arguments: Namespace) -> GameRecord:
    """A board with its rules. A rule flag overrules its header and its own number of columns."""
    with _blaming(name):
        return read_one_board(_text(name, BOARD_LIMIT), partial(rules_from, arguments))


def read_games_file(name: str, arguments: Namespace) -> Iterator[GameRecord]:
    """Each game in turn. A rule flag overrules the same setting in a header."""
    with _blaming(name):
        yield from read_games(_text(name, GAMES_LIMIT), override=partial(rules_from, arguments))


def read_any_file(name: str, arguments: Namespace, rules: Rules = STANDARD) -> list[GameRecord]:
    """What the window opens: see `read_any`. A rule flag overrules the file and `rules`."""
    with _blaming(name):
        return read_any(_text(name, GAMES_LIMIT), rules, override=partial(rules_from, arguments))


def _text(name: str, limit: SizeLimit) -> str:
    if name != "-":
        return read_file(name, limit)
    if sys.stdin is None:
        raise NotationError("It is closed.")
    return read_stream(sys.stdin.buffer, limit)


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except NotationError as error:
        raise UsageError(f"{'standard input' if name == '-' else name}: {error}") from None
