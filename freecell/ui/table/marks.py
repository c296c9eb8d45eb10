"""Outlines, badges, numbers and arrows that are drawn over the cards."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from freecell.notation.moves import pile_key
from freecell.rules import Area, Card, Move, Pile, Position, Turn
from freecell.ui.table.arrows import arrow_course
from freecell.ui.table.art.style import corner_radius, index_height
from freecell.ui.table.layout import Grip, Layout
from freecell.ui.toolkit import shapes
from freecell.ui.toolkit.icons import render_icon
from freecell.ui.toolkit.lettering import render_text
from freecell.ui.toolkit.theme import Colour, Theme, Tone, faded, mix

_SMALLEST_RADIUS = 8
# In radii. Discs in a row overlap a little, since a strip is short.
_PITCH = 1.7
# Of a card's index. The rest is its suit.
_RANK_SHARE = 0.62


class Notes(NamedTuple):
    """What a teacher draws on the position."""

    suggestion: Move | None = None
    mistake: Move | None = None
    cards: Sequence[Card] = ()
    piles: Sequence[Pile] = ()
    tone: Tone = "accent"
    """Of those cards and piles."""
    numbered: Sequence[Turn] = ()
    """A line from this position. Each number stands on the card that moves, and where it lands."""
    choices: Sequence[tuple[str, Tone, Move]] = ()
    """Moves to choose between, each with its letter."""
    spent: Sequence[Card] = ()
    """Cards that a plan leaves in the free cells."""
    labels: Sequence[tuple[Pile, str, Tone]] = ()
    """A word or a figure on each of these piles."""


NO_NOTES = Notes()
_WHITE = (255, 255, 255)


@dataclass(kw_only=True)
class Marks:
    selected: Grip | None = None
    hovered: Grip | None = None
    landing: Pile | None = None
    cursor: Pile | None = None
    targets: Sequence[Pile] = ()
    peeked: Card | None = None
    found: Sequence[Card] = ()
    """Those that the player is looking for."""
    needed: bool = False
    """Badge the cards that the foundations need next."""
    keys: bool = False
    """Name each pile by the key that types it."""
    notes: Notes = NO_NOTES


class MarkPainter:
    def __init__(self, surface: Surface, theme: Theme, layout: Layout, position: Position) -> None:
        self._surface, self._theme, self._layout, self._position = surface, theme, layout, position
        self._unit = max(2, round(layout.card[0] / 42))

    def paint(self, marks: Marks) -> None:
        theme = self._theme
        if marks.hovered:
            self._tint(self._rect(marks.hovered), theme.info, 0.22)
        for pile in () if marks.notes.labels else marks.targets:
            rect = self._rect(Grip(pile, 1))
            spot = Vector2(rect.centerx, min(rect.bottom, self._layout.floor - 6 * self._unit))
            self._badge("down", spot, theme.accent, 4 * self._unit)
        self._annotate(marks.notes)
        self._spotlight(marks.found, (), theme.good)
        if marks.keys:
            self._key_names()
        self._number(marks.notes)
        if marks.selected:
            self._light_up(self._rect(marks.selected))
        if marks.landing:
            self._light_up(self._rect(Grip(marks.landing, 1)))
        if marks.cursor:
            chosen = marks.selected
            size = chosen.size if chosen and chosen.pile == marks.cursor else 1
            self._cursor(self._rect(Grip(marks.cursor, size)))

    def needed(self, card: Rect, strip: int) -> None:
        radius = min(round(3.6 * self._unit), strip // 2 - 1)
        spot = Vector2(card.right - radius - 2 * self._unit, card.top + strip / 2 + 1)
        self._badge("up", spot, self._theme.accent, radius)

    def _rect(self, grip: Grip) -> Rect:
        return self._layout.rect(self._position, grip)

    def _outline(self, rect: Rect, colour: Colour, *, thin: bool = False) -> None:
        """Outside the cards, except at the top, where it would cut the rank of the card above."""
        width = max(2, self._unit * 2 // 3) if thin else self._unit + 1
        radius = corner_radius(self._layout.card[0]) + width
        ring = rect.inflate(2 * width, 2 * width)
        if rect.topleft not in (slot.topleft for slot in self._layout.slots.values()):
            ring = Rect(ring.x, rect.y - 1, ring.w, ring.bottom - rect.y + 1)
        shapes.rounded(self._surface, ring, colour, radius, width)

    def _tint(self, rect: Rect, colour: Colour, strength: float) -> None:
        """It leaves the ink as dark as it was."""
        film = Surface(rect.size)
        film.fill(_WHITE)
        radius = corner_radius(self._layout.card[0])
        shapes.rounded(film, film.get_rect(), mix(_WHITE, colour, strength), radius)
        self._surface.blit(film, rect, special_flags=pygame.BLEND_RGB_MULT)

    def _light_up(self, rect: Rect) -> None:
        """Not in gold, which outlines the moves that the coach suggests."""
        radius = corner_radius(self._layout.card[0])
        shapes.rounded(self._surface, rect, faded(self._theme.info, 56), radius)
        self._outline(rect, self._theme.info)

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
        """A tag on the top edge of each pile, clear of the rank."""
        width, theme = self._layout.card[0], self._theme
        side = max(16, round(width * 0.19))
        for pile, slot in self._layout.slots.items():
            tag = Rect(slot.right - side - width // 14, slot.top - side * 0.45, side, side)
            shapes.rounded(self._surface, tag, theme.bar, side // 4)
            label = render_text(pile_key(pile).upper(), "bold", round(side * 0.72), theme.text)
            self._surface.blit(label, label.get_rect(center=tag.center))

    def _annotate(self, notes: Notes) -> None:
        theme = self._theme
        if notes.cards or notes.piles:
            self._spotlight(notes.cards, notes.piles, theme.ink(notes.tone))
        if notes.spent:
            self._spotlight(
                [each for each in notes.spent if each not in notes.cards], (), theme.bad
            )
        for pile, text, tone in notes.labels:
            self._label(self._rect(Grip(pile, 1)), text, theme.ink(tone))
        if notes.mistake:
            self._move(notes.mistake, theme.bad, "close")
        if notes.suggestion:
            self._move(notes.suggestion, theme.accent, "check" if notes.mistake else "")
        if notes.choices:
            self._offer(notes.choices)

    def _label(self, card: Rect, text: str, colour: Colour) -> None:
        words = render_text(text, "bold", max(13, round(card.w * 0.22)), self._theme.on_accent)
        pill = words.get_rect().inflate(5 * self._unit, self._unit)
        pill.center = card.centerx, min(card.bottom - pill.h, self._layout.floor - pill.h)
        shapes.rounded(self._surface, pill.inflate(2, 2), self._theme.on_accent, pill.h // 2 + 1)
        shapes.rounded(self._surface, pill, colour, pill.h // 2)
        self._surface.blit(words, words.get_rect(center=pill.center))

    def _offer(self, choices: Sequence[tuple[str, Tone, Move]]) -> None:
        """Arrows to one free cell would lie on each other, so its letters alone show the way."""
        for _, tone, move in choices:
            if move.target.area is Area.CELL:
                self._outline(self._rect(Grip(move.source, 1)), self._theme.ink(tone))
            else:
                self._move(move, self._theme.ink(tone), "")

    def _spotlight(self, cards: Sequence[Card], piles: Sequence[Pile], colour: Colour) -> None:
        """The tabs at the sides show without colour."""
        radius, width = corner_radius(self._layout.card[0]), max(2, self._unit * 2 // 3)
        for pile in piles:
            whole = Grip(pile, len(self._position.cards(pile)) if pile.area is Area.COLUMN else 1)
            self._outline(self._rect(whole), colour, thin=True)
            if not self._position.cards(pile):
                shapes.rounded(self._surface, self._rect(whole), faded(colour, 60), radius)
        for rect in filter(None, map(self._showing, cards)):
            rect.height = min(rect.h, round(1.25 * index_height(rect.w, self._layout.style)))
            self._tint(rect, colour, 0.62)
            for x in (rect.left - 2 * width, rect.right):
                tab = Rect(x, rect.y + width, 2 * width, rect.h - 2 * width)
                shapes.rounded(self._surface, tab, colour, width)

    def _showing(self, card: Card) -> Rect | None:
        """The part of a card that is in view."""
        pile, depth, x, y, _ = self._layout.places(self._position)[card]
        length, rect = len(self._position.cards(pile)), Rect((x, y), self._layout.card)
        if depth == length - 1:
            return rect
        return Rect(x, y, rect.w, self._layout.step(length)) if pile.area is Area.COLUMN else None

    def _number(self, notes: Notes) -> None:
        theme, position = self._theme, self._position
        moves = [(letter, position, move, theme.ink(tone)) for letter, tone, move in notes.choices]
        for number, turn in enumerate(notes.numbered, 1):
            moves.append((str(number), position, turn.move, theme.accent))
            position = reduce(Position.after, turn.moves, position)
        numerals: dict[tuple[int, ...], list[tuple[str, Colour, Colour]]] = defaultdict(list)
        for text, before, (source, target, size), colour in moves:
            onto = before.top(target) if target.area is Area.COLUMN else None
            if card := self._showing(before.cards(source)[-size]):
                numerals[tuple(card)].append((text, colour, theme.on_accent))
            if landing := self._showing(onto) if onto else self._layout.slots[target]:
                numerals[tuple(landing)].append((text, theme.bar, colour))
        for place, shared in numerals.items():
            spots = numeral_spots(self._layout, Rect(place), len(shared))
            for centre, numeral in zip(spots, shared, strict=True):
                self._numeral(centre, *numeral)

    def _numeral(self, centre: Vector2, text: str, face: Colour, ink: Colour) -> None:
        radius = numeral_radius(self._layout)
        disc = Rect(centre - Vector2(radius), (2 * radius, 2 * radius))
        shapes.rounded(self._surface, disc.inflate(3, 3), ink, radius + 2)
        shapes.rounded(self._surface, disc, face, radius)
        label = render_text(text, "bold", round(radius * 1.5), ink)
        self._surface.blit(label, label.get_rect(center=disc.center))

    def _move(self, move: Move, colour: Colour, icon: str) -> None:
        source, target = self._rect(Grip(move.source, move.size)), self._rect(Grip(move.target, 1))
        self._outline(source, colour)
        self._outline(target, colour)
        unit, places = self._unit, self._layout.places(self._position).values()
        if icon:
            # Two moves may start from one card, so each has its own place for a badge.
            spot = Vector2(source.right - unit, source.top + (5 if icon == "close" else 15) * unit)
            self._badge(icon, spot, colour, 4 * unit)
        # The ink of the ranks in the arrow's way shows through it.
        rects = (
            self._layout.rank_rect(*place[2:]).clip(self._surface.get_rect()) for place in places
        )
        ranks = [(self._surface.subsurface(rect).copy(), rect) for rect in rects if rect]
        self._arrow(move, colour, -1 if icon == "close" else 1)
        self._surface.fblits(ranks, pygame.BLEND_RGB_MIN)

    def _arrow(self, move: Move, colour: Colour, bow: float) -> None:
        """It widens from its tail, like a stroke of a brush."""
        unit, course = self._unit, arrow_course(self._layout, self._position, move, bow)
        tip = course[-1]
        shaft = [point for point in course if point.distance_to(tip) >= 8 * unit] or course[:1]
        heading = (tip - shaft[-1]).normalize()
        shaft.append(tip - heading * 7 * unit)
        across = [(b - a).normalize().rotate(90) for a, b in pairwise([*shaft, tip])]
        for paint, extra in ((self._theme.on_accent, max(1.2, unit / 2.5)), (colour, 0)):
            sides = [
                side * (unit * (0.5 + 1.2 * at / len(shaft)) + extra)
                for at, side in enumerate(across)
            ]
            base, barb = shaft[-1] - heading * extra, across[-1] * (4.2 * unit + 2 * extra)
            left = [point + side for point, side in zip(shaft, sides, strict=True)]
            right = [point - side for point, side in zip(shaft, sides, strict=True)]
            head = [base + barb, tip + heading * 2 * extra, base - barb]
            shapes.polygon(self._surface, [*left, *head, *right[::-1]], paint)


def numeral_radius(layout: Layout) -> int:
    return max(_SMALLEST_RADIUS, round(layout.card[0] * 0.125))


def numeral_spots(layout: Layout, card: Rect, count: int) -> list[Vector2]:
    """Centres for the numbers on the part of a card, or of an empty slot, that shows."""
    radius, rank = numeral_radius(layout), layout.rank_rect(card.x, card.y, None)
    top = rank.bottom + radius + 3
    if top + radius * (2 * count - 1) <= min(card.bottom, layout.floor):
        return [Vector2(card.right - radius - 3, top + 2 * radius * at) for at in range(count)]
    first, second = (layout.slots[pile] for pile in layout.column_row[:2])
    next_rank = min(rank.left + second.x - first.x, layout.area[0] + layout.area[2])
    span = _PITCH * radius * (count - 1)
    # Short of room, the row gives way to the next column's rank, and covers its own card's suit.
    last = min(max(card.right - 2, rank.right + 2 + 2 * radius + span), next_rank - 2) - radius
    span = max(0, min(span, last - radius - rank.left - _RANK_SHARE * rank.w))
    y = card.y + min(radius + 3, card.h / 2 + 1)
    return [Vector2(last - span * at / max(1, count - 1), y) for at in reversed(range(count))]
