"""Positions, rules and moves as the small numbers that both engines work with.

A card is 4 × rank + suit, and 0 is no card. Piles 0 to 9 are the columns, 10 to 17 the free
cells and 18 to 21 the foundations. A move is source | target << 5 | size << 10, plus
TO_EMPTY_COLUMN where that applies.
"""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from math import inf
from typing import NamedTuple

from freecell.rules import DECK, Area, Move, Pile, Position, Rules, Suit
from freecell.rules.cards import KING
from freecell.rules.moves import FOUNDATIONS, column_piles
from freecell.rules.variant import MAX_CELLS, MAX_COLUMNS

FIRST_CELL = MAX_COLUMNS
FIRST_HOME = FIRST_CELL + MAX_CELLS
LIMITS_PER_CELL = MAX_COLUMNS + 1
TO_EMPTY_COLUMN = 1 << 14
UNLIMITED = 2**62

_PILES = (*column_piles(MAX_COLUMNS), *map(Pile.cell, range(MAX_CELLS)), *FOUNDATIONS)
_NUMBERS = {card: 4 * card.rank + card.suit for card in DECK}
_CARDS = {number: card for card, number in _NUMBERS.items()}
_PILE_NUMBERS = {pile: number for number, pile in enumerate(_PILES)}


class Board(NamedTuple):
    """The cards in play. All others are on the foundations."""

    columns: tuple[bytes, ...]
    cells: bytes


class FoundationMode(IntEnum):
    """How a search treats the foundations."""

    LOCKED = 0
    """Safe autoplay follows each move, and nothing comes back."""
    TAKE_BACK = 1
    """Cards come back, and only those that can never be wanted go home unasked."""
    AS_PLAYED = 2
    """Cards come back, and safe autoplay runs as in the game. This proves no loss."""


class SearchTask(NamedTuple):
    """Everything about a search but its position."""

    group_limits: bytes
    """Indexed by LIMITS_PER_CELL × empty cells + empty columns other than the destination."""
    moves_per_extra_card: int
    """What each card of a group beyond the first adds to the length of a line."""
    kings_only: bool
    by_suit: bool
    homes: FoundationMode
    shortest: bool
    seconds: float
    positions: int
    memory: int
    """In bytes."""
    cancelled: bytearray

    @property
    def is_open_ended(self) -> bool:
        return self.seconds == inf and self.positions == UNLIMITED


class SearchResult(NamedTuple):
    line: list[int] | None
    exhausted: bool
    """There is no line, and every reachable position was tried."""
    player_moves: int | None
    positions: int


@cache
def group_limits(rules: Rules) -> bytes:
    return bytes(
        min(KING, rules.group_limit(cells, columns))
        for cells in range(MAX_CELLS + 1)
        for columns in range(LIMITS_PER_CELL)
    )


def pack_move(source: int, target: int, size: int, *, to_empty_column: bool) -> int:
    return source | target << 5 | size << 10 | TO_EMPTY_COLUMN * to_empty_column


@cache
def unpack_move(code: int) -> Move:
    return Move(_PILES[code & 31], _PILES[code >> 5 & 31], code >> 10 & 15)


def pack_line(position: Position, moves: Iterable[Move]) -> list[int]:
    line = []
    for move in moves:
        source, target = _PILE_NUMBERS[move.source], _PILE_NUMBERS[move.target]
        empty = move.target.area is Area.COLUMN and not position.cards(move.target)
        line.append(pack_move(source, target, move.size, to_empty_column=empty))
        position = position.after(move)
    return line


def unpack(board: Board) -> Position:
    in_play = Counter(card % 4 for card in b"".join([*board.columns, board.cells]) if card)
    return Position(
        tuple(tuple(map(_CARDS.__getitem__, column)) for column in board.columns),
        tuple(map(_CARDS.get, board.cells)),
        tuple(KING - in_play[suit] for suit in Suit),
    )


def pack(position: Position, rules: Rules) -> Board:
    """Raises ValueError unless the position is one whole deck on the table of these rules."""
    _check_piles(position, rules)
    _check_cards(position)
    return Board(
        tuple(bytes(map(_NUMBERS.__getitem__, column)) for column in position.columns),
        bytes(0 if card is None else _NUMBERS[card] for card in position.cells),
    )


def _check_piles(position: Position, rules: Rules) -> None:
    if len(position.columns) != rules.columns:
        raise ValueError(f"a position has {rules.columns} columns, not {len(position.columns)}")
    if len(position.cells) != rules.cells:
        raise ValueError(
            f"the position has {len(position.cells)} free cells, but the rules have {rules.cells}"
        )
    homes = position.foundations
    if len(homes) != len(FOUNDATIONS) or not all(0 <= rank <= KING for rank in homes):
        raise ValueError(f"the foundations must be four ranks from 0 to {KING}, not {homes}")


def _check_cards(position: Position) -> None:
    cards = [card for card in position.cells if card is not None]
    for pile in (*position.column_piles, *FOUNDATIONS):
        cards += position.cards(pile)
    if len(cards) == len(DECK) and _NUMBERS.keys() == set(cards):
        return
    counts = Counter(cards)
    faults = [f"the {card.name} is there more than once" for card in DECK if counts[card] > 1]
    faults += [f"the {card.name} is missing" for card in DECK if not counts[card]]
    raise ValueError(faults[0] if faults else "the position holds something that is not a card")
