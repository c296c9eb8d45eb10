"""Analyses the player's games in the background, the newest first, and keeps what it finds."""

from functools import partial
from sqlite3 import Connection

from freecell.coach.processes import ProcessJob
from freecell.stats.training.cases import HORIZON, cases
from freecell.store import rows
from freecell.store.catalogue import DIAGNOSES, GAMES
from freecell.store.records import Record
from freecell.store.store import Store
from freecell.store.training import Diagnosis

# Someone who only plays gives a few seconds to this after a start or a game, and no more.
_GAMES_UNASKED = 8
_GAMES_A_BATCH = 8


class Analyst:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._job: ProcessJob[list[Diagnosis]] | None = None
        self._tried: set[str] = set()
        self._allowance = 0
        self._newest: object = None
        self.batches = 0
        """Goes up whenever more has been kept."""

    @property
    def is_busy(self) -> bool:
        return bool(self._job or self._allowance)

    def catch_up(self) -> None:
        """The player wants to see the results."""
        self._allowance = HORIZON
        self.update()

    def update(self) -> None:
        if self._job:
            if not self._job.is_done:
                return
            if found := self._job.result:
                if not self._store.change(partial(keep, found=found)):
                    return
                self.batches += 1
            self._job = None
        newest = self._store.database.read(_newest)
        if newest != self._newest:
            self._newest, self._allowance = newest, max(self._allowance, _GAMES_UNASKED)
        if self._allowance:
            self._begin_batch()

    def close(self) -> None:
        if self._job:
            self._job.cancel()

    def _begin_batch(self) -> None:
        most = min(self._allowance, _GAMES_A_BATCH)
        records = self._store.database.read(lambda c: pending(c, most, self._tried))
        self._allowance = self._allowance - len(records) if records else 0
        if records:
            self._tried.update(record.id for record in records)
            self._job = ProcessJob(_diagnose, records)


def pending(connection: Connection, most: int, leave: set[str]) -> list[Record]:
    ids = [each.game_id for each in cases(connection) if each.is_pending]
    found = (
        rows.get(connection, GAMES, each) for each in [i for i in ids if i not in leave][:most]
    )
    return list(filter(None, found))


def keep(connection: Connection, found: list[Diagnosis]) -> None:
    """Not for a game that has been removed meanwhile."""
    rows.put(connection, DIAGNOSES, [d for d in found if rows.get(connection, GAMES, d.id)])


def _newest(connection: Connection) -> object:
    return connection.execute("SELECT max(key) FROM games").fetchone()[0]


def _diagnose(records: list[Record]) -> list[Diagnosis]:
    # Imported here, so that only the other process pays for it.
    from freecell.stats.training.diagnosing import diagnose_all

    return diagnose_all(records)
