"""The commands that have no room on the toolbar."""

import pygame
from pygame import Event, FRect

from freecell.languages.wording import phrase, tr
from freecell.ui.screens.requests import Request
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.commands import Command, Commands
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.keys import key_name
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.theme import BAR_HEIGHT, BODY, CAPTION, GAP, TAG, mix
from freecell.ui.toolkit.widgets.panels import floating_panel

_COLUMNS = (
    {
        phrase("This game"): ("restart", "find", "share"),
        phrase("Coach"): ("read", "light", "rewind", "solution", "analyse"),
    },
    {
        phrase("Other games"): ("calendar", "game", "waiting games"),
        "FreeCell": ("players", "settings", "help", "quit"),
    },
)
_WIDTH, _ROW, _HEADING = 304, 32, 34


class Menu(Screen):
    title = phrase("Menu")
    opaque = False

    def __init__(self, stage: Stage, commands: Commands) -> None:
        super().__init__(stage)
        self._commands = commands

    def draw(self, canvas: Canvas) -> None:
        heights = (sum(_HEADING + len(each) * _ROW for each in c.values()) for c in _COLUMNS)
        panel = FRect(0, BAR_HEIGHT + 4, len(_COLUMNS) * _WIDTH, max(heights) + 8)
        panel.right = canvas.rect.right - GAP
        canvas.form.add(Control(key="outside", rect=canvas.rect, activate=self.close))
        canvas.form.add(Control(key="panel", rect=panel))
        floating_panel(canvas, panel, 12)
        for number, column in enumerate(_COLUMNS):
            x, y = panel.x + number * _WIDTH + 6, panel.y + 2
            for heading, names in column.items():
                place = FRect(x + 10, y + 10, _WIDTH - 32, 20)
                used = canvas.text(tr(heading), place, TAG, canvas.theme.accent)
                canvas.rule(place.x + used + GAP, place.right, place.centery + 1)
                y += _HEADING
                for name in names:
                    self._draw_row(canvas, FRect(x, y, _WIDTH - 12, _ROW), self._commands[name])
                    y += _ROW

    def handle(self, event: Event) -> None:
        if event.type != pygame.KEYDOWN:
            return
        if event.key in (pygame.K_UP, pygame.K_DOWN):
            self.form.move_focus(-1 if event.key == pygame.K_UP else 1)
        elif (command := self._commands.matching(event)) or event.key == pygame.K_ESCAPE:
            self.close()
            if command is not self._commands["menu"]:
                self._commands.run_shortcut(event)

    def _draw_row(self, canvas: Canvas, row: FRect, command: Command) -> None:
        theme, spec = canvas.theme, command.button()
        enabled = spec.action is not None

        def choose() -> None:
            self.close()
            command.run()

        words = spoken.button(spec.label, spec.shortcut, enabled=enabled)
        look = canvas.form.add(
            Control(key=spec.key, rect=row, spoken=words, activate=choose if enabled else None)
        )
        if look.focused or (look.hovered and enabled):
            canvas.box(row, theme.raised)
        if look.focused:
            canvas.outline(row, theme.text, width=2)
        ink = theme.text if enabled else mix(theme.muted, theme.panel, 0.45)
        canvas.icon(command.icon, (row.x + 19, row.centery), ink, 18)
        keys, quiet = key_name(spec.shortcut), theme.muted if enabled else ink
        used = canvas.text(keys, row.inflate(-20, 0), CAPTION, quiet, "right")
        canvas.text(spec.label, FRect(row.x + 38, row.y, row.w - used - 54, row.h), BODY, ink)


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    return Menu(window.stage, window.commands)
