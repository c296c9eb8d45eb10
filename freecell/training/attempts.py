"""The player's attempts at puzzles, and the rating that they add up to."""

import os
import time
from collections.abc import Iterable
from typing import Any

from freecell.history.kinds import ATTEMPTS
from freecell.history.records import PuzzleAttempt
from freecell.history.store import Store
from freecell.training.ratings import PlayerRating

_DAY = 86400
THINKING, THINKING_LENGTHS = "think", range(3, 8)


class TrackRecord:
    """Worked out from the attempts in the order of time, so merged histories agree on it."""

    def __init__(self, attempts: Iterable[PuzzleAttempt] = ()) -> None:
        self.skill = PlayerRating()
        self.rated: list[tuple[PuzzleAttempt, PlayerRating]] = []
        """Each attempt that counted, with the skill after it."""
        self.by_puzzle: dict[str, list[PuzzleAttempt]] = {}
        self.latest = 0.0
        self._thinking: list[bool] = []
        for attempt in sorted(attempts, key=lambda each: (each.at, each.id)):
            self.add(attempt)

    @classmethod
    def load(cls, store: Store) -> "TrackRecord":
        return cls(store.rows(ATTEMPTS))

    @property
    def rating(self) -> int | None:
        return round(self.skill.rating) if self.rated else None

    @property
    def thinking_length(self) -> int:
        """The moves to think ahead: one more after two successes, one fewer after two misses."""
        length, run = THINKING_LENGTHS[0], 0
        for solved in self._thinking:
            run = max(run, 0) + 1 if solved else min(run, 0) - 1
            if abs(run) == 2:
                length, run = (
                    min(max(length + run // 2, THINKING_LENGTHS[0]), THINKING_LENGTHS[-1]),
                    0,
                )
        return length

    def add(self, attempt: PuzzleAttempt) -> None:
        if attempt.rating is not None and attempt.puzzle not in self.by_puzzle:
            days = (attempt.at - self.rated[-1][0].at) / _DAY if self.rated else 0
            self.skill = self.skill.after(attempt.rating, solved=attempt.solved, days_away=days)
            self.rated.append((attempt, self.skill))
        self.by_puzzle.setdefault(attempt.puzzle, []).append(attempt)
        self._thinking += [attempt.solved] * (attempt.kind == THINKING)
        self.latest = attempt.at

    def note(self, puzzle: str, *, solved: bool, **details: Any) -> PuzzleAttempt:
        # A clock that was put back must not reorder the attempts.
        at = round(max(time.time(), self.latest + 0.002), 3)
        attempt = PuzzleAttempt(os.urandom(12).hex(), puzzle, at, solved, **details)
        self.add(attempt)
        return attempt
