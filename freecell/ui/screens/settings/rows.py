"""One setting: its name and note, and a control that suits its value."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pygame import FRect

from freecell.rules.wording import tr
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.theme import CAPTION, CONTROL_HEIGHT, GAP, LABEL, PAD, mix
from freecell.ui.toolkit.widgets.buttons import Button, button, button_width
from freecell.ui.toolkit.widgets.choices import (
    SWITCH_WIDTH,
    Choice,
    choice_width,
    segmented,
    slider,
    switch,
)

_SLIDER_WIDTH = 170
_LEAST_ROOM_FOR_WORDS = 170


class Row(NamedTuple):
    setting: str
    label: str
    note: str | Mapping[Any, str] = ""
    """A mapping gives a note for each value."""
    options: Mapping[Any, str | Callable[[], str]] | None = None


def draw_row(
    canvas: Canvas, rect: FRect, row: Row, value: Any, change: Callable[[Any], object]
) -> float:
    """Returns the row's foot."""
    key, label = row.setting, tr(row.label)
    note = tr(row.note if isinstance(row.note, str) else row.note[value])
    if row.options:
        names = {each: name() if callable(name) else tr(name) for each, name in row.options.items()}
        line, place = _draw_words(canvas, rect, label, note, choice_width(canvas, names))
        segmented(canvas, place, Choice(key, label, names, value, change))
    elif isinstance(value, bool):
        line, _ = _draw_words(canvas, rect, label, note, SWITCH_WIDTH)
        switch(canvas, line, key, label, value, change)
    else:
        line, place = _draw_words(canvas, rect, label, note, _SLIDER_WIDTH)
        slider(canvas, place, key, label, value, change)
    return line.bottom


def draw_button_row(canvas: Canvas, rect: FRect, label: str, note: str, spec: Button) -> float:
    line, place = _draw_words(canvas, rect, label, note, button_width(canvas, spec))
    button(canvas, place, spec)
    return line.bottom


def _draw_words(
    canvas: Canvas, rect: FRect, label: str, note: str, width: float
) -> tuple[FRect, FRect]:
    """Returns the whole line, and the control's place: beside the words, or else under them."""
    theme, room = canvas.theme, rect.width - width - PAD
    is_beside = room >= max(_LEAST_ROOM_FOR_WORDS, canvas.measure(label, LABEL))
    room = room if is_beside else rect.width
    notes = len(canvas.wrap(note, room, CAPTION)) * CAPTION.line_height if note else 0
    line = FRect(rect.x, rect.y, rect.w, max(52 * is_beside, notes + 32))
    top = line.centery - (20 + notes) / 2
    canvas.text(label, FRect(rect.x, top, room, 20), LABEL)
    canvas.paragraph(note, FRect(rect.x, top + 20, room, 0), CAPTION, theme.muted)
    place = FRect(line.right - width, line.centery - CONTROL_HEIGHT / 2, width, CONTROL_HEIGHT)
    if not is_beside:
        place = FRect(line.x, line.bottom, min(width, line.w), CONTROL_HEIGHT)
        line.height += CONTROL_HEIGHT + GAP
    canvas.rule(line.x, line.right, line.bottom, mix(theme.line, theme.panel, 0.55))
    return line, place
