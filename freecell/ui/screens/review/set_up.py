"""Laying out a position by hand: any card may go anywhere."""

from collections.abc import Callable

import pygame
from pygame import Event

from freecell.languages.wording import phrase, tr
from freecell.rules import DECK, Area, Card, Move, Pile, Position, Refusal, Rules
from freecell.ui.screens.commentary import back_button, draw_heading
from freecell.ui.screens.playing import PlayingScreen
from freecell.ui.table import spoken
from freecell.ui.table.hand import Hand, move_to
from freecell.ui.table.layout import Grip
from freecell.ui.table.view import TableView
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.keys import Shortcut
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import BODY, PAD
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.panels import between_bars, foot_bar

_HOW = phrase("Drag any cards anywhere. A card sent home takes the lower ones of its suit along.")


class _FreeHand(Hand):
    def obstacle(self, grip: Grip) -> Refusal | None:
        return None if self.table.position.cards(grip.pile) else super().obstacle(grip)

    def refusal(self, move: Move) -> Refusal | None:
        return super().refusal(move) if move.source == move.target else None

    def move_for(self, target: Pile) -> Move | None:
        grip = self.grip
        return move_to(self.table.position, grip, target) if grip and target != grip.pile else None

    def legal_moves(self, *, dragged: bool) -> list[Move]:
        return []


class SetUpScreen(PlayingScreen):
    title = phrase("Set up a position")

    def __init__(
        self,
        stage: Stage,
        view: TableView,
        start: Position,
        rules: Rules,
        analyse: Callable[[Position], object],
    ) -> None:
        super().__init__(stage, view, self, _FreeHand)
        self.rules, self._positions, self._analyse = rules, [start], analyse

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def introduction(self) -> str:
        return f"{tr(self.title)}. {tr(_HOW)}"

    def make(self, move: Move, *, dragged: bool) -> None:
        self._positions.append(rearranged(self.position, move))
        self.view.show(self.position)
        self.feedback.say(spoken.pile(self.position, move.target))

    def tell(self, text: str) -> None:
        self.feedback.say(text)

    def draw(self, canvas: Canvas) -> None:
        self.view.draw(canvas, between_bars(canvas), self.position, self.gestures.marks())
        foot = foot_bar(canvas)
        canvas.fill(foot, canvas.theme.bar)
        canvas.text(tr(_HOW), foot.inflate(-2 * PAD, 0), BODY, canvas.theme.muted)
        undo = self._undo if self._positions[1:] else None
        buttons = [
            Button("undo", tr("Undo"), undo, "quiet", "undo", "Ctrl+Z", icon_only=True),
            Button("analyse", tr("Analyse"), self._finish, "primary", shortcut="F9"),
        ]
        draw_heading(canvas, back_button(self.close, is_wide=False), tr(self.title), "", buttons)

    def handle_other(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_F9:
            self._finish()
        elif event.type == pygame.KEYDOWN and Shortcut(pygame.K_z, command=True).matches(event):
            self._undo()
        else:
            super().handle_other(event)

    def _undo(self) -> None:
        del self._positions[max(1, len(self._positions) - 1) :]

    def _finish(self) -> None:
        self.close()
        self._analyse(self.position)


def rearranged(position: Position, move: Move) -> Position:
    """A column takes all the cards. A cell takes the first, and gives up its own in exchange."""
    source, target, size = move
    if target.area is Area.COLUMN:
        return position.after(move)
    card = position.cards(source)[-size]
    if target.area is Area.CELL:
        old, cells = position.cells[target.slot], [*position.cells]
        if source.area is Area.FOUNDATION:
            return position if old else position.after(move)
        cells = [old if each == card else each for each in cells]
        cells[target.slot] = card
        return Position(_swapped(position, {card: old}), tuple(cells), position.foundations)
    gone: dict[Card, Card | None] = dict.fromkeys(DECK[card.suit : 4 * card.rank : 4])
    homes = [
        max(rank, card.rank * (suit == card.suit)) for suit, rank in enumerate(position.foundations)
    ]
    left = tuple(None if each in gone else each for each in position.cells)
    return Position(_swapped(position, gone), left, tuple(homes))


def _swapped(position: Position, changes: dict[Card, Card | None]) -> tuple[tuple[Card, ...], ...]:
    columns = ((changes.get(card, card) for card in column) for column in position.columns)
    return tuple(tuple(filter(None, column)) for column in columns)
