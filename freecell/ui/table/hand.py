"""What the player has picked up, by pointer or by keyboard, and which move a gesture means."""

from typing import Protocol

from pygame import Rect

from freecell.languages.wording import tr
from freecell.rules import Area, Move, Pile, Position, Refusal, Rules, move_between, refusal
from freecell.rules.cards import KING
from freecell.rules.legality import pick_up_refusal
from freecell.ui.table import spoken
from freecell.ui.table.layout import FOUNDATION_ORDER, Grip, Layout
from freecell.ui.toolkit.feedback import Feedback

# Shares of a card's area, and of its width.
_PUT_BACK = 0.7
_SQUARELY_ON = 0.5
_NEAR_MISS = 0.3


class Playable(Protocol):
    """A game or a lesson, as gestures see it."""

    @property
    def position(self) -> Position: ...

    @property
    def rules(self) -> Rules: ...

    def make(self, move: Move, *, dragged: bool) -> None:
        """Play a move that is legal."""

    def tell(self, text: str) -> None:
        """Show why something cannot be done."""


class Hand:
    def __init__(self, table: Playable, feedback: Feedback) -> None:
        self._feedback = feedback
        self.table = table
        self.exact = True
        """False while only the pile was named, so the number of cards is left to the move."""
        self._grip: Grip | None = None
        self._gripped_in: Position | None = None

    @property
    def grip(self) -> Grip | None:
        """A grip lapses by itself when the position changes."""
        return self._grip if self._gripped_in is self.table.position else None

    def obstacle(self, grip: Grip) -> Refusal | None:
        return pick_up_refusal(self.table.position, *grip, self.table.rules)

    def refusal(self, move: Move) -> Refusal | None:
        return refusal(self.table.position, move, self.table.rules)

    def pick_up(self, grip: Grip, *, exact: bool = True) -> None:
        if reason := self.obstacle(grip):
            self.refuse(str(reason))
            return
        self._grip, self._gripped_in, self.exact = grip, self.table.position, exact
        self._feedback.sounds.play("lift")
        self._feedback.say(spoken.picked_up(self.table.position, *grip))

    def pick_up_run(self, pile: Pile) -> None:
        run = self.table.position.run_length(pile, self.table.rules)
        self.pick_up(Grip(pile, max(1, run)), exact=False)

    def clear(self) -> None:
        self._grip = None

    def put_back(self) -> None:
        if self.grip:
            self._feedback.say(tr("Put back."))
        self.clear()

    def move_for(self, target: Pile) -> Move | None:
        if self.grip is None or target == self.grip.pile:
            return None
        table = self.table
        return _clicked_move(table.position, table.rules, self.grip, target, self.exact)

    def put_down(self, target: Pile) -> None:
        if move := self.move_for(target):
            self.attempt(move)
        else:
            self.put_back()

    def send(self, *grips: Grip) -> None:
        """Move the first of these that has somewhere to go to its best place."""
        position, rules = self.table.position, self.table.rules
        if reason := self.obstacle(grips[0]):
            self.refuse(str(reason))
        elif move := next(filter(None, (_best_move(position, rules, g) for g in grips)), None):
            self.attempt(move)
        else:
            card = position.cards(grips[0].pile)[-grips[0].size]
            self.refuse(tr("The {card} has nowhere to go", card=card))

    def park(self, grip: Grip) -> None:
        """A column's last card goes to a free cell, as on Windows."""
        position = self.table.position
        if grip.pile.area is not Area.COLUMN:
            self.send(grip)
        elif position.empty_cells:
            self.attempt(Move(grip.pile, Pile.cell(position.cells.index(None))))
        else:
            self.refuse(tr("No free cell is empty"))

    def attempt(self, move: Move, *, dragged: bool = False) -> None:
        self.clear()
        if reason := self.refusal(move):
            self.refuse(str(reason))
        else:
            self.table.make(move, dragged=dragged)

    def refuse(self, reason: str) -> None:
        self.clear()
        self._feedback.sounds.play("refuse")
        self.table.tell(reason)

    def legal_moves(self, *, dragged: bool) -> list[Move]:
        """Of the cards that are held."""
        grip, position = self.grip, self.table.position
        if grip is None:
            return []
        moves = (
            move_to(position, grip, pile) if dragged else self.move_for(pile)
            for pile in position.piles
        )
        return list(dict.fromkeys(move for move in moves if move and not self.refusal(move)))


def move_to(position: Position, grip: Grip, target: Pile) -> Move:
    """Exactly the gripped cards; any foundation stands for the card's own."""
    if target.area is Area.FOUNDATION:
        target = Pile.foundation(position.cards(grip.pile)[-grip.size].suit)
    return Move(grip.pile, target, grip.size)


def _clicked_move(position: Position, rules: Rules, grip: Grip, target: Pile, exact: bool) -> Move:
    """On a card, as much of the run as fits. In an empty column, `exact` moves just the grip."""
    if exact and target.area is Area.COLUMN and not position.cards(target):
        return Move(grip.pile, target, grip.size)
    return move_between(position, grip.pile, target, rules)


def _best_move(position: Position, rules: Rules, grip: Grip) -> Move | None:
    """Home, or onto a card, or to a free cell. An empty column is worth more, so it comes last."""
    cards = position.cards(grip.pile)
    # Of two columns that fit, build on the one that has less left to dig out.
    built = sorted(
        (pile for pile in position.column_piles if position.cards(pile)),
        key=lambda pile: len(position.cards(pile)) - position.run_length(pile, rules),
    )
    cells = [pile for pile in position.piles if pile.area is Area.CELL is not grip.pile.area]
    empty = [pile for pile in position.column_piles if not position.cards(pile)]
    if grip.pile.area is Area.COLUMN and grip.size == len(cards):
        empty = []
    spaces = empty + cells if cards[-grip.size].rank == KING else cells + empty
    moves = (move_to(position, grip, pile) for pile in [FOUNDATION_ORDER[0], *built, *spaces])
    return next((move for move in moves if refusal(position, move, rules) is None), None)


def dropped_move(layout: Layout, hand: Hand, grip: Grip, card: Rect) -> Move | None:
    """The move for letting go with the first card at `card`: legal if it can be, None for none."""
    homes = layout.zone(FOUNDATION_ORDER[0]).union(layout.zone(FOUNDATION_ORDER[-1]))
    zones = {
        pile: homes if pile.area is Area.FOUNDATION else layout.zone(pile) for pile in layout.slots
    }

    def overlap(pile: Pile, slack: float = 0) -> float:
        shared = card.clip(zones[pile].inflate(2 * slack * card.w, 2 * slack * card.w))
        return shared.w * shared.h / (card.w * card.h)

    if overlap(grip.pile) >= _PUT_BACK:
        return None
    position = hand.table.position
    moves = {pile: move_to(position, grip, pile) for pile in zones if overlap(pile, _NEAR_MISS)}
    legal = [pile for pile, move in moves.items() if hand.refusal(move) is None]
    if touched := [pile for pile in legal if overlap(pile)]:
        return moves[max(touched, key=overlap)]
    under = max(zones, key=overlap)
    if legal and overlap(under) < _SQUARELY_ON:
        return moves[max(legal, key=lambda pile: overlap(pile, _NEAR_MISS))]
    return moves[under] if overlap(under) and moves[under].target != grip.pile else None
