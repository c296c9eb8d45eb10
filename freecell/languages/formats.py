"""Numbers, durations and dates as a player reads them."""

from datetime import date

from freecell.languages.wording import CONTEXT_MARK, capitalised, local_digits, phrase, tr

NOTHING = "–"

# Not `strftime`, whose names follow the system and not the game's language.
_MONTHS = phrase(
    "January February March April May June July August September October November December"
    "##in a date"
)
_MONTHS_ALONE = phrase(
    "January February March April May June July August September October November December"
    "##on their own"
)
_SHORT_MONTHS = phrase("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")
MONTHS = tuple(_MONTHS.partition(CONTEXT_MARK)[0].split())
"""In English."""


def long_month(month: int) -> str:
    return tr(_MONTHS_ALONE).split()[month - 1]


def short_month(month: int) -> str:
    return tr(_SHORT_MONTHS).split()[month - 1]


def long_date(day: date) -> str:
    month = tr(_MONTHS).split()[day.month - 1]
    return tr("{day} {month} {year:d}##a long date", day=day.day, month=month, year=day.year)


def short_date(day: date, *, year: bool = True) -> str:
    month = short_month(day.month)
    if not year:
        return tr("{day} {month}##a short date", day=day.day, month=month)
    return tr("{day} {month} {year:d}##a short date", day=day.day, month=month, year=day.year)


def percent(share: float | None, places: int = 0) -> str:
    """Never rounds up to perfect or down to nothing.

    >>> percent(0.5), percent(0.9996), percent(2 / 3, 1), percent(1, 1), percent(None)
    ('50%', '99%', '66.7%', '100%', '–')
    """
    if share is None:
        return NOTHING
    least = 10**-places if 0 < share < 1 else 0
    held = min(max(100 * share, least), 100 - least) if share <= 1 else 100 * share
    digits = f"{round(held, places):g}"
    return tr("{number}%", number=local_digits(digits))


def win_percent(share: float | None) -> str:
    """The one way in which a win rate is written.

    >>> win_percent(0.899), win_percent(0.9)
    ('89.9%', '90%')
    """
    return percent(share, 1)


def format_duration(seconds: float) -> str:
    """
    >>> format_duration(65.9), format_duration(3725)
    ('1:05', '1:02:05')
    """
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def duration(seconds: float | None) -> str:
    return NOTHING if seconds is None else format_duration(seconds)


def long_duration(seconds: float) -> str:
    """
    >>> long_duration(42), long_duration(3000), long_duration(7500), long_duration(4e6)
    ('42 s', '50 min', '2 h 5 min', '1,111 h')
    """
    hours, minutes = divmod(int(seconds) // 60, 60)
    if hours and minutes and hours < 100:
        return tr("{hours} h {minutes} min", hours=hours, minutes=minutes)
    if hours:
        return tr("{hours} h", hours=hours)
    return (
        tr("{minutes} min", minutes=minutes) if minutes else tr("{seconds} s", seconds=int(seconds))
    )


def number(value: float | None) -> str:
    return NOTHING if value is None else local_digits(f"{value:,.1f}".removesuffix(".0"))


def signed(value: float | None) -> str:
    """
    >>> signed(3), signed(-2.5), signed(0)
    ('+3', '−2.5', '0')
    """
    sign = "" if not value else "+" if value > 0 else "−"
    return sign + number(value and abs(value))


def sentence(clause: str) -> str:
    return f"{capitalised(clause).removesuffix('.')}."
