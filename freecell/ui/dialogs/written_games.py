"""What to do with games that were pasted, dropped or opened."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import FRect

from freecell.notation import GameRecord, Outcome
from freecell.play.game import Game
from freecell.rules.wording import counted
from freecell.ui.canvas import Canvas
from freecell.ui.dialogs.dialog import Dialog
from freecell.ui.theme import BODY, CONTROL_HEIGHT, HEADING
from freecell.ui.widgets.buttons import Button, button_row, row_width

if TYPE_CHECKING:
    from freecell.ui.app import App


def _verdict(record: GameRecord) -> str:
    moves = counted(len(record.turns), "move")
    rules = "" if record.rules.is_standard else f" Rules: {record.rules}."
    if record.result is Outcome.ILLEGAL:
        word = record.words[len(record.steps)]
        return f"Move {record.illegal_move} ({word}) is illegal. {record.reason}.{rules}"
    if record.result is Outcome.WON:
        return f"A win in {moves}.{rules}"
    return f"Unfinished after {moves}.{rules}" if record.turns else f"No moves yet.{rules}"


class WrittenGames(Dialog):
    width = 480

    def __init__(self, app: "App", records: Sequence[GameRecord]) -> None:
        super().__init__(app)
        self.title = "Open a game" if len(records) == 1 else f"Open one of {len(records):,} games"
        self._records = records
        self._at = 0

    @property
    def introduction(self) -> str:
        return f"{self.title}. {self._name}. {_verdict(self._record)}"

    @property
    def _record(self) -> GameRecord:
        return self._records[self._at]

    @property
    def _name(self) -> str:
        name = f"Game #{self._record.deal}" if self._record.deal else "A board"
        return name + (f"  ({self._at + 1:,} of {len(self._records):,})" * (len(self._records) > 1))

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        row = FRect(rect.x, rect.y, rect.w, CONTROL_HEIGHT)
        canvas.text(self._name, row, HEADING)
        if len(self._records) > 1:
            leap = max(10, len(self._records) // 20)
            steps = [
                self._step(f"{leap} back", "first", -leap),
                self._step("Previous game", "left", -1),
                self._step("Next game", "right", 1),
                self._step(f"{leap} on", "last", leap),
            ]
            button_row(canvas, row.right - row_width(canvas, steps, 4), row.centery, steps, 4)
        below = FRect(rect.x, row.bottom + 4, rect.w, 0)
        ink = canvas.theme.bad if self._record.reason else canvas.theme.muted
        used = canvas.paragraph(_verdict(self._record), below, colour=ink)
        return row.height + 4 + max(used, 2 * BODY.line_height)

    def buttons(self) -> list[Button]:
        record, table = self._record, self.app.table
        fresh = Game(record.start, record.rules, record.deal)
        step = self.closing(self._step_through) if record.turns else None
        return [
            Button(
                "Play from the start",
                None if record.start.is_won else lambda: table.dealer.play(fresh),
            ),
            Button("Continue", None if record.end.is_won or not record.turns else self._continue),
            Button("Step through", step, "primary"),
        ]

    def _step(self, label: str, icon: str, step: int) -> Button:
        def go() -> None:
            self._at = max(0, min(len(self._records) - 1, self._at + step))
            self.app.say(f"{self._name}. {_verdict(self._record)}")

        return Button(label, go, icon=icon, icon_only=True)

    def _played(self) -> Game:
        game = Game(self._record.start, self._record.rules, self._record.deal, practice=True)
        game.restore(self._record.turns)
        return game

    def _continue(self) -> None:
        self.app.table.dealer.play(self._played())

    def _step_through(self) -> None:
        self.app.table.open_review(self._played(), from_start=True)
