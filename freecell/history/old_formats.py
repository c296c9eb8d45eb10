"""What releases 1.0.0 (format 1) and 1.1.0 (format 2) stored, as today's rows.

They kept a row for each thing, and edited it in place. Format 2 gave each row a `revision`, the
time that it was `changed` and a `seal`, and noted removals. Games could also wait in JSON files.
"""

import json
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any
from zlib import crc32

from freecell.history import files, tables
from freecell.history.errors import DATABASE_FAILURES
from freecell.history.kinds import (
    ATTEMPTS,
    DIAGNOSES,
    GAMES,
    PAST_DEALS,
    REMOVALS,
    SEEN_BOARDS,
    TOTALS,
    UNFINISHED,
    Copies,
    Kind,
)
from freecell.history.notices import Notices
from freecell.history.records import TICK, PastDeals, Record, Removal, Totals, Unfinished
from freecell.history.salvage import Source
from freecell.play.game import Result

_KINDS: list[Kind[Any]] = [REMOVALS, GAMES, TOTALS, PAST_DEALS, SEEN_BOARDS, ATTEMPTS, DIAGNOSES]


class OldHistory:
    """The latest of each row, among a data folder's files. Add the newest file first."""

    def __init__(self) -> None:
        self._rows: dict[Kind[Any], dict[str, tuple[int, Any, float]]] = defaultdict(dict)
        self._unfinished: list[Unfinished] = []
        self._own: set[tuple[Kind[Any], str]] | None = None
        self._is_before_reset = False
        self._doubtful: list[Record] = []
        self.unreadable_games: list[str] = []

    def add(self, source: Source, *, is_reset: bool = False) -> None:
        """`is_reset` marks the backup that a reset made."""
        is_first_format = "cells" in source.columns(GAMES.name)
        self._is_before_reset |= is_reset
        had_games = len(self._rows[GAMES])
        for kind in _KINDS:
            known, names = self._rows[kind], source.columns(kind.name)
            identity = "source" if kind is TOTALS else "id"
            # A damaged file of today's format may get here, and has none of these tables.
            if identity not in names or not (is_first_format or "seal" in names):
                continue
            at = names.index(identity)
            for found in source.scan(kind.name):
                key, revision = str(found[at]).lower(), 0 if is_first_format else found[-2]
                if type(revision) is not int or (key in known and known[key][0] >= revision):
                    continue
                try:
                    row, clock = _row(kind, names, found, is_first_format=is_first_format)
                except (ValueError, TypeError):
                    source.is_whole = False
                    continue
                if is_first_format and not source.is_whole and kind is GAMES:
                    # Without seals, a damaged file is the least to be trusted, so it comes last.
                    self._doubtful.append(row)
                    continue
                known[key] = revision, row, clock
                # Format 1 kept no removals, so they are worked out from what its backups hold.
                is_dropped = kind is TOTALS and 0 < had_games == len(self._rows[GAMES])
                if is_first_format and (self._is_before_reset or is_dropped):
                    removal = Removal(
                        f"{kind.name}/{key}", "reset" if self._is_before_reset else "removed"
                    )
                    self._rows[REMOVALS].setdefault(removal.id, (0, removal, TICK))
        if self._own is None:
            self._own = {(kind, key) for kind in (GAMES, TOTALS) for key in self._rows[kind]}

    @property
    def lacked(self) -> int:
        """The games that the first file did not have, though they were not removed."""
        removed = {key for key, (_, removal, _) in self._rows[REMOVALS].items() if removal.cause}
        return sum(
            row.played if kind is TOTALS else 1
            for kind in (GAMES, TOTALS)
            for key, (_, row, _) in self._rows[kind].items()
            if (kind, key) not in (self._own or ()) and f"{kind.name}/{key}" not in removed
        )

    def copies(self) -> Copies:
        found = {kind: [each[1:] for each in rows.values()] for kind, rows in self._rows.items()}
        # A game with a garbled id must not come in beside its copy.
        places = {(row.sequence, row.deal) for row, _ in found.get(GAMES, ())}
        doubtful = [(row, 0.0) for row in self._doubtful if (row.sequence, row.deal) not in places]
        unfinished = [(each, 0.0) for each in self._unfinished]
        return found | {GAMES: found.get(GAMES, []) + doubtful, UNFINISHED: unfinished}

    def add_unfinished(self, source: Source) -> None:
        query = "SELECT text FROM unfinished_parts WHERE id = ? AND is_branch = ? ORDER BY place"
        is_old = source.columns("unfinished")[:2] == ["id", "saved"]
        for game_id, order, *rest in set(source.scan("unfinished") if is_old else ()):
            try:
                state = _state(rest[-1])
                if rest[1:]:
                    parts = [
                        source.connection.execute(query, (game_id, n)).fetchall() for n in (0, 1)
                    ]
                    if sum(map(len, parts)) != rest[0]:
                        raise ValueError("some moves are missing")
                    moves, branches = (" ".join(text for (text,) in each) for each in parts)
                    state["record"] |= {"moves": moves, "branches": branches}
                self._unfinished.append(_unfinished(state, order))
            except (ValueError, TypeError, *DATABASE_FAILURES):
                self.unreadable_games.append(str(rest[-1]))


