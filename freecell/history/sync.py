"""Exchanges every player's facts with a folder that something else carries between computers.

    FOLDER/FreeCell sync/players/ID/COMPUTER-RANDOM.facts
    FOLDER/FreeCell sync/computers/COMPUTER.json

A file of facts is written once, and ends with a line that counts them. The database notes which
whole file holds each fact; a fact that no file holds any more is simply sent again.
"""

import json
import os
import platform
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from freecell.history import files, journal, queries, schema, tables
from freecell.history.errors import HistoryError, reason
from freecell.history.facts import VERSION, Fact, GarbledError, NewerError, is_sound, sealed
from freecell.history.kinds import PROFILE, checked_fact
from freecell.history.players import (
    FIRST,
    Player,
    Players,
    is_same_name,
    new_id,
    profile_of,
    shown_name,
)
from freecell.history.records import ID_PATTERN, Profile
from freecell.history.store import Store
from freecell.languages.wording import tr

FOLDER_NAME = "FreeCell sync"
_FACTS_A_FILE = 2000
_LARGEST_FILE = 200 * 10**6
# A computer joins its own small files once it has this many.
_SMALL_BYTES, _MOST_SMALL_FILES = 250_000, 20
_GREETING_SECONDS = 300


class Heard(NamedTuple):
    name: str
    at: float


class SyncedPlayer(NamedTuple):
    id: str
    profile: Profile
    games: int

    @property
    def name(self) -> str:
        return shown_name(self.profile)

    @property
    def has_arrived(self) -> bool:
        """A later player's first file has the name, and without it the folder is only begun."""
        return self.id == FIRST or self.profile != Profile()


@dataclass
class Outcome:
    games: int = 0
    """How many more this computer has."""
    has_received: bool = False
    has_sent: bool = False
    late_files: int = 0
    """Those that could not be read whole. Each is tried again."""
    has_newer: bool = False
    """A later version has written facts that this one cannot use."""
    new_players: list[str] = field(default_factory=list)
    heard: list[Heard] = field(default_factory=list)
    """The other computers, the latest first."""


