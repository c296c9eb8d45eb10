"""Tells the rows of a sheet that the history has from those that are new or corrected.

Games with the same day, deal and result share a series of ids, so that every computer gives a row
the same one. A row whose day or result was corrected therefore takes the old game's place.
"""

from bisect import bisect
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from datetime import date, time
from itertools import accumulate, count, islice, takewhile
from math import isclose

from freecell.exchange.batch import SHEET, Batch, SheetGame, facts_of, foreign_id, voided
from freecell.exchange.other_programs import source_name
from freecell.history import edits, queries
from freecell.history.kinds import GAMES, UNIMPORTED
from freecell.history.records import Import, PastDeals, Record
from freecell.history.store import Store
from freecell.play.game import Result

WELCOME_BACK = (edits.RESET, UNIMPORTED, edits.CORRECTED)
"""Bringing a sheet or another program's record in again after these is on purpose."""
# What a time is multiplied by when it is read in the wrong unit.
_UNIT_RATIOS = (1, 60, 1000, 1440, 3600, 60_000, 86400)
# A row that has no exact match is compared with this many look-alikes, which keeps it linear.
_MOST_COMPARED = 20


@dataclass
class Placed:
    new: list[Record] = field(default_factory=list)
    figures: list[Record] = field(default_factory=list)
    """Known games, with a corrected time or count of moves."""
    replaced: list[str] = field(default_factory=list)
    """The ids of the games that some of the new ones correct."""
    removed: int = 0
    """Rows whose games the player has removed."""
    doubles: int = 0
    """New games that look like earlier ones with another date or none."""


class _Pairing:
    """The sheet's rows and the history's games that have not been paired yet."""

    def __init__(self, rows: list[Record], games: list[Record]) -> None:
        self.rows, self.games = dict(enumerate(rows)), {game.id: game for game in games}

    def find(
        self, key: Callable[[Record], Hashable], fits: Callable[[Record, Record], object]
    ) -> list[tuple[int, Record]]:
        """Places of rows, each with a game of the same key that `fits` it."""
        alike: dict[Hashable, deque[Record]] = defaultdict(deque)
        for game in self.games.values() if self.rows else ():
            alike[key(game)].append(game)
        pairs = []
        for at, row in self.rows.items() if alike else ():
            games = alike.get(key(row), deque())
            if match := next((g for g in islice(games, _MOST_COMPARED) if fits(row, g)), None):
                games.remove(match)
                pairs.append((at, match))
        return pairs

    def take(self, pairs: list[tuple[int, Record]]) -> list[tuple[int, Record]]:
        for at, game in pairs:
            del self.rows[at], self.games[game.id]
        return pairs


