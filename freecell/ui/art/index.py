"""The rank and suit in a card's corners."""

from functools import lru_cache

import pygame

from freecell.rules import Card
from freecell.rules.cards import RANK_LETTERS
from freecell.ui.art.style import Colour
from freecell.ui.art.suits import shared_suit
from freecell.ui.resources import font

_CAPITAL_PER_EM = 0.655


def draw_index(face: pygame.Surface, card: Card, ink: Colour, strip: int) -> None:
    """Put the rank, and the suit beside it, within the top `strip` pixels."""
    width = face.width
    # A squeezed strip gives up its margins before its letters.
    margin = max(2, round(strip * min(0.16, 0.55 * strip / width)))
    height = max(4, strip - margin - max(1, round(margin * 0.8)))
    rank = _rank(card.rank, height, ink)
    left = round(width * 0.065)
    face.blit(rank, (left, margin))
    gap = max(2, round(height * 0.13))
    face.blit(shared_suit(card.suit, height, ink), (left + rank.width + gap, margin))


def draw_foot(face: pygame.Surface, card: Card, ink: Colour) -> None:
    """Put a small index, upside down, in the bottom right corner."""
    width = face.width
    height = max(4, round(width * 0.1))
    middle, bottom = round(width * 0.895), face.height - round(width * 0.06)
    for mark in _rank(card.rank, height, ink), shared_suit(card.suit, height, ink):
        turned = pygame.transform.flip(mark, True, True)
        face.blit(turned, turned.get_rect(midbottom=(middle, bottom)))
        bottom -= height + max(1, round(width * 0.025))


@lru_cache(maxsize=64)
def _rank(rank: int, height: int, ink: Colour) -> pygame.Surface:
    """A rank whose capitals are `height` pixels tall, with no space round it."""
    typeface = font("bold", round(height / _CAPITAL_PER_EM))
    text = "10" if rank == 10 else RANK_LETTERS[rank - 1]
    letters = typeface.render(text, True, ink)
    return letters.subsurface(letters.get_bounding_rect(24)).copy()