class Sync:
    """Its methods raise HistoryError, and can hang with the folder, so run them in a thread."""

    def __init__(self, players: Players, folder: Path, on_step: Callable[[], object] = int) -> None:
        """`on_step` is called whenever the folder has answered."""
        self._players, self._chosen, self._on_step = players, folder, on_step
        self._root = folder if folder.name == FOLDER_NAME else folder / FOLDER_NAME

    def look(self) -> tuple[list[SyncedPlayer], list[Heard]]:
        """What the folder holds. Nothing is changed."""
        with self._reported():
            return [
                e for e in map(self._describe, self._synced_ids()) if e.has_arrived
            ], self._heard()

    def join(self, who: Mapping[str, SyncedPlayer | None]) -> Outcome:
        """`who` says, by their ids here, who players are in the folder; None if not yet there."""
        with self._reported():
            taken = self._synced_ids()
            for player in (each for each in self._players.everyone() if each.id in who):
                profile, sync_id = player.profile, player.sync_id
                if other := who[player.id]:
                    sync_id, profile = (
                        other.id,
                        profile._replace(name=other.profile.name or profile.name),
                    )
                elif sync_id in taken:
                    sync_id = new_id()
                if (sync_id, profile) != (player.sync_id, player.profile):
                    self._players.write_profile(player.folder, profile._replace(sync_id=sync_id))
                (self._root / "players" / sync_id).mkdir(parents=True, exist_ok=True)
        self._players.remember(sync_folder=str(self._chosen))
        return self.run()

    def run(self) -> Outcome:
        outcome = Outcome()
        with self._reported(), files.exclusively(self._players.root, "sync", patience=60):
            computer, known = self._players.identified().id, self._players.everyone()
            pairs = self._paired(known)
            for local_id, sync_id in pairs.items():
                with closing(Store(self._players.folder_of(local_id))) as store:
                    _Exchange(
                        store, self._root / "players" / sync_id, computer, outcome, self._on_step
                    ).run()
                    profile = profile_of(store)
                    if (profile.sync_id or local_id) != sync_id:
                        store.put(PROFILE, [profile._replace(sync_id=sync_id)])
                    if local_id not in [each.id for each in known] and not profile.deleted_at:
                        outcome.new_players.append(shown_name(profile))
            self._greet(computer, has_news=outcome.has_sent)
            outcome.heard = self._heard()
        return outcome

    def _paired(self, known: list[Player]) -> dict[str, str]:
        """By id here, each player's id in the folder. One who is new there is known by name."""
        pairs, synced = {each.id: each.sync_id for each in known}, self._synced_ids()
        new = [e for e in known if e.sync_id not in synced and not e.profile.deleted_at]
        for sync_id in (each for each in synced if each not in pairs.values()):
            other = self._describe(sync_id)
            if not other.has_arrived:
                continue
            twins = [each for each in new if is_same_name(each.name, other.name)]
            if twins and not other.profile.deleted_at:
                new.remove(twins[0])
                pairs[twins[0].id] = sync_id
            else:
                # Of two with one name, the lower id keeps it, and that must be the one from here.
                is_taken = sync_id in pairs or any(is_same_name(e.name, other.name) for e in known)
                pairs[new_id() if is_taken else sync_id] = sync_id
        return pairs

    def _synced_ids(self) -> list[str]:
        folder = self._root / "players"
        names = sorted(os.listdir(folder)) if folder.is_dir() else []
        ids = [
            name for name in names if re.fullmatch(ID_PATTERN, name) and (folder / name).is_dir()
        ]
        return sorted(ids, key=lambda each: each != FIRST)

    def _describe(self, sync_id: str) -> SyncedPlayer:
        with closing(schema.in_memory()) as memory:
            for path in _files_in(self._root / "players" / sync_id):
                tables.take_in(memory, _read(path, Outcome())[0])
                self._on_step()
            profile = next(iter(tables.rows(memory, PROFILE)), Profile())
            return SyncedPlayer(sync_id, profile, tables.size(memory))

    def _greet(self, computer: str, *, has_news: bool) -> None:
        path = self._root / "computers" / f"{computer}.json"
        last = _read_greeting(path)
        if has_news or not last or abs(time.time() - last.at) > _GREETING_SECONDS:
            path.parent.mkdir(parents=True, exist_ok=True)
            name = platform.node().partition(".")[0] or platform.system()
            with files.replacing(path, durable=False) as scratch:
                scratch.write_text(json.dumps({"version": 1, "name": name, "at": time.time()}))

    def _heard(self) -> list[Heard]:
        own = f"{self._players.identified().id}.json"
        paths = files.ending_in(self._root / "computers", ".json")
        others = (p for p in paths if p.name != own and re.fullmatch(ID_PATTERN, p.stem))
        return sorted(filter(None, map(_read_greeting, others)), key=lambda e: e.at, reverse=True)

    @contextmanager
    def _reported(self) -> Iterator[None]:
        folder = self._chosen
        if not os.path.isdir(folder):
            raise HistoryError(tr("The folder {folder} is not there.", folder=folder))
        if folder.resolve().is_relative_to(self._players.root.resolve()):
            raise HistoryError(tr("Choose a folder outside the game's own data folder."))
        try:
            yield
        except OSError as error:
            words = tr("Cannot sync with {folder}. {reason}", folder=folder, reason=reason(error))
            raise HistoryError(words) from error


