"""Typing in a record from any other game."""

from pygame import FRect

from freecell.exchange import cells
from freecell.history import edits, queries
from freecell.history.records import MOST_GAMES, Totals
from freecell.history.store import Store
from freecell.languages.wording import phrase, tr
from freecell.rules import Rules
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import BODY, CONTROL_HEIGHT, GAP
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.panels import cut_left
from freecell.ui.toolkit.widgets.text_field import TextField

_ABOUT = phrase(
    "They count in your lifetime figures. They have no dates, so the charts leave them out."
)


class TotalsDialog(Dialog):
    def __init__(self, stage: Stage, store: Store, totals_id: str | None, rules: Rules) -> None:
        super().__init__(stage)
        known = queries.totals(store)
        old = next((totals for totals in known if totals.id == totals_id), None)
        self.title = tr("Totals of {source}", source=old.source) if old else tr("Add old totals")
        if not (old or rules.is_standard):
            self.title = tr("Add totals: {rules}", rules=rules)
        self._old, self._known, self._store, self._fault = old, known, store, ""
        self._rules = rules
        self._name = TextField("name", tr("Name"), tr("Another game"), longest=40)
        self._played = TextField("played", tr("Games played"), str(old.played) if old else "")
        self._won = TextField("won", tr("Games won"), str(old.won) if old else "")
        streak = str(old.best_streak or "") if old else ""
        self._streak = TextField("streak", tr("Best streak"), streak, hint=tr("Optional"))
        current = str(old.current_streak or "") if old else ""
        hint = tr("Optional: your games here carry it on")
        self._current = TextField("current", tr("Current streak"), current, hint=hint)
        self._numbers = self._played, self._won, self._streak, self._current

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        y = rect.y + canvas.paragraph(tr(_ABOUT), rect, colour=canvas.theme.muted) + 2 * GAP
        for field in [*[self._name] * (not self._old), *self._numbers]:
            label, place = cut_left(FRect(rect.x, y, rect.width, CONTROL_HEIGHT), 130)
            canvas.text(field.label, label)
            field.draw(canvas, place, BODY)
            y += CONTROL_HEIGHT + GAP
        y += canvas.paragraph(self._fault, rect.move(0, y - rect.y), colour=canvas.theme.bad)
        return y - rect.y

    def buttons(self) -> list[Button]:
        buttons = [self.cancel_button(), Button("save", tr("Save"), self._save, "primary")]
        if old := self._old:
            remove = self.closing(lambda: self._keep(old._replace(played=0, won=0)))
            buttons.insert(0, Button("remove", tr("Remove"), remove, "danger"))
        return buttons

    def _save(self) -> None:
        try:
            totals = self._read()
        except ValueError as error:
            self._fault = str(error)
            self.feedback.say(self._fault)
        else:
            self.close()
            self._keep(totals)

    def _read(self) -> Totals:
        played, won, streak, current = (
            cells.whole(field.text.strip(), field.label, MOST_GAMES) for field in self._numbers
        )
        if not played or won is None:
            raise ValueError(tr("Type how many games you played, and how many you won."))
        name = self._name.text.strip()
        taken = [each.source.lower() for each in self._known if each.rules_key == self._rules.key]
        if not self._old and name.lower() in taken:
            raise ValueError(tr("There are totals named “{name}” already.", name=name))
        base = self._old or Totals(name, 0, 0, rules_key=self._rules.key)
        new = base._replace(played=played, won=won, best_streak=streak, current_streak=current)
        return new.checked()

    def _keep(self, totals: Totals) -> None:
        edits.set_totals(self._store, totals)
        self.feedback.say(tr("Totals saved.") if totals.played else tr("Totals removed."))
