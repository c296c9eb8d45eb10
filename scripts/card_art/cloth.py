"""Pieces of cloth, and patterns that follow their shape.

A piece maps the unit square to the card, so a pattern fits it without a clipping path.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from card_art.drawing import INK, Point, discs, flat, line, pips, polygon, polyline
from freecell.rules import Suit

# The height of the line where the two ends of a figure meet.
WAIST = 103


class Piece(NamedTuple):
    at: Callable[[float, float], Point]  # Takes the share across, then the share along.
    steps: int  # Straight segments that make a long edge look smooth.
    overrun: float  # How far the cloth goes on past its pattern, to cross the waist.

    def edge(self, across: float) -> list[Point]:
        points = [self.at(across, step / self.steps) for step in range(self.steps + 1)]
        return [*points, self.at(across, 1 + self.overrun)]

    def outline(self) -> str:
        return polygon(self.edge(0) + self.edge(1)[::-1])


Pattern = Callable[[Piece], str]


def _between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def panel(shoulder: Point, waist: Point) -> Piece:
    """A strip that hangs between two distances from the middle, at the shoulder and the waist."""

    def at(across: float, along: float) -> Point:
        top = _between(*shoulder, across)
        x = _between(top, _between(*waist, across), along)
        return x, _between(65 + abs(top) * 0.15, WAIST, along)

    return Piece(at, 1, 0.2)


def arch(centre: Point, radii: Point, degrees: Point, squash: float = 1) -> Piece:
    """Part of a ring, with angles clockwise from the upright."""

    def at(across: float, along: float) -> Point:
        radius, turn = _between(*radii, across), math.radians(_between(*degrees, along))
        return centre[0] + radius * math.sin(turn), centre[1] - radius * math.cos(turn) * squash

    return Piece(at, round(abs(degrees[1] - degrees[0]) / 10), 0.1 if centre[1] == WAIST else 0)


def sew(piece: Piece, colour: str, *patterns: Pattern) -> str:
    drawn = "".join(pattern(piece) for pattern in patterns)
    return flat(piece.outline(), colour) + drawn + line(piece.outline(), INK, 0.9)


def _cells(piece: Piece, rows: int, columns: int, *corners: Point) -> Iterator[list[Point]]:
    for row in range(rows):
        for column in range(columns):
            yield [piece.at((column + u) / columns, (row + v) / rows) for u, v in corners]


def _tiles(*corners: Point) -> Callable[..., Pattern]:
    def pattern(colour: str, rows: int, columns: int = 1) -> Pattern:
        return lambda piece: flat(
            "".join(map(polygon, _cells(piece, rows, columns, *corners))), colour
        )

    return pattern


harlequin = _tiles((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))
teeth = _tiles((0, 0), (1, 0.5), (0, 1))
bars = _tiles((0, 0.28), (1, 0.28), (1, 0.72), (0, 0.72))
chevrons = _tiles((0, 0), (0.5, 0.5), (1, 0), (1, 0.45), (0.5, 0.95), (0, 0.45))
slashes = _tiles((0.1, 0.5), (0.6, 0.22), (0.94, 0.5), (0.6, 0.78))
ermine = _tiles((0.5, 0.2), (0.64, 0.72), (0.5, 0.62), (0.36, 0.72))
tails = _tiles((0.25, 0.5), (0.76, 0.33), (0.66, 0.5), (0.76, 0.67))


def _middles(piece: Piece, rows: int, columns: int) -> list[Point]:
    return [middle for (middle,) in _cells(piece, rows, columns, (0.5, 0.5))]


def spots(colour: str, rows: int, radius: float = 1.5, columns: int = 1) -> Pattern:
    return lambda piece: flat(discs(radius, *_middles(piece, rows, columns)), colour)


def emblems(suit: Suit, colour: str, rows: int, size: float = 8) -> Pattern:
    return lambda piece: flat(pips(suit, size, *_middles(piece, rows, 1)), colour)


def pleats(colour: str, rows: int) -> Pattern:
    return lambda piece: line(
        "".join(map(polyline, _cells(piece, rows, 1, (0, 0.5), (1, 0.5)))), colour, 0.8
    )
