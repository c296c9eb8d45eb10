"""Analyses the player's games in the background, the newest first, and keeps what it finds."""

from freecell.coach.processes import ProcessJob
from freecell.history import queries
from freecell.history.kinds import DIAGNOSES, GAMES
from freecell.history.records import Diagnosis, Record
from freecell.history.store import Store
from freecell.training.habits import HORIZON, cases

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
                keep(self._store, found)
                self.batches += 1
            self._job = None
        newest = queries.newest_game(self._store)
        if newest != self._newest:
            self._newest, self._allowance = newest, max(self._allowance, _GAMES_UNASKED)
        if self._allowance:
            self._begin_batch()

    def close(self) -> None:
        if self._job:
            self._job.cancel()

    def _begin_batch(self) -> None:
        most = min(self._allowance, _GAMES_A_BATCH)
        records = pending(self._store, most, self._tried)
        self._allowance = self._allowance - len(records) if records else 0
        if records:
            self._tried.update(record.id for record in records)
            self._job = ProcessJob(_diagnose, records)


def pending(store: Store, most: int, leave: set[str]) -> list[Record]:
    every = cases(store, queries.Selection(None))
    ids = [each.game_id for each in every if each.is_pending and each.game_id not in leave]
    return list(filter(None, (store.get(GAMES, each) for each in ids[:most])))


def keep(store: Store, found: list[Diagnosis]) -> None:
    """Not for a game that has been removed meanwhile."""
    store.put(DIAGNOSES, [each for each in found if store.get(GAMES, each.id)])


def _diagnose(records: list[Record]) -> list[Diagnosis]:
    # Imported here, so that only the other process pays for it.
    from freecell.training.diagnosing import diagnose_all

    return diagnose_all(records)
