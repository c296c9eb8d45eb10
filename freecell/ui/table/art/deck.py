"""The faces of the 52 cards: the index, and pips, a figure or an ace. Sizes are in pixels."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame.typing import ColorLike

from freecell.rules import Card, Suit
from freecell.rules.cards import ACE, JACK, KING, QUEEN
from freecell.ui.table.art.style import (
    PAPER,
    Colour,
    DeckStyle,
    card_size,
    corner_radius,
    index_height,
    suit_colour,
)
from freecell.ui.toolkit.resources import font
from freecell.ui.toolkit.svg import hex_colour, rasterise, rasterise_shapes, read_asset

_EDGE = "#8d9096"

_CAPITAL_PER_EM = 0.655

# Lengths are shares of the card's width.
_MIDDLE = 0.75  # Midway between the two indices.
_LONE_MIDDLE = 0.72
_FIELD = (0.66, 0.86)  # Across and down, to the outer edges of the pips.
_PIP_SIZE = 0.21
_SMALLER_PIPS = {9: 0.172, 10: 0.172}
_FOOT_HEIGHT = 0.1
_FRAME_MARGIN = 0.06


class _Design(NamedTuple):
    folder: str  # Within cards/ and suits/.
    frame_colour: str
    frame_radius: float
    is_engraved: bool  # Line work on bare paper: plain aces, and the suit beside each figure.


_DESIGNS = {
    "modern": _Design("", "#b98a35", 0.04, is_engraved=False),
    "traditional": _Design("traditional/", "#2450ac", 0, is_engraved=True),
}


def render_card(
    card: Card, width: int, style: DeckStyle, strip: int | None = None
) -> pygame.Surface:
    """A card with no shadow. Its index shrinks to fit a `strip` lower than `index_height`."""
    face = _blank(width).copy()
    ink = suit_colour(card.suit, style)
    design = _DESIGNS[style.design]
    if style.large_print:
        _draw_large_suit(face, card, ink, design)
    else:
        _draw_picture(face, card, ink, design)
        _draw_foot(face, card, ink, style.letters)
    return _with_index(face, card, style, strip)


def render_covered(card: Card, width: int, style: DeckStyle, strip: int | None) -> pygame.Surface:
    """Without the picture, which takes most of the time."""
    return _with_index(_blank(width).copy(), card, style, strip)


def _with_index(
    face: pygame.Surface, card: Card, style: DeckStyle, strip: int | None
) -> pygame.Surface:
    full, ink = index_height(face.width, style), suit_colour(card.suit, style)
    _draw_index(face, card, ink, style.letters, full if strip is None else min(strip, full))
    return face


@lru_cache(maxsize=2)
def _blank(width: int) -> pygame.Surface:
    width, height = card_size(width)
    radius, edge = corner_radius(width), max(1, round(width / 220))
    return rasterise_shapes(
        f'<rect width="{width}" height="{height}" rx="{radius}" fill="{_EDGE}"/>'
        f'<rect x="{edge}" y="{edge}" width="{width - 2 * edge}" height="{height - 2 * edge}" '
        f'rx="{radius - edge}" fill="{hex_colour(PAPER)}"/>',
        (width, height),
    )


def _draw_index(face: pygame.Surface, card: Card, ink: Colour, letters: str, strip: int) -> None:
    """Put the rank, and the suit beside it, within the top `strip` pixels."""
    width = face.width
    margin = max(2, round(min(strip * 0.16, width * 0.048)))
    height = max(4, strip - margin - margin * 3 // 4)
    rank = _rank(_written(card, letters), height, ink)
    left = round(width * 0.065)
    face.blit(rank, (left, margin))
    gap = max(2, round(height * 0.13))
    face.blit(_shared_suit(card.suit, height, ink), (left + rank.width + gap, margin))


def _draw_foot(face: pygame.Surface, card: Card, ink: Colour, letters: str) -> None:
    """Put a small index, upside down, in the bottom right corner."""
    width = face.width
    height = max(4, round(width * _FOOT_HEIGHT))
    right, bottom = width - round(width * 0.065), face.height - round(width * 0.055)
    for mark in _rank(_written(card, letters), height, ink), _shared_suit(card.suit, height, ink):
        turned = pygame.transform.flip(mark, True, True)
        face.blit(turned, turned.get_rect(bottomright=(right, bottom)))
        right -= turned.width + max(1, round(height * 0.13))


def _written(card: Card, letters: str) -> str:
    return dict(zip((ACE, JACK, QUEEN, KING), letters, strict=True)).get(card.rank, str(card.rank))


@lru_cache(maxsize=64)
def _rank(rank: str, height: int, ink: Colour) -> pygame.Surface:
    """A rank whose capitals are `height` pixels tall, with no space round it."""
    typeface = font("bold", round(height / _CAPITAL_PER_EM))

    def letter(text: str) -> pygame.Surface:
        drawn = typeface.render(text, True, ink)
        drawn = drawn.subsurface(drawn.get_bounding_rect(24)).copy()
        if drawn.height > 1.12 * height:  # The feet of Д hang below the line.
            return pygame.transform.smoothscale(drawn, (drawn.width * 0.9, height))
        return drawn

    if rank == "10":
        return _ten(letter("0"), ink)
    if rank == "Q":
        return _queen(letter("O"), ink)
    return letter(rank)


def _ten(zero: pygame.Surface, ink: Colour) -> pygame.Surface:
    """The one is a plain bar, as on printed cards, to keep the rank narrow."""
    height = zero.height
    bar, gap = max(1, round(height * 0.21)), max(1, round(height * 0.12))
    flag, overshoot = round(height * 0.15), round(height * 0.018)
    one = (
        f"M{flag} {overshoot}h{bar}V{height - overshoot}h{-bar}V{height * 0.25}"
        f"L0 {height * 0.29}V{height * 0.13}Z"
    )
    return _with_stroke(zero, flag + bar + gap, one, 0, ink)


def _queen(ring: pygame.Surface, ink: Colour) -> pygame.Surface:
    """The typeface's tail hangs below the line, where the next card would hide it."""
    width, height = ring.size
    thickness, reach = height * 0.24, round(height * 0.08)
    right = width + reach
    tail = f"M{right} {height}h{-thickness}L{width * 0.36} {height * 0.53}h{thickness}Z"
    return _with_stroke(ring, 0, tail, reach, ink)


