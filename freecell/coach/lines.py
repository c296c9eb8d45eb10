"""Lines of play told by their cards, so that their moves can be tried in another order."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from freecell.coach.goals import beneath, is_home
from freecell.coach.routes import after_turn
from freecell.rules import Area, Card, Move, Pile, Position, Rules, Turn, refusal, take_turn
from freecell.rules.cards import KING
from freecell.rules.position import shape


class CardMove(NamedTuple):
    """A card, with all that lies on it, and where it is to go."""

    card: Card
    area: Area
    onto: Card | None = None

    def move_in(self, position: Position, rules: Rules) -> Move | None:
        """The legal move that does it, if there is one."""
        target = self._target(position)
        if target is None:
            return None
        if self.card in position.cells:
            move = Move(Pile.cell(position.cells.index(self.card)), target)
        else:
            move = Move(Pile.foundation(self.card.suit), target, 0)
            for pile, column in zip(position.column_piles, position.columns, strict=True):
                if self.card in column:
                    move = Move(pile, target, len(column) - column.index(self.card))
                    break
        return None if not move.size or refusal(position, move, rules) else move

    def is_needless(self, position: Position) -> bool:
        if self.onto and beneath(position, self.card) == self.onto:
            return True
        if self.area is Area.CELL and self.card in position.cells:
            return True
        return is_home(position, self.card)

    def _target(self, position: Position) -> Pile | None:
        if self.area is Area.FOUNDATION:
            return Pile.foundation(self.card.suit) if position.fits_foundation(self.card) else None
        if self.area is Area.CELL:
            return Pile.cell(position.cells.index(None)) if position.empty_cells else None
        for slot, column in enumerate(position.columns):
            if (column[-1] if column else None) == self.onto:
                return Pile.column(slot)
        return None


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


def steps_along(position: Position, turns: Iterable[Turn]) -> Iterator[Step]:
    for turn in turns:
        step = Step(position, turn, after_turn(position, turn))
        yield step
        position = step.after


def moves_of(line: Iterable[Step]) -> list[Move]:
    return [move for step in line for move in step.turn.moves]


def try_card_move(position: Position, card_move: CardMove, rules: Rules) -> Step | None:
    """The move and the safe autoplay after it; None if it cannot be done, or changes nothing."""
    move = card_move.move_in(position, rules)
    if move is None:
        return None
    is_whole_pile = move.size == len(position.cards(move.source))
    if is_whole_pile and move.source.area is card_move.area and card_move.onto is None:
        return None
    return Step(position, *take_turn(position, move, rules))


def better_than_parking(position: Position, card_move: CardMove, rules: Rules) -> list[CardMove]:
    """Where else a card could go that is being put in a free cell or an empty column."""
    card, area, onto = card_move
    if onto or area is Area.FOUNDATION or (area is Area.COLUMN and card.rank == KING):
        return []
    others = [CardMove(card, Area.FOUNDATION), *builds(position, card, rules)]
    return [other for other in others if other.move_in(position, rules)]


def builds(position: Position, card: Card, rules: Rules) -> list[CardMove]:
    """A move for each uncovered card that this one could be built on."""
    tops = (column[-1] for column in position.columns if column)
    return [CardMove(card, Area.COLUMN, top) for top in tops if rules.builds_on(card, top)]


def rejoin(
    position: Position, card_moves: Sequence[CardMove], line: Line, rules: Rules
) -> Line | None:
    """Make the moves until they win or meet the winning line, and go on along that.

    The piles of the part that is taken over may differ from those before it: `Routes` mends that.
    """
    meetings = {shape(step.before): index for index, step in enumerate(line)}
    way: list[Step] = []
    for card_move in card_moves:
        if shape(position) in meetings:
            return (*way, *line[meetings[shape(position)] :])
        if card_move.is_needless(position):
            continue
        choices = [card_move, *builds(position, card_move.card, rules)]
        step = next(filter(None, (try_card_move(position, each, rules) for each in choices)), None)
        if step is None:
            return None
        way.append(step)
        position = step.after
    return tuple(way) if position.is_won else None
