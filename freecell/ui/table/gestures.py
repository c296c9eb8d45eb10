"""Pointer and keyboard together: events in, moves and marks out."""

from typing import TYPE_CHECKING

import pygame
from pygame import Event

from freecell.ui.table.hand import Hand, Playable
from freecell.ui.table.keyboard import Keyboard
from freecell.ui.table.marks import Marks
from freecell.ui.table.pointer import Pointer

if TYPE_CHECKING:
    from freecell.ui.app import App


class Gestures:
    def __init__(self, app: "App", table: Playable) -> None:
        self._app = app
        self.hand = Hand(app, table)
        self.pointer = Pointer(self.hand)
        self.keyboard = Keyboard(self.hand)

    def intercept(self, event: Event) -> bool:
        """A key ends a drag. Escape does no more than that."""
        if event.type != pygame.KEYDOWN or not self.pointer.is_dragging:
            return False
        self.pointer.cancel()
        return bool(event.key == pygame.K_ESCAPE)

    def handle(self, event: Event) -> bool:
        """Returns whether a key was used."""
        if event.type == pygame.KEYDOWN:
            if used := self.keyboard.handle(event):
                self.pointer.leave()
            return used
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.keyboard.rest()
        self.pointer.handle(event)
        return False

    def cancel(self) -> None:
        self.pointer.leave()
        self.hand.clear()

    def marks(self) -> Marks:
        settings, pointer, keyboard = self._app.settings, self.pointer, self.keyboard
        dragged, landing = pointer.is_dragging, pointer.landing
        return Marks(
            selected=None if dragged else self.hand.grip,
            hovered=pointer.hovered,
            landing=landing.target if landing else None,
            cursor=keyboard.cursor if keyboard.shows_cursor else None,
            targets=self.hand.legal_targets(dragged=dragged) if settings.mark_targets else (),
            peeked=pointer.peeked,
            needed=settings.mark_needed,
            keys=keyboard.in_use,
        )
