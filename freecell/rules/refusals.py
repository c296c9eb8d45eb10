"""Why a move is not allowed, in the words that the table and the command line both use."""

from dataclasses import dataclass

from freecell.languages.wording import tr, trn
from freecell.rules.cards import ACE, Card, rank_name
from freecell.rules.moves import Area, Move, Pile


class Refusal:
    """A reason; `str()` gives the sentence.

    These methods are written once, since dataclasses that each made their own slowed the start.
    """

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __repr__(self) -> str:
        details = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({details})"


@dataclass(eq=False, repr=False)
class NoSuchPile(Refusal):
    pile: Pile

    def __str__(self) -> str:
        number = self.pile.slot + 1
        if self.pile.area is Area.COLUMN:
            return tr("This variant has no column {number:d}", number=number)
        if self.pile.area is Area.CELL:
            return tr("This variant has no cell {number:d}", number=number)
        return tr("This variant has no foundation {number:d}", number=number)


@dataclass(eq=False, repr=False)
class NotEnoughCards(Refusal):
    pile: Pile
    held: int

    def __str__(self) -> str:
        if not self.held:
            return tr("{pile:cap} is empty", pile=self.pile)
        return trn(
            "{pile:cap} has only {count} card",
            "{pile:cap} has only {count} cards",
            self.held,
            pile=self.pile,
        )


class GoesNowhere(Refusal):
    def __str__(self) -> str:
        return tr("A move must take a card to another pile")


@dataclass(eq=False, repr=False)
class NotARun(Refusal):
    by_suit: bool = False

    def __str__(self) -> str:
        if self.by_suit:
            return tr("Cards move together only when they run down in one suit")
        return tr("Cards move together only when they run down in alternating colours")


class FoundationsLocked(Refusal):
    def __str__(self) -> str:
        return tr("Cards stay on the foundations: take-back is off")


class OneCardOnly(Refusal):
    def __str__(self) -> str:
        return tr("Only one card at a time can move there")


class CellTaken(Refusal):
    def __str__(self) -> str:
        return tr("That free cell is taken")


@dataclass(eq=False, repr=False)
class WrongFoundation(Refusal):
    card: Card

    def __str__(self) -> str:
        return tr(
            "The {card} belongs on {pile}", card=self.card, pile=Pile.foundation(self.card.suit)
        )


@dataclass(eq=False, repr=False)
class FoundationNeeds(Refusal):
    needed: Card

    def __str__(self) -> str:
        return tr("The foundation needs the {card} first", card=self.needed)


@dataclass(eq=False, repr=False)
class DoesNotBuild(Refusal):
    card: Card
    below: Card
    by_suit: bool = False

    def __str__(self) -> str:
        if self.below.rank == ACE:
            return tr("Nothing can go on an ace")
        if self.by_suit:
            fitting = Card(self.below.rank - 1, self.below.suit)
            return tr("Only the {fitting} can go on the {card}", fitting=fitting, card=self.below)
        rank = rank_name(self.below.rank - 1)
        if self.below.is_red:
            return tr("Only a black {rank} can go on the {card}", rank=rank, card=self.below)
        return tr("Only a red {rank} can go on the {card}", rank=rank, card=self.below)


class KingsOnly(Refusal):
    def __str__(self) -> str:
        return tr("Only a king can go in an empty column")


@dataclass(eq=False, repr=False)
class TooManyCards(Refusal):
    """`empty_cells` and `empty_columns` are None where the rules do not count them."""

    wanted: int
    limit: int
    empty_cells: int | None = None
    empty_columns: int | None = None

    def __str__(self) -> str:
        if self.empty_cells is None:
            return tr("Only 1 card can move: group moves are off")
        room = [trn("{count} free cell", "{count} free cells", self.empty_cells)]
        if self.empty_columns is not None:
            room.append(trn("{count} empty column", "{count} empty columns", self.empty_columns))
        return trn(
            "Only {count} card can move: {room}",
            "Only {count} cards can move: {room}",
            self.limit,
            room=", ".join(room),
        )


class IllegalMoveError(ValueError):
    """A move that the rules refuse."""

    def __init__(self, move: Move, reason: Refusal) -> None:
        super().__init__(move, reason)
        self.move = move
        self.reason = reason

    def __str__(self) -> str:
        return str(self.reason)
