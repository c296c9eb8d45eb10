"""Where the blocks of the map lie, and how they are painted."""

from functools import lru_cache
from itertools import product
from math import ceil
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from freecell.languages.formats import number
from freecell.stats.progress import CLASSIC, DealMark, is_done
from freecell.ui.toolkit import shapes
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.theme import CAPTION, LABEL, TAG, Colour, TextStyle, Theme, faded, mix

SCALES = (len(CLASSIC), 1000, 100, 1)
"""A view of one size is made of blocks of the next."""
CAPTION_HEIGHT = 18
# For a view of each size, the blocks that may stand in a row, and the deals in a row of a block.
_SHAPES = {len(CLASSIC): ((4, 8), (25, 40)), 1000: ((2, 3, 4, 5), (10,))}
_DEALS_ACROSS = 10


class Blocks(NamedTuple):
    places: list[FRect]
    """In the order of the deals. A block's caption goes under its place."""
    across: int
    deals_across: int


def lay_out_blocks(width: float, height: float, view: int, block: int) -> Blocks:
    """The arrangement that makes each deal largest."""
    count = view // block
    if block == 1:
        wide, high = width / _DEALS_ACROSS, height / (count // _DEALS_ACROSS)
        corners = (divmod(n, _DEALS_ACROSS) for n in range(count))
        places = [FRect(x * wide, y * high, wide, high).inflate(-4, -4) for y, x in corners]
        return Blocks(places, _DEALS_ACROSS, 1)
    gap = max(6.0, min(width, height) / 50)

    def side(shape: tuple[int, int]) -> float:
        across, inner = shape
        wide, high = width / across - gap, height / ceil(count / across) - gap / 2 - CAPTION_HEIGHT
        return min(wide / inner, high / (block // inner))

    across, inner = shape = max(product(*_SHAPES[view]), key=side)
    wide, high, down = side(shape) * inner, side(shape) * (block // inner), ceil(count / across)
    step_x = min(width / across, wide + 2 * gap)
    step_y = min(height / down, high + CAPTION_HEIGHT + gap)
    left = (width - step_x * (across - 1) - wide) / 2
    top = (height - step_y * (down - 1) - high - CAPTION_HEIGHT) / 2
    corners = (divmod(n, across) for n in range(count))
    return Blocks(
        [FRect(left + x * step_x, top + y * step_y, wide, high) for y, x in corners], *shape
    )


_SMALL = TextStyle("semibold", 11)
# Pixels of a deal's side from which it is drawn with a gap, and as a shape of its own.
_GAPS_FROM, _SHAPES_FROM = 3, 9
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)


def draw_mark(canvas: Canvas, rect: FRect, mark: int, *, is_gold: bool = False) -> None:
    """One deal. A loss is hollow, so that it differs from a win by more than its colour."""
    theme, radius = canvas.theme, min(8, min(rect.size) / 4)
    if mark == DealMark.WON:
        canvas.box(rect, theme.accent if is_gold else theme.good, radius)
    elif mark == DealMark.IMPOSSIBLE:
        canvas.box(rect, theme.bar, radius)
        canvas.outline(rect, theme.muted, radius)
    else:
        canvas.box(rect, theme.raised, radius)
        if mark == DealMark.LOST:
            canvas.outline(rect, theme.bad, radius, 2)


def paint_map(canvas: Canvas, blocks: Blocks, deals: range, marks: bytes, size: int) -> None:
    """`marks` has one for each of `deals`, and each block has `size` of them."""
    canvas.fill(canvas.rect, canvas.theme.panel)
    is_gold = is_done(marks)
    # The last number is the longest, and all take its size so that they look alike.
    last, room = deals[::size][-1], blocks.places[0].w
    if size == 1:
        style = _largest_fitting(canvas, str(last), room - 3, LABEL, TAG)
    else:
        style = _largest_fitting(canvas, number(last), room - 2, TAG)
    for first, place in zip(range(0, len(deals), size), blocks.places, strict=False):
        if size == 1:
            _paint_deal(canvas, place, deals[first], marks[first], style, is_gold=is_gold)
        else:
            part = marks[first : first + size]
            _paint_block(canvas, place, part, blocks.deals_across, size)
            _paint_caption(canvas, place, deals[first], part, style)


def _largest_fitting(canvas: Canvas, text: str, room: float, *styles: TextStyle) -> TextStyle:
    return next((style for style in styles if canvas.measure(text, style) <= room), _SMALL)


def _paint_deal(
    canvas: Canvas, place: FRect, number: int, mark: int, style: TextStyle, *, is_gold: bool
) -> None:
    theme, text = canvas.theme, str(number)
    draw_mark(canvas, place, mark, is_gold=is_gold)
    inks: dict[int, Colour] = {DealMark.WON: theme.on_accent, DealMark.LOST: theme.bad}
    if canvas.measure(text, style) > place.w - 3:
        text = f"…{text[-3:]}"
    canvas.text(text, place, style, inks.get(mark, theme.muted), "centre")


def _paint_block(canvas: Canvas, place: FRect, marks: bytes, across: int, size: int) -> None:
    theme, side, done = canvas.theme, place.w / across, is_done(marks)
    if side * canvas.scale >= _SHAPES_FROM and not done:
        for at, mark in enumerate(marks):
            y, x = divmod(at, across)
            cell = FRect(place.x + x * side, place.y + y * side, side, side)
            draw_mark(canvas, cell.inflate(-side / 7, -side / 7), mark)
        return
    pixels = canvas.pixels(place)
    picture = _mosaic(marks.ljust(size, b"\0"), across, pixels.size, theme, is_gold=done)
    picture.blit(_finish(pixels.size, canvas.px(5)), special_flags=pygame.BLEND_RGBA_MULT)
    canvas.surface.blit(picture, pixels)
    if done:
        radius = min(place.size) * 0.27
        canvas.outline(place.inflate(-6, -6), faded(theme.on_accent, 110), 3)
        canvas.dot(place.center, radius, theme.on_accent)
        canvas.icon("trophy", place.center, theme.accent, radius * 1.25)


def _paint_caption(
    canvas: Canvas, place: FRect, first: int, marks: bytes, style: TextStyle
) -> None:
    theme, won = canvas.theme, marks.count(DealMark.WON)
    row = FRect(place.x + 1, place.bottom + 1, place.w - 2, CAPTION_HEIGHT - 1)
    name, count = number(first), number(won) if won else ""
    if canvas.measure(name, style) > row.w:
        name = f"…{name[-6:]}" if first > 99_999 else name
        row.width += 10
    used = canvas.text(name, row, style, theme.text if won else theme.muted)
    row.width -= 8  # So that the count is not read with the next block's name.
    if used + canvas.measure(count, CAPTION) + 8 <= row.w:
        canvas.text(count, row, CAPTION, theme.accent if is_done(marks) else theme.good, "right")


def _mosaic(
    marks: bytes, across: int, size: tuple[int, int], theme: Theme, *, is_gold: bool
) -> Surface:
    """Drawn at a whole number of pixels for each deal, and then shrunk to fit."""
    down, side = len(marks) // across, ceil(size[0] / across)
    small = pygame.image.frombytes(marks, (across, down), "P")
    lost = mix(theme.bad, (200, 30, 30), 0.75)
    small.set_palette(
        [
            mix(theme.raised, theme.line, 0.35),
            lost,
            theme.bar,
            theme.accent if is_gold else theme.good,
        ]
    )
    large = Surface((across * side, down * side), pygame.SRCALPHA)
    large.blit(pygame.transform.scale(small, large.size))
    if side >= _GAPS_FROM:
        shade = (222, 222, 222) if is_gold else (200, 200, 200)
        for x in range(side - 1, large.width, side):
            large.fill(shade, (x, 0, 1, large.height), pygame.BLEND_RGB_MULT)
        for y in range(side - 1, large.height, side):
            large.fill(shade, (0, y, large.width, 1), pygame.BLEND_RGB_MULT)
    return pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=4)
def _finish(size: tuple[int, int], radius: int) -> Surface:
    """Round corners, and light from the top left."""
    corners = Surface((2, 2), pygame.SRCALPHA)
    for x, y in ((0, 0), (0, 1), (1, 0), (1, 1)):
        corners.set_at((x, y), mix(_WHITE, _BLACK, 0.08 * (x + y)))
    mask = Surface(size, pygame.SRCALPHA)
    mask.fill((*_WHITE, 0))
    shapes.rounded(mask, mask.get_rect(), _WHITE, radius)
    mask.blit(pygame.transform.smoothscale(corners, size), special_flags=pygame.BLEND_RGBA_MULT)
    return mask
