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
_CAVEAT = phrase(
    "The translations were made by a language model, and no native speaker has checked them. "
    "To correct one, edit its .po file in the game’s “languages” folder."
)


class LanguageDialog(Dialog):
    title = phrase("Language")
    width = 540

    def __init__(self, stage: Stage, preferences: Preferences, language: Language) -> None:
        super().__init__(stage)
        self._preferences, self._language = preferences, language
        self._offered = {code: name for code, name in LANGUAGES.items() if code in SHOWABLE}

    @property
    def introduction(self) -> str:
        return f"{tr(self.title)}. {tr(_CAVEAT)}"

    def place(self, canvas: Canvas, panel: FRect) -> None:
        """Its height changes with the language, and the choices must stay under the pointer."""
        panel.midtop = canvas.rect.centerx, max(GAP, canvas.rect.centery - _TALLEST / 2)

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        settings, theme = self._preferences.now, canvas.theme
        y = rect.y + self._draw_choices(canvas, rect) + GAP
        y += canvas.paragraph(tr(_CAVEAT), FRect(rect.x, y, rect.w, 0), CAPTION, theme.muted)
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

    def _draw_choices(self, canvas: Canvas, rect: FRect) -> float:
        theme, setting = canvas.theme, self._preferences.now.language
        names = {SYSTEM: tr("As the system"), **self._offered}
        chosen = setting if setting in names else SYSTEM
        choice = Choice(
            "language", tr(self.title), names, chosen, partial(self._change, "language")
        )
        width, rows = (rect.w + GAP) / _ACROSS, -(-len(names) // _ACROSS)
        is_focused = option_group(
            canvas, FRect(rect.x, rect.y, rect.w, rows * (_HEIGHT + GAP)), choice
        )
        for number, (code, name) in enumerate(names.items()):
            row, column = divmod(number, _ACROSS)
            box = FRect(
                rect.x + column * width, rect.y + row * (_HEIGHT + GAP), width - GAP, _HEIGHT
            )
            face = mix(theme.raised, theme.text, 0.08 * option(canvas, box, choice, code))
            canvas.box(box, theme.accent if code == chosen else face)
            ink = theme.on_accent if code == chosen else theme.text
            canvas.text(name, box.inflate(-12, 0), LABEL, ink, "centre")
            if is_focused and code == chosen:
                focus_ring(canvas, box)
        return rows * (_HEIGHT + GAP)

    def _change(self, setting: str, value: object) -> None:
        self._preferences.change(**{setting: value})
