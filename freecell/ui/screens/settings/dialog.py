"""The settings. Each change takes effect at once, behind the dialog."""

from functools import partial

from pygame import FRect

from freecell import launcher
from freecell.languages.formats import percent
from freecell.languages.wording import phrase, tr
from freecell.rules import Rules
from freecell.rules.variant import RULE_BOOK, Rule
from freecell.ui.screens.difficulties import (
    DIFFICULTIES,
    DIFFICULTY_NOTES,
    ORDER_NOTES,
    ORDERS,
    STRICT_NOTE,
)
from freecell.ui.screens.requests import Go, Open
from freecell.ui.screens.settings.rows import Row, draw_button_row, draw_row, draw_theme_picker
from freecell.ui.settings import INTERFACE_SIZES, Preferences
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import TabbedDialog
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.message import Message
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import CAPTION
from freecell.ui.toolkit.widgets.buttons import Button

_GROUP_NAMES = {
    "doubling": phrase("Doubling"),
    "additive": phrase("Additive"),
    "single": phrase("Single"),
}
_AUTOPLAY_NAMES = {"safe": phrase("Safe"), "off": phrase("Off"), "eager": phrase("Eager")}
_AUTOPLAY_NOTES = {
    "safe": phrase("Sends home the cards that can no longer be needed."),
    "off": phrase("You send every card home. Safe ones do not count as moves."),
    "eager": phrase("Sends home whatever fits. This can lose a game, such as #1941."),
}
_PACES = {
    "none": phrase("None"),
    "fast": phrase("Fast"),
    "normal": phrase("Normal"),
    "slow": phrase("Slow"),
}


def _rule_row(rule: Rule) -> Row:
    names = {value: _GROUP_NAMES.get(value, str(value)) for value in rule.values}
    return Row(rule.name, rule.label, rule.note, None if isinstance(rule.standard, bool) else names)


def _true_of(rules: Rules, row: Row) -> Row:
    """The notes of two rules speak of standard FreeCell."""
    if row.setting == "cells" and rules.filled_cells:
        return row._replace(note="")
    if row.setting == "group_moves" and rules.kings_only and rules.group_moves != "single":
        return row._replace(note=phrase("1 + free cells, since only kings fill a column."))
    return row


_PAGES = {
    "rules": phrase("Rules"),
    "games": phrase("New games"),
    "play": phrase("Play##a heading"),
    "look": phrase("Look"),
    "motion": phrase("Motion and sound"),
    "desktop": phrase("Desktop"),
}
_ONLY_IN_PICKER = ("columns", "filled_cells", "by_suit")
_ROWS = {
    "rules": tuple(_rule_row(rule) for rule in RULE_BOOK if rule.name not in _ONLY_IN_PICKER),
    "games": (
        Row("deal_order", phrase("Order"), ORDER_NOTES, ORDERS),
        Row("difficulty", phrase("Random deals"), DIFFICULTY_NOTES, DIFFICULTIES),
        Row("strict", phrase("Strict games"), STRICT_NOTE),
        Row(
            "ask_about_risks",
            phrase("Guard against slips"),
            phrase("A strict game asks before a risky move."),
        ),
        Row(
            "keep_light",
            phrase("Keep the winnable light on"),
            phrase("It then makes every game aided."),
        ),
    ),
    "play": (
        Row("autoplay", phrase("Autoplay"), _AUTOPLAY_NOTES, _AUTOPLAY_NAMES),
        Row(
            "single_click",
            phrase("Single-click moves"),
            phrase("One click sends a card to its best place."),
        ),
        Row(
            "mark_needed",
            phrase("Mark the next cards"),
            phrase("The cards that the foundations need next."),
        ),
        Row(
            "mark_targets", phrase("Mark where a card can go"), phrase("While a card is picked up.")
        ),
        Row("show_clock", phrase("Show the clock")),
        Row(
            "show_streak",
            phrase("Show the streak"),
            phrase("And whether this game can add to the unaided one."),
        ),
    ),
    "look": (
        Row("large_print", phrase("Large print"), phrase("Bigger ranks, and one big suit.")),
        Row("four_colour", phrase("Four colours"), phrase("A colour for each suit.")),
        Row(
            "interface_size",
            phrase("Interface size"),
            phrase("As far as the window allows."),
            {n: partial(percent, n / 100) for n in INTERFACE_SIZES},
        ),
    ),
    "motion": (
        Row("animation", phrase("Animation"), options=_PACES),
        Row(
            "card_by_card",
            phrase("Group moves card by card"),
            phrase("Shows how they use the free cells."),
        ),
        Row("sound", phrase("Sound")),
        Row("volume", phrase("Volume")),
        Row(
            "speech",
            phrase("Speech"),
            phrase("Speaks cards and controls through your screen reader."),
        ),
    ),
    "desktop": (Row("full_screen", phrase("Full screen")),),
}


