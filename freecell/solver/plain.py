"""The engine in plain Python: the fallback without a compiler, and the kernel's reference."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush, nsmallest
from itertools import pairwise
from time import perf_counter
from typing import NamedTuple

from freecell.rules import Rules, deal
from freecell.rules.cards import KING, Suit
from freecell.solver.packed import (
    FIRST_CELL,
    FIRST_HOME,
    LIMITS_PER_CELL,
    Board,
    FoundationMode,
    SearchResult,
    SearchTask,
    pack,
    pack_move,
)

_BYTES_PER_POSITION = 1000
_DEFAULT_SHORTENING_POSITIONS = 10_000
# Queues that take turns: a hasty one, and a wary one that gets the search out of blind alleys.
_MOVE_COSTS = (25, 55)
_CARD_COST, _BREAK_COST, _COVER_COST = 14, 65, 16
_CELL_COST, _COLUMN_COST, _RANK_COST = 85, 80, 2

Piles = tuple[bytes, ...]
"""The cards of every pile, by its packed number. Piles that the rules lack stay empty."""
Shift = tuple[int, int, int]
"""Source, target and size."""

_RIVALS = ((1, 2), (0, 3), (0, 3), (1, 2))
_IS_RED = tuple(suit.is_red for suit in Suit)


class _Node(NamedTuple):
    piles: Piles
    depth: int = 0
    moves: int = 0
    """More than the depth if group moves are to be taken apart."""
    step: Shift | None = None
    parent: "_Node | None" = None

    def path(self) -> list[Shift]:
        node, taken = self, []
        while node.parent and node.step:
            taken.append(node.step)
            node = node.parent
        return taken[::-1]


class _LimitReachedError(Exception):
    pass


def deal_board(number: int, rules: Rules) -> Board:
    return pack(deal(number, rules), rules)


def search(board: Board, task: SearchTask) -> SearchResult:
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
        return SearchResult(None, exhausted, None, run.positions)
    line, player_moves = _write_line(run.root.piles, run.win.path(), task)
    return SearchResult(line, False, player_moves, run.positions)


class _Search:
    def __init__(self, board: Board, task: SearchTask) -> None:
        self.task = task
        self.board = board
        self.deadline = perf_counter() + task.seconds
        self.most_positions = task.positions
        self.positions = 0
        self.root = _Node(_lay_out(board))
        self.win = self.root if _is_won(self.root.piles) else None

    def find_win(self) -> None:
        """Best first. It drops no position, so ending without a win proves that there is none."""
        seen = {_key(self.root.piles)}
        tried: set[int] = set()
        queues = [[(0, 0, self.root)] for _ in _MOVE_COSTS]
        while len(tried) < len(seen) and self.win is None:
            _, number, node = heappop(queues[len(tried) % len(queues)])
            if number in tried:
                continue
            for child in self._new_children(node, seen):
                cost = self._cost(child)
                for queue, move_cost in zip(queues, _MOVE_COSTS, strict=True):
                    heappush(queue, (cost + move_cost * child.depth, -len(seen), child))
            tried.add(number)

    def shorten(self) -> None:
        """Ever wider beams, until one is wide enough to drop nothing."""
        if self.task.is_open_ended:
            self.most_positions = self.positions + _DEFAULT_SHORTENING_POSITIONS
        self._widen_beams()
        if self.task.moves_per_extra_card:
            # A group may have reached a position first, and hidden a shorter way to it.
            one_card = bytes([1]) * len(self.task.group_limits)
            self.task = self.task._replace(group_limits=one_card, moves_per_extra_card=0)
            self._widen_beams()

    def _widen_beams(self) -> None:
        width = 2
        while self._beam_overflows(width):
            width *= 3

    def _beam_overflows(self, width: int) -> bool:
        seen = {_key(self.root.piles)}
        level, overflowed = [self.root], False
        while level and self.win:
            reached = [child for node in level for child in self._new_children(node, seen)]
            children = [child for child in reached if child.moves + 1 < self.win.moves]
            overflowed |= len(children) > width
            level = nsmallest(
                width, children, key=lambda node: self._cost(node) + max(_MOVE_COSTS) * node.moves
            )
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
        for step in _steps(node.piles, self.board, self.task):
            piles, _ = _take_turn(node.piles, step, self.task)
            if (name := _key(piles)) not in seen:
                seen.add(name)
                moves = 1 + (step[2] - 1) * self.task.moves_per_extra_card
                child = _Node(piles, node.depth + 1, node.moves + moves, step, node)
                if _is_won(piles) and (self.win is None or child.moves < self.win.moves):
                    self.win = child
                yield child

    def _cost(self, node: _Node) -> int:
        """How unpromising a position looks: the kernel's largest weights, rounded."""
        columns = [cards for cards in node.piles[:FIRST_CELL] if cards]
        cells = b"".join(node.piles[FIRST_CELL:FIRST_HOME])
        cost = sum(_column_cost(cards, self.task.by_suit) for cards in columns)
        cost += sum(_CELL_COST + _RANK_COST * (card // 4) for card in cells)
        for card in _next_home(node.piles):
            cost += _COVER_COST * sum(cards[::-1].index(card) for cards in columns if card in cards)
        return cost


@lru_cache(maxsize=4096)
def _column_cost(cards: bytes, by_suit: bool) -> int:
    breaks = sum(not _builds_on(card, below, by_suit) for below, card in pairwise(cards))
    bottom = _COLUMN_COST + 2 * _RANK_COST * (KING - cards[0] // 4)
    return bottom + _CARD_COST * len(cards) + _BREAK_COST * breaks


def _lay_out(board: Board) -> Piles:
    cells = [bytes([card] if card else []) for card in board.cells]
    cells += [b""] * (FIRST_HOME - FIRST_CELL - len(cells))
    in_play = b"".join([*board.columns, *cells])
    suits = (range(4 + suit, 4 * KING + 4, 4) for suit in Suit)
    homes = (bytes(card for card in suit if card not in in_play) for suit in suits)
    return (*board.columns, *[b""] * (FIRST_CELL - len(board.columns)), *cells, *homes)


def _key(piles: Piles) -> bytes:
    """Equal for positions that differ only in the order of columns or cells."""
    cells = b"".join(sorted(piles[FIRST_CELL:FIRST_HOME]))
    return b"\0".join([*sorted(piles[:FIRST_CELL]), cells])


def _is_won(piles: Piles) -> bool:
    return not any(piles[:FIRST_HOME])


def _builds_on(card: int, below: int, by_suit: bool) -> bool:
    if by_suit:
        return card + 4 == below
    return card // 4 + 1 == below // 4 and _IS_RED[card % 4] != _IS_RED[below % 4]


@lru_cache(maxsize=4096)
def _run_length(cards: bytes, by_suit: bool) -> int:
    length = 1
    while length < len(cards) and _builds_on(cards[-length], cards[-length - 1], by_suit):
        length += 1
    return length


def _next_home(piles: Piles) -> list[int]:
    """The card that each foundation takes next."""
    return [4 * len(home) + 4 + suit for suit, home in enumerate(piles[FIRST_HOME:])]


def _is_safe(piles: Piles, card: int, task: SearchTask) -> bool:
    if task.by_suit:
        return True
    rank, suit = divmod(card, 4)
    rivals = min(len(piles[FIRST_HOME + rival]) for rival in _RIVALS[suit])
    if task.homes is FoundationMode.TAKE_BACK:
        return rivals >= rank - 2 and len(piles[FIRST_HOME + 3 - suit]) >= rank - 3
    return rank <= 2 or rivals >= rank - 1


def _steps(piles: Piles, board: Board, task: SearchTask) -> Iterator[Shift]:
    """Every legal move, using only the first empty cell and the first empty column."""
    cells = [pile for pile in range(FIRST_CELL, FIRST_CELL + len(board.cells)) if not piles[pile]]
    spaces = [pile for pile in range(len(board.columns)) if not piles[pile]]
    tops = [(pile, cards[-1]) for pile, cards in enumerate(piles[:FIRST_CELL]) if cards]
    room, wanted = LIMITS_PER_CELL * len(cells) + len(spaces), _next_home(piles)
    sources = piles[:FIRST_HOME] if task.homes is FoundationMode.LOCKED else piles
    for source, cards in enumerate(sources):
        if not cards:
            continue
        card, run = cards[-1], _run_length(cards, task.by_suit)
        if card in wanted:
            yield source, FIRST_HOME + card % 4, 1
        for target, top in tops:
            size = top // 4 - card // 4
            fits = 0 < size <= run and _builds_on(cards[-size], top, task.by_suit)
            if fits and size <= task.group_limits[room]:
                yield source, target, size
        for size in range(1, min(run, task.group_limits[room - 1]) + 1) if spaces else ():
            if not task.kings_only or cards[-size] // 4 == KING:
                yield source, spaces[0], size
        if cells and not FIRST_CELL <= source < FIRST_HOME:
            yield source, cells[0], 1


def _shift(piles: Piles, step: Shift) -> Piles:
    source, target, size = step
    moved = list(piles)
    moved[target] += piles[source][-size:]
    moved[source] = piles[source][:-size]
    return tuple(moved)


def _take_turn(piles: Piles, step: Shift, task: SearchTask) -> tuple[Piles, list[Shift]]:
    """The piles after a move and the safe cards that follow it, and all those moves."""
    leave = (
        piles[step[0]][-1]
        if task.homes is FoundationMode.AS_PLAYED and step[0] >= FIRST_HOME
        else 0
    )
    piles, made = _shift(piles, step), [step]
    while True:
        wanted = _next_home(piles)
        ready = [
            (cards[-1], source)
            for source, cards in enumerate(piles[:FIRST_HOME])
            if cards and cards[-1] in wanted and cards[-1] != leave
            if _is_safe(piles, cards[-1], task)
        ]
        if not ready:
            return piles, made
        card, source = min(ready)
        made.append((source, FIRST_HOME + card % 4, 1))
        piles = _shift(piles, made[-1])


def _write_line(piles: Piles, chosen: list[Shift], task: SearchTask) -> tuple[list[int], int]:
    """The packed moves, automatic ones too, and how many of them a player has to make."""
    line: list[int] = []
    player_moves, locked = 0, task._replace(homes=FoundationMode.LOCKED)
    for choice in chosen:
        for step in _take_turn(piles, choice, task)[1]:
            source, target, _ = step
            automatic = target >= FIRST_HOME and _is_safe(piles, piles[source][-1], locked)
            player_moves += not (line and automatic)
            line.append(pack_move(*step, to_empty_column=target < FIRST_CELL and not piles[target]))
            piles = _shift(piles, step)
    return line, player_moves
