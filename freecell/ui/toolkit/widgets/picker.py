"""A button that shows one value, and opens a list of the others."""

from typing import Generic, TypeVar

import pygame
from pygame import Event, FRect

from freecell.languages.wording import tr
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.theme import BODY, GAP, LABEL, mix
from freecell.ui.toolkit.widgets.buttons import focus_ring
from freecell.ui.toolkit.widgets.choices import Choice
from freecell.ui.toolkit.widgets.panels import floating_panel
from freecell.ui.toolkit.widgets.scroll import Scroll

T = TypeVar("T")
_ROW = 30
_FRAME = 34


def picker_width(canvas: Canvas, choice: Choice[T]) -> float:
    return canvas.measure(choice.options[choice.chosen], LABEL) + _FRAME + 2


def picker(
    canvas: Canvas, rect: FRect, stage: Stage, choice: Choice[T], *, is_lit: bool = False
) -> None:
    theme, shown = canvas.theme, choice.options[choice.chosen]
    look = canvas.form.add(
        Control(
            key=choice.key,
            rect=rect,
            spoken=tr("{label}: {chosen}, list button", label=choice.label, chosen=shown),
            activate=lambda: stage.push(PickList(stage, rect, choice)),
        )
    )
    ink = theme.accent if is_lit else theme.muted if choice.chosen is None else theme.text
    canvas.box(rect, mix(theme.raised, theme.text, 0.08 * look.hovered))
    canvas.outline(rect, theme.accent if is_lit else theme.line)
    if look.focused:
        focus_ring(canvas, rect)
    canvas.text(shown, FRect(rect.x + 10, rect.y, rect.w - _FRAME, rect.h), LABEL, ink)
    canvas.icon("down", (rect.right - 14, rect.centery), ink, 14)


class PickList(Screen, Generic[T]):
    opaque = False

    def __init__(self, stage: Stage, anchor: FRect, choice: Choice[T]) -> None:
        super().__init__(stage)
        self.title = choice.label
        self._anchor, self._choice = anchor, choice
        self._scroll = Scroll()
        self.form.focus = f"pick.{choice.chosen}"

    def draw(self, canvas: Canvas) -> None:
        options = self._choice.options
        widest = max(canvas.measure(name) for name in options.values()) + 56
        room, content = canvas.rect.inflate(-2 * GAP, -2 * GAP), _ROW * len(options)
        size = min(max(widest, self._anchor.w), room.w), min(content + 12, room.h)
        panel = FRect((self._anchor.x, self._anchor.bottom + 4), size).clamp(room)
        floating_panel(canvas, panel, 10)
        with self._scroll.area(canvas, panel.inflate(0, -12), content) as top:
            for at, value in enumerate(options):
                self._draw_row(
                    canvas, FRect(panel.x + 6, top + at * _ROW, panel.w - 12, _ROW), value
                )

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.close()
        else:
            super().handle(event)

    def _draw_row(self, canvas: Canvas, rect: FRect, value: T) -> None:
        def pick() -> None:
            self.close()
            self._choice.change(value)

        theme, name = canvas.theme, self._choice.options[value]
        is_chosen = value == self._choice.chosen
        said = tr("{name}, chosen", name=name) if is_chosen else name
        look = canvas.form.add(Control(key=f"pick.{value}", rect=rect, spoken=said, activate=pick))
        if look.hovered or look.focused:
            canvas.box(rect, mix(theme.raised, theme.text, 0.06), 6)
        if look.focused:
            canvas.outline(rect, theme.text, 6, 2)
        if is_chosen:
            canvas.icon("check", (rect.x + 16, rect.centery), theme.accent, 15)
        canvas.text(name, FRect(rect.x + 32, rect.y, rect.w - 36, rect.h), BODY)
