"""The pieces that the statistics' pages are made of."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect, Surface

from freecell.stats.labels import Labelled
from freecell.ui.canvas import Canvas
from freecell.ui.form import Control, Form
from freecell.ui.speech import sentences
from freecell.ui.theme import BODY, CAPTION, HEADING, PAD, Colour, mix
from freecell.ui.widgets.buttons import Button, button_row, button_width, focus_ring
from freecell.ui.widgets.cuts import cut_left, cut_top
from freecell.ui.widgets.panels import PANEL_RADIUS

SPACE = 14
"""Between cards."""
HEADER = 30
SIDE_BY_SIDE = 900
"""A page narrower than this stacks its cards."""


def card(canvas: Canvas, rect: FRect, title: str = "", icon: str = "", spoken: str = "") -> FRect:
    """Returns the room inside, below any title. With `spoken` the keyboard can stop on it."""
    theme = canvas.theme
    canvas.box(rect, theme.panel, PANEL_RADIUS)
    canvas.outline(rect, mix(theme.panel, theme.line, 0.45), PANEL_RADIUS)
    if spoken and canvas.form.add(Control(key=title or "Card", rect=rect, spoken=spoken)).focused:
        focus_ring(canvas, rect, PANEL_RADIUS)
    inner = rect.inflate(-2 * PAD - 4, -2 * PAD + 4)
    if not title:
        return inner
    heading, rest = cut_top(inner, HEADER)
    if icon:
        canvas.icon(icon, (heading.x + 10, heading.centery), theme.accent)
        _, heading = cut_left(heading, 28)
    canvas.text(title, heading, HEADING)
    return rest


def grid(rect: FRect, across: int, height: float, count: int) -> list[FRect]:
    """Equal places from the top of `rect`, row by row."""
    width = (rect.width + SPACE) / across
    return [
        FRect(
            rect.x + n % across * width,
            rect.y + n // across * (height + SPACE),
            width - SPACE,
            height,
        )
        for n in range(count)
    ]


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


class Row(NamedTuple):
    text: str
    note: str
    button: Button


def action_row(canvas: Canvas, rect: FRect, row: Row) -> None:
    """A line of text over a note, with a button at the right."""
    text, note, spec = row
    width = button_width(canvas, spec)
    words = FRect(rect.x, rect.centery - (19 if note else 10), rect.width - width - PAD, 20)
    canvas.text(text, words)
    canvas.text(note, words.move(0, 19), CAPTION, canvas.theme.muted)
    button_row(canvas, rect.right - width, rect.centery, [spec])
    control = canvas.form.controls[-1]
    control.spoken = sentences.listed(text, note, control.spoken)


class Layer:
    """A picture on a card that is painted again only when what it shows has changed."""

    def __init__(self) -> None:
        self._picture: Surface | None = None
        self._key: object = None

    def draw(
        self, canvas: Canvas, rect: FRect, key: object, paint: Callable[[Canvas], None]
    ) -> None:
        """`paint` gets a canvas whose origin is the corner of `rect`."""
        place = canvas.pixels(rect)
        if not place.colliderect(canvas.surface.get_clip()):
            return
        key = (key, rect.size, canvas.scale, canvas.theme)
        if self._picture is None or key != self._key:
            self._key, self._picture = key, Surface(place.size, 0, canvas.surface)
            self._picture.fill(canvas.theme.panel)
            paint(Canvas(self._picture, canvas.scale, canvas.theme, Form()))
        canvas.surface.blit(self._picture, place)
