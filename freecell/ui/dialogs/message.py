"""A dialog that tells or asks one thing."""

from typing import TYPE_CHECKING

from pygame import FRect

from freecell.ui.canvas import Canvas
from freecell.ui.dialogs.dialog import Dialog
from freecell.ui.widgets.buttons import Button

if TYPE_CHECKING:
    from freecell.ui.app import App


class Message(Dialog):
    """With no `answers` it has an OK button; with some, Cancel too. Every button closes it."""

    def __init__(self, app: "App", title: str, text: str, *answers: Button) -> None:
        super().__init__(app)
        self.title = title
        self.text = text
        self._answers = answers

    @property
    def introduction(self) -> str:
        return f"{self.title}. {self.text}"

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        return canvas.paragraph(self.text, rect, colour=canvas.theme.muted)

    def buttons(self) -> list[Button]:
        if not self._answers:
            return [Button("OK", self.close, "primary")]
        answers = [
            answer._replace(action=answer.action and self.closing(answer.action))
            for answer in self._answers
        ]
        return [Button("Cancel", self.close, shortcut="Esc"), *answers]
