"""An engraved spade in a laurel wreath, and a ring of rays for the other aces."""

import math

from card_art.drawing import (
    BRONZE,
    CREAM,
    GOLD,
    RED,
    both_sides,
    discs,
    document,
    flat,
    line,
    lozenges,
    pips,
    place,
    polyline,
)
from freecell.rules import Suit

SIDE = 176
_BLACK = "#161820"
_WREATH_RADIUS = 74


def _on_circle(radius: float, degrees: float) -> tuple[float, float]:
    turn = math.radians(degrees)
    return radius * math.sin(turn), -radius * math.cos(turn)


def _laurel() -> str:
    leaf = "M0 0Q-5.5-7 0-15Q5.5-7 0 0Z"
    stem = line(polyline(_on_circle(_WREATH_RADIUS, turn) for turn in range(58, 178, 4)), BRONZE)
    pairs = (
        place(
            _on_circle(_WREATH_RADIUS, turn),
            place((0, 0), flat(leaf, BRONZE), turn=32),
            place((0, 0), flat(leaf, GOLD), turn=-38),
            turn=turn - 90,
            scale=0.7 + turn / 560,
        )
        for turn in range(62, 172, 10)
    )
    tip = place(_on_circle(_WREATH_RADIUS, 58), flat(leaf, BRONZE), turn=-36, scale=0.8)
    return stem + "".join(pairs) + tip


def _rays() -> str:
    rays = (
        polyline([_on_circle(66, turn), _on_circle(84 if turn % 12 == 0 else 76, turn)])
        for turn in range(-42, 43, 6)
        if turn
    )
    return line("".join(rays), BRONZE, 1.1)


def _engraving() -> str:
    scrolls = both_sides(
        line("M0 14C3-2 14-10 26-7C40-3 41 16 29 18C20 19 17 8 24 5Q29 4 29 9", CREAM, 1.7),
        line("M0 2C1-12 6-26 14-24C20-22 18-14 13-15", CREAM, 1.4),
        flat(discs(2.2, (28, 10)) + discs(1.8, (13, -16)), CREAM),
        flat("M20-9Q21-17 27-16Q27-10 20-9ZM8 3Q16 1 16 12Q10 11 8 3Z", GOLD),
    )
    return (
        scrolls
        + flat("M0-46Q8-34 0-20Q-8-34 0-46Z", GOLD)
        + flat(lozenges(7, 10, (0, 4)), GOLD)
        + flat(lozenges(4, 6, (0, 4)), RED)
    )


def draw_ring() -> str:
    rays = (
        polyline([_on_circle(66, turn), _on_circle(77 if turn % 18 == 0 else 72, turn)])
        for turn in range(0, 360, 6)
        if turn % 90
    )
    points = (
        place(_on_circle(74, turn), flat(lozenges(3.5, 7, (0, 0)), BRONZE), turn=turn)
        for turn in range(0, 360, 90)
    )
    ring = line(discs(61, (0, 0)) + "".join(rays), BRONZE, 1.1)
    return document(SIDE, SIDE, place((SIDE / 2, SIDE / 2), ring, *points))


def draw_spade() -> str:
    border = line(
        "M0-59C7-48 16-39 26-30C38-19 47-9 47 5C47 18 39 25 29 25C17 25 9 19 0 12", GOLD, 1.2
    )
    return document(
        SIDE,
        SIDE,
        place(
            (SIDE / 2, SIDE / 2),
            _rays(),
            both_sides(_laurel()),
            flat(lozenges(4, 5.5, (0, _WREATH_RADIUS)) + lozenges(3, 5, (0, -80)), RED),
            flat(pips(Suit.SPADES, 122, (0, -8)), _BLACK),
            both_sides(border),
            _engraving(),
        ),
    )
