"""What stands beside a puzzle, below the coach's words."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from freecell.languages.formats import signed
from freecell.languages.wording import tr
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Action, Control
from freecell.ui.toolkit.theme import (
    BODY,
    CAPTION,
    DISPLAY,
    GAP,
    HEADING,
    LABEL,
    TAG,
    Tone,
    mix,
)
from freecell.ui.toolkit.widgets.buttons import focus_ring

SCORE_HEIGHT = 118
_MOST_RESULTS = 14


class Offer(NamedTuple):
    """One of the moves that a trap shows."""

    letter: str
    text: str
    tone: Tone
    action: Action

    @property
    def key(self) -> str:
        return f"choice {self.letter}"


def draw_offers(canvas: Canvas, rect: FRect, offers: Sequence[Offer]) -> float:
    """From the top of `rect`. Returns the height."""
    theme, y = canvas.theme, rect.y
    for offer in offers:
        words = FRect(rect.x + 46, y + 8, rect.w - 54, 0)
        height = len(canvas.wrap(offer.text, words.w)) * BODY.line_height
        box = FRect(rect.x, y, rect.w, height + 16)
        said = spoken.button(offer.text, offer.letter)
        look = canvas.form.add(Control(key=offer.key, rect=box, spoken=said, activate=offer.action))
        canvas.box(box, mix(theme.raised, theme.text, 0.08 * look.hovered), 10)
        canvas.outline(box, theme.ink(offer.tone) if look.hovered else theme.line, 10)
        if look.focused:
            focus_ring(canvas, box, 10)
        badge = FRect(box.x + 11, box.centery - 12, 24, 24)
        canvas.dot(badge.center, 12, theme.ink(offer.tone))
        canvas.text(offer.letter, badge, LABEL, theme.on_accent, "centre")
        canvas.paragraph(offer.text, words)
        y = box.bottom + GAP
    return y - rect.y


def draw_allowance(canvas: Canvas, rect: FRect, used: int, allowed: int) -> None:
    """A numbered disc for each move of a goal, lit once it is spent. Centred in `rect`."""
    theme, pitch = canvas.theme, min(28, rect.w / allowed)
    for number in range(allowed):
        disc = FRect(rect.centerx + (number - allowed / 2) * pitch + 3, rect.centery - 11, 22, 22)
        canvas.dot(disc.center, 11, theme.accent if number < used else theme.raised)
        ink = theme.on_accent if number < used else theme.text
        canvas.text(str(number + 1), disc, TAG, ink, "centre")


def draw_message(canvas: Canvas, rect: FRect, text: str) -> None:
    canvas.text(text, rect, LABEL, canvas.theme.accent, "centre")


def draw_results(canvas: Canvas, rect: FRect, results: Sequence[bool | None]) -> None:
    """A tick or a cross for each, and a ring for one that is yet to come."""
    theme, shown = canvas.theme, results[-_MOST_RESULTS:]
    pitch = min(24, rect.w / max(1, len(shown)))
    for at, solved in enumerate(shown):
        side = round(canvas.px(pitch * 0.8) / 2) * 2 / canvas.scale
        disc = FRect(rect.x + at * pitch, rect.centery - side / 2, side, side)
        if solved is None:
            canvas.outline(disc, theme.line, pitch, 2)
        else:
            canvas.box(disc, theme.good if solved else theme.bad, pitch)
            canvas.icon("check" if solved else "close", disc.center, theme.on_accent, pitch * 0.55)


def draw_rating(canvas: Canvas, line: FRect, rating: int, change: int | None) -> float:
    """Returns the width."""
    width = canvas.text(str(rating), line, DISPLAY) + 10
    if change:
        ink = canvas.theme.good if change > 0 else canvas.theme.bad
        width += canvas.text(signed(change), line.move(width, 4), HEADING, ink) + 10
    return width


def draw_score(
    canvas: Canvas, rect: FRect, rating: int, change: int | None, results: Sequence[bool | None]
) -> None:
    canvas.rule(rect.x, rect.right, rect.y, canvas.theme.raised)
    label = FRect(rect.x, rect.y + 14, rect.w, 18)
    canvas.text(tr("Your puzzle rating"), label, CAPTION, canvas.theme.muted)
    draw_rating(canvas, FRect(rect.x, label.bottom, rect.w, 46), rating, change)
    draw_results(canvas, FRect(rect.x, label.bottom + 52, rect.w, 24), results)
