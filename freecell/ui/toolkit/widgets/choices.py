"""Controls that pick a value: switches, segmented choices, tabs and sliders."""

from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple, TypeVar

import pygame
from pygame import Event, FRect

from freecell.languages.wording import tr
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Control, Point
from freecell.ui.toolkit.theme import LABEL, RADIUS, mix
from freecell.ui.toolkit.widgets.buttons import focus_ring

T = TypeVar("T")
SWITCH_WIDTH = 42
_LEAST_GAP = 8


class Choice(NamedTuple, Generic[T]):
    key: str
    label: str
    """Only spoken."""
    options: Mapping[T, str]
    chosen: T
    change: Callable[[T], object]


def sideways(event: Event) -> int:
    """-1 for the left arrow, 1 for the right, else 0."""
    if event.type != pygame.KEYDOWN:
        return 0
    return {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}.get(event.key, 0)


def switch(
    canvas: Canvas, rect: FRect, key: str, label: str, on: bool, change: Callable[[bool], object]
) -> None:
    """Drawn at the right of `rect`, all of which can be clicked. The label is only spoken."""
    theme = canvas.theme
    look = canvas.form.add(
        Control(
            key=key,
            rect=rect,
            spoken=spoken.switch(label, on),
            activate=lambda: change(not on),
        )
    )
    track = FRect(rect.right - SWITCH_WIDTH, rect.centery - 12, SWITCH_WIDTH, 24)
    face = theme.accent if on else theme.raised
    canvas.box(track, mix(face, theme.text, 0.12 * look.hovered), 12)
    knob = (track.right - 12 if on else track.left + 12, track.centery)
    if on:
        canvas.dot(knob, 9, theme.on_accent)
        canvas.icon("check", knob, theme.accent, 13)
    else:
        canvas.outline(track, theme.line, 12)
        canvas.dot(knob, 7, theme.muted)
    if look.focused:
        focus_ring(canvas, track, 12)


def option_group(canvas: Canvas, rect: FRect, choice: Choice[T]) -> bool:
    """One stop in the focus order, changed by the arrows. Returns whether focus shows."""
    values = list(choice.options)
    here = values.index(choice.chosen)

    def on_key(event: Event) -> bool:
        if step := sideways(event):
            choice.change(values[(here + step) % len(values)])
        return bool(step)

    words = tr(
        "{label}: {chosen}, {number} of {total}",
        label=choice.label,
        chosen=choice.options[choice.chosen],
        number=here + 1,
        total=len(values),
    )
    return canvas.form.add(Control(key=choice.key, rect=rect, spoken=words, on_key=on_key)).focused


def option(canvas: Canvas, rect: FRect, choice: Choice[T], value: T) -> bool:
    """The part of an option group that can be clicked. Returns whether it is hovered."""
    form = canvas.form

    def activate() -> None:
        form.focus = choice.key
        choice.change(value)

    return form.add(Control(key=f"{choice.key}.{value}", rect=rect, activate=activate)).hovered


def _segments(canvas: Canvas, rect: FRect, names: list[str]) -> list[FRect]:
    widths = [canvas.measure(name, LABEL) for name in names]
    squeeze = min(1, (rect.width - _LEAST_GAP * len(names)) / (sum(widths) or 1))
    widths = [width * squeeze for width in widths]
    spare, left, parts = (rect.width - sum(widths)) / len(names), rect.x, []
    for width in widths:
        parts.append(FRect(left, rect.y, width + spare, rect.height))
        left += width + spare
    return parts


def choice_width(canvas: Canvas, options: Mapping[T, str], padding: float = 22) -> float:
    return sum(canvas.measure(name, LABEL) + padding for name in options.values()) + 4


def segmented(canvas: Canvas, rect: FRect, choice: Choice[T]) -> None:
    theme, options, chosen = canvas.theme, choice.options, choice.chosen
    canvas.box(rect, theme.raised)
    if option_group(canvas, rect, choice):
        focus_ring(canvas, rect)
    parts = _segments(canvas, rect.inflate(-4, -4), list(options.values()))
    for (value, name), part in zip(options.items(), parts, strict=True):
        hovered = option(canvas, part, choice, value)
        if value == chosen or hovered:
            face = theme.accent if value == chosen else mix(theme.raised, theme.text, 0.08)
            canvas.box(part, face, RADIUS - 2)
        canvas.text(
            name,
            part.inflate(2 - _LEAST_GAP, 0),
            LABEL,
            theme.on_accent if value == chosen else theme.text,
            "centre",
        )


def tabs(canvas: Canvas, rect: FRect, choice: Choice[T]) -> None:
    theme, options, chosen = canvas.theme, choice.options, choice.chosen
    focused = option_group(canvas, rect, choice)
    parts = _segments(canvas, rect, list(options.values()))
    for (value, name), part in zip(options.items(), parts, strict=True):
        lit = option(canvas, part, choice, value) or value == chosen
        canvas.text(
            name,
            part.inflate(2 - _LEAST_GAP, 0),
            LABEL,
            theme.text if lit else theme.muted,
            "centre",
        )
        if value == chosen:
            canvas.box(FRect(part.x + 6, part.bottom - 3, part.width - 12, 3), theme.accent, 1.5)
            if focused:
                focus_ring(canvas, FRect(part.x + 5, part.centery - 12, part.width - 10, 22))


def slider(
    canvas: Canvas, rect: FRect, key: str, label: str, percent: int, change: Callable[[int], object]
) -> None:
    theme = canvas.theme
    track = FRect(rect.x + 9, rect.centery - 2, rect.width - 18, 4)

    def set_to(value: float) -> None:
        value = max(0, min(100, round(value / 5) * 5))
        if value != percent:
            change(value)

    def point_at(point: Point) -> None:
        set_to((point[0] - track.x) / track.width * 100)

    def on_key(event: Event) -> bool:
        if step := sideways(event):
            set_to(percent + 10 * step)
        return bool(step)

    words = tr("{label}, slider, {percent} per cent", label=label, percent=percent)
    look = canvas.form.add(
        Control(
            key=key, rect=rect, spoken=words, on_key=on_key, on_press=point_at, on_drag=point_at
        )
    )
    knob = FRect(track.x + track.width * percent / 100 - 9, rect.centery - 9, 18, 18)
    canvas.box(track, theme.line, 2)
    canvas.box(FRect(track.x, track.y, knob.centerx - track.x, 4), theme.accent, 2)
    canvas.dot(knob.center, 9, theme.text if look.hovered else theme.accent)
    if look.focused:
        focus_ring(canvas, knob, 9)
