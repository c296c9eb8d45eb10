"""One connection to a player's history, kept usable whatever happens to its files."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Concatenate, ParamSpec, TypeVar

from freecell.history import errors, files, journal, schema, tables
from freecell.history.background import Background
from freecell.history.errors import FAILURES, DamagedError, HistoryError, NewerVersionError
from freecell.history.facts import VERSION, Fact
from freecell.history.kinds import GAMES, UNFINISHED, Kind, R, State
from freecell.history.notices import Notices
from freecell.history.records import TICK
from freecell.languages.wording import tr

P = ParamSpec("P")
T = TypeVar("T")

# Enough for another window's move to commit, and well inside a frame.
_MOVE_PATIENCE = 0.003
_READ_PATIENCE, _JOB_PATIENCE = 0.05, 60.0
# A repair that failed is not tried again at every poll, which would stop play.
_SLOW_SECONDS, _REST_FACTOR = 0.25, 60


class Database:
    """A fact goes to the database and then to the journal.

    If the database cannot take it, it goes to two waiting files of the journal, or failing that
    stays in memory. Queries meanwhile run on a copy in memory that has it, so it counts at once.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / schema.FILE_NAME
        self.notices = Notices(folder)
        self.problem: Exception | None = None
        """Why the file is not open for writing."""
        self.unsaved: list[Fact] = []
        """Those that are in no file at all."""
        self.changes = 0
        """Goes up with all but moves."""
        self._waiting: list[Fact] = []
        self._journal = journal.Writer(folder)
        self._waiting_files = [journal.Writer(folder, journal.WAITING) for _ in range(2)]
        self._background = Background(folder, self.notices)
        self._connection: Connection | None = None
        self._stand_in: Connection | None = None
        self._identity: list[tuple[int, int] | None] = []
        self._failure: Exception | None = None
        self._rest_until = 0.0
        for name in (journal.FOLDER, "backups", "locks", "notices"):
            if os.path.isfile(folder / name):
                self.notices.put_away(folder / name)
        self._mend()
        self.notices.collect()

    @property
    def warning(self) -> str | None:
        """To be shown for as long as it is not None."""
        problem = self.problem or self._failure
        if problem is None or errors.is_busy(problem):
            return None
        return tr("Not saving: {reason}", reason=errors.reason(problem))

    @property
    def unsaved_games(self) -> int:
        counted = (fact for fact in self.unsaved if not fact.values.get("practice"))
        kinds = {kind.name: kind for kind in (GAMES, UNFINISHED)}
        return len({e.subject for e in counted if e.kind in kinds and kinds[e.kind].states(e)})

    def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        """For this package, which has all the SQL. Only the query's own mistakes escape."""
        if connection := self._in_transaction():
            return query(connection, *args, **named)
        for _ in range(2):
            try:
                return query(self._readable(), *args, **named)
            except FAILURES as error:
                self._blame(error)
                self._mend()
        with closing(schema.in_memory()) as nothing:
            return query(nothing, *args, **named)

    def select(self, sql: str, *values: object) -> list[Any]:
        return self.read(lambda connection: connection.execute(sql, values).fetchall())

    def rows(self, kind: Kind[R], clause: str = "", *values: object) -> list[R]:
        return self.read(tables.rows, kind, clause, *values)

    def get(self, kind: Kind[R], subject: str) -> R | None:
        return next(iter(self.rows(kind, "WHERE id = ?", subject)), None)

    def state(self, kind: Kind[Any], subject: str) -> State:
        return self.read(tables.state, kind, subject)

    def next_clock(self, kind: Kind[Any], subject: str) -> float:
        """For an edit, which outranks all that came before it even if the date is wrong."""
        return round(max(time.time(), self.read(tables.latest_clock, kind, subject) + TICK), 3)

    def add(self, facts: Iterable[Fact]) -> None:
        """Outside `changing` it never raises, and never waits for the disk or a long writer."""
        if connection := self._in_transaction():
            tables.take_in(connection, facts)
        elif new := list(facts):
            if any(fact.kind != UNFINISHED.name for fact in new):
                self.note_change()
            self._waiting += new
            if not self._retry():
                self._hold(new)

    def put(self, kind: Kind[R], rows: Iterable[R], via: str = "") -> None:
        """Add or replace rows at the player's wish, even removed ones. Raises ValueError."""
        facts = []
        for row in rows:
            clock = self.next_clock(kind, subject := kind.id_of(row))
            facts.append(kind.fact(row, clock, via))
            if self.state(kind, subject).cause:
                facts.append(kind.removal(subject, None, clock, via))
        self.add(facts)

    def remove(
        self, kind: Kind[Any], ids: Iterable[str], cause: str | None = "removed", via: str = ""
    ) -> None:
        """With no cause, this puts them back."""
        self.add(kind.removal(each, cause, self.next_clock(kind, each), via) for each in ids)

    @contextmanager
    def changing(self, *, is_trial: bool = False) -> Iterator[None]:
        """All that is added within happens or none of it; in a trial, none. Raises HistoryError."""
        self._mend()
        try:
            with self._writing(_JOB_PATIENCE, is_trial=is_trial):
                yield
        except FAILURES as error:
            self._blame(error)
            words = tr(
                "The history in {path} cannot be changed. {reason}",
                path=self.path,
                reason=errors.reason(error),
            )
            raise HistoryError(words) from error
        self.note_change()

    def note_change(self) -> None:
        self.changes += 1
        self._background.has_news = True

    @contextmanager
    def reading(self) -> Iterator[None]:
        """One steady view. Raises HistoryError rather than show less than there is."""
        try:
            if self.problem and not (os.path.isdir(self.folder) or self._waiting):
                raise self.problem
            with schema.transaction(self._readable(), "DEFERRED"):
                yield
        except FAILURES as error:
            # An export's own trouble with its output is not the history's.
            if isinstance(error, OSError) and error is not self.problem:
                raise
            words = tr(
                "The history in {path} cannot be read. {reason}",
                path=self.path,
                reason=errors.reason(error),
            )
            raise HistoryError(words) from error

    def poll(self) -> None:
        """Call about once a second."""
        if damage := self._background.take_damage():
            self.problem = damage
        self._mend()
        self._check_journal()
        self._retry()
        self.notices.collect()
        self._background.poll(is_open=self.problem is None)

    def verify(self) -> None:
        """Do now the audit that `poll` leaves to the background."""
        for _ in range(2):
            if self.problem is None:
                self.problem = self._background.audit_now()
            self._mend()
            if not self._background.wants_audit:
                break
        self._retry()
        self.notices.collect()

    def close(self) -> None:
        self._background.stop()
        self._mend()
        self._check_journal()
        self._retry(_READ_PATIENCE)
        self._background.finish(is_open=self.problem is None)
        self._disconnect()
        self._drop_stand_in()
        for writer in (self._journal, *self._waiting_files):
            writer.close()

    def _in_transaction(self) -> Connection | None:
        both = self._stand_in, self._connection
        return next((each for each in both if each and each.in_transaction), None)

    @contextmanager
    def _writing(self, patience: float, *, is_trial: bool = False) -> Iterator[None]:
        connection, writer = self._connection, self._journal
        if self.problem or connection is None:
            raise (self.problem or OSError("the history is closed")).with_traceback(None)
        with schema.write_lock(self.folder, patience):
            if self._identity != self._identify():
                raise TimeoutError("the history file has been replaced")
            self._check_journal()
            with schema.waiting(connection, patience), schema.transaction(connection):
                new = "FROM facts WHERE key > ?", (tables.revision(connection),)
                tables.take_in(connection, self._waiting)
                yield
                if is_trial:
                    connection.rollback()
                    return
                query = f"SELECT sum(length(line) + 1) {new[0]}"
                if size := connection.execute(query, new[1]).fetchone()[0]:
                    tables.note_local_file(connection, writer.path.name, writer.size + size)
            self._waiting, self.unsaved, self._failure = [], [], None
            self._drop_stand_in()
            if size:
                self._background.note_write(writer.path)
                try:
                    writer.append(x for (x,) in connection.execute(f"SELECT line {new[0]}", new[1]))
                except OSError:
                    self._background.lacks_copy = True

    def _retry(self, patience: float = _MOVE_PATIENCE) -> bool:
        """Whether the database now has every fact."""
        if self._waiting:
            try:
                with self._writing(patience):
                    pass
            except FAILURES as error:
                self._blame(error)
                self._write_waiting_files()
        return not self._waiting

    def _hold(self, facts: list[Fact]) -> None:
        self.unsaved += facts
        self._write_waiting_files()
        if self._stand_in:
            tables.take_in(self._stand_in, facts)

    def _write_waiting_files(self) -> None:
        facts = self.unsaved
        for writer in self._waiting_files if facts else ():
            try:
                writer.append(fact.line for fact in facts)
            except OSError as error:
                self._failure = error
            else:
                self._background.note_write(writer.path)
                self.unsaved = []

    def _check_journal(self) -> None:
        if not self._journal.is_intact:
            self._journal.close()
            self._background.lacks_copy = True

    def _blame(self, error: Exception) -> None:
        """Note what has failed. An error that may be our own is raised, unless a check fails."""
        if errors.is_mistake(error):
            try:
                if self._connection:
                    schema.version(self._connection)
                    schema.check_pages(self._connection)
            except FAILURES as found:
                error = found
            else:
                raise error
        if errors.is_damage(error):
            self.problem = error
        elif not errors.is_busy(error):
            self._failure = error

    def _readable(self) -> Connection:
        if self._stand_in is None and self._connection and not self.problem:
            self._retry(_READ_PATIENCE)
        if self._connection and not (self.problem or self._waiting):
            return self._connection
        if self._stand_in is None:
            from freecell.history import repair

            memory = repair.stand_in(self.folder, None if self.problem else self._connection)
            tables.take_in(memory, self._waiting)
            self._stand_in = memory
        return self._stand_in

    def _drop_stand_in(self) -> None:
        if self._stand_in:
            self._stand_in.close()
            self._stand_in = None

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _identify(self) -> list[tuple[int, int] | None]:
        return [files.identity(f"{self.path}{suffix}") for suffix in ("", "-wal", "-shm")]

    def _mend(self) -> None:
        """Open the file again if that is needed. Never raises."""
        now = self._identify()
        is_same_file = now[:1] == self._identity[:1]
        if self._connection and self.problem is None and now == self._identity:
            return
        if is_same_file and isinstance(self.problem, NewerVersionError):
            return
        if (started := time.monotonic()) < self._rest_until:
            return
        # Damage is remembered until it is mended, as the next opening might not notice it.
        damage = self.problem if is_same_file and self.problem else None
        damage = damage if damage and errors.is_damage(damage) else None
        self._background.stop()
        self._disconnect()
        try:
            self._open(now[0] if damage else None)
        except FAILURES as error:
            if (spent := time.monotonic() - started) > _SLOW_SECONDS:
                self._rest_until = started + _REST_FACTOR * spent
            self.problem = damage or error
            if isinstance(error, NewerVersionError):
                text = tr(
                    "Your history in {path} was saved by a newer version of FreeCell, so it has "
                    "been left untouched. Install the newer version to use it.",
                    path=self.path,
                )
                self.notices.post(text, lasting=False)
        self._identity = self._identify()

    def _open(self, damaged: tuple[int, int] | None) -> None:
        """`damaged` identifies a file that is known to be."""
        for tries_left in (2, 1, 0):
            try:
                if not damaged and self._connect():
                    return
            except FAILURES as error:
                self._disconnect()
                if not (tries_left and errors.is_damage(error)):
                    raise
                damaged = files.identity(self.path)
            from freecell.history import repair

            repair.rebuild(self.folder, self.notices, damaged)
            damaged = None
        raise DamagedError("it cannot be made anew")

    def _connect(self) -> bool:
        """False if the file has to be made or upgraded first."""
        if not os.path.exists(self.path) or os.path.exists(f"{self.path}.new"):
            return False
        # Only a read-only connection is sure to leave a newer or damaged file as it was. But it
        # cannot roll back the journal that a kill leaves when an upgrade takes in the log.
        options = "mode=rw" if os.path.exists(f"{self.path}-journal") else "mode=ro"
        with closing(schema.connect(self.path, options, timeout=2)) as probe:
            if schema.version(probe) < VERSION:
                return False
        try:
            self._connection = connection = schema.connect_to_write(self.path)
            self.problem, self._identity = None, self._identify()
            self._background.wants_audit = True
            self._catch_up(connection)
        except sqlite3.OperationalError as error:
            # A garbled header can forbid writing, and nothing else.
            if error.sqlite_errorcode == sqlite3.SQLITE_READONLY and os.access(self.path, os.W_OK):
                raise DamagedError("it cannot be written") from error
            raise
        self._drop_stand_in()
        return True

    def _catch_up(self, connection: Connection) -> None:
        """Take in what the journal and an older version's window have that the file lacks."""
        count = f"SELECT count(*) FROM {GAMES.name}"
        behind: list[Fact] = []
        waiting: list[Fact] = []
        for path, start in journal.unread(self.folder, tables.local_files(connection)):
            found = waiting if path.name.startswith(journal.WAITING) else behind
            found += journal.read(path, start)
        try:
            with self._writing(_MOVE_PATIENCE):
                # Even with nothing to write, this shows whether the file can be written.
                connection.execute("DELETE FROM local_files WHERE 0")
                tables.take_in(connection, waiting)
                if behind:
                    before = connection.execute(count).fetchone()[0]
                    tables.take_in(connection, behind)
                    self.notices.post_recovered(connection.execute(count).fetchone()[0] - before)
        except FAILURES as error:
            if not errors.is_busy(error):
                raise
            self._waiting += behind + waiting
        if files.ending_in(self.folder / "waiting", ".json"):
            from freecell.history import repair

            with suppress(*FAILURES):
                repair.take_in_loose_games(connection, self.folder, self.notices)
