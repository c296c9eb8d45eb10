"""One game: its positions, a cursor into them, and what the statistics need to know."""

import os
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from enum import Flag, StrEnum
from typing import NamedTuple

from freecell.languages.wording import tr
from freecell.play.clock import Clock
from freecell.rules import (
    STANDARD,
    Autoplay,
    Move,
    Position,
    Rules,
    Turn,
    dead_end,
    deal,
    play,
    take_turn,
)
from freecell.rules.autoplay import autoplay_moves, would_autoplay
from freecell.rules.moves import MOST_MOVES


class TooLongError(ValueError):
    """The line is at the limit on moves. The text is a sentence for the player."""


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    VOID = "void"


class Help(Flag):
    """What a player leaned on. The values are stored, so they never change."""

    NONE = 0
    UNDO = 1
    RESTART = 2
    HINT = 4
    REWIND = 8
    LIGHT = 16
    SOLVER = 32
    TEACHER = 64


class HelpTaken(NamedTuple):
    kind: Help
    line: int
    """Its place in `Game.lines()`."""
    cursor: int
    """How many turns of that line had been played."""


class Branch(NamedTuple):
    """Turns that were taken back, and then replaced by another move."""

    fork: int
    """How many turns come before them, in the line that replaced them."""
    turns: tuple[Turn, ...]


