"""Looking for the better move, before it is shown."""

from collections.abc import Callable
from dataclasses import replace

import pygame
from pygame import Event, FRect

from freecell.coach.analyser import MoveAnalyser
from freecell.coach.moments import Findings, Judgement, Moment
from freecell.coach.retries import judge
from freecell.coach.worker import Job, Priority, Worker
from freecell.languages.wording import phrase, tr
from freecell.rules import Move, take_turn
from freecell.ui.screens.commentary import Comment, back_button, divide, draw_comment, draw_heading
from freecell.ui.screens.playing import PlayingScreen
from freecell.ui.screens.review.playback import CONTROLS_HEIGHT, foot_height
from freecell.ui.screens.review.timeline import draw_timeline
from freecell.ui.table import spoken
from freecell.ui.table.marks import Notes
from freecell.ui.table.view import TableView
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import CONFIRM_KEYS
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import GAP, LABEL, PAD
from freecell.ui.toolkit.widgets.buttons import Button


class RetryScreen(PlayingScreen):
    title = phrase("Try again")

    def __init__(
        self,
        stage: Stage,
        view: TableView,
        moment: Moment,
        findings: Findings,
        study: MoveAnalyser,
        worker: Worker,
        reveal: Callable[[], object],
    ) -> None:
        super().__init__(stage, view, self)
        self.position, self.rules = moment.position, study.rules
        self.judgement: Judgement | None = None
        self._moment, self._study, self._worker, self._reveal = moment, study, worker, reveal
        self._curve = replace(findings, moments=())
        self._job: Job[Judgement] | None = None
        self._message = ""

    @property
    def introduction(self) -> str:
        return str(self.comment())

    def make(self, move: Move, *, dragged: bool) -> None:
        if self._job:
            self.tell(tr("One move is enough: take it back to try another"))
            return
        before, self._message = self.position, ""
        turn, self.position = take_turn(before, move, self.rules)
        self.view.play(before, turn, self.rules, dragged=dragged)
        self.feedback.say(spoken.turn(before, turn))
        self._job = self._worker.submit(judge(self._study, self._moment, move), Priority.PLAYER)

    def tell(self, text: str) -> None:
        self._message = text
        self.feedback.say(text)

    def update(self, elapsed: float) -> None:
        super().update(elapsed)
        if self._job and not self.judgement and (judgement := self._job.result):
            self.judgement = judgement
            self.feedback.sounds.play("home" if judgement.is_good else "refuse")
            self.feedback.say(str(self.comment()), interrupt=False)
            self.feedback.redraw()

    def comment(self) -> Comment:
        moment, judgement = self._moment, self.judgement
        show = Button("show", tr("Show me"), self._finish, icon="hint")
        if judgement is None and self._job:
            return Comment(tr("Thinking…"), buttons=[show])
        if judgement is None:
            text = tr("The red move is the one that you played. Make another on the table.")
            return Comment(tr("Find a better move"), text, buttons=[show])
        before, after, reason = moment.chances_before, judgement.chances, judgement.reason
        chances = None if before is None or after is None else (before, after)
        if judgement.is_good:
            onward = Button("onward", tr("Continue"), self._finish, "primary", shortcut="Enter")
            return Comment(judgement.text, "", "good", tr("Better"), chances, buttons=[onward])
        again = Button("again", tr("Take it back"), self._take_back, "primary", "undo", "Enter")
        text = reason.veiled().text if reason and reason.theme else ""
        return Comment(judgement.text, text, "bad", tr("Not yet"), chances, buttons=[again, show])

    def draw(self, canvas: Canvas) -> None:
        rooms = divide(canvas, foot_height(canvas))
        marks, foot = self.gestures.marks(), rooms.foot
        if self._job is None:
            marks.notes = Notes(mistake=self._moment.played.move)
        elif self.judgement and (reason := self.judgement.reason) and reason.theme:
            marks.notes = Notes(cards=reason.veiled().cards, tone="info")
        self.view.draw(canvas, rooms.table, self.position, marks)
        canvas.fill(foot, canvas.theme.bar)
        track = FRect(PAD + 4, foot.y, foot.w - 2 * PAD - 8, foot.h - CONTROLS_HEIGHT)
        row = FRect(GAP, track.bottom, foot.w - 2 * GAP, CONTROLS_HEIGHT)
        if self._message:
            canvas.text(self._message, track, LABEL, canvas.theme.accent, "centre")
        else:
            draw_timeline(canvas, track, self._curve, self._moment.cursor, lambda cursor: None)
        draw_comment(canvas, rooms, self.comment(), row)
        number = tr("Move {number}", number=self._moment.cursor + 1)
        draw_heading(
            canvas, back_button(self.close, is_wide=rooms.is_wide), tr(self.title), number, []
        )

    def handle(self, event: Event) -> None:
        if self.judgement and event.type == pygame.KEYDOWN and event.key in CONFIRM_KEYS:
            (self._finish if self.judgement.is_good else self._take_back)()
        else:
            super().handle(event)

    def closed(self) -> None:
        super().closed()
        self._take_back()

    def _take_back(self) -> None:
        if self._job:
            self._worker.cancel(self._job)
        self.position, self.judgement, self._job, self._message = (
            self._moment.position,
            None,
            None,
            "",
        )

    def _finish(self) -> None:
        self.close()
        self._reveal()
