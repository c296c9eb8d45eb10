"""Choosing the window's language, and the letters on the cards."""

from functools import partial

from pygame import FRect

from freecell.languages.choosing import ENGLISH, LANGUAGES, SYSTEM
from freecell.languages.wording import phrase, tr
from freecell.ui.language import SHOWABLE, Language, resolve
from freecell.ui.screens.settings.rows import Row, draw_row
from freecell.ui.settings import Preferences, local_letters
from freecell.ui.table.art.style import DeckStyle
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import CAPTION, GAP, LABEL, mix
from freecell.ui.toolkit.widgets.buttons import Button, focus_ring
from freecell.ui.toolkit.widgets.choices import Choice, option, option_group

_ACROSS, _HEIGHT, _TALLEST = 3, 36, 440
_CAVEAT = phrase("The translations were made by a language model.")
# Without a font, their own names cannot be drawn either.
_NAMES_WITHOUT_FONT = {"ja": phrase("Japanese"), "zh_CN": phrase("Chinese")}


class LanguageDialog(Dialog):
    title = phrase("Language")
    width = 540

    def __init__(self, stage: Stage, preferences: Preferences, language: Language) -> None:
        super().__init__(stage)
        self._preferences, self._language = preferences, language
        self._offered = {code: name for code, name in LANGUAGES.items() if code in SHOWABLE}
        self._lacking = [name for code, name in _NAMES_WITHOUT_FONT.items() if code not in SHOWABLE]

    @property
    def introduction(self) -> str:
        return f"{tr(self.title)}. {self._notes()}"

    def place(self, canvas: Canvas, panel: FRect) -> None:
        """Its height changes with the language, and the choices must stay under the pointer."""
        panel.midtop = canvas.rect.centerx, max(GAP, canvas.rect.centery - _TALLEST / 2)

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        settings, theme = self._preferences.now, canvas.theme
        y = rect.y + self._draw_choices(canvas, rect) + GAP
        y += canvas.paragraph(self._notes(), FRect(rect.x, y, rect.w, 0), CAPTION, theme.muted)
        if fault := self._language.fault:
            y += canvas.paragraph(fault, FRect(rect.x, y, rect.w, 0), CAPTION, theme.bad)
        if resolve(settings.language) != ENGLISH and local_letters() != DeckStyle().letters:
            row = Row(
                "local_letters", phrase("Local letters on the cards"), " ".join(local_letters())
            )
            change = partial(self._change, row.setting)
            y = draw_row(
                canvas, FRect(rect.x, y + GAP, rect.w, 0), row, settings.local_letters, change
            )
        return y - rect.y

    def buttons(self) -> list[Button]:
        return [self.done_button()]

    def _notes(self) -> str:
        reasons = [
            tr("{language} needs a font that this system lacks.", language=tr(name))
            for name in self._lacking
        ]
        return " ".join([*reasons, tr(_CAVEAT)])

    def _draw_choices(self, canvas: Canvas, rect: FRect) -> float:
        theme, setting = canvas.theme, self._preferences.now.language
        names = {SYSTEM: tr("As the system"), **self._offered}
        chosen = setting if setting in names else SYSTEM
        choice = Choice(
            "language", tr(self.title), names, chosen, partial(self._change, "language")
        )
        width, rows = (rect.w + GAP) / _ACROSS, -(-(len(LANGUAGES) + 1) // _ACROSS)
        is_focused = option_group(
            canvas, FRect(rect.x, rect.y, rect.w, rows * (_HEIGHT + GAP)), choice
        )
        boxes = (
            FRect(rect.x + column * width, rect.y + row * (_HEIGHT + GAP), width - GAP, _HEIGHT)
            for row in range(rows)
            for column in range(_ACROSS)
        )
        for code, name in names.items():
            box = next(boxes)
            face = mix(theme.raised, theme.text, 0.08 * option(canvas, box, choice, code))
            canvas.box(box, theme.accent if code == chosen else face)
            ink = theme.on_accent if code == chosen else theme.text
            canvas.text(name, box.inflate(-12, 0), LABEL, ink, "centre")
            if is_focused and code == chosen:
                focus_ring(canvas, box)
        for name, box in zip(self._lacking, boxes, strict=False):
            canvas.outline(box, theme.line)
            canvas.text(tr(name), box.inflate(-12, 0), LABEL, theme.muted, "centre")
        return rows * (_HEIGHT + GAP)

    def _change(self, setting: str, value: object) -> None:
        self._preferences.change(**{setting: value})
