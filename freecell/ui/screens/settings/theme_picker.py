"""A row of small tables, each showing the deck as it is set."""

from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import FRect, Surface

from freecell.rules import Card
from freecell.rules.wording import tr
from freecell.ui.settings import Settings
from freecell.ui.table.art.deck import render_card
from freecell.ui.table.art.felt import render_felt
from freecell.ui.table.art.style import DeckStyle
from freecell.ui.toolkit import shapes
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.theme import GAP, RADIUS, TAG, THEMES, Theme
from freecell.ui.toolkit.widgets.buttons import focus_ring
from freecell.ui.toolkit.widgets.choices import Choice, option, option_group

_HEIGHT = 86
_SAMPLES = ("KS QH", "AC JD", "QS JH", "KD AS", "QC KH")


@lru_cache(maxsize=len(THEMES))
def _swatch(
    theme: Theme, size: tuple[int, int], radius: int, style: DeckStyle, cards: str
) -> Surface:
    swatch = Surface(size, pygame.SRCALPHA)
    swatch.blit(render_felt(size, theme.felt_centre, theme.felt_edge, theme.grain), (0, 0))
    width = round(size[0] * 0.4)
    for text, across in zip(cards.split(), (0.28, 0.72), strict=True):
        face = render_card(Card.parse(text), width, style)
        swatch.blit(face, face.get_rect(center=(size[0] * across, size[1] / 2)))
    mask = Surface(size, pygame.SRCALPHA)
    shapes.rounded(mask, mask.get_rect(), (255, 255, 255), radius)
    swatch.blit(mask, (0, 0), special_flags=pygame.BLEND_RGBA_MIN)
    return swatch


def draw_theme_picker(
    canvas: Canvas, rect: FRect, settings: Settings, choose: Callable[[str], object]
) -> float:
    names = {key: tr(theme.name) for key, theme in THEMES.items()}
    row = FRect(rect.x, rect.y, rect.w, _HEIGHT)
    choice = Choice("theme", tr("Table"), names, settings.theme, choose)
    focused, deck = option_group(canvas, row, choice), settings.table.deck
    width = (rect.width + GAP) / len(THEMES) - GAP
    for number, (key, theme) in enumerate(THEMES.items()):
        place = FRect(rect.x + number * (width + GAP), rect.y, width, _HEIGHT)
        hovered = option(canvas, place, choice, key)
        size, cards = canvas.pixels(place).size, _SAMPLES[number % len(_SAMPLES)]
        canvas.image(_swatch(theme, size, canvas.px(RADIUS), deck, cards), place.center)
        chosen = key == settings.theme
        edge = (
            canvas.theme.accent if chosen else canvas.theme.muted if hovered else canvas.theme.line
        )
        canvas.outline(place, edge, width=3 if chosen else 1)
        if chosen:
            canvas.dot((place.right - 6, place.top + 6), 9, edge)
            canvas.icon("check", (place.right - 6, place.top + 6), canvas.theme.on_accent, 13)
        if chosen and focused:
            focus_ring(canvas, place)
        ink = canvas.theme.accent if chosen else canvas.theme.muted
        canvas.text(names[key], FRect(place.x, place.bottom + 4, width, 20), TAG, ink, "centre")
    return _HEIGHT + 24
