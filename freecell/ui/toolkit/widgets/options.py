"""Rows that explain what their button does."""

from typing import NamedTuple

from pygame import FRect

from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Action, Control
from freecell.ui.toolkit.theme import BODY, CAPTION, LABEL, PAD, Tone, mix
from freecell.ui.toolkit.widgets.buttons import Button, button_row, button_width, focus_ring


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
