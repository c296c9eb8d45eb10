"""Simulated players for the trainer's tests, benchmarks and pictures."""

from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from freecell.coach.questions import run_now
from freecell.play.game import Game
from freecell.rules import STANDARD, Area, legal_moves
from freecell.rules.autoplay import split_into_turns
from freecell.rules.position import shape
from freecell.solver import Limit, Verdict, solve
from freecell.solver.playouts import CAREFUL, play_out
from freecell.training.analyst import Analyst
from freecell.training.judging import Mark, is_complete, planner_for, rule_on
from freecell.training.lookahead import Lookahead, QuickSearch
from freecell.training.mining import puzzles_in, simulated_game
from freecell.training.puzzles import PuzzleKind, read_puzzle, turns_of
from freecell.training.ratings import attempt
from freecell.training.trainer import Drill, Trainer

SHIPPED = Path(__file__).parents[2] / "assets" / "puzzles"
SHIPPED_KINDS = set(PuzzleKind) - {PuzzleKind.PLAN}


def shipped_puzzles(step=1):
    files = sorted(SHIPPED.rglob("*.jsonl"))
    lines = [line for path in files for line in path.read_text().splitlines()]
    return list(map(read_puzzle, lines[::step]))


def hurries_home(position, move):
    return move.target.area is Area.FOUNDATION


def fills_last_column(position, move):
    is_to_empty = move.target.area is Area.COLUMN and not position.cards(move.target)
    return is_to_empty and position.after(move).empty_columns == 0


def fills_last_cell(position, move):
    return move.target.area is Area.CELL and position.after(move).empty_cells == 0


def parks_high_cards(position, move):
    is_parked = move.target.area is Area.CELL and move.source.area is Area.COLUMN
    return is_parked and position.top(move.source).rank >= 12


# Each says only which moves the player cannot resist. The themes' own predicates play no part.
HABITS = {
    "early-home": hurries_home,
    "last-column": fills_last_column,
    "last-cell": fills_last_cell,
    "stranded-card": parks_high_cards,
}


def played_game(number, player=CAREFUL, habit=None, how_often=0.8, rules=STANDARD):
    """Won, or given up when it is plainly lost."""
    game, chooser, plan, seen = Game.from_deal(number, rules), Random(number), [], set()
    while game.result is None and game.cursor < 120:
        position = game.position
        seen.add(shape(position))
        urges = [m for m in legal_moves(position, rules) if habit and habit(position, m)]
        urges = [move for move in urges if shape(position.after(move)) not in seen]
        if urges and chooser.random() < how_often:
            game.play(chooser.choice(urges))
            plan = []
            continue
        if not plan:
            line = play_out(position, rules, player, chooser.getrandbits(32)).moves
            plan = split_into_turns(position, line, rules)
            if (
                not plan
                or solve(position, rules, Limit(positions=300)).verdict is Verdict.UNWINNABLE
            ):
                break
        game.play(plan.pop(0).move)
    game.abandon()
    return game


def solves(puzzle, model, chooser):
    """The model player's moves go before the same judge as a person's."""
    moves = attempt(QuickSearch(puzzle.rules), puzzle, model, chooser)
    turns = turns_of(puzzle.position, moves, puzzle.rules)
    return passes(puzzle, turns)


def passes(puzzle, turns):
    work = rule_on(planner_for(puzzle), puzzle, turns, is_final=True)
    return bool(turns) and run_now(work).mark is Mark.SOLVED


def guesses_through(puzzle, chooser):
    """Any of a trap's choices, and then any moves that lead somewhere new."""
    ahead, changes = Lookahead(puzzle.rules), [puzzle.change(chooser.choice(puzzle.choices))]
    while not is_complete(puzzle, changes[-1].after, len(changes)):
        seen = {shape(change.before) for change in changes}
        new = [
            each
            for each in ahead.distinct_changes(changes[-1].after)
            if shape(each.after) not in seen
        ]
        if not new:
            return False
        changes.append(chooser.choice(new))
    return passes(puzzle, [change.turn for change in changes])


def new_trainer(store, rules=STANDARD, on_table=None):
    return Trainer(store, Analyst(store), SHIPPED, rules, on_table)


def train(store, model, puzzles, seed=0):
    """Rated puzzles, as the trainer picks them. Returns the track record."""
    trainer, chooser = new_trainer(store), Random(seed)
    for number in range(puzzles):
        puzzle = trainer.draw(Drill(), number)
        trainer.note(Drill(), puzzle, solved=solves(puzzle, model, chooser))
    return trainer.track


@cache
def _trap_in_play():
    for number in count(1):
        source = simulated_game(number, STANDARD)
        for puzzle in puzzles_in(source, [PuzzleKind.TRAP]):
            if QuickSearch(STANDARD).chances(puzzle.position) > 0.7 and 14 < puzzle.cursor < 24:
                return source, puzzle
    raise AssertionError


def game_with_trap(*, then_win=False):
    """A game whose last move is a trap, and that move. It is given up, or undone and won."""
    source, puzzle = _trap_in_play()
    game = Game.from_deal(source.deal)
    for turn in source.turns[: puzzle.cursor]:
        game.play(turn.move)
    game.play(puzzle.trap)
    if then_win:
        game.undo()
        for turn in puzzle.win:
            game.play(turn.move)
    game.abandon()
    return game, puzzle.trap
