"""The base of a screen on which the player moves cards."""

from pygame import Event

from freecell.ui.table.gestures import Gestures
from freecell.ui.table.hand import Hand, Playable
from freecell.ui.table.view import TableView
from freecell.ui.toolkit.screen import Screen, Stage


class PlayingScreen(Screen):
    keeps_focus = False

    def __init__(
        self, stage: Stage, view: TableView, table: Playable, hand: type[Hand] = Hand
    ) -> None:
        super().__init__(stage)
        self.view = view
        self.gestures = Gestures(hand(table, self.feedback), view, self.feedback)

    def update(self, elapsed: float) -> None:
        self.gestures.pointer.update()

    def intercept(self, event: Event) -> bool:
        return self.gestures.intercept(event)

    def handle(self, event: Event) -> None:
        if self.gestures.handle(event):
            self.form.focus = None
        else:
            self.handle_other(event)

    def handle_other(self, event: Event) -> None:
        """An event that was not a key that plays."""
        super().handle(event)

    def interrupt(self) -> None:
        super().interrupt()
        self.gestures.cancel()

    def closed(self) -> None:
        self.gestures.cancel()
