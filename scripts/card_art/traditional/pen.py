"""Inks, and curves to draw along. A point is a complex number, with y as its imaginary part."""

import cmath
import re
from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

from card_art.drawing import discs, element
from freecell.rules import Suit
from freecell.ui.table.art.style import PAPER
from freecell.ui.toolkit.svg import hex_colour, read_asset

BLACK = "#161820"
RED = "#d0222e"
YELLOW = "#f9c623"
BLUE = "#2450ac"
WHITE = hex_colour(PAPER)

_SAMPLES = 200


def inked(*elements: str) -> str:
    """Gives the elements their outline, and shortens their paths."""
    pen = f'stroke="{BLACK}" stroke-width="0.7" stroke-linejoin="bevel" stroke-linecap="round"'
    drawing = re.sub(r'(?<= d=")[-\d. MLQCZ]+(?=")', _relative, "".join(elements))
    return f'<g fill="none" {pen}>\n{drawing}</g>\n'


def _relative(path: re.Match[str]) -> str:
    text, here, start, last = "", 0j, 0j, ""
    for command, numbers in re.findall("([A-Z])([^A-Z]*)", path[0]):
        if command == "Z":
            text, here, last = text + "z", start, "Z"
        spots, count = points(numbers), {"Q": 2, "C": 3}.get(command, 1)
        for index in range(0, len(spots), count):
            step = spots[index : index + count]
            if command == "L" and step == [here]:
                continue  # The rasteriser is very slow over a line of no length.
            text += " " if command == last != "M" else command.lower()
            text += written(*(spot - here for spot in step))
            here, last = step[-1], command
            start, command = (here, "L") if command == "M" else (start, command)
    return re.sub(r"(?<!\d)0(?=\.)| (?=-)", "", text)


def shape(path: str, colour: str) -> str:
    return element(path, f'fill="{colour}"')


def flat(path: str, colour: str) -> str:
    return element(path, f'fill="{colour}" stroke="none"')


def line(path: str, colour: str = BLACK, width: float | None = None) -> str:
    ink = "" if colour == BLACK else f'stroke="{colour}"'
    return element(path, f'{ink} stroke-width="{width:g}"'.strip() if width else ink)


def points(path: str) -> list[complex]:
    numbers = [float(found) for found in re.findall(r"-?\d*\.?\d+", path)]
    return list(map(complex, numbers[::2], numbers[1::2]))


def written(*spots: complex) -> str:
    text = " ".join(f"{round(part, 1) + 0:g}" for spot in spots for part in (spot.real, spot.imag))
    return text.replace(" -", "-")


def moved(path: str, move: Callable[[complex], complex]) -> str:
    """The path must have only absolute commands that take pairs of numbers."""
    return re.sub("[^A-Z]+", lambda run: written(*map(move, points(run[0]))), path)


def spline(controls: Sequence[complex], start: str = "M") -> str:
    return f"{start}{written(controls[0])}C{written(*controls[1:])}"


def between(first: Sequence[complex], second: Sequence[complex]) -> str:
    return spline(first) + spline(second[::-1], "L") + "Z"


def pip(suit: Suit, size: float, centre: complex = 0) -> str:
    source = read_asset(f"suits/traditional/{suit.name.lower()}.svg").split(' d="')[1].split('"')[0]
    return moved(source, lambda spot: centre + (spot - 50 - 50j) * size / 100)


def disc(centre: complex, radius: float, colour: str) -> str:
    return shape(discs(radius, (centre.real, centre.imag)), colour)


def around(path: str, count: int, centre: complex = 0, size: float = 1) -> str:
    """A path repeated round a centre, as petals are."""

    def petal(step: int) -> str:
        return moved(path, lambda spot: centre + spot * cmath.rect(size, cmath.tau * step / count))

    return "".join(map(petal, range(count)))


def through(at: Callable[[float], complex], pieces: int) -> list[complex]:
    """The control points of a spline that follows a function from 0 to 1."""
    controls = [at(0)]
    for piece in range(pieces):
        a, b, c, d = (at((piece + third / 3) / pieces) for third in range(4))
        controls += [(18 * b - 5 * a - 9 * c + 2 * d) / 6, (18 * c - 5 * d - 9 * b + 2 * a) / 6, d]
    return controls


class Course:
    """A spline measured by its length. Aside is to the left of the way it goes."""

    def __init__(self, controls: str) -> None:
        self._controls = points(controls)
        self.samples = [self._point(step / _SAMPLES) for step in range(_SAMPLES + 1)]
        self._reached = [0, *accumulate(abs(b - a) for a, b in pairwise(self.samples))]
        self.length = self._reached[-1]

    def _point(self, share: float) -> complex:
        pieces = len(self._controls) // 3
        piece = max(0, min(pieces - 1, int(share * pieces)))
        a, b, c, d = self._controls[3 * piece : 3 * piece + 4]
        t = share * pieces - piece
        return a * (1 - t) ** 3 + 3 * t * (1 - t) * (b * (1 - t) + c * t) + d * t**3

    def at(self, along: float, aside: float = 0) -> complex:
        step = max(1, min(_SAMPLES, bisect(self._reached, along)))
        before, after = self._reached[step - 1 : step + 1]
        share = (step - (after - along) / (after - before)) / _SAMPLES
        way = self._point(share + 1e-4) - self._point(share - 1e-4)
        return self._point(share) - 1j * aside * way / abs(way)

    def edge(self, aside: float, end: float) -> list[complex]:
        return through(lambda share: self.at(share * end, aside), int(end // 40) + 1)
