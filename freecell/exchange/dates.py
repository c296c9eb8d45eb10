"""Dates as people and spreadsheets spell them."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache

from freecell.exchange.choices import DateOrder
from freecell.languages.formats import MONTHS
from freecell.languages.wording import phrase, tr

_YEARS = range(1971, 3000)
_SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30)
# German, French, Spanish, Italian, Dutch, Portuguese, Polish and Russian, without accents.
_OTHER_MONTHS = (
    "januar janvier enero gennaio januari janeiro janner stycznia января",
    "februar fevrier febrero febbraio februari fevereiro lutego февраля",
    "marz mrz mars marzo maart mrt marco marca марта",
    "avril abril aprile kwietnia апреля",
    "mai mayo maggio mei maio maja мая",
    "juni juin junio giugno junho czerwca июня",
    "juli juillet julio luglio julho lipca июля",
    "aout agosto augustus sierpnia августа",
    "septembre septiembre settembre setembro wrzesnia сентября",
    "oktober octobre octubre ottobre outubro pazdziernika октября",
    "novembre noviembre novembro listopada ноября",
    "dezember decembre diciembre dicembre dezembro grudnia декабря",
)
_MONTH_NAMES = {
    name: month
    for month, (english, others) in enumerate(zip(MONTHS, _OTHER_MONTHS, strict=True), 1)
    for name in (english.lower(), *others.split())
}
_NO_DATE = {
    None: phrase("{text!r} is not a date such as 2024-01-31."),
    DateOrder.DAY_FIRST: phrase("{text!r} is not a date that is day-first."),
    DateOrder.MONTH_FIRST: phrase("{text!r} is not a date that is month-first."),
    DateOrder.YEAR_FIRST: phrase("{text!r} is not a date that is year-first."),
}
_FILLER = re.compile(r"(mon|tue|wed|thu|fri|sat|sun)[a-z]*|st|nd|rd|th|er|of|de|at|the|[年月日гr]")
_ZONE = r"z|utc|gmt|(?:utc|gmt)?([+-])(\d\d?):?(\d\d)?(?::(\d\d))?"
_TIME = re.compile(
    r"(?:(?<=\d)t|[\s,]+)(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?"
    rf"\s*(?:(?P<half>[ap])\.?m\.?)?\s*(?P<zone>{_ZONE})?$"
)
_YEAR_LAST = re.compile(r"(?:[a-z]+[., ]+)?(\d\d?) ?[-/. ] ?(\d\d?) ?[-/. ] ?(\d{4}|\d\d)(?!\d)")


def from_1904(text: str) -> str:
    """A count of days from 1904 as the usual count, from 1900. Other dates stay as they are."""
    return re.sub(r"^\d{5}(?=[.,]\d+$|$)", lambda days: str(int(days[0]) + 1462), text)


def needs_order(text: str) -> bool:
    return bool(_YEAR_LAST.match(_plain(text)))


def is_date(text: str, *, is_spelt: bool = False) -> bool:
    """With `is_spelt`, a bare number is none, though it may be a spreadsheet's count of days."""
    if is_spelt and re.fullmatch(r"\d+(?:[.,]\d+)?", text):
        return False
    return any(find_date(text, order) for order in DateOrder)


def is_future(when: datetime) -> bool:
    """It may be tomorrow already where the game was played."""
    return when.date() > date.today() + timedelta(days=1)


def find_date(text: str, order: DateOrder) -> datetime | None:
    try:
        return read_date(text, order)
    except ValueError:
        return None


@lru_cache(maxsize=64)
def read_date(text: str, order: DateOrder) -> datetime:
    """Raises ValueError.

    >>> [str(read_date(text, DateOrder.DAY_FIRST)) for text in ("3/2/24 1:05 pm", "Feb 3rd, 2024")]
    ['2024-02-03 13:05:00', '2024-02-03 00:00:00']
    """
    try:
        when = _read(text, order)
    except (ValueError, OverflowError):
        fault = _NO_DATE[order if needs_order(text) else None]
        raise ValueError(tr(fault, text=text[:40])) from None
    if when.year not in _YEARS:
        fault = phrase("The date {text!r} is not from {first:d} to {last:d}.")
        raise ValueError(tr(fault, text=text, first=_YEARS[0], last=_YEARS[-1]))
    return when


@lru_cache(maxsize=64)
def read_zone(text: str) -> timezone:
    match = re.fullmatch(_ZONE, text.lower())
    if match is None or int(match[2] or 0) > 22:
        raise ValueError(tr("{text!r} is not a time zone such as UTC+01:00.", text=text[:40]))
    hours, minutes, seconds = (int(part or 0) for part in match.groups()[1:])
    offset = timedelta(hours=hours, minutes=minutes, seconds=seconds)
    return timezone(-offset if match[1] == "-" else offset)


def _read(text: str, order: DateOrder) -> datetime:
    if len(text) > 80:
        raise ValueError
    if re.fullmatch(r"\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?|\d{8}(T\d{4,6}Z?)?", text):
        return datetime.fromisoformat(text)
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        days = float(text.replace(",", "."))
        return _SPREADSHEET_DAY_ZERO + timedelta(seconds=round(days * 86400))
    if match := re.fullmatch(r"(\d{10})(\d{3}|\.\d+)?", text):
        return datetime.fromtimestamp(int(match[1]), UTC).astimezone()
    text, clock = _plain(text), time()
    if (match := _TIME.search(text)) and len(re.findall(r"\d+", text[: match.start()])) > 1:
        text, clock = text[: match.start()], _clock(match)
    return datetime.combine(_day(text, order), clock)


def _plain(text: str) -> str:
    text = text.strip("'")
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.lower())
    return re.sub("[\u0300-\u036f]", "", re.sub("[\u2010-\u2015\u2212]", "-", letters))


def _clock(match: re.Match[str]) -> time:
    hour = int(match["hour"])
    if match["half"] and hour <= 12:
        hour = hour % 12 + 12 * (match["half"] == "p")
    zone = read_zone(match["zone"]) if match["zone"] else None
    return time(hour, int(match["minute"]), int(match["second"] or 0), tzinfo=zone)


def _day(text: str, order: DateOrder) -> date:
    numbers = re.findall(r"\d+", text)
    words = [word for word in re.findall(r"[^\W\d]+", text) if not _FILLER.fullmatch(word)]
    if len(numbers) == 3 and words and text.startswith(words[0]):
        del words[0]  # A weekday, in whichever language.
    is_year_first = len("".join(numbers[:1])) == 4
    if words:
        (word,) = words
        (month,) = {n for name, n in _MONTH_NAMES.items() if word[2:] and name.startswith(word)}
        day, year = reversed(numbers) if is_year_first else numbers
    elif is_year_first or order is DateOrder.YEAR_FIRST:
        year, month, day = numbers
        if len(year) < 2 or len(day) > 2:
            raise ValueError
    elif order is DateOrder.DAY_FIRST:
        day, month, year = numbers
    else:
        month, day, year = numbers
    if len(year) == 2:
        year = ("19" if year > "70" else "20") + year
    return date(int(year), int(month), int(day))
