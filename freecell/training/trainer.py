"""Chooses the next puzzle, and notes how it went."""

import time
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from random import Random
from typing import NamedTuple

from freecell.history import queries
from freecell.history.kinds import ATTEMPTS
from freecell.history.store import Store
from freecell.play.game import Game
from freecell.rules import MAX_DEAL, Position, Rules, deal
from freecell.training.analyst import Analyst
from freecell.training.attempts import THINKING, TrackRecord
from freecell.training.course import UNITS, Unit, in_suggested_order
from freecell.training.habits import Phase, find_habits
from freecell.training.mistakes import next_due
from freecell.training.puzzles import Puzzle, PuzzleKind, disguised, read_puzzle
from freecell.training.supply import PuzzleSummary, PuzzleSupply
from freecell.training.today import DRILLS, MOST_MISTAKES, Task, Today, note_begun, note_dealt

_SPREAD = 50
_NEAR, _ENOUGH_NEAR = 150, 12
# What a puzzle's distance from the wanted rating is raised by, for each drawback.
_SAME_KIND, _SAME_THEME, _OTHER_PHASE = 80, 80, 600
# More than any gap between ratings, so that the player's own game always comes first.
_OTHER_RULES = 5000
# A habit of leaving something undone is also trained by the goal of doing it.
_GOAL_FOR = {"missed-cell": "empty-cells", "missed-column": "empty-column"}


class Mode(Enum):
    RATED = auto()
    MISTAKES = auto()
    COURSE = auto()
    THINKING = auto()
    """The whole answer is entered before any card moves."""


class Drill(NamedTuple):
    """A run of puzzles."""

    mode: Mode = Mode.RATED
    kind: PuzzleKind | None = None
    theme: str | None = None
    unit: Unit | None = None
    phase: Phase | None = None
    """Puzzles from this part of the game come first."""
    today: Task | None = None
    most: int | None = None

    def takes(self, summary: PuzzleSummary) -> bool:
        if self.mode is Mode.THINKING:
            return summary.kind in (PuzzleKind.GOAL, PuzzleKind.FINISH)
        return self.kind in (None, summary.kind) and (
            self.theme is None
            or summary.theme in (self.theme, _GOAL_FOR.get(self.theme, self.theme))
        )


class OwnMistake(NamedTuple):
    puzzle_id: str
    text: str
    due: float | None
    """None once it has been learnt."""


