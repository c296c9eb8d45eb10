"""Choosing which game of the family to play."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import FRect

from freecell.coach.worker import Worker
from freecell.languages.wording import local_digits, phrase, tr
from freecell.rules import Rules
from freecell.rules.variant import GAMES
from freecell.ui.screens.variants.custom import CustomGameDialog, game_picture
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.form import Action, Control
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import CAPTION, GAP, LABEL, TAG, mix
from freecell.ui.toolkit.widgets.buttons import focus_ring

# For each named game: its sentence, and the published share that `scripts/bench_family.py` checks.
_NOTES = {
    "freecell": (phrase("The classic: build down in alternate colours."), "99.999"),
    "bakers-game": (phrase("FreeCell’s stricter parent: build down in one suit."), "75"),
    "eight-off": (phrase("Eight cells, built by suit, and only kings fill a column."), "99.9"),
    "seahaven": (phrase("Ten short columns, built by suit, and only kings fill one."), "89"),
    "forecell": (phrase("The cells start full, and only kings fill a column."), "86"),
}
_CUSTOM_SAMPLE = Rules(columns=6)
_ROW, _ROW_GAP, _PICTURE_WIDTH = 59, 5, 86


class _GameRow(NamedTuple):
    key: str
    rules: Rules
    title: str
    sentence: str
    share: str
    action: Action


def _name_of(rules: Rules) -> str:
    return rules.game.name if rules.game and rules.game.rules.key == rules.key else "custom"


class GamePicker(Dialog):
    title = phrase("Variants and rules")
    width = 560

    def __init__(
        self, stage: Stage, current: Rules, worker: Worker, play: Callable[[Rules], object]
    ) -> None:
        super().__init__(stage)
        self._current, self._worker, self._play = current, worker, play
        self._chosen = self.form.focus = _name_of(current)

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        entries = self._entries()
        for number, entry in enumerate(entries):
            row = FRect(rect.x, rect.y + number * (_ROW + _ROW_GAP), rect.w, _ROW)
            self._draw_entry(canvas, row, entry)
        return len(entries) * (_ROW + _ROW_GAP) - _ROW_GAP

    def _entries(self) -> list[_GameRow]:
        entries = []
        for name, title, rules in GAMES.values():
            sentence, percent = _NOTES[name]
            share = tr("{percent}% of deals can be won", percent=local_digits(percent))
            play = partial(self._choose, replace(rules, group_moves=self._current.group_moves))
            entries.append(_GameRow(name, rules, tr(title), tr(sentence), share, play))
        sample, sentence = _CUSTOM_SAMPLE, tr("Set the columns, the cells and the rules yourself.")
        if self._chosen == "custom":
            sample, sentence = self._current, tr("Now: {rules}.", rules=self._current)
        return [
            *entries,
            _GameRow("custom", sample, tr("Your own rules…"), sentence, "", self._customise),
        ]

    def _draw_entry(self, canvas: Canvas, row: FRect, entry: _GameRow) -> None:
        theme, is_chosen = canvas.theme, entry.key == self._chosen
        title = tr("{game}, your present variant", game=entry.title) if is_chosen else entry.title
        said = spoken.listed(spoken.button(title), entry.share, entry.sentence)
        look = canvas.form.add(Control(key=entry.key, rect=row, spoken=said, activate=entry.action))
        canvas.box(row, mix(theme.raised, theme.text, 0.08 * look.hovered), 10)
        canvas.outline(row, theme.accent if is_chosen else theme.line, 10, 1 + is_chosen)
        if look.focused:
            focus_ring(canvas, row, 10)
        place = FRect(row.x + 5, row.y + 5, _PICTURE_WIDTH, row.h - 10)
        size = canvas.px(place.w), canvas.px(place.h)
        canvas.image(game_picture(entry.rules, size, canvas.px(6), theme), place.center)
        line = FRect(place.right + 12, row.y + GAP, row.right - place.right - 24, 22)
        canvas.text(entry.title, line, LABEL, theme.accent if is_chosen else theme.text)
        canvas.text(entry.share, line, TAG, theme.muted, "right")
        canvas.text(entry.sentence, line.move(0, 21), CAPTION, theme.muted)

    def _customise(self) -> None:
        self.stage.push(CustomGameDialog(self.stage, self._current, self._worker, self._choose))

    def _choose(self, rules: Rules) -> None:
        self.close()
        self._play(rules)
