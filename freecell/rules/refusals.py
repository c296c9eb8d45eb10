"""Why a move is not allowed, in the words that the table and the command line both use."""

from dataclasses import dataclass

from freecell.rules.cards import ACE, Card, rank_name
from freecell.rules.moves import Move, Pile
from freecell.rules.wording import capitalised, counted


class Refusal:
    """A reason; `str()` gives the sentence."""


@dataclass(frozen=True)
class NoSuchPile(Refusal):
    pile: Pile

    def __str__(self) -> str:
        return f"This game has no {self.pile.area} {self.pile.slot + 1}"


@dataclass(frozen=True)
class NotEnoughCards(Refusal):
    pile: Pile
    held: int

    def __str__(self) -> str:
        name = capitalised(self.pile.name)
        return f"{name} has only {counted(self.held, 'card')}" if self.held else f"{name} is empty"


@dataclass(frozen=True)
class GoesNowhere(Refusal):
    def __str__(self) -> str:
        return "A move must take a card to another pile"


@dataclass(frozen=True)
class NotARun(Refusal):
    def __str__(self) -> str:
        return "Cards move together only when they run down in alternating colours"


@dataclass(frozen=True)
class FoundationsLocked(Refusal):
    def __str__(self) -> str:
        return "Cards stay on the foundations: take-back is off"


@dataclass(frozen=True)
class OneCardOnly(Refusal):
    def __str__(self) -> str:
        return "Only one card at a time can move there"


@dataclass(frozen=True)
class CellTaken(Refusal):
    def __str__(self) -> str:
        return "That free cell is taken"


@dataclass(frozen=True)
class WrongFoundation(Refusal):
    card: Card

    def __str__(self) -> str:
        return f"The {self.card.name} belongs on {Pile.foundation(self.card.suit).name}"


@dataclass(frozen=True)
class FoundationNeeds(Refusal):
    needed: Card

    def __str__(self) -> str:
        return f"The foundation needs the {self.needed.name} first"


@dataclass(frozen=True)
class DoesNotBuild(Refusal):
    card: Card
    below: Card

    def __str__(self) -> str:
        if self.below.rank == ACE:
            return "Nothing can go on an ace"
        colour = "black" if self.below.is_red else "red"
        return f"Only a {colour} {rank_name(self.below.rank - 1)} can go on the {self.below.name}"


@dataclass(frozen=True)
class KingsOnly(Refusal):
    def __str__(self) -> str:
        return "Only a king can go in an empty column"


@dataclass(frozen=True)
class TooManyCards(Refusal):
    """`empty_cells` and `empty_columns` are None where the rules do not count them."""

    wanted: int
    limit: int
    empty_cells: int | None = None
    empty_columns: int | None = None

    def __str__(self) -> str:
        if self.empty_cells is None:
            return "Only 1 card can move: group moves are off"
        space = counted(self.empty_cells, "free cell")
        if self.empty_columns is not None:
            space += ", " + counted(self.empty_columns, "empty column")
        return f"Only {counted(self.limit, 'card')} can move: {space}"


class IllegalMoveError(ValueError):
    """A move that the rules refuse."""

    def __init__(self, move: Move, reason: Refusal) -> None:
        super().__init__(move, reason)
        self.move = move
        self.reason = reason

    def __str__(self) -> str:
        return str(self.reason)