class SettingsDialog(TabbedDialog):
    title = phrase("Settings")
    width = 580
    height = 500
    pages = _PAGES

    def __init__(
        self, stage: Stage, preferences: Preferences, rules_changed: Action, go: Go
    ) -> None:
        super().__init__(stage)
        self._preferences, self._rules_changed, self._go = preferences, rules_changed, go
        self._has_launcher = launcher.is_installed()
        self._rules_before = preferences.now.rules

    def close(self) -> None:
        super().close()
        if self._preferences.now.rules != self._rules_before:
            self._rules_changed()

    def draw(self, canvas: Canvas) -> None:
        self.dims = self.page != "look"  # The table behind is the preview.
        super().draw(canvas)

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        y = rect.y
        if self.page == "look":
            choose = partial(self._change, "theme")
            y += draw_theme_picker(canvas, rect.move(0, 8), self._preferences.now, choose) + 12
        if self.page == "rules":
            spec = Button("game", tr("Choose a game…"), self.closing(partial(self._go, Open.GAME)))
            y = draw_button_row(canvas, rect, tr("Game"), self._preferences.now.rules.title, spec)
        for row in _ROWS[self.page]:
            value = self._preferences.now.value(row.setting)
            change = partial(self._change, row.setting)
            true_row = _true_of(self._preferences.now.rules, row)
            y = draw_row(canvas, FRect(rect.x, y, rect.w, 0), true_row, value, change)
        if self.page == "rules":
            note = tr("New rules apply from the next game. The statistics keep each variant apart.")
            y += 12 + canvas.paragraph(
                note, FRect(rect.x, y + 12, rect.w, 0), CAPTION, canvas.theme.accent
            )
        if self.page == "desktop":
            note = tr("Start FreeCell from your desktop’s menu.")
            label = tr("Remove from menu") if self._has_launcher else tr("Add to menu")
            spec = Button("launcher", label, self._toggle_launcher)
            y = draw_button_row(canvas, FRect(rect.x, y, rect.w, 0), tr("Menu entry"), note, spec)
        return y - rect.y

    def buttons(self) -> list[Button]:
        """The globe shows on every page, so that a player who cannot read them finds it."""
        language = Button(
            "language", tr("Language"), partial(self._go, Open.LANGUAGE), icon="globe"
        )
        return [language, self.done_button()]

    def _change(self, setting: str, value: object) -> None:
        if setting == "speech" and value and (problem := self.feedback.voice.connect()):
            self.stage.push(Message(self.stage, tr("Speech is not available"), problem))
            return
        self._preferences.change(**{setting: value})
        if setting in ("sound", "volume"):
            self.feedback.sounds.play("place")

    def _toggle_launcher(self) -> None:
        try:
            outcome = launcher.remove() if self._has_launcher else launcher.install()
        except launcher.LauncherError as error:
            outcome = str(error)
        self._has_launcher = launcher.is_installed()
        self.stage.push(Message(self.stage, tr("Menu entry"), outcome))
