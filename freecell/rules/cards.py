"""Suits and cards."""

from enum import IntEnum
from typing import NamedTuple

from freecell.languages.wording import Noun

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"
_RANKS = (
    *(Noun("ace"), Noun("two"), Noun("three"), Noun("four"), Noun("five"), Noun("six")),
    *(Noun("seven"), Noun("eight"), Noun("nine"), Noun("ten")),
    *(Noun("jack"), Noun("queen"), Noun("king")),
)
_CARDS = (
    *(Noun("ace of {suit}"), Noun("two of {suit}"), Noun("three of {suit}")),
    *(Noun("four of {suit}"), Noun("five of {suit}"), Noun("six of {suit}")),
    *(Noun("seven of {suit}"), Noun("eight of {suit}"), Noun("nine of {suit}")),
    *(Noun("ten of {suit}"), Noun("jack of {suit}"), Noun("queen of {suit}")),
    Noun("king of {suit}"),
)
_SUITS = (Noun("clubs"), Noun("diamonds"), Noun("hearts"), Noun("spades"))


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

    @property
    def noun(self) -> Noun:
        return _SUITS[self]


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
        """Always in English."""
        return f"{_RANKS[self.rank - 1].text} of {self.suit.name.lower()}"

    @property
    def noun(self) -> Noun:
        return _CARDS[self.rank - 1]._replace(values={"suit": self.suit})

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


def rank_name(rank: int) -> Noun:
    return _RANKS[rank - 1]


DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in Suit)
_BY_TEXT = {str(card): card for card in DECK}
