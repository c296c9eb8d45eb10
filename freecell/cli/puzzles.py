"""`freecell puzzles`."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator
from itertools import islice

from freecell.cli.arguments import UsageError, add_rule_flags, rules_from
from freecell.cli.inputs import read_any_file
from freecell.cli.solve import read_deals
from freecell.notation import GameRecord, Outcome, write_board, write_move, write_moves
from freecell.rules import Rules, Turn
from freecell.solver.playouts import can_play_out
from freecell.training.mining import USUAL_KINDS, SourceGame, mine, simulated_game
from freecell.training.mistakes import find_mistakes, puzzle_from
from freecell.training.puzzles import Puzzle, PuzzleKind, one_line
from freecell.training.texts import KIND_NAMES, question

_MOST = 1_000_000
# If the deals yield too few, each is played again, up to this many times in all.
_ROUNDS = 6

Origin = range | list[GameRecord]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="+",
        metavar="TARGET",
        help="a deal, a range such as 1-500, a file of games or a board, or - for standard input",
    )
    parser.add_argument(
        "--count", type=_count, default=20, metavar="N", help="the most puzzles (default: 20)"
    )
    kinds = [kind.value for kind in (*USUAL_KINDS, PuzzleKind.OPENING)]
    parser.add_argument("--kind", type=PuzzleKind, choices=kinds, help="only puzzles of this kind")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each puzzle")
    add_rule_flags(parser)


def run(arguments: Namespace) -> int:
    rules = rules_from(arguments)
    origins: list[Origin] = [
        read_deals(word) or read_any_file(word, arguments, rules)
        for word in dict.fromkeys(arguments.targets)
    ]
    for game in (game for origin in origins if isinstance(origin, list) for game in origin):
        if game.illegal_move:
            name = f"#{game.deal}" if game.deal else "the board"
            raise UsageError(f"move {game.illegal_move} of {name} is illegal. {game.reason}")
    if not can_play_out():
        raise UsageError("mining puzzles needs the compiled solver, which is not built")
    write = _as_json if arguments.json else _as_text
    kinds = [arguments.kind] if arguments.kind else USUAL_KINDS
    # A deal has the same opening however it is played.
    rounds = 1 if arguments.kind is PuzzleKind.OPENING else _ROUNDS
    for puzzle in islice(mine(_sources(origins, rules, rounds), kinds), arguments.count):
        print(write(puzzle), flush=True)
    return 0


def _count(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 9 and 1 <= int(text) <= _MOST):
        raise ArgumentTypeError(f"the count must be from 1 to {_MOST:,}, not {text[:40]!r}")
    return int(text)


def _sources(origins: list[Origin], rules: Rules, rounds: int) -> Iterator[SourceGame]:
    for seed in range(rounds):
        for origin in origins:
            if isinstance(origin, range):
                yield from (simulated_game(number, rules, seed) for number in origin)
                continue
            for game in origin:
                if not game.words:
                    yield simulated_game(game.origin, game.rules, seed)
                elif seed == 0:
                    yield _played(game)


def _played(game: GameRecord) -> SourceGame:
    is_won = game.result is Outcome.WON
    moments = [] if is_won else find_mistakes(game.start, game.rules, [game.turns])
    own = puzzle_from(moments, game.rules, game.deal)
    return SourceGame(game.start, game.rules, game.turns, game.deal, own)


def _written(puzzle: Puzzle, turns: Iterable[Turn]) -> str:
    return write_moves(puzzle.position, (move for turn in turns for move in turn.moves))


def _as_json(puzzle: Puzzle) -> str:
    fields = {
        "kind": puzzle.kind,
        "board": one_line(puzzle.position),
        "solution": _written(puzzle, puzzle.solution),
        "trap": puzzle.trap and write_move(puzzle.position, puzzle.trap),
        "theme": puzzle.theme,
        "rating": puzzle.rating,
        "choices": [write_move(puzzle.position, move) for move in puzzle.choices],
        "goal": puzzle.goal and puzzle.goal.sentence,
        "goal_code": puzzle.goal and puzzle.goal.text,
        "player_moves": puzzle.length,
        "proof": _written(puzzle, puzzle.plan.turns),
        "win": _written(puzzle, puzzle.win),
        "deal": puzzle.deal,
        "rules": puzzle.rules.key,
    }
    return json.dumps(fields)


def _as_text(puzzle: Puzzle) -> str:
    title, text = question(puzzle)
    choices = " or ".join(write_move(puzzle.position, move) for move in puzzle.choices)
    return (
        f"{KIND_NAMES[puzzle.kind]}, rated {puzzle.rating} by the model\n"
        f"{write_board(puzzle.position)}{choices or title}: {text}\n"
        f"Solution: {_written(puzzle, puzzle.solution)}\n"
    )
