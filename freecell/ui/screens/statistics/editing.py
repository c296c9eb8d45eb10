"""Starring, annotating and removing games of the history, and undoing a removal."""

from functools import partial

from freecell.history import edits
from freecell.history.kinds import GAMES
from freecell.history.records import Record
from freecell.languages.wording import tr
from freecell.ui.screens.names import reaches_other_computers
from freecell.ui.screens.notes import NoteDialog
from freecell.ui.screens.requests import Go, MoveGames
from freecell.ui.screens.services import Records
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.keys import command_name
from freecell.ui.toolkit.message import Message
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.widgets.buttons import Button


class GameEditor:
    def __init__(self, stage: Stage, records: Records, go: Go, changed: Action) -> None:
        self._stage, self._go, self._changed = stage, go, changed
        self._store, self._player, self._sync = records.store, records.player, records.sync
        self._removed: list[str] = []

    def buttons(self, record: Record) -> list[Button]:
        star = tr("Remove the star") if record.starred else tr("Star")
        move = partial(self._go, MoveGames(record))
        moving = Button("move", tr("Move to another player"), move, icon="player", icon_only=True)
        return [
            *[moving] * bool(self._player.name),
            Button("star", star, partial(self.star, record), "plain", "star", "S", True),
            Button(
                "note", tr("Write a note"), partial(self.write, record), "plain", "note", "F2", True
            ),
            Button(
                "remove",
                tr("Remove"),
                partial(self.remove, record),
                "plain",
                "bin",
                tr("Delete"),
                True,
            ),
        ]

    def undo_buttons(self) -> list[Button]:
        undo = Button("undo", tr("Undo removal"), self.undo, "plain", "undo", f"{command_name()}+Z")
        return [undo] * bool(self._removed)

    def star(self, record: Record) -> None:
        edits.annotate(self._store, record.id, "starred", not record.starred)
        self._report(tr("Star removed.") if record.starred else tr("Starred."))

    def write(self, record: Record) -> None:
        def save(note: str) -> None:
            edits.annotate(self._store, record.id, "note", note)
            self._report(tr("Saved."))

        self._stage.push(
            NoteDialog(self._stage, tr("A note on this game"), record.note or "", save)
        )

    def remove(self, record: Record) -> None:
        def remove() -> None:
            edits.remove_game(self._store, record)
            self._removed.append(record.id)
            self._report(tr("The game is removed. Undo brings it back."))

        if reach := reaches_other_computers(self._sync.folder is not None):
            answer = Button("remove", tr("Remove"), remove, "primary")
            self._stage.push(Message(self._stage, tr("Remove this game?"), reach[0], answer))
        else:
            remove()

    def undo(self) -> None:
        if self._removed:
            self._store.remove(GAMES, [self._removed.pop()], None)
            self._report(tr("The game is back."))

    def _report(self, said: str) -> None:
        self._changed()
        self._stage.feedback.say(said)
