"""The daily deals of a month: which were won, and which can still be played."""

from datetime import date, timedelta
from functools import partial
from math import ceil

import pygame
from pygame import Event, FRect

from freecell.history.store import Store
from freecell.languages.formats import duration, long_date
from freecell.languages.wording import phrase, tr, trn
from freecell.play.daily import daily_deal, daily_game
from freecell.play.game import Result
from freecell.rules import Rules
from freecell.stats.days import daily_results, result_line
from freecell.stats.series import Period
from freecell.stats.summary import summary_of
from freecell.ui.screens.copying import copy_text
from freecell.ui.screens.requests import Go, PlayGame, Request
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.theme import BODY, CAPTION, HEADING, LABEL, TAG, mix
from freecell.ui.toolkit.widgets.buttons import Button, button_row

_WEEKDAYS = phrase("Mon Tue Wed Thu Fri Sat Sun")
_WEEKS, _EARLIEST = 6, date(1990, 1, 1)
_STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_UP: -7, pygame.K_DOWN: 7}
_MONTH_STEPS = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}


class CalendarDialog(Dialog):
    title = phrase("Daily deal")
    width = 470.0

    def __init__(self, stage: Stage, store: Store, rules: Rules, go: Go) -> None:
        super().__init__(stage)
        self._store, self._rules, self._go = store, rules, go
        self._today, self._summary = date.today(), summary_of(store)
        self._select(self._today)
        self.form.focus = "days"

    @property
    def introduction(self) -> str:
        return f"{tr(self.title)}. {self._streak()}."

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        theme, month = canvas.theme, Period.MONTH.label(self._month)
        header = FRect(rect.x, rect.y, rect.w, 34)
        canvas.text(month, header.move(76, 0), HEADING)
        used = canvas.text(self._streak(), header, TAG, theme.accent, "right")
        canvas.icon("flame", (header.right - used - 13, header.centery), theme.accent, 18)
        wide, high = rect.w / 7, max(36, min(52, (canvas.rect.h - 262) / _WEEKS))
        for column, name in enumerate(tr(_WEEKDAYS).split()):
            place = FRect(rect.x + column * wide, header.bottom + 2, wide, 20)
            canvas.text(tr(name), place, CAPTION, theme.muted, "centre")
        grid = FRect(rect.x, header.bottom + 24, rect.w, high * _WEEKS)
        words = f"{long_date(self.day)}. {self._state()}"
        look = canvas.form.add(Control(key="days", rect=grid, spoken=words, on_key=self._on_key))
        high = grid.h / ceil((self._days[0].weekday() + len(self._days)) / 7)
        for day in self._days:
            row, column = divmod(self._days[0].weekday() + day.day - 1, 7)
            cell = FRect(grid.x + column * wide, grid.y + row * high, wide, high)
            self._draw_day(canvas, cell, day, is_focused=look.focused)
        back = partial(self._turn, -1) if self._days[0] > _EARLIEST else None
        on = partial(self._turn, 1) if self._days[-1] < self._today else None
        turns = [
            Button("earlier", tr("Month before"), back, "quiet", "left", "Page Up", True),
            Button("later", tr("Month after"), on, "quiet", "right", "Page Down", True),
        ]
        button_row(canvas, header.x - 4, header.centery, turns, 0)
        line = FRect(rect.x, grid.bottom + 2, rect.w, 21)
        name = tr("{date}, deal #{deal:d}", date=long_date(self.day), deal=daily_deal(self.day))
        canvas.text(name, line, LABEL)
        canvas.text(self._copied or self._state(), line.move(0, 21), BODY, theme.muted)
        return line.bottom + 19 - rect.y

    def buttons(self) -> list[Button]:
        record = self._results.get(self.day)
        label = tr("Play again") if record else tr("Play")
        return [
            Button("copy", tr("Copy result"), self._copy if record else None, icon="copy"),
            Button("play", label, self._play, "primary", shortcut="Enter"),
        ]

    def _select(self, day: date) -> None:
        self.day, self._copied = max(_EARLIEST, min(day, self._today)), ""
        self._month = Period.MONTH.index_of(self.day.toordinal())
        first, after = (Period.MONTH.start(self._month + step) for step in (0, 1))
        self._days = [first + timedelta(days=n) for n in range((after - first).days)]
        self._results = daily_results(self._store, first, self._days[-1])

    def _turn(self, step: int) -> None:
        self._select(Period.MONTH.start(self._month + step).replace(day=min(self.day.day, 28)))

    def _is_won(self, day: date, *, late: bool) -> bool:
        record = self._results.get(day)
        return record is not None and record.result is Result.WON and record.late == late

    def _streak(self) -> str:
        days, best = self._summary.daily_streak, self._summary.best_daily_streak
        return trn("{count} day, best {best}", "{count} days, best {best}", days, best=best)

    def _state(self) -> str:
        record = self._results.get(self.day)
        if record and record.result is Result.WON:
            words = phrase("Won late, in {time}.") if record.late else phrase("Won in {time}.")
            return tr(words, time=duration(record.seconds))
        if self.day == self._today:
            return tr("Lost, but there is still time today.") if record else tr("Today’s is open.")
        if record:
            return tr("Lost. You can try again, but it will not mend the streak.")
        return tr("Missed. You can play it, but it will not mend the streak.")

    def _draw_day(self, canvas: Canvas, cell: FRect, day: date, *, is_focused: bool) -> None:
        theme, box = canvas.theme, cell.inflate(-6, -6)
        if day > self._today:
            canvas.text(str(day.day), box, BODY, mix(theme.muted, theme.panel, 0.5), "centre")
            return
        control = Control(key=f"days.{day.day}", rect=cell, activate=partial(self._click, day))
        face, ink, icon = theme.raised, theme.text, ""
        if self._is_won(day, late=False):
            face, ink, icon = theme.accent, theme.on_accent, "check"
            if day.weekday() and self._is_won(day - timedelta(days=1), late=False):
                canvas.fill(FRect(box.x - 6, box.centery - 3, 6, 6), face)
        elif self._is_won(day, late=True):
            ink, icon = theme.good, "check"
        elif day in self._results:
            ink, icon = theme.bad, "cross"
        canvas.box(box, mix(face, theme.text, 0.12 * canvas.form.add(control).hovered))
        if day == self._today and not icon:
            ink = theme.accent
            canvas.dot((box.right - 8, box.y + 8), 3.5, ink)
        canvas.text(str(day.day), box.move(-8 * bool(icon), 0), LABEL, ink, "centre")
        if icon:
            canvas.icon(icon, (box.centerx + 12, box.centery), ink, 14)
        if day == self.day:
            canvas.outline(box.inflate(6, 6), theme.text, 11, 3 if is_focused else 2)

    def _click(self, day: date) -> None:
        self.form.focus = "days"
        self._select(day)

    def _on_key(self, event: Event) -> bool:
        key = event.key if event.type == pygame.KEYDOWN else 0
        if key in _STEPS:
            self._select(self.day + timedelta(days=_STEPS[key]))
        elif key in _MONTH_STEPS:
            self._turn(_MONTH_STEPS[key])
        return key in _STEPS or key in _MONTH_STEPS

    def _play(self) -> None:
        self._go(PlayGame(daily_game(self.day, self._rules)))

    def _copy(self) -> None:
        record = self._results[self.day]
        self._copied = copy_text(result_line(record)) or tr("The result is on the clipboard.")
        self.feedback.say(self._copied)


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    return CalendarDialog(window.stage, records.store, window.preferences.now.rules, window.go)
