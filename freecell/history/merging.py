"""Turns the rows of another history, as an export or an older file has them, into facts."""

import time
from collections import Counter
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any

from freecell.history import tables
from freecell.history.facts import Fact
from freecell.history.kinds import (
    EXPORTED,
    GAMES,
    KINDS,
    PAST_DEALS,
    REMOVALS,
    TOTALS,
    UNFINISHED,
    Copies,
    Kind,
)
from freecell.history.old_formats import with_ids
from freecell.history.records import TICK, Removal


def merge(
    connection: Connection,
    copies: Copies,
    via: str = "",
    *,
    restore: bool = False,
    keeps_removed: bool = False,
) -> Counter[str]:
    """Only what changes something is taken in.

    With `restore`, rows that are removed here come back, and the copies remove nothing. With
    `keeps_removed`, the rows are stored even so, and can be put back later.
    Returns the games that were `offered`, `left out` as removed here, and `taken out`.
    """
    copies, tally = with_ids(connection, copies), Counter[str]()
    removals = [] if restore else copies.get(REMOVALS, [])
    tables.take_in(connection, _removals(connection, removals, via, tally))
    for kind in EXPORTED:
        for_all = _facts(connection, kind, copies.get(kind, []), via, tally, restore, keeps_removed)
        tables.take_in(connection, for_all)
    return tally


def _removals(
    connection: Connection, removals: list[tuple[Removal, float]], via: str, tally: Counter[str]
) -> Iterator[Fact]:
    for removal, clock in removals:
        name, _, subject = removal.id.partition("/")
        if (kind := KINDS.get(name)) in EXPORTED and kind:
            facts = tables.facts_about(connection, kind, subject)
            before, fact = kind.fold(facts), kind.removal(subject, removal.cause, clock, via)
            known = before.removal.clock if before.removal else -1
            is_new = clock > known or (clock == known and removal.cause != before.cause)
            if is_new and kind.fold([*facts, fact]).removal != before.removal:
                if before.row and removal.cause and not before.cause:
                    tally["taken out"] += _games_in(kind, before.row)
                yield fact


def _facts(
    connection: Connection,
    kind: Kind[Any],
    rows: list[tuple[Any, float]],
    via: str,
    tally: Counter[str],
    restore: bool,
    keeps_removed: bool,
) -> Iterator[Fact]:
    for at, (row, clock) in enumerate(rows):
        if at % tables.AT_ONCE == 0:
            known = tables.known_among(
                connection, [e.id for e, _ in rows[at : at + tables.AT_ONCE]]
            )
        tally["offered"] += _games_in(kind, row)
        fact = kind.fact_of_checked(row, clock, via)
        if row.id not in known:
            yield fact
            continue
        if kind is UNFINISHED and tables.facts_about(connection, GAMES, row.id):
            continue
        facts = tables.facts_about(connection, kind, row.id)
        before, after = kind.fold(facts), kind.fold([*facts, fact])
        if before.cause and restore and before.removal:
            later = round(max(time.time(), before.removal.clock + TICK), 3)
            yield kind.removal(row.id, None, later, via)
        elif after.cause and not keeps_removed:
            tally["left out"] += _games_in(kind, row)
            continue
        if (after.row, after.cause) != (before.row, before.cause):
            yield fact


def _games_in(kind: Kind[Any], row: Any) -> int:
    if kind is PAST_DEALS:
        return int(row.games)
    return int(row.played) if kind is TOTALS else int(kind is GAMES)


def copies_of(connection: Connection, kind: Kind[Any]) -> Iterator[tuple[Any, float]]:
    """The rows of this history, as another would merge them."""
    if kind is REMOVALS:
        query = "SELECT kind, id, cause, clock FROM removals ORDER BY kind, id"
        for name, subject, cause, clock in connection.execute(query):
            if KINDS.get(name) in EXPORTED and name != UNFINISHED.name:
                yield Removal(f"{name}/{subject}", cause), clock
        return
    clause = "WHERE NOT practice" if kind is UNFINISHED else ""
    order = "sequence, id" if kind is GAMES else "id"
    for each in tables.states(connection, kind, f"{clause} ORDER BY {order}"):
        yield each.row, each.clock
