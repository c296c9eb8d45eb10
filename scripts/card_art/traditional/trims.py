"""Woven bands, and ribbons made of several side by side.

A motif is drawn in a cell ten units long and ten across, which bends with the ribbon.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from card_art.traditional.pen import (
    BLACK,
    WHITE,
    Course,
    between,
    flat,
    line,
    moved,
    pip,
    spline,
    written,
)
from freecell.rules import Suit


class Motif(NamedTuple):
    path: str
    colour: str
    stroke: float = 0  # Filled if there is none.


class Trim(NamedTuple):
    width: float
    ground: str
    pitch: float = 10
    motifs: Sequence[Motif] = ()
    rows: int = 1

    def times(self, rows: int) -> "Trim":
        return self._replace(width=self.width * rows, rows=rows)

    def enlarged(self, by: float) -> "Trim":
        motifs = [motif._replace(stroke=round(motif.stroke * by, 1)) for motif in self.motifs]
        return Trim(self.width * by, self.ground, self.pitch * by, motifs, self.rows)


def _weave(width: float, pitch: float, *layers: tuple[str, float]) -> Callable[..., Trim]:
    """Makes a trim from the colour of its ground and then one for each layer."""

    def trim(ground: str, *colours: str) -> Trim:
        paints = zip(layers, colours, strict=True)
        return Trim(width, ground, pitch, [Motif(d, ink, pen) for (d, pen), ink in paints])

    return trim


_DOT = "M4.8 5L5.2 5"
_LOZENGE = "M0 5L5 0L10 5L5 10Z"

beads = _weave(5, 5, (_DOT, 2.6))
teeth = _weave(6, 6, ("M0 0L5 10L10 0Z", 0))
checks = _weave(6, 6, ("M0 0L5 0L5 10L10 10L10 5L0 5Z", 0))
rope = _weave(4.5, 3.6, ("M-3 0C5 1 5 9 13 10", 0.7))
rungs = _weave(6, 2.6, ("M5 0L5 10", 0.8))
pleats = _weave(8, 3.6, ("M0 0L0 7Q5 12 10 7", 0.6))
ermine = _weave(12, 11, ("M3 5Q6 4.6 9 3.2L8 5L9 6.8Q6 5.4 3 5Z", 0), ("M1.5 5L1.8 5", 1.7))
jewels = _weave(6, 9, ("M1.5 5L5 1.2L8.5 5L5 8.8Z", 0), ("M-.2 5L.2 5", 1.6))
lozenges = _weave(9, 11, (_LOZENGE, 0), ("M2.8 5L5 2.8L7.2 5L5 7.2Z", 0))
lattice = _weave(8, 9, ("M0 0L10 10M0 10L10 0", 0.9), ("M-.2 5L.2 5", 2.2))
scales = _weave(7, 6, ("M1 0C11 0 11 10 1 10", 0.9))
chevrons = _weave(13, 8, ("M-2 0L3 5L-2 10L2.5 10L7.5 5L2.5 0Z", 0), ("M5.2 0L10.2 5L5.2 10", 0.8))
fret = _weave(9, 9, ("M0 8L2 8L2 2L8.5 2L8.5 5.2L5.3 5.2L5.3 8L10 8", 1.1))
waves = _weave(9, 10, ("M-1 8.4C3 8.4 1.5 1.6 6 1.6C9.5 1.6 9.5 6 7 6Q5.4 5.8 6 4.2", 1.2))
chain = _weave(8, 9, ("M0 5Q5-2 10 5Q5 12 0 5", 1.1), (_DOT, 2.2))
slashes = _weave(9, 6, ("M5 .6Q10.5 5 5 9.4Q-.5 5 5 .6Z", 0), ("M5 3L5 7", 0.9))
vine = _weave(
    13,
    20,
    ("M0 5C1 0 5 0 5 5C5 10 9 10 10 5M5 5C4.6 9 1.6 9 1.8 6M5 5C5.4 1 8.4 1 8.2 4", 1.1),
    ("M2.7 4.8L2.9 4.8M7.1 5.2L7.3 5.2", 3.4),
)
flowers = _weave(
    12,
    12,
    ("M5 5C-2 3 3-2 5 5C7-2 12 3 5 5C12 7 7 12 5 5C3 12-2 7 5 5Z", 0),
    (_DOT + "M-.1 5L.2 5", 2.2),
)
fans = _weave(10, 12, ("M0 0C0 12 10 12 10 0Z", 0), ("M2 4.6L5 0L8 4.6M5 0L5 7", 0.9))


def piping(colour: str, width: float = 2.4) -> Trim:
    return Trim(width, colour)


def ruled(ground: str, colour: str = BLACK, lines: int = 3) -> Trim:
    return Trim(2.6, ground, 20, [Motif("M0 5C3.3 5 6.7 5 10 5", colour, 0.7)]).times(lines)


def emblems(suit: Suit, ground: str, colour: str) -> Trim:
    upright = moved(pip(suit, 8, 5 + 5j), lambda spot: complex(spot.imag, spot.real))
    return Trim(12, ground, 12, [Motif(upright, colour)])


def edged(colour: str, *trims: Trim) -> list[Trim]:
    return [piping(colour), *trims, piping(colour)]


FUR = ermine(WHITE, BLACK, BLACK)


def never(spot: complex) -> bool:
    return False


def ribbon(
    controls: str,
    trims: Sequence[Trim],
    centred: bool = False,
    is_past: Callable[[complex], bool] = never,
    is_hidden: Callable[[complex], bool] = never,
) -> str:
    """Lays the trims to the left of a course, each as far as the first point that `is_past`.

    Motifs that are hidden are left out, since each one takes time to draw.
    """
    course = Course(controls)
    aside = -sum(trim.width for trim in trims) / 2 if centred else 0

    def edge(aside: float) -> list[complex]:
        past = (step for step in range(1, int(course.length)) if is_past(course.at(step, aside)))
        return course.edge(aside, next(past, course.length))

    def cell(start: complex, length: float, width: float, spot: complex) -> complex:
        return course.at(start.real + spot.real * length / 10, start.imag + spot.imag * width / 10)

    drawn, edges = "", [edge(aside)]
    for trim in trims:
        middle = [course.at(course.length * step / 9, aside + trim.width / 2) for step in range(10)]
        count = max(1, round(sum(abs(b - a) for a, b in pairwise(middle)) / trim.pitch))
        size = course.length / count, trim.width / trim.rows
        starts = (
            complex(step * size[0], aside + row * size[1])
            for step in range(count)
            for row in range(trim.rows)
        )
        cells = [partial(cell, start, *size) for start in starts]
        cells = [each for each in cells if not (is_past(each(5 + 5j)) or is_hidden(each(5 + 5j)))]
        aside += trim.width
        edges.append(edge(aside))
        drawn += flat(between(*edges[-2:]), trim.ground)
        for motif in trim.motifs:
            path = "".join(moved(motif.path, each) for each in cells)
            drawn += (
                line(path, motif.colour, motif.stroke) if motif.stroke else flat(path, motif.colour)
            )
    ends = [f"M{written(edges[0][end])}L{written(edges[-1][end])}" for end in (0, -1)]
    return drawn + line("".join([*map(spline, edges), *(ends if is_past is never else [])]))
