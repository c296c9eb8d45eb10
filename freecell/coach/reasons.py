"""A reason for a mark, and the plain questions about the table that reasons are made from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from freecell.coach.lines import after_turn
from freecell.rules import DECK, Area, Card, Move, Pile, Position, Rules, Turn
from freecell.rules.cards import KING


class Reason(NamedTuple):
    theme: str | None
    """A lasting id. None where no theme holds, and for praise and detours."""
    title: str
    text: str
    cards: tuple[Card, ...] = ()
    piles: tuple[Pile, ...] = ()
    is_after: bool = True
    """Whether to show the cards and piles in the position after the move, or the one before."""
    teaser: str = ""
    """Where the text gives the better move away, what to say while the player looks for it."""

    def veiled(self) -> "Reason":
        return self._replace(text=self.teaser, cards=(), piles=()) if self.teaser else self


class Change(NamedTuple):
    """A turn, with the table on both sides of it."""

    before: Position
    turn: Turn
    after: Position
    rules: Rules

    @property
    def move(self) -> Move:
        return self.turn.move

    @property
    def card(self) -> Card:
        """The one that the others, if any, are carried on."""
        return self.before.cards(self.move.source)[-self.move.size]

    @property
    def is_parked(self) -> bool:
        """The card took up a free cell, and is still there."""
        return self.card in self.after.cells and self.card not in self.before.cells

    @property
    def covered(self) -> tuple[Card, ...]:
        """The cards of the column that the move landed on, if it still covers them."""
        target = self.move.target
        if target.area is Area.COLUMN and self.card in self.after.cards(target):
            return self.before.cards(target)
        return ()


class Placement(NamedTuple):
    """A card that a line sends home, or to a column."""

    turn: int
    card: Card
    is_home: bool
    onto: Card | None


class Example(NamedTuple):
    """The better move, and what its line does with the cards."""

    change: Change
    placements: tuple[Placement, ...]

    @classmethod
    def from_line(cls, start: Position, line: Sequence[Turn], rules: Rules) -> "Example":
        position, placements = start, []
        for index, turn in enumerate(line):
            for move in turn.moves:
                if move.target.area is not Area.CELL:
                    card, onto = position.cards(move.source)[-move.size], position.top(move.target)
                    is_home = move.target.area is Area.FOUNDATION
                    placements.append(Placement(index, card, is_home, onto))
                position = position.after(move)
        return cls(Change(start, line[0], after_turn(start, line[0]), rules), tuple(placements))


def parked_cards(position: Position) -> tuple[Card, ...]:
    return tuple(card for card in position.cells if card)


def depth(position: Position, card: Card) -> int | None:
    """How many cards cover it; None if it is in no column."""
    return next((cards[::-1].index(card) for cards in position.columns if card in cards), None)


def hosts(position: Position, card: Card, rules: Rules) -> list[tuple[int, Card]]:
    """The cards in the columns that it could be built on, with their depths, the nearest first."""
    depths = ((depth(position, host), host) for host in DECK if rules.builds_on(card, host))
    return sorted((covers, host) for covers, host in depths if covers is not None)


def open_host(position: Position, card: Card, rules: Rules) -> Card | None:
    return next((host for covers, host in hosts(position, card, rules) if covers == 0), None)


def has_way_out(position: Position, card: Card, rules: Rules) -> bool:
    """Whether the card, once uncovered, fits anywhere but in a free cell."""
    may_fill = position.empty_columns > 0 and (card.rank == KING or not rules.kings_only)
    return (
        may_fill or position.fits_foundation(card) or open_host(position, card, rules) is not None
    )


def runs(position: Position, rules: Rules) -> Iterator[tuple[Card, ...]]:
    """The cards in sequence on top of each column."""
    for pile in position.column_piles:
        if length := position.run_length(pile, rules):
            yield position.cards(pile)[-length:]


def loose_cards(position: Position, rules: Rules) -> list[Card]:
    """The cards that could move and want a place: those in cells, then the head of each run."""
    return [*parked_cards(position), *(run[0] for run in runs(position, rules))]


def is_wanted(position: Position, card: Card) -> bool:
    """It goes home next, and is low enough for the other suits to be waiting on it."""
    return position.fits_foundation(card) and card.rank <= min(position.foundations) + 2
