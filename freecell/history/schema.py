"""The history file: how it is opened, its layout, and what counts as sound."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from freecell.history import files
from freecell.history.errors import DamagedError, NewerVersionError, is_busy, is_mistake
from freecell.history.facts import VERSION
from freecell.history.kinds import KINDS

FILE_NAME = "history.sqlite"
APPLICATION_ID = int.from_bytes(b"FCel")
COMPANIONS = ("-wal", "-shm", "-journal")
"""What SQLite adds to a file's name for the files that it keeps beside it."""

_SMALLEST_FILE = 512
_PATIENCE = 5.0
_FIRST_WITH_FACTS = 3
# A higher version is a garbled header, not a release.
_VERSIONS = range(1, 2**16)


def _layout() -> list[str]:
    statements = [
        "CREATE TABLE facts (key INTEGER PRIMARY KEY AUTOINCREMENT, subject TEXT, kind TEXT, "
        "checksum INTEGER, via TEXT, synced_file INTEGER, line BLOB, "
        "UNIQUE (subject, kind, checksum))",
        "CREATE INDEX facts_by_file ON facts (synced_file, via)",
        # How much of each local file has been taken in, and which synced files as they now are.
        "CREATE TABLE local_files (name TEXT PRIMARY KEY, size INTEGER)",
        "CREATE TABLE synced_files (key INTEGER PRIMARY KEY, name TEXT UNIQUE, stamp TEXT)",
        "CREATE TABLE removals (kind TEXT, id TEXT, cause TEXT, clock REAL, UNIQUE (kind, id))",
        "CREATE INDEX removals_whole ON removals (cause, kind, id, clock)",
    ]
    for name, kind in KINDS.items():
        columns = ", ".join(kind.columns)
        statements.append(f"CREATE TABLE {name} ({columns}, UNIQUE (id))")
        # With every column in an index, SQLite's own check finds a garbled value.
        indexes = [f"({columns})"] * (columns != "id") + [*kind.indexes]
        statements += [f"CREATE INDEX {name}_{n} ON {name} {on}" for n, on in enumerate(indexes)]
    return statements


def connect(path: Path, options: str = "mode=rw", timeout: float = _PATIENCE) -> sqlite3.Connection:
    """A connection with explicit transactions, which by default never creates the file."""
    # SQLite would take an emptied file for a new database, and delete its log.
    if options != "mode=rwc" and (path.stat().st_size < _SMALLEST_FILE or path.is_dir()):
        raise DamagedError("it is empty")
    # An empty authority keeps a Windows network path from being read as a host name.
    place = path.absolute().as_uri().removeprefix("file://")
    address = f"file://{place if place.startswith('/') else f'//{place}'}?{options}"
    connection = sqlite3.connect(address, timeout=timeout, uri=True, isolation_level=None)
    # One garbled letter must not make a whole query fail.
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def connect_to_write(path: Path) -> sqlite3.Connection:
    """Every write and checkpoint on it must be made under `write_lock`."""
    connection = connect(path)
    try:
        connection.executescript(
            # Without fullfsync, macOS leaves the data in the drive's cache.
            "PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = 4194304;"
            "PRAGMA cache_size = -16000"
        )
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def write_lock(folder: Path, patience: float = 60.0) -> Iterator[None]:
    """Before SQLite 3.51.3, a checkpoint that races another connection's write can lose it."""
    with files.exclusively(folder, "write", patience):
        yield


@contextmanager
def waiting(connection: sqlite3.Connection, seconds: float) -> Iterator[None]:
    """For this long at most, if another program is writing."""
    connection.execute(f"PRAGMA busy_timeout = {int(1000 * seconds)}")
    try:
        yield
    finally:
        connection.execute(f"PRAGMA busy_timeout = {int(1000 * _PATIENCE)}")


@contextmanager
def transaction(connection: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    connection.execute(f"BEGIN {kind}")
    try:
        yield
        connection.commit()
    finally:
        connection.rollback()


@contextmanager
def opened_to_read(path: Path) -> Iterator[sqlite3.Connection]:
    """Leaves the file as it is, and needs no right to write beside it."""
    logs = [each for each in ("-wal", "-journal") if _size(Path(f"{path}{each}"))]
    with ExitStack() as stack:
        connection = connect(path, "mode=ro" if logs else "mode=ro&immutable=1")
        stack.callback(connection.close)
        try:
            connection.execute("PRAGMA user_version")
        except sqlite3.DatabaseError as error:
            if logs and isinstance(error, sqlite3.OperationalError) and not is_busy(error):
                import tempfile

                # Reading a log takes a file of shared memory, so do it where one can be made.
                copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), FILE_NAME)
                for suffix in ("", *logs):
                    shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
                connection = stack.enter_context(closing(connect(copy)))
        yield connection


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def in_memory() -> sqlite3.Connection:
    return create(sqlite3.connect(":memory:", isolation_level=None))


def create(connection: sqlite3.Connection) -> sqlite3.Connection:
    connection.executescript(
        f"BEGIN; {'; '.join(_layout())}; PRAGMA application_id = {APPLICATION_ID};"
        f"PRAGMA user_version = {VERSION}; COMMIT"
    )
    return connection


def version(connection: sqlite3.Connection) -> int:
    """A check whose time does not grow with the history. Raises if it is damaged or newer."""
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    (number,) = connection.execute("PRAGMA user_version").fetchone()
    if owner != APPLICATION_ID or number not in _VERSIONS:
        raise DamagedError("it is not a FreeCell history")
    if number > VERSION:
        raise NewerVersionError("it was saved by a newer version of FreeCell")
    layout = dict(connection.execute("SELECT name, sql FROM sqlite_master"))
    is_sound = "games" in layout and ("facts" in layout) == (number >= _FIRST_WITH_FACTS)
    if not is_sound or (number == VERSION and not set(_layout()) <= set(layout.values())):
        raise DamagedError("its layout is garbled")
    return int(number)


def check_pages(connection: sqlite3.Connection) -> None:
    try:
        verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        if not is_mistake(error):
            raise
        verdict = None
    if verdict != ("ok",):
        raise DamagedError("it is damaged")
