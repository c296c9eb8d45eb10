"""Colours, and SVG elements as strings. Only what SDL's rasteriser can draw is used."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from freecell.rules import Suit
from freecell.ui.toolkit.svg import read_asset

Point = tuple[float, float]

INK = "#20203a"
GOLD = "#f4bd45"
BRONZE = "#cf8a25"
CREAM = "#fffaee"
STEEL = "#c3cedc"
RED = "#d02638"
LEAF = "#3a9468"
_ROUND = 'stroke-linejoin="round" stroke-linecap="round"'


class Palette(NamedTuple):
    """A suit's colours: warm for the red suits and cool for the black ones."""

    suit: Suit
    main: str
    dark: str
    accent: str
    ground: str
    halo: str
    skin: str
    shade: str
    blush: str


# fmt: off
HEARTS = Palette(Suit.HEARTS, RED, "#8d1631", "#27407f",
                 "#fdeae4", "#f8cbc2", "#fddfc4", "#efbd9d", "#f8b5a0")
DIAMONDS = Palette(Suit.DIAMONDS, "#e4582a", "#a3271f", "#1b6470",
                   "#fef0da", "#fbd5a8", "#f3c8a0", "#dea578", "#eda283")
SPADES = Palette(Suit.SPADES, "#3156a8", "#1e2b5e", RED,
                 "#e8eef8", "#c4d4f0", "#fddfc4", "#efbd9d", "#f8bca6")
CLUBS = Palette(Suit.CLUBS, "#1d8070", "#14474d", "#c93c32",
                "#e7f3ea", "#bce0cc", "#d9a273", "#bd8155", "#d58865")
# fmt: on


def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def element(path: str, paint: str) -> str:
    # A "Z" at the starting point adds a line of no length, which SDL's rasteriser splits into a
    # thousand pieces. Leaving those out halves the time that a figure takes to draw.
    def trimmed(loop: re.Match[str]) -> str:
        numbers = [float(found) for found in re.findall(r"-?\d*\.?\d+", loop[0])]
        return loop[0][:-1] if numbers[:2] == numbers[-2:] else loop[0]

    return f'<path {paint} d="{re.sub("M[^M]*Z", trimmed, path)}"/>\n'


def flat(path: str, colour: str) -> str:
    return element(path, f'fill="{colour}"')


def shape(path: str, colour: str) -> str:
    """A filled path with the fine outline that all large shapes have."""
    return element(path, f'fill="{colour}" stroke="{INK}" {_ROUND}')


def line(path: str, colour: str = INK, width: float = 1) -> str:
    return element(path, f'fill="none" stroke="{colour}" stroke-width="{width}" {_ROUND}')


def group(transform: str, *elements: str) -> str:
    return f'<g transform="{transform}">\n{"".join(elements)}</g>\n'


def place(point: Point, *elements: str, turn: float = 0, scale: float = 1) -> str:
    x, y = map(number, point)
    return group(f"translate({x} {y}) rotate({number(turn)}) scale({scale:g})", *elements)


def mirrored(*elements: str) -> str:
    return group("scale(-1 1)", *elements)


def both_sides(*elements: str) -> str:
    return "".join(elements) + mirrored(*elements)


def polyline(points: Iterable[Point]) -> str:
    return "M" + " ".join(
        pair for pair, _ in groupby(f"{number(x)} {number(y)}" for x, y in points)
    )


def polygon(points: Iterable[Point]) -> str:
    return polyline(points) + "Z"


def discs(radius: float, *centres: Point) -> str:
    half = f"a{number(radius)} {number(radius)} 0 0 0"
    across = number(2 * radius)
    return "".join(
        f"M{number(x - radius)} {number(y)}{half} {across} 0{half} -{across} 0" for x, y in centres
    )


def lozenges(half_width: float, half_height: float, *centres: Point) -> str:
    return "".join(
        polygon(
            [(x, y - half_height), (x + half_width, y), (x, y + half_height), (x - half_width, y)]
        )
        for x, y in centres
    )


def pips(suit: Suit, size: float, *centres: Point) -> str:
    """The path of a suit's symbol, once at each centre."""
    source = read_asset(f"suits/{suit.name.lower()}.svg").split(' d="')[1].split('"')[0]

    def moved(centre: Point) -> str:
        return re.sub(
            r"([\d.]+) ([\d.]+)",
            lambda pair: " ".join(
                number(centre[axis] + (float(pair[axis + 1]) - 50) * size / 100) for axis in (0, 1)
            ),
            source,
        )

    return "".join(map(moved, centres))


def document(width: int, height: int, *elements: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}">\n<!-- Made by scripts/make_cards.py -->\n'
        f"{''.join(elements)}</svg>\n"
    )
