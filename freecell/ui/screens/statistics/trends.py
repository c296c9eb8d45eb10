"""The second page: what helps to win, and then results, time and moves by day, week or month."""

from collections.abc import Callable
from datetime import date
from functools import partial

from pygame import FRect

from freecell.languages.formats import duration, number, percent, short_date, signed
from freecell.languages.wording import tr, trn
from freecell.stats.comparisons import Comparison, by_difficulty, by_opening_time, too_few
from freecell.stats.figures import Figures
from freecell.stats.labels import Labelled, coverage
from freecell.stats.series import Period, results_by, wins_by
from freecell.stats.skill import Skill
from freecell.training.habits import FEWEST_GAMES, PHASE_NAMES, HabitReport, Phase
from freecell.ui.screens.statistics.filters import Filters
from freecell.ui.screens.statistics.period_charts import ResultsChart, Slots, WinsChart
from freecell.ui.screens.statistics.pieces import mark_on, rate_meter
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.theme import BODY, CAPTION, CONTROL_HEIGHT
from freecell.ui.toolkit.widgets.buttons import Button, button_row, row_width
from freecell.ui.toolkit.widgets.choices import Choice, choice_width, segmented
from freecell.ui.toolkit.widgets.panels import (
    SIDE_BY_SIDE,
    SPACE,
    cut_left,
    cut_top,
    grid,
    placeholder,
    tile,
)

_FEWEST_SLOTS, _MOST_SLOTS = 7, 60
_CARD_HEIGHT = 286
_COMPARISON_HEIGHT = 292


class Trends:
    def __init__(
        self, filters: Filters, skill: Callable[[], Skill | None], habits: Callable[[], HabitReport]
    ) -> None:
        self._filters, self._skill, self._habits = filters, skill, habits
        self._chosen_step: Period | None = None
        self._page = 0

    def show(self, figures: Figures) -> None:
        self._figures, games = figures, figures.games.limited(self._filters.limit)
        since, today = figures.selection.since, date.today().toordinal()
        self._coverage = coverage(len(games), len(figures.games))
        self._by_difficulty = by_difficulty(self._skill(), since)
        self._by_opening = by_opening_time(self._skill(), since)
        self._report = self._habits()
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
        is_wide = rect.width >= SIDE_BY_SIDE
        places = grid(rect, 3 if is_wide else 1, _COMPARISON_HEIGHT, 3)
        _draw_comparison(canvas, places[0], "difficulty", self._by_difficulty)
        _draw_phases(canvas, places[1], self._report)
        _draw_comparison(canvas, places[2], "opening", self._by_opening)
        _, rest = cut_top(rect, places[-1].bottom - rect.y, SPACE)
        controls, rest = cut_top(rest, CONTROL_HEIGHT, SPACE)
        self._draw_controls(canvas, controls)
        places = grid(rest, 2 if is_wide else 1, _CARD_HEIGHT, 4)
        for chart, place in zip([self._results_chart, *self._wins_charts], places, strict=True):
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
        self._results_chart.note = self._coverage
        self._wins_charts = [
            WinsChart(slots, *measure, self._results) for measure in self._measures
        ]

    def _change_step(self, step: Period) -> None:
        self._chosen_step, self._page = step, 0
        self.show(self._figures)

    def _draw_controls(self, canvas: Canvas, rect: FRect) -> None:
        options = {Period.DAY: tr("Day"), Period.WEEK: tr("Week"), Period.MONTH: tr("Month")}
        place, rest = cut_left(rect, choice_width(canvas, options), SPACE)
        segmented(
            canvas, place, Choice("group", tr("Group by"), options, self._step, self._change_step)
        )
        rest = self._filters.draw_limit(canvas, rest)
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
        if canvas.measure(dates) <= words.width:
            canvas.text(dates, words, BODY, canvas.theme.muted, "right")


def _draw_comparison(canvas: Canvas, rect: FRect, key: str, comparison: Comparison) -> None:
    title, groups, finding = comparison
    rows = _draw_rows(canvas, rect, key, title, [group.figure for group in groups], finding)
    for row, group in zip(rows, groups, strict=True):
        share = group.won / group.games if group.games else None
        track = rate_meter(canvas, row, group.figure, share, canvas.theme.info)
        if group.games:
            mark_on(canvas, track, group.expected / group.games)


def _draw_phases(canvas: Canvas, rect: FRect, report: HabitReport) -> None:
    games, pending, wrong, _, phases = report
    shown = list(Phase) if games >= FEWEST_GAMES and wrong else []
    figures = [
        Labelled(
            tr(PHASE_NAMES[each]),
            percent(phases[each] / wrong),
            trn("{count} game", "{count} games", phases[each]),
        )
        for each in shown
    ]
    words = trn(
        "The coach found a turning point in {wrong} of your last {count} game.",
        "The coach found a turning point in {wrong} of your last {count} games.",
        games,
        wrong=wrong,
    )
    if games < FEWEST_GAMES:
        words = too_few(FEWEST_GAMES - games)
    if pending and not shown:
        words = trn(
            "{count} more game is being analysed.",
            "{count} more games are being analysed.",
            pending,
        )
    rows = _draw_rows(canvas, rect, "phases", tr("Where games go wrong"), figures, words)
    for row, phase, figure in zip(rows, shown, figures, strict=True):
        rate_meter(canvas, row, figure, phases[phase] / wrong, canvas.theme.bad)


def _draw_rows(
    canvas: Canvas, rect: FRect, key: str, title: str, figures: list[Labelled], finding: str
) -> list[FRect]:
    """A tile that opens with its finding. Returns a place for each figure."""
    inner = tile(canvas, rect, title, key=key, spoken=spoken.listed(title, *figures, finding))
    if not figures:
        placeholder(canvas, inner, finding)
        return []
    canvas.paragraph(finding, inner, CAPTION, canvas.theme.muted)
    _, rest = cut_top(inner, 2 * CAPTION.line_height, 2)
    pitch = min(62, rest.height / len(figures))
    return [rest.move(0, row * pitch) for row in range(len(figures))]
