"""What to do with games that were pasted, dropped or opened."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from freecell.languages.wording import tr, trn
from freecell.notation import GameRecord, Outcome
from freecell.play.game import Game
from freecell.ui.screens.requests import (
    ChooseGame,
    Go,
    PlayGame,
    ReviewGame,
)
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.theme import BODY, CONTROL_HEIGHT, HEADING
from freecell.ui.toolkit.widgets.buttons import Button, button_row, row_width


def _verdict(record: GameRecord) -> str:
    moves = len(record.turns)
    if record.result is Outcome.ILLEGAL:
        verdict = tr(
            "Move {number:d} ({move}) is illegal. {reason}.",
            number=record.illegal_move,
            move=record.words[len(record.steps)],
            reason=record.reason,
        )
    elif record.result is Outcome.WON:
        verdict = trn("A win in {count} move.", "A win in {count} moves.", moves)
    elif moves:
        verdict = trn("Unfinished after {count} move.", "Unfinished after {count} moves.", moves)
    else:
        verdict = tr("No moves yet.")
    if record.rules.is_standard:
        return verdict
    return f"{verdict} " + tr("Rules: {rules}.", rules=record.rules)


class WrittenGames(Dialog):
    width = 480

    def __init__(self, stage: Stage, records: Sequence[GameRecord], go: Go) -> None:
        super().__init__(stage)
        self.title = trn("Open a game", "Open one of {count} games", len(records))
        self._records, self._go = records, go
        self._at = 0

    @property
    def introduction(self) -> str:
        return f"{self.title}. {self._name}. {_verdict(self._record)}"

    @property
    def _record(self) -> GameRecord:
        return self._records[self._at]

    @property
    def _name(self) -> str:
        deal, total = self._record.deal, len(self._records)
        name = tr("Deal #{deal:d}", deal=deal) if deal else tr("A board")
        place = tr("{number} of {total}", number=self._at + 1, total=total)
        return f"{name}  ({place})" if total > 1 else name

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        row = FRect(rect.x, rect.y, rect.w, CONTROL_HEIGHT)
        canvas.text(self._name, row, HEADING)
        if len(self._records) > 1:
            leap = max(10, len(self._records) // 20)
            steps = [
                self._step(tr("{count} back", count=leap), "first", -leap),
                self._step(tr("Previous game"), "left", -1),
                self._step(tr("Next game"), "right", 1),
                self._step(tr("{count} on", count=leap), "last", leap),
            ]
            button_row(canvas, row.right - row_width(canvas, steps, 4), row.centery, steps, 4)
        below = FRect(rect.x, row.bottom + 4, rect.w, 0)
        ink = canvas.theme.bad if self._record.reason else canvas.theme.muted
        used = canvas.paragraph(_verdict(self._record), below, colour=ink)
        return row.height + 4 + max(used, 2 * BODY.line_height)

    def buttons(self) -> list[Button]:
        record = self._record
        fresh = partial(self._go, PlayGame(Game(record.start, record.rules, record.deal)))
        onward = None if record.end.is_won or not record.turns else self._continue
        step = self.closing(self._step_through) if record.turns else None
        return [
            Button("play", tr("Play from the start"), None if record.start.is_won else fresh),
            Button("continue", tr("Continue"), onward),
            Button("step", tr("Step through"), step, "primary"),
        ]

    def _step(self, label: str, icon: str, step: int) -> Button:
        def go() -> None:
            self._at = max(0, min(len(self._records) - 1, self._at + step))
            self.feedback.say(f"{self._name}. {_verdict(self._record)}")

        return Button(icon, label, go, icon=icon, icon_only=True)

    def _played(self) -> Game:
        game = Game(self._record.start, self._record.rules, self._record.deal, practice=True)
        game.restore(self._record.turns)
        return game

    def _continue(self) -> None:
        self._go(PlayGame(self._played()))

    def _step_through(self) -> None:
        self._go(ReviewGame(self._played(), from_start=True))


def build(request: ChooseGame, window: Window, play: Play, records: Records) -> Screen:
    return WrittenGames(window.stage, request.records, window.go)
