"""Buttons, singly and in rows, and wide ones that explain themselves."""

from typing import Literal, NamedTuple

from pygame import FRect

from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Action, Control
from freecell.ui.toolkit.keys import key_name
from freecell.ui.toolkit.theme import (
    BODY,
    CAPTION,
    CONTROL_HEIGHT,
    GAP,
    LABEL,
    PAD,
    RADIUS,
    Tone,
    mix,
)

_ICON = 20


class Button(NamedTuple):
    key: str
    label: str
    action: Action | None
    """None makes it unavailable."""
    kind: Literal["primary", "plain", "quiet", "danger"] = "plain"
    icon: str = ""
    shortcut: str = ""
    icon_only: bool = False


def focus_ring(canvas: Canvas, rect: FRect, radius: float = RADIUS) -> None:
    canvas.outline(rect.inflate(6, 6), canvas.theme.text, radius + 3, 2)


def button_width(canvas: Canvas, spec: Button) -> float:
    if spec.icon_only:
        return CONTROL_HEIGHT + 2
    padding = 20 if spec.kind == "quiet" else 28
    return canvas.measure(spec.label, LABEL) + padding + (_ICON + 5 if spec.icon else 0)


def button(canvas: Canvas, rect: FRect, spec: Button) -> None:
    theme, enabled = canvas.theme, spec.action is not None
    keys = key_name(spec.shortcut)
    tooltip = f"{spec.label}  ({keys})" if keys else spec.label * spec.icon_only
    look = canvas.form.add(
        Control(
            key=spec.key,
            rect=rect,
            spoken=spoken.button(spec.label, spec.shortcut, enabled=enabled),
            tooltip=tooltip,
            activate=spec.action,
        )
    )
    face, ink = theme.raised, theme.bad if spec.kind == "danger" else theme.text
    if not enabled:
        ink = mix(theme.muted, theme.raised, 0.5)
    elif spec.kind == "primary":
        face, ink = theme.accent, theme.on_accent
    if enabled and look.pressed:
        face = mix(face, theme.bar, 0.25)
    elif enabled and look.hovered and spec.kind != "quiet":
        face = mix(face, theme.text, 0.3 if spec.kind == "primary" else 0.08)
    if spec.kind != "quiet" or (enabled and look.hovered):
        canvas.box(rect, face)
    if spec.kind in ("plain", "danger"):
        canvas.outline(rect, theme.line)
    if look.focused:
        focus_ring(canvas, rect)
    if spec.icon_only:
        canvas.icon(spec.icon, rect.center, ink, _ICON)
        return
    icon_room = _ICON + 5 if spec.icon else 0
    left = max(rect.x + 4, rect.centerx - (canvas.measure(spec.label, LABEL) + icon_room) / 2)
    if spec.icon:
        canvas.icon(spec.icon, (left + _ICON / 2 - 1, rect.centery), ink, _ICON)
    words = FRect(left + icon_room, rect.y, rect.right - left - icon_room, rect.height)
    canvas.text(spec.label, words, LABEL, ink)


def row_width(canvas: Canvas, specs: list[Button], gap: float = GAP) -> float:
    return sum(button_width(canvas, spec) + gap for spec in specs) - gap * bool(specs)


def button_row(
    canvas: Canvas, left: float, middle: float, specs: list[Button], gap: float = GAP
) -> float:
    """Buttons side by side, centred on the height `middle`. Returns where the next would go."""
    for spec in specs:
        width = button_width(canvas, spec)
        button(canvas, FRect(left, middle - CONTROL_HEIGHT / 2, width, CONTROL_HEIGHT), spec)
        left += width + gap
    return left


class Option(NamedTuple):
    key: str
    icon: str
    tone: Tone
    title: str
    text: str
    action: Action
    is_chosen: bool = False


def option_row(canvas: Canvas, rect: FRect, option: Option) -> float:
    """From the top of `rect`. Returns the height."""
    theme, words = canvas.theme, FRect(rect.x + 52, rect.y + 10, rect.w - 64, 22)
    box = FRect(
        rect.topleft, (rect.w, 44 + len(canvas.wrap(option.text, words.w)) * BODY.line_height)
    )
    said = spoken.listed(spoken.button(option.title), option.text)
    look = canvas.form.add(Control(key=option.key, rect=box, spoken=said, activate=option.action))
    canvas.box(box, mix(theme.raised, theme.text, 0.08 * look.hovered), 10)
    is_marked = option.is_chosen or (canvas.form.focus == option.key and not look.focused)
    canvas.outline(box, theme.accent if is_marked else theme.line, 10, 1 + is_marked)
    if look.focused:
        focus_ring(canvas, box, 10)
    canvas.icon(option.icon, (box.x + 27, box.centery), theme.ink(option.tone), 24)
    canvas.text(option.title, words, LABEL)
    canvas.paragraph(option.text, words.move(0, 22), BODY, theme.muted)
    return box.height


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
