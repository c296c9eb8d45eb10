"""Facts into the database, and the tables that are made from them.

A kind's table lists the rows that stand, with only the columns that queries need. A whole row is
always read from its facts.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from operator import attrgetter
from sqlite3 import Connection
from typing import Any

from freecell.history.errors import DamagedError
from freecell.history.facts import Fact
from freecell.history.kinds import GAMES, IMPORTS, KINDS, REMOVED, UNFINISHED, Kind, R, State
from freecell.history.records import Totals

AT_ONCE = 500
_STANDS = """(via = '' OR NOT EXISTS (
    SELECT 1 FROM removals WHERE removals.kind = 'imports' AND id = via AND cause IS NOT NULL))"""


def take_in(connection: Connection, facts: Iterable[Fact], synced_file: int | None = None) -> None:
    """The one way in, for play, repair, import and sync alike. Known facts change nothing."""
    source = iter(facts)
    while some := list(islice(source, AT_ONCE)):
        connection.executemany(
            "INSERT INTO facts (subject, kind, checksum, via, synced_file, line) "
            "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (subject, kind, checksum) DO UPDATE "
            "SET synced_file = excluded.synced_file WHERE excluded.synced_file IS NOT NULL",
            [(f.subject, f.kind, f.checksum, f.via, synced_file, f.line) for f in some],
        )
        parsed, subjects = {fact.line: fact for fact in some}, {fact.subject for fact in some}
        if imports := {fact.subject for fact in some if fact.kind == IMPORTS.name}:
            _update(connection, imports, parsed)
        for fact in some:
            if fact.kind == IMPORTS.name and REMOVED in fact.values:
                query = "SELECT subject FROM facts WHERE via = ?"
                subjects.update(each for (each,) in connection.execute(query, (fact.subject,)))
        rest = iter(subjects - imports)
        while part := list(islice(rest, AT_ONCE)):
            _update(connection, part, parsed)


def _update(connection: Connection, ids: Iterable[str], parsed: Mapping[bytes, Fact]) -> None:
    """Make the tables agree with the facts about these subjects."""
    ids = list(ids)
    about: dict[tuple[str, str], list[Fact]] = defaultdict(list)
    marks = ", ".join("?" * len(ids))
    query = f"SELECT subject, kind, {_STANDS}, line FROM facts WHERE subject IN ({marks})"
    for subject, name, stands, line in connection.execute(query, ids):
        facts = about[name, subject]
        if stands:
            facts.append(parsed.get(line) or _read(line))
        else:
            # It may have been the only word on a removal.
            connection.execute("DELETE FROM removals WHERE kind = ? AND id = ?", (name, subject))
    rows: dict[Kind[Any], list[Any]] = defaultdict(list)
    for (name, subject), facts in about.items():
        if name not in KINDS:
            raise DamagedError("a fact is garbled")
        kind = KINDS[name]
        found = kind.fold(facts)
        ending = about.get((GAMES.name, subject), []) if kind is UNFINISHED else []
        if found.row and not (found.cause or ending):
            rows[kind].append(found.row)
        else:
            connection.execute(f"DELETE FROM {name} WHERE id = ?", (subject,))
        if kind is UNFINISHED:
            _drop_old_saves(connection, facts, is_over=any(not each.via for each in ending))
        if found.removal:
            values = name, subject, found.cause, found.removal.clock
            connection.execute("REPLACE INTO removals VALUES (?, ?, ?, ?)", values)
        elif len(facts) > 1:
            connection.execute("DELETE FROM removals WHERE kind = ? AND id = ?", (name, subject))
    for kind, standing in rows.items():
        connection.executemany(_replacement(kind), map(attrgetter(*kind.columns, "id"), standing))


@cache
def _replacement(kind: Kind[Any]) -> str:
    # The id comes twice, so that a kind with no other column still gives a tuple.
    marks = [
        f"?{len(kind.columns) + 1 if c == 'id' else at}" for at, c in enumerate(kind.columns, 1)
    ]
    return f"REPLACE INTO {kind.name} VALUES ({', '.join(marks)})"


def _drop_old_saves(connection: Connection, facts: list[Fact], *, is_over: bool) -> None:
    """The only facts that are ever dropped: no set of later ones could make them count again."""
    for via in {fact.via for fact in facts}:
        # An import may be undone, so its saves neither outdo the others nor yield to them.
        alike = [fact for fact in facts if fact.via == via]
        best = None if is_over or UNFINISHED.fold(alike).cause else UNFINISHED.best(alike)
        old = (fact for fact in alike if fact is not best and UNFINISHED.states(fact))
        connection.executemany(
            "DELETE FROM facts WHERE subject = ? AND kind = ? AND checksum = ?",
            [(fact.subject, fact.kind, fact.checksum) for fact in old],
        )


def _read(line: object) -> Fact:
    try:
        return Fact.read(line if isinstance(line, bytes) else b"")
    except ValueError:
        raise DamagedError("a fact is garbled") from None


def facts_about(connection: Connection, kind: Kind[Any], subject: str) -> list[Fact]:
    query = f"SELECT line FROM facts WHERE subject = ? AND kind = ? AND {_STANDS}"
    return [_read(line) for (line,) in connection.execute(query, (subject, kind.name))]


def known_among(connection: Connection, ids: Sequence[str]) -> set[str]:
    """Those that any fact is about."""
    query = f"SELECT subject FROM facts WHERE subject IN ({', '.join('?' * len(ids))})"
    return {subject for (subject,) in connection.execute(query, ids)}


def state(connection: Connection, kind: Kind[Any], subject: str) -> State:
    return kind.fold(facts_about(connection, kind, subject))


def latest_clock(connection: Connection, kind: Kind[Any], subject: str) -> float:
    """Of any fact about the subject, even from an import that was undone."""
    query = "SELECT line FROM facts WHERE subject = ? AND kind = ?"
    found = connection.execute(query, (subject, kind.name))
    return max((_read(line).clock for (line,) in found), default=0.0)


def states(
    connection: Connection, kind: Kind[Any], clause: str = "", *values: object
) -> Iterator[State]:
    """Of the rows that stand. The clause is SQL on the kind's columns."""
    for (subject,) in connection.execute(f"SELECT id FROM {kind.name} {clause}", values):
        if not (found := state(connection, kind, subject)).row:
            raise DamagedError("a row has no fact")
        yield found


