"""Lines of play: turns with their positions, and moves told by their cards."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from freecell.rules import Area, Card, Move, Pile, Position, Turn


class CardMove(NamedTuple):
    """A card, with all that lies on it, and where it goes. It holds for any order of the piles."""

    card: Card
    area: Area
    onto: Card | None = None

    def move_in(self, position: Position) -> Move:
        """For a position that has the shape of one in which it was legal."""
        source = next(pile for pile in position.piles if self.card in position.cards(pile))
        if self.area is Area.FOUNDATION:
            return Move(source, Pile.foundation(self.card.suit))
        piles = (pile for pile in position.piles if pile.area is self.area)
        size = position.cards(source)[::-1].index(self.card) + 1
        return Move(source, next(each for each in piles if position.top(each) == self.onto), size)


class Step(NamedTuple):
    """A turn, with the positions on both sides of it."""

    before: Position
    turn: Turn
    after: Position

    @property
    def card_move(self) -> CardMove:
        source, target, size = self.turn.move
        onto = self.before.top(target) if target.area is Area.COLUMN else None
        return CardMove(self.before.cards(source)[-size], target.area, onto)

    @property
    def left(self) -> tuple[Card, ...]:
        """What the move leaves in the column that it comes from."""
        source, _, size = self.turn.move
        return self.before.cards(source)[:-size] if source.area is Area.COLUMN else ()


Line = tuple[Step, ...]


def after_turn(position: Position, turn: Turn) -> Position:
    return reduce(Position.after, turn.moves, position)


def steps_along(position: Position, turns: Iterable[Turn]) -> Iterator[Step]:
    for turn in turns:
        step = Step(position, turn, after_turn(position, turn))
        yield step
        position = step.after


def singles(line: Line) -> Line:
    """A step for every move, the automatic ones too."""
    moves = (Turn(move) for step in line for move in step.turn.moves)
    return tuple(steps_along(line[0].before, moves)) if line else ()


def moves_in(position: Position, card_moves: Iterable[CardMove]) -> Iterator[Move]:
    for card_move in card_moves:
        yield (move := card_move.move_in(position))
        position = position.after(move)