def place_dated(store: Store, games: list[SheetGame], name: str, *, restore: bool) -> Placed:
    dated = [(game.when, game.record) for game in games if game.when]
    if not dated:
        return Placed()
    # In a sheet with the newest day on top, the games of one day run upwards too.
    if dated[0][0].date() > dated[-1][0].date():
        dated.reverse()
    batch, series = Batch(), [facts_of(when.date(), e.deal, e.result) for when, e in dated]
    for (when, record), facts in zip(dated, series, strict=True):
        batch.add_foreign(record, when, facts)
    rows, known = batch.records, queries.games_of_source(store, SHEET)
    causes = queries.removal_causes(store, GAMES.name)
    removed = {each for each, cause in causes.items() if not cause.startswith(WELCOME_BACK)}
    pairing, placed = _Pairing(rows, known), Placed()
    pairs = pairing.take(pairing.find(lambda e: (_day_key(e), e.ended, *_figures(e)), _always))
    pairs += pairing.take(pairing.find(lambda e: (_day_key(e), _clock(e)), _has_clock))
    pairs += pairing.take(pairing.find(_day_key, _agrees))
    taken = removed | {game.id for game in known}
    # A game that the player removed stays out, so it answers for one row of its series.
    ids: dict[str, Iterator[str]] = {}
    for at in list(pairing.rows) if removed else ():
        if series[at] not in ids:
            used = takewhile(lambda each: each in taken or each in causes, _ids(series[at]))
            ids[series[at]] = filter(removed.__contains__, used)
        if game_id := next(ids[series[at]], None):
            placed.new += [pairing.rows[at]._replace(id=game_id)] * restore
            placed.removed += not restore
            del pairing.rows[at]
    # In a sheet that is known by its other rows, a changed figure is an edit.
    pairs += pairing.take(pairing.find(_day_key, _may_be_at_once) if pairs else [])
    for at, game in pairs:
        both = zip(_figures(game), _figures(rows[at]), strict=True)
        if any(was and now and abs(was - now) >= 1 for was, now in both):
            seconds, moves = (
                rows[at].seconds or game.seconds,
                rows[at].move_count or game.move_count,
            )
            whole = store.get(GAMES, game.id) or game
            placed.figures.append(whole._replace(seconds=seconds, move_count=moves))
    corrected = dict(_corrections(pairing, [game for _, game in pairs], known, name))
    ids = {}
    for at, row in pairing.rows.items():
        free = ids.setdefault(series[at], (e for e in _ids(series[at]) if e not in taken))
        row = row._replace(id=next(free))
        if at in corrected and (old := store.get(GAMES, corrected[at].id)):
            notes = ("starred", "note", "starred_at", "noted_at")
            row = row._replace(**{each: getattr(old, each) for each in notes})
            placed.replaced.append(old.id)
        placed.new.append(row)
    added = [row for at, row in pairing.rows.items() if at not in corrected]
    placed.doubles = _count_doubles(store, added, known) if added else 0
    return placed


def _ids(facts: str) -> Iterator[str]:
    return (foreign_id(facts, number) for number in count(1))


def _day_key(game: Record) -> Hashable:
    is_won = game.result is Result.WON
    return (game.ended_at + game.utc_offset) // 86400, game.deal, is_won, game.rules_key


def _figures(game: Record) -> tuple[float | None, int | None]:
    return game.seconds, game.move_count


def _clock(game: Record) -> time | None:
    """A spreadsheet drops the seconds of a time of day when it saves."""
    clock = game.ended.time().replace(second=0)
    return None if clock == time() else clock


def _always(row: Record, game: Record) -> bool:
    return True


def _has_clock(row: Record, game: Record) -> bool:
    return _clock(row) is not None


def _may_be_at_once(row: Record, game: Record) -> bool:
    return len({_clock(row), _clock(game)} - {None}) < 2


def _agrees(row: Record, game: Record) -> bool:
    """In all that both state, though perhaps in another unit of time."""
    if len({row.move_count, game.move_count} - {None}) > 1 or not _may_be_at_once(row, game):
        return False
    if not (row.seconds and game.seconds):
        return True
    short, long = sorted((row.seconds, game.seconds))
    return any(isclose(short * ratio, long, abs_tol=1) for ratio in _UNIT_RATIOS)


def _is_reordered(row: Record, game: Record) -> bool:
    def parts(day: date) -> list[int]:
        return sorted((day.year % 100, day.month, day.day))

    return parts(row.ended) == parts(game.ended) and _agrees(row, game)


