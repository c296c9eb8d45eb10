"""Charts with one slot for each day, week or month."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import FRect

from freecell.languages.formats import duration, number, short_date, win_percent
from freecell.languages.wording import tr, trn
from freecell.stats.figures import Rate
from freecell.stats.labels import wins_covered
from freecell.stats.series import Period, Spread
from freecell.ui.screens.statistics.pieces import month_ticks
from freecell.ui.toolkit import spoken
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
)
from freecell.ui.toolkit.theme import CAPTION, mix
from freecell.ui.toolkit.widgets.panels import cut_top, placeholder, tile


class Slots(NamedTuple):
    step: Period
    indices: range

    def ticks(self, most: float) -> Ticks:
        if self.step is Period.MONTH:
            return month_ticks(self.indices[0], self.indices[-1], most)
        stride = next(
            n for n in (1, 2, 4, 7, 14, 28, 99) if len(self.indices) / n <= most or n == 99
        )
        return {i: short_date(self.step.start(i), year=False) for i in self.indices[::-stride]}


class PeriodChart:
    key: str
    title: str
    nothing: str
    note = ""
    """How large a part of the games it shows, if not all."""

    def __init__(self, slots: Slots, filled: Sequence[int]) -> None:
        self.slots = slots
        self.filled = [index for index in filled if index in slots.indices]
        self._layer, self._cursor = Layer(), Cursor()

    def keys(self, canvas: Canvas) -> list[LegendEntry]:
        raise NotImplementedError

    def y_ticks(self, most: float) -> Ticks:
        raise NotImplementedError

    def paint(self, canvas: Canvas, plot: Plot) -> None:
        raise NotImplementedError

    def read(self, canvas: Canvas, index: int) -> Readout:
        raise NotImplementedError

    def summary(self) -> str:
        raise NotImplementedError

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        if not self.filled:
            inner = tile(
                canvas,
                rect,
                self.title,
                key=self.key,
                spoken=spoken.listed(self.title, self.nothing),
            )
            placeholder(canvas, inner, self.nothing)
            return
        inner = tile(canvas, rect, self.title)
        inner, keys = cut_top(inner, inner.height - LEGEND_HEIGHT, 4)
        indices = self.slots.indices
        across = indices[0] - 0.5, indices[-1] + 0.5
        plot = Plot.inside(canvas, inner, across, self.y_ticks(inner.height / 45), 8)

        def paint(layer: Canvas) -> None:
            plot.within(inner).draw_axes(layer, self.slots.ticks(plot.area.width / 56))
            self.paint(layer, plot.within(inner))

        def nearest(x: float) -> int:
            return min(range(len(self.filled)), key=lambda stop: abs(self.filled[stop] - x))

        self._layer.draw(canvas, inner, None, paint)
        legend(canvas, keys, self.keys(canvas))
        canvas.text(self.note, keys, CAPTION, canvas.theme.muted, "right")
        self._cursor.draw(
            canvas,
            plot,
            self.key,
            self.title,
            f"{self.summary()} {self.note}".strip(),
            len(self.filled),
            nearest,
            lambda stop: self.read(canvas, self.filled[stop]),
        )


class ResultsChart(PeriodChart):
    key = "results"

    def __init__(self, slots: Slots, results: dict[int, Rate]) -> None:
        super().__init__(slots, list(results))
        self.title, self.nothing = tr("Games and results"), tr("No games to chart in this period.")
        self._results = {index: results[index] for index in self.filled}

    def keys(self, canvas: Canvas) -> list[LegendEntry]:
        return [
            LegendEntry(tr("Won"), canvas.theme.good, "solid"),
            LegendEntry(tr("Lost"), canvas.theme.bad, "hollow"),
        ]

    def y_ticks(self, most: float) -> Ticks:
        tallest = max(rate.played for rate in self._results.values())
        return {value: number(value) for value in covering(0, max(2, tallest), most)}

    def paint(self, canvas: Canvas, plot: Plot) -> None:
        theme = canvas.theme
        width = min(44, 0.7 * plot.area.width / len(self.slots.indices))
        radius = min(3, width / 4)
        for index, (won, played) in self._results.items():
            left, middle = plot.x(index) - width / 2, plot.y(won)
            losses = FRect(left, plot.y(played), width, middle - plot.y(played) - bool(won))
            canvas.box(losses, mix(theme.panel, theme.bad, 0.15), radius)
            canvas.outline(losses, theme.bad, radius)
            canvas.box(FRect(left, middle, width, plot.area.bottom - middle), theme.good, radius)

    def read(self, canvas: Canvas, index: int) -> Readout:
        won, played = rate = self._results[index]
        counts = trn(
            "{count} game: {won} won, {lost} lost",
            "{count} games: {won} won, {lost} lost",
            played,
            won=won,
            lost=played - won,
        )
        share = tr("Win rate {rate}", rate=win_percent(rate.share))
        return Readout(index, [self.slots.step.label(index), counts, share])

    def summary(self) -> str:
        won, played = map(sum, zip(*self._results.values(), strict=True))
        span = {
            Period.DAY: trn("{count} day", "{count} days", len(self.filled)),
            Period.WEEK: trn("{count} week", "{count} weeks", len(self.filled)),
            Period.MONTH: trn("{count} month", "{count} months", len(self.filled)),
        }[self.slots.step]
        return trn(
            "{count} game in {span}, {won} won.",
            "{count} games in {span}, {won} won.",
            played,
            span=span,
            won=won,
        )


class WinsChart(PeriodChart):
    """The median and the best of something measured in wins."""

    def __init__(
        self,
        slots: Slots,
        key: str,
        title: str,
        spreads: dict[int, Spread],
        spell: Callable[[float], str],
        results: dict[int, Rate],
    ) -> None:
        super().__init__(slots, list(spreads))
        self.key = key
        self.title, self.nothing = title, tr("No wins to chart in this period.")
        self._spreads = {index: spreads[index] for index in self.filled}
        self._spell = spell
        wins = sum(rate.won for index, rate in results.items() if index in slots.indices)
        self.note = wins_covered(sum(each.wins for each in self._spreads.values()), wins)
        if wins:
            self.nothing = tr("This is not known of the wins in this period.")

    def keys(self, canvas: Canvas) -> list[LegendEntry]:
        return [
            LegendEntry(tr("Median"), canvas.theme.accent, "line"),
            LegendEntry(tr("Best"), canvas.theme.info, "dot"),
        ]

    def y_ticks(self, most: float) -> Ticks:
        low = min(0, *(spread.best for spread in self._spreads.values()))
        high = max(0, *(spread.median for spread in self._spreads.values()))
        values = covering(low, high, most, seconds=self._spell is duration)
        return {value: self._spell(value) for value in values}

    def paint(self, canvas: Canvas, plot: Plot) -> None:
        medians = [(plot.x(index), plot.y(each.median)) for index, each in self._spreads.items()]
        glow = strokes.glow(medians, plot.area.bottom, canvas.theme.accent)
        strokes.paint(canvas, glow, strokes.line(medians, canvas.theme.accent, 2.4))
        for index, each in self._spreads.items():
            canvas.dot((plot.x(index), plot.y(each.best)), 2.2, canvas.theme.info)
        for point in medians if len(medians) < plot.area.width / 14 else medians[-1:]:
            canvas.dot(point, 3.5, canvas.theme.accent)

    def read(self, canvas: Canvas, index: int) -> Readout:
        median, best, wins = self._spreads[index]
        lines = [
            trn(
                "Median of {count} win: {value}",
                "Median of {count} wins: {value}",
                wins,
                value=self._spell(median),
            ),
            tr("Best: {value}", value=self._spell(best)),
        ]
        marks = [(best, canvas.theme.info), (median, canvas.theme.accent)]
        return Readout(index, [self.slots.step.label(index), *lines], marks)

    def summary(self) -> str:
        label, ends = self.slots.step.label, (self.filled[0], self.filled[-1])
        medians = {label(at): self._spell(self._spreads[at].median) for at in ends}
        return " ".join(
            tr("{period}: median {median}.", period=period, median=median)
            for period, median in medians.items()
        )
