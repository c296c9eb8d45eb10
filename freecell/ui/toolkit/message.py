"""A dialog that tells or asks one thing."""

from pygame import FRect

from freecell.languages.wording import tr
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.widgets.buttons import Button


class Message(Dialog):
    """With no `answers` it has an OK button; with some, Cancel too. Every button closes it."""

    def __init__(self, stage: Stage, title: str, text: str, *answers: Button) -> None:
        super().__init__(stage)
        self.title = title
        self.text = text
        self._answers = answers
        self.insists = not answers

    @property
    def introduction(self) -> str:
        return f"{self.title}. {self.text}"

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        return canvas.paragraph(self.text, rect, colour=canvas.theme.muted)

    def buttons(self) -> list[Button]:
        if not self._answers:
            return [Button("ok", tr("OK"), self.close, "primary")]
        return [self.cancel_button(), *self.all_closing(self._answers)]


class Undoable(Message):
    """A report whose one answer takes back what it reports."""

    def buttons(self) -> list[Button]:
        return [*super().buttons()[1:], self.done_button()]
