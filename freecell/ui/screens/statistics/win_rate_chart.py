"""The main chart: skill and the win rate, beside the levels of other players."""

from bisect import bisect_left
from datetime import date
from enum import StrEnum

from pygame import FRect

from freecell.languages.formats import percent, short_date, win_percent
from freecell.languages.wording import phrase, tr, trn
from freecell.stats.figures import Figures
from freecell.stats.labels import coverage, rate
from freecell.stats.results import Limit
from freecell.stats.series import WinRates
from freecell.stats.skill import Curve, Skill
from freecell.stats.skill_model import Estimate
from freecell.stats.standing import LEVELS
from freecell.ui.screens.statistics.pieces import date_ticks
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.charts import strokes
from freecell.ui.toolkit.charts.layer import Layer
from freecell.ui.toolkit.charts.plot import (
    LEGEND_HEIGHT,
    Cursor,
    LegendEntry,
    Plot,
    Readout,
    Ticks,
    covering,
    legend,
    number_ticks,
)
from freecell.ui.toolkit.theme import CAPTION, TAG, Colour, Theme
from freecell.ui.toolkit.widgets.panels import cut_left, cut_top, placeholder

CHART_TITLE = phrase("Skill and win rate")
_LEAST_SPAN = 10
_FEWEST_GAMES, _FEWEST_DAYS = 10, 7
_LEVEL_LABELS = 112


class Along(StrEnum):
    GAME = "game"
    DATE = "date"


