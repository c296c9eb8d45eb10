"""The slow side of saving, kept off the main thread: flushes, checkpoints and the audit."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

from freecell.history import errors, files, schema
from freecell.history.notices import Notices

_CHECKPOINT_SECONDS = 5.0
# Work that fails, as on a full disk, takes at most a tenth of the time.
_REST_FACTOR = 10


class Background:
    def __init__(self, folder: Path, notices: Notices) -> None:
        self._folder, self._notices = folder, notices
        self._path = folder / schema.FILE_NAME
        self._threads: dict[str, Thread] = {}
        self._auditor: sqlite3.Connection | None = None
        self._unflushed: set[Path] = set()
        self._checkpoint_at: float | None = None
        self._rest_until = 0.0
        self._damage: Exception | None = None
        self.wants_audit = False
        self.lacks_copy = False
        """The journal may lack a fact, so the audit cannot be left for the next start."""
        self.has_news = False
        """More than a move has been written, and should be in the history file at once."""

    def note_write(self, journal_file: Path) -> None:
        self._unflushed.add(journal_file)
        self._checkpoint_at = self._checkpoint_at or time.monotonic() + _CHECKPOINT_SECONDS

    def take_damage(self) -> Exception | None:
        damage, self._damage = self._damage, None
        return damage

    def poll(self, *, is_open: bool) -> None:
        now = time.monotonic()
        is_due = is_open and self._checkpoint_at and (self.has_news or now >= self._checkpoint_at)
        if (self._unflushed or is_due) and self._is_idle("flush"):
            paths, self._unflushed = self._unflushed, set()
            if is_due:
                self._checkpoint_at, self.has_news = None, False
            self._start("flush", lambda: self._flush(paths, checkpoints=bool(is_due)))
        wants_audit = self.wants_audit or self.lacks_copy
        if is_open and wants_audit and now >= self._rest_until and self._is_idle("audit"):
            self._start("audit", self._audit)

    def audit_now(self) -> Exception | None:
        """Returns the damage that it found."""
        self.stop()
        self._guarded(self._audit)
        return self.take_damage()

    def stop(self) -> None:
        while not self._is_idle("audit"):
            with suppress(sqlite3.Error):
                if auditor := self._auditor:
                    auditor.interrupt()
            self._threads["audit"].join(0.01)
        for thread in self._threads.values():
            thread.join()

    def finish(self, *, is_open: bool) -> None:
        """Call after `stop`."""
        if is_open and self.lacks_copy:
            self._guarded(self._audit)
        checkpoints = is_open and self._checkpoint_at is not None
        self._guarded(lambda: self._flush(self._unflushed, checkpoints=checkpoints))

    def _is_idle(self, name: str) -> bool:
        return name not in self._threads or not self._threads[name].is_alive()

    def _start(self, name: str, work: Callable[[], None]) -> None:
        self._threads[name] = Thread(target=self._guarded, args=[work], name=name, daemon=True)
        self._threads[name].start()

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except errors.FAILURES as error:
            # A full disk shows itself at the next save; only damage would go unseen.
            if errors.is_damage(error):
                self._damage = error

    def _flush(self, paths: set[Path], *, checkpoints: bool) -> None:
        for path in paths:
            with suppress(OSError):
                files.flush_to_disk(path)
        if not checkpoints:
            return
        is_done = False
        try:
            with (
                closing(schema.connect_to_write(self._path)) as connection,
                schema.write_lock(self._folder, patience=0.1),
            ):
                connection.execute("PRAGMA busy_timeout = 0")
                _, frames, moved = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
                # The first commit to a fresh log waits for the disk, so make that one here.
                connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
                is_done = frames == moved
        finally:
            if not is_done:
                self._checkpoint_at = time.monotonic()

    def _audit(self) -> None:
        from freecell.history.audit import audit

        started, lacked_copy = time.monotonic(), self.lacks_copy
        self.wants_audit = self.lacks_copy = False
        try:
            with closing(schema.connect_to_write(self._path)) as self._auditor:
                if audit(self._auditor, self._folder, self._notices):
                    self._checkpoint_at = time.monotonic()
        except errors.FAILURES:
            self._rest_until = started + _REST_FACTOR * (time.monotonic() - started)
            self.wants_audit, self.lacks_copy = True, self.lacks_copy or lacked_copy
            raise
