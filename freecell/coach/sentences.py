"""The words for a move, alone or with what it is for."""

from enum import Enum, auto
from typing import NamedTuple

from freecell.languages.wording import Noun, phrase, tr
from freecell.rules import Area, Card, Move, Pile, Position


class Effect(Enum):
    NONE = auto()
    WINS = auto()
    FREES = auto()
    UNCOVERS = auto()
    DIGS = auto()
    MAKES_PLACE = auto()
    UNCOVERS_PLACE = auto()
    OPENS_COLUMN = auto()
    DIGS_FOR_PLACE = auto()
    SHORTENS_COLUMN = auto()
    EMPTIES_COLUMN = auto()
    EMPTIES_CELL = auto()
    MAKES_ROOM = auto()
    LEADS_HOME = auto()
    IS_SAFE = auto()
    BUILDS = auto()
    STARTS_COLUMN = auto()


class Run(NamedTuple):
    """Cards in sequence, named by the highest."""

    lead: Card

    @property
    def noun(self) -> Noun:
        return Noun("run from the {card}", {"card": self.lead})


class Purpose(NamedTuple):
    effect: Effect
    subject: Card | Run | Pile | None = None
    place: Card | None = None
    """What the subject is to be built on."""


class _Way(Enum):
    ONTO = auto()
    COLUMN = auto()
    CELL = auto()
    HOME = auto()


