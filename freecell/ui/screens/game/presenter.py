"""Shows, sounds and speaks what the session reports."""

from collections.abc import Callable

from freecell.languages.wording import tr
from freecell.play.events import Happening, Played, Refused, Returned, Started, WentBack
from freecell.play.game import Game, Help
from freecell.play.session import Session
from freecell.ui.screens.names import game_name
from freecell.ui.screens.requests import Go, Open
from freecell.ui.table import spoken
from freecell.ui.table.view import TableView
from freecell.ui.toolkit.feedback import Feedback


class Presenter:
    def __init__(
        self,
        session: Session,
        view: TableView,
        feedback: Feedback,
        go: Go,
        set_title: Callable[[str], None],
    ) -> None:
        self.message = ""
        """For the status line, until something else happens."""
        self.declined: Game | None = None
        """The lost game whose review need not be offered again."""
        self._session, self._view, self._feedback = session, view, feedback
        self._go, self._set_title = go, set_title

    def tell(self, text: str) -> None:
        self.message = text
        self._feedback.say(text)
        self._feedback.redraw()

    def show(self, happening: Happening, *, dragged: bool = False) -> None:
        self.tell("")
        match happening:
            case Started(game, set_aside):
                self._lay_out(game)
                if set_aside:
                    name = game_name(set_aside)
                    self.tell(tr("{game} is unfinished, and is kept for next time", game=name))
            case Returned(game, from_practice):
                if from_practice:
                    self._lay_out(game)
                self.tell(
                    tr("You are playing #{deal:d} now: Restart goes to its start", deal=game.number)
                )
            case Played(before, turn, has_won):
                self._view.play(before, turn, self._session.game.rules, dragged=dragged)
                self._feedback.say(spoken.turn(before, turn))
                if has_won:
                    self._go(Open.WIN)
            case WentBack(how):
                self._go_back(self._session.game, how)
            case Refused(reason):
                self.tell(reason)

    def name_window(self) -> None:
        """Scripts find the window by `#617`, however a language writes that."""
        game = self._session.game
        name, number = game_name(game), f"#{game.number}"
        self._set_title(f"FreeCell – {name if not game.number or number in name else number}")

    def _lay_out(self, game: Game) -> None:
        self.name_window()
        (self._view.show if game.has_begun else self._view.deal)(game.position)
        self._feedback.say(game_name(game))

    def _go_back(self, game: Game, how: Help) -> None:
        self._view.show(game.position)
        self._feedback.sounds.play("undo")
        if how is Help.UNDO:
            move = spoken.move(game.position, game.turns[game.cursor].move)
            self._feedback.say(tr("Undone: {move}", move=move))
        elif how is Help.RESTART:
            self._feedback.say(tr("Back at the start."))
