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
from freecell.rules import Rules
from freecell.training.analyst import Analyst
from freecell.training.attempts import TrackRecord
from freecell.training.course import UNITS, Unit
from freecell.training.mistakes import next_due
from freecell.training.puzzles import Puzzle, PuzzleKind, disguised, read_puzzle
from freecell.training.supply import PuzzleSummary, PuzzleSupply

_SPREAD = 50
_NEAR, _ENOUGH_NEAR = 150, 12
# What a puzzle's distance from the wanted rating is raised by, for each drawback.
_SAME_KIND, _SAME_THEME = 80, 80
# More than any gap between ratings, so that the player's own game always comes first.
_OTHER_RULES = 5000
# A habit of leaving something undone is also trained by the goal of doing it.
_GOAL_FOR = {"missed-cell": "empty-cells", "missed-column": "empty-column"}


class Mode(Enum):
    RATED = auto()
    MISTAKES = auto()
    COURSE = auto()


class Drill(NamedTuple):
    """A run of puzzles."""

    mode: Mode = Mode.RATED
    kind: PuzzleKind | None = None
    theme: str | None = None
    unit: Unit | None = None

    def takes(self, summary: PuzzleSummary) -> bool:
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
        self.find_mistakes()

    def find_mistakes(self) -> None:
        self._own: dict[str, str] = {}
        for deal, text in queries.own_puzzles(self._store):
            with suppress(ValueError, AttributeError, RecursionError):
                if deal not in self._barred:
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
        tries = (self.track.by_puzzle.get(summary.id) for summary in self._course[unit])
        return [any(attempt.solved for attempt in each) if each else None for each in tries]

    def draw(self, drill: Drill, number: int) -> Puzzle | None:
        """The puzzle at this place in the run, from 0; None when the run is over.

        Until an attempt is noted it is the same one, so leaving is no way to skip it.
        """
        chooser = Random(self.track.latest)
        if drill.unit:
            texts = [summary.text for summary in self._course[drill.unit][number : number + 1]]
            return next((self._fresh(read_puzzle(text), chooser) for text in texts), None)
        if drill.mode is Mode.RATED:
            summary = self._choose(drill, chooser)
            return summary and self._fresh(read_puzzle(summary.text), chooser)
        for mistake in self.due_mistakes():
            try:
                return self._fresh(read_puzzle(mistake.text), chooser)
            except ValueError:
                self._unreadable.add(mistake.puzzle_id)
        return None

    def is_rated(self, drill: Drill, puzzle: Puzzle) -> bool:
        return drill.mode is Mode.RATED and puzzle.id not in self.track.by_puzzle

    def note(self, drill: Drill, puzzle: Puzzle, *, solved: bool) -> int | None:
        """Returns the change in the rating, if the attempt counts for it."""
        before = round(self.track.skill.rating)
        rating = puzzle.rating if self.is_rated(drill, puzzle) else None
        attempt = self.track.note(puzzle.id, puzzle.kind, puzzle.theme, rating, solved=solved)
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
        seen, target = track.by_puzzle, track.skill.target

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
            return seen[summary.id][-1].at if summary.id in seen else 0, gap

        summaries = [
            s for s in self.supply.summaries if drill.takes(s) and s.deal not in self._barred
        ]
        return min(summaries, key=cost, default=None)
