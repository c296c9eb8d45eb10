"""Pointer and keyboard together: events in, moves and marks out."""

import pygame
from pygame import Event

from freecell.rules import Area, Card, Pile
from freecell.ui.table.hand import Hand
from freecell.ui.table.keyboard import Keyboard
from freecell.ui.table.marks import Marks
from freecell.ui.table.pointer import Pointer
from freecell.ui.table.view import TableView
from freecell.ui.toolkit.feedback import Feedback


class Gestures:
    def __init__(self, hand: Hand, view: TableView, feedback: Feedback) -> None:
        self._view = view
        self.hand = hand
        self.pointer = Pointer(self.hand, view, feedback)
        self.keyboard = Keyboard(self.hand, view, feedback)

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
        options, pointer, keyboard = self._view.options, self.pointer, self.keyboard
        dragged, landing = pointer.is_dragging, pointer.landing
        moves = self.hand.legal_moves(dragged=dragged) if options.mark_targets else ()
        return Marks(
            selected=None if dragged else self.hand.grip,
            hovered=pointer.hovered,
            landing=landing.target if landing else None,
            cursor=keyboard.cursor if keyboard.shows_cursor else None,
            targets=[move.target for move in moves],
            peeked=pointer.peeked,
            found=self._next_home(
                pointer.pile or (keyboard.cursor if keyboard.shows_cursor else None)
            ),
            needed=options.mark_needed,
            keys=keyboard.in_use,
        )

    def _next_home(self, pile: Pile | None) -> list[Card]:
        position = self.hand.table.position
        if pile is None or pile.area is not Area.FOUNDATION or self.hand.grip:
            return []
        cards = (card for each in position.piles for card in position.cards(each))
        return [c for c in cards if c.suit == pile.slot and position.fits_foundation(c)]
