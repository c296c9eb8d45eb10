"""The first page: how often the player wins, and whether that is changing."""

from collections.abc import Callable

from pygame import FRect

from freecell.languages.wording import phrase, tr
from freecell.stats.figures import Figures
from freecell.stats.labels import Labelled, labelled
from freecell.stats.skill import Skill, Trend
from freecell.stats.standing import grounds, skill_figure, standing
from freecell.ui.screens.requests import Go, Open
from freecell.ui.screens.statistics.filters import Filters
from freecell.ui.screens.statistics.pieces import mark_on, rate_meter
from freecell.ui.screens.statistics.win_rate_chart import CHART_TITLE, Along, WinRateChart
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.charts.layer import Layer
from freecell.ui.toolkit.charts.strokes import paint_ring
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.theme import BODY, CAPTION, DISPLAY, GAP, HEADING, LABEL, TAG, TITLE, mix
from freecell.ui.toolkit.widgets.buttons import Button, button_row, row_width
from freecell.ui.toolkit.widgets.choices import Choice, choice_width, segmented
from freecell.ui.toolkit.widgets.panels import (
    HEADER,
    SIDE_BY_SIDE,
    SPACE,
    cut_left,
    cut_top,
    grid,
    tile,
)

_GROUPS = {
    (phrase("Games"), "trophy"): ("played", "won", "unaided"),
    (phrase("Streaks"), "flame"): ("streak", "best_streak", "daily"),
    (phrase("Unaided first attempts"), "star"): ("unaided_streak", "unaided_time", "unaided_moves"),
    (phrase("Time"), "clock"): ("best_time", "median_time", "time_played"),
    (phrase("Moves"), "redo"): ("best_moves", "median_moves", "over_par"),
    (phrase("Deals"), "deal"): ("deals_won", "first_unwon", "set_aside"),
}
_GROUP_HEIGHT = 190
_STRIP_GAMES = 20
_ARROWS: dict[Trend | None, str] = {Trend.BETTER: "up", Trend.WORSE: "down"}


