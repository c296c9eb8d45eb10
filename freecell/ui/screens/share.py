"""Boards and games in and out, in one place."""

from pygame import Event, FRect

from freecell.languages.wording import phrase, tr
from freecell.ui.screens.requests import Request
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.commands import Commands
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.keys import key_name
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.theme import GAP
from freecell.ui.toolkit.widgets.buttons import Option, option_row

_NOTES = {
    "copy board": phrase("The position on the table, as text."),
    "copy game": phrase("The deal, and your moves so far."),
    "paste": phrase("A deal’s number, a board or a solution."),
    "open": phrase("A board, a solution or a history."),
}


class ShareDialog(Dialog):
    title = phrase("Share")
    width = 480.0

    def __init__(self, stage: Stage, commands: Commands) -> None:
        super().__init__(stage)
        self._commands = [commands[key] for key in _NOTES]

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        y = rect.y
        for key, label, icon, shortcuts, run, _ in self._commands:
            title = f"{tr(label)}  ({key_name(str(shortcuts[0]))})"
            option = Option(key, icon, "accent", title, tr(_NOTES[key]), self.closing(run))
            y += option_row(canvas, FRect(rect.x, y, rect.w, 0), option) + GAP
        return y - rect.y - GAP

    def handle(self, event: Event) -> None:
        if hasattr(event, "key") and (command := Commands(*self._commands).matching(event)):
            self.closing(command.run)()
        else:
            super().handle(event)


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    return ShareDialog(window.stage, window.commands)
