"""The engine in plain Python: the fallback without a compiler, and the kernel's reference."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush, nsmallest
from math import inf
from time import perf_counter
from typing import NamedTuple

from freecell.rules import STANDARD, deal
from freecell.solver import plain_moves
from freecell.solver.packed import FIRST_CELL, FIRST_HOME, Board, Outcome, Task, pack
from freecell.solver.plain_moves import Piles, Step, builds_on, is_won, key

_BYTES_PER_POSITION = 800
_DEFAULT_SHORTENING_POSITIONS = 10_000
_MOVE_COST, _CELL_COST, _COLUMN_COST = 4, 7, 6


class _Node(NamedTuple):
    piles: Piles
    depth: int = 0
    step: Step | None = None
    parent: "_Node | None" = None

    def path(self) -> list[Step]:
        node, steps = self, []
        while node.parent and node.step:
            steps.append(node.step)
            node = node.parent
        return steps[::-1]


class _LimitReachedError(Exception):
    pass


def deal_columns(number: int) -> tuple[bytes, ...]:
    return pack(deal(number), STANDARD).columns


def search(board: Board, task: Task) -> Outcome:
    run = _Search(board, task)
    exhausted = False
    try:
        run.find_win()
        exhausted = run.win is None
        if task.shortest:
            run.shorten()
    except _LimitReachedError:
        pass
    if run.win is None:
        return Outcome(None, exhausted, None, run.positions)
    line, player_moves = plain_moves.write_line(run.root.piles, run.win.path(), task.homes)
    return Outcome(line, False, player_moves, run.positions)


class _Search:
    def __init__(self, board: Board, task: Task) -> None:
        self.task = task
        self.cell_count = len(board.cells)
        self.deadline = perf_counter() + task.seconds
        self.most_positions = task.positions
        self.positions = 0
        self.root = _Node(plain_moves.lay_out(board))
        self.win = self.root if is_won(self.root.piles) else None

    def find_win(self) -> None:
        """Best first. It drops no position, so ending without a win proves that there is none."""
        seen = {key(self.root.piles)}
        waiting = [(0, 0, self.root)]
        while waiting and self.win is None:
            for child in self._new_children(heappop(waiting)[-1], seen):
                heappush(waiting, (_cost(child), -len(seen), child))

    def shorten(self) -> None:
        """Ever wider beams, until one is wide enough to drop nothing."""
        if self.task.is_open_ended:
            self.most_positions = self.positions + _DEFAULT_SHORTENING_POSITIONS
        width = 2
        while self._beam_overflows(width):
            width *= 3

    def _beam_overflows(self, width: int) -> bool:
        seen = {key(self.root.piles)}
        level, overflowed = [self.root], False
        while level and self.win and level[0].depth + 1 < self.win.depth:
            children = [child for node in level for child in self._new_children(node, seen)]
            overflowed |= len(children) > width
            level = nsmallest(width, children, key=_cost)
        return overflowed

    def _new_children(self, node: _Node, seen: set[bytes]) -> Iterator[_Node]:
        if (
            self.positions >= self.most_positions
            or len(seen) * _BYTES_PER_POSITION > self.task.memory
            or perf_counter() >= self.deadline
            or self.task.cancelled[0]
        ):
            raise _LimitReachedError
        self.positions += 1
        for step in plain_moves.steps(node.piles, self.cell_count, self.task):
            piles, _ = plain_moves.take_turn(node.piles, step, self.task.homes)
            if (name := key(piles)) not in seen:
                seen.add(name)
                child = _Node(piles, node.depth + 1, step, node)
                if is_won(piles):
                    self.win = child
                yield child


def _cost(node: _Node) -> int:
    used_cells = sum(map(len, node.piles[FIRST_CELL:FIRST_HOME]))
    columns = sum(map(_column_cost, node.piles[:FIRST_CELL]))
    return _MOVE_COST * node.depth + _CELL_COST * used_cells + columns


@lru_cache(maxsize=4096)
def _column_cost(cards: bytes) -> int:
    """A card costs more if it buries a lower one, and most if it is also out of sequence."""
    cost, lowest, below = _COLUMN_COST * bool(cards), inf, 0
    for card in cards:
        cost += 2
        if card // 4 > lowest:
            cost += 2 if builds_on(card, below) else 10
        lowest, below = min(lowest, card // 4), card
    return cost