class WinRateChart:
    def __init__(self, figures: Figures, skill: Skill | None, along: Along, limit: Limit) -> None:
        games = self._games = figures.games.limited(limit)
        self._figures, self._along = figures, along
        self._rates = WinRates(figures.lifetime.limited(limit), len(games))
        self._layer, self._cursor = Layer(), Cursor()
        self._curves = [each for each in (skill.imported, skill.own) if each] if skill else []
        rules, extent = figures.selection.rules, [*self._rates.extent(games.places)]
        for curve in self._curves:
            extent += [end for _, (_, *ends) in curve.fit.knots for end in ends]
        self._ticks = fitted_ticks(min(extent), max(extent))
        self._low, self._high = min(self._ticks), max(self._ticks)
        levels = LEVELS if rules and rules.is_standard else ()
        self._levels = [each for each in levels if each.high > self._low and each.low < self._high]
        # Each stop is a place along the axis, and the last game played by then.
        if along is Along.GAME:
            self._xs, self._places = [place + 1 for place in games.places], games.places
        else:
            last_of_day = dict(zip(games.days, games.places, strict=True))
            self._xs = sorted(last_of_day)
            self._places = [last_of_day[day] for day in self._xs]

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        theme = canvas.theme
        rect, keys = cut_top(rect, rect.height - LEGEND_HEIGHT, 4)
        right = _LEVEL_LABELS if self._levels else 8
        heading, rect = cut_top(rect, 18)
        canvas.text(
            coverage(len(self._games), len(self._figures.games)), heading, CAPTION, theme.muted
        )
        if self._levels:
            canvas.text(tr("Other players:"), cut_left(heading, heading.w - right + 7)[1], TAG)
        plot = Plot.inside(canvas, rect, self._range(), self._ticks, right)
        self._layer.draw(canvas, rect, None, lambda layer: self._paint(layer, plot.within(rect)))
        rolling = trn("Last {count} game", "Last {count} games", self._rates.window)
        entries = [
            LegendEntry(_name(each), _ink(each, theme), "band") for each in self._curves[::-1]
        ]
        entries.append(LegendEntry(rolling, theme.accent, "line"))
        legend(canvas, keys, [*entries, LegendEntry(tr("All time"), theme.muted, "dashes")])
        self._cursor.draw(
            canvas,
            plot,
            "chart",
            tr(CHART_TITLE),
            self._summary(),
            len(self._xs),
            self._nearest,
            lambda stop: self._read(canvas, stop),
        )

    def _range(self) -> tuple[int, int]:
        if self._along is Along.GAME:
            first = self._xs[0] if self._xs else 1
            return first, max([first + _FEWEST_GAMES - 1, *self._xs[-1:]])
        last = self._xs[-1] if self._xs else date.today().toordinal()
        return min([last - _FEWEST_DAYS + 1, *self._xs[:1]]), last

    def _nearest(self, x: float) -> int:
        after = min(bisect_left(self._xs, x), len(self._xs) - 1)
        return min(max(0, after - 1), after, key=lambda stop: abs(self._xs[stop] - x))

    def _summary(self) -> str:
        if not self._places:
            return tr("No games yet.")
        rates, last = self._rates, self._places[-1]
        rolling = rates.rolling(last)
        return trn(
            "{count} game. The win rate is {rate} over the last {last}, and {ever} over all time.",
            "{count} games. The win rate is {rate} over the last {last}, and {ever} over all time.",
            len(self._games),
            rate=win_percent(rolling.share),
            last=rolling.played,
            ever=win_percent(rates.all_time(last).share),
        )

    def _read(self, canvas: Canvas, stop: int) -> Readout:
        place, lifetime = self._places[stop], self._figures.lifetime
        rolling, all_time = self._rates.rolling(place), self._rates.all_time(place)
        title = short_date(date.fromordinal(lifetime.days[place]))
        if self._along is Along.GAME:
            won, lost = phrase("Game {number}, won, {date}"), phrase("Game {number}, lost, {date}")
            title = tr(won if lifetime.won[place] else lost, number=place + 1, date=title)
        lines = [
            title,
            str(rate(tr("Last {count}", count=rolling.played), rolling)),
            str(rate(tr("All time"), all_time)),
        ]
        marks = [
            (all_time.share or 0, canvas.theme.muted),
            (rolling.share or 0, canvas.theme.accent),
        ]
        for curve in self._curves:
            if estimate := self._skill_at(curve, stop):
                share, low, high = map(percent, estimate)
                lines.append(
                    f"{_name(curve)}: {share} ({tr('{low} to {high}', low=low, high=high)})"
                )
                marks.append((estimate.share, _ink(curve, canvas.theme)))
        return Readout(self._xs[stop], lines, [m for m in marks if self._low <= m[0] <= self._high])

    def _skill_at(self, curve: Curve, stop: int) -> Estimate | None:
        return curve.before(len(self._figures.lifetime) - 1 - self._places[stop])

    def _paint(self, canvas: Canvas, plot: Plot) -> None:
        theme = canvas.theme
        self._paint_levels(canvas, plot)
        ticks = number_ticks if self._along is Along.GAME else date_ticks
        plot.draw_axes(canvas, ticks(*self._range(), plot.area.width / 70))
        if not self._xs:
            gap = FRect(plot.area.x, plot.y(0.4), plot.area.width, plot.y(0.2) - plot.y(0.4))
            placeholder(canvas, gap, tr("No games to chart yet"))
            return
        # No more points than the eye can tell apart, however many games there are.
        samples = int(plot.area.width / 3)
        reach = (
            plot.value_at(plot.area.x + plot.area.width * n / samples) for n in range(samples + 1)
        )
        stops = sorted({self._nearest(x) for x in reach})
        skills = [self._skill_shapes(curve, plot, stops, theme) for curve in self._curves]
        # The first few games swing wildly, and the axis does not stretch for them.
        stops = stops[
            max((at + 1 for at, s in enumerate(stops[:-1]) if self._is_off(s)), default=0) :
        ]
        all_time, rolling = (
            [(plot.x(self._xs[s]), plot.y(rate_at(self._places[s]).share or 0)) for s in stops]
            for rate_at in (self._rates.all_time, self._rates.rolling)
        )
        dashes = strokes.line(all_time, theme.muted, 1.6, dashed=True)
        rolled = strokes.line(rolling, theme.accent, 1.6 if skills else 2.6)
        strokes.paint(
            canvas, *(band for band, _ in skills), dashes, rolled, *(e for _, e in skills)
        )
        if len(stops) < plot.area.width / 18:
            for point in rolling:
                canvas.dot(point, 3, theme.accent)
        canvas.dot(rolling[-1], 4, theme.accent)

    def _skill_shapes(
        self, curve: Curve, plot: Plot, stops: list[int], theme: Theme
    ) -> tuple[str, str]:
        """Its band, and its line."""
        known = [(plot.x(self._xs[s]), each) for s in stops if (each := self._skill_at(curve, s))]
        middle, lower, upper = ([(x, plot.y(each[at])) for x, each in known] for at in range(3))
        ink = _ink(curve, theme)
        return strokes.band(upper, lower, ink, 0.17), strokes.line(middle, ink, 3.2)

    def _is_off(self, stop: int) -> bool:
        rates = self._rates.rolling(self._places[stop]), self._rates.all_time(self._places[stop])
        if self._curves and rates[0].played < _FEWEST_GAMES:
            return True
        return not all(self._low <= (each.share or 0) <= self._high for each in rates)

    def _paint_levels(self, canvas: Canvas, plot: Plot) -> None:
        """In the margin and in grey, under a heading, so that none looks like the player's own."""
        theme, area = canvas.theme, plot.area
        has_room, margin = area.height > 200, FRect(area.right + 15, 0, _LEVEL_LABELS - 15, 16)
        height, free = 30 if has_room else 16, 0.0
        for level in reversed(self._levels):
            top, bottom = plot.y(min(level.high, self._high)), plot.y(max(level.low, self._low))
            canvas.box(FRect(area.right + 7, top + 1, 2, bottom - top - 2), theme.line, 1)
            y = min(max(free, (top + bottom - height) / 2), area.bottom - height + 4)
            label, free = margin.move(0, y), y + height + 4
            canvas.text(tr(level.name), label, TAG, theme.muted)
            if has_room:
                canvas.text(tr(level.span), label.move(0, 14), CAPTION, theme.muted)


def _name(curve: Curve) -> str:
    return tr("Skill") if curve.is_help_known else tr("Imported, any help")


def _ink(curve: Curve, theme: Theme) -> Colour:
    return theme.info if curve.is_help_known else theme.good


def fitted_ticks(low: float, high: float) -> Ticks:
    """Round percentages about these rates, over ten points at least.

    >>> list(fitted_ticks(0.92, 0.97).values())
    ['88%', '90%', '92%', '94%', '96%', '98%']
    """
    top = max(_LEAST_SPAN, round(100 * high, 6))
    steps = covering(min(round(100 * low, 6), top - _LEAST_SPAN + 1), top, 6)
    return {step / 100: win_percent(step / 100) for step in steps}
