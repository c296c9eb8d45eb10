"""Copying a board or a game out, and pasting, dropping or opening one."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from freecell.languages.wording import tr
from freecell.notation import GameRecord, NotationError, write_board, write_game
from freecell.notation.files import read_file
from freecell.notation.games import read_any
from freecell.play.game import Game
from freecell.play.session import Session
from freecell.ui.screens.copying import copy_text
from freecell.ui.screens.game.presenter import Presenter
from freecell.ui.screens.requests import ChooseFile, ChooseGame, Go, OpenFile, PlayGame
from freecell.ui.settings import Preferences
from freecell.ui.toolkit.message import Message
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.task import Task
from freecell.ui.toolkit.widgets.text_field import clipboard_text

# Most text is read within this; a huge file goes on in the background.
_PATIENCE_SECONDS = 0.1


class Sharing:
    def __init__(
        self, session: Session, presenter: Presenter, preferences: Preferences, stage: Stage, go: Go
    ) -> None:
        self._session, self._presenter = session, presenter
        self._preferences, self._stage, self._go = preferences, stage, go
        self._reading: tuple[str, Task[list[GameRecord]]] | None = None
        """The title for a failure, and the work."""

    def copy_board(self) -> None:
        self._copy(write_board(self._session.position), tr("The board is on the clipboard"))

    def copy_game(self) -> None:
        game = self._session.game
        text = write_game(game.number or game.start, game.turns[: game.cursor], game.rules)
        self._copy(text, tr("The game so far is on the clipboard"))

    def paste(self) -> None:
        text = clipboard_text()
        if text.strip():
            self.open_text(text)
        else:
            self._presenter.tell(tr("There is no text on the clipboard"))

    def choose_file(self) -> None:
        title = tr("Open a board, a game or a history")
        self._go(ChooseFile(title, lambda path: self._go(OpenFile(path))))

    def open_text(self, text: str) -> None:
        read = partial(read_any, text, self._preferences.now.rules)
        self._read(tr("Reading that text…"), tr("Cannot read that text"), read)

    def open_file(self, path: Path) -> None:
        rules = self._preferences.now.rules
        self._read(
            tr("Reading {file}…", file=path.name),
            tr("Cannot read {file}", file=path.name),
            lambda: read_any(read_file(path), rules),
        )

    def open_records(self, records: Sequence[GameRecord]) -> None:
        first = records[0]
        if len(records) == 1 and first.start.is_won:
            self._presenter.tell(tr("That board is already won"))
        elif len(records) == 1 and not first.words:
            self._go(PlayGame(Game(first.start, first.rules, first.deal)))
        else:
            self._go(ChooseGame(records))

    def update(self) -> None:
        if self._reading is None or self._reading[1].is_alive():
            return
        (failure, task), self._reading = self._reading, None
        self._presenter.tell("")
        try:
            records = task.result()
        except NotationError as error:
            self._stage.push(Message(self._stage, failure, str(error)))
        else:
            self.open_records(records)

    def _read(self, progress: str, failure: str, read: Callable[[], list[GameRecord]]) -> None:
        self._presenter.message = progress
        self._reading = (failure, Task(read))
        self._reading[1].join(_PATIENCE_SECONDS)
        self._stage.feedback.redraw()
        self.update()

    def _copy(self, text: str, done: str) -> None:
        self._presenter.tell(copy_text(text) or done)
