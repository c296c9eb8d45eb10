"""A puzzle, the line of text that it is kept as, and its disguises."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import permutations
from random import Random
from typing import Any

from freecell.coach.goals import EmptyCells, EmptyColumn, FreeCard, Goal, read_goal
from freecell.coach.lines import steps_along
from freecell.coach.payoff import room
from freecell.coach.plans import LONGEST_PLAN, Plan, plan_of
from freecell.coach.reasons import Change
from freecell.notation import read_board, read_move, write_board, write_move
from freecell.rules import Area, Card, Move, Pile, Position, Rules, Suit, Turn, play, take_turn

VERSION = 2
"""Version 1 lacked openings and plans, and is read as it is."""
_FEWEST_TO_PROVE, _ALLOWED_TO_PROVE = 3, 12

# Every other order of the suits that keeps the two of a colour together.
_SWAPS = [
    order
    for order in permutations(Suit)
    if order[Suit.CLUBS].is_red == order[Suit.SPADES].is_red and order != tuple(Suit)
]


class PuzzleKind(StrEnum):
    TRAP = "trap"
    GOAL = "goal"
    FINISH = "finish"
    OPENING = "opening"
    PLAN = "plan"
    """Like an opening, but from the middle of a game."""

    @property
    def is_open_ended(self) -> bool:
        """Any moves will do that end about as well as the solution."""
        return self in (PuzzleKind.OPENING, PuzzleKind.PLAN)


@dataclass(frozen=True)
class Puzzle:
    """Its position has no safe card left to send home, and is played with safe autoplay."""

    kind: PuzzleKind
    rules: Rules
    position: Position
    win: tuple[Turn, ...]
    """The proof: a whole win, which begins with the solution."""
    length: int
    """How many turns the solution has. A goal must be reached within as many."""
    theme: str | None
    goal: Goal | None = None
    choices: tuple[Move, ...] = ()
    """The moves that a trap shows. All but the first move of `win` are proven to lose."""
    trap: Move | None = None
    rating: int = 0
    deal: int | None = None
    cursor: int = 0
    """How many turns of its game came before it."""
    id: str = ""
    """A disguise does not change it."""

    @property
    def solution(self) -> tuple[Turn, ...]:
        return self.win[: self.length]

    @cached_property
    def plan(self) -> Plan:
        """The answer as it is played in the window. A trap's goes on until its point is proved."""
        line = tuple(steps_along(self.position, self.win))
        length = self.length
        if self.kind is PuzzleKind.TRAP:
            length = next(at for at, step in enumerate(line, 1) if self.is_proved(step.after, at))
        plan = plan_of(line[:length], self.rules)
        return replace(plan, goal=self.goal or plan.goal)

    @property
    def moves_allowed(self) -> int:
        if self.kind is PuzzleKind.TRAP:
            return max(_ALLOWED_TO_PROVE, len(self.plan.line) + 2)
        return LONGEST_PLAN if self.kind.is_open_ended else self.length

    def is_proved(self, end: Position, turns: int) -> bool:
        """Of a trap: the player has come through it, which a lucky first move does not show."""
        return end.is_won or (turns >= _FEWEST_TO_PROVE and room(end) > room(self.position))

    def change(self, move: Move) -> Change:
        return Change(self.position, *take_turn(self.position, move, self.rules), self.rules)


def identity(puzzle: Puzzle) -> str:
    # Imported here, as it takes megabytes and the window never makes a puzzle.
    from hashlib import blake2s

    parts = puzzle.kind, puzzle.rules.key, one_line(puzzle.position)
    return blake2s(" ".join(parts).encode(), digest_size=8).hexdigest()


def one_line(position: Position) -> str:
    return "/".join(write_board(position).splitlines())


def turns_of(position: Position, moves: Iterable[Move], rules: Rules) -> tuple[Turn, ...]:
    """A player's moves, each with its safe autoplay. Raises IllegalMoveError."""
    turns = []
    for move in moves:
        turn, position = take_turn(position, move, rules)
        turns.append(turn)
    return tuple(turns)


