"""Choosing a deal: by number, in order, by difficulty, or today's."""

from collections.abc import Mapping
from datetime import date
from functools import partial

from pygame import FRect

from freecell.coach.deal_analysis import quick_rating
from freecell.coach.worker import Job, Priority
from freecell.history import queries
from freecell.history.store import Store
from freecell.languages.wording import phrase, tr, trn
from freecell.play.daily import daily_deal
from freecell.play.difficulty import describe_rating
from freecell.play.game import Game
from freecell.rules import MAX_DEAL
from freecell.rules.deals import foreign_deal_refusal, parse_deal_number
from freecell.stats.deal_record import record_on_deal
from freecell.stats.summary import summary_of
from freecell.ui.screens.difficulties import (
    DIFFICULTIES,
    DIFFICULTY_NOTES,
    ORDER_NOTES,
    ORDERS,
    STRICT_NOTE,
)
from freecell.ui.screens.requests import (
    PlayGame,
    Request,
)
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.screen import Screen
from freecell.ui.toolkit.theme import BODY, CAPTION, CONTROL_HEIGHT, GAP, LABEL, PAD, TAG
from freecell.ui.toolkit.widgets.buttons import Button, button
from freecell.ui.toolkit.widgets.choices import Choice, segmented, switch
from freecell.ui.toolkit.widgets.panels import cut_left
from freecell.ui.toolkit.widgets.text_field import TextField

_BUTTON_WIDTH = 84


def _describe_daily(store: Store) -> str:
    state = (
        tr("Won today.")
        if date.today() in queries.daily_wins(store)
        else tr("The same for everyone.")
    )
    if streak := summary_of(store).daily_streak:
        state += " " + trn("Your streak is {count} day.", "Your streak is {count} days.", streak)
    return state


