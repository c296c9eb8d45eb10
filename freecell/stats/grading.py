"""Finds the par and cells needed of games in the background, and which of them are void."""

from freecell.coach.deal_analysis import DealAnalysis, analyse_deal
from freecell.coach.worker import Job, Priority, Worker
from freecell.history import queries
from freecell.history.store import Store
from freecell.play.game import Game

# Grading a long imported history at once would keep a core busy for hours.
_RECORDS_AT_START, _RECORDS_ON_REQUEST = 1, 60


class Grader:
    def __init__(self, store: Store, worker: Worker) -> None:
        self._store, self._worker = store, worker
        self._games: dict[Game, Job[DealAnalysis]] = {}
        self._current: Game | None = None
        self._record: tuple[str, Job[DealAnalysis]] | None = None
        self._allowance = _RECORDS_AT_START

    def catch_up(self) -> None:
        """Grade some of the history, which the player is about to look at."""
        self._allowance = _RECORDS_ON_REQUEST

    def update(self, game: Game) -> bool:
        """Returns whether a game that was played here has learnt its facts."""
        if game is not self._current and game.has_begun:
            self._current = game
            if game.par is None or (game.rating is None and not game.practice):
                inquiry = analyse_deal(game.number or game.start, game.rules)
                self._games[game] = self._worker.submit(inquiry, Priority.GRADING)
        graded = {each: facts for each, job in self._games.items() if (facts := job.result)}
        for each, facts in graded.items():
            del self._games[each]
            facts.apply_to(each)
            self._keep(each.id, facts)
        if not self._games:
            self._grade_history()
        return bool(graded)

    def _grade_history(self) -> None:
        if self._record and (facts := self._record[1].result):
            self._keep(self._record[0], facts)
            self._record = None
        if self._record is None and self._allowance:
            records = queries.unrated(self._store, 1)
            self._allowance = self._allowance - 1 if records else 0
            for record in records:
                inquiry = analyse_deal(record.deal or 0, record.rules)
                self._record = (record.id, self._worker.submit(inquiry, Priority.OLD_RECORDS))

    def _keep(self, game_id: str, facts: DealAnalysis) -> None:
        self._store.rate(
            game_id, cells_needed=facts.cells_needed, par=facts.par, unwinnable=facts.unwinnable
        )
