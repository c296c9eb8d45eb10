"""A game's play as text.

Undone branches come oldest first: `[5] 3a 32+3h [2] 1a`. A help is its kind, its line and the
turns played: `hint:0:12`.
"""

import re
from collections.abc import Sequence
from functools import reduce
from typing import Any

from freecell.notation.moves import read_turns, write_turns
from freecell.play.game import Branch, Game, Help, HelpTaken
from freecell.rules import Position


class Transcript:
    """Follows a game, and spells only the turns that are new."""

    def __init__(self, game: Game, moves: str = "", branches: str = "") -> None:
        """The texts are what the game has just been resumed from."""
        self._words = moves.split()
        self._positions = game.positions[: len(self._words) + 1]
        self._branches = [f"[{each}".strip() for each in branches.split("[")[1:]]
        self._helps: list[str] = []
        self._times: list[str] = []

    def follow(self, game: Game) -> dict[str, Any]:
        """The fields of a `Record` that hold them."""
        # Every turn makes a new position, so one that is still here vouches for all before it.
        same = min(len(self._positions), len(game.positions)) - 1
        while same and self._positions[same] is not game.positions[same]:
            same -= 1
        self._positions[same:] = game.positions[same:]
        self._words[same:] = write_turns(game.positions[same], game.turns[same:]).split()
        self._branches += _write_branches(game, len(self._branches))
        self._times += map(str, game.times[len(self._times) :])
        for kind, line, cursor in game.helps[len(self._helps) :]:
            self._helps.append(f"{kind.name}:{line}:{cursor}".lower())
        texts = self._words, self._branches, self._helps, self._times
        return dict(zip(("moves", "branches", "helps", "times"), map(" ".join, texts), strict=True))


class _Past:
    """A game's line as it used to be. Stepping back costs only the length of the branch."""

    def __init__(self, game: Game) -> None:
        self._stretches: list[tuple[int, Sequence[Position]]] = [(0, game.positions)]

    def cut_at(self, fork: int) -> Position:
        while self._stretches[-1][0] > fork:
            self._stretches.pop()
        first, positions = self._stretches[-1]
        if fork - first >= len(positions):
            raise ValueError("a branch starts beyond the end of its line")
        return positions[fork - first]

    def graft(self, branch: Branch) -> None:
        positions = [self.cut_at(branch.fork)]
        for turn in branch.turns:
            positions.append(reduce(Position.after, turn.moves, positions[-1]))
        self._stretches.append((branch.fork, positions))


def _write_branches(game: Game, first: int) -> list[str]:
    """The text of each branch from this one on."""
    past, texts = _Past(game), []
    for branch in reversed(game.branches[first:]):
        texts.append(f"[{branch.fork}] {write_turns(past.cut_at(branch.fork), branch.turns)}")
        past.graft(branch)
    return texts[::-1]


def read_branches(game: Game, text: str) -> list[Branch]:
    """For a game that has its turns already. Raises ValueError."""
    if not text:
        return []
    _, *parts = re.split(r"\[(\d{1,9})\]", text)
    past, branches = _Past(game), []
    for fork, words in zip(map(int, parts[-2::-2]), parts[::-2], strict=True):
        branches.append(Branch(fork, tuple(read_turns(past.cut_at(fork), words, game.rules))))
        past.graft(branches[-1])
    return branches[::-1]


def read_helps(text: str) -> list[HelpTaken]:
    """A kind that only a later version knows counts as a hint."""
    found = re.findall(r"([a-z]+):(\d{1,9}):(\d{1,9})", text)
    kinds = Help.__members__
    return [HelpTaken(kinds.get(k.upper(), Help.HINT), int(line), int(at)) for k, line, at in found]
