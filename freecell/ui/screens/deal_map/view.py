"""The map as a control: pointing, the arrows, and zooming from all the deals down to one."""

from collections.abc import Callable

import pygame
from pygame import Event, FRect, Surface

from freecell.rules import MAX_DEAL
from freecell.stats.progress import span_of
from freecell.ui.screens.deal_map.art import SCALES, lay_out_blocks, paint_map
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import CONFIRM_KEYS, Control, Form, Point

_ZOOM_SECONDS = 0.2
_DEEPEST = len(SCALES) - 2


class MapView:
    def __init__(self, cursor: int, pace: float, play: Callable[[int], object]) -> None:
        self.cursor, self.depth = cursor, 0
        """A deal of the selected block, and how far in the map is zoomed."""
        self._play, self._duration = play, _ZOOM_SECONDS * pace
        self._places: list[FRect] = []
        self._across, self._wheel = 1, 0.0
        self._picture: tuple[object, Surface] | None = None
        self._zoom_left = 0.0
        self._zoomed_from: tuple[Surface, FRect | None] | None = None
        """The last picture, and the block that is opening. None for that means zooming out."""

    @property
    def deals(self) -> range:
        return span_of(self.cursor, SCALES[self.depth])

    @property
    def block(self) -> range:
        return span_of(self.cursor, SCALES[self.depth + 1])

    @property
    def is_deepest(self) -> bool:
        return self.depth == _DEEPEST

    def show(self, number: int) -> None:
        self.cursor, self.depth = number, _DEEPEST

    def turn(self, step: int) -> None:
        """To the view before or after this one."""
        if self.can_turn(step):
            self.cursor = min(MAX_DEAL, self.cursor + step * SCALES[self.depth])

    def can_turn(self, step: int) -> bool:
        return self.deals[0] > 1 if step < 0 else self.deals[-1] < MAX_DEAL

    def zoom(self, step: int) -> None:
        if 0 <= self.depth + step <= _DEEPEST:
            if self._picture and self._duration:
                self._zoomed_from = self._picture[1], self._selected() if step > 0 else None
                self._zoom_left = self._duration
            self.depth += step

    def update(self, elapsed: float) -> bool:
        """Returns whether it is moving."""
        was_moving = self._zoom_left > 0
        self._zoom_left = max(0.0, self._zoom_left - min(elapsed, 0.05))
        return was_moving

    def point_at(self, point: Point) -> bool:
        """Select the block there, if there is one."""
        size = SCALES[self.depth + 1]
        for first, place in zip(self.deals[::size], self._places, strict=False):
            if place.inflate(4, 4).collidepoint(point):
                self.cursor = self.cursor if self.block.start == first else first
                return True
        return False

    def draw(self, canvas: Canvas, rect: FRect, marks: bytes, spoken: str) -> None:
        """`marks` are those of `deals`."""
        form, size = canvas.form, SCALES[self.depth + 1]
        blocks = lay_out_blocks(rect.w, rect.h, SCALES[self.depth], size)
        self._places = [place.move(rect.topleft) for place in blocks.places]
        self._across = blocks.across
        look = form.add(
            Control(
                key="map",
                rect=rect,
                spoken=spoken,
                on_key=self._on_key,
                activate=lambda: self._click(form.pointer),
                on_wheel=lambda notches: self._on_wheel(notches, form.pointer),
                follows_pointer=True,
            )
        )
        if not canvas.surface.get_clip():
            return
        key = self.deals, marks, rect.size, canvas.scale, canvas.theme
        if self._picture is None or self._picture[0] != key:
            self._picture = key, Surface(canvas.pixels(rect).size, depth=32)
            layer = Canvas(self._picture[1], canvas.scale, canvas.theme, Form())
            paint_map(layer, blocks, self.deals, marks, size)
        if self._zoom_left:
            self._draw_zoom(canvas, rect, self._picture[1])
        else:
            canvas.surface.blit(self._picture[1], canvas.pixels(rect))
            ring = self._selected().inflate(6, 6)
            canvas.outline(ring, canvas.theme.text, 8, 3 if look.focused else 1.5)

    def _draw_zoom(self, canvas: Canvas, rect: FRect, picture: Surface) -> None:
        assert self._zoomed_from is not None
        before, opening = self._zoomed_from
        left = (self._zoom_left / self._duration) ** 2
        outer, inner, share = (before, picture, 1 - left) if opening else (picture, before, left)
        block = opening or self._selected()
        grown = FRect([a + (b - a) * share for a, b in zip(block, rect, strict=True)])
        with canvas.clipped(rect):
            canvas.surface.blit(outer, canvas.pixels(rect))
            place = canvas.pixels(grown)
            canvas.surface.blit(pygame.transform.scale(inner, place.size), place)

    def _selected(self) -> FRect:
        at = (self.cursor - self.deals.start) // SCALES[self.depth + 1]
        return self._places[min(at, len(self._places) - 1)]

    def _click(self, pointer: Point | None) -> None:
        if pointer and not self._zoom_left and self.point_at(pointer):
            self._open()

    def _open(self) -> None:
        if self.is_deepest:
            self._play(self.cursor)
        else:
            self.zoom(1)

    def _on_wheel(self, notches: float, pointer: Point | None) -> None:
        # A touchpad sends a stream of small turns, which must not fall through every scale at once.
        self._wheel = 0.0 if self._zoom_left else self._wheel + notches
        if abs(self._wheel) >= 1:
            step, self._wheel = 1 if self._wheel > 0 else -1, 0.0
            if step < 0 or (pointer and self.point_at(pointer)):
                self.zoom(step)

    def _on_key(self, event: Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        steps = {
            pygame.K_LEFT: -1,
            pygame.K_RIGHT: 1,
            pygame.K_UP: -self._across,
            pygame.K_DOWN: self._across,
        }
        if event.key in steps:
            number = self.cursor + steps[event.key] * SCALES[self.depth + 1]
            self.cursor = number if 1 <= number <= MAX_DEAL else self.cursor
        elif event.key in (pygame.K_HOME, pygame.K_END):
            self.cursor = self.deals[0 if event.key == pygame.K_HOME else -1]
        elif event.key in (*CONFIRM_KEYS, pygame.K_SPACE):
            self._open()
        else:
            return False
        return True