class DealDialog(Dialog):
    title = phrase("Choose a deal")
    width = 480

    def __init__(self, window: Window, play: Play, store: Store) -> None:
        super().__init__(window.stage)
        self._find_upcoming, self._upcoming = play.dealer.upcoming, play.dealer.upcoming()
        self._preferences, self._commands, self._go = window.preferences, window.commands, window.go
        self._store, self._worker, current = store, play.worker, play.session.game.number
        hint = tr("1 to {last}", last=MAX_DEAL)
        self._field = TextField("number", tr("Deal number"), str(current or ""), hint=hint)
        self._noted_for = self._note = ""
        self._rating_job: Job[float | None] | None = None
        self._rating = ""
        self._daily_note = _describe_daily(store)

    @property
    def _number(self) -> int | None:
        try:
            return parse_deal_number(self._field.text)
        except ValueError:
            return None

    def update(self, elapsed: float) -> None:
        text, number = self._field.text, self._number
        if text != self._noted_for:
            fault = tr("A deal is a whole number from 1 to {last}.", last=MAX_DEAL) if text else ""
            fault = foreign_deal_refusal(text.strip().removeprefix("#")) or fault
            rules = self._preferences.now.rules
            self._note = record_on_deal(self._store, number, rules) if number else fault
            self._noted_for = text
            self.feedback.say(self._note, interrupt=False)
            self._rate(number)
        if self._rating_job and self._rating_job.is_done:
            rating, self._rating_job = self._rating_job.result, None
            self._rating = describe_rating(rating) if rating else ""
            self.feedback.say(self._rating, interrupt=False)
            self.feedback.redraw()

    def closed(self) -> None:
        self._rate(None)

    def _rate(self, number: int | None) -> None:
        if self._rating_job:
            self._worker.cancel(self._rating_job)
        self._rating, self._rating_job = "", None
        if number:
            work = quick_rating(number, self._preferences.now.rules)
            self._rating_job = self._worker.submit(work, Priority.REVIEW)

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        theme, settings = canvas.theme, self._preferences.now
        number, note = self._number, self._note
        left = rect.copy()
        left.width -= _BUTTON_WIDTH + GAP

        def section(y: float, heading: str) -> FRect:
            canvas.text(heading, FRect(rect.x, y, rect.w, 22), LABEL)
            return FRect(left.x, y + 26, left.w, CONTROL_HEIGHT + 4)

        play = Button(
            "play", tr("Play"), self._play_number if number else None, "primary", shortcut="Enter"
        )
        row = section(rect.y, tr("By number"))
        canvas.text(self._rating, FRect(row.x, rect.y, row.w, 22), BODY, theme.accent, "right")
        field, _ = cut_left(row, row.w - row.h - GAP)
        self._field.draw(canvas, field)
        button(canvas, FRect(row.right + GAP, row.y, _BUTTON_WIDTH, row.h), play)
        the_map = self._commands["map"].button(icon="map", icon_only=True)
        button(canvas, FRect(field.right + GAP, row.y, row.h, row.h), the_map)
        ink = theme.muted if number else theme.bad
        canvas.paragraph(note, FRect(rect.x, row.bottom + 6, rect.w, 0), CAPTION, ink)
        y = row.bottom + 2 * CAPTION.line_height + 12
        new = self._commands["new"].button(label=tr("Deal##the cards"))
        row = section(y - 8, tr("New game"))
        segmented(canvas, row, self._choice("deal_order", tr("Order"), ORDERS))
        button(canvas, FRect(row.right + GAP, row.y, _BUTTON_WIDTH, row.h), new)
        row = FRect(left.x, row.bottom + 6, left.w, CONTROL_HEIGHT - 4)
        if self._upcoming:
            canvas.text(tr(ORDER_NOTES[settings.deal_order]), row, CAPTION, theme.muted)
            name = tr("#{deal:d}", deal=self._upcoming)
            canvas.text(
                name,
                FRect(row.right + GAP, row.y, _BUTTON_WIDTH, row.h),
                TAG,
                theme.accent,
                "centre",
            )
        else:
            row.width = rect.width
            segmented(canvas, row, self._choice("difficulty", tr("Difficulty"), DIFFICULTIES))
            row = FRect(rect.x, row.bottom + 2, rect.w, 20)
            canvas.text(tr(DIFFICULTY_NOTES[settings.difficulty]), row, CAPTION, theme.muted)
        row = FRect(rect.x, row.bottom + 6, rect.w, CONTROL_HEIGHT)
        used = canvas.text(tr("Strict"), row, LABEL) + GAP
        canvas.text(
            tr(STRICT_NOTE),
            FRect(row.x + used, row.y + 1, row.w - used - 50, row.h),
            CAPTION,
            theme.muted,
        )
        switch(canvas, row, "strict", tr("Strict"), settings.strict, partial(self._set, "strict"))
        canvas.rule(rect.x, rect.right, row.bottom + 6)
        row = FRect(left.x, row.bottom + PAD, left.w, CONTROL_HEIGHT + 4)
        place, words = cut_left(row, row.h, GAP)
        button(canvas, place, self._commands["calendar"].button(icon="calendar", icon_only=True))
        heading = tr("Daily deal  #{deal:d}", deal=daily_deal(date.today()))
        canvas.text(heading, words.move(0, -10), LABEL)
        canvas.text(self._daily_note, words.move(0, 10), CAPTION, theme.muted)
        daily = self._commands["daily"].button(label=tr("Today’s"))
        button(canvas, FRect(row.right + GAP, row.y, _BUTTON_WIDTH, row.h), daily)
        return row.bottom - rect.y

    def confirm(self) -> None:
        if self.form.focus in ("deal_order", "difficulty"):
            self._commands["new"].run()
        else:
            self._play_number()

    def _play_number(self) -> None:
        if number := self._number:
            self._go(PlayGame(Game.from_deal(number, self._preferences.now.rules)))

    def _choice(self, setting: str, label: str, names: Mapping[str, str]) -> Choice[str]:
        options = {key: tr(name) for key, name in names.items()}
        chosen = self._preferences.now.value(setting)
        return Choice(setting, label, options, chosen, partial(self._set, setting))

    def _set(self, setting: str, value: object) -> None:
        self._preferences.change(**{setting: value})
        self._upcoming = self._find_upcoming()


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    return DealDialog(window, play, records.store)
