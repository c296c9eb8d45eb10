"""Playing by keys: typed moves such as `3a`, and a cursor for the arrows, Space and Enter."""

import pygame
from pygame import Event

from freecell.languages.wording import tr
from freecell.notation.moves import PILE_LETTERS, pile_from_letter
from freecell.rules import Area, Pile, refusal
from freecell.rules.moves import FOUNDATIONS
from freecell.rules.refusals import NoSuchPile
from freecell.ui.table import spoken
from freecell.ui.table.hand import Hand, move_to
from freecell.ui.table.layout import Grip
from freecell.ui.table.view import TableView
from freecell.ui.toolkit.feedback import Feedback
from freecell.ui.toolkit.form import CONFIRM_KEYS

_FIRST_COLUMN = Pile.column(0)
_PILE_KEYS = PILE_LETTERS + "h"
_SUIT_KEYS = "cdhs"
_ARROWS = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN)
_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_GUI | pygame.KMOD_ALT


def _letter(event: Event) -> str:
    """What the key types, or else its name, which serves the keypad and other alphabets."""
    typed = getattr(event, "unicode", "").lower()
    name = pygame.key.name(event.key).strip("[]")
    known = (text for text in (typed, name) if len(text) == 1 and text in _PILE_KEYS + _SUIT_KEYS)
    return "" if event.mod & _MODIFIERS else next(known, "")


class Keyboard:
    def __init__(self, hand: Hand, view: TableView, feedback: Feedback) -> None:
        self._hand = hand
        self._view = view
        self._feedback = feedback
        self._cursor = _FIRST_COLUMN
        self._taking_back = False
        self.shows_cursor = False
        self.in_use = False

    @property
    def cursor(self) -> Pile:
        return self._cursor if self._cursor in self._hand.table.position.piles else _FIRST_COLUMN

    def rest(self) -> None:
        self.shows_cursor = self.in_use = self._taking_back = False

    def handle(self, event: Event) -> bool:
        """Returns whether the key was one that plays."""
        if (letter := _letter(event)) and (letter in _PILE_KEYS or self._taking_back):
            self._type(letter)
        elif event.key in _ARROWS:
            self._arrow(event.key)
        elif event.key == pygame.K_SPACE or event.key in CONFIRM_KEYS:
            self._confirm(send=event.key != pygame.K_SPACE)
        elif event.key in (pygame.K_ESCAPE, pygame.K_BACKSPACE) and self._hand.grip:
            self._hand.put_back()
        else:
            self._taking_back = False
            return False
        self.in_use = True
        return True

    def _type(self, letter: str) -> None:
        hand, position = self._hand, self._hand.table.position
        taking_back, self._taking_back = self._taking_back, False
        if taking_back and letter in _SUIT_KEYS:
            self._cursor = pile_from_letter("h" + letter)
            hand.pick_up_run(self._cursor)
            return
        if letter not in _PILE_KEYS:
            return
        pile = pile_from_letter(letter)
        if pile not in position.piles:
            hand.refuse(str(NoSuchPile(pile)))
        elif taking_back:
            self._take_back_to(pile)
        elif hand.grip:
            self._cursor = pile
            hand.put_down(pile)
        elif pile.area is Area.FOUNDATION and hand.table.rules.take_back:
            self._taking_back = True
            hand.table.tell(tr("Take back: type the suit (S, H, C or D), then where it goes"))
        else:
            self._cursor = pile
            self._view.catch_up()
            hand.pick_up_run(pile)

    def _take_back_to(self, target: Pile) -> None:
        """Without a suit, take the one card that fits."""
        position, rules = self._hand.table.position, self._hand.table.rules
        tops = [Grip(pile, 1) for pile in FOUNDATIONS if position.cards(pile)]
        moves = [move_to(position, grip, target) for grip in tops]
        fitting = [move for move in moves if refusal(position, move, rules) is None]
        if len(fitting) == 1:
            self._hand.attempt(fitting[0])
        else:
            self._hand.refuse(tr("Type H, then the suit to take back, then where it goes"))

    def _arrow(self, key: int) -> None:
        hand, position = self._hand, self._hand.table.position
        grip, here = hand.grip, self.cursor
        if grip and grip.pile == here and key in (pygame.K_UP, pygame.K_DOWN):
            size = grip.size + (1 if key == pygame.K_UP else -1)
            if size <= position.run_length(here, hand.table.rules) and here.area is Area.COLUMN:
                hand.pick_up(Grip(here, max(1, size)))
                return
        if self.shows_cursor or grip:
            self._cursor = self._neighbour(key)
        self.shows_cursor = True
        self._feedback.say(spoken.pile(position, self.cursor))

    def _neighbour(self, key: int) -> Pile:
        layout, here = self._view.layout, self.cursor
        row = layout.column_row if here.area is Area.COLUMN else layout.top_row
        if key in (pygame.K_LEFT, pygame.K_RIGHT):
            return row[(row.index(here) + (1 if key == pygame.K_RIGHT else -1)) % len(row)]
        row = layout.top_row if key == pygame.K_UP else layout.column_row
        return min(row, key=lambda pile: abs(layout.slots[pile].x - layout.slots[here].x))

    def _confirm(self, *, send: bool) -> None:
        hand, here = self._hand, self.cursor
        grip = hand.grip
        if grip is None and not self.shows_cursor:
            self._arrow(pygame.K_DOWN)
        elif grip and not (send and grip.pile == here):
            hand.put_down(here)
        elif not send:
            self._view.catch_up()
            hand.pick_up_run(here)
        elif grip and hand.exact:
            hand.send(grip)
        else:
            hand.send(*self._ways_to_send(here))

    def _ways_to_send(self, pile: Pile) -> list[Grip]:
        """The top card if it can go home; otherwise as much of the run as has a place."""
        position, rules = self._hand.table.position, self._hand.table.rules
        card = position.top(pile)
        goes_alone = card is None or position.fits_foundation(card)
        run = 1 if goes_alone else position.run_length(pile, rules)
        return [Grip(pile, size) for size in range(run, 0, -1)]
