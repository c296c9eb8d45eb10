"""Writing a short note."""

from collections.abc import Callable

from pygame import FRect

from freecell.history.records import LONGEST_NOTE
from freecell.languages.wording import tr
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import BODY, CAPTION, CONTROL_HEIGHT
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.text_field import TextField


class NoteDialog(Dialog):
    width = 520.0

    def __init__(self, stage: Stage, title: str, note: str, save: Callable[[str], object]) -> None:
        super().__init__(stage)
        self._field = TextField("text", tr("Note"), longest=LONGEST_NOTE)
        self._field.text = note  # Not selected, so typing adds to it.
        self.title, self._keep = title, save

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        self._field.draw(canvas, FRect(rect.topleft, (rect.w, CONTROL_HEIGHT)), BODY)
        room = tr("{used} of {most} characters", used=len(self._field.text), most=LONGEST_NOTE)
        place = FRect(rect.x, rect.y + CONTROL_HEIGHT + 4, rect.w, 18)
        canvas.text(room, place, CAPTION, canvas.theme.muted, "right")
        if canvas.measure(self._field.text) > rect.w - 22:  # The field shows only the end.
            place.y += canvas.paragraph(self._field.text, place.move(0, place.h))
        return place.bottom - rect.y

    def buttons(self) -> list[Button]:
        return [self.cancel_button(), Button("save", tr("Save"), self._save, "primary")]

    def _save(self) -> None:
        self.close()
        self._keep(self._field.text.strip())
