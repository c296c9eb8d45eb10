"""A message in the bar at the foot of the table, with what can be done about it."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from pygame import FRect

from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.theme import GAP, PAD, TextStyle, Tone
from freecell.ui.toolkit.widgets.buttons import Button, button_row, row_width

# The sizes that the words may take, the best first. Lines are set close, as the bar is low.
_SIZES, _LEADING = (17, 15, 13, 12, 11), 1.1
_WIDEST, _ICON_ROOM, _SPACING = 1240, 34, 6


class Notice(NamedTuple):
    icon: str
    tone: Tone
    title: str
    text: str = ""
    buttons: Sequence[Button] = ()

    def __str__(self) -> str:
        return f"{self.title.rstrip('.。')}. {self.text}"


def draw_notice(canvas: Canvas, bar: FRect, notice: Notice) -> None:
    """It keeps within the bar, so no card moves for it or is hidden by it."""
    theme, ink = canvas.theme, canvas.theme.ink(notice.tone)
    canvas.fill(bar, theme.panel)
    canvas.rule(bar.x, bar.right, bar.y, ink)
    room = bar.inflate(-max(PAD + GAP, bar.w - _WIDEST), -2)
    if room.w > _WIDEST / 1.5:
        canvas.icon(notice.icon, (room.x + 12, room.centery), ink, 22)
        room = FRect(room.x + _ICON_ROOM, room.y, room.w - _ICON_ROOM, room.h)
    named = [spec._replace(key=f"notice.{spec.key}") for spec in notice.buttons]
    brief = [spec._replace(icon_only=bool(spec.icon)) for spec in named]
    named = [spec if spec.icon_only else spec._replace(icon="") for spec in named]
    for size, buttons, is_stacked in product(_SIZES, (named, brief), (True, False)):
        width = max(80, room.w - row_width(canvas, buttons, _SPACING) - GAP)
        lines = _lines(canvas, notice, size, width, is_stacked=is_stacked)
        # Words on the buttons matter more than the largest letters.
        is_wanted = buttons is named or size < _SIZES[1]
        is_wanted &= size < _SIZES[0] or (len(lines) + 1) * size <= room.h
        if is_wanted and len(lines) * (size + 3 * is_stacked) * _LEADING <= room.h + 1:
            break
    pitch = min(size * 1.2, room.h / len(lines))
    for number, (head, rest) in enumerate(lines):
        line = FRect(room.x, room.centery + (number - len(lines) / 2) * pitch, width, pitch)
        used = canvas.text(head, line, TextStyle("semibold", size), ink)
        canvas.text(
            rest, FRect(line.x + used, line.y, width - used, pitch), TextStyle("regular", size)
        )
    left = room.right - row_width(canvas, buttons, _SPACING)
    button_row(canvas, left, room.centery, buttons, _SPACING)


def _lines(
    canvas: Canvas, notice: Notice, size: int, width: float, *, is_stacked: bool
) -> list[tuple[str, str]]:
    """Each as its part of the title, and its part of the text."""
    bold, plain = TextStyle("semibold", size), TextStyle("regular", size)
    lines = [(line, "") for line in canvas.wrap(notice.title, width, bold)]
    text = notice.text
    if text and not is_stacked:
        head = f"{lines[-1][0]}  ·  "
        spare = width - canvas.measure(head, bold)
        start = canvas.wrap(text, spare, plain)[0] if spare > width / 4 else ""
        start = start if text.startswith(start) else ""
        lines[-1], text = (head if start else lines[-1][0], start), text[len(start) :].lstrip()
    return lines + [("", line) for line in canvas.wrap(text, width, plain) if text]
