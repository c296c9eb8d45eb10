"""Round dates for a chart's axis."""

from datetime import date
from math import ceil

from freecell.play.formats import short_date, short_month
from freecell.stats.series import Period
from freecell.ui.toolkit.charts.plot import Ticks, round_step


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
