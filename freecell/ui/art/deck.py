"""The faces of the 52 cards. Sizes are in device pixels."""

from functools import lru_cache

import pygame

from freecell.rules import Card
from freecell.rules.cards import RANK_LETTERS
from freecell.ui.art.shadow import render_shadow
from freecell.ui.art.style import (
    CARD_ASPECT,
    PAPER,
    DeckStyle,
    card_size,
    corner_radius,
    index_height,
    suit_colour,
)
from freecell.ui.art.suits import render_suit
from freecell.ui.art.svg import hex_colour, rasterise_shapes
from freecell.ui.resources import font

__all__ = [
    "CARD_ASPECT",
    "DeckStyle",
    "card_size",
    "corner_radius",
    "index_height",
    "render_card",
    "render_shadow",
    "render_suit",
    "suit_colour",
]


def render_card(
    card: Card, width: int, style: DeckStyle, strip: int | None = None
) -> pygame.Surface:
    face = _blank(width).copy()
    ink = suit_colour(card.suit, style)
    strip = min(strip or width, index_height(width, style))
    cap = round(strip * 0.7)
    text = "10" if card.rank == 10 else RANK_LETTERS[card.rank - 1]
    rank = font("bold", round(cap / 0.655)).render(text, True, ink)
    rank = rank.subsurface(rank.get_bounding_rect())
    place = face.blit(rank, (width * 0.07, (strip - cap) * 0.55))
    face.blit(render_suit(card.suit, cap, ink), (place.right + width * 0.03, place.top))
    pip = render_suit(card.suit, width // 2, ink)
    face.blit(pip, pip.get_rect(center=(width // 2, width * 0.83)))
    return face


@lru_cache(maxsize=2)
def _blank(width: int) -> pygame.Surface:
    size = card_size(width)
    return rasterise_shapes(
        f'<rect x=".5" y=".5" width="{width - 1}" height="{size[1] - 1}" rx="{corner_radius(width)}" fill="{hex_colour(PAPER)}" stroke="#999"/>',
        size,
    )
