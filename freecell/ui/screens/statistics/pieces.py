"""The pieces that the statistics' pages are made of."""

from datetime import date
from math import ceil

from pygame import FRect

from freecell.languages.formats import short_date, short_month
from freecell.stats.labels import Labelled
from freecell.stats.series import Period
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.charts.plot import Ticks, round_step
from freecell.ui.toolkit.theme import BODY, CAPTION, HEADING, Colour
from freecell.ui.toolkit.widgets.panels import cut_left, cut_top


def date_ticks(low: int, high: int, most: float) -> Ticks:
    """Days, Mondays, months or years between two ordinals, whichever fit."""
    for stride in (1, 2, 7, 14):
        if (high - low) / stride <= most:
            days = (day for day in range(low, high + 1) if (day - 1) % stride == 0)
            return {day: short_date(date.fromordinal(day), year=False) for day in days}
    months = month_ticks(Period.MONTH.index_of(low - 1) + 1, Period.MONTH.index_of(high), most)
    return {Period.MONTH.start(int(month)).toordinal(): label for month, label in months.items()}


def month_ticks(low: int, high: int, most: float) -> Ticks:
    """Between two indices of months. January is named by its year."""
    years = 12 * round_step((high - low) / 12, most)
    stride = next((months for months in (1, 2, 3, 6) if (high - low) / months <= most), years)
    return {
        month: short_month(month % 12 + 1) if month % 12 else str(month // 12)
        for month in range(ceil(low / stride) * stride, high + 1, stride)
    }


def rate_meter(
    canvas: Canvas,
    rect: FRect,
    figure: Labelled,
    share: float | None,
    colour: Colour,
    icon: str = "",
) -> FRect:
    """Returns its track, for further marks."""
    line, rest = cut_top(rect, 26, 2)
    taken = canvas.text(figure.value, line, HEADING, align="right")
    if icon:
        canvas.icon(icon, (line.right - taken - 12, line.centery), canvas.theme.text, 18)
    taken += 10 + 18 * bool(icon)
    used = canvas.text(
        figure.label, cut_left(line, line.width - taken)[0], BODY, canvas.theme.muted
    )
    note, _ = cut_left(cut_left(line, used, 8)[1], line.width - used - taken - 8)
    if canvas.measure(figure.note, CAPTION) <= note.width:
        canvas.text(figure.note, note.move(0, 1), CAPTION, canvas.theme.muted)
    track, _ = cut_top(rest, 8)
    canvas.box(track, canvas.theme.raised, 4)
    if share:
        canvas.box(cut_left(track, max(track.height, track.width * share))[0], colour, 4)
    return track


def mark_on(canvas: Canvas, track: FRect, share: float) -> None:
    mark = FRect(track.x + (track.width - 3) * share, track.y - 3, 3, track.height + 6)
    canvas.box(mark.inflate(2, 0), canvas.theme.panel, 0)
    canvas.box(mark, canvas.theme.text, 1.5)
