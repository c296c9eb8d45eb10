"""Numbers and dates as the statistics spell them."""

from datetime import date

# Not `strftime`, whose names follow the locale while the rest of the game is in English.
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


def count(number: int, noun: str, plural: str = "") -> str:
    """
    >>> count(1, "game"), count(1200, "loss", "losses")
    ('1 game', '1,200 losses')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def long_date(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"
