"""The player's attempts at puzzles, and the rating that they add up to."""

import os
import time
from collections.abc import Iterable

from freecell.history.kinds import ATTEMPTS
from freecell.history.records import PuzzleAttempt
from freecell.history.store import Store
from freecell.training.ratings import PlayerRating

_DAY = 86400


class TrackRecord:
    """Worked out from the attempts in the order of time, so merged histories agree on it."""

    def __init__(self, attempts: Iterable[PuzzleAttempt] = ()) -> None:
        self.skill = PlayerRating()
        self.rated: list[tuple[PuzzleAttempt, PlayerRating]] = []
        """Each attempt that counted, with the skill after it."""
        self.by_puzzle: dict[str, list[PuzzleAttempt]] = {}
        self.latest = 0.0
        for attempt in sorted(attempts, key=lambda each: (each.at, each.id)):
            self.add(attempt)

    @classmethod
    def load(cls, store: Store) -> "TrackRecord":
        return cls(store.rows(ATTEMPTS))

    @property
    def rating(self) -> int | None:
        return round(self.skill.rating) if self.rated else None

    def add(self, attempt: PuzzleAttempt) -> None:
        if attempt.rating is not None and attempt.puzzle not in self.by_puzzle:
            days = (attempt.at - self.rated[-1][0].at) / _DAY if self.rated else 0
            self.skill = self.skill.after(attempt.rating, solved=attempt.solved, days_away=days)
            self.rated.append((attempt, self.skill))
        self.by_puzzle.setdefault(attempt.puzzle, []).append(attempt)
        self.latest = attempt.at

    def note(
        self, puzzle: str, kind: str, theme: str | None, rating: int | None, *, solved: bool
    ) -> PuzzleAttempt:
        # A clock that was put back must not reorder the attempts.
        at = round(max(time.time(), self.latest + 0.002), 3)
        attempt = PuzzleAttempt(os.urandom(12).hex(), puzzle, at, solved, rating, kind, theme)
        self.add(attempt)
        return attempt
