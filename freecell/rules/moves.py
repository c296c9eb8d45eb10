"""Piles and the moves between them."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from freecell.languages.wording import Noun
from freecell.rules.cards import Suit

CELL_LETTERS = "abcdefgk"
"""As in fc-solve, which keeps `h` for the foundations."""

MOST_MOVES = 10_000
"""In one line, with every automatic move counted. Real games take one or two hundred."""


class Area(StrEnum):
    COLUMN = "column"
    CELL = "cell"
    FOUNDATION = "foundation"


class Pile(NamedTuple):
    """A place for cards. Slots count from 0; a foundation's slot is its suit."""

    area: Area
    slot: int

    @classmethod
    def column(cls, slot: int) -> "Pile":
        return cls(Area.COLUMN, slot)

    @classmethod
    def cell(cls, slot: int) -> "Pile":
        return cls(Area.CELL, slot)

    @classmethod
    def foundation(cls, suit: Suit) -> "Pile":
        return cls(Area.FOUNDATION, int(suit))

    @property
    def name(self) -> str:
        """Always in English."""
        if self.area is Area.FOUNDATION:
            return f"the {Suit(self.slot).name.lower()} foundation"
        return self.noun.text.format_map(self.noun.values)

    @property
    def noun(self) -> Noun:
        if self.area is Area.COLUMN:
            return Noun("column {number}", {"number": self.slot + 1})
        if self.area is Area.CELL:
            letter = CELL_LETTERS[self.slot : self.slot + 1].upper() or self.slot + 1
            return Noun("free cell {letter}", {"letter": letter})
        return Noun("the {suit} foundation", {"suit": Suit(self.slot)})

    def __repr__(self) -> str:
        slot = f"Suit.{Suit(self.slot).name}" if self.area is Area.FOUNDATION else self.slot
        return f"Pile.{self.area}({slot})"


class Move(NamedTuple):
    """The top `size` cards of one pile going to another."""

    source: Pile
    target: Pile
    size: int = 1


class Turn(NamedTuple):
    """A player's move and the autoplay that followed it: what one undo takes back."""

    move: Move
    automatic: tuple[Move, ...] = ()

    @property
    def moves(self) -> tuple[Move, ...]:
        return (self.move, *self.automatic)


@cache
def column_piles(count: int) -> tuple[Pile, ...]:
    return tuple(map(Pile.column, range(count)))


FOUNDATIONS = tuple(Pile.foundation(suit) for suit in Suit)
