"""Choosing a deal: by its number, in order, or by difficulty."""

from collections.abc import Mapping
from functools import partial

from pygame import FRect

from freecell.coach.deal_analysis import quick_rating
from freecell.coach.worker import Job, Priority
from freecell.history.store import Store
from freecell.languages.wording import phrase, tr
from freecell.play.difficulty import describe_rating
from freecell.play.game import Game
from freecell.rules import MAX_DEAL
from freecell.rules.deals import foreign_deal_refusal, parse_deal_number
from freecell.stats.deal_record import record_on_deal
from freecell.ui.screens.requests import PlayGame, Request
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.settings import DealOrder
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.screen import Screen
from freecell.ui.toolkit.theme import BODY, CAPTION, CONTROL_HEIGHT, LABEL
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.choices import Choice, segmented, switch
from freecell.ui.toolkit.widgets.panels import cut_top
from freecell.ui.toolkit.widgets.text_field import TextField

_DIFFICULTIES = {
    "any": phrase("Any"),
    "level": phrase("At my level"),
    "easy": phrase("Easy"),
    "medium": phrase("Medium"),
    "hard": phrase("Hard"),
    "expert": phrase("Expert"),
}
_DIFFICULTY_NOTES = {
    "any": phrase("Any deal that can be won."),
    "level": phrase("You should win about 7 in 10, once your skill is known."),
    "easy": phrase("Rated 1 to 3 of 10: most sensible play wins."),
    "medium": phrase("Rated 4 or 5 of 10: it takes some care."),
    "hard": phrase("Rated 6 or 7 of 10: it takes a plan."),
    "expert": phrase("Rated 8 to 10 of 10: few lines win."),
}
_ORDERS = {
    DealOrder.RANDOM.value: phrase("Random"),
    DealOrder.NEXT.value: phrase("Next deal"),
    DealOrder.UNWON.value: phrase("First not won"),
}
_ORDER_NOTES = {
    DealOrder.RANDOM.value: phrase("A deal that you have not played."),
    DealOrder.NEXT.value: phrase("The deal after the last that you played."),
    DealOrder.UNWON.value: phrase("The lowest deal that you have yet to win."),
}


class DealDialog(Dialog):
    """It has one button that deals, which names its deal. A number that was typed always wins."""

    title = phrase("Choose a deal")
    width = 500

    def __init__(self, window: Window, play: Play, store: Store) -> None:
        super().__init__(window.stage)
        self._find_upcoming, self._upcoming = play.dealer.upcoming, play.dealer.upcoming()
        self._preferences, self._commands, self._go = window.preferences, window.commands, window.go
        self._store, self._worker, self._on_table = store, play.worker, play.session.game
        hint = tr("1 to {last}", last=window.preferences.now.last_deal)
        self._field = TextField(
            "number", tr("Deal number"), str(self._on_table.number or ""), hint=hint
        )
        self._is_typed = False
        self._noted_for = self._note = ""
        self._rating_job: Job[float | None] | None = None
        self._rating = ""

    @property
    def _number(self) -> int | None:
        try:
            return parse_deal_number(self._field.text)
        except ValueError:
            return None

    def update(self, elapsed: float) -> None:
        text, number = self._field.text, self._number
        self._is_typed |= not self._field.is_selected
        if text != self._noted_for:
            fault = tr("A deal is a whole number from 1 to {last}.", last=MAX_DEAL) if text else ""
            fault = foreign_deal_refusal(text.strip().removeprefix("#")) or fault
            self._note, self._noted_for = self._record_on(number) if number else fault, text
            self.feedback.say(self._note, interrupt=False)
            self._rate(number)
        if self._rating_job and self._rating_job.is_done:
            rating, self._rating_job = self._rating_job.result, None
            self._rating = describe_rating(rating) if rating else ""
            self.feedback.say(self._rating, interrupt=False)
            self.feedback.redraw()

    def closed(self) -> None:
        self._rate(None)

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        theme, settings = canvas.theme, self._preferences.now
        heading, rest = cut_top(rect, 22, 4)
        canvas.text(tr("By number"), heading, LABEL)
        canvas.text(self._rating, heading, BODY, theme.accent, "right")
        row, rest = cut_top(rest, CONTROL_HEIGHT + 4, 4)
        self._field.draw(canvas, row)
        row, rest = cut_top(rest, 2 * CAPTION.line_height, 2)
        canvas.paragraph(self._note, row, CAPTION, theme.muted if self._number else theme.bad)
        heading, rest = cut_top(rest, 22, 4)
        canvas.text(tr("With no number, and for every new game"), heading, LABEL)
        row, rest = cut_top(rest, CONTROL_HEIGHT, 6)
        segmented(canvas, row, self._choice("deal_order", tr("Order"), _ORDERS))
        note = _ORDER_NOTES[settings.deal_order]
        if settings.deal_order == DealOrder.RANDOM:
            row, rest = cut_top(rest, CONTROL_HEIGHT, 2)
            segmented(canvas, row, self._choice("difficulty", tr("Difficulty"), _DIFFICULTIES))
            note = _DIFFICULTY_NOTES[settings.difficulty]
        row, rest = cut_top(rest, 20, 10)
        canvas.text(tr(note), row, CAPTION, theme.muted)
        row = cut_top(rest, 40)[0]
        words = FRect(row.x, row.y, row.w - 50, 20)
        canvas.text(tr("Strict"), words, LABEL)
        note = tr("No undo, restart or coach, and no setting aside.")
        canvas.text(note, words.move(0, 20), CAPTION, theme.muted)
        switch(canvas, row, "strict", tr("Strict"), settings.strict, partial(self._set, "strict"))
        return row.bottom - rect.y

    def buttons(self) -> list[Button]:
        has_text = bool(self._field.text.strip())
        number = self._number if has_text else self._upcoming
        label = tr("Play #{deal:d}", deal=number) if number else tr("Play a random deal")
        play = Button("play", label, self._commands["new"].run, "primary", shortcut="Enter")
        if has_text and number:
            play = play._replace(action=partial(self._play, number))
        elif has_text:
            play = play._replace(label=tr("Play"), action=None)
        return [self._commands["map"].button(icon="map"), play]

    def _play(self, number: int) -> None:
        self._go(PlayGame(Game.from_deal(number, self._preferences.now.rules)))

    def _record_on(self, number: int) -> str:
        rules, game = self._preferences.now.rules, self._on_table
        is_here = (game.number, game.rules.key) == (number, rules.key) and not game.result
        return record_on_deal(self._store, number, rules, is_on_table=is_here)

    def _rate(self, number: int | None) -> None:
        if self._rating_job:
            self._worker.cancel(self._rating_job)
        self._rating, self._rating_job = "", None
        if number:
            work = quick_rating(number, self._preferences.now.rules)
            self._rating_job = self._worker.submit(work, Priority.REVIEW)

    def _choice(self, setting: str, label: str, names: Mapping[str, str]) -> Choice[str]:
        options = {key: tr(name) for key, name in names.items()}
        chosen = self._preferences.now.value(setting)
        return Choice(setting, label, options, chosen, partial(self._set, setting))

    def _set(self, setting: str, value: object) -> None:
        self._preferences.change(**{setting: value})
        self._upcoming = self._find_upcoming()
        if setting != "strict" and not self._is_typed:
            self._field.text = ""


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    return DealDialog(window, play, records.store)
