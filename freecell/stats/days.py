"""The daily deals, day by day."""

from datetime import date, timedelta

from freecell.history import queries
from freecell.history.records import Record
from freecell.history.store import Store
from freecell.languages.formats import duration, long_date
from freecell.languages.wording import phrase, tr, trn
from freecell.play.game import Result

_HABIT = timedelta(days=14)


def daily_results(store: Store, first: date, last: date) -> dict[date, Record]:
    """The game that speaks for each day: a win before a loss, on time before late, the first."""
    played = queries.daily_games(store, first, last)
    days: dict[date, Record] = {}
    for record in sorted(played, key=lambda each: (each.result is not Result.WON, each.late)):
        days.setdefault(date.fromisoformat(record.daily or ""), record)
    return days


def is_daily_due(store: Store, today: date) -> bool:
    """Today's is yet to be won, by a player who has played one lately."""
    days = daily_results(store, today - _HABIT, today)
    return bool(days) and not (today in days and days[today].result is Result.WON)


def result_line(record: Record) -> str:
    """A finished daily deal in one line, to send to a friend. It gives no move away."""
    is_won, day = record.result is Result.WON, long_date(date.fromisoformat(record.daily or ""))
    words = phrase("FreeCell daily deal, {date} (#{deal}): not won.")
    if is_won:
        words = phrase("FreeCell daily deal, {date} (#{deal}): won in {time}.")
    sentences = [tr(words, date=day, deal=str(record.deal), time=duration(record.seconds))]
    if is_won and record.move_count:
        sentences.append(trn("{count} move.", "{count} moves.", record.move_count))
    sentences += [tr("Unaided.")] * (is_won and record.help == 0 and not record.seen_before)
    sentences += [tr("Strict.")] * record.is_strict + [tr("Played late.")] * record.late
    return " ".join(sentences)
