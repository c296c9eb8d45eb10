"""Things worth achieving on the table, as values that can be tested, shown and stored.

Sending a card home never undoes a goal, so autoplay cannot take one away.

>>> goal = read_goal("free-card AC")
>>> goal.sentence, goal.text
('Free the ace of clubs.', 'free-card AC')
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar

from freecell.languages.wording import phrase, tr, trn
from freecell.rules import STANDARD, Card, Pile, Position, Rules, Suit
from freecell.rules.cards import ACE, rank_name
from freecell.rules.moves import FOUNDATIONS

_SUIT_HOME = {
    Suit.CLUBS: phrase("Send the clubs home up to the {rank}."),
    Suit.DIAMONDS: phrase("Send the diamonds home up to the {rank}."),
    Suit.HEARTS: phrase("Send the hearts home up to the {rank}."),
    Suit.SPADES: phrase("Send the spades home up to the {rank}."),
}


class Goal(ABC):
    id: ClassVar[str]
    """Names the kind of goal. It is stored, so it never changes."""

    @property
    @abstractmethod
    def sentence(self) -> str: ...

    @abstractmethod
    def is_reached(self, position: Position) -> bool: ...

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards to highlight."""
        return ()

    @property
    def piles(self) -> tuple[Pile, ...]:
        """The piles to highlight."""
        return ()

    @property
    def text(self) -> str:
        """The form that `read_goal` reads."""
        return " ".join([self.id, *map(str, self._terms())])

    def _terms(self) -> tuple[object, ...]:
        return self.cards


@dataclass(frozen=True)
class EmptyColumn(Goal):
    id = "empty-column"
    slot: int

    @property
    def sentence(self) -> str:
        return tr("Empty {pile}.", pile=Pile.column(self.slot))

    def is_reached(self, position: Position) -> bool:
        return not position.columns[self.slot]

    @property
    def piles(self) -> tuple[Pile, ...]:
        return (Pile.column(self.slot),)

    def _terms(self) -> tuple[object, ...]:
        return (self.slot + 1,)


@dataclass(frozen=True)
class EmptyCells(Goal):
    """At least `count` of the game's `cells` free cells are empty."""

    id = "empty-cells"
    count: int
    cells: int

    @property
    def sentence(self) -> str:
        if self.count == self.cells:
            return trn("Get your free cell back.", "Get your free cells back.", self.count)
        return trn("Get a free cell back.", "Get back to {count} empty free cells.", self.count)

    def is_reached(self, position: Position) -> bool:
        return position.empty_cells >= self.count

    @property
    def piles(self) -> tuple[Pile, ...]:
        return tuple(map(Pile.cell, range(self.cells)))

    def _terms(self) -> tuple[object, ...]:
        return (self.count,)


@dataclass(frozen=True)
class _CardGoal(Goal):
    card: Card

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.card,)


class FreeCard(_CardGoal):
    """No card covers this one."""

    id = "free-card"

    @property
    def sentence(self) -> str:
        return tr("Free the {card}.", card=self.card)

    def is_reached(self, position: Position) -> bool:
        return not covering(position, self.card)


class StartColumn(_CardGoal):
    """The card is the first of a column, or is home."""

    id = "start-column"

    @property
    def sentence(self) -> str:
        return tr("Give the {card} a column of its own.", card=self.card)

    def is_reached(self, position: Position) -> bool:
        firsts = (column[0] for column in position.columns if column)
        return self.card in firsts or is_home(position, self.card)


@dataclass(frozen=True)
class Build(Goal):
    """The card lies on `onto`, or is home."""

    id = "build"
    card: Card
    onto: Card

    @property
    def sentence(self) -> str:
        return tr("Build the {card} on the {onto}.", card=self.card, onto=self.onto)

    def is_reached(self, position: Position) -> bool:
        return beneath(position, self.card) == self.onto or is_home(position, self.card)

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.card, self.onto)


@dataclass(frozen=True)
class SendHome(Goal):
    id = "send-home"
    wanted: tuple[Card, ...]

    @property
    def sentence(self) -> str:
        highest, count = max(self.wanted), len(self.wanted)
        if count == 1:
            return tr("Send the {card} home.", card=highest)
        if all(card.suit == highest.suit for card in self.wanted):
            return tr(_SUIT_HOME[highest.suit], rank=rank_name(highest.rank))
        if highest.rank == ACE:
            return tr("Send the aces home.")
        return trn("Send {count} card home.", "Send {count} cards home.", count)

    def is_reached(self, position: Position) -> bool:
        return all(is_home(position, card) for card in self.wanted)

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.wanted

    @property
    def piles(self) -> tuple[Pile, ...]:
        return tuple(sorted({Pile.foundation(card.suit) for card in self.wanted}))


@dataclass(frozen=True)
class Win(Goal):
    id = "win"

    @property
    def sentence(self) -> str:
        return tr("Finish the game.")

    def is_reached(self, position: Position) -> bool:
        return position.is_won

    @property
    def piles(self) -> tuple[Pile, ...]:
        return FOUNDATIONS


_CARD_GOALS = {kind.id: kind for kind in (FreeCard, StartColumn)}


def read_goal(text: str, rules: Rules = STANDARD) -> Goal:
    """Undo `Goal.text`. Raises ValueError for what is not a goal under these rules."""
    match text.split():
        case [EmptyColumn.id, number] if number in map(str, range(1, rules.columns + 1)):
            return EmptyColumn(int(number) - 1)
        case [EmptyCells.id, count] if count in map(str, range(1, rules.cells + 1)):
            return EmptyCells(int(count), rules.cells)
        case [kind, card] if kind in _CARD_GOALS:
            return _CARD_GOALS[kind](Card.parse(card))
        case [Build.id, card, onto] if rules.builds_on(Card.parse(card), Card.parse(onto)):
            return Build(Card.parse(card), Card.parse(onto))
        case [SendHome.id, *cards] if cards:
            return SendHome(tuple(map(Card.parse, cards)))
        case [Win.id]:
            return Win()
    raise ValueError(f"{text[:60]!r} is not a goal of this game")


def is_home(position: Position, card: Card) -> bool:
    return position.foundations[card.suit] >= card.rank


def covering(position: Position, card: Card) -> tuple[Card, ...]:
    """The cards that lie over this one in its column."""
    for column in position.columns:
        if card in column:
            return column[column.index(card) + 1 :]
    return ()


def beneath(position: Position, card: Card) -> Card | None:
    """The card that this one lies on in its column."""
    for column in position.columns:
        if card in column:
            return next((below for below, above in pairwise(column) if above == card), None)
    return None
