"""The lesson, played on the real table with the real gestures."""

import pygame
from pygame import Event, FRect

from freecell.languages.wording import phrase, tr
from freecell.notation import read_move
from freecell.rules import STANDARD, Move, Position, Turn
from freecell.rules.position import shape
from freecell.ui.screens.lesson.chapters import CHAPTERS, Exercise
from freecell.ui.screens.names import large_print_button
from freecell.ui.screens.playing import PlayingScreen
from freecell.ui.settings import Preferences
from freecell.ui.table import spoken
from freecell.ui.table.marks import Notes
from freecell.ui.table.view import TableView
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import CONFIRM_KEYS
from freecell.ui.toolkit.keys import Shortcut
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import BAR_HEIGHT, GAP, HEADING, LABEL, PAD
from freecell.ui.toolkit.widgets.buttons import Button, button_row, row_width
from freecell.ui.toolkit.widgets.notice import Notice, draw_notice
from freecell.ui.toolkit.widgets.panels import cut_top, top_bar

_UNDO = Shortcut(pygame.K_z, command=True)

_COUNT_WIDTH, _FOOT_HEIGHT = 64, 88


class LessonScreen(PlayingScreen):
    title = phrase("Learn to play")
    rules = STANDARD
    position: Position
    awaits_undo: bool
    _exercises: tuple[Exercise, ...]

    def __init__(self, stage: Stage, view: TableView, preferences: Preferences) -> None:
        super().__init__(stage, view, self)
        self._preferences = preferences
        self._begin(0)

    @property
    def introduction(self) -> str:
        return str(self._notice())

    @property
    def exercise(self) -> Exercise | None:
        return self._exercises[0] if self._exercises and not self.awaits_undo else None

    @property
    def expected(self) -> Move | None:
        return self.exercise and read_move(self.position, self.exercise.move)

    def make(self, move: Move, *, dragged: bool) -> None:
        before, expected = self.position, self.expected
        if self.awaits_undo:
            self.tell(tr("Press Undo first"))
        elif expected is None:
            self.tell(tr("That step is done: go on to the next"))
        elif shape(before.after(move)) != shape(before.after(expected)):
            self.tell(tr("That move is allowed, but for now follow the arrow"))
        else:
            self.position, self._exercises, self._message = (
                before.after(move),
                self._exercises[1:],
                "",
            )
            chapter = CHAPTERS[self._number]
            self.awaits_undo = bool(chapter.slip) and self._exercises == chapter.exercises[1:]
            self.view.play(before, Turn(move), self.rules, dragged=dragged)
            self.feedback.say(f"{spoken.turn(before, Turn(move))} {self._notice().text}")

    def tell(self, text: str) -> None:
        self._message = text
        self.feedback.say(text)

    def draw(self, canvas: Canvas) -> None:
        room = cut_top(canvas.rect, BAR_HEIGHT)[1]
        area, foot = cut_top(room, room.h - _FOOT_HEIGHT)
        marks, notice = self.gestures.marks(), self._notice()
        marks.notes = Notes(self.expected)
        self.view.draw(canvas, area, self.position, marks)
        draw_notice(canvas, foot, notice._replace(title=self._message or notice.title))
        self._draw_heading(canvas)

    def handle(self, event: Event) -> None:
        is_key = event.type == pygame.KEYDOWN
        if is_key and self.awaits_undo and (_UNDO.matches(event) or event.key in CONFIRM_KEYS):
            self._undo()
        elif is_key and event.key in CONFIRM_KEYS and not self.exercise:
            self._go_on()
        else:
            super().handle(event)

    def closed(self) -> None:
        super().closed()
        self.view.deal()

    def _begin(self, number: int) -> None:
        self._number, self._message, self.awaits_undo = number, "", False
        self.position, self._exercises = CHAPTERS[number].position, CHAPTERS[number].exercises
        self.gestures.cancel()
        self.view.deal(self.position)

    def _undo(self) -> None:
        self.position, self._message = CHAPTERS[self._number].position, ""
        self.awaits_undo, self.form.focus = False, None
        self.view.show(self.position)
        self.feedback.sounds.play("undo")
        self.feedback.say(self._notice().text)

    def _go_on(self) -> None:
        self.form.focus = None
        if self._number + 1 == len(CHAPTERS):
            self.close()
        else:
            self._begin(self._number + 1)
            self.feedback.say(self.introduction)

    def _notice(self) -> Notice:
        chapter = CHAPTERS[self._number]
        notice = Notice("learn", "accent", tr(chapter.title))
        if self.awaits_undo:
            undo = Button("undo", tr("Undo"), self._undo, "primary", "undo", str(_UNDO))
            return notice._replace(text=tr(chapter.slip), buttons=[undo])
        if self.exercise:
            return notice._replace(text=tr(self.exercise.text))
        label = tr("Play") if chapter is CHAPTERS[-1] else tr("Next")
        onward = Button("next", label, self._go_on, "primary", shortcut="Enter")
        return notice._replace(icon="check", tone="good", text=tr(chapter.moral), buttons=[onward])

    def _draw_heading(self, canvas: Canvas) -> None:
        bar, theme = top_bar(canvas), canvas.theme
        leave = [
            large_print_button(self._preferences),
            Button("leave", tr("Leave lesson"), self.close, "quiet", "close", "Esc"),
        ]
        left = bar.right - GAP - row_width(canvas, leave)
        title = FRect(PAD, 0, left - PAD - _COUNT_WIDTH - GAP, bar.height)
        after_title = PAD + canvas.text(tr(self.title), title, HEADING) + GAP
        pitch = min(28, (left - _COUNT_WIDTH - after_title) / len(CHAPTERS))
        half = pitch * len(CHAPTERS) / 2
        middle = min(max(bar.centerx, after_title + half), left - _COUNT_WIDTH - half)
        for number in range(len(CHAPTERS) if pitch >= 8 else 0):
            x = middle - half + number * pitch
            colour = theme.accent if number <= self._number else theme.line
            canvas.box(FRect(x, bar.centery - 3, pitch * 0.8, 6), colour, 3)
        count = FRect(middle + half + 4, 0, _COUNT_WIDTH - 4, bar.height)
        place = tr("{number} of {total}", number=self._number + 1, total=len(CHAPTERS))
        canvas.text(place, count, LABEL, theme.muted)
        button_row(canvas, left, bar.centery, leave)
