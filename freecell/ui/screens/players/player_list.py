"""The list of players: switch, add, rename, delete and bring back."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from pygame import FRect

from freecell.history import queries
from freecell.history.errors import HistoryError
from freecell.history.players import DAYS_TO_UNDO, LONGEST_NAME, Player
from freecell.history.store import Store
from freecell.languages.wording import phrase, tr, trn
from freecell.ui.screens.names import reaches_other_computers
from freecell.ui.screens.requests import Go, Open, SwitchPlayer
from freecell.ui.screens.services import CurrentPlayer
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.message import Message
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import BODY, CONTROL_HEIGHT, GAP
from freecell.ui.toolkit.widgets.buttons import (
    ActionRow,
    Button,
    Option,
    action_row,
    button_row,
    option_row,
    row_width,
)
from freecell.ui.toolkit.widgets.text_field import TextField


class PlayersDialog(Dialog):
    title = phrase("Players")
    width = 480.0

    def __init__(self, stage: Stage, current: CurrentPlayer, go: Go, *, is_synced: bool) -> None:
        super().__init__(stage)
        self._current, self._players, self._go = current, current.players, go
        self._is_synced = is_synced
        self._load()
        others = (each for each in self._present if each.id != current.id)
        self.form.focus = next((f"player.{each.id}" for each in others), "add")

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        y = rect.y
        if not self._present[1:]:
            about = tr("Each player has their own history, games under way, training and settings.")
            y += canvas.paragraph(about, rect, colour=canvas.theme.muted) + 2 * GAP
        for player in self._present:
            y += self._draw_player(canvas, FRect(rect.x, y, rect.w, 0), player) + GAP
        for player in self._deleted:
            back = Button(f"back.{player.id}", tr("Bring back"), partial(self._bring_back, player))
            row = ActionRow(player.name, tr("Deleted"), back)
            action_row(canvas, FRect(rect.x + GAP, y, rect.w - GAP, 52), row)
            y += 52
        return y - rect.y

    def buttons(self) -> list[Button]:
        add = partial(self._ask_name, tr("Add a player"), "", self._players.add)
        sync = Button("sync", tr("Sync"), self.closing(partial(self._go, Open.SYNC)), icon="sync")
        return [Button("add", tr("Add a player"), add, icon="plus"), sync, self.done_button()]

    def _draw_player(self, canvas: Canvas, rect: FRect, player: Player) -> float:
        renaming = partial(self._players.rename, player)
        rename = partial(self._ask_name, tr("Rename"), player.name, renaming)
        delete = partial(self._ask_to_delete, player) if self._present[1:] else None
        tools = [
            Button(f"{key}.{player.id}", label, action, "quiet", icon, icon_only=True)
            for key, label, action, icon in (
                ("rename", tr("Rename {name}", name=player.name), rename, "note"),
                ("delete", tr("Delete {name}", name=player.name), delete, "bin"),
            )
        ]
        is_current, width = player.id == self._current.id, row_width(canvas, tools, 2)
        switch = self.closing(partial(self._go, SwitchPlayer(player.id)))
        games = trn("{count} game", "{count} games", self._games[player.id])
        icon = "check" if is_current else "player"
        option = Option(
            f"player.{player.id}", icon, "accent", player.name, games, switch, is_current
        )
        height = option_row(canvas, FRect(rect.topleft, (rect.w - width - GAP, 0)), option)
        button_row(canvas, rect.right - width, rect.y + height / 2, tools, 2)
        return height

    def _load(self) -> None:
        self._current.refresh()
        self._present, self._deleted = self._players.present(), self._players.lately_deleted()
        self._games = {}
        for player in self._present:
            with closing(Store(player.folder)) as store:
                self._games[player.id] = queries.size(store)
        self.feedback.redraw()

    def _ask_name(self, title: str, name: str, use: Callable[[str], object]) -> None:
        def save(new: str) -> None:
            use(new)
            self._load()

        self.stage.push(NameDialog(self.stage, title, name, save))

    def _ask_to_delete(self, player: Player) -> None:
        text = tr(
            "Their history and games under way go too. "
            "You can bring them back here for {days} days.",
            days=DAYS_TO_UNDO,
        )
        text = " ".join([text, *reaches_other_computers(self._is_synced)])
        delete = partial(self._change, partial(self._players.delete, player))
        title = tr("Delete {name}?", name=player.name)
        self.stage.push(
            Message(
                self.stage, title, text, Button("delete", tr("Delete##a player"), delete, "danger")
            )
        )

    def _bring_back(self, player: Player) -> None:
        self._change(partial(self._players.bring_back, player))

    def _change(self, change: Callable[[], object]) -> None:
        try:
            change()
        except HistoryError as error:
            self.stage.push(Message(self.stage, tr("Nothing was changed"), str(error)))
        else:
            self.feedback.say(tr("Saved."))
        self._load()


class NameDialog(Dialog):
    def __init__(self, stage: Stage, title: str, name: str, save: Callable[[str], object]) -> None:
        """`save` raises HistoryError."""
        super().__init__(stage)
        self.title, self._keep, self._fault = title, save, ""
        self._field = TextField("name", tr("Name"), name, longest=LONGEST_NAME, hint=tr("Name"))

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        self._field.draw(canvas, FRect(rect.topleft, (rect.w, CONTROL_HEIGHT)), BODY)
        below = rect.move(0, CONTROL_HEIGHT + GAP)
        return below.y - rect.y + canvas.paragraph(self._fault, below, colour=canvas.theme.bad)

    def buttons(self) -> list[Button]:
        return [self.cancel_button(), Button("save", tr("Save"), self._save, "primary")]

    def _save(self) -> None:
        try:
            self._keep(self._field.text)
        except HistoryError as error:
            self._fault = str(error)
            self.feedback.say(self._fault)
        else:
            self.close()
