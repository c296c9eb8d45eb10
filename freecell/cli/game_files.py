"""What `replay` and `review` share: a report on each game of a file."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import NamedTuple

from freecell.cli.arguments import add_rule_flags
from freecell.cli.inputs import read_games_file
from freecell.languages.wording import counted
from freecell.notation import GameRecord, Outcome


class GameReport(NamedTuple):
    sentence: str
    fields: dict[str, object]


def add_file_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file of games, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each game")
    add_rule_flags(parser)


def report_games(arguments: Namespace, report: Callable[[GameRecord], GameReport]) -> int:
    """Print a line for each game as it is read. The status is 1 if any has an illegal move."""
    status = 0
    for game in read_games_file(arguments.file, arguments):
        sentence, fields = report(game)
        name = f"#{game.deal}" if game.deal else "board"
        line = (
            json.dumps({"deal": game.deal, **fields}) if arguments.json else f"{name}: {sentence}"
        )
        print(line, flush=True)
        if game.result is Outcome.ILLEGAL:
            status = 1
    return status


def replay_report(game: GameRecord) -> GameReport:
    if game.illegal_move:
        word = game.words[game.illegal_move - 1]
        sentence = f"move {game.illegal_move} ({word}) is illegal. {game.reason}"
    else:
        sentence = f"{game.result} after {counted(len(game.steps), 'written move')}"
    fields: dict[str, object] = {
        "result": game.result,
        "illegal_move": game.illegal_move,
        "reason": str(game.reason) if game.reason else None,
        "moves_played": len(game.steps),
    }
    return GameReport(sentence, fields)