def _with_stroke(
    letter: pygame.Surface, left: int, path: str, right: int, ink: Colour
) -> pygame.Surface:
    size = (left + letter.width + right, letter.height)
    whole = rasterise_shapes(f'<path d="{path}" fill="{hex_colour(ink)}"/>', size)
    whole.blit(letter, (left, 0))
    return whole


def _pairs(*rows: float) -> list[tuple[float, float]]:
    return [(side, row) for row in rows for side in (-1, 1)]


# The traditional arrangements, from -1 to 1 across and down.
_PIPS: dict[int, list[tuple[float, float]]] = {
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: _pairs(-1, 1),
    5: [*_pairs(-1, 1), (0, 0)],
    6: _pairs(-1, 0, 1),
    7: [*_pairs(-1, 0, 1), (0, -0.5)],
    8: [*_pairs(-1, 0, 1), (0, -0.5), (0, 0.5)],
    9: [*_pairs(-1, -1 / 3, 1 / 3, 1), (0, 0)],
    10: [*_pairs(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3), (0, 2 / 3)],
}


def _draw_picture(face: pygame.Surface, card: Card, ink: Colour, design: _Design) -> None:
    if card.rank >= JACK:
        _draw_court(face, card, ink, design)
    elif card.rank > ACE:
        _draw_pips(face, card, ink, design)
    else:
        _draw_ace(face, card.suit, ink, design)


def _draw_large_suit(face: pygame.Surface, card: Card, ink: Colour, design: _Design) -> None:
    _centre(face, _shared_suit(card.suit, round(face.width * 0.68), ink, design.folder), 0.92)


def _centre(face: pygame.Surface, picture: pygame.Surface, down: float) -> None:
    x = (face.width - picture.width) // 2
    face.blit(picture, (x, round(down * face.width - picture.height / 2)))


