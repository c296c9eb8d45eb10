"""Holds back a risky move in a strict game until the player repeats or confirms it."""

from collections.abc import Callable

from freecell.play.risky_moves import Risk, risk_of
from freecell.play.session import Session
from freecell.rules import Move, Position, Turn
from freecell.rules.wording import phrase, tr
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.notice import Notice

_WARNINGS = {
    Risk.DEAD_END: phrase("That move leaves no way on, and loses the game"),
    Risk.HOME_EARLY: phrase("That card may still be needed, and cannot come back"),
    Risk.LAST_SPACE: phrase("That move fills your last free space"),
}


class Caution:
    def __init__(self, session: Session, play: Callable[[Turn], object]) -> None:
        self._session, self._play = session, play
        self._held: tuple[Position, Turn, Risk] | None = None

    @property
    def move(self) -> Move | None:
        """The one that waits for an answer. It lapses when the position changes."""
        held = self._held
        return held[1].move if held and held[0] is self._session.position else None

    def holds_back(self, turn: Turn, *, dragged: bool) -> bool:
        game, is_repeated = self._session.game, turn.move == self.move
        self._held = None
        asks = game.strict and not is_repeated
        if asks and (risk := risk_of(game.position, turn, game.rules, dragged=dragged)):
            self._held = game.position, turn, risk
        return self._held is not None

    def confirm(self) -> None:
        if self._held and self.move:
            self._play(self._held[1])

    def cancel(self) -> None:
        self._held = None

    def notices(self) -> list[Notice]:
        if not (self._held and self.move):
            return []
        buttons = [
            Button("withdraw", tr("Cancel"), self.cancel, shortcut="Esc"),
            Button("confirm", tr("Play it"), self.confirm, "primary", shortcut="Enter"),
        ]
        text = tr("If you mean it, make it again or press Enter.")
        return [Notice("warning", "accent", tr(_WARNINGS[self._held[2]]), text, buttons)]
