"""The second page: results, time and moves by day, week or month, and win rate by difficulty."""

from datetime import date
from functools import partial

from pygame import FRect

from freecell.languages.formats import duration, number, short_date, signed
from freecell.languages.wording import tr
from freecell.play.difficulty import Difficulty
from freecell.stats.figures import Figures
from freecell.stats.labels import rate
from freecell.stats.series import Period, results_by, wins_by
from freecell.ui.screens.statistics.period_charts import ResultsChart, Slots, WinsChart
from freecell.ui.screens.statistics.pieces import rate_meter
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.theme import BODY, CAPTION, CONTROL_HEIGHT
from freecell.ui.toolkit.widgets.buttons import Button, button_row, row_width
from freecell.ui.toolkit.widgets.choices import Choice, choice_width, segmented
from freecell.ui.toolkit.widgets.panels import SIDE_BY_SIDE, SPACE, cut_left, cut_top, grid, tile

_FEWEST_SLOTS, _MOST_SLOTS = 7, 60
_CARD_HEIGHT = 286

# Not the names of the grades, which elsewhere stand for a deal's rating.
_CELLS = dict(zip(Difficulty, ("0–1", "2", "3", "4+"), strict=True))


class Trends:
    def __init__(self) -> None:
        self._chosen_step: Period | None = None
        self._page = 0

    def show(self, figures: Figures) -> None:
        self._figures, games = figures, figures.games
        since, today = figures.selection.since, date.today().toordinal()
        last = max(games.days, default=today)
        days = (
            (since.toordinal(), max(last, today))
            if since
            else (min(games.days, default=last), last)
        )
        spans = {step: range(step.index_of(days[0]), step.index_of(days[1]) + 1) for step in Period}
        fitting = (step for step in Period if len(spans[step]) <= _MOST_SLOTS)
        self._step = step = self._chosen_step or next(fitting, Period.MONTH)
        self._span = spans[step]
        self._results = results_by(step, games)
        self._measures = [
            ("time", tr("Time of wins"), wins_by(step, games, games.seconds), duration),
            ("moves", tr("Moves of wins"), wins_by(step, games, games.moves), number),
            (
                "over_par",
                tr("Moves over par of wins"),
                wins_by(step, games, games.over_par),
                signed,
            ),
        ]
        self._turn_to(self._page)

    def draw(self, canvas: Canvas, rect: FRect) -> float:
        """`rect` is the room that needs no scrolling. Returns the height used."""
        controls, rest = cut_top(rect, CONTROL_HEIGHT, SPACE)
        self._draw_controls(canvas, controls)
        if rect.width >= SIDE_BY_SIDE:
            height = max(250, min(400, (rest.height - SPACE) / 2))
            places = grid(rest, 3, height, 6)
            places[:2] = [places[0].union(places[1])]
        else:
            places = grid(rest, 1, _CARD_HEIGHT, 5)
        self._results_chart.draw(canvas, places[0])
        self._draw_difficulty(canvas, places[1])
        for chart, place in zip(self._wins_charts, places[2:], strict=True):
            chart.draw(canvas, place)
        return places[-1].bottom - rect.y

    def _turn_to(self, page: int) -> None:
        """Page 0 has the latest slots."""
        self._last_page = (len(self._span) - 1) // _MOST_SLOTS
        self._page = max(0, min(page, self._last_page))
        end = self._span.stop - self._page * _MOST_SLOTS
        length = max(_FEWEST_SLOTS, min(_MOST_SLOTS, len(self._span)))
        self._slots = slots = Slots(self._step, range(end - length, end))
        self._results_chart = ResultsChart(slots, self._results)
        self._wins_charts = [WinsChart(slots, *measure) for measure in self._measures]

    def _change_step(self, step: Period) -> None:
        self._chosen_step, self._page = step, 0
        self.show(self._figures)

    def _draw_controls(self, canvas: Canvas, rect: FRect) -> None:
        options = {Period.DAY: tr("Day"), Period.WEEK: tr("Week"), Period.MONTH: tr("Month")}
        place, rest = cut_left(rect, choice_width(canvas, options), SPACE)
        segmented(
            canvas, place, Choice("group", tr("Group by"), options, self._step, self._change_step)
        )
        arrows = [
            Button(
                icon,
                label,
                partial(self._turn_to, page) if 0 <= page <= self._last_page else None,
                icon=icon,
                icon_only=True,
            )
            for label, icon, page in (
                (tr("Earlier"), "left", self._page + 1),
                (tr("Later"), "right", self._page - 1),
            )
            if self._last_page
        ]
        width = row_width(canvas, arrows)
        button_row(canvas, rest.right - width, rest.centery, arrows)
        indices = self._slots.indices
        last = date.fromordinal(self._step.start(indices.stop).toordinal() - 1)
        dates = f"{short_date(self._step.start(indices.start))} – {short_date(last)}"
        words, _ = cut_left(rest, rest.width - width - SPACE * bool(arrows))
        canvas.text(dates, words, BODY, canvas.theme.muted, "right")

    def _draw_difficulty(self, canvas: Canvas, rect: FRect) -> None:
        title, rates = tr("Win rate by cells needed"), self._figures.by_cells
        figures = [
            rate(tr("{cells} cells", cells=_CELLS[grade]), each) for grade, each in rates.items()
        ]
        inner = tile(canvas, rect, title, key="difficulty", spoken=spoken.listed(title, *figures))
        inner, foot = cut_top(inner, inner.height - 22, 4)
        pitch = inner.height / len(rates)
        for row, (figure, each) in enumerate(zip(figures, rates.values(), strict=True)):
            place = inner.move(0, row * pitch + (pitch - 40) / 2)
            rate_meter(canvas, place, figure, each.share, canvas.theme.good)
        note = tr("Graded by the fewest free cells that win")
        canvas.text(note, cut_top(foot, 22)[0], CAPTION, canvas.theme.muted)
