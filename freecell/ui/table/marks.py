"""Outlines, badges and arrows that are drawn over the cards."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect, Surface, Vector2

from freecell.notation.moves import pile_letter
from freecell.rules import Area, Card, Move, Pile, Position
from freecell.ui import shapes
from freecell.ui.art.deck import corner_radius
from freecell.ui.art.icons import render_icon
from freecell.ui.canvas import render_text
from freecell.ui.table.layout import Grip, Layout
from freecell.ui.theme import Colour, Theme, faded

_CURVE_POINTS = 72


@dataclass(kw_only=True)
class Marks:
    selected: Grip | None = None
    hovered: Grip | None = None
    landing: Pile | None = None
    cursor: Pile | None = None
    targets: Sequence[Pile] = ()
    peeked: Card | None = None
    needed: bool = False
    """Badge the cards that the foundations need next."""
    keys: bool = False
    """Name each pile by the key that types it."""
    suggestion: Move | None = None
    mistake: Move | None = None


class MarkPainter:
    def __init__(self, surface: Surface, theme: Theme, layout: Layout, position: Position) -> None:
        self._surface, self._theme, self._layout, self._position = surface, theme, layout, position
        self._unit = max(2, round(layout.card[0] / 42))

    def paint(self, marks: Marks) -> None:
        theme = self._theme
        if marks.keys:
            self._key_names()
        if marks.hovered:
            self._outline(self._rect(marks.hovered), theme.accent, thin=True)
        for pile in marks.targets:
            rect = self._rect(Grip(pile, 1))
            spot = Vector2(rect.centerx, min(rect.bottom, self._layout.floor - 6 * self._unit))
            self._badge("down", spot, theme.accent, 4 * self._unit)
        if marks.mistake:
            self._move(marks.mistake, theme.bad, "close")
        if marks.suggestion:
            self._move(marks.suggestion, theme.accent, "check" if marks.mistake else "")
        if marks.selected:
            self._light_up(self._rect(marks.selected))
        if marks.landing:
            self._light_up(self._rect(Grip(marks.landing, 1)))
        if marks.cursor:
            chosen = marks.selected and marks.selected.pile == marks.cursor
            self._cursor(
                self._rect(marks.selected if chosen and marks.selected else Grip(marks.cursor, 1))
            )

    def needed(self, card: Rect, strip: int) -> None:
        radius = min(round(3.6 * self._unit), strip // 2 - 1)
        spot = Vector2(card.right - radius - 2 * self._unit, card.top + strip / 2 + 1)
        self._badge("up", spot, self._theme.accent, radius)

    def _rect(self, grip: Grip) -> Rect:
        return self._layout.rect(self._position, grip)

    def _outline(self, rect: Rect, colour: Colour, *, thin: bool = False) -> None:
        """Drawn outside the cards, so that it covers nothing of them."""
        width = max(2, self._unit * 2 // 3) if thin else self._unit + 1
        radius = corner_radius(self._layout.card[0]) + width
        shapes.rounded(self._surface, rect.inflate(2 * width, 2 * width), colour, radius, width)

    def _light_up(self, rect: Rect) -> None:
        radius = corner_radius(self._layout.card[0])
        shapes.rounded(self._surface, rect, faded(self._theme.accent, 56), radius)
        self._outline(rect, self._theme.accent)

    def _badge(self, icon: str, centre: Vector2, colour: Colour, radius: int) -> None:
        radius = max(3, radius)
        disc = Rect(round(centre.x) - radius, round(centre.y) - radius, 2 * radius, 2 * radius)
        shapes.rounded(self._surface, disc.inflate(2, 2), self._theme.on_accent, radius + 1)
        shapes.rounded(self._surface, disc, colour, radius)
        glyph = render_icon(icon, round(radius * 0.8) * 2, self._theme.on_accent)
        self._surface.blit(glyph, glyph.get_rect(center=disc.center))

    def _cursor(self, rect: Rect) -> None:
        """A light ring edged in dark shows on cards and felt alike."""
        unit, theme = self._unit, self._theme
        ring = rect.inflate(4 * unit + 2, 4 * unit + 2)
        radius = corner_radius(self._layout.card[0]) + 2 * unit
        shapes.rounded(self._surface, ring.inflate(2, 2), theme.bar, radius + 1, unit + 2)
        shapes.rounded(self._surface, ring, theme.info, radius, unit)
        spot = Vector2(rect.centerx, min(ring.bottom, self._layout.floor - 5 * unit))
        self._badge("up", spot, theme.info, 4 * unit)

    def _key_names(self) -> None:
        width = self._layout.card[0]
        size = max(11, round(width * 0.115))
        for pile, slot in self._layout.slots.items():
            if pile.area is Area.COLUMN:
                pixels, centre = size, (slot.centerx, round(slot.top - width * 0.092))
            elif pile.area is Area.CELL and not self._position.cards(pile):
                pixels, centre = width // 4, slot.center
            else:
                continue
            label = render_text(pile_letter(pile).upper(), "semibold", pixels, self._theme.text)
            self._surface.blit(label, label.get_rect(center=centre))

    def _move(self, move: Move, colour: Colour, icon: str) -> None:
        source, target = self._rect(Grip(move.source, move.size)), self._rect(Grip(move.target, 1))
        self._outline(source, colour)
        self._outline(target, colour, thin=True)
        unit = self._unit
        path = self._path(source, target)
        if len(path) < 2:
            return
        tip = path[-1]
        shaft = [point for point in path if point.distance_to(tip) >= 5 * unit] or path[:1]
        heading = (tip - shaft[-1]).normalize()
        for paint, extra in ((self._theme.on_accent, max(1.5, unit / 2)), (colour, 0)):
            points = [(point.x, point.y) for point in shaft]
            shapes.stroke(self._surface, points, paint, 1.8 * unit + 2 * extra)
            base = tip - heading * (6 * unit + extra)
            side = heading.rotate(90) * (3.4 * unit + 1.8 * extra)
            shapes.polygon(
                self._surface, [tip + heading * 2 * extra, base + side, base - side], paint
            )
        if icon and len(shaft) > 8:
            self._badge(icon, shaft[len(shaft) // 2], colour, 4 * unit)

    def _path(self, source: Rect, target: Rect) -> list[Vector2]:
        """An arc between the two that stays clear of both."""
        unit, height = self._unit, self._layout.card[1]
        start, end = Vector2(source.centerx, source.bottom - height / 2), Vector2(target.center)
        across = (end - start).normalize().rotate(90)
        room = Rect(self._layout.area)
        room.height = self._layout.floor - room.top
        clear_of = (source.inflate(5 * unit, 5 * unit), target.inflate(7 * unit, 7 * unit))
        best: list[Vector2] = []
        if across.y < 0 or (abs(across.y) < 0.2 and (across.x > 0) == (start.x > room.centerx)):
            across = -across
        for bulge in (0.35, -0.35, 1.0, -1.0, 1.7, -1.7, 2.4, -2.4):
            bend = (start + end) / 2 + across * bulge * height
            shares = (n / _CURVE_POINTS for n in range(_CURVE_POINTS + 1))
            curve = (start.lerp(bend, t).lerp(bend.lerp(end, t), t) for t in shares)
            path = [p for p in curve if not any(rect.collidepoint(p) for rect in clear_of)]
            if len(path) > len(best) and all(map(room.collidepoint, path)):
                best = path
                if path[0].distance_to(path[-1]) > 0.45 * height:
                    break
        return best
