"""Finding the cards of one rank."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event

from freecell.languages.wording import tr
from freecell.rules import Card, Position
from freecell.ui.table import spoken
from freecell.ui.toolkit.feedback import Feedback
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.notice import Notice

_KEYS = {
    key: rank for rank, keys in enumerate(["a1", *"23456789", "t0", *"jqk"], 1) for key in keys
}


class Finder:
    """It shows only what is on the table for anyone to see, so it is no help."""

    def __init__(self, position: Callable[[], Position], feedback: Feedback) -> None:
        self._position, self._feedback = position, feedback
        self._asked_in: Position | None = None
        self._rank = 0

    @property
    def cards(self) -> list[Card]:
        """They stay lit until the next move."""
        is_current = self._asked_in is self._position()
        piles = self._position().piles if is_current else ()
        return [c for pile in piles for c in self._position().cards(pile) if c.rank == self._rank]

    def ask(self) -> None:
        self._asked_in, self._rank = self._position(), 0

    def dismiss(self) -> None:
        self._asked_in = None

    def take_key(self, event: Event) -> bool:
        if not (self._is_asking and event.type == pygame.KEYDOWN):
            return False
        names = getattr(event, "unicode", "").lower(), pygame.key.name(event.key).strip("[]")
        if rank := next(filter(None, map(_KEYS.get, names)), None):
            self._find(rank)
        return rank is not None

    def notices(self, letters: str, dismiss: Button) -> list[Notice]:
        names = letters[0], *map(str, range(2, 11)), *letters[1:]
        ranks = [
            Button(f"rank {rank}", name, partial(self._find, rank), "quiet")
            for rank, name in enumerate(names, 1)
        ]
        return [
            Notice("review", "info", tr("Which rank?"), "", [*ranks, dismiss])
        ] * self._is_asking

    @property
    def _is_asking(self) -> bool:
        return self._asked_in is self._position() and not self._rank

    def _find(self, rank: int) -> None:
        self._rank = rank
        self._feedback.say(" ".join(spoken.whereabouts(self._position(), c) for c in self.cards))
