"""The card sprites at the present size.

While the window is being resized the old ones are scaled, which is quick, and afterwards they
are sharpened a few at a time.
"""

import time

import pygame
from pygame import Surface

from freecell.rules import Card
from freecell.ui.table.art.deck import render_card, render_covered
from freecell.ui.table.art.shadow import render_shadow
from freecell.ui.table.art.style import DeckStyle, card_size, corner_radius

_SETTLE_SECONDS = 0.15
_SHARPEN_SECONDS = 0.008


def shadow_margin(width: int) -> int:
    return max(2, round(width * 0.035))


class Pictures:
    def __init__(self) -> None:
        self._width = 0
        self._style = DeckStyle()
        self._sharp: dict[Card, tuple[int, Surface]] = {}
        self._scaled: dict[Card, Surface] = {}
        self._squeezed: dict[Card, tuple[int, Surface]] = {}
        self._tops: dict[Card, tuple[int | None, Surface]] = {}
        self._shadow: Surface | None = None
        self._unsettled = 0.0

    @property
    def is_sharp(self) -> bool:
        return not self._scaled

    def prepare(self, width: int, style: DeckStyle) -> None:
        if style != self._style:
            self._sharp.clear()
        if (width, style) != (self._width, self._style):
            self._width, self._style, self._shadow = width, style, None
            self._scaled.clear()
            self._squeezed.clear()
            self._tops.clear()
            self._unsettled = _SETTLE_SECONDS

    def update(self, elapsed: float) -> bool:
        """Returns whether anything became sharper."""
        self._unsettled -= elapsed
        if self.is_sharp or self._unsettled > 0:
            return False
        deadline = time.perf_counter() + _SHARPEN_SECONDS
        while self._scaled and time.perf_counter() < deadline:
            card, _ = self._scaled.popitem()
            self._sharp[card] = (self._width, self._render(card, None))
        return True

    def sprite(self, card: Card, strip: int | None = None) -> Surface:
        """The card on its shadow, which reaches `shadow_margin` beyond each side."""
        self._tops.pop(card, None)
        width, picture = self._sharp.get(card, (self._width, None))
        if picture is not None and width != self._width:
            if card not in self._scaled:
                size = self._rest_shadow().size
                self._scaled[card] = pygame.transform.smoothscale(picture, size)
            return self._scaled[card]
        if strip is not None:
            if self._squeezed.get(card, (None,))[0] != strip:
                self._squeezed[card] = (strip, self._render(card, strip))
            return self._squeezed[card][1]
        self._squeezed.pop(card, None)
        if picture is None:
            picture = self._render(card, None)
            self._sharp[card] = (width, picture)
        return picture

    def top(self, card: Card, strip: int | None, height: int) -> Surface:
        """The first rows of a sprite, for a card of which only the index shows."""
        self._sharp.pop(card, None)
        self._scaled.pop(card, None)
        self._squeezed.pop(card, None)
        kept_strip, picture = self._tops.get(card, (None, None))
        if picture is None or kept_strip != strip or picture.height < height:
            shadow, margin = self._rest_shadow(), shadow_margin(self._width)
            picture = shadow.subsurface(0, 0, shadow.width, min(height, shadow.height)).copy()
            picture.blit(render_covered(card, self._width, self._style, strip), (margin, margin))
            self._tops[card] = strip, picture
        return picture

    def face(self, card: Card) -> Surface:
        """The card alone."""
        return render_card(card, self._width, self._style)

    def _rest_shadow(self) -> Surface:
        if self._shadow is None:
            width, margin = self._width, shadow_margin(self._width)
            (w, h), drop = card_size(width), max(1, margin // 3)
            self._shadow = Surface((w + 2 * margin, h + 2 * margin), pygame.SRCALPHA)
            cast = render_shadow((w, h - drop), corner_radius(width), margin, 110)
            self._shadow.blit(cast, (0, drop))
        return self._shadow

    def _render(self, card: Card, strip: int | None) -> Surface:
        picture, margin = self._rest_shadow().copy(), shadow_margin(self._width)
        picture.blit(render_card(card, self._width, self._style, strip), (margin, margin))
        return picture