def write_puzzle(puzzle: Puzzle) -> str:
    """Only the key of the rules is kept, so groups must move in the standard way."""
    position, words = puzzle.position, []
    for turn in puzzle.win:
        words.append(write_move(position, turn.move))
        position = take_turn(position, turn.move, puzzle.rules)[1]
    fields = {
        "version": VERSION,
        "id": puzzle.id,
        "kind": puzzle.kind,
        "theme": puzzle.theme,
        "rating": puzzle.rating,
        "rules": puzzle.rules.key,
        "deal": puzzle.deal,
        "cursor": puzzle.cursor,
        "board": one_line(puzzle.position),
        "win": " ".join(words),
        "length": puzzle.length,
        "goal": puzzle.goal and puzzle.goal.text,
        "choices": " ".join(write_move(puzzle.position, move) for move in puzzle.choices),
        "trap": puzzle.trap and write_move(puzzle.position, puzzle.trap),
    }
    return json.dumps({k: v for k, v in fields.items() if v or v == 0}, separators=(",", ":"))


def read_puzzle(text: str) -> Puzzle:
    """Undo `write_puzzle`. Raises ValueError, also if the proof does not win."""
    try:
        return _from_fields(json.loads(text))
    except (LookupError, TypeError, AttributeError, RecursionError, OverflowError) as error:
        raise ValueError("it is not a puzzle") from error


def _from_fields(fields: dict[str, Any]) -> Puzzle:
    if fields["version"] not in (1, VERSION):
        raise ValueError("the puzzle is from another version")
    rules = Rules.from_key(fields["rules"])
    start = position = read_board(fields["board"].replace("/", "\n"), rules)
    win = []
    for word in fields["win"].split():
        turn, position = take_turn(position, read_move(position, word, rules), rules)
        win.append(turn)
    choices = tuple(read_move(start, word, rules) for word in fields.get("choices", "").split())
    for move in choices:
        play(start, move, rules)
    puzzle = Puzzle(
        PuzzleKind(fields["kind"]),
        rules,
        start,
        tuple(win),
        int(fields["length"]),
        str(fields["theme"]) if "theme" in fields else None,
        read_goal(fields["goal"], rules) if "goal" in fields else None,
        choices,
        read_move(start, fields["trap"], rules) if "trap" in fields else None,
        int(fields["rating"]),
        int(fields["deal"]) if "deal" in fields else None,
        int(fields["cursor"]),
        str(fields["id"]),
    )
    if not (position.is_won and _holds_together(puzzle)):
        raise ValueError("the puzzle's parts do not fit together")
    return puzzle


def _holds_together(puzzle: Puzzle) -> bool:
    if not (1 <= puzzle.length <= len(puzzle.win) and 0 <= puzzle.rating <= 4000):
        return False
    if puzzle.kind is PuzzleKind.GOAL:
        return not puzzle.choices and isinstance(puzzle.goal, EmptyCells | EmptyColumn | FreeCard)
    if puzzle.goal:
        return False
    if puzzle.kind is PuzzleKind.TRAP:
        shown = puzzle.choices
        return len(shown) in (2, 3) and puzzle.trap in shown and puzzle.win[0].move in shown
    return not puzzle.choices


def disguised(puzzle: Puzzle, chooser: Random) -> Puzzle:
    """In other suits and columns, so that the idea is learnt and not the picture."""
    start, suits = puzzle.position, chooser.choice(_SWAPS)
    slots = chooser.sample(range(len(start.columns)), len(start.columns))

    def card(old: Card) -> Card:
        return Card(old.rank, suits[old.suit])

    def pile(old: Pile) -> Pile:
        if old.area is Area.FOUNDATION:
            return Pile.foundation(suits[old.slot])
        return Pile.column(slots[old.slot]) if old.area is Area.COLUMN else old

    def move(old: Move) -> Move:
        return Move(pile(old.source), pile(old.target), old.size)

    position = Position(
        tuple(tuple(map(card, start.columns[slots.index(at)])) for at in range(len(slots))),
        tuple(held and card(held) for held in start.cells),
        tuple(start.foundations[suits.index(suit)] for suit in Suit),
    )
    goal = puzzle.goal
    if isinstance(goal, EmptyColumn):
        goal = EmptyColumn(slots[goal.slot])
    elif isinstance(goal, FreeCard):
        goal = FreeCard(card(goal.card))
    return replace(
        puzzle,
        position=position,
        win=turns_of(position, (move(turn.move) for turn in puzzle.win), puzzle.rules),
        goal=goal,
        choices=tuple(sorted(map(move, puzzle.choices))),
        trap=puzzle.trap and move(puzzle.trap),
    )
