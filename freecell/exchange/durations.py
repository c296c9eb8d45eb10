"""How long a game took, as people type it and as spreadsheets then save it."""

import re
from statistics import median

from freecell.exchange import cells
from freecell.exchange.choices import Alternative, Choices, DoubtError, TimeUnit
from freecell.exchange.headings import has_unknown_unit, unit_in
from freecell.languages.wording import phrase, tr

UNIT_NAMES = {
    TimeUnit.SECONDS: phrase("Seconds"),
    TimeUnit.MINUTES: phrase("Minutes"),
    TimeUnit.TENTHS: phrase("1/10 second"),
    TimeUnit.HUNDREDTHS: phrase("1/100 second"),
    TimeUnit.MILLISECONDS: phrase("Milliseconds"),
    TimeUnit.HOURS: phrase("Hours"),
    TimeUnit.DAYS: phrase("Parts of a day"),
    TimeUnit.MINUTES_AS_HOURS: phrase("Minutes saved as hours"),
}
_HOUR, _DAY = 3600, 86400
_SECONDS_IN = {
    TimeUnit.SECONDS: 1,
    TimeUnit.MINUTES: 60,
    TimeUnit.TENTHS: 0.1,
    TimeUnit.HUNDREDTHS: 0.01,
    TimeUnit.MILLISECONDS: 0.001,
    TimeUnit.HOURS: _HOUR,
    TimeUnit.DAYS: _DAY,
    TimeUnit.MINUTES_AS_HOURS: _DAY / 60,
}
# A column of plain seconds has its middle in here. Outside, it may have another unit.
_USUAL_SECONDS = (30, 5 * _HOUR)
# Past 24:00 a spreadsheet shows the first days of its calendar.
_CLOCK = re.compile(
    r"(?:(?:1899-12-3[01]|1900-01-0(?P<iso>\d)|0?(?P<one>\d)[/.]0?(?P<other>\d)[/.]1900)[ t])?"
    r"(?P<first>\d{1,4}):(?P<second>[0-5]\d)(?::(?P<third>[0-5]\d))?(?:[.,](?P<part>\d{1,9}))?"
    r" ?(?:(?P<half>[ap])\.?m\.?)?"
)
_AMOUNT = re.compile(r"(\d{1,9}(?:[.,]\d{1,9})?) ?([^\W\d]+|'{1,2}|[\"′″]{1,2}|$)[.,]? ?")
_PRIMES = {"'": 60, "′": 60, "''": 1, "′′": 1, '"': 1, "″": 1}


def read_duration(cell: str, unit: TimeUnit) -> float | None:
    """In seconds. Raises ValueError.

    >>> [read_duration(cell, TimeUnit.MINUTES) for cell in ("5.2", "5:12", "0:05:12", "5m 12s")]
    [312.0, 312.0, 312.0, 312.0]
    """
    text = cell.lower()
    if text.isdecimal() and len(text) < 7:
        return round(int(text) * _SECONDS_IN[unit], 3)
    if clock := _CLOCK.fullmatch(text):
        seconds = _clock_seconds(clock)
        if clock["third"] or clock["half"]:
            return seconds / 60 if unit is TimeUnit.MINUTES_AS_HOURS else seconds
        part = float(f"0.{clock['part'] or 0}")
        return seconds if unit is TimeUnit.HOURS else seconds / 60 + part
    if (spelt := _spelt_out(text)) is not None:
        return spelt
    # No game takes a second and a bit, so 1,665 has a mark between its thousands.
    most = {TimeUnit.SECONDS: 1, TimeUnit.MILLISECONDS: 3}.get(unit)
    is_grouped = most and re.fullmatch(rf"(?!0)\d{{1,{most}}}[.,]\d{{3}}", cell)
    number = (cells.whole if is_grouped else cells.decimal)(cell, "duration")
    return None if number is None else round(number * _SECONDS_IN[unit], 3)


def _clock_seconds(clock: re.Match[str]) -> float:
    """With the first number as hours."""
    hours = int(clock["first"])
    if clock["half"]:
        hours = hours % 12 + 12 * (clock["half"] == "p")
    days = max(int(clock[name] or 0) for name in ("iso", "one", "other"))
    seconds = float(f"{clock['third']}.{clock['part'] or 0}") if clock["third"] else 0
    return days * _DAY + hours * _HOUR + int(clock["second"]) * 60 + seconds


def _spelt_out(text: str) -> float | None:
    """`5 min`, `5m12s`, `1h05` or `5'12"`."""
    text = text.removeprefix("pt")
    amounts = _AMOUNT.findall(text) if len(text) < 60 else []
    if not amounts or not amounts[0][1] or _AMOUNT.sub("", text):
        return None
    total = scale = 0.0
    for number, word in amounts:
        unit = unit_in(word)
        scale = _SECONDS_IN[unit] if unit else _PRIMES.get(word, 0 if word else scale / 60)
        if not scale:
            return None
        total += scale * float(number.replace(",", "."))
    return total


