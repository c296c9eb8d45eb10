"""The frame of the statistics: tabs, filters, and keeping the figures fresh."""

from functools import partial
from time import perf_counter
from typing import Protocol

from pygame import Event, FRect

from freecell.history import queries
from freecell.languages.wording import phrase, tr
from freecell.rules import Rules
from freecell.stats.figures import Figures, figures
from freecell.stats.grading import SkillTracker
from freecell.stats.labels import labelled
from freecell.stats.skill import Skill
from freecell.training.analyst import Analyst
from freecell.training.habits import HabitReport, find_habits
from freecell.ui.screens.places import change_place, draw_places
from freecell.ui.screens.requests import (
    Go,
    Open,
)
from freecell.ui.screens.services import Records
from freecell.ui.screens.statistics.data_page import DataPage, Offers
from freecell.ui.screens.statistics.editing import GameEditor
from freecell.ui.screens.statistics.filters import Filters
from freecell.ui.screens.statistics.game_list import GameList
from freecell.ui.screens.statistics.overview import Overview
from freecell.ui.screens.statistics.trends import Trends
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.theme import BAR_HEIGHT, CONTROL_HEIGHT, GAP, LABEL, PAD
from freecell.ui.toolkit.widgets.buttons import action_row
from freecell.ui.toolkit.widgets.choices import Choice, choice_width, tabs
from freecell.ui.toolkit.widgets.panels import SPACE, cut_left, cut_top, tile
from freecell.ui.toolkit.widgets.scroll import Scroll

_TABS = {
    "overview": phrase("Overview"),
    "trends": phrase("Trends"),
    "habits": phrase("Habits"),
    "history": phrase("History"),
    "data": phrase("Data"),
}
_WIDEST = 1360
# A player with more games than this has had time to take up the offer, which stays under Data.
_NEWCOMER_GAMES = 50


class Page(Protocol):
    def show(self, figures: Figures) -> None: ...

    def draw(self, canvas: Canvas, rect: FRect) -> float: ...


