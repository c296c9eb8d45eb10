"""The pieces that the statistics' pages are made of."""

from pygame import FRect

from freecell.stats.labels import Labelled
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.theme import BODY, CAPTION, HEADING, Colour
from freecell.ui.toolkit.widgets.panels import cut_left, cut_top


def rate_meter(
    canvas: Canvas,
    rect: FRect,
    figure: Labelled,
    share: float | None,
    colour: Colour,
    icon: str = "",
) -> None:
    line, rest = cut_top(rect, 26, 2)
    taken = canvas.text(figure.value, line, HEADING, align="right")
    if icon:
        canvas.icon(icon, (line.right - taken - 12, line.centery), canvas.theme.text, 18)
    used = canvas.text(figure.label, line, BODY, canvas.theme.muted)
    note, _ = cut_left(cut_left(line, used, 8)[1], line.width - used - taken - 36)
    if canvas.measure(figure.note, CAPTION) <= note.width:
        canvas.text(figure.note, note.move(0, 1), CAPTION, canvas.theme.muted)
    track, _ = cut_top(rest, 8)
    canvas.box(track, canvas.theme.raised, 4)
    if share:
        canvas.box(cut_left(track, max(track.height, track.width * share))[0], colour, 4)
