"""The coach at the table. It says nothing until asked, and nothing about an earlier position."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from freecell.play.game import Game, Help
from freecell.rules import Move, Position, Turn
from freecell.ui.dialogs.message import Message
from freecell.ui.table.session import Session
from freecell.ui.widgets.buttons import Button

if TYPE_CHECKING:
    from freecell.ui.app import App

_THINKING = "Thinking…"
_LIGHT_WORDS = {"winnable": "Winnable", "unwinnable": "Lost", "unknown": "Unknown"}


class Said(NamedTuple):
    """What the coach has to show about one position."""

    hint: Turn | None = None
    losing_move: Move | None = None
    text: str = ""
    is_lost: bool = False


class Coaching:
    def __init__(self, app: "App", session: Session) -> None:
        self._app = app
        self._session = session
        self._about: Position | None = None
        self._said = Said()
        self._light = ""
        self._question: Callable[[], bool] | None = None
        """Polled until it returns True."""

    @property
    def said(self) -> Said:
        self._forget_if_stale()
        return self._said

    @property
    def light(self) -> str:
        """The light's word, or nothing when it is off."""
        self._forget_if_stale()
        return (self._light or "Thinking") if self._app.settings.winnable_light else ""

    def hint(self) -> None:
        """Show the next move, or play the one that is showing."""
        if turn := self.said.hint:
            self._session.make(turn.move)
        else:
            self._ask(self._poll_hint)

    def rewind(self) -> None:
        self._ask(self._poll_rewind)

    def toggle_light(self) -> None:
        self._light = ""
        self._app.change_settings(winnable_light=not self._app.settings.winnable_light)

    def watch_solution(self) -> None:
        game = self._session.game
        if game.unwinnable:
            self._session.tell("There is no solution: this deal cannot be won")
            return
        if game.practice or game.result:
            self._ask(self._poll_solution)
            return
        watch = Button("Watch", lambda: self._ask(self._poll_solution), "primary")
        text = "The solver takes over, so this game ends now and counts as not won."
        self._app.push(Message(self._app, "Watch the solution?", text, watch))

    def dismiss(self) -> None:
        self._said, self._question = Said(), None
        self._session.message = ""

    def update(self) -> None:
        self._forget_if_stale()
        if self._question and self._question():
            self._question = None
            self._app.redraw()
        if self._app.settings.winnable_light and not self._light:
            self._poll_light()

    def _forget_if_stale(self) -> None:
        if self._about is not self._session.position:
            self._about, self._said = self._session.position, Said()
            self._question, self._light = None, ""

    def _ask(self, question: Callable[[], bool]) -> None:
        self._forget_if_stale()
        self._said, self._question = Said(), question
        self._session.message = _THINKING
        self.update()

    def _say(self, said: Said) -> None:
        self._forget_if_stale()
        self._said = said
        self._session.message = ""
        self._session.save()  # The help that was used is part of the record.
        if self._session.dead_end or not (said.is_lost or said.losing_move):
            self._session.tell(said.text)

    def _poll_light(self) -> None:
        verdict = self._session.coach.verdict()
        if verdict is None:
            return
        game, self._light = self._session.game, _LIGHT_WORDS[verdict]
        if game.result is None and Help.LIGHT not in game.help:
            game.help |= Help.LIGHT
            self._session.save()
        self._app.say(self._light, interrupt=False)
        self._app.redraw()

    def _poll_hint(self) -> bool:
        hint = self._session.coach.hint(self._app.settings.autoplay_mode)
        if hint:
            self._say(Said(hint.turn, text=hint.text, is_lost=hint.verdict == "unwinnable"))
        return hint is not None

    def _poll_rewind(self) -> bool:
        session = self._session
        found = session.coach.rewind()
        if found is None:
            return False
        if found.cursor is not None and found.cursor < session.game.cursor:
            session.rewind(found.cursor)
        elif found.cursor is not None:
            session.game.help |= Help.REWIND  # Learning that it can be won is help too.
        self._say(Said(losing_move=found.losing_turn and found.losing_turn.move, text=found.text))
        return True

    def _poll_solution(self) -> bool:
        from freecell.ui.review.playback import SolutionScreen

        session, game = self._session, self._session.game
        solution = session.coach.solution()
        if solution is None:
            return False
        if solution.cursor is None:
            session.tell("No solution was found, so the game goes on")
            return True
        shown = Game(game.positions[solution.cursor], game.rules)
        shown.restore(solution.turns)
        went_back = game.cursor - solution.cursor
        session.message = ""
        if not game.practice:
            session.concede()
        self._app.return_to_table()
        self._app.push(SolutionScreen(self._app, shown, went_back))
        return True
