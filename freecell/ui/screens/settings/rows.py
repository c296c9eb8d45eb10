"""One setting: its name and note, and a control that suits its value."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import pygame
from pygame import FRect, Surface

from freecell.languages.wording import tr
from freecell.rules import Card
from freecell.ui.settings import Settings
from freecell.ui.table.art.deck import render_card
from freecell.ui.table.art.felt import render_felt
from freecell.ui.table.art.style import DeckStyle
from freecell.ui.toolkit import shapes
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.spoken import listed
from freecell.ui.toolkit.theme import (
    CAPTION,
    CONTROL_HEIGHT,
    GAP,
    LABEL,
    PAD,
    RADIUS,
    TAG,
    THEMES,
    Theme,
    mix,
)
from freecell.ui.toolkit.widgets.buttons import Button, button, button_width, focus_ring
from freecell.ui.toolkit.widgets.choices import (
    SWITCH_WIDTH,
    Choice,
    choice_width,
    option,
    option_group,
    segmented,
    slider,
    switch,
)

_HEIGHT = 86
_SAMPLES = ("KS QH", "AC JD", "QS JH", "KD AS", "QC KH")


@lru_cache(maxsize=len(THEMES))
def _swatch(
    theme: Theme, size: tuple[int, int], radius: int, style: DeckStyle, cards: str
) -> Surface:
    swatch = Surface(size, pygame.SRCALPHA)
    swatch.blit(render_felt(size, theme.felt_centre, theme.felt_edge, theme.grain), (0, 0))
    width = round(size[0] * 0.4)
    for text, across in zip(cards.split(), (0.28, 0.72), strict=True):
        face = render_card(Card.parse(text), width, style)
        swatch.blit(face, face.get_rect(center=(size[0] * across, size[1] / 2)))
    mask = Surface(size, pygame.SRCALPHA)
    shapes.rounded(mask, mask.get_rect(), (255, 255, 255), radius)
    swatch.blit(mask, (0, 0), special_flags=pygame.BLEND_RGBA_MIN)
    return swatch


def draw_theme_picker(
    canvas: Canvas, rect: FRect, settings: Settings, choose: Callable[[str], object]
) -> float:
    names = {key: tr(theme.name) for key, theme in THEMES.items()}
    row = FRect(rect.x, rect.y, rect.w, _HEIGHT)
    choice = Choice("theme", tr("Table"), names, settings.theme, choose)
    focused, deck = option_group(canvas, row, choice), settings.table.deck
    width = (rect.width + GAP) / len(THEMES) - GAP
    for number, (key, theme) in enumerate(THEMES.items()):
        place = FRect(rect.x + number * (width + GAP), rect.y, width, _HEIGHT)
        hovered = option(canvas, place, choice, key)
        size, cards = canvas.pixels(place).size, _SAMPLES[number % len(_SAMPLES)]
        canvas.image(_swatch(theme, size, canvas.px(RADIUS), deck, cards), place.center)
        chosen = key == settings.theme
        edge = (
            canvas.theme.accent if chosen else canvas.theme.muted if hovered else canvas.theme.line
        )
        canvas.outline(place, edge, width=3 if chosen else 1)
        if chosen:
            canvas.dot((place.right - 6, place.top + 6), 9, edge)
            canvas.icon("check", (place.right - 6, place.top + 6), canvas.theme.on_accent, 13)
        if chosen and focused:
            focus_ring(canvas, place)
        ink = canvas.theme.accent if chosen else canvas.theme.muted
        canvas.text(names[key], FRect(place.x, place.bottom + 4, width, 20), TAG, ink, "centre")
    return _HEIGHT + 24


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
    control = canvas.form.controls[-1]
    control.spoken = listed(label, control.spoken)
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
