"""The lesson, played on the real table with the real gestures."""

from typing import TYPE_CHECKING

import pygame
from pygame import Event, FRect

from freecell.notation import read_move
from freecell.rules import STANDARD, Move, Position, Turn
from freecell.rules.position import shape
from freecell.ui.canvas import Canvas
from freecell.ui.form import CONFIRM_KEYS
from freecell.ui.lesson.steps import STEPS, Task
from freecell.ui.screen import Screen
from freecell.ui.speech import sentences
from freecell.ui.table.gestures import Gestures
from freecell.ui.table.status import STATUS_HEIGHT, between_bars
from freecell.ui.theme import GAP, HEADING, LABEL, PAD
from freecell.ui.widgets.buttons import Button, button_row, row_width
from freecell.ui.widgets.notice import Notice, draw_notices, notices_height
from freecell.ui.widgets.panels import top_bar

if TYPE_CHECKING:
    from freecell.ui.app import App


class LessonScreen(Screen):
    title = "Learn to play"
    keeps_focus = False
    rules = STANDARD
    position: Position
    _tasks: tuple[Task, ...]

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.gestures = Gestures(app, self)
        self._begin(0)

    @property
    def introduction(self) -> str:
        return str(self._notice())

    @property
    def task(self) -> Task | None:
        return self._tasks[0] if self._tasks else None

    @property
    def expected(self) -> Move | None:
        return self.task and read_move(self.position, self.task.move)

    def make(self, move: Move, *, dragged: bool) -> None:
        before, expected = self.position, self.expected
        if expected is None:
            self.tell("That step is done: go on to the next")
        elif shape(before.after(move)) != shape(before.after(expected)):
            self.tell("That move is allowed, but for now follow the arrow")
        else:
            self.position, self._tasks, self._message = before.after(move), self._tasks[1:], ""
            self.app.view.play(before, Turn(move), self.rules, dragged=dragged)
            self.app.say(f"{sentences.turn(before, Turn(move))} {self._notice().text}")

    def tell(self, text: str) -> None:
        self._message = text
        self.app.say(text)

    def update(self, elapsed: float) -> None:
        self.gestures.pointer.update()

    def draw(self, canvas: Canvas) -> None:
        area = between_bars(canvas)
        marks, notices = self.gestures.marks(), [self._notice()]
        marks.suggestion = self.expected
        self.app.view.draw(canvas, area, self.position, marks, notices_height(canvas, notices))
        draw_notices(canvas, area.bottom, notices)
        status = FRect(0, area.bottom, area.width, STATUS_HEIGHT)
        canvas.fill(status, canvas.theme.bar)
        canvas.text(self._message, status, LABEL, canvas.theme.accent, "centre")
        self._draw_heading(canvas)

    def intercept(self, event: Event) -> bool:
        return self.gestures.intercept(event)

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in CONFIRM_KEYS and not self.task:
            self._go_on()
        elif self.gestures.handle(event):
            self.form.focus = None
        else:
            super().handle(event)

    def interrupt(self) -> None:
        super().interrupt()
        self.gestures.cancel()

    def closed(self) -> None:
        self.gestures.cancel()
        self.app.view.deal(self.app.table.session.position)

    def _begin(self, number: int) -> None:
        self._number, self._message = number, ""
        self.position, self._tasks = STEPS[number].position, STEPS[number].tasks
        self.gestures.cancel()
        self.app.view.deal(self.position)

    def _go_on(self) -> None:
        self.form.focus = None
        if self._number + 1 == len(STEPS):
            self.close()
        else:
            self._begin(self._number + 1)
            self.app.say(self.introduction)

    def _notice(self) -> Notice:
        step, theme = STEPS[self._number], self.app.theme
        if self.task:
            return Notice("learn", theme.accent, step.title, self.task.text)
        label = "Play" if step is STEPS[-1] else "Next"
        onward = Button(label, self._go_on, "primary", shortcut="Enter")
        return Notice("check", theme.good, step.title, step.moral, [onward])

    def _draw_heading(self, canvas: Canvas) -> None:
        bar, theme = top_bar(canvas), canvas.theme
        canvas.text(self.title, bar.move(PAD, 0), HEADING)
        for number in range(len(STEPS)):
            x = bar.centerx + (number - len(STEPS) / 2) * 28
            colour = theme.accent if number <= self._number else theme.line
            canvas.box(FRect(x, bar.centery - 3, 22, 6), colour, 3)
        count = FRect(bar.centerx + len(STEPS) * 14 + 4, 0, 60, bar.height)
        canvas.text(f"{self._number + 1} of {len(STEPS)}", count, LABEL, theme.muted)
        leave = [Button("Leave lesson", self.close, "quiet", "close", "Esc")]
        button_row(canvas, bar.right - GAP - row_width(canvas, leave), bar.centery, leave)