@dataclass(eq=False)
class Game:
    """`positions[n]` is the table after `n` turns; the turns beyond `cursor` can be redone."""

    start: Position
    rules: Rules = STANDARD
    number: int | None = None
    """The deal; None for a game that starts from a board, which is always practice."""
    practice: bool = False
    daily: date | None = None
    id: str = field(default_factory=lambda: os.urandom(16).hex())
    help: Help = Help.NONE
    clock: Clock = field(default_factory=Clock)
    started_at: float | None = None
    """Seconds since 1970 at the first move."""
    ended_at: float | None = None
    result: Result | None = None
    unwinnable: bool = False
    """Proven unwinnable from its first position, so leaving it is void, not lost."""
    cells_needed: int | None = None
    """The fewest free cells that win the deal, once known."""
    par: int | None = None
    rating: float | None = None
    """How hard the deal is, from 1 to 10. It is worked out afresh, and not stored."""
    chances: float | None = None
    """Of the simulated player, from the deal. Like the rating, they are not stored."""
    hints: int = 0
    """How many plans the coach has shown."""
    strict: bool = False
    """It has no undo, restart or coach, and cannot be set aside."""
    seen_before: bool = False
    """The deal had been played or studied before the first move, so this is no first attempt."""
    late: bool = False
    """A daily deal that was taken up after its day."""
    is_set_aside: bool = False
    branches: list[Branch] = field(default_factory=list)
    """The oldest first. The list only ever grows."""
    helps: list[HelpTaken] = field(default_factory=list)
    """Where `help` was taken. Games from release 1.1.0 and before do not say."""
    times: list[int] = field(default_factory=list)
    """Tenths of a second before each turn, in the order played, undone ones too."""
    thought: Clock = field(default_factory=Clock)
    """Since the last turn. Unlike `clock`, it runs before the first."""
    turns: list[Turn] = field(init=False, default_factory=list)
    positions: list[Position] = field(init=False)
    cursor: int = field(init=False, default=0)
    _move_counts: list[int] = field(init=False, default_factory=lambda: [0])
    _lengths: list[int] = field(init=False, default_factory=lambda: [0])
    """Like `_move_counts`, but with the automatic moves."""

    def __post_init__(self) -> None:
        self.positions = [self.start]
        self.practice = self.practice or self.number is None

    @classmethod
    def from_deal(
        cls,
        number: int,
        rules: Rules = STANDARD,
        *,
        practice: bool = False,
        daily: date | None = None,
    ) -> "Game":
        return cls(deal(number, rules), rules, number, practice, daily)

    def restore(self, turns: Iterable[Turn], cursor: int | None = None) -> None:
        """Put back turns that were played earlier, changing nothing else about the game."""
        self.turns, self.positions, self._move_counts, self.cursor = [], [self.start], [0], 0
        self._lengths = [0]
        for turn in list(turns):
            self._extend(turn)
        self.cursor = len(self.turns) if cursor is None else max(0, min(cursor, len(self.turns)))

    def lines(self) -> list[tuple[Turn, ...]]:
        """Every line that was tried, each from the start: the oldest first, and `turns` last."""
        lines = [tuple(self.turns)]
        for fork, turns in reversed(self.branches):
            lines.append(lines[-1][:fork] + turns)
        return lines[::-1]

    @property
    def position(self) -> Position:
        return self.positions[self.cursor]

    @property
    def has_begun(self) -> bool:
        return self.started_at is not None

    @property
    def in_progress(self) -> bool:
        return self.has_begun and self.result is None

    @property
    def move_count(self) -> int:
        """Moves up to the cursor, counted as par is: whatever safe autoplay would do is free."""
        return self._move_counts[self.cursor]

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0 and self.result is None and not self.strict

    @property
    def may_be_coached(self) -> bool:
        return not self.strict or self.result is not None

    @property
    def is_taught(self) -> bool:
        return Help.TEACHER in self.help and self.result is None

    @property
    def is_unaided(self) -> bool:
        """Whether a win would count toward the unaided streak and records."""
        return not (self.help or self.seen_before or self.practice)

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.turns) and self.result is None

    @property
    def is_stuck(self) -> bool:
        """Lost for all to see, unless moves are taken back."""
        is_at_stake = self.in_progress and not self.unwinnable
        return is_at_stake and dead_end(self.position, self.rules) is not None

    @property
    def can_finish(self) -> bool:
        return self.result is None and self.position.is_decided and not self.position.is_won

    def play(self, move: Move, autoplay: Autoplay = Autoplay.SAFE) -> Turn:
        """Make a move and its autoplay. Raises IllegalMoveError or TooLongError."""
        turn, _ = take_turn(self.position, move, self.rules, autoplay)
        self.play_turn(turn)
        return turn

    def play_turn(self, turn: Turn) -> None:
        """Make a move with exactly this autoplay. Raises IllegalMoveError or TooLongError."""
        if self.result is not None:
            raise ValueError("the game is over")
        if self._lengths[self.cursor] + len(turn.moves) > MOST_MOVES and not self._wins(turn):
            raise TooLongError(
                tr(
                    "A game can have at most {most} moves. Undo, restart or start a new game.",
                    most=MOST_MOVES,
                )
            )
        fork, replaced = self.cursor, tuple(self.turns[self.cursor :])
        self._extend(turn)
        if replaced not in ((), (turn,)):
            self.branches.append(Branch(fork, replaced))
        self.times.append(round(10 * self.thought.seconds))
        self.thought = Clock()
        if self.started_at is None:
            self.started_at = time.time()
        if self.position.is_won:
            self._end(Result.WON)

    def finish(self) -> Turn:
        """Send every card home from a position where `can_finish` holds."""
        first, *rest = autoplay_moves(self.position, self.rules)
        turn = Turn(first, tuple(rest))
        self.play_turn(turn)
        return turn

    def take_help(self, kind: Help, cursor: int | None = None) -> None:
        """At the position on the table, or an earlier one. A game with help is not strict."""
        place = self.cursor if cursor is None else cursor
        self.helps.append(HelpTaken(kind, len(self.branches), place))
        self.help, self.strict = self.help | kind, False

    def undo(self) -> None:
        self._go_back(self.cursor - 1, Help.UNDO)

    def restart(self) -> None:
        self._go_back(0, Help.RESTART)

    def rewind(self, cursor: int) -> None:
        self._go_back(cursor, Help.REWIND)

    def redo(self) -> None:
        if self.can_redo:
            self.cursor += 1

    def abandon(self) -> None:
        """Leave for another deal. A game with no move yet never happened."""
        if not self.in_progress:
            return
        if self.can_finish:
            self.finish()
        else:
            self._end(Result.VOID if self.unwinnable else Result.LOST)

    def concede(self) -> None:
        """Hand the game to the solver, which ends it as not won even before the first move."""
        if self.result is None:
            self.take_help(Help.SOLVER)
            self.started_at = self.started_at or time.time()
            self._end(Result.VOID if self.unwinnable else Result.LOST)

    def _wins(self, turn: Turn) -> bool:
        position = self.position
        for move in turn.moves:
            position = play(position, move, self.rules)
        return position.is_won

    def _go_back(self, cursor: int, help_used: Help) -> None:
        if self.can_undo and 0 <= cursor < self.cursor:
            self.take_help(help_used)
            self.cursor = cursor

    def _end(self, result: Result) -> None:
        self.result = result
        self.ended_at = max(time.time(), self.started_at or 0.0)

    def _extend(self, turn: Turn) -> None:
        position, count = self.position, self.move_count
        for move in turn.moves:
            before, position = position, play(position, move, self.rules)
            count += count == 0 or not would_autoplay(before, move, self.rules)
        self.turns[self.cursor :] = [turn]
        self.cursor += 1
        self.positions[self.cursor :] = [position]
        self._move_counts[self.cursor :] = [count]
        self._lengths[self.cursor :] = [self._lengths[self.cursor - 1] + len(turn.moves)]
