"""Lines, arcs and rings for charts, drawn as SVG because that gives the smoothest edges."""

import math
from collections.abc import Sequence

from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Point
from freecell.ui.toolkit.svg import hex_colour, rasterise_shapes
from freecell.ui.toolkit.theme import Colour


def paint(canvas: Canvas, *shapes: str) -> None:
    """Draw shapes from this module, which are in layout units, over the whole canvas."""
    group = (
        f'<g transform="scale({canvas.scale})" fill="none" stroke-linecap="round" '
        f'stroke-linejoin="round">{"".join(shapes)}</g>'
    )
    canvas.surface.blit(rasterise_shapes(group, canvas.surface.size))


def line(points: Sequence[Point], colour: Colour, width: float, *, dashed: bool = False) -> str:
    dashes = 'stroke-dasharray="5 6"' * dashed
    return f'<polyline points="{_listed(points)}" {_pen(colour, width)} {dashes}/>'


def glow(points: Sequence[Point], floor: float, colour: Colour) -> str:
    """A tint under a line that fades towards `floor`."""
    outline = _listed([(points[0][0], floor), *points, (points[-1][0], floor)])
    stops = "".join(
        f'<stop offset="{offset}" stop-color="{hex_colour(colour)}" stop-opacity="{opacity}"/>'
        for offset, opacity in ((0, 0.22), (1, 0))
    )
    top = min(y for _, y in points)
    return (
        f'<linearGradient id="glow" gradientUnits="userSpaceOnUse" x1="0" x2="0" y1="{top - 1}" '
        f'y2="{floor}">{stops}</linearGradient><polygon points="{outline}" fill="url(#glow)"/>'
    )


def band(upper: Sequence[Point], lower: Sequence[Point], colour: Colour, opacity: float) -> str:
    outline = _listed([*upper, *reversed(lower)])
    return f'<polygon points="{outline}" fill="{hex_colour(colour)}" fill-opacity="{opacity}"/>'


def arc(centre: Point, radius: float, share: float, colour: Colour, width: float) -> str:
    """Clockwise from the top."""
    angles = (math.tau * share * step / 180 for step in range(181))
    points = [(centre[0] + radius * math.sin(a), centre[1] - radius * math.cos(a)) for a in angles]
    return line(points, colour, width) if share else ""


def _pen(colour: Colour, width: float) -> str:
    return f'stroke="{hex_colour(colour)}" stroke-width="{width}"'


def _listed(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)


def paint_ring(canvas: Canvas, share: float) -> None:
    """A share, as a ring that fills."""
    centre, width = canvas.rect.center, canvas.rect.width * 0.075
    radius = centre[0] - width / 2 - 1
    track = arc(centre, radius, 1, canvas.theme.raised, width)
    paint(canvas, track, arc(centre, radius, share, canvas.theme.accent, width))
