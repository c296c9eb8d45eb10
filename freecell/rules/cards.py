"""Suits and cards."""

from enum import IntEnum
from typing import NamedTuple

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"
_RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def is_red(self) -> bool:
        return 1 <= self <= 2

    @property
    def letter(self) -> str:
        return SUIT_LETTERS[self]


class Card(NamedTuple):
    """A playing card, with ranks from 1 (ace) to 13 (king).

    >>> card = Card.parse("QH")
    >>> card.rank, card.is_red, card.name
    (12, True, 'queen of hearts')
    """

    rank: int
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read a rank letter and a suit letter, such as `TD`."""
        try:
            return _BY_TEXT[text.upper()]
        except KeyError:
            raise ValueError(f"{text!r} is not a card") from None

    @property
    def is_red(self) -> bool:
        return 1 <= self.suit <= 2

    @property
    def name(self) -> str:
        return f"{_RANK_NAMES[self.rank - 1]} of {self.suit.name.lower()}"

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


def rank_name(rank: int) -> str:
    return _RANK_NAMES[rank - 1]


DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in Suit)
_BY_TEXT = {str(card): card for card in DECK}
