"""The show after a win."""

import math
from collections.abc import Callable, Mapping

import pygame

from freecell.rules import Card


class Celebration:
    duration = 5.0

    def __init__(
        self,
        area: pygame.Rect,
        origins: Mapping[Card, pygame.Rect],
        face: Callable[[Card], pygame.Surface],
    ) -> None:
        self._area, self._origins, self._face = area, origins, face

    def draw(self, surface: pygame.Surface, seconds: float) -> None:
        away = pygame.math.smoothstep(0, 1, min(seconds, self.duration - seconds))
        for number, card in enumerate(sorted(self._origins)):
            turn = math.tau * number / 52 + seconds / 2
            ring = (
                self._area.centerx + self._area.width * 0.36 * math.cos(turn),
                self._area.centery + self._area.height * 0.36 * math.sin(turn),
            )
            centre = pygame.Vector2(self._origins[card].center).lerp(ring, away)
            face = self._face(card)
            surface.blit(face, face.get_rect(center=centre))