def _corrections(
    pairing: _Pairing, matched: list[Record], known: list[Record], name: str
) -> list[tuple[int, Record]]:
    """New rows that differ in the date or the result from a game which the sheet no longer has.

    They count only against an earlier import of this same sheet: one that is mostly accounted
    for, and has the same name, rows in common, or just its dates in another order.
    """
    sizes = Counter(game.import_id for game in known)
    begins = {game.import_id: game.ended_at for game in sorted(matched, key=lambda e: -e.ended_at)}

    def is_redated(row: Record, game: Record) -> bool:
        # A sheet that drops its oldest rows may well have the same deal again later.
        is_within = game.ended_at >= begins.get(game.import_id, 1e99)
        is_other_year = f"{row.ended:%m%d}" == f"{game.ended:%m%d}"
        return (is_other_year or (is_within and bool(row.deal))) and _agrees(row, game)

    def by_result(game: Record) -> Hashable:
        return game.deal, game.result, game.rules_key

    def by_day(game: Record) -> Hashable:
        return game.ended.date(), game.deal, game.rules_key

    trial = _Pairing([], [])
    trial.rows, trial.games = dict(pairing.rows), dict(pairing.games)
    reordered = trial.take(trial.find(by_result, _is_reordered))
    others = trial.take(trial.find(by_day, _agrees))
    others += trial.take(trial.find(by_result, is_redated))
    same_order = Counter(game.import_id for game in (*matched, *(g for _, g in reordered)))
    accounted = same_order + Counter(game.import_id for _, game in others)

    def is_same_sheet(mark: str) -> bool:
        if mark in begins or (name and Import(mark).name == name):
            return 2 * accounted[mark] > sizes[mark]
        return 2 * same_order[mark] > sizes[mark]

    return [(at, game) for at, game in reordered + others if is_same_sheet(game.import_id)]


def _count_doubles(store: Store, added: list[Record], known: list[Record]) -> int:
    """Only the player can tell, since a deal may well have been played twice."""
    swapped = {
        (e.deal, e.result, e.rules_key, e.ended.year, e.ended.day, e.ended.month) for e in known
    }
    undated = _Undated(queries.imported_runs(store))

    def is_double(game: Record) -> bool:
        year, month, day = game.ended.timetuple()[:3]
        facts = game.deal, game.result, game.rules_key, year, month, day
        return undated.has(game) or (day != month and facts in swapped)

    return sum(is_double(game) for game in added if game.deal) if swapped or undated.runs else 0


class _Undated:
    """The deals that earlier sheets without dates have brought."""

    def __init__(self, runs: list[PastDeals]) -> None:
        self.runs: dict[Hashable, list[PastDeals]] = defaultdict(list)
        for run in runs:
            self.runs[run.result, run.rules_key].append(run)
        self._reach = {
            key: [0, *accumulate((run.last for run in runs), max)]
            for key, runs in self.runs.items()
        }

    def has(self, game: Record) -> bool:
        key, number = (game.result, game.rules_key), game.deal or 0
        runs = self.runs.get(key)
        return bool(
            runs and number <= self._reach[key][bisect(runs, number, key=lambda e: e.first)]
        )


def place_undated(
    store: Store, games: list[SheetGame], name: str
) -> tuple[list[PastDeals], list[str]]:
    """The results that no earlier sheet has brought, and the ids of those that they correct."""
    records = [voided(game.record) for game in games if game.when is None]
    runs = queries.imported_runs(store) if records else []
    known, stem = _Undated(runs), "".join(filter(str.isprintable, name)).strip()[:50] or SHEET
    new: dict[str, PastDeals] = {}
    listed = set()
    for record in records:
        if record.deal and record.result:
            row = PastDeals.listed(record.deal, record.result, record.rules_key)
            listed.add(row.id)
            if not known.has(record):
                # Totals are of the named games.
                counts = record.result is not Result.VOID and record.rules.game is not None
                size = new.get(row.id, row).games + counts
                new[row.id] = row._replace(games=size, source=source_name(stem, record.rules))
    sizes = Counter(run.import_id for run in runs)
    still_listed = Counter(run.import_id for run in runs if run.id in listed)
    changed = Counter((row.first, row.rules_key) for row in new.values())
    replaced = [
        run.id
        for run in runs
        if run.games and run.id not in listed and changed[run.first, run.rules_key]
        if 2 * still_listed[run.import_id] >= sizes[run.import_id]
    ]
    return list(new.values()), replaced
