"""What a person could see by thinking a few turns ahead, and the quick searches of mining."""

from collections import Counter
from collections.abc import Iterator

from freecell.coach.goals import Goal
from freecell.coach.plans import Planner
from freecell.coach.questions import run_now
from freecell.coach.reasons import Change
from freecell.rules import (
    Area,
    IllegalMoveError,
    Pile,
    Position,
    Rules,
    Turn,
    legal_moves,
    take_turn,
)
from freecell.rules.autoplay import split_into_turns
from freecell.rules.position import shape
from freecell.solver import Limit, Verdict, solve
from freecell.solver.playouts import CASUAL, play_out
from freecell.training.puzzles import turns_of

Path = tuple[Change, ...]

GOOD_CHANCES = 0.6
"""What an answer must leave the simulated player."""

_PLAIN_LOSS = Limit(positions=400, megabytes=8)
_SHORTENING = Limit(positions=4000, megabytes=8)
_IMPULSES = 24


class Lookahead:
    """It remembers every position that it meets, so keep one only for one game or puzzle."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._changes: dict[Position, list[Change]] = {}

    def changes(self, position: Position) -> list[Change]:
        """Every turn, but for those that differ only in which free cell they use."""
        if (known := self._changes.get(position)) is None:
            cell = Pile.cell(position.cells.index(None)) if position.empty_cells else None
            known = self._changes[position] = [
                Change(position, *take_turn(position, move, self.rules), self.rules)
                for move in legal_moves(position, self.rules)
                if move.target.area is not Area.CELL
                or (move.target == cell and move.source.area is not Area.CELL)
            ]
        return known

    def distinct_changes(self, position: Position) -> list[Change]:
        """One for each other position, whatever the order of its columns."""
        by_shape = {shape(change.after): change for change in reversed(self.changes(position))}
        by_shape.pop(shape(position), None)
        return list(by_shape.values())[::-1]

    def levels(self, start: Position, most_positions: int) -> Iterator[list[Path]]:
        """A shortest path to each position one turn further on. A level is whole or left out."""
        seen, level = {_place(start)}, [Path()]
        while level:
            before, level = level, []
            for path in before:
                for change in self.changes(path[-1].after if path else start):
                    if (place := _place(change.after)) not in seen:
                        seen.add(place)
                        level.append((*path, change))
                if len(seen) > most_positions:
                    return
            yield level

    def extent(self, start: Position, most_positions: int) -> tuple[int, int] | None:
        """How many positions lie ahead, and the furthest in turns. None if there are too many."""
        count = 0
        for depth, level in enumerate(self.levels(start, most_positions)):
            if not level:
                return count, depth
            count += len(level)
        return None

    def misses(self, goal: Goal, start: Position, turns: int, most_positions: int) -> bool:
        """Whether it is proven that no line reaches the goal in this many turns."""
        if goal.is_reached(start) or not turns:
            return not goal.is_reached(start)
        for depth, level in enumerate(self.levels(start, most_positions), 1):
            if any(goal.is_reached(path[-1].after) for path in level):
                return False
            if depth == turns or not level:
                return True
        return False


def _place(position: Position) -> object:
    # A goal may name a column, so only the cells lose their order.
    return position.columns, frozenset(position.cells)


class QuickSearch(Lookahead):
    """It needs the kernel."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.planner = Planner(rules)
        self._impulses: dict[Position, Counter[object]] = {}

    def is_plainly_lost(self, position: Position) -> bool:
        return solve(position, self.rules, _PLAIN_LOSS).verdict is Verdict.UNWINNABLE

    def chances(self, position: Position) -> float:
        return run_now(self.planner.chances.estimate(position)) or 0.0

    def glance(self, position: Position) -> float:
        return run_now(self.planner.chances.glance(position)) or 0.0

    def has_good_chances(self, position: Position) -> bool:
        is_near = self.glance(position) >= GOOD_CHANCES - 0.1
        return is_near and self.chances(position) >= GOOD_CHANCES

    def win(self, position: Position) -> tuple[Turn, ...] | None:
        """A short one that a player with safe autoplay can follow."""
        moves = solve(position, self.rules, _SHORTENING, shortest=True).moves
        if moves is None:
            return None
        turns = tuple(split_into_turns(position, moves, self.rules))
        try:
            followed = turns_of(position, (turn.move for turn in turns), self.rules)
        except IllegalMoveError:
            return None
        return turns if followed == turns else None

    def appeal(self, position: Position, after: Position) -> float:
        """How often a player who does not think ahead makes the move between these two."""
        if position not in self._impulses:
            games = (play_out(position, self.rules, CASUAL, seed) for seed in range(_IMPULSES))
            firsts = Counter(game.moves[0] for game in games if game.moves)
            self._impulses[position] = counts = Counter[object]()
            for move, count in firsts.items():
                counts[shape(take_turn(position, move, self.rules)[1])] += count
        return self._impulses[position][shape(after)] / _IMPULSES


def room(position: Position) -> int:
    return position.empty_cells + position.empty_columns
