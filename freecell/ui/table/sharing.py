"""Copying a board or a game out, and pasting, dropping or opening one."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import pygame

from freecell.notation import GameRecord, NotationError, write_board, write_game
from freecell.notation.files import read_file
from freecell.notation.games import read_any
from freecell.play.game import Game
from freecell.ui.dialogs.message import Message
from freecell.ui.table.dealer import Dealer
from freecell.ui.table.session import Session
from freecell.ui.widgets.text_field import clipboard_text

if TYPE_CHECKING:
    from freecell.ui.app import App

# Most text is read within this; a huge file goes on in the background.
_PATIENCE_SECONDS = 0.1


class _Reading(Thread):
    def __init__(self, source: str, read: Callable[[], list[GameRecord]]) -> None:
        super().__init__(daemon=True)
        self.source = source
        self.outcome: list[GameRecord] | Exception = []
        self._read = read

    def run(self) -> None:
        try:
            self.outcome = self._read()
        except Exception as error:
            self.outcome = error


class Sharing:
    def __init__(self, app: "App", session: Session, dealer: Dealer) -> None:
        self._app = app
        self._session = session
        self._dealer = dealer
        self._reading: _Reading | None = None

    def copy_board(self) -> None:
        self._copy(write_board(self._session.position), "The board is on the clipboard")

    def copy_game(self) -> None:
        game = self._session.game
        text = write_game(game.number or game.start, game.turns[: game.cursor], game.rules)
        self._copy(text, "The game so far is on the clipboard")

    def paste(self) -> None:
        text = clipboard_text()
        if text.strip():
            self.open_text(text)
        else:
            self._session.tell("There is no text on the clipboard")

    def choose_file(self) -> None:
        from freecell.ui.statistics.file_dialog import FileDialog

        dialog = FileDialog(self._app, self.open_file)
        dialog.title = "Open a board, a game or a history"
        self._app.push(dialog)

    def open_text(self, text: str) -> None:
        self._read("that text", partial(read_any, text, self._app.settings.rules))

    def open_file(self, name: str | Path) -> None:
        from freecell.stats.importing import looks_like_history

        path, rules = Path(name), self._app.settings.rules
        if looks_like_history(path):
            from freecell.ui.statistics import import_file

            import_file(self._app, path)
        else:
            self._read(path.name, lambda: read_any(read_file(path), rules))

    def open_records(self, records: Sequence[GameRecord]) -> None:
        first = records[0]
        if len(records) == 1 and not first.words:
            self._dealer.play(Game(first.start, first.rules, first.deal))
        else:
            from freecell.ui.dialogs.written_games import WrittenGames

            self._app.push(WrittenGames(self._app, records))

    def update(self) -> None:
        reading = self._reading
        if reading is None or reading.is_alive():
            return
        self._reading, self._session.message = None, ""
        if isinstance(reading.outcome, NotationError):
            cause = str(reading.outcome)
            text = f"{cause[:1].upper()}{cause[1:]}"
            self._app.push(Message(self._app, f"Cannot read {reading.source}", text))
        elif isinstance(reading.outcome, Exception):
            raise reading.outcome
        else:
            self.open_records(reading.outcome)

    def _read(self, source: str, read: Callable[[], list[GameRecord]]) -> None:
        self._session.message = f"Reading {source}…"
        self._reading = _Reading(source, read)
        self._reading.start()
        self._reading.join(_PATIENCE_SECONDS)
        self._app.redraw()
        self.update()

    def _copy(self, text: str, done: str) -> None:
        try:
            pygame.scrap.put_text(text)
        except pygame.error as error:
            done = f"The clipboard is not available: {error}"
        self._session.tell(done)
