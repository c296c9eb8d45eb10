"""Whether a sheet's dates begin with the day, the month or the year."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from freecell.exchange.choices import Alternative, Choices, DateOrder, DoubtError
from freecell.exchange.dates import find_date, is_future, needs_order
from freecell.history.errors import HistoryError
from freecell.languages.formats import long_date
from freecell.languages.wording import tr

_YEAR_LAST_ORDERS = (DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)
_DAYS_THAT_TELL = 4
_SPAN_RATIO = 3


def settle_order(dates: Iterable[tuple[int, str]]) -> DateOrder:
    """The one order that fits every date, given with its line. Raises HistoryError."""
    lines: dict[str, int] = {}
    for line, text in dates:
        if needs_order(text):
            lines.setdefault(text, line)
    readings = {order: [find_date(text, order) for text in lines] for order in DateOrder}
    orders = [order for order in _YEAR_LAST_ORDERS if all(readings[order])]
    year_first = [when for when in readings[DateOrder.YEAR_FIRST] if when and not is_future(when)]
    if lines and len(year_first) == len(lines):
        spans = [_span(readings[order]) for order in orders]
        # The day changes from game to game and the year hardly does, which tells them apart.
        is_telling = len({when.date() for when in year_first}) >= _DAYS_THAT_TELL
        if not orders or (is_telling and _span(year_first) * _SPAN_RATIO < min(spans)):
            return DateOrder.YEAR_FIRST
        if not (is_telling and min(spans) * _SPAN_RATIO < _span(year_first)):
            orders.append(DateOrder.YEAR_FIRST)
    if not orders:
        return _likeliest_order(lines, readings)
    for at, (text, line) in enumerate(lines.items()):
        days = {long_date(when): order for order in orders if (when := readings[order][at])}
        if len(days) > 1:
            raise _doubt(line, text, days)
    return orders[0]


def _span(moments: Iterable[datetime | None]) -> timedelta:
    days = [when.date() for when in moments if when]
    return max(days) - min(days)


def _likeliest_order(
    lines: dict[str, int], readings: dict[DateOrder, list[datetime | None]]
) -> DateOrder:
    """No order fits every date, so either one is no date at all or they disagree."""
    proof: dict[DateOrder, tuple[int, str]] = {}
    for at, (text, line) in enumerate(lines.items()):
        fitting = [order for order in _YEAR_LAST_ORDERS if readings[order][at]]
        if len(fitting) == 1:
            proof.setdefault(fitting[0], (line, text))
    if len(proof) < 2:
        return next(iter(proof), DateOrder.DAY_FIRST)
    (day_line, day_text), (month_line, month_text) = (proof[each] for each in _YEAR_LAST_ORDERS)
    raise HistoryError(
        tr(
            "The dates disagree: line {day_line:d} ({day_text!r}) is day-first "
            "but line {month_line:d} ({month_text!r}) is month-first.",
            day_line=day_line,
            day_text=day_text,
            month_line=month_line,
            month_text=month_text,
        )
    )


def _doubt(line: int, text: str, days: dict[str, DateOrder]) -> DoubtError:
    *others, last = days
    question = tr(
        "On line {line:d}, the date {text!r} could be {one} or {other}, "
        "and nothing in the file settles it.",
        line=line,
        text=text,
        one=", ".join(others),
        other=last,
    )
    return DoubtError(
        question, *(Alternative(day, Choices(order=order)) for day, order in days.items())
    )
