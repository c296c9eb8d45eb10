"""The settings. Each change takes effect at once, behind the dialog."""

import io
import os
from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs
import pygame
from pygame import FRect, Surface

from freecell import launcher
from freecell.history.errors import reason
from freecell.languages.formats import percent
from freecell.languages.wording import phrase, tr
from freecell.ui.screens.names import CLASSIC_NOTE
from freecell.ui.screens.requests import ChooseFile, Go, Open
from freecell.ui.screens.settings.rows import Row, draw_button_row, draw_row, draw_theme_picker
from freecell.ui.settings import INTERFACE_SIZES, Preferences, picture_path
from freecell.ui.table.art.own_picture import SUFFIXES, read_picture
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import TabbedDialog
from freecell.ui.toolkit.message import Message
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.widgets.buttons import Button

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


_CLICKS = {"usual": phrase("Usual"), "single": phrase("Single click"), "classic": phrase("Classic")}
_CLICK_NOTES = {
    "usual": phrase("A double-click or a right-click sends a card to its best place."),
    "single": phrase("One click sends a card to its best place."),
    "classic": CLASSIC_NOTE,
}
_DECKS = {"modern": phrase("Modern"), "traditional": phrase("Traditional")}
_PAGES = {
    "look": phrase("Look"),
    "play": phrase("Play##a heading"),
    "desktop": phrase("Sound and desktop"),
}
_ROWS = {
    "look": (
        Row("deck", phrase("Deck"), options=_DECKS),
        Row("large_print", phrase("Large print"), phrase("Bigger ranks, suits and words.")),
        Row("four_colour", phrase("Four colours"), phrase("A colour for each suit.")),
        Row("left_handed", phrase("Left-handed"), phrase("The foundations are on the left.")),
        Row(
            "interface_size",
            phrase("Interface size"),
            phrase("As far as the window allows."),
            {n: partial(percent, n / 100) for n in INTERFACE_SIZES},
        ),
        Row("animation", phrase("Animation"), options=_PACES),
        Row(
            "card_by_card",
            phrase("Group moves card by card"),
            phrase("Shows how they use the free cells."),
        ),
    ),
    "play": (
        Row("clicks", phrase("Style of play"), _CLICK_NOTES, _CLICKS),
        Row("autoplay", phrase("Autoplay"), _AUTOPLAY_NOTES, _AUTOPLAY_NAMES),
        Row(
            "mark_needed",
            phrase("Mark the next cards"),
            phrase("The cards that the foundations need next."),
        ),
        Row(
            "mark_targets", phrase("Mark where a card can go"), phrase("While a card is picked up.")
        ),
        Row(
            "ask_about_risks",
            phrase("Guard against slips"),
            phrase("A strict game asks before a risky move."),
        ),
        Row("show_clock", phrase("Show the clock")),
        Row(
            "show_streak",
            phrase("Show the streak"),
            phrase("And whether this game can add to the unaided one."),
        ),
    ),
    "desktop": (
        Row("volume", phrase("Volume")),
        Row(
            "speech",
            phrase("Speech"),
            phrase("Speaks cards and controls through your screen reader."),
        ),
        Row("full_screen", phrase("Full screen")),
    ),
}


class SettingsDialog(TabbedDialog):
    title = phrase("Settings")
    width = 580
    height = 600
    pages = _PAGES

    def __init__(self, stage: Stage, preferences: Preferences, go: Go) -> None:
        super().__init__(stage)
        self._preferences, self._go = preferences, go
        self._has_launcher = launcher.is_installed()

    def draw(self, canvas: Canvas) -> None:
        self.dims = self.page != "look"  # The table behind is the preview.
        super().draw(canvas)

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        y = rect.y
        if self.page == "look":
            choose = partial(self._change, "theme")
            y += draw_theme_picker(canvas, rect.move(0, 8), self._preferences.now, choose) + 12
            spec = Button("picture", tr("Choose…"), self._choose_picture)
            if self._preferences.now.picture:
                spec = Button(
                    "picture", tr("Remove"), partial(keep_picture, self._preferences, None)
                )
            label, note = tr("Your own picture"), tr("In place of the felt.")
            y = draw_button_row(canvas, FRect(rect.x, y, rect.w, 0), label, note, spec)
        for row in _ROWS[self.page]:
            value, change = self._value(row.setting), partial(self._change, row.setting)
            y = draw_row(canvas, FRect(rect.x, y, rect.w, 0), row, value, change)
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

    def _value(self, setting: str) -> object:
        now = self._preferences.now
        if setting == "clicks":
            return "classic" if now.classic else "single" if now.single_click else "usual"
        return now.volume * now.sound if setting == "volume" else now.value(setting)

    def _choose_picture(self) -> None:
        def use(path: Path) -> None:
            try:
                keep_picture(self._preferences, read_picture(path))
            except (OSError, ValueError) as error:
                cause = reason(error) if isinstance(error, OSError) else str(error)
                self.stage.push(
                    Message(self.stage, tr("Cannot read {file}", file=path.name), cause)
                )

        folder = platformdirs.user_pictures_path()
        start = folder if folder.is_dir() else Path.home()
        self._go(ChooseFile(tr("Your own picture"), use, suffixes=SUFFIXES, start=start))

    def _change(self, setting: str, value: object) -> None:
        if setting == "speech" and value and (problem := self.feedback.voice.connect()):
            self.stage.push(Message(self.stage, tr("Speech is not available"), problem))
            return
        if setting == "clicks":
            self._preferences.change(classic=value == "classic", single_click=value == "single")
        elif setting == "volume":
            self._preferences.change(sound=bool(value), **{"volume": value} if value else {})
            self.feedback.sounds.play("place")
        else:
            self._preferences.change(**{setting: value})

    def _toggle_launcher(self) -> None:
        try:
            outcome = launcher.remove() if self._has_launcher else launcher.install()
        except launcher.LauncherError as error:
            outcome = str(error)
        self._has_launcher = launcher.is_installed()
        self.stage.push(Message(self.stage, tr("Menu entry"), outcome))


def keep_picture(preferences: Preferences, picture: Surface | None) -> None:
    """A copy is kept, so the player's file may move. Raises OSError."""
    old, name = preferences.now.picture, f"{os.urandom(8).hex()}.jpg" if picture else ""
    if picture:
        pygame.image.save(picture, data := io.BytesIO(), name)
        picture_path(name).parent.mkdir(parents=True, exist_ok=True)
        picture_path(name).write_bytes(data.getvalue())
    preferences.change(picture=name)
    if old:
        with suppress(OSError):
            picture_path(old).unlink()
