"""The settings. Each change takes effect at once, behind the dialog."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from pygame import FRect

from freecell import launcher
from freecell.rules.variant import MAX_CELLS
from freecell.ui.canvas import Canvas
from freecell.ui.dialogs.deal import DIFFICULTIES, DIFFICULTY_NOTES
from freecell.ui.dialogs.dialog import TabbedDialog
from freecell.ui.dialogs.message import Message
from freecell.ui.dialogs.theme_picker import draw_theme_picker
from freecell.ui.settings import ANIMATION_PACE, INTERFACE_SIZES
from freecell.ui.theme import CAPTION, CONTROL_HEIGHT, LABEL, PAD, mix
from freecell.ui.widgets.buttons import Button, button
from freecell.ui.widgets.choices import SWITCH_WIDTH, choice_width, segmented, slider, switch

if TYPE_CHECKING:
    from freecell.ui.app import App


class Row(NamedTuple):
    setting: str
    label: str
    note: str | Mapping[Any, str] = ""
    """A mapping gives a note for each value."""
    options: Mapping[Any, str] | None = None


def _named(*values: str) -> dict[str, str]:
    return {value: value.capitalize() for value in values}


_GROUP_NOTES = {
    "doubling": "1 + free cells, doubled for each empty column.",
    "additive": "1 + free cells + empty columns.",
    "single": "One card at a time.",
}
_AUTOPLAY_NOTES = {
    "safe": "Sends home the cards that can no longer be needed.",
    "off": "You send every card home. Safe ones do not count as moves.",
    "eager": "Sends home whatever fits. This can lose a game, such as #1941.",
}
_PAGES = {
    "Rules": (
        Row("cells", "Free cells", "Standard is 4.", {n: str(n) for n in range(MAX_CELLS + 1)}),
        Row("group_moves", "Group moves", _GROUP_NOTES, _named(*_GROUP_NOTES)),
        Row("take_back", "Take-back", "The top card of a foundation may return to play."),
        Row("kings_only", "Kings only", "Only a king may fill an empty column."),
    ),
    "Play": (
        Row("autoplay", "Autoplay", _AUTOPLAY_NOTES, _named(*_AUTOPLAY_NOTES)),
        Row("difficulty", "New games", DIFFICULTY_NOTES, DIFFICULTIES),
        Row("single_click", "Single-click moves", "One click sends a card to its best place."),
        Row("mark_needed", "Mark the next cards", "The cards that the foundations need next."),
        Row("mark_targets", "Mark where a card can go", "While a card is picked up."),
        Row("show_clock", "Show the clock"),
    ),
    "Look": (
        Row("large_print", "Large print", "Bigger ranks, and one big suit."),
        Row("four_colour", "Four colours", "A colour for each suit."),
        Row(
            "interface_size",
            "Interface size",
            "As far as the window allows.",
            {n: f"{n}%" for n in INTERFACE_SIZES},
        ),
    ),
    "Motion and sound": (
        Row("animation", "Animation", options=_named(*ANIMATION_PACE)),
        Row("card_by_card", "Group moves card by card", "Shows how they use the free cells."),
        Row("sound", "Sound"),
        Row("volume", "Volume"),
        Row("speech", "Speech", "Speaks cards and controls through your screen reader."),
    ),
    "Desktop": (Row("full_screen", "Full screen"),),
}
_WIDE_CONTROL = 170


class SettingsDialog(TabbedDialog):
    title = "Settings"
    width = 580
    height = 500
    pages = tuple(_PAGES)

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._has_launcher = launcher.is_installed()
        self._rules_before = app.settings.rules

    def close(self) -> None:
        super().close()
        if self.app.settings.rules != self._rules_before:
            self.app.table.dealer.apply_new_rules()

    def draw(self, canvas: Canvas) -> None:
        self.dims = self.page != "Look"  # The table behind is the preview.
        super().draw(canvas)

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        y = rect.y
        if self.page == "Look":
            choose = partial(self._change, "theme")
            y += draw_theme_picker(canvas, rect.move(0, 8), self.app.settings, choose) + 12
        for row in _PAGES[self.page]:
            y = self._draw_row(canvas, FRect(rect.x, y, rect.w, 0), row)
        if self.page == "Rules":
            note = "New rules apply from the next game. The statistics keep each variant apart."
            y += 12 + canvas.paragraph(
                note, FRect(rect.x, y + 12, rect.w, 0), CAPTION, canvas.theme.accent
            )
        if self.page == "Desktop":
            note = "Start FreeCell from your desktop’s menu."
            line = self._draw_words(
                canvas, FRect(rect.x, y, rect.w, 0), "Menu entry", note, _WIDE_CONTROL
            )
            label = "Remove from menu" if self._has_launcher else "Add to menu"
            spec = Button(label, self._toggle_launcher, key="launcher")
            button(canvas, _control_place(line, _WIDE_CONTROL), spec)
            y = line.bottom
        return y - rect.y

    def buttons(self) -> list[Button]:
        return [Button("Done", self.close, "primary")]

    def _draw_row(self, canvas: Canvas, rect: FRect, row: Row) -> float:
        value, change = getattr(self.app.settings, row.setting), partial(self._change, row.setting)
        note = row.note if isinstance(row.note, str) else row.note[value]
        if row.options:
            width = choice_width(canvas, row.options)
            line = self._draw_words(canvas, rect, row.label, note, width)
            segmented(canvas, _control_place(line, width), row.label, row.options, value, change)
        elif isinstance(value, bool):
            line = self._draw_words(canvas, rect, row.label, note, SWITCH_WIDTH)
            switch(canvas, line, row.label, value, change)
        else:
            line = self._draw_words(canvas, rect, row.label, note, _WIDE_CONTROL)
            slider(canvas, _control_place(line, _WIDE_CONTROL), row.label, value, change)
        return line.bottom

    def _draw_words(
        self, canvas: Canvas, rect: FRect, label: str, note: str, control: float
    ) -> FRect:
        theme, room = canvas.theme, rect.width - control - PAD
        notes = len(canvas.wrap(note, room, CAPTION)) * CAPTION.line_height if note else 0
        line = FRect(rect.x, rect.y, rect.w, max(52, notes + 32))
        top = line.centery - (20 + notes) / 2
        canvas.text(label, FRect(rect.x, top, room, 20), LABEL)
        canvas.paragraph(note, FRect(rect.x, top + 20, room, 0), CAPTION, theme.muted)
        canvas.rule(line.x, line.right, line.bottom, mix(theme.line, theme.panel, 0.55))
        return line

    def _change(self, setting: str, value: object) -> None:
        if setting == "speech" and value and (problem := self.app.speaker.connect()):
            self.app.push(Message(self.app, "Speech is not available", problem))
            return
        self.app.change_settings(**{setting: value})
        if setting in ("sound", "volume"):
            self.app.sounds.play("place")

    def _toggle_launcher(self) -> None:
        try:
            outcome = launcher.remove() if self._has_launcher else launcher.install()
        except launcher.LauncherError as error:
            outcome = str(error)
        self._has_launcher = launcher.is_installed()
        self.app.push(Message(self.app, "Menu entry", outcome))


def _control_place(line: FRect, width: float) -> FRect:
    return FRect(line.right - width, line.centery - CONTROL_HEIGHT / 2, width, CONTROL_HEIGHT)
