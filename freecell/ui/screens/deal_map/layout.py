"""Where the blocks of the map stand, at each of its three scales."""

from itertools import product
from math import ceil
from typing import NamedTuple

from pygame import FRect

from freecell.stats.progress import CLASSIC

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
