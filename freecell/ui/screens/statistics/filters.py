"""Which games the pages cover: a period, a set of rules, and for charts a kind of game."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from pygame import FRect

from freecell.history.queries import Selection
from freecell.languages.wording import capitalised, phrase, tr, trn
from freecell.rules import STANDARD, Rules
from freecell.stats.results import Limit
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import CONTROL_HEIGHT, GAP
from freecell.ui.toolkit.widgets.buttons import Button, button, button_width
from freecell.ui.toolkit.widgets.choices import Choice, choice_width, segmented
from freecell.ui.toolkit.widgets.panels import cut_left
from freecell.ui.toolkit.widgets.picker import picker, picker_width

_WIDEST_RULES = 220
_LIMITS = {
    Limit.ALL: phrase("All games"),
    Limit.FIRST: phrase("First attempts"),
    Limit.UNAIDED: phrase("Unaided first attempts"),
}


def _periods() -> dict[int, str]:
    days = {count: trn("{count} day", "{count} days", count) for count in (90, 30, 7)}
    return {0: tr("All time"), 365: tr("Year"), **days}


def _name(rules: Rules | None) -> str:
    return capitalised(str(rules)) if rules else tr("All rules")


def _key(rules: Rules | None) -> str:
    return rules.key if rules else "all"


class Filters:
    def __init__(
        self,
        stage: Stage,
        rules: Rules,
        played: Callable[[], list[Rules]],
        changed: Callable[[], object],
    ) -> None:
        self._stage, self._played, self._changed = stage, played, changed
        self._days, self.limit = 0, Limit.ALL
        self._rules: Rules | None = Rules.from_key(rules.key)

    @property
    def selection(self) -> Selection:
        since = date.today() - timedelta(days=self._days - 1) if self._days else None
        return Selection(self._rules, since)

    def width(self, canvas: Canvas) -> float:
        rules = min(_WIDEST_RULES, button_width(canvas, self._rules_button()))
        return choice_width(canvas, _periods()) + GAP + rules

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        """The period at the left of `rect`, and the rules at its right."""
        place, rest = cut_left(rect, choice_width(canvas, _periods()), GAP)
        segmented(
            canvas,
            place,
            Choice("period", tr("Period"), _periods(), self._days, self._choose_period),
        )
        width = min(rest.width, button_width(canvas, self._rules_button()))
        button(canvas, cut_left(rest, rest.width - width)[1], self._rules_button())

    def limit_width(self, canvas: Canvas) -> float:
        return picker_width(canvas, self._limit_choice())

    def draw_limit(self, canvas: Canvas, rect: FRect) -> FRect:
        """At the right of `rect`. Returns the room that is left."""
        rest, place = cut_left(rect, rect.width - self.limit_width(canvas) - GAP, GAP)
        picker(canvas, place, self._stage, self._limit_choice(), is_lit=self.limit is not Limit.ALL)
        return rest

    def _limit_choice(self) -> Choice[Limit]:
        options = {limit: tr(name) for limit, name in _LIMITS.items()}
        return Choice("limit", tr("Games in the charts"), options, self.limit, self._choose_limit)

    def _choose_limit(self, limit: Limit) -> None:
        self.limit = limit
        self._changed()

    def _rules_button(self) -> Button:
        def ask() -> None:
            self._stage.push(
                RulesDialog(self._stage, self._played(), self._rules, self._choose_rules)
            )

        return Button("rules", _name(self._rules), ask, icon="down")

    def _choose_period(self, days: int) -> None:
        self._days = days
        self._changed()

    def _choose_rules(self, rules: Rules | None) -> None:
        self._rules = rules
        self._changed()


class RulesDialog(Dialog):
    title = phrase("Show figures for")
    width = 380.0

    def __init__(
        self,
        stage: Stage,
        played: list[Rules],
        chosen: Rules | None,
        choose: Callable[[Rules | None], object],
    ) -> None:
        super().__init__(stage)
        self._chosen, self._choose = chosen, choose
        self._options = list(dict.fromkeys([STANDARD, *played, chosen or STANDARD, None]))
        self.form.focus = _key(chosen)

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        pitch = CONTROL_HEIGHT + GAP
        for row, rules in enumerate(self._options):
            spec = Button(_key(rules), _name(rules), self.closing(partial(self._choose, rules)))
            if rules == self._chosen:
                spec = spec._replace(kind="primary", icon="check")
            button(canvas, FRect(rect.x, rect.y + row * pitch, rect.width, CONTROL_HEIGHT), spec)
        return len(self._options) * pitch - GAP