def settle_unit(heading: str, column: list[str], remarks: str) -> TimeUnit:
    """`remarks` are the words around the table. Raises DoubtError."""
    stated = unit_in(heading)
    clocks = [match for cell in column if (match := _CLOCK.fullmatch(cell.lower()))]
    long = [clock for clock in clocks if clock["third"] or clock["half"]]
    if long and stated is not TimeUnit.HOURS and not any(_clock_seconds(c) % 60 for c in long):
        middle = median(map(_clock_seconds, long))
        if middle >= 2 * _HOUR:
            return TimeUnit.MINUTES_AS_HOURS
        if middle >= _HOUR:
            raise _doubt(heading, long[0][0], stated or TimeUnit.SECONDS, TimeUnit.MINUTES_AS_HOURS)
    short = [clock for clock in clocks if not (clock["third"] or clock["half"] or clock["part"])]
    is_open = stated is not TimeUnit.HOURS and ":" not in heading and len(short) > 2
    if is_open and median(map(_clock_seconds, short)) / 60 < _USUAL_SECONDS[0]:
        raise _doubt(heading, short[0][0], TimeUnit.HOURS, TimeUnit.SECONDS)
    numbers = {cell: number for cell in column if (number := _number_or_zero(cell))}
    if numbers and has_unknown_unit(heading):
        units = (TimeUnit.TENTHS, TimeUnit.HUNDREDTHS, TimeUnit.SECONDS, stated or TimeUnit.MINUTES)
        raise _doubt(heading, next(iter(numbers)), *dict.fromkeys(units))
    if not numbers or stated in (TimeUnit.HOURS, TimeUnit.DAYS, TimeUnit.MILLISECONDS):
        return stated or TimeUnit.SECONDS
    middle, example = median(numbers.values()), next(iter(numbers))
    if middle < 1 and any(re.search(r"[.,]\d{4}|e-", cell.lower()) for cell in numbers):
        if stated is TimeUnit.MINUTES:
            raise _doubt(heading, example, stated, TimeUnit.DAYS, TimeUnit.MINUTES_AS_HOURS)
        # What was typed as 5:12 comes to whole seconds in only the right reading, or in both.
        if any(abs(n * _DAY / 60 - round(n * _DAY / 60)) > 0.1 for n in numbers.values()):
            if middle * _DAY < _HOUR:
                return TimeUnit.DAYS
        elif not _HOUR / 2 < middle * _DAY < 2 * _HOUR:
            return TimeUnit.DAYS if middle * _DAY < _HOUR else TimeUnit.MINUTES_AS_HOURS
        raise _doubt(heading, example, TimeUnit.DAYS, TimeUnit.MINUTES_AS_HOURS, TimeUnit.HOURS)
    if stated is None and middle < _USUAL_SECONDS[0]:
        raise _doubt(heading, example, TimeUnit.MINUTES, TimeUnit.SECONDS)
    if stated is None and middle > _USUAL_SECONDS[1]:
        raise _doubt(heading, example, TimeUnit.MILLISECONDS, TimeUnit.SECONDS)
    for word in re.findall(r"[^\W\d]{2,}", "" if stated else remarks[:1000]):
        if (unit := unit_in(word)) in (TimeUnit.MINUTES, TimeUnit.MILLISECONDS):
            raise _doubt(heading, example, unit, TimeUnit.SECONDS)
        if word.lower() in (TimeUnit.TENTHS, TimeUnit.HUNDREDTHS):
            raise _doubt(heading, example, TimeUnit(word.lower()), TimeUnit.SECONDS)
    return stated or TimeUnit.SECONDS


def _number_or_zero(cell: str) -> float:
    try:
        return cells.decimal(cell, "duration") or 0
    except ValueError:
        return 0


def _doubt(heading: str, example: str, *units: TimeUnit) -> DoubtError:
    asked = phrase(
        "The column “{name}” has times such as {text!r}, and nothing settles their unit."
    )
    answers = (Alternative(tr(UNIT_NAMES[unit]), Choices(unit=unit)) for unit in units)
    return DoubtError(tr(asked, name=" ".join(heading.split())[:40], text=example[:40]), *answers)


def is_duration(column: list[str]) -> bool | None:
    """Whether a column called just "Time" says how long, or else when. None if it could be both."""
    clocks = [match for cell in column if (match := _CLOCK.fullmatch(cell.lower()))]
    if 2 * len(clocks) <= sum(not cells.is_blank(cell) for cell in column):
        return True
    times = list(map(_clock_seconds, clocks))
    if max(times, default=_DAY) >= _DAY or any(c["part"] and not c["third"] for c in clocks):
        return True
    if median(times) < _HOUR:
        return True
    if any(time % 60 for time in times) or any(clock["half"] for clock in clocks):
        return False
    # Few people play most of their games before seven in the morning.
    return True if median(times) < 7 * _HOUR else None
