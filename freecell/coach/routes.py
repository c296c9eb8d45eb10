"""Known ways to win, which hold whichever empty cell or column a player happens to use."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from freecell.rules import Area, Autoplay, Card, Move, Pile, Position, Rules, Turn
from freecell.rules.autoplay import would_autoplay
from freecell.rules.position import shape


class _NextMove(NamedTuple):
    """A move by its cards, not its piles, and the player's moves from before it to the win."""

    card: Card | None
    size: int
    area: Area
    onto: Card | None
    distance: int

    def move_in(self, position: Position) -> Move:
        source = next(pile for pile in position.piles if position.top(pile) == self.card)
        if self.card and self.area is Area.FOUNDATION:
            return Move(source, Pile.foundation(self.card.suit))
        piles = (pile for pile in position.piles if pile.area is self.area)
        return Move(source, next(p for p in piles if position.top(p) == self.onto), self.size)


class Routes:
    """A next move for each known position. Following them wins, and never repeats a position.

    One thread may add while another follows.
    """

    def __init__(self, rules: Rules, *, prefer_shorter: bool) -> None:
        """Without `prefer_shorter`, a position keeps the first route that it was given."""
        self.rules = rules
        self._prefer_shorter = prefer_shorter
        self._next_moves: dict[object, _NextMove] = {}

    def add(self, position: Position, moves: Iterable[Move]) -> None:
        """Learn a line that ends in a win, or in a position whose route is known."""
        path = []
        for move in moves:
            path.append((position, move))
            position = position.after(move)
        distance = self.distance(position)
        if distance is None:
            return
        # Backwards, so that every next move leads to a position that already has one.
        for position, move in reversed(path):
            distance += not would_autoplay(position, move, self.rules)
            key = shape(position)
            known = self._next_moves.get(key)
            if known is None or (self._prefer_shorter and distance < known.distance):
                card, onto = position.top(move.source), position.top(move.target)
                self._next_moves[key] = _NextMove(card, move.size, move.target.area, onto, distance)
            else:
                distance = known.distance

    def distance(self, position: Position) -> int | None:
        """The moves that a player with safe autoplay still has to make; None with no route."""
        if position.is_won:
            return 0
        known = self._next_moves.get(shape(position))
        return known.distance if known else None

    def moves(self, position: Position) -> Iterator[Move]:
        while not position.is_won and (known := self._next_moves.get(shape(position))):
            move = known.move_in(position)
            yield move
            position = position.after(move)

    def turn(self, position: Position, move: Move, autoplay: Autoplay) -> Turn:
        """The move, with as much autoplay as the route after it agrees with."""
        position, automatic = position.after(move), []
        for step in self.moves(position):
            if not would_autoplay(position, step, self.rules, autoplay):
                break
            automatic.append(step)
            position = position.after(step)
        return Turn(move, tuple(automatic))

    def turns(self, position: Position, autoplay: Autoplay = Autoplay.SAFE) -> Iterator[Turn]:
        while move := next(self.moves(position), None):
            turn = self.turn(position, move, autoplay)
            yield turn
            position = after_turn(position, turn)


def after_turn(position: Position, turn: Turn) -> Position:
    for move in turn.moves:
        position = position.after(move)
    return position
