"""What the player changes in the history. Each change is more facts, so each can be undone."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from freecell.history import merging, queries
from freecell.history.database import Database
from freecell.history.facts import Fact
from freecell.history.kinds import (
    DIAGNOSES,
    GAMES,
    IMPORTS,
    KINDS,
    PAST_DEALS,
    REMOVED,
    RESULTS,
    SEEN_BOARDS,
    TOTALS,
    UNIMPORTED,
    VARIATIONS,
    Copies,
    Kind,
)
from freecell.history.records import Import, Record, SeenBoard, Totals
from freecell.rules import deal

RESET, CORRECTED, MOVED = "reset", "corrected", "moved"
"""Causes of removals. A reset's is followed by its moment in milliseconds."""

_LONGEST_NAME = 60
_STAMPS = {"starred": "starred_at", "note": "noted_at"}
# How many games and deals a kind's rows stand for, in SQL.
_SIZES: dict[Kind[Any], str] = {
    GAMES: "count(*), 0",
    TOTALS: "sum(played), 0",
    PAST_DEALS: "sum(games), sum(last - first + 1)",
}


def annotate(history: Database, game_id: str, name: str, value: object) -> None:
    """Set `starred` or `note`."""
    if record := history.get(GAMES, game_id):
        stamp = round(max(time.time(), (getattr(record, _STAMPS[name]) or 0) + 0.001), 3)
        values = {name: GAMES.fields[name].checked(value), _STAMPS[name]: stamp}
        history.add([Fact.of(GAMES.name, game_id, values, stamp)])


def remove_game(history: Database, record: Record) -> None:
    """It makes no record: no later game becomes a first attempt, and no unaided streaks join."""
    cause = REMOVED
    if queries.ends_unaided_streak(history, record):
        cause = f"{queries.STREAK_END} {record.rules_key} {record.sequence!r}"
    if record.deal:
        facts = [SEEN_BOARDS.fact(SeenBoard.of(deal(record.deal, record.rules)))]
        for later in queries.games_of_deal(history, record.deal):
            if later.rules_key == record.rules_key and later.sequence > record.sequence:
                facts.append(Fact.of(GAMES.name, later.id, {"seen_before": True}))
        history.add(facts)
    history.remove(GAMES, [record.id], cause)


def move_games(source: Database, target: Database, ids: Sequence[str]) -> None:
    """They are in the target before they leave the source. Raises HistoryError."""
    copies: Copies = {}
    lines = [line for each in ids for line in _ids(source, VARIATIONS, "WHERE game = ?", each)]
    for kind, subjects in ((GAMES, ids), (DIAGNOSES, ids), (VARIATIONS, lines)):
        states = (source.state(kind, subject) for subject in subjects)
        copies[kind] = [(each.row, each.clock) for each in states if each.row and not each.cause]
    with target.changing():
        merge(target, copies, restore=True)
    with source.changing():
        source.remove(GAMES, ids, MOVED)


def set_totals(history: Database, totals: Totals) -> None:
    """Add or correct typed totals; no games removes them."""
    if totals.played:
        history.put(TOTALS, [totals.identified()])
    else:
        history.remove(TOTALS, [totals.id])


class Reset(NamedTuple):
    cause: str
    at: float
    games: int
    """Those that are still out."""


def reset(history: Database) -> Reset:
    """Take out every result that is known here. Unfinished games stay. Raises HistoryError."""
    cause = f"{RESET} {time.time_ns() // 10**6}"
    with history.changing():
        games = queries.size(history)
        for kind in RESULTS:
            history.remove(kind, _ids(history, kind), cause)
    return Reset(cause, time.time(), games)


def resets(history: Database) -> list[Reset]:
    """Those that can be undone, the latest first."""
    found = []
    # A removal may have arrived for a game that this computer never had.
    kept = """EXISTS (SELECT 1 FROM facts
        WHERE subject = id AND facts.kind = 'games' AND instr(line, CAST('"result":' AS BLOB)))"""
    query = f"SELECT cause, max(clock), sum(kind = 'games' AND {kept}) FROM removals"
    for cause, at, games in history.select(f"{query} WHERE cause GLOB 'reset*' GROUP BY 1"):
        for kind, name in ((TOTALS, "played"), (PAST_DEALS, "games")):
            rows = (history.state(kind, each).row for each in _removed(history, kind, cause))
            games += sum(getattr(row, name, 0) for row in rows)
        stamp = cause.removeprefix(RESET).strip()
        found.append(Reset(cause, int(stamp) / 1000 if stamp.isdecimal() else at, games))
    return sorted(found, key=lambda each: each.at, reverse=True)


def put_back(history: Database, cause: str) -> int:
    """All that was removed for this cause. Returns the games gained. Raises HistoryError."""
    with history.changing():
        before = queries.size(history)
        for kind in KINDS.values():
            history.remove(kind, _removed(history, kind, cause), None)
        return queries.size(history) - before


def new_import_id(history: Database, name: str) -> str:
    """It sorts after every earlier one, even if the clock has been put back."""
    (last,) = history.select("SELECT max(id) FROM imports")[0]
    moment = max(time.time_ns() // 10**6, round(1000 * (Import(last or "").at or 0)) + 1)
    shown = "".join(filter(str.isprintable, name))[:_LONGEST_NAME]
    return f"{moment} {shown}".strip()


def merge(
    history: Database, copies: Copies, via: str = "", *, restore: bool = False
) -> Counter[str]:
    """As `merging.merge`. Call it within `changing`."""
    return history.read(merging.merge, copies, via, restore=restore)


def copies_of(history: Database, kind: Kind[Any]) -> Iterator[tuple[Any, float]]:
    """As `merging.copies_of`. Call it within `reading`."""
    return history.read(merging.copies_of, kind)


def imports(history: Database) -> list[Import]:
    """Those that can be undone, the latest first."""
    query = "SELECT max(clock) FROM removals WHERE cause GLOB 'reset*'"
    last_reset = history.select(query)[0][0] or 0
    found = {each.id: each for each in history.rows(IMPORTS) if (each.at or 0) > last_reset}
    # A sheet's rows keep its mark wherever they travel, and say how much of it is left.
    marked: dict[str, Import] = {}
    for kind, sizes in _SIZES.items():
        query = f"SELECT import_id, {sizes} FROM {kind.name} WHERE import_id != '' GROUP BY 1"
        for import_id, games, deals in history.select(query):
            known = marked.get(import_id, Import(import_id))
            marked[import_id] = Import(import_id, known.games + games, known.deals + deals)
    return sorted((found | marked).values(), reverse=True)


def remove_import(history: Database, import_id: str) -> str:
    """Undo all that it did. Returns the cause, for `put_back`. Raises HistoryError."""
    cause = f"{UNIMPORTED} {time.time_ns() // 10**6} {import_id}"
    with history.changing():
        clause = "WHERE import_id = ? AND import_id != ''"
        brought = {kind: _ids(history, kind, clause, import_id) for kind in _SIZES}
        history.remove(IMPORTS, [import_id], cause)
        # Copies of a sheet's rows may have come by other ways too.
        for kind, ids in brought.items():
            history.remove(kind, ids, cause)
    return cause


def _ids(history: Database, kind: Kind[Any], clause: str = "", *values: object) -> list[str]:
    return [each for (each,) in history.select(f"SELECT id FROM {kind.name} {clause}", *values)]


def _removed(history: Database, kind: Kind[Any], cause: str) -> list[str]:
    query = "SELECT id FROM removals WHERE cause = ? AND kind = ?"
    return [each for (each,) in history.select(query, cause, kind.name)]
