"""An idea of the course, shown on the table move by move before it is tried."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event

from freecell.coach.themes import explain
from freecell.languages.wording import tr
from freecell.rules import Position, Turn
from freecell.training.course import Unit
from freecell.training.puzzles import Puzzle
from freecell.training.texts import idea
from freecell.ui.screens.commentary import Comment, back_button, divide, draw_comment, draw_heading
from freecell.ui.table.marks import Marks, Notes
from freecell.ui.table.view import TableView
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import CONFIRM_KEYS, Action
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.theme import GAP
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.choices import sideways

_FOOT_HEIGHT, _STRIP_HEIGHT, _WORDS = 40, 92, 230


class Page(NamedTuple):
    position: Position
    comment: Comment
    notes: Notes
    turn: Turn | None = None
    """It is played on the way to the next page."""


def pages_of(unit: Unit, puzzle: Puzzle) -> Iterator[Page]:
    start, plan, lit = puzzle.position, puzzle.plan, Notes(cards=unit.evidence(puzzle), tone="info")
    yield Page(start, Comment(tr(unit.title), tr(unit.text), "info", tr("The idea")), lit)
    if puzzle.trap and (reason := explain(puzzle.change(puzzle.trap), puzzle.win)):
        comment = Comment(tr("Suppose you play this"), reason.text, "bad", tr("The trap"))
        yield Page(start, comment, Notes(mistake=puzzle.trap, cards=reason.cards, tone="bad"))
    title = plan.goal.sentence.rstrip(".。")
    for number, (step, sentence) in enumerate(zip(plan.line, plan.sentences, strict=True), 1):
        tag = tr("Move {number} of {total}", number=number, total=len(plan.line))
        notes = lit._replace(suggestion=step.turn.move)
        yield Page(step.before, Comment(title, sentence, "accent", tag), notes, step.turn)
    gain = plan.why or idea(puzzle)
    yield Page(plan.end, Comment(tr("What that gained"), gain, "good", tr("Done")), Notes())


class ExampleScreen(Screen):
    keeps_focus = False

    def __init__(
        self, stage: Stage, view: TableView, unit: Unit, puzzle: Puzzle, practise: Action
    ) -> None:
        super().__init__(stage)
        self.title, self._view, self._rules, self._practise = (
            unit.title,
            view,
            puzzle.rules,
            practise,
        )
        self.pages, self.at = list(pages_of(unit, puzzle)), 0
        view.deal(puzzle.position)

    @property
    def introduction(self) -> str:
        return str(self.pages[self.at].comment)

    def draw(self, canvas: Canvas) -> None:
        rooms, page = divide(canvas, _FOOT_HEIGHT, strip_height=_STRIP_HEIGHT), self.pages[self.at]
        self._view.draw(canvas, rooms.table, page.position, Marks(notes=page.notes))
        canvas.fill(rooms.foot, canvas.theme.bar)
        comment = page.comment._replace(buttons=self._buttons())
        draw_comment(canvas, rooms, comment, rooms.foot.inflate(-2 * GAP, 0), least_height=_WORDS)
        back = back_button(self.close, is_wide=rooms.is_wide)
        draw_heading(canvas, back, tr(self.title), tr("An example"), [])

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else 0
        if step := sideways(event):
            self._turn(step)
        elif key == pygame.K_t or (key in CONFIRM_KEYS and self._is_at_end):
            self._try_it()
        elif key in CONFIRM_KEYS:
            self._turn(1)
        else:
            super().handle(event)

    @property
    def _is_at_end(self) -> bool:
        return self.at == len(self.pages) - 1

    def _buttons(self) -> list[Button]:
        back = partial(self._turn, -1) if self.at else None
        earlier = Button("earlier", tr("Previous move"), back, "plain", "left", "Left")
        practise = Button("begin", tr("Try it"), self._try_it, "plain", "play", "T")
        label = tr("Next move") if self.at else tr("Show me")
        onward = Button("onward", label, partial(self._turn, 1), "primary", "right", "Enter")
        if self._is_at_end:
            onward, practise = onward._replace(action=None), practise._replace(kind="primary")
        return [onward, earlier, practise]

    def _turn(self, step: int) -> None:
        page = self.pages[self.at]
        self.at = max(0, min(self.at + step, len(self.pages) - 1))
        if step > 0 and page.turn:
            self._view.play(page.position, page.turn, self._rules)
        self.feedback.say(self.introduction)

    def _try_it(self) -> None:
        self.close()
        self._practise()