class StatisticsScreen(Screen):
    title = phrase("Statistics")

    def __init__(self, stage: Stage, records: Records, rules: Rules, go: Go, habits: Page) -> None:
        super().__init__(stage)
        store = self._store = records.store
        self._go = go
        self._filters = Filters(stage, rules, partial(queries.rules_played, store), self._load)
        self._skills: SkillTracker = records.skills()
        self._analyst: Analyst = records.analyst()
        self._shown_skill: Skill | None = None
        self._offers = Offers(store.folder, go)
        self._list = GameList(stage, store, GameEditor(stage, records, go, self._load), go)
        self._pages: dict[str, Page] = {
            "overview": Overview(go, self._filters, self._skill),
            "trends": Trends(self._filters, self._skill, self._habits),
            "habits": habits,
            "history": self._list,
            "data": DataPage(store, records.sync, self._offers, go),
        }
        self.tab = "overview"
        self._scroll, self._height = Scroll(), 0.0
        self._was_covered = False
        self._next_check = 0.0
        self._load()
        self._offers.look()
        self.form.focus = "page"

    @property
    def introduction(self) -> str:
        return f"{tr(self.title)}. {labelled(self.figures)['win_rate']}."

    def open_tab(self, name: str) -> None:
        self.tab, self._scroll.offset = name, 0.0
        self._fill_page()

    def update(self, elapsed: float) -> None:
        if self._offers.update():
            self.feedback.redraw()
        # Another window, an import or the solver may have changed the history meanwhile.
        is_covered = not self.is_on_top
        was_covered, self._was_covered = self._was_covered, is_covered
        self._next_check -= elapsed
        if not is_covered and (was_covered or self._next_check <= 0):
            self._next_check = 1.0
            if self._fingerprint() != self._loaded:
                self._load()
                self._offers.look()
        if self._skills.is_busy:
            self.feedback.stay_alert()
        if self._skill() is not self._shown_skill:
            self._shown_skill = self._skill()
            self._shown -= {"overview", "trends"}
            self._fill_page()
            self.feedback.redraw()
        if self.tab == "history":
            self._list.fetch()

    def handle(self, event: Event) -> None:
        if change_place(event, Open.STATISTICS, self._go):
            return
        if self.tab == "history" and self._list.on_key(event):
            return
        if not self._scroll.on_key(event):
            super().handle(event)

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.rect, canvas.theme.bar)
        width = min(_WIDEST, canvas.rect.width - 2 * PAD)
        column = FRect(canvas.rect.centerx - width / 2, 0, width, canvas.rect.height)
        top = self._draw_bar(canvas, column)
        page = self._pages[self.tab]
        view = FRect(0, top, canvas.rect.width, canvas.rect.height - top)

        with self._scroll.area(canvas, view, self._height) as y:
            room = FRect(column.x, y + SPACE, width, view.height - 2 * SPACE)
            _, rest = cut_top(room, self._draw_banners(canvas, room))
            height = rest.y + page.draw(canvas, rest) + SPACE - y
        if abs(height - self._height) > 0.1:
            self._height = height
            self.feedback.redraw()

    def _skill(self) -> Skill | None:
        rules = self._filters.selection.rules
        return self._skills.skill(rules) if rules else None

    def _habits(self) -> HabitReport:
        self._analyst.catch_up()
        return find_habits(self._store, self._filters.selection)

    def _fill_page(self) -> None:
        """A page gets the figures when it is first visited, so that the screen opens quickly."""
        if self.tab not in self._shown:
            self._shown.add(self.tab)
            self._pages[self.tab].show(self.figures)

    def _draw_bar(self, canvas: Canvas, column: FRect) -> float:
        """Returns where the page starts. The filters get a row of their own if need be."""
        bar, _ = cut_top(column, BAR_HEIGHT)
        left = draw_places(canvas, Open.STATISTICS, self._go) + GAP
        canvas.fill(FRect(left - GAP, bar.centery - 9, 1, 18), canvas.theme.line)
        rest = FRect(
            left, bar.centery - CONTROL_HEIGHT / 2, canvas.rect.w - left - PAD, CONTROL_HEIGHT
        )
        options = {key: tr(name) for key, name in _TABS.items()}
        place, rest = cut_left(rest, min(rest.w, choice_width(canvas, options, 30)), GAP)
        canvas.rule(0, canvas.rect.width, bar.bottom - 1, canvas.theme.raised)
        strip = place.inflate(0, bar.height - place.height)
        tabs(canvas, strip, Choice("page", tr("Page"), options, self.tab, self.open_tab))
        if self.tab == "data":
            return bar.bottom
        if (needed := self._filters.width(canvas)) <= rest.width:
            self._filters.draw(canvas, cut_left(rest, rest.width - needed)[1])
            return bar.bottom
        row = FRect(bar.x, bar.bottom + GAP, bar.width, CONTROL_HEIGHT)
        self._filters.draw(canvas, row)
        canvas.rule(0, canvas.rect.width, row.bottom + GAP - 1, canvas.theme.raised)
        return row.bottom + GAP

    def _draw_banners(self, canvas: Canvas, rect: FRect) -> float:
        """Returns the height used."""
        rest = rect
        if warning := self._store.warning:
            place, rest = cut_top(rest, 40, GAP)
            inner = tile(canvas, place, key="warning", spoken=warning)
            canvas.icon("warning", (inner.x + 8, inner.centery), canvas.theme.bad)
            canvas.text(warning, cut_left(inner, 28)[1], LABEL, canvas.theme.bad)
        if self.tab == "overview" and len(self.figures.lifetime) < _NEWCOMER_GAMES:
            for offer in self._offers.rows():
                place, rest = cut_top(rest, 52, GAP)
                action_row(canvas, tile(canvas, place), offer._replace(note=""))
        return rest.y - rect.y

    def _load(self) -> None:
        store, started = self._store, perf_counter()
        self._loaded = self._fingerprint()
        self.figures = figures(store, self._filters.selection)
        if rules := self._filters.selection.rules:
            self._skills.catch_up(rules)
        self._shown: set[str] = set()
        self._shown_skill = self._skill()
        self._fill_page()
        # A long history that keeps changing must not keep the screen busy with loading it.
        self._next_check = max(1.0, 50 * (perf_counter() - started))
        self.feedback.redraw()

    def _fingerprint(self) -> object:
        return queries.revision(self._store), self._store.warning