class Trainer:
    def __init__(
        self, store: Store, analyst: Analyst, shipped: Path, rules: Rules, on_table: int | None
    ) -> None:
        """`on_table` is the deal that is showing, which may have no move yet."""
        self._store, self.rules = store, rules
        self.analyst, self.supply = analyst, PuzzleSupply(shipped, Random(), rules)
        self._barred = (queries.deals_in_play(store) | {on_table}) - {None}
        self._course = {unit: self.supply.for_unit(unit.id) for unit in UNITS}
        self._unreadable: set[str] = set()
        self.reload()

    @property
    def is_saved(self) -> bool:
        return not self._store.unsaved

    def reload(self) -> None:
        self.track = TrackRecord.load(self._store)
        self.today = Today.load(self._store)
        self.find_mistakes()

    def find_mistakes(self) -> None:
        self.habits = find_habits(self._store, queries.Selection(self.rules)).habits
        self._own: dict[str, str] = {}
        for number, text in queries.own_puzzles(self._store):
            with suppress(ValueError, AttributeError, RecursionError):
                if number not in self._barred:
                    self._own.setdefault(str(PuzzleSummary.of(text).id), text)

    def mistakes(self) -> list[OwnMistake]:
        """Those from the latest games first."""
        return [
            OwnMistake(name, text, self.due(name))
            for name, text in self._own.items()
            if name not in self._unreadable
        ]

    def due(self, puzzle_id: str) -> float | None:
        return next_due((each.at, each.solved) for each in self.track.by_puzzle.get(puzzle_id, ()))

    def due_mistakes(self) -> list[OwnMistake]:
        """Those that are coming back before those that are new, so that a backlog hides none."""
        now = max(time.time(), self.track.latest)
        due = [each for each in self.mistakes() if each.due is not None and each.due <= now]
        return sorted(due, key=lambda each: each.due or now)

    def course_marks(self, unit: Unit) -> list[bool | None]:
        """For each of its puzzles, whether it was ever solved at the first try; None if unseen."""
        tries = (self.track.by_puzzle.get(summary.id) for summary in self._course[unit][:-1])
        return [any(attempt.solved for attempt in each) if each else None for each in tries]

    def example(self, unit: Unit) -> Puzzle:
        return read_puzzle(self._course[unit][-1].text)

    def suggested_unit(self, skill: float | None) -> Unit | None:
        units = in_suggested_order(skill, [habit.theme for habit in self.habits[:2]])
        return next((unit for unit in units if None in self.course_marks(unit)), None)

    def begin_today(self) -> None:
        note_begun(self._store)
        self.today = Today.load(self._store)

    def note_todays_game(self, game: Game) -> None:
        note_dealt(self._store, game)

    def todays_picture(self) -> Position:
        """The next puzzle of the day's practice, else its game, else any fresh deal."""
        task, game = self.next_task, self.today.game
        if task in (Task.MISTAKES, Task.DRILLS) and (puzzle := self.draw(self.drill_for(task), 0)):
            return puzzle.position
        if game and game.deal:
            return deal(game.deal, game.rules)
        return deal(MAX_DEAL, self.rules)

    @property
    def next_task(self) -> Task | None:
        return self.today.next_task(len(self.due_mistakes()))

    def drill_for(self, task: Task) -> Drill:
        """With no habit to work on, the drills are openings, where many games are lost."""
        if task is Task.MISTAKES:
            return Drill(Mode.MISTAKES, today=task, most=MOST_MISTAKES - len(self.today.mistakes))
        drill = Drill(today=task, most=DRILLS - len(self.today.drills))
        if self.habits:
            return drill._replace(theme=self.habits[0].theme, phase=self.habits[0].phase)
        return drill._replace(kind=PuzzleKind.OPENING)

    def draw(self, drill: Drill, number: int) -> Puzzle | None:
        """The puzzle at this place in the run, from 0; None when the run is over.

        Until an attempt is noted it is the same one, so leaving is no way to skip it.
        """
        chooser = Random(self.track.latest)
        if number == drill.most:
            return None
        if drill.unit:
            texts = [summary.text for summary in self._course[drill.unit][:-1][number:][:1]]
            return next((self._fresh(read_puzzle(text), chooser) for text in texts), None)
        # The player's own bad openings take every other turn among the rated ones.
        takes_own = drill.mode is Mode.MISTAKES or (drill.kind is PuzzleKind.OPENING and number % 2)
        for mistake in self.due_mistakes() if takes_own else ():
            try:
                if drill.kind in (None, PuzzleSummary.of(mistake.text).kind):
                    return self._fresh(read_puzzle(mistake.text), chooser)
            except ValueError:
                self._unreadable.add(mistake.puzzle_id)
        summary = None if drill.mode is Mode.MISTAKES else self._choose(drill, chooser)
        return summary and self._fresh(read_puzzle(summary.text), chooser)

    def is_own(self, puzzle: Puzzle) -> bool:
        return puzzle.id in self._own

    def is_rated(self, drill: Drill, puzzle: Puzzle) -> bool:
        return (
            drill.mode is Mode.RATED
            and puzzle.id not in self.track.by_puzzle
            and not self.is_own(puzzle)
        )

    def note(self, drill: Drill, puzzle: Puzzle, *, solved: bool) -> int | None:
        """Returns the change in the rating, if the attempt counts for it."""
        before = round(self.track.skill.rating)
        rating = puzzle.rating if self.is_rated(drill, puzzle) else None
        kind = THINKING if drill.mode is Mode.THINKING else puzzle.kind.value
        part = drill.today.name.lower() if drill.today else ""
        attempt = self.track.note(
            puzzle.id, solved=solved, rating=rating, kind=kind, theme=puzzle.theme, part=part
        )
        self._store.add([ATTEMPTS.fact(attempt)])
        return None if rating is None else round(self.track.skill.rating) - before

    def update(self) -> None:
        self.supply.update()

    def close(self) -> None:
        self.supply.close()

    def _fresh(self, puzzle: Puzzle, chooser: Random) -> Puzzle:
        return disguised(puzzle, chooser) if puzzle.id in self.track.by_puzzle else puzzle

    def _choose(self, drill: Drill, chooser: Random) -> PuzzleSummary | None:
        track, key = self.track, self.rules.key
        seen, target, length = track.by_puzzle, track.skill.target, track.thinking_length

        def is_enough(summaries: Iterable[PuzzleSummary]) -> bool:
            new = (
                s for s in summaries if s.rules_key == key and drill.takes(s) and s.id not in seen
            )
            return sum(abs(summary.rating - target) <= _NEAR for summary in new) >= _ENOUGH_NEAR

        self.supply.request(key, is_enough)
        wanted = chooser.gauss(target, _SPREAD)
        latest = [attempt for attempt, _ in track.rated[-2:]]

        def cost(summary: PuzzleSummary) -> tuple[float, float]:
            staleness = sum(
                _SAME_KIND * (summary.kind == each.kind)
                + _SAME_THEME * (summary.theme == each.theme)
                for each in latest
            )
            gap = (
                abs(summary.rating - wanted) + staleness + _OTHER_RULES * (summary.rules_key != key)
            )
            gap += _OTHER_PHASE * bool(drill.phase and summary.phase is not drill.phase)
            return seen[summary.id][-1].at if summary.id in seen else 0, gap

        summaries = [
            s for s in self.supply.summaries if drill.takes(s) and s.deal not in self._barred
        ]
        if drill.mode is Mode.THINKING:
            summaries = [each for each in summaries if each.length == length]
        return min(summaries, key=cost, default=None)
