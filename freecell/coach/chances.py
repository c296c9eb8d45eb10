"""How often a careful but fallible simulated player wins from a position, with no undo.

This is a model's estimate, and says nothing of any person's results.
"""

from dataclasses import replace
from itertools import pairwise, starmap
from math import hypot, sqrt
from typing import NamedTuple

from freecell.coach.questions import Sample, SolverWork
from freecell.rules import GroupMoves, Position, Rules
from freecell.rules.autoplay import autoplay_moves
from freecell.rules.position import shape
from freecell.solver.ladder import Level
from freecell.solver.playouts import Tally, can_play_out

# The seeds that each closer look adds.
_ROUNDS = tuple(starmap(range, pairwise((0, 8, 16, 32, 64, 128, 384))))
_GLANCE, _ROUGH, _ESTIMATE, _SECOND_LOOK = 3, 4, 5, 6
# In standard errors, a gap that is worth a second look, is real after one, and needs none.
_SUSPECT, _REAL, _PLAIN = 1.5, 3.0, 4.0

NOISE = sqrt(0.25 / _ROUNDS[_ESTIMATE - 1].stop)
"""The standard error of a figure near 50%, where it is largest."""


class _Count(NamedTuple):
    wins: int
    games: int

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def error(self) -> float:
        # One win and one loss are added, since a clean sweep is no certainty.
        share = (self.wins + 1) / (self.games + 2)
        return sqrt(share * (1 - share) / self.games)


class Chances:
    """Estimates for positions under one set of rules. Every figure is None without the kernel."""

    def __init__(self, rules: Rules, level: Level = Level.STANDARD) -> None:
        self._level = level
        # How groups move is only shorthand, so it must not change a figure.
        self._rules = replace(rules, group_moves=GroupMoves.DOUBLING)
        self._wins: dict[tuple[object, range], int] = {}

    def estimate(self, position: Position) -> SolverWork[float | None]:
        """From 0 to 1, and always the same. Every win counted is real, so a lost position has 0."""
        count = yield from self._count(position, _ESTIMATE)
        return count.share if count else None

    def glance(self, position: Position) -> SolverWork[float | None]:
        """A quarter of the work and twice the noise: for sorting candidates, never for showing."""
        count = yield from self._count(position, _GLANCE)
        return count.share if count else None

    def share(self, position: Position, rounds: int) -> SolverWork[float]:
        """After this many rounds of games, each as large as all before it. 0 without the kernel."""
        count = yield from self._count(position, rounds)
        return count.share if count else 0.0

    @staticmethod
    def games(rounds: int) -> int:
        return _ROUNDS[rounds - 1].stop

    def rough(self, position: Position) -> SolverWork[float | None]:
        """Half the work, for judging many games. Half a win and half a loss keep it off 0 and 1."""
        count = yield from self._count(position, _ROUGH)
        return (count.wins + 0.5) / (count.games + 1) if count else None

    def is_better(self, position: Position, other: Position) -> SolverWork[bool]:
        """Whether its chances are above the other's by more than noise could explain."""
        gap = yield from self._gap(position, other, _ESTIMATE)
        if _SUSPECT <= gap < _PLAIN:
            gap = yield from self._gap(position, other, _SECOND_LOOK)
        return gap >= _REAL

    def _gap(self, position: Position, other: Position, rounds: int) -> SolverWork[float]:
        high = yield from self._count(position, rounds)
        low = yield from self._count(other, rounds)
        return (high.share - low.share) / hypot(high.error, low.error) if high and low else 0.0

    def _count(self, position: Position, rounds: int) -> SolverWork[_Count | None]:
        if not can_play_out():
            return None
        # So that sending a safe card home changes nothing. A decided game is won by this alone.
        for move in autoplay_moves(position, self._rules):
            position = position.after(move)
        name, wins, games = shape(position), 0, 0
        is_close_call = rounds == _SECOND_LOOK
        # The expert's games take five times as long.
        rounds -= self._level is Level.EXPERT and rounds > _GLANCE
        for seeds in _ROUNDS[:rounds]:
            if (name, seeds) not in self._wins:
                reply = yield Sample(position, self._rules, seeds, self._level)
                if not isinstance(reply, Tally):
                    return None
                self._wins[name, seeds] = reply.wins
            wins, games = wins + self._wins[name, seeds], seeds.stop
            if wins == games == self.games(_GLANCE) and not is_close_call:
                break
        return _Count(wins, games)