_LABELS = {
    _Way.ONTO: phrase("the {cards} onto the {onto}"),
    _Way.COLUMN: phrase("the {cards} to an empty column"),
    _Way.CELL: phrase("the {cards} to a free cell"),
    _Way.HOME: phrase("the {cards} to its foundation"),
}
_SENTENCES = {
    _Way.ONTO: {
        Effect.NONE: phrase("Move the {cards} onto the {onto}."),
        Effect.WINS: phrase("Move the {cards} onto the {onto}, and the rest can go home."),
        Effect.FREES: phrase("Move the {cards} onto the {onto} to free the {subject}."),
        Effect.UNCOVERS: phrase("Move the {cards} onto the {onto} to uncover the {subject}."),
        Effect.DIGS: phrase("Move the {cards} onto the {onto} to dig towards the {subject}."),
        Effect.MAKES_PLACE: phrase(
            "Move the {cards} onto the {onto} to make a place for the {subject}."
        ),
        Effect.UNCOVERS_PLACE: phrase(
            "Move the {cards} onto the {onto} to uncover the {place}, a place for the {subject}."
        ),
        Effect.OPENS_COLUMN: phrase(
            "Move the {cards} onto the {onto} to empty a column for the {subject}."
        ),
        Effect.DIGS_FOR_PLACE: phrase(
            "Move the {cards} onto the {onto} to dig towards the {place}, "
            "a place for the {subject}."
        ),
        Effect.SHORTENS_COLUMN: phrase("Move the {cards} onto the {onto} to help empty {subject}."),
        Effect.EMPTIES_COLUMN: phrase("Move the {cards} onto the {onto} to empty {subject}."),
        Effect.EMPTIES_CELL: phrase("Move the {cards} onto the {onto} to get its free cell back."),
        Effect.MAKES_ROOM: phrase(
            "Move the {cards} onto the {onto} to make room for moving the {subject}."
        ),
        Effect.BUILDS: phrase("Move the {cards} onto the {onto}, where it is in sequence."),
    },
    _Way.COLUMN: {
        Effect.NONE: phrase("Move the {cards} to an empty column."),
        Effect.WINS: phrase("Move the {cards} to an empty column, and the rest can go home."),
        Effect.FREES: phrase("Move the {cards} to an empty column to free the {subject}."),
        Effect.UNCOVERS: phrase("Move the {cards} to an empty column to uncover the {subject}."),
        Effect.DIGS: phrase("Move the {cards} to an empty column to dig towards the {subject}."),
        Effect.MAKES_PLACE: phrase(
            "Move the {cards} to an empty column to make a place for the {subject}."
        ),
        Effect.UNCOVERS_PLACE: phrase(
            "Move the {cards} to an empty column to uncover the {place}, a place for the {subject}."
        ),
        Effect.OPENS_COLUMN: phrase(
            "Move the {cards} to an empty column to empty a column for the {subject}."
        ),
        Effect.DIGS_FOR_PLACE: phrase(
            "Move the {cards} to an empty column to dig towards the {place}, "
            "a place for the {subject}."
        ),
        Effect.SHORTENS_COLUMN: phrase(
            "Move the {cards} to an empty column to help empty {subject}."
        ),
        Effect.EMPTIES_COLUMN: phrase("Move the {cards} to an empty column to empty {subject}."),
        Effect.EMPTIES_CELL: phrase(
            "Move the {cards} to an empty column to get its free cell back."
        ),
        Effect.MAKES_ROOM: phrase(
            "Move the {cards} to an empty column to make room for moving the {subject}."
        ),
        Effect.STARTS_COLUMN: phrase(
            "Move the {cards} to an empty column, where it covers nothing."
        ),
    },
    _Way.CELL: {
        Effect.NONE: phrase("Move the {cards} to a free cell."),
        Effect.WINS: phrase("Move the {cards} to a free cell, and the rest can go home."),
        Effect.FREES: phrase("Move the {cards} to a free cell to release the {subject}."),
        Effect.UNCOVERS: phrase("Move the {cards} to a free cell to uncover the {subject}."),
        Effect.DIGS: phrase("Move the {cards} to a free cell to dig towards the {subject}."),
        Effect.MAKES_PLACE: phrase(
            "Move the {cards} to a free cell to make a place for the {subject}."
        ),
        Effect.UNCOVERS_PLACE: phrase(
            "Move the {cards} to a free cell to uncover the {place}, a place for the {subject}."
        ),
        Effect.OPENS_COLUMN: phrase(
            "Move the {cards} to a free cell to empty a column for the {subject}."
        ),
        Effect.DIGS_FOR_PLACE: phrase(
            "Move the {cards} to a free cell to dig towards the {place}, a place for the {subject}."
        ),
        Effect.MAKES_ROOM: phrase(
            "Move the {cards} to a free cell to make room for moving the {subject}."
        ),
        Effect.SHORTENS_COLUMN: phrase("Move the {cards} to a free cell to help empty {subject}."),
        Effect.EMPTIES_COLUMN: phrase("Move the {cards} to a free cell to empty {subject}."),
    },
    _Way.HOME: {
        Effect.NONE: phrase("Move the {cards} home."),
        Effect.WINS: phrase("Move the {cards} home to win the game."),
        Effect.FREES: phrase("Move the {cards} home to free the {subject}."),
        Effect.UNCOVERS: phrase("Move the {cards} home to uncover the {subject}."),
        Effect.DIGS: phrase("Move the {cards} home to dig towards the {subject}."),
        Effect.MAKES_PLACE: phrase("Move the {cards} home to make a place for the {subject}."),
        Effect.UNCOVERS_PLACE: phrase(
            "Move the {cards} home to uncover the {place}, a place for the {subject}."
        ),
        Effect.OPENS_COLUMN: phrase("Move the {cards} home to empty a column for the {subject}."),
        Effect.DIGS_FOR_PLACE: phrase(
            "Move the {cards} home to dig towards the {place}, a place for the {subject}."
        ),
        Effect.SHORTENS_COLUMN: phrase("Move the {cards} home to help empty {subject}."),
        Effect.EMPTIES_COLUMN: phrase("Move the {cards} home to empty {subject}."),
        Effect.EMPTIES_CELL: phrase("Move the {cards} home to get its free cell back."),
        Effect.MAKES_ROOM: phrase("Move the {cards} home to make room for moving the {subject}."),
        Effect.LEADS_HOME: phrase("Move the {cards} home, so that the {subject} can follow."),
        Effect.IS_SAFE: phrase("Move the {cards} home, since no card needs it as a place."),
    },
}
_NO_PURPOSE = Purpose(Effect.NONE)


def move_sentence(position: Position, move: Move, purpose: Purpose = _NO_PURPOSE) -> str:
    """`Move the two of hearts to a free cell.`, or `... to free the ace of spades.`"""
    sentences = _SENTENCES[_way(position, move)]
    return tr(
        sentences.get(purpose.effect, sentences[Effect.NONE]),
        cards=moved_cards(position, move),
        onto=position.top(move.target),
        subject=purpose.subject,
        place=purpose.place,
    )


def describe(position: Position, move: Move) -> str:
    """A move's label: `the two of hearts to a free cell`."""
    label = _LABELS[_way(position, move)]
    return tr(label, cards=moved_cards(position, move), onto=position.top(move.target))


def moved_cards(position: Position, move: Move) -> Card | Run:
    lead = position.cards(move.source)[-move.size]
    return Run(lead) if move.size > 1 else lead


def _way(position: Position, move: Move) -> _Way:
    if move.target.area is Area.COLUMN:
        return _Way.ONTO if position.cards(move.target) else _Way.COLUMN
    return _Way.CELL if move.target.area is Area.CELL else _Way.HOME
