"""The frame that every dialog shares: title, scrolling body and a row of buttons."""

from collections.abc import Iterable, Mapping

import pygame
from pygame import Event, FRect

from freecell.languages.wording import tr
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import CONFIRM_KEYS, Action
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.theme import CONTROL_HEIGHT, PAD, TITLE
from freecell.ui.toolkit.widgets.buttons import Button, button, button_row, row_width
from freecell.ui.toolkit.widgets.choices import Choice, choice_width, tabs
from freecell.ui.toolkit.widgets.panels import floating_panel
from freecell.ui.toolkit.widgets.scroll import Scroll

MARGIN = 24
_TITLE_HEIGHT = 56


class Dialog(Screen):
    """Escape closes it, and Enter presses its primary button unless another has the focus."""

    opaque = False
    width = 440.0
    height: float | None = None
    """None fits the body."""
    header_height = 0.0
    """Room under the title that does not scroll, for `draw_header`."""
    dims = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.scroll = Scroll()

    def header_width(self, canvas: Canvas) -> float:
        return canvas.measure(tr(self.title), TITLE) + 30

    def draw_header(self, canvas: Canvas, rect: FRect) -> None:
        """Draw what stays put, such as tabs."""

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        """Draw downwards from the top of `rect`, and return the height used."""
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        return []

    def closing(self, action: Action) -> Action:
        """An action that first closes the dialog."""

        def act() -> None:
            self.close()
            action()

        return act

    def all_closing(self, answers: Iterable[Button]) -> list[Button]:
        return [each._replace(action=each.action and self.closing(each.action)) for each in answers]

    def cancel_button(self) -> Button:
        return Button("cancel", tr("Cancel"), self.close, shortcut="Esc")

    def done_button(self) -> Button:
        return Button("done", tr("Done"), self.close, "primary")

    def place(self, canvas: Canvas, panel: FRect) -> None:
        panel.center = canvas.rect.center

    def draw(self, canvas: Canvas) -> None:
        if self.dims:
            canvas.surface.fill((120, 120, 120), special_flags=pygame.BLEND_RGB_MULT)
        buttons = self.buttons()
        needs = row_width(canvas, buttons), self.header_width(canvas)
        wanted = max(self.width, max(needs) + 2 * MARGIN)
        width = min(wanted, canvas.rect.width - PAD)
        with canvas.measuring():
            content = self.draw_body(canvas, FRect(0, 0, width - 2 * MARGIN, 0)) + 8
        above = _TITLE_HEIGHT + self.header_height
        below = CONTROL_HEIGHT + 2 * PAD if buttons else PAD
        height = min(self.height or above + content + below, canvas.rect.height - PAD)
        panel = FRect(0, 0, width, height)
        self.place(canvas, panel)
        floating_panel(canvas, panel)
        inner = panel.inflate(-2 * MARGIN, 0)
        canvas.text(tr(self.title), FRect(inner.x, panel.y + 14, inner.width - 30, 34), TITLE)
        header = FRect(inner.x, panel.y + _TITLE_HEIGHT, inner.width, self.header_height)
        self.draw_header(canvas, header)
        room = FRect(panel.x + 4, panel.y + above, width - 8, height - above - below)
        with self.scroll.area(canvas, room, content) as top:
            self.draw_body(canvas, FRect(inner.x, top + 4, inner.width, 0))
        left = inner.right - row_width(canvas, buttons)
        button_row(canvas, left, panel.bottom - below / 2, buttons)
        shut = Button("shut", tr("Close"), self.close, "quiet", "close", "Esc", icon_only=True)
        button(canvas, FRect(panel.right - 46, panel.y + 14, 34, 34), shut)
        if self.form.focused is None:
            self._focus_first(buttons)

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in CONFIRM_KEYS:
            self.confirm()
        elif not self.scroll.on_key(event):
            super().handle(event)

    def confirm(self) -> None:
        """What Enter does when no button has the focus."""
        for spec in self.buttons():
            if spec.kind == "primary" and spec.action:
                spec.action()

    def _focus_first(self, buttons: list[Button]) -> None:
        """The body's first control, or else the primary button."""
        first = next(control.key for control in self.form.controls if control.spoken)
        footer = {spec.key: spec for spec in buttons}
        primary = [key for key, spec in footer.items() if spec.kind == "primary"]
        self.form.focus = primary[0] if primary and first in footer else first
        self.feedback.redraw()


class TabbedDialog(Dialog):
    header_height = 38.0
    pages: Mapping[str, str]
    """Each name is marked with `phrase`."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.page = next(iter(self.pages))

    def header_width(self, canvas: Canvas) -> float:
        return choice_width(canvas, {page: tr(name) for page, name in self.pages.items()}, 18)

    def draw_header(self, canvas: Canvas, rect: FRect) -> None:
        names = {page: tr(name) for page, name in self.pages.items()}
        canvas.rule(rect.x, rect.right, rect.bottom - 1)
        strip = rect.inflate(12, 0)
        strip.width = min(strip.width, choice_width(canvas, names, 26))
        tabs(canvas, strip, Choice("page", tr("Page"), names, self.page, self.turn_to))

    def intercept(self, event: Event) -> bool:
        """With nothing below the tabs to go to, the up and down arrows scroll."""
        return (
            self.form.focus == "page" and not self.scroll.has_controls and self.scroll.on_key(event)
        )

    def turn_to(self, page: str) -> None:
        self.page = page
        self.scroll.scroll_to(0)