def _draw_pips(face: pygame.Surface, card: Card, ink: Colour, design: _Design) -> None:
    size = round(face.width * _SMALLER_PIPS.get(card.rank, _PIP_SIZE))
    # Opposite pips are the same whole number of pixels from the middle.
    size -= (face.width - size) % 2
    upright = _shared_suit(card.suit, size, ink, design.folder)
    left, top = (face.width - size) // 2, round(face.width * _MIDDLE - size / 2)
    reach_x, reach_y = ((face.width * side - size) / 2 for side in _FIELD)
    turned = pygame.transform.flip(upright, True, True)
    for across, down in _PIPS[card.rank]:
        pip = turned if down > 0 else upright
        face.blit(pip, (left + round(across * reach_x), top + round(down * reach_y)))


def _draw_ace(face: pygame.Surface, suit: Suit, ink: Colour, design: _Design) -> None:
    if design.is_engraved and suit != Suit.SPADES:
        _centre(face, render_suit(suit, round(face.width * 0.46), ink, design.folder), _LONE_MIDDLE)
        return
    side = round(face.width * 0.9)
    name = "AS" if suit == Suit.SPADES else "ace"
    _centre(face, rasterise(read_asset(f"cards/{design.folder}{name}.svg"), (side, side)), _MIDDLE)
    if suit != Suit.SPADES:
        # Each symbol is nudged until its weight, not its box, is in the middle of the ring.
        lower = {Suit.CLUBS: -0.015, Suit.DIAMONDS: 0, Suit.HEARTS: 0.03}[suit]
        _centre(face, render_suit(suit, round(face.width * 0.46), ink), _MIDDLE + lower)


def _draw_court(face: pygame.Surface, card: Card, ink: Colour, design: _Design) -> None:
    margin = round(face.width * _FRAME_MARGIN)
    width = face.width - 2 * margin
    # A figure is drawn 176 units wide, and is 103 units from the top to the waist.
    half = round(width * 103 / 176)
    top = face.height - margin - 2 * half
    source = read_asset(f"cards/{design.folder}{card}.svg")
    end = rasterise(source, (width, width)).subsurface(0, 0, width, half)
    face.blit(end, (margin, top))
    face.blit(pygame.transform.flip(end, True, True), (margin, top + half))
    face.blit(_frame(width, 2 * half, design), (margin, top))
    if design.is_engraved:
        inset = round(width * 0.035)
        pip = _shared_suit(card.suit, round(width * 0.16), ink, design.folder)
        face.blit(pip, (margin + inset, top + inset))


@lru_cache(maxsize=2)
def _frame(width: int, height: int, design: _Design) -> pygame.Surface:
    """A line round a figure, stepping in at the foot, with bare paper outside it."""
    stroke = max(1, round(width / 150))
    near = stroke / 2
    right, bottom = width - near, height - near
    step_x, step_y = round(width * 0.705) - near, round(height - width * 0.15) - near
    r = width * design.frame_radius
    outline = (
        f"M{near} {near + r}q0 {-r} {r} {-r}H{right - r}q{r} 0 {r} {r}"
        f"V{step_y - r}q0 {r} {-r} {r}H{step_x + r}q{-r} 0 {-r} {r}"
        f"V{bottom - r}q0 {r} {-r} {r}H{near + r}q{-r} 0 {-r} {-r}Z"
    )
    return rasterise_shapes(
        f'<path d="M0 0H{width}V{height}H0Z{outline}" fill="{hex_colour(PAPER)}" '
        f'fill-rule="evenodd"/><path d="{outline}" fill="none" stroke="{design.frame_colour}" '
        f'stroke-width="{stroke}"/>',
        (width, height),
    )


def render_suit(suit: Suit, size: int, colour: ColorLike, folder: str = "") -> pygame.Surface:
    """A suit symbol that fills the height of a square. The colour may be translucent."""
    ink = pygame.Color(colour)
    size = max(1, size)
    symbol = rasterise(_source(suit, folder).replace("currentColor", hex_colour(ink)), (size, size))
    if ink.a < 255:
        symbol.fill((255, 255, 255, ink.a), special_flags=pygame.BLEND_RGBA_MULT)
    return symbol


@lru_cache(maxsize=len(Suit) * len(_DESIGNS))
def _source(suit: Suit, folder: str) -> str:
    return read_asset(f"suits/{folder}{suit.name.lower()}.svg")


@lru_cache(maxsize=32)
def _shared_suit(suit: Suit, size: int, ink: Colour, folder: str = "") -> pygame.Surface:
    """A symbol that many cards use, drawn once. Do not draw on it."""
    return render_suit(suit, size, ink, folder)
