"""Moving games that were played under the wrong name."""

from contextlib import closing
from functools import partial

from pygame import FRect

from freecell.history import edits, queries
from freecell.history.records import Record
from freecell.history.store import Store
from freecell.languages.wording import phrase, tr, trn
from freecell.ui.screens.services import CurrentPlayer
from freecell.ui.screens.working import Working
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.message import Undoable
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import CONTROL_HEIGHT, GAP
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.choices import Choice
from freecell.ui.toolkit.widgets.panels import cut_left
from freecell.ui.toolkit.widgets.picker import picker

_SCOPES = {
    "one": phrase("This game"),
    "day": phrase("All games of that day"),
    "later": phrase("This game and all later ones"),
}


class MoveDialog(Dialog):
    title = phrase("Move to another player")
    width = 480.0

    def __init__(self, stage: Stage, store: Store, current: CurrentPlayer, record: Record) -> None:
        super().__init__(stage)
        self._store = store
        self._others = {e.id: e for e in current.players.present() if e.id != current.id}
        self._ids = {
            "one": [record.id],
            "day": queries.games_of_day(store, record),
            "later": queries.games_from(store, record),
        }
        self._chosen = {"scope": "one", "player": next(iter(self._others), "")}

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        y = rect.y
        for key, label, options in (
            ("scope", tr("Games"), {key: tr(name) for key, name in _SCOPES.items()}),
            ("player", tr("Player"), {key: each.name for key, each in self._others.items()}),
        ):
            words, place = cut_left(FRect(rect.x, y, rect.w, CONTROL_HEIGHT), 100)
            canvas.text(label, words)
            change = partial(self._chosen.__setitem__, key)
            if options:
                picker(
                    canvas,
                    place,
                    self.stage,
                    Choice(key, label, options, self._chosen[key], change),
                )
            y += CONTROL_HEIGHT + GAP
        return y - rect.y

    def buttons(self) -> list[Button]:
        label = trn(
            "Move {count} game", "Move {count} games", len(self._ids[self._chosen["scope"]])
        )
        action = self.closing(self._move) if self._others else None
        return [self.cancel_button(), Button("move", label, action, "primary")]

    def _move(self) -> None:
        ids, player = self._ids[self._chosen["scope"]], self._others[self._chosen["player"]]

        def move(own: Store, *, is_undone: bool = False) -> None:
            with closing(Store(player.folder)) as other:
                edits.move_games(*((other, own) if is_undone else (own, other)), ids)

        def report(_: None) -> None:
            back = partial(move, is_undone=True)
            undo = Button("undo", tr("Undo"), lambda: self.stage.push(working(back)))
            text = trn(
                "{count} game now belongs to {name}.",
                "{count} games now belong to {name}.",
                len(ids),
                name=player.name,
            )
            self.stage.push(Undoable(self.stage, tr("Moved"), text, undo))

        working = partial(Working[None], self.stage, self._store, tr("Saving…"))
        self.stage.push(working(move, report))