def _row(
    kind: Kind[Any], names: list[str], found: tuple[Any, ...], *, is_first_format: bool
) -> tuple[Any, float]:
    """Raises ValueError or TypeError."""
    if not is_first_format and crc32(ascii(found[1:-1]).encode()) != found[-1]:
        raise ValueError("the row is garbled")
    values = dict(zip(names, found, strict=True))
    row = kind.read(
        _renamed(_with_rules_key(values) if is_first_format and kind is GAMES else values)
    )
    if not kind.is_valid(row):
        raise ValueError("its values do not fit together")
    return row, values.get("changed", 0.0)


def _renamed(values: dict[str, Any]) -> dict[str, Any]:
    return values | {"cells_needed": values.get("difficulty")}


def _with_rules_key(values: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had a column for each rule."""
    cells = values.get("cells")
    if type(cells) is not int or not 0 <= cells <= 6:
        raise ValueError(f"cells cannot be {cells!r:.40}")
    parts = ["freecell", *[f"cells={cells}"] * (cells != 4)]
    parts += [name for name in ("kings_only", "take_back") if values.get(name)]
    return values | {"rules_key": ",".join(parts)}


def _state(text: str) -> dict[str, Any]:
    """A game as JSON. Raises ValueError."""
    try:
        state: dict[str, Any] = json.loads(text)
        if state["version"] == 1 and "seal" not in state:
            state["record"] = _with_rules_key(state["record"])
        elif state.pop("seal") != crc32(json.dumps(state).encode()):
            raise ValueError("the saved game is garbled")
        _record(state)
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("the saved game is incomplete") from error
    return state


def _record(state: dict[str, Any]) -> Record:
    return GAMES.read(_renamed(state["record"]))


def _unfinished(state: dict[str, Any], order: float) -> Unfinished:
    """Its steps were not counted. A later save has no fewer moves and branches, and more time."""
    record = _record(state)
    game = json.dumps(record._asdict())
    steps = len(record.moves.split()) + len(record.branches.split())
    flags = (bool(state.get(name)) for name in ("practice", "unwinnable", "is_set_aside"))
    saved_at = order + (record.seconds or 0) / 1e9
    row = Unfinished(
        record.id, record.deal, record.rules_key, game, steps, saved_at, state.get("board"), *flags
    )
    return UNFINISHED.checked(row)


def loose_games(
    folder: Path, connection: Connection, notices: Notices | None
) -> tuple[Copies, list[Path]]:
    """Those in `waiting/`, and the second copies in `unfinished/`; and the waiting files."""
    copies: Copies = {GAMES: [], UNFINISHED: []}
    found, used = [], []
    for name in ("waiting", "unfinished"):
        for path in files.ending_in(folder / name, ".json"):
            try:
                state = _state(path.read_text("utf-8-sig"))
                found.append((state.get("order") or path.stat().st_mtime_ns, name, state))
                used += [path] * (name == "waiting")
            except (ValueError, IsADirectoryError):
                if notices:
                    notices.put_away(path)
    (last,) = connection.execute("SELECT coalesce(max(sequence), 0) FROM games").fetchone()
    for at, (_, name, state) in enumerate(sorted(found, key=lambda each: str(each[0]).zfill(20))):
        record = _record(state)
        if record.result is None:
            # A waiting save outranked the database, and a second copy did not.
            with suppress(ValueError):
                copies[UNFINISHED].append(
                    (_unfinished(state, at + (1e9 if name == "waiting" else -1e9)), 0)
                )
        elif not state.get("practice") and not tables.facts_about(connection, GAMES, record.id):
            is_void = state.get("unwinnable") and record.result is Result.LOST
            last = round(max(record.sequence, last + TICK), 3)
            record = record._replace(
                sequence=last, result=Result.VOID if is_void else record.result
            )
            copies[GAMES].append((record, 0))
    return copies, used


def with_ids(connection: Connection, copies: Copies) -> Copies:
    """Totals were known by their names alone, and a sheet without dates was summed into some."""
    removals = [e for e in copies.get(REMOVALS, []) if not e[0].id.startswith("totals/")]
    by_name = [each for each in copies.get(REMOVALS, []) if each[0].id.startswith("totals/")]
    if all(row.id for row, _ in copies.get(TOTALS, ())) and not by_name:
        return copies
    query = "SELECT DISTINCT subject FROM facts WHERE kind = 'totals'"
    here = {each: tables.state(connection, TOTALS, each) for (each,) in connection.execute(query)}
    removed = {
        removal.id.lower().removeprefix("totals/") for removal, _ in by_name if removal.cause
    }
    totals, past, ids = [], copies.get(PAST_DEALS, []), {}
    for row, clock in copies.get(TOTALS, ()):
        name = row.source.lower()
        # Typed totals of one name and game were one record, whose later figures are corrections.
        alike = (
            subject
            for subject, (known, *_) in here.items()
            if known and not (known.import_id or row.import_id)
            if (known.source.lower(), known.rules_key) == (name, row.rules_key)
        )
        known_as = row.id or next(alike, name if name in here else "")
        new = row._replace(id=known_as).identified()
        is_new = not (row.id or new.id in here or name in removed)
        if is_new and (listed := _listed_deals(row, past)):
            past = listed
            continue
        totals.append((new, clock))
        ids[name] = new.id
    for removal, clock in by_name:
        name = removal.id.removeprefix("totals/").lower()
        removals.append((removal._replace(id=f"totals/{ids.get(name, name)}"), clock))
    return copies | {TOTALS: totals, PAST_DEALS: past, REMOVALS: removals}


def _listed_deals(
    totals: Totals, past: list[tuple[PastDeals, float]]
) -> list[tuple[PastDeals, float]] | None:
    """The past deals, with those that these totals are the sum of now counting for themselves."""
    mark = totals.import_id, totals.rules_key
    own = {
        row.id: row
        for row, _ in past
        if row.import_id and (row.import_id, row.rules_key) == mark and row.result != Result.VOID
    }
    won = sum(len(row.deals) for row in own.values() if row.result is Result.WON)
    if not own or (sum(len(row.deals) for row in own.values()), won) != totals[1:3]:
        return None
    rest = {"import_id": totals.import_id, "games": 1, "source": totals.source}
    return [each for each in past if each[0].id not in own] + [
        (PastDeals.listed(number, row.result, row.rules_key, **rest), 0.0)
        for row in own.values()
        for number in row.deals
    ]
