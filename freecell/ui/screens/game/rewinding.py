"""Choosing how far to go back, and what is said on arriving."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from freecell.coach.moments import Grade, Moment
from freecell.coach.review import TurningPoints
from freecell.languages.formats import percent
from freecell.languages.wording import phrase, tr, trn
from freecell.solver import Verdict
from freecell.ui.screens.game.coach_state import CoachMessage
from freecell.ui.table.marks import Notes
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import CAPTION, GAP
from freecell.ui.toolkit.widgets.buttons import Button, Option, option_row
from freecell.ui.toolkit.widgets.notice import Notice


def without_a_mistake(found: TurningPoints, cursor: int) -> str:
    boundary = found.boundary
    if boundary.verdict(cursor) is Verdict.WINNABLE:
        return tr("This position can still be won")
    if boundary.first_lost == 0:
        return tr("This game could not be won from the start")
    if boundary.last_winnable is None:
        return tr("No position of this game is known to be winnable")
    return tr("This is the last position known to be winnable; a later one may be too")


def mistake_said(moment: Moment, hint: Action) -> CoachMessage:
    reason, number = moment.reason, moment.cursor + 1
    title = tr("Move {number} was the turning point", number=number)
    if moment.grade is Grade.LOSING:
        title = tr("Move {number} lost the game", number=number)
    text = reason.text
    button = Button("hint", tr("Hint"), hint, "primary", "hint", "F6")
    notes = Notes(mistake=moment.played.move, cards=reason.cards, tone="info")
    return CoachMessage(Notice("rewind", "bad", title, text, [button]), notes)


def slip_said(moment: Moment, cursor: int, go_back: Action) -> CoachMessage:
    text = trn(
        "Would you like to go back {count} move, and think again?",
        "Would you like to go back {count} moves, and think again?",
        cursor - moment.cursor,
    )
    button = Button("go back", tr("Go back"), go_back, "primary", "rewind", "F8")
    return CoachMessage(Notice("player", "accent", tr("That has cost you"), text, [button]))


def second_thought_said(moment: Moment, why: Action) -> CoachMessage:
    text = tr("There is a much better plan than the move that you made here.")
    notice = Notice("player", "accent", tr("Think again"), text, [Button("why", tr("Why?"), why)])
    return CoachMessage(notice, Notes(mistake=moment.played.move))


class RewindDialog(Dialog):
    title = phrase("Rewind to")
    width = 500.0

    def __init__(
        self, stage: Stage, found: TurningPoints, cursor: int, go_back: Callable[[Moment], object]
    ) -> None:
        super().__init__(stage)
        self._found, self._go_back = found, go_back
        self._is_winnable = found.boundary.verdict(cursor) is Verdict.WINNABLE

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        turning, losing = self._found.turning_point, self._found.losing_move
        options = []
        if turning:
            title = tr("The turning point: move {number}", number=turning.cursor + 1)
            text = tr(
                "It left your chances at {after}, where a plan reaches {best}.",
                after=percent(turning.chances_after),
                best=percent(turning.plan.chances),
            )
            options.append(Option("turning", "warning", "accent", title, text, self._to(turning)))
        if losing:
            title = tr("The last chance: move {number}", number=losing.cursor + 1)
            text = tr(
                "No win was left after it. Before it, your chances were {before}.",
                before=percent(losing.chances_before),
            )
            options.append(Option("losing", "cross", "bad", title, text, self._to(losing)))
        note = tr("The position on the table can still be won.") if self._is_winnable else ""
        y = rect.y
        for option in options:
            y += option_row(canvas, FRect(rect.x, y, rect.w, 0), option) + GAP
        about = tr("Chances are how often a simulated player wins from there, with no undo.")
        place = FRect(rect.x, y, rect.w, 0)
        return (
            y
            - rect.y
            + canvas.paragraph(f"{note} {about}".strip(), place, CAPTION, canvas.theme.muted)
        )

    def buttons(self) -> list[Button]:
        return [self.cancel_button()]

    def _to(self, moment: Moment) -> Action:
        return self.closing(partial(self._go_back, moment))
