"""An engraved ace of spades, in black alone: a crowned spade among scrolls."""

import cmath
import math

from card_art.ace import SIDE
from card_art.drawing import both_sides, discs, document, place
from card_art.traditional import trims as t
from card_art.traditional.pen import (
    BLACK,
    WHITE,
    Course,
    around,
    between,
    disc,
    flat,
    inked,
    line,
    moved,
    pip,
    points,
    shape,
    spline,
    through,
    written,
)
from card_art.traditional.trims import ribbon
from freecell.rules import Suit

_LEAF = "M0 0C2-4 7-4 11-1C7 0 5 4 0 0Z"


def _scroll(centre: complex, radius: float, start: float, way: int, colour: str) -> str:
    """A spiral that swells and thins like a cut line, with leaves on its outside."""

    def at(share: float, swell: float = 0) -> complex:
        reach = radius * (1 - 0.9 * share**0.85) + swell * math.sin(math.pi * share**0.6)
        return centre + cmath.rect(reach, math.radians(start) + way * share * 10.5)

    def leaf(share: float) -> str:
        heading = (at(share + 0.01) - at(share)) * cmath.rect(1, -0.6 * way)
        by = heading / abs(heading) * (0.35 + radius / 36)
        return moved(_LEAF, lambda spot: at(share) + by * complex(spot.real, -way * spot.imag))

    stem = between(through(at, 7), through(lambda share: at(share, -0.4 - radius / 11), 7))
    bud = discs(0.6 + radius / 9, (at(1).real, at(1).imag))
    return flat(stem, colour) + flat(bud + "".join(leaf(step / 17) for step in range(2, 9)), colour)


def _rosette(centre: complex) -> str:
    """The woven circles that a rose engine cuts."""
    weave = around("M0-8C9-12 12-17 8-19.4C4-21-2-16 0-8", 20, centre)
    return (
        disc(centre, 23.5, WHITE)
        + line(weave, BLACK, 0.5)
        + line(discs(21.6, (centre.real, centre.imag)))
        + disc(centre, 10, BLACK)
        + flat(pip(Suit.SPADES, 14, centre - 0.5j), WHITE)
    )


def _spade() -> str:
    edge = "0-62 5-45 18-34 31-22 43-11 52-1 52 14 52 29 42 37 29 37 17 37 8 31 3 21"
    half = spline(points(edge)) + "C3 40 8 52 21 58L-.4 58"
    inner = Course(edge)
    beads = [inner.at(along, -6.4) for along in range(22, int(inner.length) - 6, 4)]
    rule = spline(through(lambda share: inner.at(11 + share * (inner.length - 13), -3), 8))
    engraved = both_sides(
        flat(half + "L-.4-62Z", BLACK),
        line(rule + "M1.4 36Q3 49 11 55H0", WHITE, 0.8),
        flat(discs(1, *((bead.real, bead.imag) for bead in beads)), WHITE),
        _scroll(34.5 + 15j, 6.4, 130, -1, WHITE),
        flat("M0-23C2-30 9-30 10-24Q5-27 2-22Z", WHITE),
    )
    bud = flat("M0-41Q5-32 0-23Q-5-32 0-41Z", WHITE)
    return both_sides(line(half, WHITE, 4)) + engraved + bud


def _crown() -> str:
    tines = "M-10-67L-14-79Q-8-72-5-73Q-1-76 0-82Q1-76 5-73Q8-72 14-79L10-67Z"
    band = ribbon("-10-63-4-64.4 4-64.4 10-63", [t.beads(WHITE, BLACK)._replace(width=4)])
    return flat(tines + discs(1.9, (-14, -80), (0, -83), (14, -80)), BLACK) + band


def _vine() -> str:
    """A stem that climbs from the foot to the crown, curling outward, with rays inside."""
    stem = Course("0 64 44 66 64 42 61 10 58-18 26-32 9-65")
    ends = (stem.at(step * 2.4, 2.6) for step in range(11, 73))
    rays = "".join(f"M{written(end)}L{written(end * 0.55)}" for end in ends)
    drawn = line(rays, BLACK, 0.4) + line(spline(stem.edge(0, stem.length)), BLACK, 1.1)
    for along, radius in (55, 9), (82, 11), (111, 12), (141, 11), (165, 7.5):
        root, centre = stem.at(along), stem.at(along, -radius)
        drawn += _scroll(centre, radius, math.degrees(cmath.phase(root - centre)), 1, BLACK)
    return drawn


def draw() -> str:
    band = t.chain(WHITE, BLACK, BLACK)
    tail = shape("M40 67L62 64L57 71L65 76L44 78Z", BLACK) + line("M46 72L55 71", WHITE)
    figure = inked(
        both_sides(_vine(), tail),
        _spade(),
        _rosette(1j),
        _crown(),
        ribbon("-48 74-18 82 18 82 48 74", [t.piping(BLACK, 1), band, t.piping(BLACK, 1)]),
    )
    return document(SIDE, SIDE, place((SIDE / 2, SIDE / 2), figure))
