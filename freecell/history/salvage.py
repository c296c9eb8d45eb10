"""Reading any history file: of any version, on any medium, whole or damaged."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection, connect
from typing import Any

from freecell.history import errors, schema
from freecell.history.facts import Fact, is_sound
from freecell.history.journal import sound_facts

# Reading gives up on a damaged table after this many unreadable rows on end.
_LONGEST_GAP = 5000
_UNREADABLE = (*errors.DATABASE_FAILURES, MemoryError)


class Source:
    def __init__(self, connection: Connection) -> None:
        """Raises NewerVersionError, and what a failing disk does, but nothing for damage."""
        self.connection = connection
        self.is_whole = True
        """False once any damage has been seen."""
        try:
            schema.version(connection)
            schema.check_pages(connection)
        except errors.DATABASE_FAILURES as error:
            if not errors.is_damage(error):
                raise
            self.is_whole = False
        with suppress(*_UNREADABLE):
            # Lets SQLite read a file that is shorter than its header says.
            connection.execute("PRAGMA writable_schema = ON")
        self.has_facts = bool(self.columns("facts"))

    def columns(self, table: str) -> list[str]:
        with suppress(*_UNREADABLE):
            return [row[1] for row in self.connection.execute(f"PRAGMA table_info({table})")]
        return []

    def facts(self) -> Iterator[Fact]:
        return sound_facts(row[-1] for row in self.scan("facts") if isinstance(row[-1], bytes))

    def is_sound(self) -> bool:
        """Whether it is of this version, with every page and fact in order."""
        lines = (row[-1] for row in self.scan("facts"))
        is_whole = self.has_facts and self.is_whole
        return is_whole and all(isinstance(line, bytes) and is_sound(line) for line in lines)

    def scan(self, table: str) -> Iterator[tuple[Any, ...]]:
        """A damaged table is read again a row at a time, past its bad pages."""
        if not self.columns(table):
            return
        query = f"SELECT * FROM {table}"
        with suppress(*_UNREADABLE):
            yield from self.connection.execute(query)
            if self.is_whole:
                return
        self.is_whole, key, gap = False, self._end_of(table, "min", 1) - 1, 0
        last = self._end_of(table, "max", 2**63)
        while key < last and gap < _LONGEST_GAP:
            key, gap = key + 1, gap + 1
            with suppress(*_UNREADABLE, OverflowError):
                for row in self.connection.execute(f"{query} WHERE rowid = ?", (key,)):
                    gap = 0
                    yield row

    def _end_of(self, table: str, end: str, unknown: int) -> int:
        with suppress(*_UNREADABLE):
            query = f"SELECT coalesce({end}(rowid), 0) FROM {table} NOT INDEXED"
            return int(self.connection.execute(query).fetchone()[0])
        return unknown


@contextmanager
def salvaged(path: Path) -> Iterator[Source]:
    """Raises FAILURES, but nothing for damage."""
    with ExitStack() as stack:
        try:
            connection = stack.enter_context(schema.opened_to_read(path))
        except errors.DamagedError:
            connection = stack.enter_context(closing(connect(":memory:")))
        yield Source(connection)
