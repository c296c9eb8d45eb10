"""Clicks, drags and holds on the cards, by mouse or by finger."""

from dataclasses import dataclass

import pygame
from pygame import Event, Rect, Vector2

from freecell.rules import Card, Move, Pile, Position
from freecell.ui.table.hand import Hand, dropped_move
from freecell.ui.table.layout import Grip
from freecell.ui.table.view import TableView
from freecell.ui.toolkit.devices import double_click_seconds
from freecell.ui.toolkit.feedback import Feedback

_HOLD_SECONDS = 0.3
# How far a press may wander and still be a click, in card widths.
_MOUSE_SLOP, _FINGER_SLOP = 0.05, 0.12


@dataclass
class _Press:
    point: Vector2
    at: float
    position: Position
    grip: Grip | None
    button: int = pygame.BUTTON_LEFT
    wandered: bool = False
    dragging: bool = False
    peeking: bool = False


class Pointer:
    def __init__(self, hand: Hand, view: TableView, feedback: Feedback) -> None:
        self._hand = hand
        self._view = view
        self._feedback = feedback
        self._point: Vector2 | None = None
        self._press: _Press | None = None
        self._last_click: _Press | None = None

    @property
    def is_dragging(self) -> bool:
        return self._press is not None and self._press.dragging

    @property
    def hovered(self) -> Grip | None:
        """What a press would pick up."""
        if self._point is None or self._press or self._hand.grip:
            return None
        grip = self._grip_at(self._point)
        return grip if grip and not self._hand.obstacle(grip) else None

    @property
    def pile(self) -> Pile | None:
        return self._view.layout.pile_at((self._point.x, self._point.y)) if self._point else None

    @property
    def peeked(self) -> Card | None:
        press = self._press
        if press and press.grip and press.peeking and not press.dragging:
            return press.position.cards(press.grip.pile)[-press.grip.size]
        return None

    @property
    def landing(self) -> Move | None:
        """The legal move that letting go, or clicking here, would make."""
        move = None
        if self.is_dragging:
            move = self._drop()
        elif pile := self.pile:
            move = self._hand.move_for(pile)
        return move if move and not self._hand.refusal(move) else None

    def handle(self, event: Event) -> None:
        if self._press and self._press.position is not self._hand.table.position:
            self.cancel()
        if event.type == pygame.WINDOWLEAVE and not self._press:
            self._point = None
        elif event.type == pygame.MOUSEMOTION:
            self._move(Vector2(event.pos), getattr(event, "touch", False))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.cancel()
            self._view.catch_up()
            self._point = point = Vector2(event.pos)
            self._press = _Press(
                point, self._feedback.now, self._hand.table.position, self._grip_at(point)
            )
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self._right_click(Vector2(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            self._right_release()
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            touch = getattr(event, "touch", False)
            self._move(Vector2(event.pos), touch)
            self._release()
            self._point = None if touch else self._point

    def update(self) -> None:
        press = self._press
        if press and press.position is not self._hand.table.position:
            self.cancel()
        elif press and press.grip and press.grip.size > 1 and not (press.wandered or press.peeking):
            press.peeking = self._is_held(press)
            if press.peeking:
                self._feedback.redraw_scene()

    def cancel(self) -> None:
        if self.is_dragging:
            self._hand.clear()
            self._view.sprites.let_go()
        self._press = None
        self._feedback.redraw()

    def leave(self) -> None:
        """The keyboard or another window has taken over."""
        self.cancel()
        self._point = None

    def _is_held(self, press: _Press) -> bool:
        return self._feedback.now - press.at >= _HOLD_SECONDS

    def _grip_at(self, point: Vector2) -> Grip | None:
        return self._view.layout.card_at(self._hand.table.position, (point.x, point.y))

    def _move(self, point: Vector2, touch: bool) -> None:
        press, view = self._press, self._view
        if press is None:
            before = (self.hovered, self.landing, self.pile)
            self._point = point
            if (self.hovered, self.landing, self.pile) != before:
                self._feedback.redraw_scene()
            return
        self._point = point
        if press.button == pygame.BUTTON_RIGHT:
            return
        slop = max(4, view.layout.card[0] * (_FINGER_SLOP if touch else _MOUSE_SLOP))
        if press.grip and not press.wandered and point.distance_to(press.point) > slop:
            press.wandered = True
            if not self._hand.obstacle(press.grip) or not (press.peeking or self._hand.grip):
                self._hand.pick_up(press.grip)
                press.dragging = self._hand.grip is not None
            self._feedback.redraw()
        if press.dragging and press.grip:
            cards = press.position.cards(press.grip.pile)[-press.grip.size :]
            view.sprites.hold(cards, Vector2(self._carried(press).topleft), view.layout.step(1))
            self._feedback.redraw_scene()

    def _carried(self, press: _Press) -> Rect:
        """Where the first of the dragged cards is."""
        assert press.grip is not None and self._point is not None
        layout = self._view.layout
        corner = Vector2(layout.rect(press.position, press.grip).topleft)
        return Rect(corner + self._point - press.point, layout.card)

    def _drop(self) -> Move | None:
        press, layout = self._press, self._view.layout
        assert press is not None and press.grip is not None
        return dropped_move(layout, self._hand, press.grip, self._carried(press))

    def _release(self) -> None:
        press = self._press
        if press is None or press.button != pygame.BUTTON_LEFT:
            return
        move = self._drop() if press.dragging else None
        self._press = None
        if press.dragging:
            self._hand.clear()
            if move:
                self._hand.attempt(move, dragged=True)
            self._view.sprites.let_go()
        elif self._hand.grip or not (press.wandered or press.peeking):
            self._click(press)

    def _click(self, press: _Press) -> None:
        hand, grip, layout = self._hand, press.grip, self._view.layout
        last, self._last_click = self._last_click, press
        pile = layout.pile_at((press.point.x, press.point.y))
        is_near = last is not None and press.point.distance_to(last.point) <= layout.card[0] / 4
        is_second = last and is_near and press.at - last.at <= double_click_seconds()
        if self._view.options.single_click and not hand.grip:
            # A double click from habit must not move the card that the first click uncovered.
            if is_second:
                self._last_click = None
            elif grip:
                hand.send(grip)
        elif grip and last and is_second and last.position is press.position:
            self._last_click = None
            (hand.park if self._view.options.classic else hand.send)(grip)
        elif hand.grip and pile and pile != hand.grip.pile:
            hand.put_down(pile)
        elif grip is None or grip == hand.grip:
            hand.put_back()
        elif hand.obstacle(grip):
            hand.pick_up_run(grip.pile)
        else:
            hand.pick_up(grip)

    def _right_click(self, point: Vector2) -> None:
        if self._press:
            self.cancel()
        elif (grip := self._grip_at(point)) is None:
            self._hand.put_back()
        elif grip.size > 1 or self._view.options.classic:
            # Only the release tells a click, which sends a run, from a hold, which shows a card.
            now, position = self._feedback.now, self._hand.table.position
            only_peeks = self._view.options.classic or self._hand.obstacle(grip) is not None
            self._press = _Press(
                point, now, position, grip, pygame.BUTTON_RIGHT, peeking=only_peeks
            )
        else:
            self._hand.send(grip)

    def _right_release(self) -> None:
        press = self._press
        self.cancel()
        if press is None or press.button != pygame.BUTTON_RIGHT:
            return
        if press.grip and not (press.peeking or self._is_held(press)):
            self._hand.send(press.grip)
