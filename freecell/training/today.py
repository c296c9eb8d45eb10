"""Ten minutes of practice for each day. Its progress is in the history, so it can be left."""

import time
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from freecell.history.kinds import ATTEMPTS, GAMES
from freecell.history.records import PuzzleAttempt, Record
from freecell.history.store import Store
from freecell.play.game import Game, Result

_MARK = "today"
MOST_MISTAKES, DRILLS = 3, 3


class Task(Enum):
    MISTAKES = auto()
    DRILLS = auto()
    GAME = auto()
    REVIEW = auto()


class Today(NamedTuple):
    began_at: float | None
    mistakes: list[bool]
    """Whether each that was tried since then was solved."""
    drills: list[bool]
    game: Record | None
    """The one that was dealt for the day, once it has ended."""
    is_reviewed: bool
    game_id: str = ""

    @classmethod
    def load(cls, store: Store) -> "Today":
        began, dealt, reviewed = (
            store.get(ATTEMPTS, _mark_id(name)) for name in ("begun", "dealt", "reviewed")
        )
        if began is None:
            return cls(None, [], [], None, False)
        tries = store.rows(ATTEMPTS, "WHERE at >= ? ORDER BY at", began.at)
        mistakes, drills = (
            [each for each in tries if each.part == task.name.lower()]
            for task in (Task.MISTAKES, Task.DRILLS)
        )
        game_id = dealt.puzzle if dealt else ""
        if (game := store.get(GAMES, game_id)) and game.result is Result.VOID:
            game = None
        put_right, drilled = ([each.solved for each in part] for part in (mistakes, drills))
        return cls(began.at, put_right, drilled, game, reviewed is not None, game_id)

    def next_task(self, mistakes_due: int) -> Task | None:
        """None once it is all done."""
        if mistakes_due and len(self.mistakes) < MOST_MISTAKES and not self.drills:
            return Task.MISTAKES
        if len(self.drills) < DRILLS:
            return Task.DRILLS
        if self.game is None:
            return Task.GAME
        return None if self.is_reviewed or not self.game.moves else Task.REVIEW


def note_begun(store: Store) -> None:
    _mark(store, "begun")


def note_dealt(store: Store, game: Game) -> None:
    """This takes the place of an earlier one, which was left before its first move."""
    _put(store, "dealt", game.id)


def awaits_review(store: Store, game_id: str) -> bool:
    today = Today.load(store)
    return bool(today.game and today.game.id == game_id and not today.is_reviewed)


def note_review(store: Store) -> None:
    _mark(store, "reviewed")


def _mark(store: Store, name: str) -> None:
    if store.get(ATTEMPTS, _mark_id(name)) is None:
        _put(store, name, _MARK)


def _put(store: Store, name: str, about: str) -> None:
    mark = PuzzleAttempt(_mark_id(name), about, round(time.time() - 0.002, 3), True, part=name)
    store.put(ATTEMPTS, [mark])


def _mark_id(name: str) -> str:
    return f"{_MARK}{date.today():%Y%m%d}{name}"
