"""Typing in the deals that were won or lost before this program."""

from functools import partial

from pygame import FRect

from freecell.history import queries
from freecell.history.kinds import PAST_DEALS
from freecell.history.records import PastDeals
from freecell.history.store import Store
from freecell.languages.wording import phrase, tr, trn
from freecell.play.game import Result
from freecell.rules import Rules
from freecell.stats.progress import read_ranges
from freecell.ui.screens.requests import EditPastDeals
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.theme import BODY, CAPTION, CONTROL_HEIGHT, GAP
from freecell.ui.toolkit.widgets.buttons import Button, button, button_width
from freecell.ui.toolkit.widgets.choices import Choice, choice_width, segmented
from freecell.ui.toolkit.widgets.panels import cut_left
from freecell.ui.toolkit.widgets.text_field import TextField

_ABOUT = phrase(
    "Deals that you played elsewhere fill the map. They have no dates, "
    "so they change no win rate or streak."
)
_LONGEST_TEXT = 990
_ONE = {Result.WON: phrase("#{first:d} won"), Result.LOST: phrase("#{first:d} lost")}
_MANY = {
    Result.WON: phrase("#{first:d} to #{last:d} won"),
    Result.LOST: phrase("#{first:d} to #{last:d} lost"),
}


def _name(past: PastDeals) -> str:
    words = _ONE if past.first == past.last else _MANY
    return tr(words.get(past.result, words[Result.LOST]), first=past.first, last=past.last)


class PastDealsDialog(Dialog):
    title = phrase("Past progress")
    width = 500.0

    def __init__(self, stage: Stage, store: Store, rules: Rules) -> None:
        super().__init__(stage)
        self._store, self._rules, self._result = store, rules, Result.WON
        hint = tr("Such as 1-1200, 1305")
        self._field = TextField("deals", tr("Deals"), hint=hint, longest=_LONGEST_TEXT + 1)
        self._outcome, self._is_fault = "", False
        self._load()

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        theme = canvas.theme
        y = rect.y + canvas.paragraph(tr(_ABOUT), rect, colour=theme.muted) + 12
        names = {Result.WON: tr("Won"), Result.LOST: tr("Lost")}
        add, width = (
            Button("add", tr("Add"), self._add, shortcut="Enter"),
            choice_width(canvas, names),
        )
        room = rect.w - width - button_width(canvas, add) - 2 * GAP
        field, rest = cut_left(FRect(rect.x, y, rect.w, CONTROL_HEIGHT), room, GAP)
        choice, place = cut_left(rest, width, GAP)
        self._field.draw(canvas, field, BODY)
        segmented(canvas, choice, Choice("result", tr("Result"), names, self._result, self._choose))
        button(canvas, place, add)
        ink = theme.bad if self._is_fault else theme.good
        y = field.bottom + 6
        y += canvas.paragraph(self._outcome, FRect(rect.x, y, rect.w, 0), CAPTION, ink) + 6
        for past in self._typed:
            row = FRect(rect.x, y, rect.w, CONTROL_HEIGHT + 4)
            canvas.rule(row.x, row.right, y, theme.raised)
            canvas.text(_name(past), row)
            label = tr("Remove {deals}", deals=_name(past))
            remove = Button(past.id, label, partial(self._remove, past), "quiet", "bin", "", True)
            button(canvas, FRect(row.right - 36, y + 2, 36, CONTROL_HEIGHT), remove)
            y = row.bottom
        return y - rect.y

    def buttons(self) -> list[Button]:
        return [Button("done", tr("Done"), self._finish, "primary")]

    def confirm(self) -> None:
        if self._field.text.strip():
            self._add()
        else:
            self.close()

    def _load(self) -> None:
        self._typed = queries.typed_deals(self._store, self._rules)

    def _choose(self, result: Result) -> None:
        self._result = result

    def _finish(self) -> None:
        """What has been typed is not thrown away."""
        if self._field.text.strip():
            self._add()
        if not self._field.text.strip():
            self.close()

    def _add(self) -> None:
        try:
            if len(self._field.text) > _LONGEST_TEXT:
                raise ValueError(
                    tr("That is too much at once. Add it in parts, or import a sheet.")
                )
            ranges = read_ranges(self._field.text)
        except ValueError as error:
            self._report(str(error), is_fault=True)
            return
        new = [PastDeals.typed(deals, self._result, self._rules.key) for deals in ranges]
        self._store.put(PAST_DEALS, new)
        self._field.text = ""
        self._report(trn("Added {count} deal.", "Added {count} deals.", sum(map(len, ranges))))

    def _remove(self, past: PastDeals) -> None:
        self._store.remove(PAST_DEALS, [past.id])
        self._report(tr("Removed {deals}.", deals=_name(past)))

    def _report(self, outcome: str, *, is_fault: bool = False) -> None:
        self._outcome, self._is_fault = outcome, is_fault
        self.feedback.say(outcome)
        self._load()


def build(request: EditPastDeals, window: Window, play: Play, records: Records) -> Screen:
    return PastDealsDialog(window.stage, records.store, request.rules)
