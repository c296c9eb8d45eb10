"""Which games the pages cover: a period, and a set of rules."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from freecell.rules import STANDARD, Rules
from freecell.stats.listing import rules_played
from freecell.stats.summary import Selection
from freecell.ui.canvas import Canvas
from freecell.ui.dialogs.dialog import Dialog
from freecell.ui.theme import CONTROL_HEIGHT, GAP
from freecell.ui.widgets.buttons import Button, button, button_width
from freecell.ui.widgets.choices import choice_width, segmented
from freecell.ui.widgets.cuts import cut_left

if TYPE_CHECKING:
    from freecell.ui.app import App

_PERIODS = {0: "All time", 365: "Year", 90: "90 days", 30: "30 days", 7: "7 days"}
_WIDEST_RULES = 220


def _name(rules: Rules | None) -> str:
    return str(rules or "all rules").capitalize()


class Filters:
    def __init__(self, app: "App", changed: Callable[[], object]) -> None:
        self._app, self._changed = app, changed
        self._days = 0
        self._rules: Rules | None = replace(app.settings.rules, group_moves=STANDARD.group_moves)

    @property
    def selection(self) -> Selection:
        since = date.today() - timedelta(days=self._days - 1) if self._days else None
        return Selection(self._rules, since)

    def width(self, canvas: Canvas) -> float:
        rules = min(_WIDEST_RULES, button_width(canvas, self._rules_button()))
        return choice_width(canvas, _PERIODS) + GAP + rules

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        """The period at the left of `rect`, and the rules at its right."""
        place, rest = cut_left(rect, choice_width(canvas, _PERIODS), GAP)
        segmented(canvas, place, "Period", _PERIODS, self._days, self._choose_period)
        width = min(rest.width, button_width(canvas, self._rules_button()))
        button(canvas, cut_left(rest, rest.width - width)[1], self._rules_button())

    def _rules_button(self) -> Button:
        def ask() -> None:
            self._app.push(RulesDialog(self._app, self._rules, self._choose_rules))

        return Button(_name(self._rules), ask, icon="down", key="Rules")

    def _choose_period(self, days: int) -> None:
        self._days = days
        self._changed()

    def _choose_rules(self, rules: Rules | None) -> None:
        self._rules = rules
        self._changed()


class RulesDialog(Dialog):
    title = "Show figures for"
    width = 380.0

    def __init__(
        self, app: "App", chosen: Rules | None, choose: Callable[[Rules | None], object]
    ) -> None:
        super().__init__(app)
        self._chosen, self._choose = chosen, choose
        played = app.store.database.read(rules_played)
        self._options = list(dict.fromkeys([STANDARD, *played, chosen or STANDARD, None]))
        self.form.focus = _name(chosen)

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        pitch = CONTROL_HEIGHT + GAP
        for row, rules in enumerate(self._options):
            spec = Button(_name(rules), self.closing(partial(self._choose, rules)))
            if rules == self._chosen:
                spec = spec._replace(kind="primary", icon="check")
            button(canvas, FRect(rect.x, rect.y + row * pitch, rect.width, CONTROL_HEIGHT), spec)
        return len(self._options) * pitch - GAP
