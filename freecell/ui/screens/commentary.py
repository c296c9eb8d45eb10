"""The coach's words about a position: beside the table if there is room, and else beneath it."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from pygame import FRect

from freecell.languages.formats import percent
from freecell.languages.wording import tr
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.theme import (
    BAR_HEIGHT,
    BODY,
    CAPTION,
    CONTROL_HEIGHT,
    GAP,
    HEADING,
    LABEL,
    PAD,
    TAG,
    TextStyle,
    Tone,
    mix,
)
from freecell.ui.toolkit.widgets.buttons import Button, button, button_row, row_width
from freecell.ui.toolkit.widgets.panels import top_bar

_WIDE = 900
_STRIP_HEIGHT = 84
_READING, _SMALLEST = TextStyle("regular", 16), TextStyle("regular", 11)


class Comment(NamedTuple):
    title: str
    text: str = ""
    tone: Tone = "text"
    tag: str = ""
    """A word or two in colour, above the title."""
    chances: tuple[float, float] | None = None
    """Before and after a move."""
    advice: str = ""
    buttons: Sequence[Button] = ()
    note: str = ""
    """The player's own."""

    def __str__(self) -> str:
        change = self.chances and tr(
            "Chances from {before} to {after}",
            before=percent(self.chances[0]),
            after=percent(self.chances[1]),
        )
        return spoken.listed(self.tag, self.title, self.text, change, self.advice, self.note) + "."


class Rooms(NamedTuple):
    table: FRect
    words: FRect
    foot: FRect
    """Under the table, for whatever the screen wants there."""
    is_wide: bool


def divide(canvas: Canvas, foot_height: float, *, strip_height: float = _STRIP_HEIGHT) -> Rooms:
    width, height = canvas.rect.size
    is_wide = width >= _WIDE
    side = min(380, max(290, width * 0.24)) if is_wide else 0
    foot = FRect(0, height - foot_height, width - side, foot_height)
    words = FRect(0, foot.y - strip_height, width, strip_height)
    if is_wide:
        words = FRect(foot.right, BAR_HEIGHT, side, height - BAR_HEIGHT)
    bottom = foot.y if is_wide else words.y
    return Rooms(FRect(0, BAR_HEIGHT, foot.w, bottom - BAR_HEIGHT), words, foot, is_wide)


def draw_comment(
    canvas: Canvas, rooms: Rooms, comment: Comment, spare: FRect, *, least_height: float = 0
) -> FRect:
    """Returns the room left in the side panel. Without one, the buttons go in `spare`.

    A `least_height` for the words keeps the buttons under the pointer as the words change.
    """
    canvas.fill(rooms.words, canvas.theme.panel)
    if rooms.is_wide:
        panel = rooms.words.inflate(-2 * PAD - 8, -2 * PAD)
        return _draw_panel(canvas, panel, comment, least_height)
    _draw_strip(canvas, rooms.words.inflate(-PAD - GAP, -GAP), comment)
    buttons = [spec._replace(icon="") for spec in comment.buttons]
    button_row(canvas, spare.right - row_width(canvas, buttons, 6), spare.centery, buttons, 6)
    return FRect()


def _draw_panel(canvas: Canvas, rect: FRect, comment: Comment, least_height: float) -> FRect:
    theme, place = canvas.theme, rect.copy()
    if comment.tag:
        _tag(canvas, place.x, place.y + 11, comment)
        place.y += 30
    place.y += canvas.paragraph(comment.title, place, HEADING) + 4
    if comment.text:
        place.y += canvas.paragraph(comment.text, place, _READING) + 10
    if comment.chances:
        _draw_chances(canvas, FRect(place.topleft, (place.w, 22)), comment)
        place.y += 46
    if comment.advice:
        place.y += canvas.paragraph(comment.advice, place, _READING, theme.accent) + 12
    if comment.note:
        place.y += canvas.paragraph(comment.note, place, BODY, theme.info) + GAP
    place.y = max(place.y, rect.y + least_height)
    for spec in comment.buttons:
        button(canvas, FRect(place.topleft, (place.w, CONTROL_HEIGHT)), spec)
        place.y += CONTROL_HEIGHT + GAP
    place.height = rect.bottom - place.y
    return place


