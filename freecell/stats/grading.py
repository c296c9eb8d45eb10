"""Grades games in the background: what they say of skill, their par, and which are void."""

import json
from collections.abc import Iterable

from freecell.coach.deal_analysis import DealAnalysis, analyse_deal
from freecell.coach.questions import SolverWork
from freecell.coach.worker import Job, Priority, Worker
from freecell.history import queries
from freecell.history.kinds import GAMES, JUDGEMENTS, ORDINARY_DEALS, UNFINISHED
from freecell.history.queries import Trial
from freecell.history.records import Judgement, OrdinaryDeals, Record
from freecell.history.store import Store
from freecell.play.game import Game
from freecell.rules import Rules
from freecell.solver.playouts import can_play_out
from freecell.stats.judging import judge, sample_ordinary
from freecell.stats.skill import HORIZON, Skill, ordinary_ease, skill_of
from freecell.stats.standing import worth

# Finding the par of a long imported history at once would keep a core busy for hours.
_RECORDS_AT_START, _RECORDS_ON_REQUEST = 1, 60
# Someone who only plays gives a second or two to judging, once.
_JUDGED_UNASKED = 200
_GAMES_A_BATCH = 100

Found = list[Judgement | OrdinaryDeals]


def unjudged(store: Store, rules: Rules, most: int) -> list[Trial]:
    """Among the latest `most` games and those that wait, the newest first."""
    every = reversed(queries.trials(store, rules, most))
    return [
        each for each in every if each.basis is None or (can_play_out() and not each.has_chances)
    ]


def judging(store: Store, trials: Iterable[Trial]) -> SolverWork[Found]:
    """The store is read at once, so that the work can go to another thread."""
    records = [(record, each.state) for each in trials if (record := _record(store, each.id))]

    def work() -> SolverWork[Found]:
        found: Found = []
        for record, state in records:
            found.append((yield from judge(record, state)))
        return found

    return work()


def sampling(store: Store, rules: Rules) -> SolverWork[Found] | None:
    """The work of finding what an ordinary deal is under these rules, if that is still to do."""

    def work() -> SolverWork[Found]:
        return [(yield from sample_ordinary(rules))]

    return None if ordinary_ease(store, rules) or not can_play_out() else work()


def keep(store: Store, found: Found) -> None:
    store.put(JUDGEMENTS, [each for each in found if isinstance(each, Judgement)])
    store.put(ORDINARY_DEALS, [each for each in found if isinstance(each, OrdinaryDeals)])


def _record(store: Store, game_id: str) -> Record | None:
    if saved := store.get(UNFINISHED, game_id):
        try:
            return GAMES.read(json.loads(saved.game))._replace(id=game_id)
        except (ValueError, AttributeError, RecursionError):
            return Record(game_id, None, None, seen_before=True)
    return store.get(GAMES, game_id)


class SkillTracker:
    """Keeps the player's skill up to date, for the window."""

    def __init__(self, store: Store, worker: Worker) -> None:
        self._store, self._worker = store, worker
        self._skills: dict[str, Skill] = {}
        self._queue: list[Trial] = []
        self._batch: set[Trial] = set()
        self._job: Job[Found] | None = None
        self._followed: object = None
        self._worth: tuple[Game | None, str] = None, ""

    @property
    def is_busy(self) -> bool:
        return bool(self._job or self._queue)

    def skill(self, rules: Rules) -> Skill:
        """The same object until there is something new to say."""
        if rules.key not in self._skills:
            self._skills[rules.key] = skill_of(self._store, rules)
        return self._skills[rules.key]

    def worth(self, game: Game) -> str:
        """A sentence on the deal, which stays as it is once the game itself has been judged."""
        if self._worth[0] is not game or not self._worth[1]:
            counts = not (game.practice or game.unwinnable or game.chances is None)
            self._worth = game, worth(self.skill(game.rules), game.chances or 0) if counts else ""
        return self._worth[1]

    def catch_up(self, rules: Rules, most: int = HORIZON) -> None:
        """The history may have changed, and the player wants to see what it says."""
        self._skills.clear()
        self._queue = [e for e in unjudged(self._store, rules, most) if e not in self._batch]
        if self._queue and not self._job and (work := sampling(self._store, rules)):
            self._job = self._worker.submit(work, Priority.SKILL)

    def update(self, last_finished: Game | None, rules: Rules) -> bool:
        """Returns whether there is something new. `rules` are those of the next game."""
        if self._followed != (last_finished, rules.key) and not self.is_busy:
            self._followed = last_finished, rules.key
            self.catch_up(last_finished.rules if last_finished else rules, _JUDGED_UNASKED)
        found = self._job.result if self._job else None
        if found is not None:
            keep(self._store, found)
            self._skills.clear()
            self._job, self._batch = None, set()
        if self._queue and not self._job:
            self._batch, self._queue = {*self._queue[:_GAMES_A_BATCH]}, self._queue[_GAMES_A_BATCH:]
            self._job = self._worker.submit(judging(self._store, self._batch), Priority.SKILL)
        return bool(found)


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
        """Returns whether a game that was played here has been analysed."""
        if game is not self._current and game.has_begun:
            self._current = game
            if game.par is None or (game.rating is None and not game.practice):
                work = analyse_deal(game.number or game.start, game.rules)
                self._games[game] = self._worker.submit(work, Priority.GRADING)
        graded = {each: analysis for each, job in self._games.items() if (analysis := job.result)}
        for each, analysis in graded.items():
            del self._games[each]
            analysis.apply_to(each)
            self._keep(each.id, analysis)
        if not self._games:
            self._grade_history()
        return bool(graded)

    def _grade_history(self) -> None:
        if self._record and (analysis := self._record[1].result):
            self._keep(self._record[0], analysis)
            self._record = None
        if self._record is None and self._allowance:
            records = queries.unrated(self._store, 1)
            self._allowance = self._allowance - 1 if records else 0
            for record in records:
                work = analyse_deal(record.deal or 0, record.rules)
                self._record = (record.id, self._worker.submit(work, Priority.OLD_RECORDS))

    def _keep(self, game_id: str, analysis: DealAnalysis) -> None:
        self._store.rate(
            game_id,
            cells_needed=analysis.cells_needed,
            par=analysis.par,
            unwinnable=analysis.unwinnable,
        )
