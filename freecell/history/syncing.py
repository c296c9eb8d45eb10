"""When to sync, in a thread since the folder may hang; and the outcome in words."""

import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from threading import Thread
from typing import Generic, TypeVar

from freecell.history.errors import HistoryError
from freecell.history.players import Players
from freecell.history.sync import Heard, Outcome, Sync
from freecell.languages.formats import short_date
from freecell.languages.wording import tr, trn

T = TypeVar("T")

PATIENCE = 20.0
"""Seconds without an answer from the folder, after which it is said to hang."""
_SOONEST_SECONDS, _LATEST_SECONDS = 3.0, 120.0
_QUIT_SECONDS = 3.0


class SyncJob(Thread, Generic[T]):
    """Starts at once, and never keeps the program from ending."""

    def __init__(self, players: Players, folder: Path, work: Callable[[Sync], T]) -> None:
        super().__init__(name="sync", daemon=True)
        self._folder, self._work = folder, work
        self._sync = Sync(players, folder, self._note_step)
        self._error: Exception | None = None
        self._note_step()
        self.start()

    def run(self) -> None:
        try:
            self._value = self._work(self._sync)
        except Exception as error:
            self._error = error

    @property
    def is_stuck(self) -> bool:
        return self.is_alive() and time.monotonic() > self._stepped_at + PATIENCE

    def result(self) -> T:
        """Waits for as long as the folder answers. Raises HistoryError."""
        while self.is_alive():
            if self.is_stuck:
                raise HistoryError(tr("The folder {folder} does not answer.", folder=self._folder))
            self.join(0.1)
        if self._error:
            raise self._error
        return self._value

    def _note_step(self) -> None:
        self._stepped_at = time.monotonic()


class AutoSync:
    """Syncs at the start, after each change, now and then, and at the end. It never waits."""

    def __init__(self, players: Players) -> None:
        self._players = players
        self.folder: Path | None = None
        self.outcome: Outcome | None = None
        self.problem = ""
        self._job: SyncJob[Outcome] | None = None
        self._ended_at: float | None = None
        self._changes = 0
        self.reload()

    @property
    def is_busy(self) -> bool:
        return self._job is not None and not self._job.is_stuck

    @property
    def sentences(self) -> list[str]:
        if self.problem:
            return [self.problem, tr("Your games are safe here, and will be sent later.")]
        return outcome_sentences(self.outcome) if self.outcome else [tr("Syncing…")]

    def reload(self) -> None:
        chosen = self._players.computer.sync_folder
        if (folder := Path(chosen) if chosen else None) != self.folder:
            self.folder, self.outcome, self.problem = folder, None, ""
            self._job = self._ended_at = None

    def start(self) -> None:
        if self.folder and self._job is None:
            self._job = SyncJob(self._players, self.folder, Sync.run)

    def update(self, now: float, changes: int) -> Outcome | None:
        """`changes` differs whenever there is more to send. Returns a sync that has just ended."""
        if self._job is None:
            rest = _LATEST_SECONDS if changes == self._changes else _SOONEST_SECONDS
            if self.folder and (self._ended_at is None or now >= self._ended_at + rest):
                self._changes = changes
                self.reload()
                self.start()
            return None
        if self._job.is_alive() and not self._job.is_stuck:
            return None
        try:
            self.outcome, self.problem = self._job.result(), ""
        except HistoryError as error:
            self.problem = str(error)
        if self._job.is_alive():
            return None
        self._job, self._ended_at = None, now
        return None if self.problem else self.outcome

    def finish(self) -> None:
        """What is not sent in a few seconds goes at the next start."""
        deadline = time.monotonic() + _QUIT_SECONDS
        for _ in range(1 + (self._job is not None)):
            self.start()
            if self._job and not self._job.is_stuck:
                self._job.join(max(0, deadline - time.monotonic()))
                self._job = self._job if self._job.is_alive() else None


def last_heard(computers: list[Heard]) -> str:
    if not computers:
        return tr("No other computer has used this folder yet.")
    listed = ", ".join(f"{name} ({_ago(at)})" for name, at in computers)
    return tr("Last heard from: {computers}.", computers=listed)


def _ago(at: float) -> str:
    minutes = int(time.time() - at) // 60
    if -10 < minutes < 1:
        return tr("just now")
    if 0 < minutes < 60:
        return trn("{count} minute ago", "{count} minutes ago", minutes)
    if 0 < minutes < 24 * 60:
        return trn("{count} hour ago", "{count} hours ago", minutes // 60)
    return short_date(datetime.fromtimestamp(at).date())


def outcome_sentences(outcome: Outcome) -> list[str]:
    """Who was heard from, and then whatever is amiss."""
    said = [last_heard(outcome.heard)]
    if outcome.late_files:
        said.append(
            trn(
                "{count} file has not arrived whole, and will be tried again.",
                "{count} files have not arrived whole, and will be tried again.",
                outcome.late_files,
            )
        )
    if outcome.has_newer:
        said.append(
            tr("Another computer has a newer FreeCell. Update this one to get all its games.")
        )
    return said