def _draw_chances(canvas: Canvas, line: FRect, comment: Comment) -> None:
    """One bar, whose coloured part is what the move gave up or gained."""
    theme, (before, after) = canvas.theme, comment.chances or (0, 0)
    canvas.text(tr("Chances"), line, BODY, theme.muted)
    _change(canvas, line, comment)
    track = FRect(line.x, line.bottom + 3, line.w, 8)
    canvas.box(track, theme.raised, 4)
    for share, colour in (
        (max(before, after), theme.ink(comment.tone)),
        (min(before, after), theme.muted),
    ):
        if share:
            canvas.box(FRect(track.topleft, (max(8, track.w * share), track.h)), colour, 4)


def _change(canvas: Canvas, line: FRect, comment: Comment) -> float:
    """At the right of `line`. Returns the width."""
    before, after = map(percent, comment.chances or (0, 0))
    width = canvas.text(after, line, LABEL, canvas.theme.ink(comment.tone), "right") + 20
    canvas.icon("right", (line.right - width + 10, line.centery), canvas.theme.muted, 14)
    return width + canvas.text(before, line.move(-width, 0), LABEL, align="right")


def _draw_strip(canvas: Canvas, rect: FRect, comment: Comment) -> None:
    line = FRect(rect.x, rect.y, rect.w, 22)
    left = _tag(canvas, line.x, line.centery, comment) + GAP if comment.tag else 0
    right = _change(canvas, line, comment) + GAP if comment.chances else 0
    canvas.text(comment.title, FRect(line.x + left, line.y, line.w - left - right, line.h), LABEL)
    place = FRect(rect.x, line.bottom + 1, rect.w, rect.h - line.h)
    parts = [(comment.text, canvas.theme.text), (comment.advice, canvas.theme.accent)]
    parts = [part for part in parts if part[0]]
    # Where both cannot fit, the advice is the newer.
    for shown, style in product((parts, parts[-1:]), (BODY, CAPTION, _SMALLEST)):
        lines = sum(len(canvas.wrap(text, rect.w, style)) for text, _ in shown)
        if lines * style.line_height <= place.h + 2:
            break
    for text, ink in shown:
        place.y += canvas.paragraph(text, place, style, ink)


def _tag(canvas: Canvas, x: float, middle: float, comment: Comment) -> float:
    theme, ink = canvas.theme, canvas.theme.ink(comment.tone)
    pill = FRect(x, middle - 10, canvas.measure(comment.tag, TAG) + 18, 20)
    canvas.box(pill, mix(theme.panel, ink, 0.14), 10)
    canvas.outline(pill, ink, 10)
    canvas.text(comment.tag, pill, TAG, ink, "centre")
    return pill.width


def draw_heading(
    canvas: Canvas, back: Button, title: str, subtitle: str, buttons: list[Button]
) -> None:
    """The top bar. The subtitle gives way first."""
    bar = top_bar(canvas)
    x = button_row(canvas, GAP - 2, bar.centery, [back]) + 2
    right = bar.right - GAP - row_width(canvas, buttons, 4)
    x += canvas.text(title, FRect(x, 0, right - x, bar.h), HEADING) + PAD
    style = BODY if canvas.measure(subtitle) <= right - x - GAP else CAPTION
    canvas.text(subtitle, FRect(x, 1, right - x - GAP, bar.h), style, canvas.theme.muted)
    button_row(canvas, right, bar.centery, buttons, 4)


def back_button(close: Action, *, is_wide: bool) -> Button:
    return Button("back", tr("Back"), close, "quiet", "back", "Esc", icon_only=not is_wide)
