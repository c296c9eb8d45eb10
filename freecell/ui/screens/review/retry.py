"""Looking for a better plan, before the coach's is shown."""

from collections.abc import Callable, Sequence

import pygame
from pygame import Event

from freecell.coach.lines import Line, Step
from freecell.coach.plans import LONGEST_PLAN, Planner
from freecell.coach.retries import Ruling, judge
from freecell.coach.worker import Job, Priority, Worker
from freecell.languages.wording import phrase, tr, trn
from freecell.notation import write_move
from freecell.play.variations import Node
from freecell.rules import Move, Position, Turn, dead_end, take_turn
from freecell.ui.screens.commentary import Comment, back_button, divide, draw_comment, draw_heading
from freecell.ui.screens.names import side_by_side
from freecell.ui.screens.playing import PlayingScreen
from freecell.ui.screens.review.transport import CONTROLS_HEIGHT, foot_height
from freecell.ui.table import spoken
from freecell.ui.table.marks import Notes
from freecell.ui.table.view import TableView
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import CONFIRM_KEYS
from freecell.ui.toolkit.keys import Shortcut
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import GAP, LABEL
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.panels import cut_top


class RetryScreen(PlayingScreen):
    """An attempt ends as soon as it is good enough. Any other is judged when it is finished."""

    title = phrase("Try again")

    def __init__(
        self,
        stage: Stage,
        view: TableView,
        node: Node,
        planner: Planner,
        worker: Worker,
        finish: Callable[[Sequence[Turn]], object],
    ) -> None:
        """`finish` is given the attempt if it was good, and else no turns, to show the plan."""
        super().__init__(stage, view, self)
        self.rules, self._node, self._planner, self._worker = planner.rules, node, planner, worker
        self._finish, self._message = finish, ""
        self.tried: Line = ()
        self.ruling: Ruling | None = None
        self._job: Job[Ruling | None] | None = None
        self._is_finished = False

    @property
    def position(self) -> Position:
        return self.tried[-1].after if self.tried else self._node.position

    @property
    def introduction(self) -> str:
        return str(self.comment())

    def make(self, move: Move, *, dragged: bool) -> None:
        if self._is_finished:
            self.tell(tr("This attempt is over: start again to try another"))
            return
        step = Step(self.position, *take_turn(self.position, move, self.rules))
        self.view.play(step.before, step.turn, self.rules, dragged=dragged)
        self.feedback.say(spoken.turn(step.before, step.turn))
        self._go_on_from((*self.tried, step))

    def tell(self, text: str) -> None:
        self._message = text
        self.feedback.say(text)

    def update(self, elapsed: float) -> None:
        super().update(elapsed)
        ruling = self._job.result if self._job and not self.ruling else None
        if ruling and (ruling.is_good or self._is_finished):
            self.ruling, self._is_finished = ruling, True
            self.feedback.sounds.play("home" if ruling.is_good else "refuse")
            self.feedback.say(str(self.comment()), interrupt=False)
            self.feedback.redraw()

    def comment(self) -> Comment:
        ruling, show = (
            self.ruling,
            Button("show", tr("Show me"), self._leave, icon="hint", shortcut="T"),
        )
        if ruling is None and self._is_finished:
            return Comment(tr("Thinking…"), buttons=[show])
        if ruling is None:
            text = tr(
                "Play up to {count} moves. They are judged by where they end.", count=LONGEST_PLAN
            )
            done = Button(
                "done", tr("Judge it"), self._end if self.tried else None, "primary", "check", "J"
            )
            return Comment(tr("Find a better plan"), text, buttons=[done, show])
        advice, reason = ruling.figures, ruling.reason
        if ruling.is_good:
            onward = Button("onward", tr("Continue"), self._leave, "primary", shortcut="Enter")
            text = f"{reason.title} {reason.text}" if reason else ""
            return Comment(ruling.text, text, "good", tr("Better"), None, advice, [onward])
        again = Button("again", tr("Start again"), self._go_on_from, "primary", "restart", "Enter")
        text = reason.veiled().text if reason else ""
        return Comment(ruling.text, text, "bad", tr("Not yet"), None, advice, [again, show])

    def draw(self, canvas: Canvas) -> None:
        rooms, theme = divide(canvas, foot_height(canvas)), canvas.theme
        marks, played = self.gestures.marks(), self._node.children[:1]
        if not self.tried and played and played[0].is_played and played[0].turn:
            marks.notes = Notes(mistake=played[0].turn.move)
        elif self.ruling and self.ruling.reason:
            marks.notes = Notes(cards=self.ruling.reason.veiled().cards, tone="info")
        self.view.draw(canvas, rooms.table, self.position, marks)
        canvas.fill(rooms.foot, theme.bar)
        track, row = cut_top(rooms.foot.inflate(-2 * GAP, 0), rooms.foot.h - CONTROLS_HEIGHT)
        left = trn("{count} move left", "{count} moves left", LONGEST_PLAN - len(self.tried))
        made = "  ".join(
            f"{number}. {write_move(step.before, step.turn.move)}"
            for number, step in enumerate(self.tried, self._node.number + 1)
        )
        words = self._message or side_by_side(made, left * (not self._is_finished))
        canvas.text(words, track, LABEL, theme.accent if self._message else theme.muted, "centre")
        draw_comment(canvas, rooms, self.comment(), row)
        number = tr("Move {number}", number=self._node.number + 1)
        draw_heading(
            canvas, back_button(self.close, is_wide=rooms.is_wide), tr(self.title), number, []
        )

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else 0
        if self.ruling and key in CONFIRM_KEYS:
            (self._leave if self.ruling.is_good else self._go_on_from)()
        elif key and Shortcut(pygame.K_z, command=True).matches(event):
            self._go_on_from(self.tried[:-1])
        elif key == pygame.K_j and self.tried:
            self._end()
        elif key == pygame.K_t:
            self._leave()
        else:
            super().handle(event)

    def closed(self) -> None:
        super().closed()
        self._go_on_from()

    def _go_on_from(self, tried: Line = ()) -> None:
        if self._job:
            self._worker.cancel(self._job)
        self.tried, self.ruling, self._message = tried, None, ""
        self._job = (
            self._worker.submit(judge(self._planner, tried), Priority.PLAYER) if tried else None
        )
        is_stuck = bool(tried) and dead_end(self.position, self.rules) is not None
        self._is_finished = len(tried) == LONGEST_PLAN or is_stuck

    def _end(self) -> None:
        self._is_finished = True

    def _leave(self) -> None:
        turns = [step.turn for step in self.tried] if self.ruling and self.ruling.is_good else []
        self.close()
        self._finish(turns)
