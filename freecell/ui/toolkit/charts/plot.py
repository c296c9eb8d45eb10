"""What every chart shares: scales, round ticks, a legend, and a cursor that reads off values."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import ceil, floor
from typing import Literal, NamedTuple

import pygame
from pygame import Event, FRect

from freecell.languages.wording import local_digits, tr
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.theme import CAPTION, TAG, Colour, mix
from freecell.ui.toolkit.widgets.buttons import focus_ring
from freecell.ui.toolkit.widgets.choices import sideways

Ticks = dict[float, str]

_TIME_STEPS = (5, 10, 15, 30, 60, 120, 300, 600, 900, 1800)

LEGEND_HEIGHT = 22
_BELOW, _ABOVE = 22, 10


def _round_steps() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def round_step(span: float, most: float, *, seconds: bool = False) -> int:
    """The smallest round step that crosses the span in at most `most` steps."""
    least = span / max(1, most)
    if not seconds:
        return next(step for step in _round_steps() if step >= least)
    hours = 3600 * round_step(span / 3600, most)
    return next((step for step in _TIME_STEPS if step >= least), hours)


def covering(low: float, high: float, most: float, *, seconds: bool = False) -> range:
    """Round values from at or below `low` to at or above `high`.

    >>> list(covering(3, 41, 4)), list(covering(0, 400, 4, seconds=True))
    ([0, 10, 20, 30, 40, 50], [0, 120, 240, 360, 480])
    """
    step = round_step(high - low, most, seconds=seconds)
    first = floor(low / step)
    return range(first * step, max(first + 1, ceil(high / step)) * step + 1, step)


def number_ticks(low: int, high: int, most: float) -> Ticks:
    step = round_step(high - low, most)
    return {
        value: local_digits(f"{value:,}")
        for value in range(ceil(low / step) * step, high + 1, step)
    }


@dataclass(frozen=True)
class Plot:
    area: FRect
    across: tuple[float, float]
    y_ticks: Ticks

    @classmethod
    def inside(
        cls, canvas: Canvas, rect: FRect, across: tuple[float, float], y_ticks: Ticks, right: float
    ) -> "Plot":
        """With room in `rect` for the labels of both axes, and `right` more."""
        left = max(canvas.measure(label, CAPTION) for label in y_ticks.values()) + 10
        size = rect.width - left - right, rect.height - _ABOVE - _BELOW
        return cls(FRect((rect.x + left, rect.y + _ABOVE), size), across, y_ticks)

    def within(self, rect: FRect) -> "Plot":
        """The same plot on a layer that covers `rect`."""
        return replace(self, area=self.area.move(-rect.x, -rect.y))

    def x(self, value: float) -> float:
        low, high = self.across
        return self.area.x + self.area.width * (value - low) / (high - low)

    def y(self, value: float) -> float:
        low, high = min(self.y_ticks), max(self.y_ticks)
        return self.area.bottom - self.area.height * (value - low) / (high - low)

    def value_at(self, x: float) -> float:
        low, high = self.across
        return low + (x - self.area.x) / self.area.width * (high - low)

    def draw_axes(self, canvas: Canvas, x_ticks: Ticks) -> None:
        theme, area = canvas.theme, self.area
        for value, label in self.y_ticks.items():
            y = self.y(value)
            strength = 1 if value == min(self.y_ticks) else 0.4
            canvas.rule(area.x, area.right, y, mix(theme.panel, theme.line, strength))
            canvas.text(label, FRect(area.x - 88, y - 9, 80, 18), CAPTION, theme.muted, "right")
        for value, label in x_ticks.items():
            place = FRect(0, area.bottom + 5, canvas.measure(label, CAPTION) + 2, 18)
            place.centerx = self.x(value)
            canvas.fill(FRect(place.centerx - 0.5, area.bottom, 1, 4), theme.line)
            canvas.text(label, place.clamp(canvas.rect), CAPTION, theme.muted, "centre")


class LegendEntry(NamedTuple):
    label: str
    colour: Colour
    mark: Literal["line", "dashes", "solid", "hollow", "dot", "band"]


def legend(canvas: Canvas, rect: FRect, keys: Sequence[LegendEntry]) -> None:
    x, y = rect.x, rect.y + LEGEND_HEIGHT / 2
    for label, colour, mark in keys:
        if mark == "band":
            canvas.box(FRect(x, y - 6, 16, 12), mix(canvas.theme.panel, colour, 0.25), 2)
        if mark in ("line", "band"):
            canvas.box(FRect(x, y - 1.5, 16, 3), colour, 1.5)
        elif mark == "dashes":
            for left in (x, x + 10):
                canvas.fill(FRect(left, y - 1, 6, 2), colour)
        elif mark == "dot":
            canvas.dot((x + 10, y), 2.5, colour)
        else:
            (canvas.box if mark == "solid" else canvas.outline)(
                FRect(x + 4, y - 6, 12, 12), colour, 3
            )
        place = FRect(x + 22, y - 9, rect.right - x - 22, 18)
        x += canvas.text(label, place, CAPTION, canvas.theme.muted) + 38


class Readout(NamedTuple):
    """What a chart shows at one place along it."""

    x: float
    lines: list[str]
    marks: Sequence[tuple[float, Colour]] = ()


class Cursor:
    """Follows the pointer, or the arrow keys while the chart has the focus."""

    def __init__(self) -> None:
        self.index: int | None = None

    def draw(
        self,
        canvas: Canvas,
        plot: Plot,
        key: str,
        title: str,
        summary: str,
        stops: int,
        nearest: Callable[[float], int],
        read: Callable[[int], Readout],
    ) -> None:
        form = canvas.form
        if form.focus != key or (self.index or 0) >= stops:
            self.index = None

        def on_key(event: Event) -> bool:
            step = sideways(event) * max(1, stops // 100)
            if not stops or event.type != pygame.KEYDOWN:
                return False
            if step:
                self.index = stops - 1 if self.index is None else self.index + step
                self.index = max(0, min(stops - 1, self.index))
            elif event.key in (pygame.K_HOME, pygame.K_END):
                self.index = 0 if event.key == pygame.K_HOME else stops - 1
            else:
                return False
            return True

        words = tr("{title}, chart. {summary}", title=title, summary=summary)
        if stops:
            words += " " + tr("Left and right arrows read it.")
        if self.index is not None:
            words = spoken.listed(*read(self.index).lines)
        reach = plot.area.inflate(16, 2 * _ABOVE)
        look = form.add(
            Control(key=key, rect=reach, spoken=words, on_key=on_key, follows_pointer=True)
        )
        if look.focused:
            focus_ring(canvas, plot.area.inflate(2, 2), 2)
        if look.focused and self.index is not None:
            _show(canvas, plot, read(self.index))
        elif look.hovered and form.pointer and stops:
            _show(canvas, plot, read(nearest(plot.value_at(form.pointer[0]))))


def _show(canvas: Canvas, plot: Plot, reading: Readout) -> None:
    theme, area, x = canvas.theme, plot.area, plot.x(reading.x)
    canvas.fill(FRect(x - 0.5, area.y, 1, area.height), theme.muted)
    for value, colour in reading.marks:
        canvas.dot((x, plot.y(value)), 6.5, theme.panel)
        canvas.dot((x, plot.y(value)), 4.5, colour)
    styles = [TAG, *[CAPTION] * (len(reading.lines) - 1)]
    width = max(map(canvas.measure, reading.lines, styles)) + 22
    box = FRect(x + 12, area.y + 4, width, 18 * len(styles) + 14)
    if box.right > area.right:
        box.right = x - 12
    if reading.marks and plot.y(reading.marks[-1][0]) < area.centery:
        box.bottom = area.bottom - 6
    box.clamp_ip(area.inflate(60, 20))
    canvas.box(box, theme.text, 7)
    for row, (line, style) in enumerate(zip(reading.lines, styles, strict=True)):
        canvas.text(line, FRect(box.x + 11, box.y + 7 + 18 * row, width, 18), style, theme.bar)
