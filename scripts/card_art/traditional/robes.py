"""The robes. The two ends of a figure meet under a sash that winds across the card."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from card_art.cloth import WAIST
from card_art.drawing import both_sides
from card_art.traditional import trims as t
from card_art.traditional.pen import (
    BLACK,
    BLUE,
    RED,
    WHITE,
    YELLOW,
    Course,
    around,
    disc,
    flat,
    moved,
    points,
    shape,
    spline,
)
from card_art.traditional.trims import FUR, Trim, edged, piping, ribbon
from freecell.rules import Suit

_SIDE = 88
_MIDDLE = WAIST * 1j
_FRONT = "0 60 0 82 0 102 0 124"
# Motifs are bolder on a robe than on a crown, so that they survive on a small card.
_BOLDER = 1.2


class Cut(NamedTuple):
    """The lines of one side, drawn as the right. Trims lie outward from the seams."""

    shoulder: str
    lapel: str
    sleeve: str


TAPERED = Cut(
    "10 58 24 62 44 59 62 61 70 72 80 78 96 82",
    "22 54 26 76 16 98 0 132",
    "60 54 44 76 46 104 70 134",
)
FLARED = Cut(
    "10 57 26 64 48 63 62 70 76 77 84 86 96 92",
    "8 58 8 82 16 104 44 134",
    "36 56 54 72 62 100 60 134",
)
BOWED = Cut(
    "10 58 22 62 34 64 44 64 58 56 84 60 93 92",
    "13 56 25 76 24 100 6 132",
    "46 56 42 82 52 108 78 130",
)
# A coat whose right side is wrapped over its left.
WRAPPED = Cut(BOWED.shoulder, "18 52 10 80-14 98-52 120", "62 52 44 76 40 104 50 136")

# The right half of each sash.
SWEEP = "0 103 24 113 58 121 98 104"
SLANT = "0 103 30 108 60 114 96 120"
RISE = "0 103 26 96 50 98 96 118"
WAVE = "0 103 16 114 36 119 54 113 68 108 80 104 96 106"


class Robe(NamedTuple):
    cut: Cut
    ground: str
    front: Sequence[Trim]
    lapel: Sequence[Trim]
    sleeve: Sequence[Trim]
    shoulder: Trim
    collar: Sequence[Trim]
    course: str
    sash: Sequence[Trim]


def _redrawn(drawing: str, move: Callable[[complex], complex]) -> str:
    return re.sub('(?<= d=")[^"]*', lambda path: moved(path[0], move), drawing)


def _mirror(spot: complex) -> complex:
    return -spot.conjugate()


def _both_ends(drawing: str, is_covered: Callable[[complex], bool] = t.never) -> str:
    """Adds what reaches up from the lower end, and drops all that cannot show."""

    def if_seen(loop: re.Match[str]) -> str:
        spots = points(loop[0])
        seen = any(spot.imag < WAIST + 2 and abs(spot.real) < _SIDE + 1 for spot in spots)
        return loop[0] if seen and not all(map(is_covered, spots)) else ""

    drawing += _redrawn(drawing, lambda spot: 2 * _MIDDLE - spot)
    return re.sub('<path[^>]* d=""/>\n', "", re.sub('M[^M"]*', if_seen, drawing))


def _height(course: Course, across: float) -> float:
    return min(course.samples, key=lambda near: abs(near.real - abs(across))).imag


def _cloth(robe: Robe) -> str:
    hem, shoulder = Course(robe.course), Course(robe.cut.shoulder)

    def sash(across: float) -> float:
        return WAIST + (_height(hem, across) - WAIST) * (1 if across > 0 else -1)

    def strip(seam: str, trims: Sequence[Trim], side: int, under: str | None = None) -> str:
        cover = Course(under).samples if under else [complex(_SIDE)]

        def is_past(spot: complex) -> bool:
            return spot.imag > sash(spot.real * side)

        def is_hidden(spot: complex) -> bool:
            edge = min(cover, key=lambda near: abs(near.imag - spot.imag)).real
            return spot.real > edge + 4 or spot.imag < _height(shoulder, spot.real) - 2

        bold = [trim.enlarged(_BOLDER) for trim in trims]
        drawn = ribbon(seam, bold, seam == _FRONT, is_past, is_hidden)
        return drawn if side > 0 else _redrawn(drawn, _mirror)

    def is_covered(spot: complex) -> bool:
        reach = sum(trim.width for trim in robe.sash) / 2
        return abs(min(spot.imag, WAIST) - sash(spot.real)) < reach

    _, lapel, sleeve = robe.cut
    return _both_ends(
        strip(_FRONT, robe.front, 1)
        + "".join(strip(lapel, robe.lapel, side, sleeve) for side in (-1, 1))
        + "".join(strip(sleeve, robe.sleeve, side) for side in (-1, 1)),
        is_covered,
    )


def _clasp(suit: Suit) -> str:
    petals, colour, centre = {
        Suit.SPADES: (around("M8-3.4L13 0L8 3.4", 8, _MIDDLE), BLUE, RED),
        Suit.HEARTS: (around("M7-3C13-5 13 5 7 3", 8, _MIDDLE), RED, WHITE),
        Suit.DIAMONDS: (around("M5-6L15 0L5 6", 4, _MIDDLE), RED, BLUE),
        Suit.CLUBS: (around("M6-5C15-8 15 8 6 5", 4, _MIDDLE), BLACK, RED),
    }[suit]
    return (
        shape(petals, WHITE)
        + disc(_MIDDLE, 8, YELLOW)
        + flat(around("M0 0C-6-7 6-7 0 0", 4, _MIDDLE, 1.25), colour)
        + disc(_MIDDLE, 1.9, centre)
    )


def body(robe: Robe, suit: Suit, behind: str) -> str:
    """What is `behind` must end at the line of the shoulder."""
    # The rasteriser cannot clip, so paper is laid over the cloth that is outside the shoulders.
    outside = flat("M0 56" + spline(points(robe.cut.shoulder), "L") + "L110 20L0 20Z", WHITE)
    return (
        flat(f"M-{_SIDE} 56L{_SIDE} 56L{_SIDE} 110L-{_SIDE} 110Z", robe.ground)
        + _cloth(robe)
        + both_sides(outside)
        + behind
        + both_sides(ribbon(robe.cut.shoulder, [robe.shoulder], centred=True))
        + _both_ends(ribbon(robe.course, robe.sash, centred=True))
        + _clasp(suit)
        + shape("M-11 44H11Q10 54 14 58C11 70-11 70-14 58Q-10 54-11 44Z", WHITE)
        + ribbon("13 57 9 67-9 67-13 57", robe.collar)
    )


# fmt: off
ROBES = {
    "KS": Robe(
        TAPERED, BLUE,
        front=[t.rungs(WHITE, BLUE), *edged(YELLOW, t.chevrons(RED, YELLOW, WHITE)),
               t.rungs(WHITE, BLUE)],
        lapel=[piping(BLACK), t.emblems(Suit.SPADES, YELLOW, BLACK), piping(RED, 4),
               t.scales(BLUE, WHITE).times(2)],
        sleeve=[FUR, piping(YELLOW), t.lattice(BLUE, YELLOW, WHITE).times(3)],
        shoulder=t.beads(RED, YELLOW), collar=[piping(YELLOW), t.fans(BLUE, YELLOW, RED)],
        course=SWEEP, sash=edged(YELLOW, t.fret(BLACK, WHITE)),
    ),
    "QS": Robe(
        FLARED, BLACK,
        front=[t.lozenges(YELLOW, RED, WHITE).times(3)],
        lapel=[t.beads(WHITE, BLUE), t.vine(BLACK, YELLOW, WHITE), piping(YELLOW),
               t.ruled(WHITE, BLUE, 6)],
        sleeve=[*edged(RED, t.teeth(YELLOW, BLACK)), t.flowers(BLUE, WHITE, YELLOW).times(2)],
        shoulder=t.rope(YELLOW, BLACK), collar=[t.beads(BLACK, WHITE), t.pleats(WHITE, BLUE)],
        course=WAVE, sash=edged(WHITE, t.chain(RED, YELLOW, WHITE)),
    ),
    "JS": Robe(
        WRAPPED, RED,
        front=[t.checks(WHITE, BLACK).times(2)],
        lapel=[*edged(YELLOW, t.waves(BLUE, WHITE)), piping(RED, 5), t.checks(WHITE, BLACK),
               piping(RED, 5), t.beads(YELLOW, RED)],
        sleeve=[t.teeth(WHITE, BLACK), piping(YELLOW), t.slashes(BLUE, YELLOW, RED),
                piping(RED, 4), t.slashes(BLUE, YELLOW, RED), t.rungs(YELLOW, BLACK).times(2)],
        shoulder=piping(YELLOW, 4), collar=[t.rungs(WHITE, BLUE), t.jewels(RED, YELLOW, WHITE)],
        course=SLANT, sash=edged(BLUE, t.lozenges(YELLOW, RED, WHITE)),
    ),
    "KH": Robe(
        BOWED, RED,
        front=[t.teeth(BLACK, YELLOW), *edged(YELLOW, t.emblems(Suit.HEARTS, WHITE, RED)),
               t.teeth(YELLOW, BLACK)],
        lapel=[piping(RED), FUR, piping(YELLOW), t.checks(BLUE, WHITE)],
        sleeve=[piping(BLACK), t.vine(RED, YELLOW, WHITE), piping(YELLOW),
                t.scales(BLUE, YELLOW).times(3)],
        shoulder=t.rope(YELLOW, BLACK), collar=[piping(RED), t.chain(BLACK, YELLOW, WHITE)],
        course=RISE, sash=edged(YELLOW, t.flowers(BLUE, WHITE, RED)),
    ),
    "QH": Robe(
        TAPERED, RED,
        front=[t.lattice(WHITE, BLUE, RED).times(5)],
        lapel=[*edged(BLACK, t.emblems(Suit.HEARTS, YELLOW, RED)), t.ruled(RED, WHITE, 5)],
        sleeve=[t.beads(BLUE, WHITE), piping(YELLOW), t.flowers(RED, YELLOW, BLACK),
                piping(WHITE), t.fans(BLACK, YELLOW, RED), piping(BLUE, 8)],
        shoulder=t.beads(YELLOW, RED), collar=[piping(YELLOW), t.fans(BLUE, WHITE, RED)],
        course=SWEEP, sash=edged(YELLOW, t.waves(BLACK, WHITE)),
    ),
    "JH": Robe(
        FLARED, BLUE,
        front=[t.chevrons(WHITE, RED, BLUE).times(2)],
        lapel=[*edged(YELLOW, t.fret(BLACK, YELLOW)), t.scales(RED, YELLOW).times(3)],
        sleeve=[t.rope(WHITE, BLUE), t.emblems(Suit.HEARTS, YELLOW, RED), piping(BLACK),
                t.slashes(BLUE, WHITE, RED).times(2)],
        shoulder=t.jewels(RED, YELLOW, WHITE), collar=[t.pleats(WHITE, BLUE), piping(YELLOW)],
        course=WAVE, sash=edged(WHITE, t.chain(BLUE, YELLOW, WHITE)),
    ),
    "KD": Robe(
        FLARED, RED,
        front=[t.scales(BLUE, WHITE).times(4)],
        lapel=[piping(YELLOW), FUR, piping(BLACK), t.lattice(YELLOW, RED, BLACK).times(2)],
        sleeve=[*edged(WHITE, t.waves(BLACK, YELLOW)), t.lozenges(RED, YELLOW, BLUE).times(2)],
        shoulder=t.beads(BLUE, WHITE), collar=[t.jewels(YELLOW, RED, BLACK), t.teeth(BLUE, WHITE)],
        course=SLANT, sash=edged(YELLOW, t.vine(RED, WHITE, YELLOW)),
    ),
    "QD": Robe(
        BOWED, YELLOW,
        front=[t.ruled(WHITE, BLUE, 4), *edged(YELLOW, t.lozenges(BLACK, RED, WHITE)),
               t.ruled(WHITE, BLUE, 4)],
        lapel=[piping(RED), t.vine(BLUE, YELLOW, WHITE), t.teeth(YELLOW, RED)],
        sleeve=[t.beads(BLACK, YELLOW), piping(WHITE), t.lattice(RED, YELLOW, WHITE).times(4)],
        shoulder=t.rope(WHITE, BLUE), collar=[t.beads(RED, WHITE), t.fans(BLACK, YELLOW, RED)],
        course=WAVE, sash=edged(BLACK, t.emblems(Suit.DIAMONDS, YELLOW, RED)),
    ),
    "JD": Robe(
        WRAPPED, RED,
        front=[piping(BLACK, 12)],
        lapel=[*edged(WHITE, t.flowers(BLUE, YELLOW, RED)), piping(RED, 4),
               t.rungs(YELLOW, BLACK), t.beads(BLACK, WHITE)],
        sleeve=[*edged(YELLOW, t.checks(WHITE, BLACK)), t.chevrons(RED, YELLOW, WHITE).times(2)],
        shoulder=t.beads(BLUE, YELLOW), collar=[piping(RED), t.pleats(WHITE, BLUE)],
        course=RISE, sash=edged(YELLOW, t.lozenges(WHITE, RED, YELLOW)),
    ),
    "KC": Robe(
        TAPERED, BLACK,
        front=[t.lozenges(RED, YELLOW, BLACK).times(4)],
        lapel=[*edged(YELLOW, t.chain(BLUE, WHITE, YELLOW)), t.ruled(BLACK, YELLOW, 6)],
        sleeve=[piping(RED), t.emblems(Suit.CLUBS, WHITE, BLACK), piping(YELLOW),
                t.flowers(RED, YELLOW, WHITE).times(2)],
        shoulder=t.jewels(YELLOW, BLUE, RED), collar=[piping(RED), FUR, piping(YELLOW)],
        course=WAVE, sash=edged(YELLOW, t.waves(BLUE, WHITE)),
    ),
    "QC": Robe(
        FLARED, BLUE,
        front=[t.rungs(WHITE, BLUE), t.emblems(Suit.CLUBS, YELLOW, BLACK), t.rungs(WHITE, BLUE)],
        lapel=[piping(BLACK), t.fans(RED, YELLOW, BLACK), piping(WHITE),
               t.lattice(BLUE, WHITE, YELLOW).times(2)],
        sleeve=[t.beads(YELLOW, BLACK), t.vine(RED, WHITE, YELLOW), piping(YELLOW),
                t.scales(BLACK, WHITE).times(2)],
        shoulder=piping(YELLOW, 4), collar=[t.jewels(BLUE, YELLOW, WHITE), t.teeth(RED, WHITE)],
        course=SLANT, sash=edged(YELLOW, FUR),
    ),
    "JC": Robe(
        BOWED, BLACK,
        front=[t.slashes(RED, YELLOW, BLACK), *edged(WHITE, t.chain(BLACK, YELLOW, WHITE)),
               t.slashes(RED, YELLOW, BLACK)],
        lapel=[piping(BLUE), t.emblems(Suit.CLUBS, YELLOW, BLACK), t.rungs(WHITE, BLUE)],
        sleeve=[*edged(RED, t.beads(WHITE, BLACK)), t.lozenges(BLUE, WHITE, RED).times(3)],
        shoulder=t.rope(YELLOW, BLACK), collar=[t.checks(WHITE, BLACK), piping(YELLOW, 4)],
        course=SWEEP, sash=edged(YELLOW, t.fret(RED, WHITE)),
    ),
}
# fmt: on