class _Exchange(NamedTuple):
    """One player's turn. The history is never locked while the folder is being used."""

    store: Store
    folder: Path
    computer: str
    outcome: Outcome
    on_step: Callable[[], object]

    def run(self) -> None:
        present = _files_in(self.folder)
        stamps = {ascii(path.name): _stamp(status) for path, status in present.items()}
        known = dict(self.store.select("SELECT name, stamp FROM synced_files"))
        # iCloud shows a file that is only online as a stub of another name.
        online = files.ending_in(self.folder, f"{journal.SUFFIX}.icloud")
        stubs = {ascii(path.stem.removeprefix(".")) for path in online}
        self.outcome.late_files += len(stubs - known.keys())
        self._forget([n for n, stamp in known.items() if stamps.get(n) != stamp and n not in stubs])
        new = {p: e for p, e in present.items() if known.get(ascii(p.name)) != _stamp(e)}
        own = [path for path in present if path.name.startswith(self.computer)]
        spoilt = [path for path in self._receive(new) if path in own]
        small = [path for path in own if present[path].st_size < _SMALL_BYTES and path not in new]
        small = small if len(small) >= _MOST_SMALL_FILES else []
        self._forget([ascii(path.name) for path in small])
        self._send()
        for path in (*small, *spoilt):
            files.remove(path)

    def _receive(self, paths: dict[Path, os.stat_result]) -> list[Path]:
        """Returns those that were read to their end, and are not whole."""
        if not paths:
            return []
        store, spoilt = self.store, []
        games, revision = queries.size(store), queries.revision(store)
        for path, status in paths.items():
            facts, is_whole = _read(path, self.outcome)
            self.on_step()
            with store.changing():
                key = store.read(_note_file, path, status) if is_whole else None
                store.read(tables.take_in, facts, key)
            self.outcome.late_files += not is_whole and not self.outcome.has_newer
            spoilt += [path] * (is_whole is False)
        store.put_in_order()
        self.outcome.games += queries.size(store) - games
        self.outcome.has_received |= queries.revision(store) != revision
        return spoilt

    def _send(self) -> None:
        query = "SELECT key, line FROM facts WHERE synced_file IS NULL ORDER BY key LIMIT ?"
        while found := self.store.select(query, _FACTS_A_FILE):
            if not all(is_sound(line) for _, line in found):
                self.store.verify()
                raise HistoryError(tr("The history file is damaged."))
            self.folder.mkdir(parents=True, exist_ok=True)
            path = self.folder / journal.new_name(f"{self.computer}-")
            journal.write_whole(path, [*(line for _, line in found), _last_line(len(found))])
            status = path.stat()
            self.on_step()
            with self.store.changing():
                self.store.read(_note_file, path, status, [key for key, _ in found])
            self.outcome.has_sent = True

    def _forget(self, names: list[str]) -> None:
        if names:
            with self.store.changing():
                self.store.read(_forget_files, names)


def _note_file(
    connection: Connection, path: Path, status: os.stat_result, keys: list[int] | None = None
) -> int:
    query = "INSERT INTO synced_files (name, stamp) VALUES (?, ?)"
    file = connection.execute(query, (ascii(path.name), _stamp(status))).lastrowid or 0
    query = "UPDATE facts SET synced_file = ? WHERE key = ?"
    connection.executemany(query, ((file, key) for key in keys or ()))
    return file


def _forget_files(connection: Connection, names: list[str]) -> None:
    key = "(SELECT key FROM synced_files WHERE name = ?)"
    connection.executemany(
        f"UPDATE facts SET synced_file = NULL WHERE synced_file = {key}", zip(names)
    )
    connection.executemany("DELETE FROM synced_files WHERE name = ?", zip(names))


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns}"


def _last_line(facts: int) -> bytes:
    return sealed([VERSION, "end", facts])


def _files_in(folder: Path) -> dict[Path, os.stat_result]:
    """A conflicted copy is just one more, wherever its name was changed."""
    if not folder.is_dir():
        return {}
    found = {}
    with os.scandir(folder) as entries:
        for entry in entries:
            is_ours = journal.SUFFIX in entry.name and not entry.name.endswith((".part", ".icloud"))
            with suppress(OSError):
                if is_ours and entry.is_file():
                    found[Path(entry.path)] = entry.stat()
    return dict(sorted(found.items()))


def _read(path: Path, outcome: Outcome) -> tuple[list[Fact], bool | None]:
    """The sound facts; and whether it is whole, or None if that cannot be told."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE)
    except OSError:
        return [], None
    lines, facts, has_newer = data.splitlines(), [], False
    for line in lines:
        try:
            facts.append(checked_fact(line))
        except GarbledError:
            pass
        except NewerError:
            has_newer |= not line[9:].startswith(b'[%d,"end",' % VERSION)
    outcome.has_newer |= has_newer
    is_whole = len(lines) == len(facts) + 1 and lines[-1] == _last_line(len(facts))
    return facts, None if has_newer else is_whole


def _read_greeting(path: Path) -> Heard | None:
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        if path.is_file() and path.stat().st_size < 1000:
            stored = json.loads(path.read_bytes())
            if 0 <= stored["at"] < 1e10:
                return Heard("".join(filter(str.isprintable, stored["name"]))[:40], stored["at"])
    return None
