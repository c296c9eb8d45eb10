"""The rules of FreeCell as immutable values and pure functions.

>>> position = deal(1)
>>> position = play(position, Move(Pile.column(2), Pile.cell(0)))
>>> position.cells[0].name
'two of hearts'
>>> print(refusal(position, Move(Pile.column(0), Pile.cell(0))))
That free cell is taken
"""

from freecell.rules.autoplay import Autoplay, take_turn
from freecell.rules.cards import DECK, Card, Suit
from freecell.rules.deals import MAX_DEAL, deal
from freecell.rules.legality import (
    DeadEnd,
    dead_end,
    legal_moves,
    move_between,
    move_limit,
    play,
    refusal,
    single_moves,
)
from freecell.rules.moves import Area, Move, Pile, Turn
from freecell.rules.position import Position
from freecell.rules.refusals import IllegalMoveError, Refusal, TooManyCards
from freecell.rules.variant import STANDARD, GroupMoves, Rules

__all__ = [
    "DECK",
    "MAX_DEAL",
    "STANDARD",
    "Area",
    "Autoplay",
    "Card",
    "DeadEnd",
    "GroupMoves",
    "IllegalMoveError",
    "Move",
    "Pile",
    "Position",
    "Refusal",
    "Rules",
    "Suit",
    "TooManyCards",
    "Turn",
    "dead_end",
    "deal",
    "legal_moves",
    "move_between",
    "move_limit",
    "play",
    "refusal",
    "single_moves",
    "take_turn",
]
