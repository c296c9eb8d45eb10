"""Grades games in the background: what they say of skill, their par, and which are void."""

import json
from collections.abc import Iterable, Sequence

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
from freecell.solver.ladder import Level, nearest_level
from freecell.solver.playouts import can_play_out
from freecell.stats.judging import judge, sample_ordinary
from freecell.stats.skill import HORIZON, Skill, ordinary_ease, skill_from, skill_of
from freecell.stats.standing import worth

# Finding the par of a long imported history at once would keep a core busy for hours.
_RECORDS_AT_START, _RECORDS_ON_REQUEST = 1, 60
# Someone who only plays gives a second or two to judging, once.
_JUDGED_UNASKED = 200
_GAMES_A_BATCH = 100

_NOT_YET = Skill(needed=0)

Found = list[Judgement | OrdinaryDeals]


def unjudged(trials: Sequence[Trial], most: int) -> list[Trial]:
    """Among the latest `most` games and those that wait, the newest first."""
    latest = (each for each in reversed(trials) if each.games_after < most)
    return [each for each in latest if not each.basis or (can_play_out() and not each.has_chances)]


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
    """Judges games and fits skill to them in the background, for the window."""

    def __init__(self, store: Store, worker: Worker) -> None:
        self._store, self._worker = store, worker
        self._skills: dict[str, Skill] = {}
        self._wanted: tuple[Rules, int] | None = None
        """Whose skill to bring up to date, and how many of the latest games to judge for it."""
        self._fitting: tuple[Rules, Job[Skill]] | None = None
        self._judging: tuple[Rules, int, Job[Found]] | None = None
        self._followed: object = None
        self._worth: tuple[Game | None, str] = None, ""

    @property
    def is_busy(self) -> bool:
        return bool(self._wanted or self._fitting or self._judging)

    def skill(self, rules: Rules, *, wait: bool = False) -> Skill:
        """The latest that is known. It is the same object until there is something new."""
        if wait and rules.key not in self._skills:
            self._skills[rules.key] = skill_of(self._store, rules)
        return self._skills.get(rules.key, _NOT_YET)

    def level(self, rules: Rules) -> Level:
        """The simulated player whose chances are most like this player's."""
        own = self.skill(rules, wait=True).own
        return nearest_level(own.today.share if own else None, rules)

    def worth(self, game: Game) -> str:
        """A sentence on the deal, which stays as it is once the game itself has been judged."""
        if self._worth[0] is not game or not self._worth[1]:
            counts = not (game.practice or game.unwinnable or game.chances is None)
            self._worth = game, worth(self.skill(game.rules), game.chances or 0) if counts else ""
        return self._worth[1]

    def catch_up(self, rules: Rules) -> None:
        """The history may have changed, and the player wants to see what it says."""
        self._wanted = rules, HORIZON

    def follow(self, last_finished: Game | None, rules: Rules) -> None:
        """Keep up with play. `rules` are those on the table."""
        if not self.is_busy and self._followed != (last_finished, rules.key):
            self._followed, self._wanted = (last_finished, rules.key), (rules, _JUDGED_UNASKED)

    def update(self) -> bool:
        """Returns whether there is something new."""
        if self._fitting and (skill := self._fitting[1].result):
            self._skills[self._fitting[0].key], self._fitting = skill, None
            return True
        if self._judging and (found := self._judging[2].result) is not None:
            keep(self._store, found)
            self._wanted = self._wanted or (self._judging[:2] if found else None)
            self._judging = None
        if self._wanted and not (self._fitting or self._judging):
            self._begin(*self._wanted)
        return False

    def _begin(self, rules: Rules, most: int) -> None:
        store, self._wanted = self._store, None
        trials, ordinary = queries.trials(store, rules, HORIZON), ordinary_ease(store, rules)

        def fit() -> SolverWork[Skill]:
            yield from ()
            return skill_from(trials, rules, ordinary)

        self._fitting = rules, self._worker.submit(fit(), Priority.GRADING)
        if batch := unjudged(trials, most)[:_GAMES_A_BATCH]:
            work = sampling(store, rules) or judging(store, batch)
            self._judging = rules, most, self._worker.submit(work, Priority.SKILL)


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
