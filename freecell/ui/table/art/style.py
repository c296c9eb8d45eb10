"""The measurements and inks that all cards share."""

from typing import NamedTuple

from freecell.rules import Suit

Colour = tuple[int, int, int]

DESIGNS = ("modern", "traditional")
CARD_ASPECT = 1.4
PAPER: Colour = (255, 254, 250)
_RED: Colour = (208, 34, 46)
_BLACK: Colour = (22, 24, 32)
# The extra inks stay in their families: warm and light for red, cool and dark for black.
_FOUR_INKS: dict[Suit, Colour] = {
    Suit.CLUBS: (6, 36, 136),
    Suit.DIAMONDS: (192, 84, 0),
    Suit.HEARTS: (214, 50, 62),
    Suit.SPADES: _BLACK,
}


class DeckStyle(NamedTuple):
    large_print: bool = False
    four_colour: bool = False
    letters: str = "AJQK"
    """Of the ace, jack, queen and king."""
    design: str = "modern"
    """One of `DESIGNS`. It chooses the pictures and the pips, never the index."""


def card_size(width: int) -> tuple[int, int]:
    return width, round(width * CARD_ASPECT)


def corner_radius(width: int) -> int:
    return max(2, round(width * 0.07))


def index_height(width: int, style: DeckStyle) -> int:
    """The height of the top strip that shows the whole rank and suit."""
    return round(width * (0.44 if style.large_print else 0.30))


def suit_colour(suit: Suit, style: DeckStyle) -> Colour:
    if style.four_colour:
        return _FOUR_INKS[suit]
    return _RED if suit.is_red else _BLACK
