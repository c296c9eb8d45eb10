"""The pieces that the statistics' pages are made of."""

from typing import NamedTuple

from pygame import FRect

from freecell.stats.labels import Labelled
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.theme import BODY, CAPTION, HEADING, PAD, Colour
from freecell.ui.toolkit.widgets.buttons import Button, button_row, button_width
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


class ActionRow(NamedTuple):
    text: str
    note: str
    button: Button


def action_row(canvas: Canvas, rect: FRect, row: ActionRow) -> None:
    """A line of text over a note, with a button at the right."""
    text, note, spec = row
    width = button_width(canvas, spec)
    words = FRect(rect.x, rect.centery - (19 if note else 10), rect.width - width - PAD, 20)
    canvas.text(text, words)
    canvas.text(note, words.move(0, 19), CAPTION, canvas.theme.muted)
    button_row(canvas, rect.right - width, rect.centery, [spec])
    control = canvas.form.controls[-1]
    control.spoken = spoken.listed(text, note, control.spoken)
