"""A small picture of a game's table as it is dealt."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from freecell.rules import Area, Rules, Suit, deal
from freecell.ui.table.art.style import PAPER, DeckStyle, suit_colour
from freecell.ui.table.layout import Layout
from freecell.ui.toolkit import shapes
from freecell.ui.toolkit.theme import Theme, faded

# It is drawn at least this wide, and then shrunk.
_DRAWN_WIDTH = 480


@lru_cache(maxsize=12)
def game_picture(rules: Rules, size: tuple[int, int], radius: int, theme: Theme) -> Surface:
    """Cards this small have no faces. A stripe on each shows how the columns build."""
    zoom = max(1, _DRAWN_WIDTH / size[0])
    felt = Surface((size[0] * zoom, size[1] * zoom), pygame.SRCALPHA)
    shapes.rounded(felt, felt.get_rect(), theme.felt_centre, round(radius * zoom))
    area = felt.get_rect().inflate(-felt.height // 10, -felt.height // 14)
    layout = Layout(
        (*area.topleft, *area.size), area.bottom, rules.columns, rules.cells, DeckStyle()
    )
    width = layout.card[0]
    corner = width // 8
    for slot in layout.slots.values():
        shapes.rounded(felt, slot, (0, 0, 0, 70), corner)
        shapes.rounded(felt, slot, faded(theme.text, 110), corner, max(1, width // 16))
    for card, place in layout.places(deal(1, rules)).items():
        face = Rect((place.x, place.y), layout.card)
        shapes.rounded(felt, face.inflate(2, 2), theme.felt_edge, corner)
        shapes.rounded(felt, face, PAPER, corner)
        is_red = card.is_red
        if place.pile.area is Area.COLUMN:
            is_red = (place.pile.slot + place.depth * (not rules.by_suit)) % 2 == 0
        stripe = Rect(face.x + width // 6, face.y + width // 10, width * 2 // 3, width // 5)
        ink = suit_colour(Suit.HEARTS if is_red else Suit.SPADES, DeckStyle())
        shapes.rounded(felt, stripe, ink, width // 12)
    return pygame.transform.smoothscale(felt, size)