def rows(connection: Connection, kind: Kind[R], clause: str = "", *values: object) -> list[R]:
    return [each.row for each in states(connection, kind, clause, *values)]


def revision(connection: Connection) -> int:
    """Goes up with every fact."""
    return int(connection.execute("SELECT coalesce(max(key), 0) FROM facts").fetchone()[0])


def totals(connection: Connection) -> list[Totals]:
    """Those that count: the stored ones, and the sum of each sheet without dates."""
    stored = rows(connection, KINDS["totals"], "ORDER BY id")
    # Earlier releases did not note the computer, so theirs may be an older reading of another.
    counted = [
        each
        for each in stored
        if each.computer
        or not each.import_id
        or not any(
            each.played < o.played and each.could_grow_into(o) for o in stored if o.import_id
        )
    ]
    sums = connection.execute(
        "SELECT source, sum(games), sum(games * (result = 'won')), import_id, rules_key "
        "FROM past_deals WHERE games GROUP BY import_id, source, rules_key"
    )
    counted += [
        Totals(name, played, won, import_id=by, rules_key=key)
        for name, played, won, by, key in sums
    ]
    return sorted(counted, key=lambda each: (each.source.lower(), each.rules_key, each.played))


def size(connection: Connection) -> int:
    """Games in all, those in totals too."""
    (games,) = connection.execute("SELECT count(*) FROM games").fetchone()
    return int(games) + sum(each.played for each in totals(connection))


def local_files(connection: Connection) -> dict[str, int]:
    return dict(
        connection.execute("SELECT name, size FROM local_files WHERE typeof(size) = 'integer'")
    )


def note_local_file(connection: Connection, name: str, size: int) -> None:
    connection.execute("REPLACE INTO local_files VALUES (?, ?)", (name, size))
