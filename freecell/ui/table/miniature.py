"""A small picture of a position, for a tile."""

from collections.abc import Collection

import pygame
from pygame import FRect, Rect

from freecell.rules import Card, Position
from freecell.ui.table.art.deck import render_card
from freecell.ui.table.art.style import (
    CARD_ASPECT,
    card_size,
    corner_radius,
    index_height,
)
from freecell.ui.table.layout import FOUNDATION_ORDER
from freecell.ui.table.view import TableOptions
from freecell.ui.toolkit import shapes
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.charts.layer import Layer
from freecell.ui.toolkit.theme import mix

_WHITE = (255, 255, 255)
# In cards' widths: between piles, a covered card's top, and half the gap after the cells.
_PITCH, _STRIP, _PARTING = 1.12, 0.46, 0.1


class Miniature:
    def __init__(self, table: TableOptions) -> None:
        # Only large print can be read at this size.
        self._style, self._layer = table.deck._replace(large_print=True), Layer()
        self._is_left_handed = table.left_handed

    def draw(
        self, canvas: Canvas, rect: FRect, position: Position, lit: Collection[Card] = ()
    ) -> None:
        self._layer.draw(canvas, rect, (position, lit), lambda c: self._paint(c, position, lit))

    def _paint(self, canvas: Canvas, position: Position, lit: Collection[Card]) -> None:
        theme, surface = canvas.theme, canvas.surface
        canvas.box(canvas.rect, mix(theme.felt_centre, theme.felt_edge, 0.3), 10)
        area = surface.get_rect().inflate(-canvas.px(18), -canvas.px(18))
        groups = [position.cells, tuple(map(position.top, FOUNDATION_ORDER))]
        left, right = reversed(groups) if self._is_left_handed else groups
        top_row = [*left, *right]
        across, longest = max(len(top_row), len(position.columns)), max(map(len, position.columns))
        tall = 2 * CARD_ASPECT + 0.25 + _STRIP * 0.8 * max(0, longest - 1)
        width = max(8, int(min(area.w / (across * _PITCH), area.h / tall)))
        size = card_size(width)
        first_row = area.y + size[1] + width // 4
        spare = (area.bottom - first_row - size[1]) // max(1, longest - 1)
        step = max(2, min(spare, index_height(width, self._style) + width // 12))

        def put(card: Card | None, slot: float, slots: int, y: int) -> None:
            pitch = min(area.w / across, width * 1.3)
            place = Rect((area.centerx + (slot + 0.5 - slots / 2) * pitch - width / 2, y), size)
            if card is None:
                ink = mix(theme.felt_centre, _WHITE, theme.slot_alpha / 255)
                shapes.rounded(surface, place, ink, corner_radius(width), 1)
                return
            face = render_card(card, width, self._style, step)
            if card in lit:
                face.fill(mix(_WHITE, theme.accent, 0.9), special_flags=pygame.BLEND_RGB_MULT)
            surface.blit(face, place)

        for slot, card in enumerate(top_row):
            put(
                card,
                slot + (_PARTING if slot >= len(left) else -_PARTING),
                len(top_row),
                area.y,
            )
        for slot, column in enumerate(position.columns):
            for depth, card in enumerate(column or [None]):
                put(card, slot, len(position.columns), first_row + depth * step)
