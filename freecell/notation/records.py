"""A written game, and what its moves come to."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from freecell.notation.moves import read_move
from freecell.rules import (
    Autoplay,
    IllegalMoveError,
    Move,
    Position,
    Refusal,
    Rules,
    Turn,
    deal,
    move_between,
    take_turn,
)
from freecell.rules.autoplay import split_into_turns

_Choice = tuple[int, Position, Move]
"""How many written moves have been played, to what position, and a move from there."""

# Bounds the search for how many cards each move took.
_TRIES_A_MOVE = 30
_SPARE_TRIES = 5000


class Outcome(StrEnum):
    WON = "won"
    UNFINISHED = "unfinished"
    ILLEGAL = "illegal"


class _Dialect(Enum):
    """The ways to read one list of moves, in the order that they are tried."""

    EXACT = auto()
    WINDOWS_XP = auto()
    WINDOWS_VISTA = auto()
    FC_SOLVE = auto()
    """Every move is written, but not how many cards go to an empty column."""

    @property
    def writes_autoplay(self) -> bool:
        return self in (_Dialect.EXACT, _Dialect.FC_SOLVE)


class _Reading(NamedTuple):
    dialect: _Dialect
    steps: tuple[Turn, ...]
    end: Position
    reason: Refusal | None


@dataclass(frozen=True)
class GameRecord:
    """One game of a file. Its moves are played when a result is first asked for."""

    origin: int | Position
    """The deal's number, or the board that the game starts from."""
    rules: Rules
    words: tuple[str, ...] = ()
    """The moves as written."""

    @property
    def deal(self) -> int | None:
        return self.origin if isinstance(self.origin, int) else None

    @cached_property
    def start(self) -> Position:
        return deal(self.origin, self.rules) if isinstance(self.origin, int) else self.origin

    @property
    def end(self) -> Position:
        """The position after the last legal move."""
        return self._reading.end

    @property
    def result(self) -> Outcome:
        if self.reason is not None:
            return Outcome.ILLEGAL
        return Outcome.WON if self.end.is_won else Outcome.UNFINISHED

    @property
    def illegal_move(self) -> int | None:
        """The written move that the rules refuse, counted from 1."""
        return None if self.reason is None else len(self.steps) + 1

    @property
    def reason(self) -> Refusal | None:
        return self._reading.reason

    @property
    def steps(self) -> tuple[Turn, ...]:
        """One for each written move that was played, with any autoplay that the text left out."""
        return self._reading.steps

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        """The legal moves as a player made them: safe autoplay is joined to its move."""
        if not self._reading.dialect.writes_autoplay:
            return self.steps
        return tuple(split_into_turns(self.start, (step.move for step in self.steps), self.rules))

    @property
    def move_numbers(self) -> tuple[int, ...]:
        """For each of `turns`, the written move that it begins with, counted from 1."""
        is_exact = self._reading.dialect.writes_autoplay
        lengths = (len(turn.moves) if is_exact else 1 for turn in self.turns)
        return tuple(accumulate(lengths, initial=1))[:-1]

    @cached_property
    def _reading(self) -> _Reading:
        """The first reading that wins, else the one that gets furthest."""
        readings = []
        for dialect in _Dialect:
            readings.append(self._read_as(dialect))
            if readings[-1].end.is_won:
                return readings[-1]
        return max(readings, key=lambda reading: len(reading.steps))

    def _read_as(self, dialect: _Dialect) -> _Reading:
        """Try each thing that a move could mean, and go back when a later move fails."""
        autoplay = Autoplay.OFF if dialect.writes_autoplay else Autoplay.SAFE
        best = _Reading(dialect, (), self.start, None)
        steps: list[Turn] = []
        seen: set[tuple[int, Position]] = set()
        waiting = self._choices(0, self.start, dialect)
        for _ in range(_SPARE_TRIES + _TRIES_A_MOVE * len(self.words)):
            if not waiting:
                break
            done, position, move = waiting.pop()
            del steps[done:]
            try:
                step, after = take_turn(position, move, self.rules, autoplay)
            except IllegalMoveError as error:
                if done > len(best.steps) or not (best.steps or best.reason):
                    best = _Reading(dialect, tuple(steps), position, error.reason)
                continue
            steps.append(step)
            if after.is_won:
                return _Reading(dialect, tuple(steps), after, None)
            if len(steps) == len(self.words) > len(best.steps):
                best = _Reading(dialect, tuple(steps), after, None)
            if (len(steps), after) not in seen:
                seen.add((len(steps), after))
                waiting += self._choices(len(steps), after, dialect)
        return best

    def _choices(self, at: int, position: Position, dialect: _Dialect) -> list[_Choice]:
        """What the written move could mean, the longest last."""
        if at == len(self.words) or position.is_won:
            return []
        move = read_move(position, word := self.words[at], self.rules)
        to_empty = move.target in position.column_piles and not position.cards(move.target)
        if dialect is _Dialect.EXACT or not to_empty or "v" in word.lower():
            return [(at, position, move)]
        most = move_between(position, move.source, move.target, self.rules).size
        most = min(most, 1 + position.empty_cells) if dialect is _Dialect.WINDOWS_XP else most
        least = 1 if dialect is _Dialect.FC_SOLVE else most
        return [(at, position, move._replace(size=size)) for size in range(least, most + 1)]