class Overview:
    def __init__(self, go: Go, filters: Filters, skill: Callable[[], Skill | None]) -> None:
        self._filters, self._find_skill = filters, skill
        self._map = [Button("map", tr("Map"), lambda: go(Open.MAP), "quiet", "map")]
        self._along = Along.GAME
        self._ring = Layer()

    def show(self, figures: Figures) -> None:
        self._figures, self._labels = figures, labelled(figures)
        self._skill = skill = self._find_skill()
        self._words = standing(skill), grounds(skill, len(figures.lifetime))
        self._chart = WinRateChart(figures, skill, self._along, self._filters.limit)

    def draw(self, canvas: Canvas, rect: FRect) -> float:
        """`rect` is the room that needs no scrolling. Returns the height used."""
        if rect.width >= SIDE_BY_SIDE:
            top, rest = cut_top(
                rect, max(400, min(580, rect.height - _GROUP_HEIGHT - SPACE)), SPACE
            )
            hero, chart = cut_left(top, (rect.width + SPACE) / 4 - SPACE, SPACE)
        else:
            hero, rest = cut_top(rect, 178, SPACE)
            chart, rest = cut_top(rest, 372, SPACE)
        self._draw_hero(canvas, hero)
        self._draw_chart(canvas, chart)
        places = grid(rest, 3 if rect.width >= SIDE_BY_SIDE else 2, _GROUP_HEIGHT, len(_GROUPS))
        for place, ((title, icon), names) in zip(places, _GROUPS.items(), strict=True):
            _group(canvas, place, names[0], tr(title), icon, [self._labels[name] for name in names])
        deals = places[-1]
        button_row(canvas, deals.right - 10 - row_width(canvas, self._map), deals.y + 29, self._map)
        return places[-1].bottom - rect.y

    def _draw_hero(self, canvas: Canvas, rect: FRect) -> None:
        theme, figures = canvas.theme, self._figures
        rate, recent, skill = self._labels["win_rate"], self._labels["recent"], self._skill
        said = spoken.listed(rate, skill_figure(skill), recent, *filter(None, self._words))
        inner = tile(canvas, rect, key="win_rate", spoken=said)
        if inner.width > inner.height:
            dial, rest = cut_left(inner, inner.height, 28)
        else:
            dial, rest = cut_top(inner, inner.height - 166, 14)
        side = min(dial.width, dial.height, 220)
        ring = FRect(dial.centerx - side / 2, dial.centery - side / 2, side, side)
        share = figures.summary.win_rate
        self._ring.draw(canvas, ring, share, lambda layer: paint_ring(layer, share or 0))
        canvas.text(rate.label, ring.move(0, -30), TAG, theme.muted, "centre")
        canvas.text(rate.value, ring, DISPLAY, align="centre")
        canvas.text(rate.note, ring.move(0, 30), CAPTION, theme.muted, "centre")
        first, rest = cut_top(rest, 50)
        second, rest = cut_top(rest, 50)
        curve = skill.curve if skill else None
        arrow = _ARROWS.get(curve.trend, "") if curve else ""
        track = rate_meter(canvas, first, skill_figure(skill), None, theme.info, arrow)
        if curve:
            share, low, high = curve.today
            ink = theme.info if curve.is_help_known else theme.good
            canvas.box(cut_left(track, track.w * high)[0], mix(theme.raised, ink, 0.4), 4)
            canvas.box(cut_left(track, max(track.h, track.w * low))[0], ink, 4)
            mark_on(canvas, track, share)
        rate_meter(canvas, second, recent, figures.recent.share, theme.accent)
        self._draw_latest(canvas, rest)

    def _draw_latest(self, canvas: Canvas, rect: FRect) -> None:
        """A dot for each of the latest games: solid for a win, hollow for a loss."""
        theme, latest = canvas.theme, self._figures.games.won[-_STRIP_GAMES:]
        label, dots = cut_top(rect, 26)
        canvas.text(tr("Latest results"), label, BODY, theme.muted)
        pitch = min(18, dots.width / _STRIP_GAMES)
        for place in range(_STRIP_GAMES):
            spot = FRect(dots.x + place * pitch, dots.y + 3, pitch * 0.76, pitch * 0.76)
            if place >= len(latest):
                canvas.dot(spot.center, 2, theme.line)
            elif latest[place]:
                canvas.box(spot, theme.good, pitch)
            else:
                canvas.outline(spot, theme.bad, pitch, 2)
        tip = tr("Oldest first: solid for a win, hollow for a loss")
        canvas.form.add(Control(key="latest", rect=cut_top(rect, 46)[0], tooltip=tip))

    def _draw_chart(self, canvas: Canvas, rect: FRect) -> None:
        inner = tile(canvas, rect, tr(CHART_TITLE))
        options = {Along.GAME: tr("By game"), Along.DATE: tr("By date")}
        header = FRect(inner.x, inner.y - HEADER, inner.width, HEADER)
        controls = self._filters.limit_width(canvas) + choice_width(canvas, options) + 2 * GAP
        if canvas.measure(tr(CHART_TITLE), HEADING) + controls > header.width:
            header, inner = cut_top(inner.move(0, 4), HEADER)
        rest, place = cut_left(header, header.width - choice_width(canvas, options) - GAP, GAP)
        segmented(
            canvas, place, Choice("along", tr("Chart"), options, self._along, self._change_axis)
        )
        sentence, basis = self._words
        _, inner = cut_top(inner, canvas.paragraph(sentence, inner.move(0, 8), LABEL), 8)
        _, inner = cut_top(inner, canvas.paragraph(basis, inner, CAPTION, canvas.theme.muted))
        self._chart.draw(canvas, inner)
        self._filters.draw_limit(canvas, rest)

    def _change_axis(self, along: Along) -> None:
        self._along = along
        self.show(self._figures)


def _group(
    canvas: Canvas, rect: FRect, key: str, title: str, icon: str, figures: list[Labelled]
) -> None:
    theme = canvas.theme
    inner = tile(canvas, rect, title, icon, key=key, spoken=spoken.listed(*figures))
    for place, (label, value, note) in enumerate(figures):
        row = FRect(inner.x, inner.y + 4 + place * 44, inner.width, 44)
        if place:
            canvas.rule(row.x, row.right, row.y, theme.raised)
        taken = canvas.text(
            value, row, HEADING if place or len(value) > 9 else TITLE, align="right"
        )
        words, _ = cut_left(row, row.width - taken - 6)
        style = BODY if canvas.measure(label) <= words.width else CAPTION
        canvas.text(label, words.move(0, -8 * bool(note)), style)
        canvas.text(note, words.move(0, 10), CAPTION, theme.muted)
