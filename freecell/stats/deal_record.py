"""The player's record on one deal, in words."""

from collections import Counter

from freecell.history import queries
from freecell.history.records import Record
from freecell.history.store import Store
from freecell.languages.formats import format_duration, short_date
from freecell.languages.wording import phrase, tr
from freecell.play.game import Result
from freecell.rules import Rules

_TALLIES = {
    Result.WON: phrase("{count} won"),
    Result.LOST: phrase("{count} lost"),
    Result.VOID: phrase("{count} void"),
}
_LATEST = {
    Result.WON: phrase("Last won on {date}."),
    Result.LOST: phrase("Last lost on {date}."),
    Result.VOID: phrase("Last void on {date}."),
}
_PAST = {
    Result.WON: phrase("Won, by your past progress."),
    Result.LOST: phrase("Lost, by your past progress."),
    Result.VOID: phrase("Void, by your past progress."),
}


def record_on_deal(store: Store, number: int, rules: Rules, *, is_on_table: bool = False) -> str:
    records = queries.games_of_deal(store, number)
    same = [record for record in records if record.rules_key == rules.key]
    sentences = [tr("This deal is on the table now.")] * is_on_table
    sentences += [_earlier_games(same)] if same else []
    if past := queries.past_result(store, number, rules):
        sentences.append(tr(_PAST[past]))
    if records and not sentences:
        return tr("You have played this deal only under other rules.")
    return " ".join(sentences) or tr("You have not played this deal before.")


def _earlier_games(records: list[Record]) -> str:
    tally, latest = Counter(record.result for record in records), records[-1]
    counts = ", ".join(
        tr(_TALLIES[result], count=tally[result]) for result in Result if tally[result]
    )
    sentences = [
        tr("Earlier games: {results}.", results=counts),
        tr(_LATEST[latest.result or Result.VOID], date=short_date(latest.ended.date())),
    ]
    if times := [r.seconds for r in records if r.result is Result.WON and r.seconds]:
        sentences.append(tr("Best time of wins {time}.", time=format_duration(min(times))))
    return " ".join(sentences)
