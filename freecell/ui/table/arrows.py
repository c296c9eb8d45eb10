"""The course of an arrow from some cards to a pile, kept off both and off other cards' ranks."""

from functools import lru_cache
from itertools import product

from pygame import Rect, Vector2

from freecell.rules import Area, Move, Position
from freecell.ui.table.layout import Grip, Layout

_POINTS = 48
_DOWN = Vector2(0, 1)
# The straight that an arrow's head needs behind its tip, in clearances.
_HEAD = 2.1


@lru_cache(maxsize=4)
def arrow_course(
    layout: Layout, position: Position, move: Move, clearance: int, aside: int = 0
) -> list[Vector2]:
    """Points from tail to tip. Between piles that stand side by side there are only two.

    `aside` keeps it out of the lane that another arrow would take.
    """
    width, height = layout.card
    table = Rect(layout.area)
    table.height = layout.floor - table.top
    source = layout.rect(position, Grip(move.source, move.size)).clip(table)
    target = layout.rect(position, Grip(move.target, 1)).clip(table)
    toward = target.centerx if abs(target.x - source.x) > width / 4 else table.centerx
    side = Vector2(1 if toward > source.centerx else -1, 0)
    top, bottom = max(source.top, target.top), min(source.bottom, target.bottom)
    if abs(target.x - source.x) < 1.5 * width and bottom - top > width / 4:
        middle = Vector2((source.centerx + target.centerx) / 2, (top + bottom) / 2)
        return [middle - side, middle + side]

    uses_tray = max(source.collidelist(layout.trays), target.collidelist(layout.trays)) >= 0

    def ends(rect: Rect, facing: Vector2, from_below: bool) -> list[tuple[Vector2, Vector2]]:
        """Where the arrow may meet a pile, and which way is out."""
        below = (Vector2(rect.centerx + width * 0.3, rect.bottom + clearance), _DOWN)
        if from_below:
            return [below]
        x = rect.centerx + facing.x * (width / 2 + clearance)
        rise = min(rect.height, height)
        sides = [(Vector2(x, rect.bottom - rise * share), facing) for share in (0.45, 0.15, 0.8)]
        # Between the columns and a tray there is often open felt to go round by.
        return [sides[0], sides[1], below] if uses_tray else sides

    goes_up = move.source.area is Area.COLUMN and layout.is_above_columns(move.target)
    goes_down = move.target.area is Area.COLUMN and layout.is_above_columns(move.source)
    is_across = abs(target.x - source.x) > width
    tails = ends(source, side, goes_down)
    tips = ends(target, -side if is_across else side, goes_up)
    places = layout.places(position).values()
    ranks = [layout.rank_rect(*place[2:]).inflate(clearance, clearance) for place in places]

    def cost(course: list[Vector2]) -> float:
        dots = [Rect(point, (1, 1)) for point in course]
        stray = sum(not table.contains(d) or d.collidelist([source, target]) >= 0 for d in dots)
        covering = sum(dot.collidelist(ranks) >= 0 for dot in dots)
        length = sum(map(Vector2.distance_to, course, course[1:]))
        return length * (1 + (40 * stray + 12 * covering) / len(course))

    options = product(tails, tips, (0.3, 0.12, 0.5), (0.0, 0.35, 0.8))
    courses = [_curve(*tail, *tip, pull, sag * height) for tail, tip, pull, sag in options]
    routes = []
    if goes_up:
        routes = _up_the_gutters(layout, source, target, clearance)
    elif goes_down:
        routes = [each[::-1] for each in _up_the_gutters(layout, target, source, clearance)]
    elif move.source.area is move.target.area is Area.COLUMN:
        routes = _under_the_ranks(source, target, ranks, clearance, aside)
    # Between neighbours, a route may shrink to a point.
    routes = [each for each in routes if each[0] != each[-1]]
    curve = min(courses, key=cost)
    route = min(routes, key=lambda each: cost(_rounded(each, width / 6)), default=None)
    if route and cost(_rounded(route, width / 6)) < cost(curve):
        return _rounded(_with_room_for_head(route, _HEAD * clearance), width / 6)
    return curve


def _up_the_gutters(layout: Layout, low: Rect, high: Rect, clearance: int) -> list[list[Vector2]]:
    """Corners from a column, up beside it, and along the gap under the top row."""
    first, second = (layout.slots[pile] for pile in layout.column_row[:2])
    y, gap = low.bottom - min(low.h, first.h) * 0.6, first.top - clearance
    routes = []
    for side in (-1, 1):
        x = low.centerx + side * (second.x - first.x) / 2
        end = max(high.left + high.w * 0.3, min(x, high.right - high.w * 0.3))
        corners = [(low.centerx + side * (low.w / 2 + 2), y), (x, y), (x, gap), (end, gap)]
        routes.append([*map(Vector2, corners), Vector2(end, high.bottom + 2)])
    return routes


def _under_the_ranks(
    source: Rect, target: Rect, ranks: list[Rect], clearance: int, aside: int
) -> list[list[Vector2]]:
    """Corners from one column to another, by a lane below the last rank of those between."""
    left, right = sorted((source, target), key=lambda pile: pile.x)
    lowest = (rank.bottom for rank in ranks if left.right < rank.centerx < right.left)
    lane = max(*lowest, source.top, target.top) + 2 * clearance + aside

    def to_lane(pile: Rect, other: Rect) -> list[Vector2]:
        if lane < pile.bottom:
            x = pile.right + clearance if other.x > pile.x else pile.left - clearance
            return [Vector2(x, lane)]
        x = pile.centerx + (-aside if other.x > pile.x else aside)
        return [Vector2(x, y) for y in (pile.bottom + 2, lane + 3)]

    return [[*to_lane(source, target), *to_lane(target, source)[::-1]]]


def _with_room_for_head(corners: list[Vector2], head: float) -> list[Vector2]:
    """In a narrow gap the tip reaches on to the pile, or the head would point anywhere."""
    tip = corners[-1]
    *rest, bend = (corner for corner in corners if corner != tip)
    reach = tip - bend
    return [*rest, bend, bend + reach.normalize() * max(head, reach.length())]


def _rounded(corners: list[Vector2], radius: float) -> list[Vector2]:
    """A path through the corners, with each one eased."""
    path = [corners[0]]
    for before, here, after in zip(corners, corners[1:], corners[2:], strict=False):
        start = here.move_towards(before, min(radius, here.distance_to(before) / 2))
        end = here.move_towards(after, min(radius, here.distance_to(after) / 2))
        path += [path[-1].lerp(start, n / 8) for n in range(1, 8)]
        path += [start.lerp(here, n / 6).lerp(here.lerp(end, n / 6), n / 6) for n in range(7)]
    return [*path, *(path[-1].lerp(corners[-1], n / 8) for n in range(1, 9))]


def _curve(
    start: Vector2, out: Vector2, end: Vector2, back: Vector2, pull: float, sag: float
) -> list[Vector2]:
    reach = start.distance_to(end) * pull
    first, second = start + out * reach + _DOWN * sag, end + back * reach + _DOWN * sag
    shares = ((n / _POINTS, 1 - n / _POINTS) for n in range(_POINTS + 1))
    return [
        start * u**3 + first * (3 * u * u * t) + second * (3 * u * t * t) + end * t**3
        for t, u in shares
    ]
